"""The part of a report that says which findings hold for other bots."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from evenkeel.analysis.robustness.panel import Panel as BotPanel
from evenkeel.analysis.robustness.verdicts import UNKNOWN, Robustness
from evenkeel.analysis.tables.adjusted import SYNERGY
from evenkeel.analysis.tables.findings import Finding
from evenkeel.analysis.tables.head_to_head import AGAINST
from evenkeel.analysis.tables.names import display_names, joined, name_of

from ..core.charts import interval_text, percent, short_labels
from ..core.document import Fact, Panel, Section, Table
from ..core.style import GREY, PALE, SERIES, SERIES_MARKERS, WIDTH_INCHES, chart
from ..experiments.charts import change_chart
from ..experiments.sentences import points

MARKS = (
    "A finding holds if every bot's interval lies on its side of fair. It grows or fades with skill if a stronger "
    "bot's gap is surely larger or smaller than a weaker one's, by more than the band. It depends on the bot if some "
    "bot's gap is surely less and no longer outside the band. Otherwise it is not settled, and needs more games."
)


@chart
def bots_chart(rates: pl.DataFrame, factor: str, order: Sequence[str], names: Mapping[str, str], band: float) -> Figure:
    """A row for each of a factor's values, with each bot's win rate and interval."""
    tables, fair = rates.filter(pl.col(factor).is_in(order)).partition_by("bot"), rates["fair"][0]
    row_height = 0.085 * len(tables) + 0.14
    figure = Figure(figsize=(WIDTH_INCHES, 1.3 + row_height * len(order)), layout="constrained")
    axes = figure.subplots()
    axes.axvspan(fair - band, fair + band, color=PALE, linewidth=0, zorder=0)
    axes.axvline(fair, color=GREY, linewidth=1, zorder=1)
    axes.hlines(np.arange(1, len(order)) - 0.5, 0, 1, transform=axes.get_yaxis_transform(), color=PALE, linewidth=1)
    handles = []
    for place, table in enumerate(tables):
        rows = np.array([order.index(value) for value in table[factor]]) + 0.8 * ((place + 0.5) / len(tables) - 0.5)
        colour, marker = SERIES[place % len(SERIES)], SERIES_MARKERS[place % len(SERIES_MARKERS)]
        axes.hlines(rows, table["low"], table["high"], color=colour, linewidth=1.3)
        handles += axes.plot(table["win_rate"].to_numpy(), rows, marker, color=colour, markersize=4.5)
    axes.set(ylim=(len(order) - 0.5, -0.5), xlabel="Win rate")
    axes.set_yticks(range(len(order)), short_labels(order, names))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    bots = short_labels([table["bot"][0] for table in tables], {})
    figure.legend(handles, bots, loc="outside upper center", ncols=3, frameon=False, fontsize=9)
    return figure


def marked(findings: Sequence[Finding], found: Robustness) -> list[Finding]:
    return [replace(one, sentence=f"{one.sentence} Across bots: {found.mark(one)}.") for one in findings]


def _about(finding: Finding, names: dict[str, str]) -> str:
    parts = [name_of(column, value, names) for column, value in finding.key if column not in (SYNERGY, AGAINST)]
    values = dict(finding.key)
    against = f" against {names.get(values[AGAINST], values[AGAINST])}" if AGAINST in values else ""
    return " with ".join(parts) + against + " (synergy)" * (SYNERGY in values)


def _marks_section(findings: Sequence[Finding], found: Robustness, names: dict[str, str]) -> Section:
    rows = []
    for finding in findings:
        sign = math.copysign(1, finding.size)
        gaps = [
            "-" if gap == UNKNOWN else f"{points(sign * gap.size)} ±{100 * gap.reach:.1f}"
            for gap in found.gaps(finding)
        ]
        rows.append([_about(finding, names), found.mark(finding), *gaps])
    kin = re.compile(rf"^{re.escape(found.panel.own_bot)}[:+]")  # the headings would be too wide with it
    headings = ["Finding", "Across bots", *(kin.sub("", member.bot).replace("=", " ") for member in found.members)]
    counts = [f"{mark}: {count}" for mark, count in Counter(row[1] for row in rows).most_common()]
    said = f"Findings by their mark. {'; '.join(counts).capitalize()}." if rows else "There is no finding to check."
    tables = [Table("Points from fair, for each bot", headings, rows, range(2, len(headings)), True)] * bool(rows)
    return Section("Findings across bots", MARKS, tables=tables, findings=[said])


def _factor_section(factor: str, found: Robustness, names: dict[str, str]) -> Section:
    rates, own, band = found.rates(factor).drop_nulls(factor), found.panel.own_bot, found.own.band
    order = rates.filter(bot=own).sort("win_rate", descending=True, nulls_last=True)[factor].to_list()
    rows = [
        [names.get(value, value), bot, f"{n:,}", percent(rate), interval_text(low, high)]
        for value, bot, n, rate, low, high in rates.select(factor, "bot", "n", "win_rate", "low", "high").iter_rows()
    ]
    tables = [
        Table("The numbers", [factor.capitalize(), "Bot", "Seats", "Win rate", "95% interval"], rows, range(2, 5))
    ]
    agreement = [
        f"{bot} {value:.2f}"
        for bot, value in found.rank_correlations(factor).items()
        if bot != own and value is not None
    ]
    said = (
        [f"Rank correlation with {own}'s order, where 1 is the same order: {joined(agreement)}."] if agreement else []
    )
    panels = []
    if (gains := found.gains(factor)) is not None and len(gains):
        groups, better = pl.Series([names.get(value, str(value)) for value in gains[factor]]), gains["bot"][0]
        texts = pl.Series([f"{percent(old)} → {percent(new)}" for old, new in gains["usual", "better"].iter_rows()])
        drawn = gains.with_columns(group=groups, text=texts, difference="gain", verdict=pl.lit("little change"))
        reading = f"The gain when {better} plays it against {own} bots. The more it gains, the more it rewards skill."
        panels.append(Panel(change_chart(drawn, "Gain in win rate, in points", 0), reading, "From a better pilot"))
        cells = [
            [group, percent(old), percent(new), points(gain), f"{points(low)} to {points(high)}"]
            for group, old, new, gain, low, high in drawn["group", "usual", "better", "gain", "low", "high"].iter_rows()
        ]
        tables.append(
            Table("From a better pilot", [factor.capitalize(), own, better, "Gain", "95% interval"], cells, range(1, 5))
        )
    reading = "Each mark is a win rate when that bot fills the table, and its line the 95% interval."
    drawing = bots_chart(rates, factor, order, names, band)
    return Section(f"Each {factor} across bots", reading, drawing, tables, said, panels)


def robustness_sections(findings: Sequence[Finding], found: Robustness) -> list[Section]:
    results = found.own.results
    names = display_names(results, found.own.scenario)
    factors = [factor for factor in results.game.factors if (factor,) in found.own.rates]
    return [_marks_section(findings, found, names), *(_factor_section(factor, found, names) for factor in factors)]


def panel_caveats(panel: BotPanel) -> list[Fact]:
    others = [(member.bot, results) for member, results in panel.members if member.folder and member.role != "pilot"]
    checks = joined(f"{bot} ({results.manifest.games:,} games)" for bot, results in others)
    return [Fact("Who played", f"The figures are {panel.own_bot}'s. Each finding is checked with {checks}.")]
