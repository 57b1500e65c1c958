"""Writes the report of `balance` or `handicaps`."""

import os
from pathlib import Path

from evenkeel.analysis.answers import workings_of
from evenkeel.analysis.balancing.handicaps import HandicapsAnswer
from evenkeel.analysis.balancing.remedy import BalanceAnswer
from evenkeel.simcore.errors import EvenkeelError
from evenkeel.simcore.study.drafts import write_whole

from ..writing import write_document
from .handicaps import handicaps_page
from .remedy import remedy_document


def write_balance(answer: BalanceAnswer, path: str | os.PathLike[str], *, charts: str | None = None) -> Path:
    """Write the report of what `balance` returned, as `write_experiment` does, and return its path."""
    return write_document(remedy_document(workings_of(answer)), path, charts=charts)


def write_handicaps(answer: HandicapsAnswer, path: str | os.PathLike[str]) -> Path:
    """Write what `handicaps` returned as HTML whose first printed page is the tables, and return its path."""
    try:
        write_whole(Path(path), handicaps_page(workings_of(answer)))
    except OSError as error:
        raise EvenkeelError(f"Cannot write {path}: {error.strerror}. Put that right, and run it again.") from None
    return Path(path)
