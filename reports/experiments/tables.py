"""Builds an experiment's tables as people read them, on the terminal and in its report."""

from collections.abc import Callable, Mapping
from typing import Any

import polars as pl

from evenkeel.analysis.experiments.comparison import ComparisonAnswer, Contrast, value_text
from evenkeel.analysis.experiments.names import group_name
from evenkeel.analysis.tables.group_sums import Grouping

from ..core.document import Table
from ..core.numbers import AMOUNT, AMOUNT_CHANGE, CHANGE, GAP, RATE

Formats = Mapping[str, Callable[[Any], str]]
LONGEST_VALUE = 200


_COUNT: Formats = {"n": "{:,}".format}
RATES: Formats = dict.fromkeys(("win_rate", "observed", "expected", "low", "high", "fair"), RATE.text)
RATE_CHANGES: Formats = {
    "baseline": RATE.text,
    "changed": RATE.text,
    **dict.fromkeys(("difference", "low", "high"), CHANGE.text),
}
MEANS: Formats = dict.fromkeys(("mean", "low", "high", "fair_at"), AMOUNT.text)
MEAN_CHANGES: Formats = {
    "baseline": AMOUNT.text,
    "changed": AMOUNT.text,
    **dict.fromkeys(("difference", "low", "high"), AMOUNT_CHANGE.text),
}
SPREADS: Formats = dict.fromkeys(("spread", "low", "high"), GAP.text)
SPREAD_CHANGES: Formats = {**RATE_CHANGES, "baseline": GAP.text, "changed": GAP.text}


def table_of(title: str, frame: pl.DataFrame, formats: Formats, *, is_open: bool = False) -> Table:
    formats = {**_COUNT, **formats, **{f"adapted_{name}": text for name, text in formats.items()}}
    rows = [
        [formats.get(name, value_text)(value) for name, value in row.items()] for row in frame.iter_rows(named=True)
    ]
    numeric = [place for place, series in enumerate(frame) if series.dtype.is_numeric()]
    return Table(title, frame.columns, rows, numeric, is_open)


def named(frame: pl.DataFrame, grouping: Grouping, names: Mapping[str, str]) -> pl.DataFrame:
    """Replace the grouping's columns with one called `group`, which holds the names that people know."""
    groups = [group_name(grouping, row, names) for row in frame.iter_rows(named=True)]
    return frame.drop(grouping.columns).insert_column(0, pl.Series("group", groups, dtype=pl.String))


def changes_table(contrast: Contrast) -> Table:
    rows = [[path, *(value_text(one)[:LONGEST_VALUE] for one in values)] for path, values in contrast.changes.items()]
    return Table("What was changed", ["path", "baseline", "changed"], rows, (), len(rows) <= 20)


def studies_table(comparison: ComparisonAnswer) -> Table:
    rows = [list(row) for row in comparison.study_differences]
    return Table("How the studies differ", ["setting", "baseline", "changed"], rows, (), True)


def shape_table(contrast: Contrast) -> Table:
    return table_of("How the game plays", contrast.shape().drop("scenario"), MEAN_CHANGES)
