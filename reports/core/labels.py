"""Fits names into the room that a chart has for them."""

import unicodedata
from collections.abc import Iterable, Mapping

LONGEST_LABEL = 30
"""A chart shortens a name of more average letters than this. The tables give it in full."""

Labels = Mapping[str, str]
"""This maps stored ids to display names. An id that is not there is shown as it is."""


def label_of(value: object, labels: Labels) -> str:
    return labels.get(str(value), str(value))


def text_width(text: str) -> float:
    """Estimate a text's width, in average letters."""
    return sum(
        1.8 if unicodedata.east_asian_width(c) in "WF" or c in "MWmw@%…" else 1 + 0.2 * c.isupper() for c in text
    )


def shortened(text: str, room: float = LONGEST_LABEL) -> str:
    """A long name loses its middle, as names of a family tend to differ at their ends."""
    short, kept = text, min(len(text), int(room))
    while text_width(short) > room and kept > 1:
        kept -= 1
        short = f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}"
    return short


def short_labels(values: Iterable[object], labels: Labels) -> list[str]:
    return [shortened(label_of(value, labels)) for value in values]
