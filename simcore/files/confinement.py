"""Keeps a process that serves a page to one folder, whatever a name, a link or a file in that folder points to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..errors import InputError, quoted

_home: list[Path] = []
_shipped = {Path(__file__).parents[1].resolve()}
_is_lifted = ContextVar("is_lifted", default=False)


def confine_to(folder: Path | None) -> None:
    """From now on, refuse every user's file outside this folder. None lifts that."""
    _home[:] = [folder.resolve()] if folder else []


@contextmanager
def unconfined() -> Iterator[None]:
    """An installed game reads its own files as it is imported."""
    token = _is_lifted.set(True)
    try:
        yield
    finally:
        _is_lifted.reset(token)


def allow_reading(folder: Path) -> None:
    """A game's own data lies in its package."""
    _shipped.add(folder.resolve())


def is_allowed(path: Path, *, to_write: bool = False) -> bool:
    if not _home or _is_lifted.get():
        return True
    try:
        real = Path(os.path.realpath(path))
    except (OSError, ValueError):
        return False
    return any(real.is_relative_to(folder) for folder in (*_home, *(() if to_write else _shipped)))


def confined(path: Path, *, to_write: bool = False) -> Path:
    """Return the path, or raise `InputError` if it leads out of the folder. That says nothing of what is there."""
    if not is_allowed(path, to_write=to_write):
        raise InputError(f"{quoted(str(path))} leads outside the workbench's folder. Copy the file into that folder.")
    return path
