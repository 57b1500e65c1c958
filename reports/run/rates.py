"""Charts a table of `win_rates` by any columns."""

from collections.abc import Sequence

import polars as pl

from evenkeel.analysis.experiments.names import group_name
from evenkeel.analysis.tables.group_sums import Grouping
from evenkeel.analysis.tables.names import display_names, words
from evenkeel.analysis.tables.selection import Names, grouping_columns
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.store.results import ResultSet

from ..core.document import Section, Table
from ..core.dot_chart import Plot, Series, dot_chart, interval_chart
from ..core.numbers import RATE
from ..core.style import SERIES, series_mark

MAX_CHARTED = 40
READING = "Each line is a 95% interval. The grey band around fair counts as balanced."


def _with_groups(results: ResultSet, rates: pl.DataFrame, by: Names) -> pl.DataFrame:
    """Add each row's `name`, and its `group`, which also names its scenario if there are several."""
    grouping = Grouping(tuple(grouping_columns(results, by)))
    names = {name: display_names(results, number) for number, name in enumerate(results.scenarios)}
    own = [group_name(grouping, row, names[row["scenario"]]) or "All seats" for row in rates.iter_rows(named=True)]
    group = pl.format("{}: {}", pl.col("scenario").cast(pl.String), "name") if len(names) > 1 else pl.col("name")
    return rates.with_columns(name=pl.Series(own, dtype=pl.String)).with_columns(group=group)


def rates_section(results: ResultSet, rates: pl.DataFrame, by: Names, band: float) -> Section:
    """The chart has the strongest first, and the table keeps the order of `rates`. `band` is in points."""
    columns, rates = grouping_columns(results, by), _with_groups(results, rates, by)
    title = joined(map(words, columns)) if columns else "scenario"
    figures = {"Win rate": "win_rate"} | ({"With expert": "expert"} if "expert" in rates.columns else {})
    cells = [
        [row["group"], *(RATE.estimate(row, name) for name in figures.values()), f"{row['n']:,}", row["verdict"] or "-"]
        for row in rates.iter_rows(named=True)
    ]
    table = Table("The numbers", [title.capitalize(), *figures, "Seats", "Verdict"], cells, range(1, len(figures) + 2))
    shown = rates.drop_nulls("win_rate").sort("win_rate", descending=True)
    if shown.is_empty():
        return Section(f"Win rates by {title}", "No finished game counts towards these rates.", tables=[table])
    left_out = f" These are the {MAX_CHARTED} strongest; the table has all." if len(shown) > MAX_CHARTED else ""
    chart = interval_chart(shown.head(MAX_CHARTED).drop("expert", strict=False), "group", {}, band / 100)
    return Section(f"Win rates by {title}", READING + left_out, chart, [table])


def both_rates(sides: Sequence[tuple[str, ResultSet, pl.DataFrame]], by: Names, band: float) -> Section:
    """Chart the named result sets' rates on one scale, each group in one row, in the order of the first."""
    tables = [(name, _with_groups(results, rates, by).drop_nulls("win_rate")) for name, results, rates in sides]
    lines = [
        (f"{name}: {rows['scenario'][0]}" if table["scenario"].n_unique() > 1 else name, rows)
        for name, table in tables
        for rows in table.partition_by("scenario")
    ][: len(SERIES)]
    every = list(dict.fromkeys(name for _, rows in lines for name in rows.sort("win_rate", descending=True)["name"]))
    shown = pl.DataFrame({"name": every[:MAX_CHARTED]}, {"name": pl.String}).with_row_index("row")
    series = [
        Series(rows.join(shown, "name"), "win_rate", name, series_mark(at)) for at, (name, rows) in enumerate(lines)
    ]
    if not series:
        return Section("Both", "No finished game counts towards these rates.")
    fairs = {rows["fair"][0] for _, rows in lines}
    plot = Plot(series, RATE, "Win rate", fairs.pop() if len(fairs) == 1 else None, band / 100)
    left_out = f" These are the {MAX_CHARTED} strongest; the tables have all." if len(every) > MAX_CHARTED else ""
    return Section("Win rates of both", f"Each line is a 95% interval.{left_out}", dot_chart(shown["name"], plot))
