"""Holds the reports of what cards are worth, and of an improved deck."""

import os
from pathlib import Path

from evenkeel.analysis.bsg.worth.improve import ImprovementAnswer
from evenkeel.analysis.bsg.worth.values import DeckValueAnswer

from ...core.writing import write_document
from .improvement import improvement_document
from .values import values_document

__all__ = ["write_deck_report"]


def write_deck_report(
    answer: DeckValueAnswer | ImprovementAnswer,
    path: str | os.PathLike[str],
    *,
    charts: str | None = None,
    force: bool = False,
) -> Path:
    """Write the report of what `deck_value` or `improve_deck` returned, and return its path.

    It is Markdown if `path` ends in `.md`, and else HTML. `charts` is `png` or `svg`, to have them as files too.
    """
    document = values_document(answer) if isinstance(answer, DeckValueAnswer) else improvement_document(answer)
    return write_document(document, path, charts=charts, force=force)
