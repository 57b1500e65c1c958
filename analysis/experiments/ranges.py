"""Parses the values that a path takes in an experiment, as the user writes them."""

import re
from collections.abc import Sequence
from typing import Any

from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.files.limits import MAX_TYPED_LENGTH
from evenkeel.simcore.files.text import plain
from evenkeel.simcore.files.toml import toml_value
from evenkeel.simcore.files.values import bounded, whole_number
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.study.roster import SOLO
from evenkeel.simcore.study.study import Study

from ..tables.selection import listed

_RANGE = re.compile(r"([^.:]+)\.{2,3}([^.:]+)(?::([^.:]+))?")
_THOUSANDS = re.compile(r"(?<![^,])\s*[+-]?\d{1,3}(?:,0\d\d)+(?![^,])")
_ITEM = re.compile(r"""(?:\[[^\]]*\]|\{[^}]*\}|"[^"]*"|'[^']*'|[^,])++""")
Values = str | Sequence[Any]


def range_in(text: str, path: str) -> range | None:
    """Parse `1..6` or `0..20:5`, with both ends included. Return None if the text is not written as a range."""
    text = plain(text).strip()
    if ".." not in text:
        return None
    try:
        match = _RANGE.fullmatch(text)
        first, last, step = (whole_number(part) for part in match.groups("1")) if match else (0, 0, 0)
    except ValueError:
        step = 0
    if step <= 0:
        raise InputError(f"{path}: write a range in whole numbers as 1..6, or 0..20:5 with a step, not {quoted(text)}.")
    if first > last:
        raise InputError(f"{path}: the range {quoted(text)} runs backwards. Write {last}..{first}.")
    return range(first, last + 1, step)


def size_of(values: Sequence[Any]) -> int:
    """`len` fails on a vast range."""
    return max(0, -((values.start - values.stop) // values.step)) if isinstance(values, range) else len(values)


def _number_or_text(item: Any) -> Any:
    try:
        return whole_number(item)
    except ValueError:
        return item.strip() if isinstance(item, str) else item


def _items(text: str, path: str) -> list[str]:
    items = [item for item in _ITEM.findall(text) if item.strip()]
    if all(isinstance(_number_or_text(item), int) for item in items) and (number := _THOUSANDS.search(text)):
        typed = number[0].strip()
        raise InputError(f"{path}: commas part the values, so write {typed} as {typed.replace(',', '')}.")
    return items


def _item_text(value: Any) -> str:
    return value if isinstance(value, str) and _ITEM.fullmatch(value) else toml_value(value)


def values_text(values: Sequence[Any]) -> str:
    return ",".join(map(_item_text, values))


def values_in(values: Values, path: str) -> Sequence[Any]:
    """Parse a range, or a list such as `1,2,5` or `true,false`. Numbers come back in rising order."""
    if isinstance(values, str):
        if len(values) > MAX_TYPED_LENGTH:
            raise InputError(f"{path}: the values take more than the limit of {MAX_TYPED_LENGTH:,} characters.")
        values = range_in(values, path) or _items(plain(values).strip(), path)
    if not isinstance(values, range):
        values = [_number_or_text(item) for item in values]
        if len({repr(item) for item in values}) < len(values):
            raise InputError(f"{path}: a value is given twice. Give each once.")
        values = sorted(values) if all(type(item) is int for item in values) else values
    if size_of(values) < 2:
        raise InputError(
            f"{path}: give at least two values, as in 1..6 or 1,2,5. For one value, use `evenkeel whatif`."
        )
    return values


def player_counts(study: Study, players: Sequence[int | str] | None) -> list[int]:
    """Return the numbers of players that were asked for: by default the study's, or else all that the game has."""
    game = find_game(study.game)
    counts = game.player_counts
    if not players and study.players is None and len(bots := listed(study.bots)) > 1:
        return [len(bots)]
    asked, least = (
        players or ([study.players] if study.players is not None else counts),
        SOLO if game.solo_opponent else counts[0],
    )
    return sorted({bounded(count, f"players in a table of {game.title}", least, counts[-1]) for count in asked})
