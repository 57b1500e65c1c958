"""Tables in the terminal keep every cell whole and as typed."""

import pytest

from evenkeel.cli.output import table_text


@pytest.mark.parametrize("columns", ["10", "200"])
def test_a_table_is_as_wide_as_its_cells_whatever_the_terminal(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    monkeypatch.setenv("FORCE_COLOR", "1")
    name = "a long name " * 30 + "ends"
    assert table_text([["deck", "n"], [name, "1,000,000"]], [1]).splitlines() == [
        f"{'deck':{len(name)}}          n",
        f"{'-' * len(name)}  ---------",
        f"{name}  1,000,000",
    ]


def test_a_name_is_never_read_as_markup_and_stays_on_its_line():
    rows = [["n", "deck", "x"], ["1", "[bold]a[/b] :smile:", ""], ["22", "日本\ta\nb", "y"]]
    assert table_text(rows, [0]).splitlines() == [
        "  n  deck                 x",
        "---  -------------------  ---",
        "  1  [bold]a[/b] :smile:",
        " 22  日本 a b             y",
    ]


def test_markdown_is_padded_and_escaped():
    assert table_text([["deck", "n"], ["日本|", "1"]], [1], "md").splitlines() == [
        "| deck   |   n |",
        "| ------ | --: |",
        "| 日本\\| |   1 |",
    ]
