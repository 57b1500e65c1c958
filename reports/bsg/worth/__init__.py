"""The reports of what cards are worth, and of an improved deck."""

import os
from pathlib import Path

from evenkeel.analysis.bsg.worth.improve import Improvement
from evenkeel.analysis.bsg.worth.values import CardValues

from ...document import write_document
from .improvement import improvement_document
from .values import values_document

__all__ = ["write_deck_report"]


def write_deck_report(
    answer: CardValues | Improvement, path: str | os.PathLike[str], *, charts: str | None = None
) -> Path:
    """Write the report of what `deck_value` or `improve_deck` returned, and return its path.

    It is Markdown if `path` ends in `.md`, and else HTML. `charts` is `png` or `svg`, to have them as files too.
    """
    document = values_document(answer) if isinstance(answer, CardValues) else improvement_document(answer)
    return write_document(document, path, charts=charts)
