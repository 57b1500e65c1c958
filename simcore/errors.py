"""The errors that users see, without a traceback.

A message names an argument as Python spells it, such as `out=` or `force=True`. The command line shows its flag.
"""

import difflib
import unicodedata
from collections.abc import Iterable

MAX_LISTED = 12
MAX_QUOTED = 80


class EvenkeelError(Exception):
    """Something outside the program went wrong, such as a full disk. The message says what to do."""


class InputError(EvenkeelError):
    """A flag, file or value is wrong. The message names the place and the fix."""


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        text = repr(value)
    except ValueError:  # Python does not print a number of thousands of digits
        return "a vast number"
    return text if len(text) <= MAX_QUOTED else text[: MAX_QUOTED - 3] + "..."


def advice(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the names nearest to a wrong one, or all of them if they are few."""
    by_folded = {name.casefold(): name for name in names}
    typed = typed.casefold()[:MAX_QUOTED]
    nearest = difflib.get_close_matches(typed, by_folded, n=3)
    nearest = nearest or [name for name in by_folded if typed and (typed in name or name in typed)][:3]
    if nearest:
        return f"Did you mean {' or '.join(by_folded[name] for name in nearest)}?"
    listed = list(by_folded.values())
    return f"Choose from: {', '.join(listed[:MAX_LISTED])}{', ...' if len(listed) > MAX_LISTED else '.'}"


def folded(name: str) -> str:
    """A name without what does not tell names apart: letter case, full-width forms and space around it."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def choose(typed: str, names: Iterable[str], what: str) -> str:
    """The name that the user meant, whatever its letter case."""
    names = list(names)
    for name in names:
        if folded(name) == folded(typed):
            return name
    raise InputError(f"There is no {what} {quoted(typed)}. {advice(typed, names)}")
