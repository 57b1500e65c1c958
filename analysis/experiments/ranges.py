"""The values that a path takes in an experiment, as the user writes them."""

import re
from collections.abc import Sequence
from typing import Any

from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.study.parameters import whole_number
from evenkeel.simcore.study.textfiles import plain

_RANGE = re.compile(r"([^.:…]+?)\s*(?:\.{2,3}|…)\s*([^.:…]+?)(?:\s*:\s*([^.:…]+))?")
_ITEM = re.compile(r"""(?:\[[^\]]*\]|"[^"]*"|'[^']*'|[^,])+""")
Values = str | Sequence[Any]


def range_in(text: str, path: str) -> range | None:
    """`1..6` or `0..20:5`, with both ends; None if the text is not written as a range."""
    text = plain(text).strip()
    if ".." not in text and "…" not in text:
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


def values_in(values: Values, path: str) -> Sequence[Any]:
    """A range, or a list such as `1,2,5` or `true,false`, in rising order if it is of numbers."""
    if isinstance(values, str):
        values = range_in(values, path) or [item for item in _ITEM.findall(plain(values)) if item.strip()]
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
