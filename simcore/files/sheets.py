"""Reads CSV, TSV and xlsx files into rows of text, each with the number that its editor shows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from ..errors import InputError, quoted
from .text import plain, read_bytes, text_of
from .workbooks import check_extent, is_workbook, workbook_tabs

SEPARATORS = "\t;,|"
"""In a tie the earlier wins: commas are the likeliest to be part of the text."""
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_SAMPLED_ROWS = 200
_SEPARATOR_LINE = re.compile(r'"?sep=([^"])"?', re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?[0-9]{1,15}(?:[.,][0-9]{1,2}|(?:[.,][0-9]{1,15})?[eE][+-]?[0-9]{1,2})?")
_LETTERS = 26
NOTE_HEADING = re.compile(
    r"^#|^(no|set|index|unnamed: 0)\.?$|メモ|備考|(?<![a-z])(note|comment|remark|flavou?r|art|artist|illustrator|image"
    r"|designer|author|status|date|version)s?(?![a-z])"
)
EMPTY_CELL = re.compile(r"[-–—]*|n/a", re.IGNORECASE)
ERROR_CELL = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_TOTALS = ("total", "totals", "sum", "average")
_MARKED_TEXT = re.compile(r"'+[=+\-@\t\r]")
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
"""It also matches a text's own apostrophes, so that taking one off always gives the text back."""
_PLAIN_NUMBER = re.compile(r"-?\d+")


@dataclass(frozen=True)
class Row:
    number: int
    """The line that it starts on, or its row in a workbook, from 1."""
    cells: tuple[str, ...]
    """Without the spaces around each, and without the empty ones at the end."""
    position: int = field(default=0, compare=False)
    """Its row in a spreadsheet, where a cell of several lines takes one row."""

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def start(self) -> int:
        """The first column that is filled, as a table need not start in column A."""
        return next(column for column, cell in enumerate(self.cells) if cell)

    @property
    def is_comment(self) -> bool:
        return self.cells[self.start].startswith(("#", "//")) and not ERROR_CELL.fullmatch(self.cells[self.start])

    @property
    def is_rule_or_total(self) -> bool:
        first, *others = (cell for cell in self.cells if cell)
        is_total = re.sub(r"[\W_]", "", plain(first).casefold()) in _TOTALS and all(one[-1].isdigit() for one in others)
        return is_total or not any(character.isalnum() for cell in self.cells for character in cell)


@dataclass(frozen=True)
class Sheet:
    name: str
    """Its tab in a workbook; empty for a text file."""
    rows: list[Row]
    """Those that are not empty."""

    def place(self, row: Row) -> str:
        """Where a row is, for a message."""
        return f"sheet {self.name}, row {row.number}" if self.name else f"line {row.number}"

    def cell_place(self, row: Row, column: int) -> str:
        """Where a cell is, as a spreadsheet shows it."""
        first, last = divmod(column, _LETTERS)
        letters = (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]
        return f"{f'sheet {self.name}, ' if self.name else ''}row {row.position}, column {letters}"


@dataclass(frozen=True)
class HeadedSheet:
    """A sheet of components has a row that names its columns, and a row for each component."""

    path: Path
    sheet: Sheet
    header: Row

    def place(self, row: Row, column: int) -> str:
        heading = self.header.cell(column)
        return f"{self.path}, {self.sheet.cell_place(row, column)}{f' ({heading})' if heading else ''}"

    def check_width(self, row: Row) -> None:
        for column, cell in enumerate(row.cells):
            if cell and column > self.header.start and not self.header.cell(column):
                raise InputError(
                    f"{self.place(row, column)}: {quoted(cell)} is in a column with no name. "
                    "Name the column; or if a comma has split a cell, put that cell in quotation marks."
                )

    def text(self, row: Row, column: int) -> str:
        """Return what a cell holds, which is nothing if that is a dash. Raises `InputError` for a formula's error."""
        if ERROR_CELL.fullmatch(cell := row.cell(column)):
            raise InputError(f"{self.place(row, column)}: the cell holds {cell}. Mend or recalculate it.")
        return "" if EMPTY_CELL.fullmatch(cell) else unmarked(cell)


def is_sheet(path: Path) -> bool:
    """Whether a file is a sheet rather than settings: by its name, or as a spreadsheet's text with tabs."""
    if path.suffix.lower() in (".toml", *SHEET_SUFFIXES):
        return path.suffix.lower() in SHEET_SUFFIXES
    raw = read_bytes(path)
    if is_workbook(raw):
        return True
    first_line = text_of(raw, path).strip().partition("\n")[0]
    return "\t" in first_line and not any(mark in first_line for mark in "=#[")


def unmarked(cell: str) -> str:
    """A cell without the apostrophe that keeps a spreadsheet from running its text as a formula."""
    return cell[1:] if _MARKED_TEXT.match(cell) else cell


def read_sheets(path: Path) -> list[Sheet]:
    """The visible sheets of a workbook that are not empty, or the one sheet of a text file.

    The file's content decides which it is, whatever its name.
    """
    raw = read_bytes(path)
    return workbook_sheets(raw, path) if is_workbook(raw) else [text_sheet(text_of(raw, path), path)]


def whole_number_in(cell: str) -> int | None:
    """The whole number in a cell, as spreadsheets write it: 4, 4.0, 4,00 or 4E+00. None for anything else.

    1,000 and 1.000 are None, since each is 1 in some countries and 1000 in others.
    """
    text = plain(cell).strip()
    if not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def _sheet(name: str, numbered: Iterator[tuple[int, list[str]]], path: Path) -> Sheet:
    rows = []
    for position, (number, typed) in enumerate(numbered, 1):
        cells = [cell.strip() for cell in typed]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        check_extent(number, len(cells), path)
        rows.append(Row(number, tuple(cells), position))
    return Sheet(name, rows)


def _rows_of_one_width(lines: list[str], separator: str) -> int:
    try:
        widths = Counter(map(len, islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), _SAMPLED_ROWS)))
    except csv.Error:
        return 0
    return max((rows for width, rows in widths.items() if width > 1), default=0)


def _records(lines: list[str], separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    # Strictly, or a quotation mark left open would silently swallow the rows below it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{path}, line {start}: a cell is far too long, or its quotation marks do not pair up. "
            'Put them round the whole cell, and write "" for one inside it.'
        ) from None


def text_sheet(text: str, path: Path, separator: str | None = None) -> Sheet:
    """The rows of CSV or TSV text. By default the separator is the one that gives the most regular table."""
    lines = ["\n" if line.startswith("```") else line.rstrip(" ") + "\n" for line in text.split("\n")]
    if stated := _SEPARATOR_LINE.fullmatch(lines[0].rstrip("\n")):
        separator, lines[0] = stated[1], "\n"
    separator = separator or max(SEPARATORS, key=lambda one: _rows_of_one_width(lines, one))
    return _sheet("", _records(lines, separator, path), path)


def workbook_sheets(raw: bytes, path: Path) -> list[Sheet]:
    sheets = (_sheet(name, enumerate(rows, 1), path) for name, rows in workbook_tabs(raw, path))
    return [sheet for sheet in sheets if sheet.rows]


def inert(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    is_formula = isinstance(value, str) and _FORMULA.match(value) and not _PLAIN_NUMBER.fullmatch(value)
    return f"'{value}" if is_formula else value
