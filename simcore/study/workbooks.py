"""Reads the cells of an xlsx workbook as text, once it is known to be within the limits."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from string import ascii_uppercase
from xml.etree import ElementTree

from ..errors import InputError
from .limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_SHEETS

_ZIP_MARK, _OLD_OFFICE_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_REFERENCE = re.compile(r"([A-Z]{1,9})([0-9]{1,12})")
_ERROR_CELL = re.compile(rb"""(<(?:\w{1,9}:)?c\s[^<>]{0,200}?\bt=["'])e(?=["'])""")
_BARE_FORMULA = re.compile(rb"""(<c\s(?:(?!t=)[^<>]){0,200})><f>[^<]{0,9999}</f>(?:<v ?/>|<v></v>)?</c>""")
"""As a script writes it: with no value until a spreadsheet has worked it out."""
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    LookupError,
    EOFError,
    ValueError,
    RuntimeError,
    OSError,
)


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP_MARK, _OLD_OFFICE_MARK))


def check_extent(row: int, column: int, path: Path) -> None:
    """Refuse a filled cell that is too far out. Both count from 1."""
    if row > MAX_SHEET_ROWS or column > MAX_SHEET_COLUMNS:
        raise InputError(
            f"{path} is past the limit of {MAX_SHEET_ROWS:,} rows and {MAX_SHEET_COLUMNS} columns. "
            "Delete what lies outside the table."
        )


def _check_unpacked(size: int, path: Path) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes. Save just the table, as CSV."
        )


def _elements(part: bytes, tag: str) -> Iterator[ElementTree.Element]:
    """Each is emptied after its turn, to keep memory flat."""
    for _, element in ElementTree.iterparse(io.BytesIO(part)):
        if element.tag.rpartition("}")[2] == tag:
            yield element
            element.clear()


def _column_number(letters: str) -> int:
    places = enumerate(reversed(letters))
    return sum((ascii_uppercase.index(letter) + 1) * len(ascii_uppercase) ** place for place, letter in places)


def _filled_cells(part: bytes) -> Iterator[tuple[int, int, ElementTree.Element]]:
    """With the row and column of each. A row or cell that does not give its place follows the one before."""
    number = 0
    for row in _elements(part, "row"):
        number, column = int(row.get("r", number + 1)), 0
        for cell in row:
            place = _REFERENCE.fullmatch(cell.get("r", "").upper())
            column = _column_number(place[1]) if place else column + 1
            if len(cell):
                yield int(place[2]) if place else number, column, cell


def _check_cells(parts: Mapping[str, bytes], path: Path) -> None:
    """The reader lays out a sheet's whole rectangle, and copies a shared text into each cell that has it."""
    shared = (part for name, part in parts.items() if name.casefold() == "xl/sharedstrings.xml" and part)
    lengths = [sum(map(len, text.itertext())) for part in shared for text in _elements(part, "si")]
    size = 0
    for part in (part for name, part in parts.items() if name.casefold().endswith(".xml") and b"sheetData" in part):
        for row, column, cell in _filled_cells(part):
            check_extent(row, column, path)
            if cell.get("t") == "s" and (index := cell.findtext("{*}v")):
                _check_unpacked(size := size + lengths[int(index)], path)


def _with_errors_as_text(parts: Mapping[str, bytes], raw: bytes) -> bytes:
    """The reader would take #N/A, or a formula that has no value, for an empty cell, which may mean 0."""
    if not any(_ERROR_CELL.search(part) or _BARE_FORMULA.search(part) for part in parts.values()):
        return raw
    with zipfile.ZipFile(file := io.BytesIO(), "w") as mended:
        for name, part in parts.items():
            valued = _BARE_FORMULA.sub(rb'\1 t="str"><v>#UNCALCULATED!</v></c>', part)
            mended.writestr(name, _ERROR_CELL.sub(rb"\1str", valued))
    return file.getvalue()


def _checked(raw: bytes, path: Path) -> bytes:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        _check_unpacked(sum(part.file_size for part in archive.infolist()), path)
        archive.getinfo("xl/workbook.xml")
        parts = {name: archive.read(name) for name in archive.namelist()}
    _check_cells(parts, path)
    return _with_errors_as_text(parts, raw)


def visible_tabs(raw: bytes, path: Path) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """Each one's name and rows. A formula reads as its last value, and an error such as #N/A as that text."""
    import fastexcel

    try:
        workbook = fastexcel.read_excel(_checked(raw, path))
        if len(workbook.sheet_names) > MAX_WORKBOOK_SHEETS:
            raise InputError(f"{path} has more than the limit of {MAX_WORKBOOK_SHEETS} sheets.")
        for name in workbook.sheet_names:
            tab = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if tab.visible == "visible" and tab.width:
                yield name, ([cell or "" for cell in row] for row in tab.to_polars().iter_rows())
    except (*_DAMAGE, fastexcel.FastExcelError):
        raise InputError(
            f"{path} is damaged, has a password, or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from None
