"""Builds the tables and lists that BSG's sections share."""

from collections.abc import Callable, Sequence

import polars as pl

from ..core.document import Section, Table
from ..core.numbers import Row
from ..run.sections import MAX_NAMED, TOO_FEW_GAMES

Cell = Callable[[Row], str]
Columns = dict[str, str | Cell]
ASSOCIATION = "This is an association, not a cause"


def table(title: str, frame: pl.DataFrame, columns: Columns) -> Table:
    """`columns` gives, for each heading, a column of names or counts, or a function of the row."""

    def text(row: Row, column: str | Cell) -> str:
        if callable(column):
            return column(row)
        return row[column] if isinstance(row[column], str) else f"{row[column]:,}"

    rows = [[text(row, column) for column in columns.values()] for row in frame.iter_rows(named=True)]
    numeric = [at for at, column in enumerate(columns.values()) if callable(column) or frame[column].dtype.is_numeric()]
    return Table(title, list(columns), rows, numeric)


def listed(items: Sequence[str], most: int = MAX_NAMED) -> str:
    more = f"; and {len(items) - most:,} more" if len(items) > most else ""
    return "; ".join(items[:most]) + more


def named(frame: pl.DataFrame, column: str, value: Cell, most: int = MAX_NAMED) -> str:
    """Write the first rows, each as its name and a value."""
    return listed([f"{row[column]}, {value(row)}" for row in frame.iter_rows(named=True)], most)


def too_few(title: str, need: str = "") -> Section:
    return Section(title, need, findings=[TOO_FEW_GAMES])
