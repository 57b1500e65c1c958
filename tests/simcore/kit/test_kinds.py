"""Teams, simultaneous moves, solo and co-operative games, and what `fix=` and `+forbid` do."""

import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from evenkeel.analysis import component_values, whatif, win_rates
from evenkeel.simcore import EvenkeelError, InputError, ResultSet, Study, replay, run
from evenkeel.simcore.jit.primitives import copy_into
from evenkeel.simcore.jit.records import pack
from evenkeel.simcore.kit import check_game, move_of, target_of
from evenkeel.simcore.kit.conformance import decisions_of
from evenkeel.simcore.model.forward_model import Moves, Outcome, share_of, win_shares
from evenkeel.simcore.study.resolved import resolve
from tests.simcore.kit.conftest import evenkeel, plain, rows


@pytest.mark.parametrize(
    ("ranks", "mates", "shares"),
    [
        ([1, 1, 3], [0, 0, 0], [0.5, 0.5, 0]),
        ([1, 2, 1, 2], [4, 8, 1, 2], [1, 0, 1, 0]),
        ([1, 1, 1], [0, 4, 2], [0.5, 0.5, 0.5]),
        ([1, 1], [2, 1], [1, 1]),
        ([2, 2], [2, 1], [0, 0]),
    ],
)
def test_each_member_has_its_teams_share_of_the_win(ranks, mates, shares):
    outcome = Outcome(ranks=ranks, mates=mates)
    assert [share_of(outcome, seat) for seat in range(len(ranks))] == shares
    assert win_shares(pack(outcome))[0, : len(ranks)].tolist() == shares


def test_a_team_game_is_stored_judged_and_told_by_team(site):
    site.bids()
    table = {row["team"]: row for row in rows("run bids --players 4 --bots random --games 3000 --out teams")}
    seats = ResultSet("teams").seats().collect()
    by_seat = seats["win_share"].to_numpy().reshape(-1, 4)
    assert (by_seat[:, :2] == by_seat[:, 2:]).all()
    assert (by_seat[:, :2].sum(axis=1) == 1).all()
    assert (table[1]["fair"], table[1]["verdict"]) == (0.5, "too strong")
    assert table[1]["ties"] == pytest.approx((by_seat[:, 0] == 0.5).mean()) != 0
    assert seats["bid_rank"].list.len().to_list() == seats["bid_moves"].to_list() == [3] * 12_000
    page = Path("teams/report.html").read_text("utf-8")
    assert "Team 1 is too strong" in page
    assert "Adjusted effects" not in page
    assert re.search(
        r"4\. Seat 4 bids \w+, in secret\.\n.* go to the played.*Seat 3, in team 1, scores", replay("teams", 0), re.S
    )
    assert "is for 2 or 4 players, not 3" in evenkeel("run bids --players 3", 2)
    for command in ("table teams --adjusted", "table teams --head-to-head", "bots ladder bids", "handicaps bids"):
        assert "Bids is played in teams" in evenkeel(command, 2)


@pytest.mark.parametrize("bots", ["random,heuristic", "random,heuristic,random,heuristic"])
def test_a_team_of_bots_stays_together_and_takes_each_side(site, bots):
    site.bids()
    seats = run(Study("bids", players=4, bots=bots, games=40), out="out").seats().collect()
    teams = seats.group_by("game", "team").agg(pl.col("bot").n_unique().alias("bots"), pl.first("bot"))
    assert set(teams["bots"]) == {1}
    assert teams.group_by("team", "bot").len()["len"].to_list() == [20] * 4


SEATED = """class Weights(Record):
    unused: F64


@jit
def heuristic(state: State, rules: Rules, weights: Weights, seat: int, move: int) -> float:
    return float(count(state.hand[seat], target_of(move)))


GAME = define_game(
    heuristic=heuristic,"""


def test_a_heuristic_may_ask_which_seat_chooses(site):
    site.bids("GAME = define_game(", SEATED)
    for world, moves in decisions_of(engine := plain("bids", players=4), 0):
        hand = world.state.hand[moves.seat]
        engine.forward_model.score_moves(world, engine.rules, None, None, moves)
        held = [hand.cards[: hand.size].count(target_of(move)) for move in moves.items[: moves.count]]
        assert moves.scores[: moves.count] == held


def test_a_word_in_the_data_must_be_an_id(site):
    with pytest.raises(EvenkeelError, match=r"bids.py, line \d+: Rules.rank .* Annotated\[Id, Rank\]"):
        site.bids("class Rules(Part):", "class Rules(Part):\n    rank: Rank")


def test_roles_that_grow_apart_are_less_balanced_though_nearer_the_target(site):
    site.example("levee")
    [by_role] = (
        whatif(Study("levee", players=1, set={"rain": 183}, games=1500), out="out").balance.filter(by="role").to_dicts()
    )
    assert by_role["verdict"] == "less balanced"


def test_a_choice_made_at_the_same_time_cannot_reach_a_later_seat(site):
    site.bids()
    engine, found = plain("bids", players=4, bots="random"), set()
    model, moves = engine.forward_model, Moves()
    world = next(world for world, listed in decisions_of(engine, 0) if listed.seat > 0)
    for rank in range(3):
        world.chosen.moves[0] = move_of(0, rank)
        copy_into(guess := model.state(), world)
        model.determinize(guess, world.mover, 5)
        order = []
        while (model.advance(guess, engine.rules, moves), moves.count)[1]:
            order.append(moves.seat)
            model.apply(guess, engine.rules, moves.items[0])
        found.add((tuple(order), tuple(guess.state.played.cards)))
    [(order, _)] = found
    assert order[0] == world.mover
    assert sorted(order[:4]) == [0, 1, 2, 3]


@pytest.mark.slow
def test_a_team_game_with_simultaneous_moves_conforms_and_is_learned(site):
    site.bids()
    check_game("bids")
    [test] = rows("bots train bids --games 60000 --out bids.npz")
    assert test["verdict"] == "stronger"


def test_players_who_co_operate_are_judged_against_the_target(site):
    site.example("levee")
    [row] = rows("run levee --players 3 --set rain=100 --games 300 --target 70 --out wet")
    assert (row["players"], row["fair"], row["verdict"]) == (3, 0.7, "too easy")
    assert "With 3 players the game is too easy" in Path("wet/report.html").read_text("utf-8")
    assert "--target 70" in ResultSet("wet").command
    assert "target 70" in evenkeel("run levee --players 3 --set rain=100 --games 300 --out wet", 2)
    [row] = rows("run levee --bots random --games 300 --out solo --no-report")
    assert (row["players"], row["win_rate"], row["verdict"]) == (1, 0, "too hard")
    assert "The game is lost." in replay("solo", 0)
    table = rows("difficulty levee --players 1,4 --games 300")
    assert [(one["scenario"], one["players"]) for one in table[:3]] == [("baseline", 1), ("baseline", 4), ("easy", 1)]
    assert {one["verdict"] for one in table if one["scenario"] == "easy"} == {"too easy"}
    assert len(rows("difficulty levee --players 1,4 --games 300 --table factors")) == 3 * 2 * 5
    assert "fair win rate is fixed" in evenkeel("run barrage --target 50", 2)
    assert "from 1 to 99" in evenkeel("run levee --target 0.5", 2)


def test_a_fixed_factor_is_in_every_game_at_any_seat(site):
    site.example("levee")
    study = Study("levee", players=3, games=300, bots="random", fix={"Role": ["Mason", "rider"]})
    roles = run(study, out="out").seats().collect()["role"].to_numpy().reshape(-1, 3)
    assert all({"mason", "rider"} <= set(table) for table in roles)
    assert (roles == "mason").mean(axis=0).min() > 0.25
    for fix, message in (
        ({"role": ["mason", "rider"]}, "none of 2,000 set-ups for 1 players had role=mason and role=rider"),
        ({"role": "masn"}, "Did you mean mason"),
        ({"swap": "docks:mill"}, "would change nothing"),
        ({"swap": "surge"}, "two components of one table"),
    ):
        with pytest.raises(InputError, match=message):
            resolve(Study("levee", bots="random", fix=fix))


def test_a_seat_goes_without_a_component_or_has_another_in_its_place(site):
    site.example("bazaar")
    results = run(Study("bazaar", games=200, bots="random", fix={"without": "Tent"}), out="without")
    seats = results.seats().collect().with_columns(buys=pl.col("buy_cards").list.contains("tent"))
    assert seats.filter(without="tent")["seat"].to_list() == [1, 2] * 100
    assert dict(seats.group_by("without").agg(pl.any("buys")).rows()) == {"tent": False, "nothing": True}
    assert "association" not in win_rates(results, by="without")["verdict"]

    def first_cards(game, **settings):
        players = next(decisions_of(plain(game, bots="random", **settings), 1))[0].state.player[:2]
        return [
            [card for pile in (one.deck, one.hand, one.table) for card in pile.cards[: pile.size]] for one in players
        ]

    usual, swapped = first_cards("bazaar"), first_cards("bazaar", fix={"swap": "stall:penny"})
    assert swapped == [usual[0], [0] * 10]
    site.example("levee")
    deck = next(decisions_of(plain("levee", bots="random", fix={"without": "high tide"}), 0))[0].state.deck
    assert (deck.size, min(deck.cards[: deck.size])) == (11, 1)


def test_a_components_value_is_what_the_same_seat_loses_on_the_same_deals(site):
    site.example("bazaar")
    results = run(Study("bazaar", games=300, bots="random"), out="out")
    [stall] = component_values(results, swap="Palace").filter(id="stall").to_dicts()
    tried = ResultSet("out/trials/swap-stall-for-palace").seats().filter(pl.col("swap") != "nothing").collect()
    usual = results.seats().collect().join(tried, on=["game", "seat"], how="semi")
    assert stall["value"] == pytest.approx(usual["win_share"].mean() - tried["win_share"].mean())
    assert (stall["n"], stall["verdict"]) == (200, "hurts")
    assert "no component to take away" in evenkeel("value barrage", 2)


def test_a_kind_of_move_can_be_forbidden(site):
    site.example("bazaar")
    seats = run(Study("bazaar", games=100, bots="random,random+forbid=buy"), out="out").seats().collect()
    buys = dict(seats.group_by("bot").agg(pl.sum("buy_moves")).rows())
    assert buys["random+forbid=buy"] == 0 < buys["random"]
    points = seats.select(pl.sum_horizontal("^points_.*$")).to_series()
    assert np.array_equal(points, seats["score"])
