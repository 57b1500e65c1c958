"""Compares what a search found with the starting deck, on deals that the search never saw."""

from dataclasses import dataclass

import polars as pl

from evenkeel.simcore.bsg.data.components import DeckTable
from evenkeel.simcore.bsg.decks import NamedDeck, cards_of

from ...tables.columns import difference_columns, numbers
from .card_sums import CardUsage, Pairs, blocks_of
from .deck_trials import DeckTrials, Version

CONFIRMED, CONTRADICTED, CANNOT_TELL = "confirmed", "contradicted", "cannot tell"


@dataclass(frozen=True)
class Check:
    """Holds the win rates of the starting deck and the new one, which are None if too few games finished."""

    bots: str
    seed: int
    n: int
    baseline: float | None
    changed: float | None
    difference: float | None
    low: float | None
    high: float | None

    @property
    def verdict(self) -> str:
        if self.low is None or self.high is None or self.low <= 0 <= self.high:
            return CANNOT_TELL
        return CONFIRMED if self.low > 0 else CONTRADICTED


def check(
    trials: DeckTrials, start: NamedDeck, found: DeckTable, deals: int, bots: str, seed: int
) -> tuple[Check, pl.DataFrame]:
    """Return the comparison, and the usage of each card of the starting deck."""
    held, played = list(cards_of(start.deck)), range(deals)
    versions = [Version(start.deck, start.deck, start.name, held), Version(found, start.deck, start.name)]
    before, after = trials.play(versions, played)
    pairs, usage = Pairs([start.name]), CardUsage(held)
    pairs.add(start.name, blocks_of(played), before.wins, after.wins)
    usage.add(held, blocks_of(played), before)
    figures = numbers(pairs.before.means), numbers(pairs.after.means), *difference_columns(pairs.gains).values()
    return Check(bots, seed, int(pairs.deals[0]), *(figure[0] for figure in figures)), usage.table()
