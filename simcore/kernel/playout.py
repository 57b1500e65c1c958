"""The loop that plays whole games, written once for every game."""

from enum import IntEnum
from types import FunctionType
from typing import Annotated, Any

from .machine import MAX_SEATS, Ending, Machine, Moves, Outcome
from .primitives import clear, jit
from .records import I8, I32, I64, Record
from .streams import Stream, below, derive

MAX_GAME_MOVES = 8192


class Policy(IntEnum):
    RANDOM = 0
    HEURISTIC = 1


class Chance(IntEnum):
    """The two families of streams below a study's seed."""

    RULES = 0
    BOTS = 1


class Table(Record):
    """One worker's place to play. After a batch, `log` holds every move of its last game."""

    seed: I64
    policies: Annotated[list[I8], MAX_SEATS]
    """By the bot's place in the study's list."""
    streams: Annotated[list[Stream], MAX_SEATS]
    moves: Moves
    logged: I32
    log: Annotated[list[I64], MAX_GAME_MOVES]


@jit
def rules_key(seed: int) -> int:
    """The key below which a game draws its set-up and its piles."""
    return derive(derive(0, seed), Chance.RULES)


@jit
def best_move(moves: Moves, stream: Stream) -> int:
    """The move with the highest score. Ties are broken at random, or low seats and sites would be favoured."""
    highest, best, ties = moves.scores[0], 0, 0
    for index in range(moves.count):
        highest = max(highest, moves.scores[index])
    for index in range(moves.count):
        if moves.scores[index] == highest:
            ties += 1
            if ties == 1 or below(stream, ties) == 0:
                best = index
    return moves.items[best]


def _play_games(
    table: Table, rules: Any, plan: Any, weights: Any, notes: Any, first: int, states: Any, outcomes: Any
) -> None:
    """Play games `first` onward, one for each element of `states` and `outcomes`."""
    moves = table.moves
    for index in range(len(states)):
        game, state, outcome = first + index, states[index], outcomes[index]
        clear(state)
        clear(outcome)
        clear(notes)
        set_up(state, rules, plan, rules_key(table.seed), game, outcome)
        for seat in range(MAX_SEATS):
            table.streams[seat].key = derive(derive(derive(derive(0, table.seed), Chance.BOTS), game), seat)
            table.streams[seat].drawn = 0
        table.logged = 0
        moves.overflowed = False
        while True:
            advance(state, rules, moves)
            check(state, rules)
            if moves.count == 0 or moves.overflowed or table.logged == MAX_GAME_MOVES:
                break
            move = moves.items[0]
            if moves.count > 1:
                outcome.decisions += 1
                bot, stream = outcome.bots[moves.seat], table.streams[moves.seat]
                if table.policies[bot] == Policy.HEURISTIC:
                    score_moves(state, rules, weights[bot], notes, moves)
                    move = best_move(moves, stream)
                else:
                    move = moves.items[below(stream, moves.count)]
            table.log[table.logged] = move
            table.logged += 1
            apply(state, rules, move)
        conclude(state, rules, outcome)
        if moves.overflowed:
            outcome.ending = Ending.FAULT
        elif moves.count > 0:
            outcome.ending = Ending.UNFINISHED


# The names that `entry_point` binds for each game.
set_up: Any = None
advance: Any = None
apply: Any = None
conclude: Any = None
check: Any = None
score_moves: Any = None


def entry_point(machine: Machine, checked: bool) -> Any:
    """`_play_games` for one game. `checked` asserts the game's invariants after every move.

    The game's functions are bound as globals because numba cannot cache a closure over them.
    """
    bound = {name: getattr(machine, name) for name in ("set_up", "advance", "apply", "conclude", "score_moves")}
    bound["check"] = machine.check if checked else _no_check(machine)
    entry = FunctionType(_play_games.__code__, globals() | bound)
    game: Any = machine
    entry.__annotations__ = _play_games.__annotations__ | {
        "rules": game.rules,
        "plan": game.plan,
        "weights": list[game.weights],
        "notes": game.notes,
        "states": list[game.state],
        "outcomes": list[Outcome],
    }
    return jit(entry)


def _no_check(machine: Machine) -> Any:
    """Stands in for the invariants in an unchecked build."""

    def check(state: Any, rules: Any) -> None:
        pass

    check.__annotations__ = machine.check.__annotations__
    return jit(check)
