"""Holds the reports of what cards are worth, of an improved or built deck, and of a metagame."""

import os
from pathlib import Path

from evenkeel.analysis.bsg.worth import BuildAnswer, DeckValueAnswer, ImprovementAnswer, MetaAnswer

from ...core.writing import write_document
from .building import build_document
from .improvement import improvement_document
from .meta import meta_document
from .values import values_document

__all__ = ["write_deck_report"]


def write_deck_report(
    answer: DeckValueAnswer | ImprovementAnswer | BuildAnswer | MetaAnswer,
    path: str | os.PathLike[str],
    *,
    charts: str | None = None,
    force: bool = False,
) -> Path:
    """Write the report of what `deck_value`, `improve_deck`, `build_deck` or `deck_meta` returned, and return its path.

    It is Markdown if `path` ends in `.md`, and else HTML. `charts` is `png` or `svg`, to have them as files too.
    """
    match answer:
        case DeckValueAnswer():
            document = values_document(answer)
        case ImprovementAnswer():
            document = improvement_document(answer)
        case BuildAnswer():
            document = build_document(answer)
        case MetaAnswer():
            document = meta_document(answer)
    return write_document(document, path, charts=charts, force=force)
