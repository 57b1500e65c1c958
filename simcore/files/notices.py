"""Tells the user how a file was read, whichever command or program reads it, and words counts and lists."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path

_heard: ContextVar[list[str] | None] = ContextVar("heard", default=None)


@contextmanager
def listening() -> Iterator[list[str]]:
    """Collect what is told in this block, in place of printing it."""
    token = _heard.set(messages := list[str]())
    try:
        yield messages
    finally:
        _heard.reset(token)


@lru_cache(maxsize=1024)
def _tell_once(message: str, saved: object) -> None:
    print(message, file=sys.stderr)


def tell(path: Path, message: str) -> None:
    """Write a line about a file to standard error. However often it is read, the line comes once for each save."""
    if (messages := _heard.get()) is not None:
        messages.extend({message} - {*messages})
        return
    try:
        saved: object = path.resolve(), path.stat().st_mtime_ns
    except OSError:
        saved = object()
    _tell_once(message, saved)


def joined(parts: Iterable[str]) -> str:
    *others, last = parts
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    """As in `1 spare card` and `5 spare cards`."""
    return f"{number:,} {noun}{'' if abs(number) == 1 else 's'}"
