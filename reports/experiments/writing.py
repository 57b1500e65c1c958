"""Writes the report of any experiment."""

import os
from pathlib import Path

from evenkeel.analysis.experiments.comparison import ComparisonAnswer
from evenkeel.analysis.experiments.difficulty import DifficultyAnswer
from evenkeel.analysis.experiments.openings import OpeningsAnswer
from evenkeel.analysis.experiments.playtests import PlaytestAnswer
from evenkeel.analysis.experiments.sweep import SweepAnswer

from ..core.writing import write_document
from .comparison import comparison_document
from .difficulty import difficulty_document
from .openings import openings_document
from .playtests import playtests_document
from .sweep import sweep_document


def write_experiment(
    answer: ComparisonAnswer | SweepAnswer | PlaytestAnswer | DifficultyAnswer | OpeningsAnswer,
    path: str | os.PathLike[str],
    *,
    charts: str | None = None,
    force: bool = False,
) -> Path:
    """Write the report of what `whatif`, `compare`, `compare_playtests`, `sweep`, `difficulty` or `openings` returned.

    It is Markdown if `path` ends in `.md`, and else HTML. `charts` is `png` or `svg`, to have them as files too.
    """
    if isinstance(answer, ComparisonAnswer):
        document = comparison_document(answer)
    elif isinstance(answer, SweepAnswer):
        document = sweep_document(answer)
    elif isinstance(answer, DifficultyAnswer):
        document = difficulty_document(answer)
    elif isinstance(answer, OpeningsAnswer):
        document = openings_document(answer)
    else:
        document = playtests_document(answer)
    return write_document(document, path, charts=charts, force=force)
