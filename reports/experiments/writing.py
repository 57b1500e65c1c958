"""Writes the report of any experiment."""

import os
from pathlib import Path

from evenkeel.analysis.experiments.comparison import ComparisonAnswer
from evenkeel.analysis.experiments.playtests import PlaytestAnswer
from evenkeel.analysis.experiments.sweep import SweepAnswer

from ..core.writing import write_document
from .comparison import comparison_document
from .playtests import playtests_document
from .sweep import sweep_document


def write_experiment(
    answer: ComparisonAnswer | SweepAnswer | PlaytestAnswer,
    path: str | os.PathLike[str],
    *,
    charts: str | None = None,
    force: bool = False,
) -> Path:
    """Write the report of what `whatif`, `compare`, `compare_playtests` or `sweep` returned, and return its path.

    It is Markdown if `path` ends in `.md`, and else HTML. `charts` is `png` or `svg`, to have them as files too.
    """
    if isinstance(answer, ComparisonAnswer):
        document = comparison_document(answer)
    elif isinstance(answer, SweepAnswer):
        document = sweep_document(answer)
    else:
        document = playtests_document(answer)
    return write_document(document, path, charts=charts, force=force)
