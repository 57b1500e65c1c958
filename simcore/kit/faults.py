"""Finds the line of an author's code at which a game fails, by running it uncompiled."""

import inspect
import linecache
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from ..errors import EvenkeelError, advice
from ..jit.primitives import clear
from ..jit.records import Record
from ..model.forward_model import ForwardModel, Moves, Outcome
from .piles import NONE

MAX_TRIED_MOVES = 20_000
_LIBRARIES = ("evenkeel", "pydantic", "numpy", "contextlib", "enum", "typing")


def _message(error: BaseException) -> str:
    if isinstance(error, KeyError):
        return f"there is no {error}"
    if isinstance(error, AttributeError) and isinstance(error.obj, Record) and error.name:
        hint = advice(error.name, vars(error.obj)).rstrip(".")
        return f"{type(error.obj).__name__} has no number called {error.name}, and functions see no text. {hint}"
    if isinstance(error, IndexError) and str(error).endswith(f"index {NONE}"):
        return f"{error}, which is NONE, as from an empty pile"
    if isinstance(error, OverflowError) and "." in str(error).partition(" ")[0]:
        return f"{error}. Divide with // to get a whole number"
    if isinstance(error, IndexError) and "list" in str(error):
        return "an index is past the end of its array"
    return str(error).rstrip(".") or (
        "this does not hold" if isinstance(error, AssertionError) else type(error).__name__
    )


def field_fault(owner: type, name: str, problem: str) -> EvenkeelError:
    """Point at the line of a class that declares this field."""
    place = ""
    with suppress(OSError, TypeError):  # The class has no source.
        lines, first = inspect.getsourcelines(owner)
        line = next((first + at for at, text in enumerate(lines) if text.strip().startswith(f"{name}:")), first)
        place = f"{inspect.getsourcefile(owner)}, line {line}: "
    return EvenkeelError(f"{place}{owner.__name__}.{name} {problem}")


def placed(error: BaseException) -> str:
    """Say what went wrong, after the last line of the author's that led to it, if there is one."""
    text = message = f"{_message(error)}.".replace("?.", "?")
    for frame, line in traceback.walk_tb(error.__traceback__):
        file, package = frame.f_code.co_filename, frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in _LIBRARIES:
            code = linecache.getline(file, line).strip()
            text = f"{file}, line {line}, in {frame.f_code.co_name}: {message}\n    {code}"
    return text


@contextmanager
def blaming(context: str = "") -> Iterator[None]:
    """Turn whatever an author's code raises into an `EvenkeelError` with its file and line."""
    try:
        yield
    except EvenkeelError:
        raise
    except Exception as error:
        raise EvenkeelError(f"{placed(error)}\n{context}".strip()) from error


def think(model: ForwardModel, world: Any, rules: Record, notes: Any, moves: Moves) -> None:
    """Call all of the author's code that a bot may call at a decision."""
    assert model.network_support is not None
    weights = model.weights()
    if model.score_moves:
        model.score_moves(world, rules, weights, notes, moves)
    clear(notes.observation)
    model.network_support.observe(world, rules, weights, notes, moves.seat)
    for move in moves.items[: moves.count]:
        model.network_support.describe_move(world, rules, weights, notes, move)


def explain(
    model: ForwardModel, rules: Record, plan: Record, key: int, game: int, made: Sequence[int], error: Exception
) -> None:
    """Make the game's moves again. If the fault was in what a bot imagined, play on from there at random to meet it."""
    moves, notes, draw, tried = Moves(), model.notes(), Random(game), 0
    with blaming(f"That was in game {game}, after {len(made):,} moves."):
        while tried < MAX_TRIED_MOVES:
            world = model.state()
            model.set_up(world, rules, plan, key, game, Outcome())
            model.advance(world, rules, moves)
            for move in made:
                model.apply(world, rules, move)
                model.advance(world, rules, moves)
            tried += 1 + len(made)
            if moves.count:
                think(model, world, rules, notes, moves)
                model.determinize(world, moves.seat, tried)
                model.advance(world, rules, moves)
            while moves.count and not moves.overflowed and (tried := tried + 1) < MAX_TRIED_MOVES:
                model.apply(world, rules, moves.items[draw.randrange(moves.count)])
                model.advance(world, rules, moves)
            model.conclude(world, rules, Outcome())
    raise EvenkeelError(
        f"The game's own code failed in game {game}, after {len(made):,} moves: {_message(error)}. It did not fail "
        "again uncompiled, so a bot may have imagined a rare position. `evenkeel check` may find the line."
    ) from error
