"""Reads the files that hold a heuristic bot's weights.

A weights file has the shape of the game's weights record, with two conveniences: an array indexed by an enum is a
table of its members' names, and an array of records is written as one record of arrays. It builds on the default
weights, or on the style or file that `extends` names, and gives only what differs.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from ..errors import InputError, advice, folded, quoted
from ..files.limits import MAX_NESTING
from ..files.text import is_file, read_toml, typed_path
from ..game.game import Game
from ..jit.records import Array, Layout, Nested, Number, R, fields_of
from .strategies import RULES, Rule, read_rules

HEURISTIC = "heuristic"
MAX_WEIGHT = 10**6
_WITHOUT_TASTES = ("random", "lookahead", "expert", "search")


def shipped_weights(game: Game[Any]) -> dict[str, Path]:
    files = game.shipped("bots")
    return {HEURISTIC: files.pop(HEURISTIC)} | {f"{HEURISTIC}:{style}": file for style, file in files.items()}


def locate_weights(game: Game[Any], source: str, folder: Path) -> Path:
    built_in = game.shipped("bots") | shipped_weights(game)
    if folded(source) in built_in:
        return built_in[folded(source)]
    if is_file(path := typed_path(source, folder)):
        return path
    raise InputError(f"There is no style or weights file {quoted(source)}. {advice(source, game.shipped('bots'))}")


def description_of(path: Path) -> str:
    return str(read_toml(path).get("description", ""))


def read_weights(game: Game[Any], path: Path, within: tuple[Path, ...] = ()) -> dict[str, Any]:
    """Read and check a file's weights, on top of those that it extends."""
    is_default = path == game.shipped("bots")[HEURISTIC]
    if path.resolve() in within or (len(within) > MAX_NESTING and not is_default):
        raise InputError(f"{path}: `extends` goes round in a circle, or more than {MAX_NESTING} deep.")
    if not (table := read_toml(path)):
        raise InputError(f"{path} is empty. Give the weights that differ from {HEURISTIC}'s, or name that bot.")
    description, parent = table.pop("description", ""), table.pop("extends", HEURISTIC)
    table.pop(RULES, None)
    if not isinstance(description, str) or not isinstance(parent, str):
        raise InputError(f'{path}: `description` and `extends` must be text in quotes, as in extends = "heuristic".')
    try:
        own = checked_weights(game, table)
        if folded(parent).partition(":")[0] in _WITHOUT_TASTES:
            raise InputError(f"`extends` takes a style or a file. To give {parent} rules, play {parent}+rules=FILE.")
        base = locate_weights(game, parent, path.parent)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if is_default:
        return own
    return _merged(read_weights(game, base, (*within, path.resolve())), own)


def _lineage(game: Game[Any], path: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Yield a file that `read_weights` has accepted, and each that it extends short of the default, with its table."""
    while path != game.shipped("bots")[HEURISTIC]:
        table = read_toml(path)
        yield path, table
        path = locate_weights(game, table.get("extends", HEURISTIC), path.parent)


def rules_in(game: Game[Any], path: Path) -> list[Rule]:
    """A file's own rules come before those of the file that it extends."""
    tables = ((file, table[RULES]) for file, table in _lineage(game, path) if RULES in table)
    return [rule for file, value in tables for rule in read_rules(game, value, file)]


def has_only_rules(game: Game[Any], path: Path) -> bool:
    keys = {key for _, table in _lineage(game, path) for key in table}
    return keys - {"description", "extends"} == {RULES}


def checked_weights(game: Game[Any], table: Any) -> dict[str, Any]:
    return cast(dict[str, Any], _checked(Nested(game.forward_model.weights), table, (), ()))


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    return base | {
        key: _merged(base.get(key, {}), item) if isinstance(item, dict) else item for key, item in own.items()
    }


def _numbers(value: Any, lengths: tuple[int, ...], place: str) -> Any:
    """Check a number, or lists of the given lengths. One number stands for a list of it."""
    if not lengths:
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= MAX_WEIGHT:
            raise InputError(f"{place} must be a number from {-MAX_WEIGHT:,} to {MAX_WEIGHT:,}, not {quoted(value)}.")
        return value
    items = value if isinstance(value, list) else [value] * lengths[0]
    if len(items) != lengths[0]:
        raise InputError(f"{place} has {len(items)} numbers. Give one, or {lengths[0]}.")
    return [_numbers(item, lengths[1:], place) for item in items]


def _checked(layout: Layout, value: Any, lengths: tuple[int, ...], path: tuple[str, ...]) -> Any:
    if isinstance(layout, Number):
        return _numbers(value, lengths, ".".join(path))
    if isinstance(layout, Nested):
        parts = fields_of(layout.record)
    elif layout.keys is None:
        return _checked(layout.item, value, (*lengths, layout.length), path)
    else:
        parts = {member.name.lower(): layout.item for member in layout.keys}
    if not isinstance(value, dict):
        raise InputError(f"{'.'.join(path)} is a table of weights. Name one, such as {next(iter(parts))}.")
    table = {}
    for typed, item in value.items():
        name, place = folded(typed), quoted(".".join((*path, typed)))
        if name not in parts:
            raise InputError(f"There is no weight {place}. {advice(typed, parts if path else [*parts, RULES])}")
        if name in table:
            raise InputError(f"{place} is given twice. Keep one.")
        table[name] = _checked(parts[name], item, lengths, (*path, name))
    return table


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
