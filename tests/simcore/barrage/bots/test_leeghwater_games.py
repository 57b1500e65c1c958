"""In whole games the heuristic uses all of the expansion, gains by it, and notices a designer's changes."""

import polars as pl
import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.barrage.moves import FIRST_EXPANSION_MOVE, Move, parts_of
from evenkeel.simcore.runner.schedulers import open_crew
from evenkeel.simcore.study.resolved import resolve

from ....playing import played_seats
from ..positions import ALL_IDS

GAMES = 660
FEW_GAMES = 220


def played(games=FEW_GAMES, **settings):
    with open_crew(workers=1) as executor:
        return played_seats(executor, Study("barrage", **{"scenarios": "leeghwater"} | settings), range(games))


@pytest.fixture(scope="module")
def seats():
    return played(GAMES)


def counts(seats, column):
    return dict(seats[column].explode().drop_nulls().value_counts().iter_rows())


@pytest.mark.parametrize(
    ("column", "names"),
    [
        ("buildings_activated", ALL_IDS.buildings.values()),
        ("works_completed", ALL_IDS.works.values()),
        ("tiles_used", ["building_1", "building_2", "building_3"]),
    ],
)
def test_every_component_is_used(seats, column, names):
    used = counts(seats, column)
    assert [name for name in names if name not in used] == []


def test_every_private_building_is_used_by_a_bot_that_has_it_early():
    seats = played(set={"buildings.*.vp": 25})
    activated, used = counts(seats, "buildings_activated"), counts(seats, "buildings_used")
    assert [name for name in ALL_IDS.buildings.values() if used.get(name, 0) < activated[name] / 10] == []


@pytest.mark.parametrize(
    ("owner", "name", "least"),
    [
        ("company", "netherlands", 0.3),
        ("officer", "leslie", 0.9),
        ("officer", "margot", 0.4),
        ("officer", "simone", 0.3),
        ("officer", "tommaso", 0.9),
    ],
)
def test_every_ability_is_used_in_a_good_share_of_its_games(seats, owner, name, least):
    assert (seats.filter(pl.col(owner) == name)[f"{owner}_ability_uses"] > 0).mean() > least


def test_every_kind_of_move_and_every_copy_is_played():
    engine = resolve(Study("barrage", scenarios="leeghwater", fix={"officer": "mahiri"})).engine(0)
    moves = {parts_of(move)[:2] for number in range(GAMES) for move in engine.play(number, 1).last_moves}
    assert {kind for kind, _ in moves} >= {kind for kind in Move if FIRST_EXPANSION_MOVE <= kind < Move.PAY_FOR_TRIGGER}
    copied = {ALL_IDS.officers[number] for kind, number in moves if kind == Move.COPY_OFFICER}
    assert copied >= {"leslie", "margot", "simone", "tommaso"}


@pytest.mark.parametrize(("kind", "other"), [("buildings", "works"), ("works", "buildings")])
def test_a_bot_that_is_forbidden_a_kind_has_none(kind, other):
    seats = played(20, bots=f"heuristic+forbid={kind}")
    assert seats[kind].sum() == 0 < seats[other].sum()


def test_a_bot_that_is_forbidden_the_expansions_actions_scores_less():
    banned = "heuristic+forbid=buildings+forbid=works"
    seats = played(bots=f"heuristic,{banned},heuristic,{banned}")
    sign = pl.when(pl.col("bot") == banned).then(-1).otherwise(1)
    leads = seats.group_by("deal").agg(lead=(sign * pl.col("score")).sum())["lead"]
    assert leads.mean() > 3 * leads.std() / len(leads) ** 0.5


@pytest.mark.parametrize(
    ("change", "column", "name"),
    [
        ({"buildings.robot_factory.vp": 15}, "buildings_activated", "robot_factory"),
        ({"buildings.wind_farm.action.reward.vp": 8}, "buildings_used", "wind_farm"),
        ({"external_works.B5.reward.vp": 15}, "works_completed", "B5"),
    ],
)
def test_the_bot_does_more_of_what_a_scenario_rewards(seats, change, column, name):
    before = counts(seats.filter(pl.col("game") < FEW_GAMES), column)[name]
    assert counts(played(set=change), column)[name] > 1.5 * before


def test_in_the_draft_the_strongest_officer_goes_to_the_late_seats_which_choose_first():
    seats = played(setup="draft").filter(officer="leslie")
    assert seats["seat"].mean() > 3


def test_the_expansions_weights_do_not_touch_the_base_game(tmp_path):
    (file := tmp_path / "keen.toml").write_text("leeghwater.stages.credit = 5\nleeghwater.stages.office.shop = 50\n")
    for scenario, is_same in (("baseline", True), ("leeghwater", False)):
        usual, keen = (played(8, scenarios=scenario, bots=bot)["score"] for bot in ("heuristic:priced", str(file)))
        assert usual.equals(keen) == is_same


def test_lookahead_plays_the_expansion_and_beats_the_heuristic():
    seats = played(24, players=2, bots="lookahead,heuristic").filter(bot="lookahead")
    assert seats["win_share"].mean() > 0.5
    assert seats["buildings"].sum() > 0 < seats["works"].sum()
