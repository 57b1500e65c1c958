"""Parses TOML within the limits, and writes a value as TOML."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from .limits import MAX_FILE_VALUES, MAX_INTEGER, MAX_NESTING

_KEY = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:^[ \t]*+\[{{0,2}}|[{{,])(?:[ \t]*+{_KEY}[ \t]*+\.){{{MAX_NESTING + 1}}}", re.MULTILINE)
"""The parser's time and memory grow with the square of a dotted key's length, so it must not see a long one."""
_TOO_DEEP = f"is nested more than {MAX_NESTING} deep"


class PastLimitError(ValueError):
    """Its message follows the name of what was parsed."""


def _check(table: dict[str, Any]) -> None:
    level, count = list(table.values()), 0
    for _ in range(MAX_NESTING + 1):
        if (count := count + len(level)) > MAX_FILE_VALUES:
            raise PastLimitError(f"has more than the limit of {MAX_FILE_VALUES:,} values")
        if any(isinstance(value, int) and abs(value) > MAX_INTEGER for value in level):
            raise PastLimitError(f"has a number past the limit of {MAX_INTEGER:,}")
        nests = (one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list))
        level = [value for nest in nests for value in nest]
    if level:
        raise PastLimitError(_TOO_DEEP)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `PastLimitError`, or another `ValueError` if the text is not TOML."""
    if _DEEP_KEY.search(text):
        raise PastLimitError(_TOO_DEEP)
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise PastLimitError(_TOO_DEEP) from None
    _check(table)
    return table


def toml_value(value: Any) -> str:
    """On one line. Text is in quotes, so this also writes a key."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{toml_value(str(key))} = {toml_value(item)}' for key, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")


def as_typed(value: Any) -> str:
    """A value as `--set` takes it."""
    return value if isinstance(value, str) else toml_value(value)
