"""Says what a balance report says first: its verdict, what it cannot conclude, and what it rests on."""

import math
from collections.abc import Iterator

import polars as pl

from evenkeel.analysis.stats.intervals import MANY_DEALS, t_quantile
from evenkeel.analysis.stats.verdicts import ASSOCIATION, DEPENDS_ON_SKILL, UNDECIDED
from evenkeel.analysis.tables.balance_tables import BalanceTables, Columns
from evenkeel.analysis.tables.counted_seats import association_note, counted_seats, verdict_words
from evenkeel.analysis.tables.findings import Finding
from evenkeel.analysis.tables.names import plural, words
from evenkeel.analysis.tables.ranking import IS_DISPUTED, IS_FLAGGED, balance_rates
from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.store.results import ResultSet

from ..core.document import Fact
from ..core.numbers import GAP, RATE


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def _tally(balance: BalanceTables, test: pl.Expr) -> list[str]:
    """Count the rows that pass the test in each table, as in "2 of 4 companies"."""

    def kind(columns: Columns) -> str:
        return "pairings" if len(columns) > 1 else words(plural(columns[0])).replace("went firsts", "turn orders")

    counts = ((columns, len(rates.filter(test)), len(rates)) for columns, rates in balance_rates(balance).items())
    return [f"{count} of {total} {kind(columns)}" for columns, count, total in counts if count]


def _games_needed(balance: BalanceTables) -> str:
    """Intervals narrow with the root of the games. The aim is half the band's reach."""
    results, tables = balance.results, balance_rates(balance).values()
    undecided = pl.concat(rates.filter(verdict=UNDECIDED).select("n", "low", "high") for rates in tables)
    reach, games = max(undecided["high"] - undecided["low"]) / 2, results.manifest.games_stored(balance.scenario)
    if min(undecided["n"]) < MANY_DEALS:
        return "Some have too few games to tell anything."
    widened = reach * t_quantile(math.inf, balance.comparisons) / t_quantile(math.inf)
    if not balance.band or widened < balance.band / 2:
        return "They lie near the band's edge."
    needed = float(f"{games * (2 * widened / balance.band) ** 2:.2g}")
    return (
        f"Their intervals reach up to {GAP.text(reach)} points either way; about {needed:,.0f} games would settle all "
        f"but those near the band's edge."
    )


def verdict(balance: BalanceTables, findings: list[Finding]) -> str:
    flagged, undecided = _tally(balance, IS_FLAGGED), _tally(balance, pl.col("verdict") == UNDECIDED)
    if not any(rates["n"].sum() for rates in balance_rates(balance).values()):
        return "No game was played to the end, so this report can conclude nothing about balance."
    within = verdict_words(balance.results.study, ()).within
    if flagged:
        sentences = [
            f"{'Out of balance' if balance.results.study.target is None else 'Off target'}: {joined(flagged)}."
        ]
    elif any(finding.verdict != DEPENDS_ON_SKILL for finding in findings):
        sentences = ["No overall win rate is shown to be out of balance, but the findings below are."]
    else:
        sentences = [
            "Nothing is shown to be out of balance" + (", which does not mean that all is fair." if undecided else ".")
        ]
    if disputed := _tally(balance, IS_DISPUTED):
        sentences.append(f"Depends on skill, as expert finds otherwise: {joined(disputed)}.")
    if balanced := _tally(balance, pl.col("verdict") == within):
        sentences.append(f"Shown to be {within}: {joined(balanced)}.")
    return " ".join(sentences)


def undecided_sentences(balance: BalanceTables) -> Iterator[str]:
    if undecided := _tally(balance, pl.col("verdict") == UNDECIDED):
        yield f"This report cannot conclude either way about {joined(undecided)}. {_games_needed(balance)}"
    if chosen := _tally(balance, pl.col("verdict") == ASSOCIATION):
        study = balance.results.study
        notes = (association_note(study, balance.scenario, columns) for columns in balance.rates)
        yield f"It gives no verdict on {joined(chosen)}. {next(filter(None, notes))}"


def lead(results: ResultSet, band: float) -> str:
    study, games = results.study, sum(shard.count for shard in results.manifest.shards)
    scenarios = f" in {len(study.scenarios)} scenarios" if len(study.scenarios) > 1 else ""
    even = counted_seats(study).fair
    fair = RATE.text(even) if even else "the mean of the players, as the Automa's seats do not count"
    if study.has_field:
        fair += " for a deck and the tested decks' average for anything else, such as a seat"
    aim = f"A fair win rate is {fair}" if study.target is None else f"The players ought to win {fair} of games"
    return (
        f"{counted(games, 'game')} of {counted(study.players, 'player')}{scenarios}, under {study.editions}. {aim}, "
        f"and {'one' if study.target is None else 'a rate'} within {100 * band:g} points of it counts as "
        f"{verdict_words(study, ()).within}. That range is called the band."
    )


def partial_warnings(results: ResultSet) -> Iterator[str]:
    if not results.is_complete:
        stored, asked = sum(shard.count for shard in results.manifest.shards), results.manifest.games
        yield (
            f"This run is not finished: it has {stored:,} of {asked * len(results.scenarios):,} games, and the report "
            "can conclude nothing from the rest. Run the command at the end into the same folder to finish it."
        )


def caveats(results: ResultSet) -> list[Fact]:
    bots = list(results.study.bot_weights)
    if len(bots) > 1:
        mixed = f"These games mix the {joined(bots)} bots. A finding pools them, and may not hold for each bot alone."
        return [Fact("Who played", mixed)]
    check = f"{results.command} --across-bots"
    if results.check:
        games = counted(sum(shard.count for shard in results.check.manifest.shards), "game")
        checked = (
            f"The figures are {bots[0]}'s. The stronger bot expert played the first {games} again, and nothing is "
            "called too strong or too weak where it disagrees. Other styles of play may still rank things differently."
        )
        return [Fact("Who played", checked), Fact("To check", check, is_command=True)]
    rests = (
        f"This report rests on one bot, {bots[0]}. A bot's blind spot looks just like an imbalance, so check a finding "
        "with other bots before you change the game."
    )
    return [Fact("Who played", rests), Fact("To check", check, is_command=True)]


def method(comparisons: int) -> str:
    return (
        "Intervals are 95%, and allow for games that share a deal. A finding needs the whole interval to lie outside "
        f"the band, with a margin for flukes among all {comparisons:,} comparisons of lineups and seats in this "
        "report. Inside the band is balanced. Across its edge is undecided."
    )
