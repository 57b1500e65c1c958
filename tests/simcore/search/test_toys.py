"""The search, mistakes and forbidden actions, on games whose best moves are known."""

from collections import Counter
from itertools import pairwise
from math import exp

import pytest

from evenkeel.simcore.jit.streams import Stream
from evenkeel.simcore.model.choices import list_best
from evenkeel.simcore.model.forward_model import Moves, offer
from evenkeel.simcore.model.search_support import Evaluation, Features, SearchConfig, SearchSupport
from evenkeel.simcore.model.strategy import Rule, Strategy
from evenkeel.simcore.play.context import BotConfig, Policy
from evenkeel.simcore.play.engine import Build, Engine
from evenkeel.simcore.search.configs import lookahead_config
from evenkeel.simcore.search.state import Search
from evenkeel.simcore.search.values import value_position
from tests.simcore.search import toys
from tests.simcore.search.toys import SAFE_CALL, WAGER, Take, Toy, engine_for, nim, searcher, toy

NIM = nim()


def prefer_more(state, rules, weights, notes, moves):
    for index in range(moves.count):
        moves.scores[index] = moves.items[index]


def opening(engine, game=0):
    return engine.play(game, 1).last_moves[0]


@pytest.mark.parametrize("heap", [6, 7, 9])
def test_search_without_a_prior_finds_the_winning_move(heap):
    assert opening(engine_for(NIM, heap, searcher(NIM, 300))) == heap % 4


def test_lookahead_without_a_prior_finds_a_near_win():
    assert opening(engine_for(NIM, 3, BotConfig(policy=Policy.SEARCH, search=lookahead_config(NIM)))) == 3


def test_search_does_not_peek():
    engine = engine_for(WAGER, 1, searcher(WAGER, 90))
    assert {opening(engine, game) for game in range(6)} == {SAFE_CALL}


def test_an_evaluation_overrules_the_prior_and_cuts_simulations_short():
    seen = []

    def extract_features(state, rules, weights, notes, features):
        seen.append(state.heap)
        features.seats, features.rows[state.seat][0] = 2, -1 if state.heap % 4 == 0 else 1

    config = SearchConfig(
        simulations=12,
        max_candidates=3,
        window=9,
        horizon=1,
        prior_slope=0.02,
        prior_variance=0.01,
        noise_variance=0.01,
    )
    search_support = SearchSupport(
        lambda state: 100 - state.heap, extract_features, Take, Evaluation(coefficients=[[5]]), config, config
    )
    model = nim(score_moves=prefer_more, search_support=search_support)
    assert opening(engine_for(model, 41, BotConfig(policy=Policy.SEARCH, search=config))) == 1
    assert set(seen[:3]) == {38, 39, 40}


@pytest.mark.parametrize("simulations", [1, 2, 7, 50])
def test_a_decision_takes_no_more_than_its_simulations(simulations):
    endings = []
    model = toy(toys.list_calls, toys.call, lambda *state: endings.append(toys.pay_call(*state)))
    engine_for(model, 1, searcher(model, simulations)).play(0, 1)
    assert simulations - 3 < len(endings) - 1 <= simulations


def test_a_game_that_cannot_finish_counts_as_a_loss():
    def list_or_overflow(state, rules, moves):
        toys.list_takes(state, rules, moves)
        moves.overflowed |= state.heap == 4

    model = toy(list_or_overflow, toys.take, toys.last_taker_wins)
    assert opening(engine_for(model, 5, searcher(model, 12))) != 1


def ruled(policy, *rules, heap=7):
    bot, strategy = searcher(NIM, 4), Strategy(count=len(rules), rules=rules)
    bot.policy = policy
    return Engine(NIM, Toy(heap=heap), Toy(), [(bot, Toy())] * 2, 1, Build.PLAIN, strategies=[strategy] * 2).play(0, 1)


@pytest.mark.parametrize("policy", list(Policy))
def test_a_forbidden_action_is_taken_only_when_nothing_else_is_legal(policy):
    assert ruled(policy, Rule(kinds=1 << Take.ONE | 1 << Take.THREE)).last_moves == [2, 2, 2, 1]
    assert sum(ruled(policy, Rule(kinds=0b111)).last_moves) == 7


@pytest.mark.parametrize("policy", list(Policy))
def test_an_earlier_rule_outranks_a_later_one_and_only_real_choices_are_counted(policy):
    three, two = (Rule(prefers=True, kinds=1 << kind, tally=n) for n, kind in enumerate((Take.THREE, Take.TWO)))
    batch = ruled(policy, three, two, heap=11)
    assert batch.last_moves == [3, 3, 3, 2]
    assert batch.outcomes["fired"][0, :2, :2].tolist() == [[2, 0], [1, 1]]


def test_mistakes_come_at_their_rate_and_are_the_next_best_moves():
    def list_six(state, rules, moves):
        moves.count = 0
        for move in range(6 * (state.heap > 0)):
            offer(moves, move)

    def count_down(state, rules, move):
        state.heap -= 1

    model = toy(list_six, count_down, toys.last_taker_wins, score_moves=prefer_more)
    picks = Counter(engine_for(model, 2000, BotConfig(policy=Policy.HEURISTIC, mistakes=0.3)).play(0, 1).last_moves)
    assert set(picks) == {2, 3, 4, 5}
    assert all(abs(picks[move] - 200) < 4 * (2000 * 0.1 * 0.9) ** 0.5 for move in (2, 3, 4))


@pytest.mark.parametrize(
    ("most", "window", "merges_ties", "scores"),
    [(9, 9, False, [7, 7, 5, 5, 4, 1]), (9, 9, True, [7, 5, 4, 1]), (9, 2, False, [7, 7, 5, 5]), (2, 9, True, [7, 5])],
)
def test_the_shortlist_is_the_best_moves_in_order(most, window, merges_ties, scores):
    moves, listed = Moves(count=6, items=range(6), scores=[5, 1, 7, 4, 7, 5]), Moves()
    list_best(moves, Stream(key=3), most, window, merges_ties, listed)
    assert [moves.scores[move] for move in listed.items[: listed.count]] == scores


def test_chances_follow_the_logit_that_the_evaluation_was_fitted_to():
    search = Search(features=Features(seats=3, rows=[[0], [1], [2]]))
    value_position(search, Evaluation(coefficients=[[0.5]]))
    assert sum(search.values) == pytest.approx(1)
    assert [high / low for low, high in pairwise(search.values[:3])] == pytest.approx([exp(0.5)] * 2, rel=0.01)
