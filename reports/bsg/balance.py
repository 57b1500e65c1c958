"""Who wins: decks, matchups, bases, and going first."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from evenkeel.analysis.bsg import BsgTables
from evenkeel.analysis.bsg.matchups import BY_LOT
from evenkeel.analysis.stats.verdicts import BALANCED, DEPENDS_ON_SKILL, TOO_STRONG, TOO_WEAK, UNDECIDED
from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.seating import PAIR
from evenkeel.simcore.game.lineup import Lineup

from ..core.charts import heat_map
from ..core.document import Finding, Section
from ..core.dot_chart import interval_chart
from ..core.numbers import RATE
from ..run.sections import Subject, rates_section, rates_table
from .wording import ASSOCIATION, listed, table, too_few

BASE_CAUTION = f"{ASSOCIATION}: a base's rate is that of the decks which bring it."
FIRST_CAUTION = (
    "The player with the least starting influence goes first, so a rate over all games mixes the turn order with the "
    "base and its deck. Where the bases start level it is drawn by lot, and that rate is its effect alone."
)


def decks_section(subject: Subject, tables: BsgTables, lineup: Lineup) -> Section:
    field = "Each rate is against the whole field, as weighted." if lineup.field else ""
    return rates_section(subject, "Decks", "deck", rates=tables.decks(), caution=field)


def _lopsided(rates: pl.DataFrame, verb: str, is_symmetric: bool) -> Iterator[str]:
    """In a symmetric matrix each losing cell is another's winning one, so it is not named or counted again."""
    for verdict, word in ((TOO_STRONG, "Ahead"), (TOO_WEAK, "Behind"))[: 1 if is_symmetric else 2]:
        flagged = rates.filter(verdict=verdict).sort("win_rate", descending=verdict == TOO_STRONG, maintain_order=True)
        cells = [
            f"{row['deck']} {verb} {row['opponent']}, {RATE.estimate(row, 'win_rate')}" for row in flagged.to_dicts()
        ]
        if cells:
            yield f"{word}: {listed(cells)}."
    rates = rates.filter(pl.col("deck") < pl.col("opponent")) if is_symmetric else rates
    for verdict in (DEPENDS_ON_SKILL, BALANCED, UNDECIDED):
        if count := (rates["verdict"] == verdict).sum():
            yield f"{verdict.capitalize()}: {count:,} of {len(rates):,} matchups."


def _cycles(tables: BsgTables) -> Iterator[str]:
    cycles = tables.cycles()
    for first, second, third, _ in cycles.head(1).iter_rows():
        others = f" It is the clearest of {len(cycles):,} such circles." if len(cycles) > 1 else ""
        yield f"Rock, paper, scissors: {first} beats {second}, which beats {third}, which beats {first}.{others}"


def matchups_section(subject: Subject, tables: BsgTables, lineup: Lineup) -> Section:
    rates = tables.matchups()
    if rates["win_rate"].drop_nulls().is_empty():
        return too_few("Matchups")
    is_duel = subject.results.study.players == PAIR
    is_symmetric = is_duel and not lineup.field
    meeting = "against the column's" if is_duel else "when the column's is also at the table"
    return Section(
        title="Matchups",
        reading=f"Each cell is the win rate of the row's deck {meeting}, over its 95% interval. Orange is above fair "
        "and blue below; ▲ and ▼ mark a rate outside the band. With many decks, bold marks those, and the intervals "
        "are in the table.",
        chart=heat_map(rates, "deck", "opponent", {}, subject.band),
        tables=[rates_table(rates, ["deck", "opponent"], {})],
        findings=[
            *_lopsided(rates, "against" if is_duel else "at a table with", is_symmetric),
            *(_cycles(tables) if is_symmetric else ()),
        ],
    )


def bases_section(subject: Subject, tables: BsgTables, components: Components) -> Section:
    bases = tables.bases()
    section = rates_section(subject, "Bases", "base", rates=bases, caution=BASE_CAUTION)
    if bases.is_empty():
        return section
    with_text = {base.name for base in components.bases.values() if base.effect}
    uses = table(
        "Their decks, and how often their text does something",
        bases.with_columns(pl.col("decks").list.join("; ")),
        {
            "Base": "base",
            "Decks": "decks",
            "Games in which its text is used": lambda row: (
                RATE.estimate(row, "used") if row["base"] in with_text else "-"
            ),
        },
    )
    alone = (bases["decks"].list.len() == 1).sum()
    caution = (
        [f"{alone} of {len(bases)} bases are in one deck only, so their rates are just those decks'."] if alone else []
    )
    return replace(section, tables=[*section.tables, uses], findings=[*section.findings, *caution])


def going_first_section(subject: Subject, tables: BsgTables) -> Section:
    has_field = subject.results.study.has_field

    def wins(row: dict[str, Any]) -> str:
        rate = RATE.estimate(row, "win_rate")
        rate += f", or with expert {RATE.estimate(row, 'expert')}" if row.get("expert") is not None else ""
        if has_field:
            return f"a contender that goes first wins {rate}, and contenders win {row['fair']:.1%} of all such games"
        return f"the player who goes first wins {rate}"

    rates = tables.going_first().drop_nulls("win_rate")
    if rates.is_empty():
        return too_few("Going first")
    findings: list[str | Finding] = [
        Finding(
            f"Where it is drawn by lot, {wins(row)}: {row['verdict']}.",
            row["win_rate"] - row["fair"],
            row["verdict"],
            (("went_first", "true"),),
        )
        if row["games"] == BY_LOT
        else f"Over all games, {wins(row)}. {ASSOCIATION}: it mixes in the bases that start with less influence."
        for row in rates.reverse().iter_rows(named=True)
    ]
    if BY_LOT not in rates["games"]:
        findings.append(
            "No game had bases that all start level, so going first cannot be measured alone. A mirror can."
        )
    labels = {games: games.capitalize() for games in rates["games"]}
    return Section(
        title="Going first",
        reading=f"Each mark is the win rate of {'a contender as ' if has_field else ''}the first player "
        f"of turn 1, and its line the 95% interval. The grey band counts as balanced. {FIRST_CAUTION}",
        chart=interval_chart(rates, "games", labels, subject.band),
        tables=[rates_table(rates, ["games"], labels)],
        findings=findings,
        is_on_balance=True,
    )
