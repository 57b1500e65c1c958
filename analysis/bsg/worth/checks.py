"""Measures what a search found, alone or beside the starting deck, on deals that the search never saw."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from evenkeel.simcore.bsg.data.components import DeckTable
from evenkeel.simcore.bsg.decks import NamedDeck, cards_of

from ...stats.intervals import Floats
from ...stats.sums import ClusterSums
from ...tables.columns import difference_columns, numbers, share_columns
from .card_sums import CardUsage, Pairs, blocks_of
from .deck_trials import DeckTrials, Version

CONFIRMED, CONTRADICTED, CANNOT_TELL = "confirmed", "contradicted", "cannot tell"
AHEAD, BEHIND = "ahead", "behind"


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


def win_rates(wins: Floats, fair: float) -> pl.DataFrame:
    """Give the rate of each row of wins, whose columns are independent deals, and say on which side of fair it is."""
    rates = pl.DataFrame(share_columns(ClusterSums.of(np.nan_to_num(wins.T), 1.0 - np.isnan(wins.T))))
    side = pl.when(pl.col("low") > fair).then(pl.lit(AHEAD)).when(pl.col("high") < fair).then(pl.lit(BEHIND))
    return rates.with_columns(verdict=side.otherwise(pl.lit(CANNOT_TELL)))
