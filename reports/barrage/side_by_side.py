"""Builds a report that sets several result sets side by side, such as one for each player count."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from pathlib import Path

import polars as pl

from evenkeel.analysis.barrage.side_by_side import (
    COLUMNS,
    Folders,
    Run,
    measures_side_by_side,
    rates_side_by_side,
    runs_of,
)
from evenkeel.analysis.barrage.tables import components_of
from evenkeel.analysis.stats.verdicts import TOO_STRONG, TOO_WEAK
from evenkeel.analysis.tables.names import words
from evenkeel.analysis.tables.rates import DEFAULT_BAND, checked_band
from evenkeel.simcore.errors import InputError

from ..core.document import Chapter, Document, Fact, Finding, Section, Table
from ..core.numbers import POINTS, RATE, Row, mean_and_margin
from ..core.style import SERIES
from ..core.writing import check_report, write_document
from .charts import series_chart
from .wording import DisplayNames, listed

TITLES = dict(zip(COLUMNS, ("Companies", "Officers", "Seats", "Starting contracts"), strict=True))
READING = (
    "Each mark is a win rate's distance from fair in one run, and its line the 95% interval. Fair is 1 in the number "
    "of players, and the grey band counts as balanced. A seat or a name that a run lacks has no mark."
)
_CONDITIONS: dict[str, Callable[[Run], object]] = {
    "player count": lambda run: run.results.study.players,
    "rule data": lambda run: components_of(run.results, run.scenario),
    "set-up": lambda run: run.results.study.setup,
    "bots": lambda run: run.results.study.bot_weights,
    "fixed values": lambda run: run.results.study.fix,
    "engine version": lambda run: run.results.study.engine_version,
}


def _finding(rows: Sequence[Row], names: DisplayNames) -> Iterator[Finding]:
    """Write one sentence on a name that is out of balance in any run."""
    flagged = [row for row in rows if row["verdict"] in (TOO_STRONG, TOO_WEAK)]
    if flagged:
        worst = max(flagged, key=lambda row: abs(row["win_rate"] - row["fair"]))
        by_verdict: dict[str, list[str]] = {worst["verdict"]: []}
        for row in filter(lambda row: row["n"], rows):
            by_verdict.setdefault(row["verdict"], []).append(f"at {RATE.estimate(row)} with {row['run']}")
        parts = [f"{verdict} {listed(rates)}" for verdict, rates in by_verdict.items()]
        yield Finding(
            f"{names.of(worst)} is {'; '.join(parts)}.",
            size=worst["win_rate"] - worst["fair"],
            verdict=worst["verdict"],
            key=((worst["by"], str(worst["who"])),),
        )


def _rates_section(rates: pl.DataFrame, by: str, labels: Sequence[str], names: DisplayNames, band: float) -> Section:
    rates = rates.filter(by=by).with_columns(
        (pl.col(name) - pl.col("fair")).alias(alias)
        for name, alias in (("win_rate", "lead"), ("low", "lead_low"), ("high", "lead_high"))
    )
    order = pl.col("who") if by == "seat" else -pl.col("lead").mean().over("who")
    rates = rates.sort(order, "who", nulls_last=True, maintain_order=True)
    rates = rates.with_columns(row=pl.col("who").rle_id())
    groups = [list(group.iter_rows(named=True)) for group in rates.partition_by("row")]
    side = [names.of(group[0]) for group in groups]
    cells = [{row["run"]: f"{RATE.estimate(row)}, {row['verdict']}" for row in group} for group in groups]
    rows = [[name, *(found.get(label, "-") for label in labels)] for name, found in zip(side, cells, strict=True)]
    series = [(label, rates.filter(run=label)) for label in labels]
    return Section(
        TITLES[by],
        READING,
        series_chart(side, series, "lead", POINTS, "Points of win rate above or below fair", band),
        [Table("Win rates", [words(by).capitalize(), *labels], rows, range(1, len(labels) + 1))],
        [finding for group in groups for finding in _finding(group, names)] or ["None is surely out of balance."],
    )


def _shape_section(runs: Sequence[Run]) -> Section:
    rows = []
    for (meaning,), found in measures_side_by_side(runs).partition_by("meaning", as_dict=True).items():
        cells = {row["run"]: mean_and_margin(row) for row in found.iter_rows(named=True)}
        rows.append([meaning, *(cells.get(run.label, "-") for run in runs)])
    headings = ["Measure", *(run.label for run in runs)]
    table = Table("Means", headings, rows, range(1, len(headings)), is_open=True)
    return Section("How the game plays", "Each figure is a mean, with its 95% interval.", tables=[table])


def side_by_side_sections(runs: Sequence[Run], band: float) -> list[Section]:
    """Build the sections that compare the runs. `band` is a fraction."""
    if len(runs) > len(SERIES):
        raise InputError(f"A report sets at most {len(SERIES)} scenarios side by side, and these hold {len(runs)}.")
    rates, names = (
        rates_side_by_side(runs, band),
        DisplayNames(*(components_of(run.results, run.scenario) for run in runs)),
    )
    labels = [run.label for run in runs]
    return [*(_rates_section(rates, by, labels, names, band) for by in COLUMNS), _shape_section(runs)]


def _warnings(runs: Sequence[Run]) -> Iterator[str]:
    differing = [name for name, of in _CONDITIONS.items() if any(of(a) != of(b) for a, b in combinations(runs, 2))]
    if len(differing) > 1:
        yield f"These runs differ in {listed(differing)}, so a gap between two may come from any of those."
    for run in runs:
        if not run.results.is_complete:
            yield f"The run of {run.label} is not finished, so it counts only the games played so far."
        if run.results.study.setup != "assigned":
            yield f"In {run.label}, seats are not rotated, so a company's or an officer's rate includes its seat's."
        yield from run.results.study.scenarios[run.scenario].cautions


def write_side_by_side(
    result_sets: Folders, path: str | os.PathLike[str], *, band: float = DEFAULT_BAND, force: bool = False
) -> Path:
    """Write one report on several result sets of Barrage, as HTML, or as Markdown if `path` ends in `.md`.

    >>> write_side_by_side(["results/two", "results/three", "results/four"], "players.html")
    """
    path, runs = check_report(path, None, force), runs_of(result_sets)
    sections = side_by_side_sections(runs, checked_band(band))
    findings = [finding for section in sections for finding in section.findings if isinstance(finding, Finding)]
    bots = sorted({bot for run in runs for bot in run.results.study.bots})
    games = "; ".join(f"{run.label}: {run.results.manifest.games_stored(run.scenario):,} games" for run in runs)
    played = {run.label: run.results.study.edition(run.scenario) for run in runs}
    editions = set(played.values())
    if len(editions) > 1:
        editions = {"; ".join(f"{edition} in {label}" for label, edition in played.items())}
    document = Document(
        title="Barrage, side by side",
        lead=f"{games}. Played by {listed(bots)} bots, under {editions.pop()}. "
        "Other players may rank things differently.",
        warnings=list(_warnings(runs)),
        summary=[
            f"A win rate within {band:g} points of fair counts as balanced. A verdict needs the whole 95% interval "
            "outside or inside that range, with a margin for flukes among the names compared in its run. Runs are "
            "never pooled."
        ],
        findings=sorted(findings, key=lambda finding: -abs(finding.size)),
        chapters=[Chapter("Run by run", sections)],
        facts=[Fact("Commands", list(dict.fromkeys(run.results.command for run in runs)), is_command=True)],
    )
    return write_document(document, path, force=force)
