"""CSV, TSV and xlsx as rows of text."""

import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from evenkeel.simcore.files.sheets import Row, Sheet, read_sheets, whole_number_in


@pytest.mark.parametrize("separator", ",;\t")
def test_rows_keep_the_line_that_they_start_on(tmp_path: Path, separator: str) -> None:
    path = tmp_path / "log.csv"
    path.write_text('Title\n\na|b\n1 | "x, y;\nz"\n|\n007|NA\n'.replace("|", separator), encoding="utf-16")
    rows = [Row(1, ("Title",)), Row(3, ("a", "b")), Row(4, ("1", "x, y;\nz")), Row(7, ("007", "NA"))]
    assert read_sheets(path) == [Sheet("", rows)]


@pytest.mark.parametrize(("text", "encoding"), [("générale’s", "cp1252"), ("枚数", "cp932"), ("Мой флот", "cp1251")])
def test_windows_encodings_are_told_apart(tmp_path: Path, text: str, encoding: str) -> None:
    (tmp_path / "log.csv").write_text(f"{text},1", encoding=encoding)
    assert read_sheets(tmp_path / "log.csv")[0].rows == [Row(1, (text, "1"))]


def test_a_workbook_gives_its_visible_sheets(tmp_path: Path) -> None:
    with xlsxwriter.Workbook(tmp_path / "log.xlsx") as book:
        book.add_worksheet("Games").write_row(2, 0, [4, None, "0205"])
        hidden = book.add_worksheet("Old")
        hidden.write(0, 0, "x")
        hidden.hide()
    assert read_sheets(tmp_path / "log.xlsx") == [Sheet("Games", [Row(3, ("4", "", "0205"))])]


def test_a_table_that_starts_at_c3_keeps_its_places(tmp_path: Path) -> None:
    with xlsxwriter.Workbook(tmp_path / "log.xlsx") as book:
        book.add_worksheet("Games").write_row("C3", [0.1 * 3 * 10, True, "x"])
    (sheet,) = read_sheets(tmp_path / "log.xlsx")
    assert sheet.rows == [Row(3, ("", "", "3", "True", "x"))]
    assert sheet.cell_place(sheet.rows[0], sheet.rows[0].start) == "sheet Games, row 3, column C"


def test_a_formula_reads_as_its_last_value_or_its_error(tmp_path: Path) -> None:
    with xlsxwriter.Workbook(tmp_path / "log.xlsx") as book:
        sheet = book.add_worksheet()
        for column, (formula, value) in enumerate([("=2+2", 4), ("=NA()", "#N/A")]):
            sheet.write_formula(0, column, formula, None, value)
    assert read_sheets(tmp_path / "log.xlsx")[0].rows == [Row(1, ("4", "#N/A"))]


def test_a_far_off_cell_is_refused(tmp_path: Path) -> None:
    with xlsxwriter.Workbook(tmp_path / "log.xlsx") as book:
        book.add_worksheet().write(60_000, 2, "x")
    with pytest.raises(InputError, match="past the limit"):
        read_sheets(tmp_path / "log.xlsx")


def test_a_workbook_that_unpacks_too_large_is_refused(tmp_path: Path) -> None:
    with zipfile.ZipFile(tmp_path / "log.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(MAX_UNPACKED_BYTES + 1))
    with pytest.raises(InputError, match="unpacks to more"):
        read_sheets(tmp_path / "log.xlsx")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"x" * (MAX_FILE_BYTES + 1), "larger than the limit"),
        (b"a," * 200, "past the limit"),
        (b'a,b\n1,"open\n2,3', "line 2"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0 an xls file", "not an xlsx"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_bad_files(tmp_path: Path, content: bytes, reason: str) -> None:
    (tmp_path / "log").write_bytes(content)
    with pytest.raises(InputError, match=reason):
        read_sheets(tmp_path / "log")


def test_whole_numbers() -> None:
    assert {whole_number_in(cell) for cell in ("4", "4.0", "4,00", "4E+00", "0.4e1", "\uff14")} == {4}
    assert {whole_number_in(cell) for cell in ("", "4.5", "1,000", "1.000", "NaN", "inf", "four")} == {None}
