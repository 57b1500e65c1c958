from collections import Counter
from itertools import combinations

import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, run


@pytest.fixture
def play(tmp_path):
    def play(games, **study):
        results = run(Study("barrage", games=games, **{"bots": "random"} | study), out=tmp_path / "results")
        return results.seats().join(results.games(), on=["scenario", "game", "deal"]).collect()

    return play


def counts(frame, *columns):
    return frame.group_by(columns).len()["len"].to_list()


@pytest.mark.parametrize(("players", "deals"), [(4, 28), (3, 112), (2, 168)])
def test_one_cycle_seats_every_pairing_with_every_contract_equally_often_in_every_seat(play, players, deals):
    found = counts(play(deals * players, players=players), "pairing", "starting_contract", "seat")
    assert (len(found), len(set(found))) == (28 * 4 * players, 1)


def test_a_deal_is_one_lineup_and_one_set_up_in_every_rotation(play):
    seats = play(400)
    tiles = ["objective", "bonus_1", "bonus_5", "headstream_ha", "neutral_hill", "national_contracts"]
    assert seats.select("deal", *tiles).n_unique() == 100
    assert counts(seats, "deal", "pairing", "starting_contract") == [4] * 400
    for column in ("company", "officer", "starting_contract"):
        assert set(counts(seats, "game", column)) == {1}
    first, second = (seats.filter(game=game)["company"].to_list() for game in (8, 9))
    assert second == first[1:] + first[:1]


def test_officers_meet_each_other_about_equally_often(play):
    tables = play(5600).filter(pl.col("game") % 4 == 0).group_by("game").agg(pl.col("officer").sort())["officer"]
    meetings = Counter(pair for table in tables for pair in combinations(table, 2))
    assert len(meetings) == 21
    assert all(abs(count - 400) < 4 * 400**0.5 for count in meetings.values())


@pytest.mark.parametrize("setup", ["assigned", "draft", "introductory"])
def test_each_bot_sits_in_every_seat_and_is_not_tied_to_a_company(play, setup):
    seats = play(1600, setup=setup, bots="heuristic,random,random,random").filter(bot="heuristic")
    assert counts(seats, "seat") == [400] * 4
    if setup != "draft":  # where the bot chooses its company
        assert all(abs(count - 400) < 4 * 4 * 75**0.5 for count in counts(seats, "company"))


@pytest.mark.parametrize("setup", ["draft", "introductory"])
def test_where_the_rules_set_the_order_each_game_is_its_own_deal(play, setup):
    seats = play(20, setup=setup)
    assert seats["deal"].to_list() == seats["game"].to_list()


@pytest.mark.parametrize("setup", ["assigned", "draft"])
@pytest.mark.parametrize("players", [2, 4])
def test_a_fixed_pairing_is_in_every_game_and_the_rest_still_vary(play, setup, players):
    seats = play(672, setup=setup, players=players, fix={"pairing": "Germany + Viktor"})
    assert len(seats.filter(pairing="germany+viktor")) == 672
    assert seats["pairing"].n_unique() == 1 + 3 * 6


def test_a_fixed_officer_meets_every_company(play):
    seats = play(600, players=3, fix={"officer": "mahiri", "company": "usa"})
    assert len(seats.filter(officer="mahiri")) == len(seats.filter(company="usa")) == 600
    assert seats["pairing"].n_unique() == 28


def test_a_fixed_officer_takes_each_company_equally_often(play):
    assert counts(play(160, fix={"officer": "mahiri"}).filter(officer="mahiri"), "company") == [40] * 4


def test_fixed_tiles_stay_still_and_are_not_drawn_again(play):
    fix = {"objective": "red_sites", "bonus_3": "bases", "headstream_hd": 4, "neutral_plain": "B9L"}
    seats = play(400, fix=fix)
    assert seats.select(*fix).unique().rows() == [("red_sites", "bases", "4", "B9L")]
    assert set(seats["bonus_1"]) == {"contracts", "elevations", "conduits", "powerhouses", "advanced_tiles"}
    assert set(seats["headstream_ha"]) == set("1235678")


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ({"fix": {"pairing": "germany+victor"}}, r"germany\+viktor"),
        ({"fix": {"objectve": "red_sites"}}, "Did you mean objective"),
        ({"fix": {"neutral_hill": "B1L"}}, "B5L|B6L|B7L"),
        ({"fix": {"pairing": ["usa+jill", "usa+anton"]}}, "'usa' twice"),
        ({"fix": {"objective": ["red_sites", "linked_bases"]}}, "twice"),
        ({"fix": {"bonus_1": "bases", "bonus_2": "bases"}}, "'bases' twice"),
        ({"fix": {"company": ["usa", "italy", "france"]}, "players": 2}, "more companies"),
        ({"fix": {"pairing": "usa+jill"}, "setup": "introductory"}, "fixed seats"),
        ({"fix": {"bonus_1": "advanced_tiles"}, "setup": "introductory"}, "leaves out"),
        ({"set": {"tiles.bonus.bases.introductory": False}, "setup": "introductory"}, "only 4 bonus tiles"),
    ],
)
def test_a_plan_that_cannot_be_met_is_refused_before_anything_is_written(play, tmp_path, study, message):
    with pytest.raises(InputError, match=message):
        play(1, **study)
    assert not (tmp_path / "results").exists()
