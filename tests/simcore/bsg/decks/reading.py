"""What the deck tests share."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pytest
import xlsxwriter

from evenkeel.simcore.bsg.data.components import Components, DeckTable, shipped_components
from evenkeel.simcore.bsg.decks.files import parse_deck
from evenkeel.simcore.bsg.decks.names import Names
from evenkeel.simcore.errors import InputError

COMPONENTS = shipped_components()
NAMES = Names(COMPONENTS)
COLONIAL_ONE, GALACTICA = "BSG1-004", "BSG1-007"
APOLLO, RAPTOR, SHUTTLE, LAUNCH_PLATFORM = "BSG1-098", "BSG1-163", "BSG2-165", "BSG2-149"


def read(content: str | bytes, names: Names = NAMES) -> DeckTable:
    return parse_deck(names, content.encode() if isinstance(content, str) else content, Path("mine.txt")).deck


def refusal(content: str | bytes, names: Names = NAMES) -> str:
    with pytest.raises(InputError) as caught:
        read(content, names)
    assert "mine.txt" in str(caught.value)
    return str(caught.value)


def workbook(sheets: Mapping[str, Sequence[Sequence[Any]]]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def with_card(key: str, **values: Any) -> Components:
    """The components with one card changed, or with a new one that is otherwise like the Shuttle."""
    card = COMPONENTS.cards.get(key, COMPONENTS.cards[SHUTTLE]).model_copy(update=values)
    return COMPONENTS.model_copy(update={"cards": COMPONENTS.cards | {key: card}})


def with_general(**values: int) -> Components:
    return COMPONENTS.model_copy(update={"general": COMPONENTS.general.model_copy(update=values)})
