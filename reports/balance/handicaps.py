"""Handicap tables as people read them, and as a page to print."""

from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.balancing.handicaps import Handicaps, HandicapTable
from evenkeel.analysis.balancing.remedy import PROPOSED, spreads
from evenkeel.analysis.experiments.names import component_names
from evenkeel.analysis.names import joined

from ..document import Fact, Table
from ..experiments.facts import experiment_facts
from ..experiments.sentences import SPREAD, points
from ..experiments.tables import table_of
from ..writing import render_template
from .sentences import furthest, why_not
from .tables import BEFORE_AND_AFTER


def _named_rows(found: Handicaps) -> pl.DataFrame:
    return found.rows.with_columns(pl.col("id").replace(component_names(table.remedy.start for table in found.tables)))


def handicap_tables(found: Handicaps) -> list[Table]:
    """One for each column, with the numbers of players across."""
    counts, tables = [table.players for table in found.tables], []
    for (column,), rows in _named_rows(found).drop_nulls("handicap").group_by("by", maintain_order=True):
        cells = {(name, players): value for name, players, value in rows["id", "players", "handicap"].iter_rows()}
        lines = [
            [name, *(_cell(cells.get((name, count))) for count in counts)]
            for name in rows["id"].unique(maintain_order=True)
        ]
        headings = [str(column), *(f"{count} players" for count in counts)]
        tables.append(Table(f"Points to add by {column}", headings, lines, range(1, len(headings))))
    return tables


def _cell(value: int | None) -> str:
    return "-" if value is None else f"{value:+}" if value else "0"


def how_to_use(found: Handicaps) -> str:
    columns = joined(f"their {column}" for column in found.tables[0].paths)
    return f"Each player adds to their starting score the points for {columns}."


def _evidence(table: HandicapTable) -> str:
    remedy = table.remedy
    if remedy.outcome != PROPOSED or not remedy.fresh or not (measured := spreads(remedy.fresh)):
        return f"With {table.players} players, no handicap is changed. {why_not(remedy)}"
    before, after, _ = measured
    return (
        f"With {table.players} players, the spread goes from {points(before.value, '')} to {points(after.value, '')} "
        f"points (interval {points(after.low, '')} to {points(after.high, '')}) on {remedy.fresh.baseline.games:,} "
        f"fresh games a side. The furthest win rate is {furthest(remedy)} points from fair."
    )


def evidence_sentences(found: Handicaps) -> list[str]:
    return [_evidence(table) for table in found.tables]


def evidence_tables(found: Handicaps) -> Iterator[Table]:
    for (players,), rows in _named_rows(found).group_by("players", maintain_order=True):
        shown = rows.drop("players", "fair").rename({"id": "name"})
        yield table_of(f"Win rates with {players} players, without and with the handicaps", shown, BEFORE_AND_AFTER)


def handicaps_page(found: Handicaps) -> str:
    start = found.tables[0].remedy.start
    scenario = Fact("Scenario", start.scenario.name)
    return render_template(
        "handicaps.html.jinja",
        title=f"{start.game.title}: handicaps",
        description=start.scenario.description,
        use=how_to_use(found),
        bots=start.study.played_by,
        warnings=found.warnings,
        tables=handicap_tables(found),
        evidence=evidence_sentences(found),
        rates=list(evidence_tables(found)),
        facts=[scenario, *(fact for fact in experiment_facts(found.command, start, SPREAD) if fact.name != "Bots")],
    )
