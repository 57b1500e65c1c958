"""The loop that plays any game, on a toy: each seat in turn picks one of a number of moves."""

from collections import Counter

import pytest

from evenkeel.simcore.jit.records import I32, Record
from evenkeel.simcore.model.forward_model import MAX_MOVES, Ending, ForwardModel, offer
from evenkeel.simcore.play.context import MAX_GAME_MOVES, Policy
from evenkeel.simcore.play.engine import Build, Engine


class Toy(Record):
    turns: I32
    choices: I32


def advance(state, rules, moves):
    moves.count = 0
    for move in range(rules.choices if state.turns < rules.turns else 0):
        offer(moves, move)


def apply(state, rules, move):
    state.turns += 1


def prefer_even(state, rules, weights, notes, moves):
    for index in range(moves.count):
        moves.scores[index] = moves.items[index] % 2 == 0


def nothing(*_):
    pass


FORWARD_MODEL = ForwardModel(
    "toy", Toy, Toy, Toy, Toy, Toy, nothing, advance, apply, nothing, nothing, nothing, score_moves=prefer_even
)


def play(turns, choices, policy=Policy.RANDOM):
    return Engine(FORWARD_MODEL, Toy(turns=turns, choices=choices), Toy(), [(policy, Toy())], 1, Build.PLAIN).play(0, 1)


@pytest.mark.parametrize(
    ("turns", "choices", "ending", "decisions"),
    [
        (5, 2, Ending.FINISHED, 5),
        (5, 1, Ending.FINISHED, 0),
        (MAX_GAME_MOVES, 1, Ending.FINISHED, 0),
        (MAX_GAME_MOVES + 1, 1, Ending.UNFINISHED, 0),
        (1, MAX_MOVES, Ending.FINISHED, 1),
        (1, MAX_MOVES + 1, Ending.FAULT, 0),
    ],
)
def test_every_game_gets_its_ending_and_forced_moves_are_not_decisions(turns, choices, ending, decisions):
    (outcome,) = play(turns, choices).outcomes
    assert (outcome["ending"], outcome["decisions"]) == (ending, decisions)


def test_the_heuristic_picks_evenly_among_its_best_moves():
    picks = Counter(play(900, 6, Policy.HEURISTIC).last_moves)
    assert set(picks) == {0, 2, 4}
    assert all(abs(count - 300) < 4 * (900 * 2 / 9) ** 0.5 for count in picks.values())
