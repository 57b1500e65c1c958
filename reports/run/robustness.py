"""Builds the part of a report that says which findings hold for other bots."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from evenkeel.analysis.robustness.panel import Panel as BotPanel
from evenkeel.analysis.robustness.verdicts import UNKNOWN, Robustness
from evenkeel.analysis.tables.adjusted import SYNERGY
from evenkeel.analysis.tables.findings import Finding
from evenkeel.analysis.tables.head_to_head import AGAINST
from evenkeel.analysis.tables.names import display_names, name_of
from evenkeel.simcore.files.notices import joined

from ..core.document import Fact, Panel, Section, Table
from ..core.dot_chart import Plot, Series, dot_chart, effect_chart
from ..core.labels import Labels, short_labels
from ..core.numbers import CHANGE, GAP, RATE
from ..core.style import Chart, series_mark

MARKS = (
    "A finding holds if every bot's interval lies on its side of fair. It grows or fades with skill if a stronger "
    "bot's gap is surely larger or smaller than a weaker one's, by more than the band. It depends on the bot if some "
    "bot's gap is surely less and no longer outside the band. Otherwise it is not settled, and needs more games."
)


def _bots_chart(rates: pl.DataFrame, factor: str, order: Sequence[str], names: Labels, band: float) -> Chart:
    """Chart each bot's win rate and interval, in a row for each of a factor's values."""
    row = pl.col(factor).replace_strict(order, range(len(order)), return_dtype=pl.Int64)
    tables = rates.filter(pl.col(factor).is_in(order)).with_columns(row=row).partition_by("bot")
    series = [Series(table, "win_rate", table["bot"][0], series_mark(place)) for place, table in enumerate(tables)]
    return dot_chart(short_labels(order, names), Plot(series, RATE, "Win rate", rates["fair"][0], band))


def marked(findings: Sequence[Finding], found: Robustness) -> list[Finding]:
    return [replace(one, sentence=f"{one.sentence} Across bots: {found.mark(one)}.") for one in findings]


def _about(finding: Finding, names: dict[str, str]) -> str:
    parts = [name_of(column, value, names) for column, value in finding.key if column not in (SYNERGY, AGAINST)]
    values = dict(finding.key)
    against = f" against {names.get(values[AGAINST], values[AGAINST])}" if AGAINST in values else ""
    return " with ".join(parts) + against + (" (synergy)" if SYNERGY in values else "")


def _marks_section(findings: Sequence[Finding], found: Robustness, names: dict[str, str]) -> Section:
    rows = []
    for finding in findings:
        sign = math.copysign(1, finding.size)
        gaps = [
            "-" if gap == UNKNOWN else f"{CHANGE.text(sign * gap.size)} ±{GAP.text(gap.reach)}"
            for gap in found.gaps(finding)
        ]
        rows.append([_about(finding, names), found.mark(finding), *gaps])
    own_prefix = re.compile(rf"^{re.escape(found.panel.own_bot)}[:+]")  # the headings would be too wide with it
    headings = [
        "Finding",
        "Across bots",
        *(own_prefix.sub("", member.bot).replace("=", " ") for member in found.members),
    ]
    counts = [f"{mark}: {count}" for mark, count in Counter(row[1] for row in rows).most_common()]
    said = f"Findings by their mark. {'; '.join(counts).capitalize()}." if rows else "There is no finding to check."
    tables = [Table("Points from fair, for each bot", headings, rows, range(2, len(headings)), True)] if rows else []
    return Section("Findings across bots", MARKS, tables=tables, findings=[said])


def _factor_section(factor: str, found: Robustness, names: dict[str, str]) -> Section:
    rates, own, band = found.rates(factor).drop_nulls(factor), found.panel.own_bot, found.own.band
    order = rates.filter(bot=own).sort("win_rate", descending=True, nulls_last=True)[factor].to_list()
    rows = [
        [names.get(value, value), bot, f"{n:,}", RATE.text(rate), RATE.interval(low, high)]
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
        texts = pl.Series([f"{RATE.text(old)} → {RATE.text(new)}" for old, new in gains["usual", "better"].iter_rows()])
        drawn = gains.with_columns(group=groups, text=texts)
        reading = f"The gain when {better} plays it against {own} bots. The more it gains, the more it rewards skill."
        panels.append(
            Panel(effect_chart(drawn, "group", "gain", "Gain in win rate, in points"), reading, "From a better pilot")
        )
        cells = [
            [group, RATE.text(old), RATE.text(new), CHANGE.text(gain), CHANGE.interval(low, high)]
            for group, old, new, gain, low, high in drawn["group", "usual", "better", "gain", "low", "high"].iter_rows()
        ]
        tables.append(
            Table("From a better pilot", [factor.capitalize(), own, better, "Gain", "95% interval"], cells, range(1, 5))
        )
    reading = "Each mark is a win rate when that bot fills the table, and its line the 95% interval."
    drawing = _bots_chart(rates, factor, order, names, band)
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
