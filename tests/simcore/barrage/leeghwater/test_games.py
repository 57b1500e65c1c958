"""Whole games with the expansion: the invariants, the three builds, the stored columns and the log."""

import random
import re

import polars as pl
import pytest

from evenkeel.simcore import Study, replay, run
from evenkeel.simcore.barrage import invariants
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.play.engine import Build

from ..positions import ALL_IDS, LEEGHWATER, Seat, new_game
from .helpers import RICH, played, study_with, table

PUBLISHED = {"options.mahiri_extra_credits": 3, "options.act_with_no_engineers": True}
FULLEST = RICH | {
    "leeghwater": {"buildings_in_play": 10, "building_pieces": 10, "work_slots": 6, "tiles_removed_per_level": 0},
    "external_works.A5.reward": {"advanced_tile": 3, "build_elevation": 3, "contract_energy": 4, "fulfil_max": 9},
    "buildings.cofferdam.action.drops": 3,
    "companies.netherlands.ability.drops": 2,
    "officers.tommaso.ability.architects": 3,
    "officers.simone.ability.contract_hand_limit": 6,
    "officers.margot.ability.spaces": [{"engineers": 0, "fee": 1}, {"engineers": 1, "fee": 0}],
    "officers.mahiri.ability.choices": 10,
    "powerhouse_row.ability_from": 0,
}
BAREST = {
    "leeghwater": {"buildings_in_play": 0, "tiles_removed_per_level": 99},
    "buildings.*.removed": True,
    "external_works.*.removed": True,
}
GAME_COLUMNS = {"private_buildings", "works_offered", "tiles_removed"}
SEAT_COLUMNS = {
    *("buildings", "buildings_activated", "activation_rounds", "buildings_used", "actions_building", "vp_buildings"),
    *("works", "works_completed", "machines_spent", "actions_work", "vp_external_works"),
}


@pytest.fixture(scope="module")
def seats():
    return played(RICH, 2200)


def within(column, other):
    return (
        pl.col(column).cast(pl.List(pl.String)).list.set_difference(pl.col(other).cast(pl.List(pl.String))).list.len()
        == 0
    )


def count_of(name, column):
    return pl.col(column).cast(pl.List(pl.String)).list.count_matches(name)


@pytest.mark.parametrize(
    "condition",
    [
        pl.sum_horizontal("^vp_.*$") == pl.col("score"),
        pl.sum_horizontal("bases", "elevations", "conduits", "powerhouses", "buildings")
        == pl.col("actions_construction") + pl.col("free_structures"),
        pl.col("buildings_activated").list.len() == pl.col("buildings"),
        pl.col("activation_rounds").list.len() == pl.col("buildings"),
        pl.col("activation_rounds").explode().drop_nulls().is_between(1, 5),
        within("buildings_activated", "private_buildings"),
        within("buildings_used", "buildings_activated"),
        within("works_completed", "works_offered"),
        (pl.col("buildings_used").list.len() == pl.col("actions_building"))
        | (count_of("building_1", "tiles_used") > 0),
        pl.col("works") == pl.col("actions_work") + count_of("loan_agency", "buildings_used"),
        pl.col("tiles_bought").list.len() <= pl.col("actions_patent") + count_of("A5", "works_completed"),
        pl.col("vp_buildings").is_between(3 * pl.col("buildings"), 7 * pl.col("buildings")),
        (pl.col("machines_spent") >= pl.col("actions_work")) | pl.col("officer").is_in(["leslie", "mahiri"]),
    ],
)
def test_the_columns_agree_with_each_other(seats, condition):
    assert seats.select(condition.all()).item()


def test_random_play_reaches_every_component(seats):
    assert set(seats["buildings_used"].explode().drop_nulls()) == set(ALL_IDS.buildings.values())
    assert set(seats["works_completed"].explode().drop_nulls()) == set(ALL_IDS.works.values())
    assert set(seats["tiles_used"].explode().drop_nulls()) == set(ALL_IDS.advanced_tiles.values())
    assert set(seats.filter(pl.col("officer_ability_uses") > 0)["officer"]) >= {"leslie", "margot", "simone", "tommaso"}
    assert "netherlands" in set(seats.filter(pl.col("company_ability_uses") > 0)["company"])


def test_only_a_study_with_the_expansion_stores_its_columns(barrage_results, tmp_path):
    both = run(Study("barrage", games=8, bots="random", scenarios=["baseline", "leeghwater"]), out=tmp_path)
    games, seats = (pl.read_parquet(both.folder / name) for name in ("games", "seats"))
    plain_games, plain_seats = (pl.read_parquet(barrage_results.folder / name) for name in ("games", "seats"))
    assert set(games.columns) - set(plain_games.columns) == GAME_COLUMNS
    assert set(seats.columns) - set(plain_seats.columns) == SEAT_COLUMNS
    assert dict(
        seats.group_by("scenario")
        .agg(pl.col("buildings", "works").sum().gt(0))
        .select("scenario", pl.col("buildings") & pl.col("works"))
        .rows()
    ) == {"baseline": False, "leeghwater": True}
    measures = [{measure.name for measure in BARRAGE.measures(side.columns)} for side in (seats, plain_seats)]
    assert measures[0] - measures[1] == {"buildings", "building_uses", "works"}


def test_the_log_tells_of_the_buildings_and_works(tmp_path):
    results = run(Study("barrage", games=1, bots="random", scenarios="leeghwater", set=RICH), out=tmp_path)
    log, seats = replay(results, 0), results.seats().collect()
    drawn = next(line for line in log.splitlines() if line.startswith("Private buildings: "))
    assert set(drawn.partition(": ")[2].split(", ")) == set(results.games().collect()["private_buildings"][0])
    assert log.count("  External works: ") == 5
    assert log.count(" on space ") == seats["buildings"].sum() > 0
    assert log.count(" use ") == seats["buildings_used"].list.len().sum() > 0
    assert log.count(" work ") == seats["actions_work"].sum() > 0


@pytest.mark.parametrize("company", ["netherlands", "united_provinces"])
def test_the_log_keeps_a_long_company_id_apart_from_its_moves(company, tmp_path):
    added = {"companies.united_provinces": {"like": "netherlands", "name": "United Provinces"}}
    study = Study("barrage", games=1, bots="random", scenarios="leeghwater", set=added, fix={"company": company})
    moves = re.findall(r"^ *\d+  (\S+ +)", replay(run(study, out=tmp_path), 0), re.MULTILINE)
    assert company in {name.strip() for name in moves}
    assert min(map(len, moves)) == len("united_provinces  ")


@pytest.mark.parametrize("officer", ["solomon", "mahiri", "margot"])
def test_no_move_is_listed_twice_and_the_invariants_hold(officer):
    game = new_game(2, changes=LEEGHWATER | RICH | PUBLISHED, fix=[("officer", officer)])
    chance = random.Random(officer)
    while legal := sorted(game.legal()):
        invariants.check(game.state, game.rules)
        game.play(chance.choice([move for move in legal if not move.startswith("bank")] or legal))
    assert game.state.round == 5


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("buildings", 1 << 9, "no such private building"),
        ("buildings", 1, "buildings do not add up"),
        ("buildings_used", 1, "used before it is activated"),
        ("works", 1, "a work in two places"),
        ("works", 1 << 14, "never dealt"),
        ("excavators", 0, "excavators lost"),
    ],
)
def test_the_invariants_notice_a_broken_position(field, value, message):
    game = table(usa=Seat(), works="A1")
    for player in game.state.players:
        player.vp = player.stats.vp_from[0]
    invariants.check(game.state, game.rules)
    setattr(game.usa.record, field, value)
    with pytest.raises(AssertionError, match=message):
        invariants.check(game.state, game.rules)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "players", "setup"),
    [
        ({}, 4, "assigned"),
        (PUBLISHED, 3, "draft"),
        (RICH, 2, "assigned"),
        (FULLEST, 4, "draft"),
        (BAREST, 4, "assigned"),
    ],
    ids=["shipped", "published", "rich", "fullest", "barest"],
)
@pytest.mark.parametrize("bots", ["random", "heuristic"])
def test_invariants_and_bounds_hold_after_every_move_in_every_build(settings, players, setup, bots):
    study = study_with(settings, players=players, setup=setup, bots=bots)
    games = 2200 if bots == "random" else 220
    checked, fast = (study.engine(0, build).play(0, games) for build in (Build.CHECKED, Build.FAST))
    assert (checked.outcomes["ending"] == Ending.FINISHED).all()
    assert (checked.states == fast.states).all()
    assert (study.engine(0, Build.PLAIN).play(7, 1).states == fast.states[7:8]).all()
