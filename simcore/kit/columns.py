"""Turns a kit game's final states into its columns of `games` and `seats`."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import EvenkeelError
from ..game.arrays import lists_of, named
from ..game.game import PLAYERS, SWAP, TEAM, WITHOUT, Columns
from ..game.measures import Use
from ..jit.records import Packed
from .design import Design
from .fields import SEATS, Field, ids_of
from .moves import Kind
from .piles import NONE

NOT_BY_SEAT = "Only an array by seat or by a table can be stored: keep anything else in a field for each number."
UNTRIED = "nothing"


def columns_of(name: str, field: Field) -> dict[str, tuple[int, ...]]:
    """Name a column for each component that the field's arrays are by, with its place in those arrays."""
    axes = [list(enumerate(ids_of(axis.keys))) for depth, axis in enumerate(field.axes) if depth != field.owner_axis]
    return {
        "_".join([name.replace(".", "_"), *(key for _, key in place)]): tuple(index for index, _ in place)
        for place in product(*axes)
    }


def count_column(kind: Kind) -> str:
    return f"{kind.name}_moves"


def uses_of(design: Design) -> dict[int, Use]:
    """Return them by their kinds' numbers."""
    kinds = [
        (number, kind, kind.keys.__name__) for number, kind in enumerate(design.kinds.each) if kind.names_component
    ]
    return {number: Use(f"{kind.name}_{table.lower()}", table, kind.name) for number, kind, table in kinds}


def _names(numbers: NDArray[Any], keys: Any) -> Any:
    return named(numbers.clip(min=NONE), dict(enumerate(ids_of(keys))))


def _column(field: Field, values: NDArray[Any]) -> Any:
    if field.is_pile:
        is_held = np.arange(values["cards"].shape[1]) < values["size"][:, np.newaxis]
        return lists_of(_names(values["cards"][is_held], field.keys), values["size"])
    if field.keys is SEATS:
        return values + 1
    return _names(values, field.keys) if field.keys else np.ascontiguousarray(values)


def _stored(name: str, field: Field, states: Packed, players: int, most: int) -> Iterator[tuple[str, Any]]:
    values: Any = states["state"]
    for step in field.path:
        values = values[step]
    if field.owner_axis is not None:
        values = np.moveaxis(values, 1 + field.owner_axis, 1)
        # An array of `MAX_SEATS` items may be of something else, which shows in the items past the last seat.
        if not field.is_pile and len(np.unique(values[:, most:])) > 1:
            raise EvenkeelError(f"The game fills {name} past its {most} seats. {NOT_BY_SEAT}")
        values = values[:, :players].reshape(-1, *values.shape[2:])
    for column, place in columns_of(name, field).items():
        yield column, _column(field, values[(slice(None), *place)])


def _moves(design: Design, states: Packed, players: int) -> Columns:
    kinds, counts = design.kinds, states["uses"][:, :players].reshape(len(states) * players, -1)
    columns = {count_column(kind): counts[:, number].astype(np.int32) for number, kind in enumerate(kinds.each)}
    for number, use in uses_of(design).items():
        each = counts[:, kinds.starts[number] : kinds.starts[number + 1]]
        rows, cards = np.nonzero(each)
        columns[use.column] = lists_of(
            _names(cards.repeat(each[rows, cards]), kinds.each[number].keys), each.sum(axis=1)
        )
    return columns


def _trial(design: Design, states: Packed, players: int) -> Columns:
    if not (len(states) and (trial := states["trial"][0])["is_on"]):
        return {}
    names = [design.trial_names[trial["table"], card] for card in (trial["card"], trial["other"]) if card != NONE]
    is_tried = states["tried_seats"][:, np.newaxis] >> np.arange(players, dtype=np.int8) & 1
    return {SWAP if len(names) > 1 else WITHOUT: named(is_tried.ravel(), {0: UNTRIED, 1: ":".join(names)})}


def stored_columns(design: Design, states: Packed, players: int) -> tuple[Columns, Columns]:
    games: Columns = {PLAYERS: np.ascontiguousarray(states["players"])} if design.is_cooperative else {}
    seats: Columns = {TEAM: states["teams"][:, :players].ravel() + 1} if design.teams > 1 else {}
    for name, field in {**design.factors, **design.columns}.items():
        (games if field.owner_axis is None else seats).update(_stored(name, field, states, players, design.most))
    return games, seats | _moves(design, states, players) | _trial(design, states, players)
