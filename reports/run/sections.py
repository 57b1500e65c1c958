"""Defines the pieces that a game builds its report from."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import polars as pl

from evenkeel.analysis.stats.verdicts import (
    DEPENDS_ON_SKILL,
    OUTSIDE_BAND,
    TOO_EASY,
    TOO_STRONG,
    UNDECIDED,
    WITHIN_BAND,
)
from evenkeel.analysis.tables.balance_tables import BalanceTables
from evenkeel.analysis.tables.columns import TIES
from evenkeel.analysis.tables.counted_seats import association_note, verdict_words
from evenkeel.analysis.tables.rates import selected_rates, strongest_first
from evenkeel.analysis.tables.selection import Selection
from evenkeel.simcore.store.results import ResultSet

from ..core.charts import heat_map
from ..core.document import Panel as Panel
from ..core.document import Section as Section
from ..core.document import Table as Table
from ..core.dot_chart import interval_chart
from ..core.labels import Labels, label_of
from ..core.numbers import RATE, Row

MAX_NAMED = 3
TOO_FEW_GAMES = "There are too few games to tell."


@dataclass(frozen=True)
class Subject:
    """This is one scenario of a result set, as a game's report sections see it."""

    results: ResultSet
    scenario: int
    band: float
    """It is a fraction, not points."""
    labels: Labels = field(default_factory=dict)
    comparisons: int = 0
    """The whole report makes this many. A verdict is corrected for them, or for its table's rows if they are more."""
    balance: BalanceTables | None = None
    """This holds what the report has worked out already."""

    @property
    def fair(self) -> float:
        return Selection(self.results, []).fair(self.scenario)

    def rates(self, *columns: str) -> pl.DataFrame:
        if self.balance and columns in self.balance.rates:
            return self.balance.rates[columns]
        return selected_rates(Selection(self.results, columns), self.scenario, self.band, self.comparisons)

    def notes(self, rates: pl.DataFrame, columns: Sequence[str]) -> list[str]:
        """Say why these rates have no verdicts, and which of them depend on the edition."""
        study, values = self.results.study, [value for column in columns for value in rates[column]]
        notes = association_note(study, self.scenario, columns), study.edition_note(self.scenario, values).strip()
        return [note for note in notes if note]


def rates_table(rates: pl.DataFrame, columns: Sequence[str], labels: Labels) -> Table:
    headings = [column.replace("_", " ").capitalize() for column in columns]
    rows = [
        [
            *(label_of(row[column], labels) for column in columns),
            f"{row['n']:,}",
            RATE.text(row["win_rate"]),
            RATE.interval(row["low"], row["high"]),
            *([RATE.estimate(row, "expert") if row["expert"] is not None else "-"] if "expert" in row else []),
            *([RATE.text(row[TIES])] if TIES in row else []),
            row["verdict"],
        ]
        for row in rates.iter_rows(named=True)
    ]
    headings += [
        "Seats",
        "Win rate",
        "95% interval",
        *(["With expert"] if "expert" in rates.columns else []),
        *(["Ties"] if TIES in rates.columns else []),
        "Verdict",
    ]
    return Table("The numbers", headings, rows, range(len(columns), len(headings) - 1))


def _with_expert(row: Row) -> str:
    if row.get("expert") is None:
        return ""
    return f"; with expert {RATE.text(row['expert'])}, {RATE.interval(row['expert_low'], row['expert_high'])}"


def _findings(rates: pl.DataFrame, columns: Sequence[str], labels: Labels) -> list[str]:
    """Name the flagged groups, the furthest from fair first, and count the rest."""
    sentences = []
    for verdict in (*OUTSIDE_BAND, DEPENDS_ON_SKILL):
        flagged = rates.filter(pl.col("verdict") == verdict).sort(
            "win_rate", descending=verdict in (TOO_STRONG, TOO_EASY)
        )
        named = [
            f"{' with '.join(label_of(row[column], labels) for column in columns)} "
            f"({RATE.text(row['win_rate'])}, {RATE.interval(row['low'], row['high'])}"
            f"{_with_expert(row)})"
            for row in flagged.head(MAX_NAMED).iter_rows(named=True)
        ]
        more = f"; and {len(flagged) - MAX_NAMED} more" if len(flagged) > MAX_NAMED else ""
        if named:
            sentences.append(f"{verdict.capitalize()}: {'; '.join(named)}{more}.")
    for verdict in (*WITHIN_BAND, UNDECIDED):
        if count := (rates["verdict"] == verdict).sum():
            sentences.append(f"{verdict.capitalize()}: {count} of {len(rates)}.")
    return sentences


def rates_section(
    subject: Subject,
    title: str,
    column: str,
    *,
    ranked: bool = True,
    caution: str = "",
    rates: pl.DataFrame | None = None,
) -> Section:
    """Build the section on win rates by one column: those of the seats that count, unless `rates` gives others."""
    rates = subject.rates(column) if rates is None else rates
    if rates.is_empty():
        return Section(title, findings=[TOO_FEW_GAMES])
    rates = strongest_first(rates) if ranked else rates
    within = verdict_words(subject.results.study, ()).within
    return Section(
        title=title,
        reading=f"Each mark is a win rate, and its line the 95% interval. The grey band counts as {within}. {caution}",
        chart=interval_chart(rates, column, subject.labels, subject.band),
        tables=[rates_table(rates, [column], subject.labels)],
        findings=[*_findings(rates, [column], subject.labels), *subject.notes(rates, [column])],
        is_on_balance=column == "went_first" or bool(subject.balance and column in subject.balance.model.values),
    )


def matrix_section(subject: Subject, title: str, across: str, down: str) -> Section:
    """Build the section on win rates by every combination of two columns."""
    rates = strongest_first(subject.rates(across, down))
    return Section(
        title=title,
        reading="Each cell is a win rate over its 95% interval. Orange is above fair and blue below; "
        "▲ marks too strong and ▼ too weak.",
        chart=heat_map(rates, down, across, subject.labels, subject.band),
        tables=[rates_table(rates, [across, down], subject.labels)],
        findings=[*_findings(rates, [across, down], subject.labels), *subject.notes(rates, [across, down])],
    )
