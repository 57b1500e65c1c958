"""Reads a deck from a sheet, by the names of its columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...errors import InputError, quoted
from ...files.sheets import SEPARATORS, Row, Sheet, whole_number_in
from ...files.text import plain
from ...files.values import flag_in
from .draft import BASE, MAX_ENTRY_LENGTH, Draft
from .lines import heading_kind
from .names import key_of
from .printings import printing_of
from .sideboard import MAIN, SPARE, names_spares
from .typed import Line, Titles, read_typed

_SPELLINGS = {
    "count": "count counts copies qty quantity amount cardcount numberofcopies 枚数 数量",
    "name": "name names card cards cardname fullname カード名 カード 名前",
    "title": "title cardtitle",
    "subtitle": "subtitle cardsubtitle",
    "id": "id ids cardid code cardcode",
    "type": "type cardtype kind 種類",
    "section": "section zone board category categories secondarycategories role tags pile location list group status",
    "main": "main mainboard maindeck indeck ismain inmain ismainboard inmainboard inmaindeck included mainqty "
    "maincount",
    "base": "base baseid",
}
_ROLES = {spelling: role for role, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_OWNED = (
    *("owned", "own", "have", "haves", "copiesowned", "qtyowned", "ownedcopies", "incollection"),
    *("所持数", "所持枚数"),
)
"""In a collection, such a column gives the copies, whatever other counts there are."""
_NONE_OWNED = ("", "-", "–", "—")
_COUNT_OR_NUMBER = ("#", "n", "no", "no.", "num", "number", "x")
"""Such a column may as well number the rows, or hold collector numbers."""
_PRINTING = ("collectornumber", "collectorno", "cardnumber", "setnumber", "multiverseid", "mtgoid", "foil")
"""These columns hold numbers that are never the copies."""
_COMMENT = re.compile(r"//|#(?!N/A|[A-Z/0]+[!?]|#*\t|\d+\t)")
"""This matches a comment, but not a row number or a spreadsheet's error such as #N/A or #REF!."""
_COLUMNS = "Name the columns Count and Name (or Id)."


def header_strength(cells: Sequence[str]) -> int:
    """How many known columns a row names; 0 unless it could be the header."""
    roles = {_ROLES.get(key_of(cell)) for cell in cells if len(cell) <= MAX_ENTRY_LENGTH} - {None}
    is_wide = sum(bool(cell.strip()) for cell in cells) > 1
    return len(roles) if is_wide and roles & {"name", "title", "id"} else 0


def header_separator(lines: Sequence[str]) -> str | None:
    """What separates the columns of the header among these lines, if there is one."""
    splits = ((header_strength(line.split(mark)), mark) for line in lines for mark in SEPARATORS if mark in line)
    strength, separator = max(splits, key=lambda split: split[0], default=(0, ""))
    return separator if strength else None


def _roles_in(header: Row, is_collection: bool) -> dict[str, str]:
    if not is_collection or not any(key_of(cell) in _OWNED for cell in header.cells):
        return _ROLES
    return {spelling: role for spelling, role in _ROLES.items() if role != "count"} | dict.fromkeys(_OWNED, "count")


def _count_in(cell: str) -> int | None:
    return whole_number_in(plain(cell).strip("xX×枚 "))


class _DeckSheet:
    def __init__(self, draft: Draft, sheet: Sheet, header: Row) -> None:
        self._draft, self._names, self._sheet, self._header = draft, draft.names, sheet, header
        self._columns: dict[str, int] = {}
        self._section = ""
        self._subtotalled = 0
        roles = _roles_in(header, draft.is_collection)
        for column, cell in enumerate(header.cells):
            role = roles.get(key_of(cell))
            if role and self._columns.setdefault(role, column) != column and role != "section":
                raise InputError(
                    f"{draft.path}, {sheet.place(header)}: the columns {quoted(header.cell(self._columns[role]))} and "
                    f"{quoted(cell)} could both be the {role}. Rename one, and keep the deck in a single list."
                )
        self._name_column = self._columns.get("name", self._columns.get("title"))
        self._rows = [self._rejoined(row) for row in sheet.rows if row.number > header.number]
        self._fill_sections()
        self._labels = [
            at
            for at, cell in enumerate(header.cells)
            if roles.get(key_of(cell)) in ("section", "type") or self._parts_the_deck(at)
        ]
        self._spare_columns = [at for at, cell in enumerate(header.cells) if names_spares(cell[:MAX_ENTRY_LENGTH])]
        if draft.is_collection and "count" in self._columns:  # that has every copy, wherever it is
            self._spare_columns = []
            self._columns.pop(MAIN, None)
        self._counts_spares = self._has_spare_counts()
        if "count" not in self._columns and MAIN in self._columns:
            self._columns["count"] = self._columns.pop(MAIN)
        if "count" not in self._columns:
            self._find_counts()

    def _fill_sections(self) -> None:
        """Where each section is named once, from the first row on, an empty cell is the one above it."""
        labels = [self._cell(row, "section") for row in self._rows]
        named = [label for label in labels if label]
        if len(set(named)) == len(named) > 1 and labels[0]:
            column, label = self._columns["section"], ""
            for at, row in enumerate(self._rows):
                label = labels[at] or label
                if self._is_named(row):
                    before = [row.cell(one) for one in range(column)]
                    self._rows[at] = replace(row, cells=(*before, label, *row.cells[column + 1 :]))

    def _parts_the_deck(self, column: int) -> bool:
        """Whether a column says Main of some cards and Side, or the like, of others, whatever its heading."""
        cells = {row.cell(column)[:MAX_ENTRY_LENGTH] for row in self._rows}
        return {MAIN, SPARE} <= {heading_kind(cell) for cell in cells}

    def _has_spare_counts(self) -> bool:
        """Whether a column such as Sideboard holds copies beside those in the deck, rather than ticks."""
        headings = [key_of(self._header.cell(column)) for column in self._spare_columns]
        is_named_so = any(heading.endswith(("qty", "quantity", "count", "copies")) for heading in headings)
        return (
            is_named_so
            or ("count" not in self._columns and MAIN in self._columns)
            or any(
                copies > 1 or (copies and "count" in self._columns and not _count_in(self._cell(row, "count")))
                for row in self._rows
                for column in self._spare_columns
                if (copies := _count_in(row.cell(column)))
            )
        )

    def _cell(self, row: Row, role: str) -> str:
        return row.cell(self._columns.get(role))

    def _rejoined(self, row: Row) -> Row:
        """Mend a row in which the comma of a name, typed without quotation marks, made two cells of it."""
        column = self._name_column
        if column is None or self._columns.get("subtitle") == column + 1 or not self._names.titled(row.cell(column)):
            return row
        name = f"{row.cell(column)}, {row.cell(column + 1)}"[:MAX_ENTRY_LENGTH]
        if all(key_of(self._names.faces[key].name) != key_of(name) for key in self._names.titled(row.cell(column))):
            return row
        shifted = len(row.cells) > len(self._header.cells) or column + 1 in self._columns.values()
        return replace(row, cells=(*row.cells[:column], name, *([] if shifted else [""]), *row.cells[column + 2 :]))

    def _find_counts(self) -> None:
        """Without a column of counts a row is one copy, unless a column of another name may be holding them."""
        named = [
            (row.cell(self._name_column), self._cell(row, "subtitle"), self._cell(row, "id")) for row in self._rows
        ]
        repeats = len(set(named)) < len(named)
        doubtful = []
        for column in range(max((len(row.cells) for row in self._rows), default=0)):
            numbers = [number for row in self._rows if (number := _count_in(row.cell(column))) is not None]
            is_known = column in (*self._columns.values(), *self._spare_columns)
            if is_known or key_of(self._header.cell(column)) in _PRINTING or not numbers:
                continue
            is_small = max(numbers) <= self._names.components.general.max_copies
            if is_small and plain(self._header.cell(column)).casefold() in _COUNT_OR_NUMBER:
                self._columns["count"] = column
                return
            doubtful.append(self._header.cell(column))
        if doubtful and not repeats:
            raise InputError(
                f"{self._draft.path}, {self._sheet.place(self._header)}: no column is called Count, and it is not "
                f"clear whether the column {quoted(doubtful[0])} holds the copies. {_COLUMNS}"
            )

    def read(self) -> None:
        is_marked = bool(self._spare_columns or self._columns.keys() & {"section", MAIN})
        for above, row in zip([self._header, *self._rows], self._rows, strict=False):
            if row.position > above.position + 1 and not is_marked:
                self._draft.blank_line()
            if not self._is_layout(row):
                self._read_row(self._sheet.place(row), row)

    def _is_layout(self, row: Row) -> bool:
        """Whether a row is a ruled line, a comment, a heading, a total or a repeated header."""
        text = "\t".join(row.cells).strip()[:MAX_ENTRY_LENGTH]
        if _COMMENT.match(text) and len(row.cells) == row.start + 1:
            read_typed(self._draft, [(self._sheet.place(row), text)])  # it may be a heading
        if row.cells == self._header.cells or not any(map(str.isalnum, text)) or _COMMENT.match(text):
            return True
        if self._is_named(row):
            return False
        # A count and a type, with the name left empty, is a card that lost its name.
        is_nameless = self._cell(row, "count") and self._cell(row, "type") and not row.cell(self._name_column)
        if (kind := heading_kind(text)) is not None and not is_nameless:
            self._section, self._subtotalled = kind if kind == BASE else "", self._draft.size
            self._draft.heading(kind)
            return True
        sums = (self._draft.size, self._draft.size + 1, self._draft.size - self._subtotalled)
        return whole_number_in(text) in sums and len(self._draft.cards) > 1

    def _is_named(self, row: Row) -> bool:
        cells = (row.cell(self._name_column), self._cell(row, "id"))
        return any(self._names.find(cell[:MAX_ENTRY_LENGTH]) for cell in cells)

    def _read_row(self, place: str, row: Row) -> None:
        name, key, count = row.cell(self._name_column), self._cell(row, "id"), self._cell(row, "count")
        if (subtitle := self._cell(row, "subtitle")) and not key_of(name).endswith(key_of(subtitle)):
            name = f"{name}, {subtitle}"
        labels = [heading_kind(self._cell(row, role)[:MAX_ENTRY_LENGTH]) for role in ("count", "type", "section")]
        kind = next((label for label in labels if label and label != MAIN), "")
        if base := self._base_in(row):
            self._draft.add_named(place, base, 1, BASE)
        if not (name or key) or (len([cell for cell in row.cells if cell]) == 1 and not self._is_named(row)):
            if not base:
                self._read_loose(place, row)
            return
        if name and key.isdecimal():  # a row number
            key = ""
        text = f"{key} {name}".strip()
        found = self._names.find(text[:MAX_ENTRY_LENGTH]) or printing_of(self._names, text[:MAX_ENTRY_LENGTH]).keys
        is_base = len(found) == 1 and found[0] in self._names.components.bases
        copies = 1 if "count" not in self._columns or labels[0] == BASE or (is_base and not count) else _count_in(count)
        if self._draft.is_collection and "count" in self._columns and count in _NONE_OWNED:
            copies = 0
        if spare_copies := self._spare_copies(place, row):
            self._draft.add_named(place, text, spare_copies, SPARE)
            copies = 0 if count in _NONE_OWNED else copies
        if self._is_spare(place, row):
            kind = SPARE
        if stray := self._stray_cell(row, name):
            self._draft.fault(place, f"{quoted(stray)} is in no column. Keep the deck in a single list. {_COLUMNS}")
        elif found and (copies is None or copies < 0):
            what = f"{quoted(count)} is not a number of copies" if count else "there is no number of copies"
            self._draft.fault(place, f"{what} of {quoted(name or key)}. Write a whole number, or 0 to leave it out.")
        else:
            self._draft.add_named(place, text, copies or 0, kind or (self._section if is_base else ""))

    def _spare_copies(self, place: str, row: Row) -> int:
        """The spare copies that a row lists besides its copies in the deck."""
        cells = [row.cell(column) for column in self._spare_columns] if self._counts_spares else []
        counts = [0 if cell in _NONE_OWNED else _count_in(cell) for cell in cells]
        if any(count is None or count < 0 for count in counts):
            self._draft.fault(place, "the spare copies must be a whole number, or empty.")
        return sum(count for count in counts if count)

    def _is_ticked(self, place: str, row: Row, column: int) -> bool:
        cell, heading = row.cell(column)[:MAX_ENTRY_LENGTH], self._header.cell(column)
        if (flag := flag_in(cell)) is None and (kind := heading_kind(cell)) in (MAIN, SPARE):
            flag = (kind == SPARE) == (column in self._spare_columns)
        if flag is None:
            self._draft.fault(place, f"write yes or no under {quoted(heading)}, not {quoted(cell)}.")
        return bool(flag)

    def _is_spare(self, place: str, row: Row) -> bool:
        """Whether a row is marked spare by a category, a remark, a tick under Sideboard, or none under Main."""
        ticks = [] if self._counts_spares else self._spare_columns
        cells = ((at, cell[:MAX_ENTRY_LENGTH]) for at, cell in enumerate(row.cells) if at != self._name_column)
        return (
            any(names_spares(cell, surely=at not in self._labels) for at, cell in cells)
            or any(self._is_ticked(place, row, column) for column in ticks)
            or (MAIN in self._columns and not self._is_ticked(place, row, self._columns[MAIN]))
        )

    def _base_in(self, row: Row) -> str:
        """A column called Base names the base, unless it only ticks the base's row."""
        cell = self._cell(row, BASE)
        return "" if key_of(cell) in ("", "x", "y", "n", "yes", "no", "true", "false", "0", "1") else cell

    def _stray_cell(self, row: Row, name: str) -> str:
        """A cell beyond the header is a remark, unless it could be a card or the rest of this one's name."""
        beyond = [cell for cell in row.cells[len(self._header.cells) :] if cell]
        could_go_on = bool(self._names.titled(name))
        return next((cell for cell in beyond if could_go_on or self._names.find(cell[:MAX_ENTRY_LENGTH])), "")

    def _read_loose(self, place: str, row: Row) -> None:
        """Read a row that ignores the columns, such as one with `Base: Galactica` in its first cell."""
        text = "\t".join(row.cells).strip()
        if all(_count_in(cell) is not None or heading_kind(cell[:MAX_ENTRY_LENGTH]) for cell in row.cells if cell):
            self._draft.fault(
                place, f"{quoted(', '.join(row.cells))} names no card. Fill in its name, or delete the row."
            )
        else:
            read_typed(self._draft, [(place, text)], Titles.NONE)


def _lines(sheet: Sheet, rows: Sequence[Row]) -> Iterator[Line]:
    """Turn rows into typed lines, with a blank line for each gap."""
    for above, row in zip([*rows[:1], *rows], rows, strict=False):
        if row.position > above.position + 1:
            yield "", ""
        yield sheet.place(row), "\t".join(row.cells)


def read_sheet(draft: Draft, sheet: Sheet) -> None:
    """Rows above the header, and all rows if there is none, are read as typed lines."""
    draft.check_length(len(sheet.rows))
    header = max(sheet.rows, key=lambda row: header_strength(row.cells), default=None)
    if header is None or not header_strength(header.cells):
        read_typed(draft, list(_lines(sheet, sheet.rows)))
    else:
        read_typed(draft, list(_lines(sheet, sheet.rows[: sheet.rows.index(header)])), Titles.ANY)
        _DeckSheet(draft, sheet, header).read()
