"""Reads the cells of an xlsx workbook as text, within the limits."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from .limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_UNPACKED_BYTES, MAX_WORKBOOK_SHEETS

_ZIP_MARK, _OLD_OFFICE_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ROWS_IN_EXCEL = 2**20
_UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula as a script writes it, which has no value until a spreadsheet has worked it out."""

Rows = list[list[str]]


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


def _text(cell: Any, typed: Any) -> str:
    """`typed` is what was typed into the cell, which may be a formula."""
    if cell.value is None:
        return _UNCALCULATED if typed is not None and cell.data_type == "n" else ""
    return f"{cell.value:.15g}" if isinstance(cell.value, float) else str(cell.value)


def _filled_cells(shown: Any, typed: Any) -> Iterator[tuple[int, int, str]]:
    """The row, column and text of each, from a sheet's values and its formulas."""
    for sheet in (shown, typed):
        sheet.reset_dimensions()  # some programs state them wrongly
    for cells, entries in islice(zip(shown.rows, typed.values, strict=True), _ROWS_IN_EXCEL):
        if entries.count(None) < len(entries):
            texts = zip(cells, map(_text, cells, entries), strict=True)
            yield from ((cell.row, cell.column, text) for cell, text in texts if text)


def _tabs(raw: bytes, path: Path) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        _check_unpacked(sum(part.file_size for part in archive.infolist()), path)
    values, formulas = (openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=one) for one in (True, False))
    if len(values.sheetnames) > MAX_WORKBOOK_SHEETS:
        raise InputError(f"{path} has more than the limit of {MAX_WORKBOOK_SHEETS} sheets.")
    size = 0
    for shown, typed in zip(values.worksheets, formulas.worksheets, strict=True):
        rows: Rows = []
        for row, column, text in _filled_cells(shown, typed) if shown.sheet_state == "visible" else ():
            check_extent(row, column, path)
            _check_unpacked(size := size + len(text), path)
            rows += ([] for _ in range(row - len(rows)))
            rows[-1] += [""] * (column - 1 - len(rows[-1])) + [text]
        yield shown.title, rows


def workbook_tabs(raw: bytes, path: Path) -> list[tuple[str, Rows]]:
    """Each one's name and its rows from A1; a hidden one has none.

    A formula reads as its last value, and an error such as #N/A as that text.
    """
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which hold no values
            return list(_tabs(raw, path))
    except InputError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise InputError(
            f"{path} is damaged, has a password, or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from None
