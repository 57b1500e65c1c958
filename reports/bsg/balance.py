"""Who wins: decks, matchups, bases, and going first."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from evenkeel.analysis.intervals import BALANCED, TOO_STRONG, TOO_WEAK, UNDECIDED
from evenkeel.analysis.rates import rated_seats, strongest_first
from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.decks import base_of
from evenkeel.simcore.bsg.output.columns import CONTENDER
from evenkeel.simcore.bsg.seating import PAIR
from evenkeel.simcore.study.lineup import Lineup
from evenkeel.simcore.study.results import whole_deals

from ..charts import heat_map, interval_text, percent
from ..sections import MOST_NAMED, TOO_FEW_GAMES, Section, Subject, rates_section, rates_table

NO_MIRRORS = "Mirror matches are left out."
BASE_CAUTION = "A base's rate is that of the decks which bring it, so it says little unless several do."
FIRST_CAUTION = (
    "The player with the least starting influence goes first, so unless the bases are equal, this mixes "
    "the turn order with the base and its deck."
)
BY_LOT = "The bases start level, so a lot chose the first player of turn 1."
_ORDER = {"True": "Went first", "False": "Did not"}


def _contenders(subject: Subject, column: str) -> pl.DataFrame:
    """Win rates among the seats of the decks that the study asks about."""
    return subject.rates_in(rated_seats(subject.results, subject.scenario, [column], ("role", CONTENDER)), column)


def _meetings(subject: Subject) -> Iterator[pl.DataFrame]:
    """A contender's seat once for each other deck at its table."""
    for seats in rated_seats(subject.results, subject.scenario, ["game", "deck", "role"]):
        others = seats.select("game", opponent="deck").unique()
        yield seats.filter(role=CONTENDER).join(others, on="game").filter(pl.col("deck") != pl.col("opponent"))


def _rate_text(row: dict[str, Any]) -> str:
    return f"{percent(row['win_rate'])} ({interval_text(row['low'], row['high'])})"


def _lopsided(rates: pl.DataFrame, verb: str, is_symmetric: bool) -> Iterator[str]:
    """In a symmetric matrix each losing cell is another's winning one, so it is not named again."""
    for verdict, word in ((TOO_STRONG, "Ahead"), (TOO_WEAK, "Behind"))[: 1 if is_symmetric else 2]:
        flagged = rates.filter(verdict=verdict).sort("win_rate", descending=verdict == TOO_STRONG, maintain_order=True)
        named = [
            f"{row['deck']} {verb} {row['opponent']}, {_rate_text(row)}" for row in flagged[:MOST_NAMED].to_dicts()
        ]
        more = f"; and {len(flagged) - MOST_NAMED} more" if len(flagged) > MOST_NAMED else ""
        if named:
            yield f"{word}: {'; '.join(named)}{more}."
    for verdict in (BALANCED, UNDECIDED):
        if count := (rates["verdict"] == verdict).sum():
            yield f"{verdict.capitalize()}: {count} of {len(rates)} cells."


def _matchups_section(subject: Subject, lineup: Lineup) -> Section:
    rates = strongest_first(subject.rates_in(_meetings(subject), "deck", "opponent"))
    if rates.is_empty():
        return Section("Matchups", TOO_FEW_GAMES, findings=[TOO_FEW_GAMES])
    is_duel = subject.results.manifest.study.players == PAIR
    meeting = "against the column's" if is_duel else "when the column's is also at the table"
    return Section(
        title="Matchups",
        reading=f"Each cell is the win rate of the row's deck {meeting}, over its 95% interval. Orange is above fair "
        "and blue below; ▲ and ▼ mark a rate outside the band. With many decks, bold marks those, and the intervals "
        "are in the table.",
        chart=heat_map(rates, "deck", "opponent", {}, subject.band),
        tables=[rates_table(rates, ["deck", "opponent"], {})],
        findings=list(_lopsided(rates, "against" if is_duel else "at a table with", is_duel and not lineup.field)),
    )


def _level_starts(subject: Subject, influences: dict[str, int]) -> Iterator[pl.DataFrame]:
    """The games whose bases all start with the same influence, so that a lot chose the first player."""
    for seats in whole_deals(subject.results, subject.scenario, ["game", "base", "went_first", "win_share"]):
        influence = pl.col("base").replace_strict(influences, return_dtype=pl.Int16)
        yield seats.filter(influence.min().over("game") == influence.max().over("game"))


def _going_first_section(subject: Subject, components: Components, lineup: Lineup) -> Section:
    bases = [components.bases[base_of(components.decks[name])] for name in lineup.lists]
    influences = {base.name: base.starting_influence for base in bases}
    rates = subject.rates("went_first").reverse()
    caution, claims = BY_LOT, {"The player who goes first wins {rate}: {verdict}.": rates}
    if len(set(influences.values())) > 1:
        by_lot = subject.rates_in(_level_starts(subject, influences), "went_first")
        caution = FIRST_CAUTION
        claims = {
            "The player who goes first wins {rate}, which mixes in the bases that start with less influence.": rates,
            "Between bases that start level, where a lot decides, it is {rate}: {verdict}.": by_lot,
        }
    findings = [
        claim.format(rate=_rate_text(row), verdict=row["verdict"])
        for claim, found in claims.items()
        for row in found.filter("went_first").drop_nulls("win_rate").to_dicts()
    ]
    labelled = replace(subject, labels=_ORDER)
    section = rates_section(labelled, "Going first", "went_first", ranked=False, rates=rates, caution=caution)
    return replace(section, findings=findings or [TOO_FEW_GAMES])


def balance_sections(subject: Subject, components: Components, lineup: Lineup) -> Iterator[Section]:
    if len(lineup.lists) > 1:
        field = " Each rate is against the weighted field." if lineup.field else ""
        decks = _contenders(subject, "deck")
        yield rates_section(subject, "Decks", "deck", rates=decks, caution=NO_MIRRORS + field)
        yield _matchups_section(subject, lineup)
    if len({base_of(components.decks[name]) for name in lineup.contenders}) > 1:
        bases = _contenders(subject, "base")
        yield rates_section(subject, "Bases", "base", rates=bases, caution=f"{NO_MIRRORS} {BASE_CAUTION}")
    yield _going_first_section(subject, components, lineup)
