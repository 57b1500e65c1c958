"""Whole games with Automas: who sits where (A1), what is stored and told, and what is refused."""

from itertools import pairwise

import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, replay, rules, run
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.terms import NO_OFFICER
from evenkeel.simcore.game.parameters import Change
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.command_line import flags_of
from evenkeel.simcore.study.resolved import resolve

from ..positions import IDS

LEVELS = ["automa:easy", "automa:medium", "automa:hard", "automa:very-hard"]
IS_AUTOMA = pl.col("bot").cast(pl.String).str.starts_with("automa")


def played(games, build=Build.FAST, **study):
    return resolve(Study("barrage", **study)).engine(0, build).play(0, games)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    study = Study("barrage", games=240, bots="heuristic,automa:easy,random,automa:very-hard")
    return run(study, out=tmp_path_factory.mktemp("automa") / "results")


@pytest.mark.parametrize(
    "condition",
    [
        (pl.col("seat") <= 2) == IS_AUTOMA,
        pl.col("deal") == pl.col("game"),
        pl.col("vp_start") == pl.when(IS_AUTOMA).then(16).otherwise(10),
        pl.col("starting_contract").is_null() == IS_AUTOMA,
        pl.col("opening").is_null() == IS_AUTOMA,
        pl.col("officer").is_null() == (pl.col("bot") == "automa:easy"),
        pl.col("pairing").is_null() == pl.col("officer").is_null(),
        pl.col("company").n_unique().over("game") == 4,
        pl.len().over("bot", "seat") == 120,
        pl.sum_horizontal("^vp_.*$") == pl.col("score"),
        IS_AUTOMA | (pl.col("vp_credits") == 0),
        (pl.col("bot") != "automa:easy") | (pl.col("vp_income") + pl.col("company_ability_uses") == 0),
        pl.sum_horizontal("bases", "elevations", "conduits", "powerhouses")
        == pl.col("actions_construction") + pl.col("free_structures"),
        pl.col("tiles_bought").list.len() == pl.col("actions_patent"),
    ],
    ids=lambda condition: "-".join(condition.meta.root_names()),
)
def test_the_stored_seats_follow_the_set_up(results, condition):
    assert results.seats().select(condition.all()).collect().item()


def test_the_log_shows_each_tile_and_action(results):
    log = replay(results, 0)
    for text in ("(seat 1, automa:", "(automa:easy): ", "(actions of tile ", "action 3: build ", "; blocks "):
        assert text in log


@pytest.mark.parametrize(
    ("typed", "bots"),
    [
        ({"players": 1}, ["heuristic", "automa:medium"]),
        ({"players": "1", "bots": "random"}, ["random", "automa:medium"]),
        ({"players": 1, "bots": "Automa: Very-Hard"}, ["heuristic", "automa:very-hard"]),
        ({"players": 1, "bots": "automa:easy,random"}, ["random", "automa:easy"]),
        ({"bots": "heuristic,automa:easy"}, ["heuristic", "automa:easy"]),
        ({"players": 3, "bots": "automa:hard"}, ["automa:hard"] * 3),
    ],
)
def test_the_table_that_a_study_asks_for(typed, bots):
    study = Study("barrage", **typed)
    resolved = resolve(study)
    assert (resolved.bots, resolved.players, resolved.seated_game().headline) == (bots, len(bots), ("bot",))
    assert f"--players {len(bots)} --bots {bots[0]}" in flags_of(study, resolved)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"bots": "automa:hard"}, "At most 3 Automas"),
        ({"players": 1, "bots": "heuristic,random"}, "one bot and one opponent"),
        ({"players": 0}, "For the solo game, give 1"),
        ({"bots": "automa"}, "Did you mean automa:"),
        ({"players": 1, "setup": "introductory"}, "does not play the introductory game"),
        ({"players": 1, "fix": {"officer": ["jill", "anton"]}}, "only for a player that is not an Automa"),
        ({"players": 1, "set": {"automa.start.mixers": 0, "seats.1.handicap.mixers": -1}}, "on -1 mixers"),
        ({"set": {"automa.tiles.3.criteria.conduit_start": "C1"}}, "conduit_start cannot name 'C1'"),
        ({"set": {"automa.tiles.3.criteria.headstreams": "HA, HA"}}, "may name HA only once"),
        ({"set": {"automa.tiles.3.criteria.dam": "highest"}}, r"automa.tiles.3.criteria.dam.1 cannot be"),
        ({"set": {"automa.block_order.water": "workshop_1_L"}}, "cannot name 'workshop_1_L'"),
        ({"set": {"automa.tiles.1.actions.3.min_value": 3}}, "is for conduits"),
        ({"set": {"automa.tiles.1.actions.3.scan": "up"}}, "scan is for buildings.* Set it to down"),
        ({"set": {"automa.tiles.17.actions.4.area": "hill"}}, "area is for structures on the map.* Set it to any"),
        ({"set": {"automa.tiles.1.actions.5.order": "2, 2"}}, "order may name each slot only once"),
        ({"set": {"automa.tiles.1.actions.5.order": "0, 1"}}, r"order.1 cannot be 0"),
        ({"set": {"automa.tiles.1.actions.8.engineers": 0}}, "greater than or equal to 1"),
    ],
)
def test_what_cannot_be_played_is_refused(typed, message):
    with pytest.raises(InputError, match=message):
        resolve(Study("barrage", **typed))


def test_a_fixed_pairing_or_company_goes_to_the_other_players_in_each_of_their_seats():
    fix = {"pairing": "germany+viktor", "company": "usa"}
    players = played(400, bots="random,random,automa:easy,automa:hard", fix=fix).states["players"]
    assert {tuple(sorted(pair)) for pair in players["company"][:, 2:].tolist()} == {(0, 1)}
    assert ((players["company"] == 1) <= (players["officer"] == 2)).all()
    assert abs((players["company"][:, 2] == 1).sum() - 200) < 4 * 10


@pytest.mark.parametrize(
    ("bots", "officers"),
    [("random,automa:very-hard", ["jill"]), ("random,random,automa:easy,automa:very-hard", ["jill", "anton"])],
)
def test_a_company_and_officers_that_are_fixed_apart_all_go_to_the_other_players(bots, officers):
    players = played(56, bots=bots, fix={"company": "usa", "officer": officers}).states["players"]
    for others in players[:, len(officers) : 2 * len(officers)]:
        assert IDS.companies.number("usa") in others["company"]
        assert {IDS.officers[officer] for officer in others["officer"]} == set(officers)


@pytest.mark.parametrize("setup", ["assigned", "draft"])
def test_a1_7_mahiri_has_three_choices_with_or_without_an_automas_officer(setup):
    bots, seen = "random,automa:hard,automa:very-hard", 0
    for state in played(40, bots=bots, setup=setup, fix={"officer": "mahiri"}).states:
        *automas, own = state["players"]["officer"][:3].tolist()
        if own == 6:
            seen += 1
            assert int(state["copyable_officers"]).bit_count() == 3
            assert state["copyable_officers"] >> min(automas) & 1
            assert max(automas) == NO_OFFICER
    assert seen > 5


def test_a_scenario_reaches_the_automa():
    assert {"automa.start.vp", "automa.tiles.20.actions.1.modifier"} <= set(rules("barrage", filter="automa")["path"])
    usual = played(20, players=1).outcomes["scores"]
    richer = played(20, players=1, set={"automa.start.vp": 20, "companies.*.handicap.vp": 1}).outcomes["scores"]
    assert (richer - usual)[:, :2].tolist() == [[5, 1]] * 20
    as_easy = {"automa.levels.medium.income": False, "automa.levels.medium.powerhouse_bonus": False}
    easy = played(20, players=1, bots="automa:easy").outcomes["scores"]
    assert played(20, players=1, set=as_easy).outcomes["scores"].tolist() == easy.tolist() != usual.tolist()


def test_a_change_to_an_automa_that_is_not_at_the_table_is_not_sighted(results):
    paths = {"automa.start.vp": 20, "automa.levels.easy.income": True, "automa.levels.hard.income": False}
    after = BARRAGE.changed([Change(*change, "the test") for change in paths.items()])
    seen = {path: condition.any() for path, condition in BARRAGE.usage_conditions(BARRAGE.baseline, after).items()}
    found = results.seats().select(**seen).collect().row(0, named=True)
    assert found == {"automa.start": True, "automa.levels.easy": True, "automa.levels.hard": False}
    assert not any(results.seats().filter(~IS_AUTOMA).select(**seen).collect().row(0))


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {"contracts.*.*.reward.drops_wait": 99, "contracts.*.*.reward.drops_flow": 99, "game.max_dam_level": 4},
        {"automa.tiles.*.actions.*.continues": False, "automa.start.engineers": 40, "automa.machines_bought": 99},
        {"automa.start.excavators": 99, "automa.start.mixers": 99, "contracts.*.*.need": 0},
        {"game.contracts_face_up_per_colour": 0, "game.patent_offers": 0, "actions.spaces.*.min_players": 5},
        {"actions.bank.min_engineers": 13, "start.credits": 0, "automa.levels.*.officer": True},
    ],
)
def test_odd_scenarios_break_no_invariant(changes):
    batch = played(30, Build.CHECKED, bots="random,automa:very-hard,automa:easy,heuristic", set=changes)
    assert (batch.outcomes["ending"] == Ending.FINISHED).all()


@pytest.mark.slow
def test_the_levels_rank_in_order():
    """The levels are ranked by their VP against the same bot, on the same deals."""
    scores = [played(3000, players=1, bots=level).outcomes["scores"][:, 0] for level in LEVELS]
    for lower, higher in pairwise(scores):
        gains = higher - lower
        assert gains.mean() > 4 * gains.std() / len(gains) ** 0.5
