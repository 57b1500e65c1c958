"""Whole games with Automas and the expansion: the invariants, what is stored and what is told."""

import re

import polars as pl
import pytest

from evenkeel.simcore import Study, replay, run
from evenkeel.simcore.barrage.terms import Tile
from evenkeel.simcore.jit.primitives import has
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.play.engine import Build

from ..positions import ALL_IDS
from .test_games import IS_AUTOMA, LEVELS, played

TABLES = {
    "solo": lambda level: {"players": 1, "bots": f"random,{level}"},
    "one": lambda level: {"bots": f"random,random,{level}", "setup": "draft"},
    "two": lambda level: {"bots": f"{level},{level}"},
    "three": lambda level: {"bots": f"random,{level},{level},{level}"},
}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("table", TABLES)
def test_a_game_keeps_the_invariants_and_is_the_same_compiled(table, level):
    study = TABLES[table](level) | {"scenarios": "leeghwater", "seed": LEVELS.index(level)}
    plain, fast = played(1, Build.PLAIN, **study), played(200, **study)
    assert (fast.outcomes["ending"] == Ending.FINISHED).all()
    assert plain.states[0] == fast.states[0]
    automa = fast.states["players"][:, 0]
    assert (automa["buildings"].any(), automa["works"].any()) == (True, True)


def test_l9_1_an_automa_starts_with_the_tile_for_buildings_and_may_be_any_company_and_officer():
    automas = played(200, bots="random,automa:very-hard", scenarios="leeghwater").states["players"][:, 0]
    assert (set(automas["company"]), set(automas["officer"])) == (set(ALL_IDS.companies), set(ALL_IDS.officers))
    for automa in automas:
        tiles = int(automa["tiles"] | automa["wheel"]["tiles"].sum())
        assert (has(tiles, Tile.BUILDING), has(tiles, Tile.WORK)) == (
            True,
            ALL_IDS.officers[automa["officer"]] == "leslie",
        )


def test_an_automa_without_its_officer_has_none_of_the_expansions_either():
    automas = played(60, bots="random,automa:hard", scenarios="leeghwater").states["players"][:, 0]
    assert not any(has(int(tiles), Tile.WORK) for tiles in automas["tiles"])
    assert not automas["stats"]["officer_ability_uses"].any()


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    study = Study("barrage", games=120, bots="random,automa:easy,automa:very-hard", scenarios="leeghwater")
    return run(study, out=tmp_path_factory.mktemp("automa") / "results")


@pytest.mark.parametrize(
    "condition",
    [
        pl.sum_horizontal("^vp_.*$") == pl.col("score"),
        pl.sum_horizontal("bases", "elevations", "conduits", "powerhouses", "buildings")
        == pl.col("actions_construction") + pl.col("free_structures"),
        pl.col("works") == pl.col("actions_work"),
        pl.col("buildings_used").list.len() + pl.col("actions_building") == 0,  # L9.3
        (pl.col("vp_buildings") > 0) == (pl.col("buildings") > 0),
    ],
    ids=lambda condition: "-".join(condition.meta.root_names()),
)
def test_the_stored_seats_of_the_automas_add_up(results, condition):
    assert results.seats().filter(IS_AUTOMA).select(condition.all()).collect().item()


@pytest.mark.parametrize(
    ("officer", "line"),
    [
        ("leslie", r"action \d: external work with the wheel  \[.*-1 engineer; removes [ABC]\d"),
        (
            "margot",
            r"action \d: build building  \[-1 engineer\]\n.* build \w+ on space \d.*\n.* pay .*closes the cheap",
        ),
        ("simone", r"action \d: external work  \[.*engineers?; removes [ABC]\d"),
        ("tommaso", r"extra turn\n.*\(actions of tile \d+"),
    ],
)
def test_the_log_tells_what_it_did(results, officer, line):
    seats = results.seats().filter(IS_AUTOMA, officer=officer).sort("works", "game", descending=True).collect()
    assert re.search(line, replay(results, seats["game"][0]))


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"leeghwater.work_slots": 6, "leeghwater.buildings_in_play": 10, "automa.start.excavators": 99},
        {"leeghwater.work_slots": 0, "leeghwater.buildings_in_play": 0, "game.patent_offers": 0},
        {"game.contracts_face_up_per_colour": 4, "contracts.*.*.need": 0, "officers.tommaso.ability.architects": 99},
        {"buildings.*.cost.excavators": 0, "external_works.*.cost.mixers": 0, "automa.machines_bought": 99},
        {"external_works.*.reward.advanced_tile": 6, "companies.netherlands.ability.drops": 99},
    ],
)
def test_odd_scenarios_break_no_invariant(changes):
    bots = "heuristic,automa:very-hard,automa:very-hard,automa:hard"
    batch = played(60, Build.CHECKED, bots=bots, scenarios="leeghwater", set=changes)
    assert (batch.outcomes["ending"] == Ending.FINISHED).all()
