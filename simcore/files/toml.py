"""Parses TOML within the limits, and writes a value as TOML."""

import re
import tomllib
from copy import deepcopy
from functools import lru_cache
from typing import Any

import tomli_w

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
    return deepcopy(_parsed(text))


@lru_cache(maxsize=16)  # every bot of every study reads the heuristic's weights
def _parsed(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise PastLimitError(_TOO_DEEP)
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise PastLimitError(_TOO_DEEP) from None
    _check(table)
    return table


def toml_value(value: Any) -> str:
    """Write a value on one line, with text in quotes."""
    lines = tomli_w.dumps({"v": [[value]]}, indent=0)  # within a list of lists, every table is written inline
    return lines.replace(",\n]", "]").replace(",\n", ", ").replace("\n", "").removeprefix("v = [[").removesuffix("]]")


def as_typed(value: Any) -> str:
    """Write a value as `--set` takes it."""
    return value if isinstance(value, str) else toml_value(value)
