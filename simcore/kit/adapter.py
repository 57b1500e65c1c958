"""Makes a `ForwardModel` of an author's few functions.

The author's state is one field of a `World`, and chance is another. Only `set_up` and `apply` are handed a stream, so
no bot can read the dice to come, and a search's guess at them needs no help from the game.
"""

from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Annotated, Any

from ..jit.primitives import first_numbers, jit
from ..jit.records import F64, I8, I32, I64, MAX_SEATS, Record
from ..jit.streams import Stream, derive, nth_of
from ..model.forward_model import ForwardModel, Moves, Outcome
from ..play.loop import NOBODY

DEALS, BOTS = 0, 1
"""The families of streams below a study's key."""


class Plan(Record):
    players: I8


class Nothing(Record):
    """For the weights and notes that a game does without."""

    unused: F64


class World(Record):
    """Each game has a subclass that adds its `state`."""

    players: I8
    mover: I8
    last_mover: I8
    key: I64
    turns: Annotated[list[I32], MAX_SEATS]
    """Each seat's unbroken runs of moves, since the key was set."""
    chance: Stream


def _shuffle(world: Any, key: int) -> None:
    world.key, world.last_mover, world.chance.key, world.chance.drawn = key, NOBODY, derive(key, MAX_SEATS), 0
    for seat in range(MAX_SEATS):
        world.turns[seat] = 0


def _set_up(world: Any, rules: Any, plan: Plan, key: int, game: int, outcome: Outcome) -> None:
    """The bots take a random order, and move one seat on in each game until all have sat everywhere."""
    players = world.players = plan.players
    outcome.deal, order = game, derive(derive(key, BOTS), game // players)
    for seat in range(players):
        outcome.bots[seat] = nth_of(order, first_numbers(players), (seat + game) % players)
    shuffle(world, derive(derive(key, DEALS), game))
    set_up(world.state, rules, players, world.chance)


def _advance(world: Any, rules: Any, moves: Moves) -> None:
    moves.count = 0
    seat = list_moves(world.state, rules, moves)
    if 0 <= seat < world.players:
        world.mover = moves.seat = seat
    elif moves.count > 0:  # the game ends as a fault, before that seat can index anything
        moves.overflowed = True


def _apply(world: Any, rules: Any, move: int) -> None:
    """Each turn has a stream of its own, so two scenarios, or two moves in a search, meet the same luck afterwards."""
    seat = world.mover
    if seat != world.last_mover:
        world.turns[seat] += 1
        world.last_mover = seat
        world.chance.key, world.chance.drawn = derive(derive(world.key, seat), world.turns[seat]), 0
    apply(world.state, rules, move, world.chance)


def _conclude(world: Any, rules: Any, outcome: Outcome) -> None:
    for seat in range(world.players):
        outcome.scores[seat], outcome.ranks[seat] = score(world.state, rules, seat), 1
        own = rank_by(world.state, rules, seat)
        for rival in range(world.players):
            outcome.ranks[seat] += rank_by(world.state, rules, rival) > own


def _determinize(world: Any, seat: int, key: int) -> None:
    shuffle(world, key)
    redeal(world.state, seat, world.chance)


def _check(world: Any, rules: Any) -> None:
    check(world.state, rules)


def _score_moves(world: Any, rules: Any, weights: Any, notes: Nothing, moves: Moves) -> None:
    for index in range(moves.count):
        moves.scores[index] = heuristic(world.state, rules, weights, moves.items[index])


def _no_redeal(state: Any, seat: int, chance: Stream) -> None:
    pass


def _no_check(state: Any, rules: Any) -> None:
    pass


# The names that `forward_model_of` binds for each game.
shuffle: Any = None
set_up: Any = None
list_moves: Any = None
apply: Any = None
score: Any = None
rank_by: Any = None
redeal: Any = None
check: Any = None
heuristic: Any = None


def forward_model_of(
    name: str,
    functions: Mapping[str, Any],
    records: Mapping[str, type[Record]],
    move_text: Callable[[Any, Any, int], str],
) -> ForwardModel:
    """`functions` and `records` are the author's, by their names in `code.SIGNATURES`."""
    state, rules, weights = records["State"], records["Rules"], records.get("Weights", Nothing)
    world = type("World", (World,), {"__annotations__": {"state": state}})
    own_types = {"world": world, "state": state, "rules": rules, "weights": weights}
    names = dict(globals())

    def bound(template: Any) -> Any:
        function = FunctionType(template.__code__, names)
        function.__annotations__ = {key: own_types.get(key, hint) for key, hint in template.__annotations__.items()}
        return jit(function)

    names.update(shuffle=bound(_shuffle), rank_by=functions["score"])
    names.update(redeal=bound(_no_redeal), check=bound(_no_check))
    names.update(functions)
    return ForwardModel(
        name=name,
        state=world,
        rules=rules,
        plan=Plan,
        weights=weights,
        notes=Nothing,
        set_up=bound(_set_up),
        advance=bound(_advance),
        apply=bound(_apply),
        conclude=bound(_conclude),
        determinize=bound(_determinize),
        check=bound(_check),
        score_moves=bound(_score_moves) if "heuristic" in functions else None,
        move_text=lambda components, rules, world, seat, move: move_text(world.state, rules, move),
    )
