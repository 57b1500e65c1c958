"""An author's few functions are adapted here to a `ForwardModel`.

The author's state is one field of a `World`, and chance is another. Only `set_up` and `apply` are handed a stream, so
no bot can read the dice to come, and a search's guess at them needs no help from the game.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from ..jit.primitives import first_numbers, jit
from ..jit.records import F64, I8, I32, I64, MAX_SEATS, Record
from ..jit.streams import Stream, derive, nth_of
from ..jit.templates import bind
from ..model.forward_model import ForwardModel, Moves, Outcome
from ..play.context import NOBODY

DEALS, BOTS = 0, 1
"""The deals and the bots' seats are drawn from separate streams below a study's key."""
SET_UP_STREAM = MAX_SEATS
"""Below a game's key, the lower numbers name the seats' streams."""


class Plan(Record):
    players: I8


class Nothing(Record):
    """This stands in for the weights and notes that a game does without."""

    unused: F64


class World(Record):
    """Each game has a subclass that adds its `state`."""

    players: I8
    mover: I8
    last_mover: I8
    key: I64
    turns: Annotated[list[I32], MAX_SEATS]
    """Each seat has had this many unbroken runs of moves since the key was set."""
    chance: Stream


@jit
def _reseed(world: Any, key: int) -> None:
    world.key, world.last_mover, world.chance.key, world.chance.drawn = key, NOBODY, derive(key, SET_UP_STREAM), 0
    for seat in range(MAX_SEATS):
        world.turns[seat] = 0


@jit
def _set_up(world: Any, rules: Any, plan: Plan, key: int, game: int, outcome: Outcome) -> None:
    """The bots take a random order, and move one seat on in each game until all have sat everywhere."""
    players = world.players = plan.players
    outcome.deal, order = game, derive(derive(key, BOTS), game // players)
    for seat in range(players):
        outcome.bots[seat] = nth_of(order, first_numbers(players), (seat + game) % players)
    _reseed(world, derive(derive(key, DEALS), game))
    set_up(world.state, rules, players, world.chance)


@jit
def _advance(world: Any, rules: Any, moves: Moves) -> None:
    moves.count = 0
    seat = list_moves(world.state, rules, moves)
    if 0 <= seat < world.players:
        world.mover = moves.seat = seat
    elif moves.count > 0:  # the game ends as a fault, before that seat can index anything
        moves.overflowed = True


@jit
def _apply(world: Any, rules: Any, move: int) -> None:
    """Each turn has a stream of its own, so two scenarios, or two moves in a search, meet the same luck afterwards."""
    seat = world.mover
    if seat != world.last_mover:
        world.turns[seat] += 1
        world.last_mover = seat
        world.chance.key, world.chance.drawn = derive(derive(world.key, seat), world.turns[seat]), 0
    apply(world.state, rules, move, world.chance)


@jit
def _conclude(world: Any, rules: Any, outcome: Outcome) -> None:
    for seat in range(world.players):
        outcome.scores[seat], outcome.ranks[seat] = score(world.state, rules, seat), 1
        own = rank_by(world.state, rules, seat)
        for rival in range(world.players):
            outcome.ranks[seat] += rank_by(world.state, rules, rival) > own


@jit
def _determinize(world: Any, seat: int, key: int) -> None:
    _reseed(world, key)
    redeal(world.state, seat, world.chance)


@jit
def _check(world: Any, rules: Any) -> None:
    check(world.state, rules)


@jit
def _score_moves(world: Any, rules: Any, weights: Any, notes: Nothing, moves: Moves) -> None:
    for index in range(moves.count):
        moves.scores[index] = heuristic(world.state, rules, weights, moves.items[index])


# `forward_model_of` binds an author's own functions to the names below. Those with a body stand in if there is none.
set_up: Any = None
list_moves: Any = None
apply: Any = None
score: Any = None
rank_by: Any = None
heuristic: Any = None


@jit
def redeal(state: Any, seat: int, chance: Stream) -> None:
    pass


@jit
def check(state: Any, rules: Any) -> None:
    pass


def forward_model_of(
    name: str,
    functions: Mapping[str, Any],
    records: Mapping[str, type[Record]],
    move_text: Callable[[Any, Any, int], str],
) -> ForwardModel:
    """`functions` and `records` are the author's, by their names in `code.SIGNATURES`."""
    state, rules, weights = records["State"], records["Rules"], records.get("Weights", Nothing)
    world = type("World", (World,), {"__annotations__": {"state": state}})
    types = {"world": world, "state": state, "rules": rules, "weights": weights}
    bound = bind(globals(), {"rank_by": functions["score"], **functions}, types)
    return ForwardModel(
        name=name,
        state=world,
        rules=rules,
        plan=Plan,
        weights=weights,
        notes=Nothing,
        set_up=bound["_set_up"],
        advance=bound["_advance"],
        apply=bound["_apply"],
        conclude=bound["_conclude"],
        determinize=bound["_determinize"],
        check=bound["_check"],
        score_moves=bound["_score_moves"] if "heuristic" in functions else None,
        move_text=lambda components, rules, world, seat, move: move_text(world.state, rules, move),
    )
