"""Estimates as text, for sentences and for tables."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from ..core.document import Section, Table
from ..run.sections import MAX_NAMED, TOO_FEW_GAMES

Row = Mapping[str, Any]
Cell = Callable[[Row], str]
Columns = dict[str, str | Cell]
ASSOCIATION = "This is an association, not a cause"


def ends_of(name: str, columns: Container[str]) -> tuple[str, str]:
    """The columns that hold an estimate's interval."""
    return (f"{name}_low", f"{name}_high") if f"{name}_low" in columns else ("low", "high")


@dataclass(frozen=True)
class Unit:
    scale: float
    spec: str
    suffix: str = ""

    def number(self, value: float) -> str:
        return format(self.scale * value, self.spec).replace("-", "−")

    def text(self, value: float | None) -> str:
        return "-" if value is None else self.number(value) + self.suffix

    def estimate(self, row: Row, name: str) -> str:
        """The value of a column and its interval."""
        low, high = (row[end] for end in ends_of(name, row))
        if row[name] is None or low is None:
            return self.text(row[name])
        return f"{self.text(row[name])} ({self.number(low)} to {self.number(high)})"

    def cell(self, name: str) -> Cell:
        return lambda row: self.estimate(row, name)


RATE, POINTS, ELO, MEAN = Unit(100, ".1f", "%"), Unit(100, "+z.1f"), Unit(1, "+z.0f"), Unit(1, ".2f")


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
    """The first rows, each as its name and a value."""
    return listed([f"{row[column]}, {value(row)}" for row in frame.iter_rows(named=True)], most)


def too_few(title: str, need: str = "") -> Section:
    return Section(title, need, findings=[TOO_FEW_GAMES])
