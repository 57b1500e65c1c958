"""Keeps sums by card and by block of independent games, and makes estimates from them."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from ...stats.blocks import BLOCKS, BlockSums, block_of
from ...stats.intervals import Estimates, Floats, Ints
from ...stats.paired import differences
from ...tables.columns import beside, counts, figure, numbers
from .deck_trials import Played


def blocks_of(deals: range) -> Ints:
    return block_of(np.arange(deals.start, deals.stop))


class Pairs:
    """Sums each key's wins before and after a change. A deal counts only if both its games finished."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._cells = {key: cell for cell, key in enumerate(keys)}
        self.before, self.after = BlockSums.zeros(BLOCKS, len(keys)), BlockSums.zeros(BLOCKS, len(keys))
        self.deals = np.zeros(len(keys), np.int64)

    def add(self, key: str, blocks: Ints, before: Floats, after: Floats, copies: int = 1) -> None:
        """The difference is shared among the `copies` that made it."""
        cell, finished = self._cells[key], ~np.isnan(before + after)
        for sums, wins in ((self.before, before), (self.after, after)):
            sums.add(sums.place(blocks[finished], cell), wins[finished], copies)
        self.deals[cell] += finished.sum()

    @property
    def gains(self) -> Estimates:
        return differences(self.before, self.after, is_rate=True)


class CardUsage:
    """Sums what became of each card in the games in which it was drawn."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._cells = {key: cell for cell, key in enumerate(keys)}
        self._wins, self._when_drawn, self._played, self._made_resource = (
            BlockSums.zeros(BLOCKS, len(keys)) for _ in range(4)
        )

    def add(self, watched: Sequence[str], blocks: Ints, played: Played) -> None:
        finished = ~np.isnan(played.wins)
        for place, key in enumerate(watched):
            places, drawn = self._wins.place(blocks, self._cells[key]), played.drawn[place] & finished
            self._wins.add(places[finished], played.wins[finished])
            self._when_drawn.add(places[drawn], played.wins[drawn])
            self._played.add(places[drawn], played.played[place][drawn])
            self._made_resource.add(places[drawn], played.made_resource[place][drawn])

    def table(self) -> pl.DataFrame:
        """`deck_win_rate` is that of the decks that held the card, drawn or not."""
        when_drawn = self._when_drawn.clustered()
        return pl.DataFrame(
            {
                "id": list(self._cells),
                "drawn": counts(when_drawn.n),
                **beside(figure("when_drawn", when_drawn.mean, *when_drawn.interval())),
                "deck_win_rate": numbers(self._wins.means),
                "played": numbers(self._played.means),
                "made_resource": numbers(self._made_resource.means),
            }
        )
