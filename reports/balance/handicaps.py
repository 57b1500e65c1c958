"""Builds handicap tables as people read them, and as a page to print."""

from collections.abc import Iterator, Mapping

import polars as pl

from evenkeel.analysis.balancing.handicaps import HandicapsAnswer, HandicapTable
from evenkeel.analysis.balancing.pairings import PAIRING
from evenkeel.analysis.balancing.result import PROPOSED, spreads
from evenkeel.analysis.experiments.names import component_names, group_name
from evenkeel.analysis.tables.group_sums import Grouping
from evenkeel.simcore.files.notices import counted, joined

from ..core.document import Fact, Table
from ..core.numbers import GAP, RATE
from ..core.writing import render_template
from ..experiments.facts import experiment_facts
from ..experiments.sentences import SPREAD
from ..experiments.tables import table_of
from .sentences import check_sentences, furthest, why_not
from .tables import BEFORE_AND_AFTER


def _name(key: str, names: Mapping[str, str]) -> str:
    return group_name(Grouping(("id",)), {"id": key}, names)


def _named_rows(found: HandicapsAnswer) -> pl.DataFrame:
    names, rows = component_names(table.answer.start for table in found.tables), found.rows
    return rows.with_columns(id=pl.Series([_name(key, names) for key in rows["id"]], dtype=pl.String))


def handicap_tables(found: HandicapsAnswer) -> list[Table]:
    """Build a table for each column, with the numbers of players across."""
    counts, tables = [table.players for table in found.tables], []
    for (column,), rows in _named_rows(found).drop_nulls("handicap").group_by("by", maintain_order=True):
        cells = {(name, players): value for name, players, value in rows["id", "players", "handicap"].iter_rows()}
        rows = rows.filter(pl.col("handicap") != 0).sort("id") if column == PAIRING else rows
        lines = [
            [name, *(_cell(cells.get((name, count))) for count in counts)]
            for name in rows["id"].unique(maintain_order=True)
        ]
        headings = [str(column), *(counted(count, "player") for count in counts)]
        title = "Further points for these pairings" if column == PAIRING else f"Points to add by {column}"
        tables.append(Table(title, headings, lines, range(1, len(headings))))
    return [table for table in tables if table.rows]


def _cell(value: int | None) -> str:
    return "-" if value is None else f"{value:+}" if value else "0"


def how_to_use(found: HandicapsAnswer) -> str:
    columns = dict.fromkeys(column for table in found.tables for column in table.paths)
    further = ", and any further points for their pairing" if PAIRING in columns else ""
    start, named = found.tables[0].answer.start, joined(f"their {column}" for column in columns if column != PAIRING)
    return (
        f"Each player adds to their starting score the points for {named}{further}. The tables are for "
        f"{start.study.edition(start.number)}.{start.study.edition_note(start.number, found.rows['id'])}"
    )


def _furthest(table: HandicapTable) -> str:
    """Name each column's win rate that is furthest from fair."""
    names, gap = component_names([table.answer.start]), (pl.col("win_rate") - pl.col("fair")).abs()
    rows = table.rows.drop_nulls("win_rate").filter(gap == gap.max().over("by")).unique("by", maintain_order=True)
    return "; ".join(
        f"{'seat ' if row['by'] == 'seat' else ''}{_name(row['id'], names)} {RATE.estimate(row)}"
        for row in rows.iter_rows(named=True)
    )


def _evidence(table: HandicapTable) -> str:
    answer = table.answer
    if answer.outcome != PROPOSED or not answer.fresh or not (measured := spreads(answer.fresh)):
        return f"With {counted(table.players, 'player')}, no handicap is changed. {why_not(answer)}"
    before, after, _ = measured
    return (
        f"With {counted(table.players, 'player')}, the spread goes from {GAP.text(before.value)} to "
        f"{GAP.text(after.value)} points (interval {GAP.interval(after.low, after.high)}) on "
        f"{answer.fresh.baseline.games:,} fresh games without the handicaps and as many with them. The furthest win "
        f"rate is {furthest(answer)} points from fair. The furthest of each kind: {_furthest(table)}."
    ) + (" " + " ".join(check_sentences(answer)) if answer.check else "")


def evidence_sentences(found: HandicapsAnswer) -> list[str]:
    return [_evidence(table) for table in found.tables]


def evidence_tables(found: HandicapsAnswer) -> Iterator[Table]:
    for (players,), rows in _named_rows(found).group_by("players", maintain_order=True):
        shown = rows.drop("players", "fair").rename({"id": "name"})
        yield table_of(f"Win rates with {players} players, without and with the handicaps", shown, BEFORE_AND_AFTER)


def handicaps_page(found: HandicapsAnswer) -> str:
    start = found.tables[0].answer.start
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
