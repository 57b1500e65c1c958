"""Reads a deck file, or a collection. Its content decides its form, whatever its name."""

import os
from pathlib import Path

from ...errors import InputError
from ...files.sheets import Sheet, text_sheet, workbook_sheets
from ...files.text import read_bytes, text_of
from ...files.workbooks import is_workbook
from ..data.components import Components
from .draft import MAX_ENTRY_LENGTH, MAX_LINES, CollectionDraft, Draft
from .json_format import is_json, read_json
from .lines import meanings
from .model import Collection, NamedDeck
from .names import Names
from .sideboard import SPARE, heads_spares
from .tabular import header_separator, read_sheet
from .typed import read_typed
from .xml_format import is_xml, read_xml


def read_deck(components: Components, path: str | os.PathLike[str]) -> NamedDeck:
    """The deck in a text, CSV, TSV, xlsx, JSON or XML file, named after the file. It may still be illegal."""
    path = Path(path)
    return parse_deck(Names(components), read_bytes(path), path)


def parse_deck(names: Names, raw: bytes, path: Path) -> NamedDeck:
    draft = Draft(names, path)
    if is_workbook(raw):
        sheets = workbook_sheets(raw, path)
        spares = [sheet for sheet in sheets if len(sheets) > 1 and heads_spares(sheet.name, is_heading=True)]
        read_sheet(draft, _deck_sheet(draft, [sheet for sheet in sheets if sheet not in spares]))
        for sheet in (sheet for sheet in spares if _names_cards(names, sheet)):
            draft.heading(SPARE)
            read_sheet(draft, sheet)
    else:
        _read_text(draft, text_of(raw, path))
    return draft.finish()


def read_collection(components: Components, path: str | os.PathLike[str]) -> Collection:
    """The cards that somebody owns, in any form that a deck may have. A workbook may have a sheet for each set."""
    draft = CollectionDraft(Names(components), Path(path))
    if is_workbook(raw := read_bytes(draft.path)):
        sheets = workbook_sheets(raw, draft.path)
        for sheet in [sheet for sheet in sheets if _names_cards(draft.names, sheet)] or sheets[:1]:
            read_sheet(draft, sheet)
    else:
        _read_text(draft, text_of(raw, draft.path))
    draft.check_entries()
    cards = {key: copies for key, copies in sorted(draft.cards.items()) if key in components.cards}
    return Collection(cards, sorted(key for key, copies in draft.cards.items() if copies and key in components.bases))


def _may_be_header(names: Names, line: str) -> bool:
    if line.startswith(("# ", "//")) or not header_separator([line]):
        return False
    return not meanings(names, line[:MAX_ENTRY_LENGTH])


def _read_text(draft: Draft, text: str) -> None:
    lines = text.rstrip().split("\n")
    draft.check_length(len(lines))
    if is_json(text):
        read_json(draft, text)
    elif is_xml(text):
        read_xml(draft, text)
    elif separator := header_separator([line for line in lines if _may_be_header(draft.names, line)]):
        read_sheet(draft, text_sheet(text, draft.path, separator))
    else:
        read_typed(draft, [(f"line {number}", line) for number, line in enumerate(lines, 1)])


def _names_cards(names: Names, sheet: Sheet) -> bool:
    texts = (text for row in sheet.rows[:MAX_LINES] for text in ("\t".join(row.cells).strip(), *row.cells))
    return any(meanings(names, text) or names.titled(text) for text in texts if 0 < len(text) <= MAX_ENTRY_LENGTH)


def _deck_sheet(draft: Draft, sheets: list[Sheet]) -> Sheet:
    """The one sheet that names cards; the others may hold notes."""
    with_cards = [sheet for sheet in sheets if _names_cards(draft.names, sheet)] if len(sheets) > 1 else sheets
    if len(with_cards) > 1:
        tabs = ", ".join(sheet.name for sheet in with_cards)
        raise InputError(
            f"{draft.path} has cards on several sheets: {tabs}. Hide the others, or save the deck's sheet on its own."
        )
    return next(iter(with_cards or sheets), Sheet("", []))
