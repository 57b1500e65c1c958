"""A game that has no narrator is logged as each move, and the fields of the state that it changed."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..jit.records import Record
from ..model.forward_model import ForwardModel, Moves, Outcome


def _fields(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield each number of a plain record, named as the author's code names it."""
    if isinstance(value, Record):
        for name, field in vars(value).items():
            yield from _fields(field, f"{path}.{name}" if path else name)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _fields(item, f"{path}[{index}]")
    else:
        yield path, value


def _changes(before: dict[str, Any], state: Record) -> str:
    return ", ".join(f"{path} = {value}" for path, value in _fields(state) if value != before[path])


def narrate(model: ForwardModel, rules: Record, world: Any, played: Sequence[int]) -> Iterator[str]:
    moves, outcome = Moves(), Outcome()
    yield f"Set-up: {_changes(dict(_fields(type(world.state)())), world.state) or 'every field is 0'}"
    yield from ("", "Moves")
    for number, move in enumerate(played, 1):
        before = dict(_fields(world.state))
        model.advance(world, rules, moves)
        text = model.move_text(None, rules, world, moves.seat, move)
        model.apply(world, rules, move)
        changes = _changes(before, world.state)
        yield f"{number:4}. Seat {moves.seat + 1}: {text}" + (f" ({changes})" if changes else "")
    model.advance(world, rules, moves)
    model.conclude(world, rules, outcome)
    is_over = moves.count == 0
    yield from ("", "Result" if is_over else "Stopped before the end")
    for seat in range(world.players):
        yield f"Seat {seat + 1}: score {outcome.scores[seat]}" + (f", rank {outcome.ranks[seat]}" if is_over else "")
