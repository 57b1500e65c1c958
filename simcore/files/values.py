"""Reads a value however it was typed: in a flag, a TOML file or a cell."""

import re
from contextlib import suppress
from typing import Any

from ..errors import InputError, quoted
from .text import plain
from .toml import PastLimitError, parse_toml

_TRUTHS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_TICKED = "y t x ✓ ✔ ☑ ✅ ○ wahr vrai verdadero vero ja oui si sí はい"
_UNTICKED = "n f - ☐ ✗ ❌ falsch faux falso nein non いいえ n/a na none null"
_TICKS = _TRUTHS | dict.fromkeys(_TICKED.split(), True) | dict.fromkeys(["", *_UNTICKED.split()], False)
_WHOLE_NUMBER = re.compile(r"([+-]?(?:\d{1,30}|\d{1,3}(?:[,_ ]\d{3}){1,9}))(?:\.0{1,2})?")

TABLES = object()
"""Stands for the value of a list of parts, which can be set whole."""
_IN_QUOTES = re.compile("'[^']*'|\"[^\"]*\"")


def whole_number(value: Any) -> int:
    """A whole number however it was typed: 8, "8", 8.0 or "1,000"."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, str) and (match := _WHOLE_NUMBER.fullmatch(plain(value).strip())):
        return int(re.sub("[,_ ]", "", match[1]))
    raise ValueError("must be a whole number")


def inline_value(text: str) -> Any:
    """A table or a list that was typed on one line, as TOML writes them."""
    try:
        (value,) = parse_toml(f"value = {plain(text).strip()}").values()
    except PastLimitError:
        raise
    except ValueError:
        raise ValueError('must be written as in TOML, such as { key = 1, other = "text" }') from None
    return value


def truth_of(value: Any) -> bool:
    """True or false, however it was typed."""
    if (truth := _TRUTHS.get(plain(str(value)).strip().casefold())) is None:
        raise ValueError("must be true or false")
    return truth


def flag_in(cell: str) -> bool | None:
    """Whether a cell of a sheet is ticked, as by yes, x, TRUE or 1.0. None if it holds something else."""
    return _TICKS.get(re.sub(r"[.,]0+$|\ufe0f", "", plain(cell).strip().casefold()))


def _tables(value: Any) -> list[dict[str, Any]]:
    """A whole list of parts. The model checks their keys and values."""
    value = inline_value(value) if isinstance(value, str) and "[" in plain(value) else value
    if not value or not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise ValueError("must be a list of one table or more, such as [{ ... }, { ... }]")
    return [{plain(str(key)).strip().casefold(): _untyped(one) for key, one in item.items()} for item in value]


def _untyped(value: Any) -> Any:
    """A value that has none to take its type from: a whole number if it reads as one."""
    with suppress(ValueError):
        return whole_number(value)
    return typed_like("", value) if isinstance(value, str) else value


def _items(text: str) -> list[Any]:
    """A list as TOML writes it, or just its items with commas between them."""
    try:
        if isinstance(items := inline_value(text), list):
            return items
    except PastLimitError:
        raise
    except ValueError:
        pass
    return [item for item in plain(text).strip().removeprefix("[").removesuffix("]").split(",") if item.strip()]


def typed_like(model: Any, value: Any) -> Any:
    """A typed value as the same type as `model`, the value that it replaces."""
    if model is TABLES:
        return _tables(value)
    if isinstance(model, list):
        value = _items(value) if isinstance(value, str) else value
        if not isinstance(value, list):
            raise ValueError("must be a list, such as [1, 2, 3]")
        return [typed_like(model[0], item) if model else _untyped(item) for item in value]
    if isinstance(model, bool):
        return truth_of(value)
    if isinstance(model, int):
        return whole_number(value)
    if isinstance(value, list | dict):
        raise ValueError("must be text in quotes")
    text = plain(str(value)).strip()
    return text[1:-1].strip() if _IN_QUOTES.fullmatch(text) else text


def bounded(value: Any, name: str, least: int, most: int) -> int:
    """A whole number within its limits, or an error that states them."""
    try:
        number = whole_number(value)
    except ValueError:
        number = least - 1
    if not least <= number <= most:
        raise InputError(f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}.")
    return number
