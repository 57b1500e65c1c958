"""Who wins: decks, matchups, bases, and going first."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from evenkeel.analysis.intervals import BALANCED, TOO_STRONG, UNDECIDED
from evenkeel.analysis.rates import rated_seats, strongest_first
from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.decks import base_of
from evenkeel.simcore.bsg.output.columns import CONTENDER
from evenkeel.simcore.bsg.seating import PAIR
from evenkeel.simcore.study.lineup import Lineup

from ..charts import heat_map, interval_text, percent
from ..sections import MOST_NAMED, TOO_FEW_GAMES, Section, Subject, rates_section, rates_table

NO_MIRRORS = "Mirror matches are left out."
BASE_CAUTION = "A base's rate is that of the decks which bring it, so it says little unless several do."
FIRST_CAUTION = (
    "The player with the least starting influence goes first, so unless the bases are equal, this mixes "
    "the turn order with the base and its deck."
)
_ORDER = {"True": "Went first", "False": "Did not"}


def _contenders(subject: Subject, column: str) -> Iterator[pl.DataFrame]:
    """The seats of the decks that the study asks about."""
    return (seats.filter(role=CONTENDER) for seats in rated_seats(subject.results, subject.scenario, [column, "role"]))


def _meetings(subject: Subject) -> Iterator[pl.DataFrame]:
    """A contender's seat once for each other deck at its table."""
    for seats in rated_seats(subject.results, subject.scenario, ["game", "deck", "role"]):
        others = seats.select("game", opponent="deck").unique()
        yield seats.filter(role=CONTENDER).join(others, on="game").filter(pl.col("deck") != pl.col("opponent"))


def _lopsided(rates: pl.DataFrame, verb: str) -> list[str]:
    flagged = rates.filter(verdict=TOO_STRONG)
    named = [
        f"{row['deck']} {verb} {row['opponent']} ({percent(row['win_rate'])}, {interval_text(row['low'], row['high'])})"
        for row in flagged.head(MOST_NAMED).iter_rows(named=True)
    ]
    more = f"; and {len(flagged) - MOST_NAMED} more" if len(flagged) > MOST_NAMED else ""
    counts = {verdict: (rates["verdict"] == verdict).sum() for verdict in (BALANCED, UNDECIDED)}
    rest = [f"{verdict.capitalize()}: {count} of {len(rates)} cells." for verdict, count in counts.items() if count]
    return [f"Favoured: {'; '.join(named)}{more}.", *rest] if named else rest or ["No matchup favours these decks."]


def _matchups_section(subject: Subject) -> Section:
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
        findings=_lopsided(rates, "against" if is_duel else "at a table with"),
    )


def _going_first_section(subject: Subject, components: Components, lineup: Lineup) -> Section:
    influences = {components.bases[base_of(components.decks[name])].starting_influence for name in lineup.lists}
    caution = FIRST_CAUTION if len(influences) > 1 else "The first player of turn 1 was drawn at random."
    rates, labelled = subject.rates("went_first").reverse(), replace(subject, labels=_ORDER)
    findings = [
        f"The player who goes first wins {percent(row['win_rate'])} ({interval_text(row['low'], row['high'])}): "
        f"{row['verdict']}."
        for row in rates.filter("went_first").drop_nulls("win_rate").iter_rows(named=True)
    ]
    section = rates_section(labelled, "Going first", "went_first", ranked=False, rates=rates, caution=caution)
    return replace(section, findings=findings or [TOO_FEW_GAMES])


def balance_sections(subject: Subject, components: Components, lineup: Lineup) -> Iterator[Section]:
    if len(lineup.lists) > 1:
        field = " Each rate is against the weighted field." if lineup.field else ""
        decks = subject.rates_in(_contenders(subject, "deck"), "deck")
        yield rates_section(subject, "Decks", "deck", rates=decks, caution=NO_MIRRORS + field)
        yield _matchups_section(subject)
    if len({base_of(components.decks[name]) for name in lineup.contenders}) > 1:
        bases = subject.rates_in(_contenders(subject, "base"), "base")
        yield rates_section(subject, "Bases", "base", rates=bases, caution=f"{NO_MIRRORS} {BASE_CAUTION}")
    yield _going_first_section(subject, components, lineup)
