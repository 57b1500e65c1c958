"""Writes the report of `balance` or `handicaps`."""

import os
from pathlib import Path

from evenkeel.analysis.balancing.handicaps import HandicapsAnswer
from evenkeel.analysis.balancing.result import BalanceAnswer
from evenkeel.simcore.files.writing import user_path, write_file

from ..core.writing import write_document
from .handicaps import handicaps_page
from .proposal import proposal_document


def write_balance(
    answer: BalanceAnswer, path: str | os.PathLike[str], *, charts: str | None = None, force: bool = False
) -> Path:
    """Write the report of what `balance` returned, as `write_experiment` does, and return its path."""
    return write_document(proposal_document(answer), path, charts=charts, force=force)


def write_handicaps(answer: HandicapsAnswer, path: str | os.PathLike[str], *, force: bool = False) -> Path:
    """Write what `handicaps` returned as HTML that prints the tables on pages of their own, and return its path."""
    return write_file(user_path(path), handicaps_page(answer), force, is_markup=True)
