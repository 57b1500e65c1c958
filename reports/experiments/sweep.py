"""Builds the report of a sweep."""

import polars as pl

from evenkeel.analysis.experiments.names import component_names, group_name
from evenkeel.analysis.experiments.sweep import SweepAnswer
from evenkeel.analysis.tables.group_sums import Grouping

from ..core.document import Chapter, Document, Panel, Section
from ..core.style import SERIES
from .charts import curves, grid_chart, small_curves
from .facts import experiment_facts, lead_for
from .sentences import SPREAD, sweep_sentences
from .tables import MEANS, RATES, SPREADS, named, table_of

MAX_GRIDS = 4
MAX_ROWS = 3000
METHOD = "Every point plays the same deals. A crossing is read from straight lines between the points."


def _in_order(rates: pl.DataFrame) -> list[str]:
    """List the groups. If a chart has no room for all, those whose win rates range most come first."""
    ranges = rates.group_by("group", maintain_order=True).agg(pl.max("win_rate") - pl.min("win_rate"))
    if len(ranges) > len(SERIES):
        ranges = ranges.sort("win_rate", descending=True, nulls_last=True, maintain_order=True)
    return ranges["group"].to_list()


def rates_section(sweep: SweepAnswer, grouping: Grouping) -> Section:
    names, paths = component_names(point.arm for point in sweep.points), list(sweep.paths)
    rates, title = named(sweep.rates_by(grouping), grouping, names), f"Win rates by {grouping.title}"
    if rates.is_empty():
        return Section(title, "No game counts towards these rates.")
    movers = [
        group_name(grouping, dict(zip(grouping.columns, key, strict=True)), names) for key in sweep.movers(grouping)
    ]
    groups = list(dict.fromkeys([*movers, *_in_order(rates)]))
    tables = [table_of("The numbers", rates.head(MAX_ROWS).rename({"group": grouping.title}), RATES)]
    if len(paths) > 1:
        reading = "Win rates in percent. Orange is above fair and blue below; a dark line runs where fair is crossed."
        grids = [
            Panel(grid_chart(rates.filter(group=group), paths, "win_rate", sweep.fair(grouping)), reading, group)
            for group in (movers or groups[:1])[:MAX_GRIDS]
        ]
        return Section(title, tables=tables, panels=grids)
    shown = groups[: len(SERIES)]
    crossings = named(sweep.crossings_by(grouping), grouping, names).filter(pl.col("group").is_in(shown))
    reading = (
        "Each shade is a 95% interval. A ring marks where a win rate crosses fair; the grey band counts as balanced."
    )
    if len(groups) > len(shown):
        reading += f" These are the {len(shown)} that move most; the table has all."
    drawn = pl.concat(rates.filter(group=group) for group in shown)
    return Section(title, reading, curves(drawn, crossings, paths[0], sweep.fair(grouping), sweep.band), tables)


def _balance_section(sweep: SweepAnswer) -> Section:
    spreads, paths, reading = sweep.balance, list(sweep.paths), f"{SPREAD} It is in points."
    tables = [table_of("The numbers", spreads, SPREADS)]
    if len(paths) > 1:
        grids = [
            Panel(grid_chart(rows, paths, "spread", None), reading, f"Spread by {rows['by'][0]}")
            for rows in spreads.partition_by("by")
        ]
        return Section("Balance", tables=tables, panels=grids)
    in_points = spreads.with_columns(pl.col("spread", "low", "high") * 100, by="Spread by " + pl.col("by"))
    return Section("Balance", reading, small_curves(in_points, paths[0], "by", "spread"), tables)


def _shape_section(sweep: SweepAnswer) -> Section:
    shape, paths = sweep.shape, list(sweep.paths)
    tables = [table_of("The numbers", shape, MEANS)]
    if len(paths) > 1 or shape.is_empty():
        return Section("How the game plays", "The mean of each measure at each point.", tables=tables)
    reading = "The mean of each measure, with its 95% interval. Each chart has its own scale."
    return Section("How the game plays", reading, small_curves(shape, paths[0], "measure", "mean"), tables)


def sweep_document(sweep: SweepAnswer) -> Document:
    first = sweep.points[0].arm
    sections = [
        *(rates_section(sweep, one) for one in sweep.groupings),
        _balance_section(sweep),
        _shape_section(sweep),
    ]
    varied = " and ".join(sweep.paths)
    return Document(
        title=f"{first.game.title}: a sweep",
        lead=lead_for(first, f"{varied} at {len(sweep.points)} points, with {first.games:,} games at each."),
        warnings=sweep.warnings,
        summary=[*sweep_sentences(sweep), SPREAD],
        chapters=[Chapter("The evidence", sections)],
        facts=experiment_facts(sweep.command, first, METHOD),
    )
