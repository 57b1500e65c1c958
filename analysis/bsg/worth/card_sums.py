"""Sums by card and by block of independent games, and the estimates that they give."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ...experiments.group_sums import BLOCKS, Tally
from ...stats.intervals import Floats
from ...stats.paired import Differences, differences
from .deck_trials import Played

Ints = NDArray[np.int64]


def blocks_of(deals: range) -> Ints:
    return np.arange(deals.start, deals.stop) % BLOCKS


def _empty(keys: Sequence[str]) -> Tally:
    return Tally([(key,) for key in keys], np.zeros((len(keys), BLOCKS)), np.zeros((len(keys), BLOCKS)))


def _add(tally: Tally, row: int, blocks: Ints, values: NDArray[Any], counted: NDArray[np.bool_], each: int = 1) -> None:
    tally.totals[row] += np.bincount(blocks[counted], values[counted], BLOCKS)
    tally.counts[row] += np.bincount(blocks[counted], minlength=BLOCKS) * each


def column(values: Floats) -> pl.Series:
    """What is not known is null."""
    return pl.Series(np.where(np.isfinite(values), values, np.nan)).fill_nan(None)


class Pairs:
    """For each key, the wins without something and with it. A deal counts only if both its games finished."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._rows = {key: row for row, key in enumerate(keys)}
        self.before, self.after = _empty(keys), _empty(keys)
        self.deals = np.zeros(len(keys), np.int64)

    def add(self, key: str, blocks: Ints, before: Floats, after: Floats, copies: int = 1) -> None:
        """The difference is shared among the `copies` that made it."""
        row, finished = self._rows[key], ~np.isnan(before + after)
        _add(self.before, row, blocks, before, finished, copies)
        _add(self.after, row, blocks, after, finished, copies)
        self.deals[row] += finished.sum()

    @property
    def gains(self) -> Differences:
        return differences(self.before, self.after, is_rate=True)


class Fates:
    """What became of each card in the games in which it was drawn."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._rows = {key: row for row, key in enumerate(keys)}
        self._tallies = {name: _empty(keys) for name in ("win_rate", "when_drawn", "played", "made_resource")}

    def add(self, watched: Sequence[str], blocks: Ints, played: Played) -> None:
        finished, tallies = ~np.isnan(played.wins), self._tallies
        for place, key in enumerate(watched):
            row, drawn = self._rows[key], played.drawn[place] & finished
            _add(tallies["win_rate"], row, blocks, played.wins, finished)
            _add(tallies["when_drawn"], row, blocks, played.wins, drawn)
            _add(tallies["played"], row, blocks, played.played[place], drawn)
            _add(tallies["made_resource"], row, blocks, played.made_resource[place], drawn)

    def table(self) -> pl.DataFrame:
        """`deck_win_rate` is that of the decks that held the card, drawn or not."""
        tallies = self._tallies
        low, high = tallies["when_drawn"].sums.interval()
        return pl.DataFrame(
            {
                "id": list(self._rows),
                "drawn": tallies["when_drawn"].sizes.astype(np.int64),
                "when_drawn": column(tallies["when_drawn"].means),
                "when_drawn_low": low,
                "when_drawn_high": high,
                "deck_win_rate": column(tallies["win_rate"].means),
                "played": column(tallies["played"].means),
                "made_resource": column(tallies["made_resource"].means),
            }
        )
