"""Small games whose best moves are known. None has a prior or an evaluation."""

from enum import IntEnum

from evenkeel.simcore.jit.records import I8, I64, Record
from evenkeel.simcore.jit.streams import derive
from evenkeel.simcore.model.forward_model import ForwardModel, offer
from evenkeel.simcore.play.context import BotConfig, Policy
from evenkeel.simcore.play.engine import Build, Engine
from evenkeel.simcore.search.configs import search_config


class Toy(Record):
    heap: I64
    seat: I8
    secret: I64
    call: I8


class Take(IntEnum):
    ONE = 0
    TWO = 1
    THREE = 2


def set_up(state, rules, plan, key, game, outcome):
    state.heap, state.secret, outcome.bots[1] = rules.heap, derive(key, game), 1


def determinize(state, seat, key):
    state.secret = key


def check(state, rules):
    assert state.heap >= 0


def list_takes(state, rules, moves):
    moves.count, moves.seat = 0, state.seat
    for count in range(1, min(state.heap, len(Take)) + 1):
        offer(moves, count)


def take(state, rules, move):
    state.heap, state.seat = state.heap - move, 1 - state.seat


def last_taker_wins(state, rules, outcome):
    outcome.ranks[state.seat], outcome.ranks[1 - state.seat] = 2, 1


def toy(advance, apply, conclude, **offers):
    return ForwardModel("toy", Toy, Toy, Toy, Toy, Toy, set_up, advance, apply, conclude, determinize, check, **offers)


def nim(**offers):
    """Take one to three from a heap; whoever takes the last wins. The best move leaves a multiple of four."""
    return toy(list_takes, take, last_taker_wins, actions=Take, actions_of=lambda _, __, move: 1 << move - 1, **offers)


SAFE_CALL, FACES = 2, 4


def list_calls(state, rules, moves):
    moves.count = 0
    for call in range(3 * state.heap):
        offer(moves, call)


def call(state, rules, move):
    state.heap, state.call = 0, move


def pay_call(state, rules, outcome):
    face = state.secret % FACES
    won = face > 0 if state.call == SAFE_CALL else face == state.call
    outcome.ranks[0], outcome.ranks[1] = 2 - won, 1 + won


WAGER = toy(list_calls, call, pay_call)
"""Call a hidden die's 0 or 1, or call that it is not 0. Only a bot that peeks would ever call 0 or 1."""


def searcher(model, simulations, **manner):
    return BotConfig(policy=Policy.SEARCH, search=search_config(model, simulations), **manner)


def engine_for(model, heap, first, second=Policy.RANDOM, seed=1):
    return Engine(model, Toy(heap=heap), Toy(), [(first, Toy()), (second, Toy())], seed, Build.PLAIN)
