"""Writes the report of any experiment."""

import os
from pathlib import Path

from evenkeel.analysis.experiments.comparison import Comparison
from evenkeel.analysis.experiments.playtests import Playtests
from evenkeel.analysis.experiments.sweep import Sweep

from ..document import write_document
from .comparison import comparison_document
from .playtests import playtests_document
from .sweep import sweep_document

Answer = Comparison | Sweep | Playtests


def write_experiment(answer: Answer, path: str | os.PathLike[str], *, charts: str | None = None) -> Path:
    """Write the report of what `whatif`, `compare`, `compare_playtests` or `sweep` returned, and return its path.

    It is Markdown if `path` ends in `.md`, and else HTML. `charts` is `png` or `svg`, to have them as files too.
    """
    if isinstance(answer, Comparison):
        document = comparison_document(answer)
    else:
        document = sweep_document(answer) if isinstance(answer, Sweep) else playtests_document(answer)
    return write_document(document, path, charts=charts)
