"""Tells the user how a file was read, whichever command or program reads it."""

import sys
from functools import lru_cache
from pathlib import Path


@lru_cache(maxsize=1024)
def _tell_once(message: str, saved: object) -> None:
    print(message, file=sys.stderr)


def tell(path: Path, message: str) -> None:
    """Write a line about a file to standard error. However often it is read, the line comes once for each save."""
    try:
        saved: object = path.resolve(), path.stat().st_mtime_ns
    except OSError:
        saved = object()
    _tell_once(message, saved)


def counted(number: int, noun: str) -> str:
    """As in `1 spare card` and `5 spare cards`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
