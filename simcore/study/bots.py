"""Bots by name, and the files that hold a heuristic bot's weights.

A weights file has the shape of the game's weights record, with two conveniences: an array indexed by an
enum is a table of its members' names, and an array of records is written as one record of arrays.
"""

import tomllib
from typing import Any, cast

from ..errors import choose
from ..kernel.playout import Policy
from ..kernel.records import Array, Layout, Nested, R, Record, fields_of
from .game import Game

RANDOM = "random"
DEFAULT_BOT = "heuristic"


def find_bot(game: Game[Any], name: str) -> tuple[str, dict[str, Any] | None]:
    """A bot's proper name and its weights; `random` has none."""
    files = game.shipped("bots")
    name = choose(name, [*files, RANDOM], "bot")
    return name, None if name == RANDOM else tomllib.loads(files[name].read_text(encoding="utf-8"))


def kernel_bot(game: Game[Any], weights: dict[str, Any] | None) -> tuple[Policy, Record]:
    if weights is None:
        return Policy.RANDOM, game.machine.weights()
    return Policy.HEURISTIC, weights_record(game.machine.weights, weights)


def weights_record(record: type[R], weights: dict[str, Any]) -> R:
    return cast(R, _from_file(Nested(record), weights))


def _item(table: Any, index: int) -> Any:
    return {key: _item(value, index) for key, value in table.items()} if isinstance(table, dict) else table[index]


def _from_file(layout: Layout, value: Any) -> Any:
    if isinstance(layout, Nested):
        fields = fields_of(layout.record)
        return layout.record(**{name: _from_file(fields[name], item) for name, item in value.items()})
    if not isinstance(layout, Array):
        return value
    if layout.keys is None:
        return [_from_file(layout.item, _item(value, index)) for index in range(layout.length)]
    row = layout.blank()
    for name, item in value.items():
        row[layout.keys[name.upper()]] = _from_file(layout.item, item)
    return row
