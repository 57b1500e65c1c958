"""Writes the report of `balance` or `handicaps`."""

import os
from pathlib import Path

from evenkeel.analysis.balancing.handicaps import Handicaps
from evenkeel.analysis.balancing.remedy import Remedy
from evenkeel.simcore.errors import EvenkeelError

from ..document import write_document, write_whole
from .handicaps import handicaps_page
from .remedy import remedy_document


def write_balance(remedy: Remedy, path: str | os.PathLike[str], *, charts: str | None = None) -> Path:
    """Write the report of what `balance` returned, as `write_experiment` does, and return its path."""
    return write_document(remedy_document(remedy), path, charts=charts)


def write_handicaps(found: Handicaps, path: str | os.PathLike[str]) -> Path:
    """Write what `handicaps` returned as HTML whose first printed page is the tables, and return its path."""
    try:
        write_whole(Path(path), handicaps_page(found), {})
    except OSError as error:
        raise EvenkeelError(f"Cannot write {path}: {error.strerror}. Put that right, and run it again.") from None
    return Path(path)
