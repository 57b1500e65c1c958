"""Charts a table of `win_rates` by any columns."""

import polars as pl

from evenkeel.analysis.experiments.names import group_name
from evenkeel.analysis.tables.group_sums import Grouping
from evenkeel.analysis.tables.names import display_names, words
from evenkeel.analysis.tables.selection import Names, grouping_columns
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.store.results import ResultSet

from ..core.document import Section, Table
from ..core.dot_chart import interval_chart
from ..core.numbers import RATE

MAX_CHARTED = 40
READING = "Each line is a 95% interval. The grey band around fair counts as balanced; ▲ is too strong, and ▼ too weak."


def rates_section(results: ResultSet, rates: pl.DataFrame, by: Names, band: float) -> Section:
    """The chart has the strongest first, and the table keeps the order of `rates`. `band` is in points."""
    grouping, has_several = Grouping(tuple(grouping_columns(results, by))), len(results.scenarios) > 1
    names, rows = (
        {name: display_names(results, number) for number, name in enumerate(results.scenarios)},
        rates.to_dicts(),
    )
    groups = [group_name(grouping, row, names[row["scenario"]]) or "All seats" for row in rows]
    groups = [f"{row['scenario']}: {group}" if has_several else group for row, group in zip(rows, groups, strict=True)]
    title = joined(map(words, grouping.columns)) if grouping.columns else "scenario"
    figures = {"Win rate": "win_rate"} | ({"With expert": "expert"} if "expert" in rates.columns else {})
    cells = [
        [group, *(RATE.estimate(row, name) for name in figures.values()), f"{row['n']:,}", row["verdict"] or "-"]
        for group, row in zip(groups, rows, strict=True)
    ]
    table = Table("The numbers", [title.capitalize(), *figures, "Seats", "Verdict"], cells, range(1, len(figures) + 2))
    shown = (
        rates.with_columns(group=pl.Series(groups, dtype=pl.String))
        .drop_nulls("win_rate")
        .sort("win_rate", descending=True)
    )
    if shown.is_empty():
        return Section(f"Win rates by {title}", "No finished game counts towards these rates.", tables=[table])
    left_out = f" These are the {MAX_CHARTED} strongest; the table has all." if len(shown) > MAX_CHARTED else ""
    chart = interval_chart(shown.head(MAX_CHARTED).drop("expert", strict=False), "group", {}, band / 100)
    return Section(f"Win rates by {title}", READING + left_out, chart, [table])
