"""Sums how games go for each kind of player: score by source, energy by round, actions, and the turn order."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl
from scipy import sparse

from ..stats.sums import ClusterSums
from ..tables.columns import mean_columns, share_columns
from .deals import Deals, Held, Names

EVERYONE, WINNERS = "everyone", "winners"


class MeanSums:
    """Averages stored columns for everyone, for the winners, and for each value of some other columns."""

    def __init__(self, columns: Sequence[str], groups: Mapping[str, Names]) -> None:
        self._columns, self._groups = columns, groups
        self._keys = [("players", EVERYONE), ("players", WINNERS)]
        self._members = [*self._keys, *((by, name) for by, names in groups.items() for name in names)]
        self._means = ClusterSums.zeros(len(self._members), len(columns))

    def add(self, deals: Deals) -> None:
        """A winner counts for their share of the win."""
        seats, width = deals.seats, len(self._members)
        places = np.tile(np.arange(len(self._keys) + len(self._groups)), (len(seats), 1))
        first = len(self._keys)
        for at, (by, names) in enumerate(self._groups.items(), first):
            places[:, at] = first + seats.held(by, names).places
            first += len(names)
        weights = np.ones(places.shape)
        weights[:, 1] = deals.win_shares
        cells = (places + (seats.deals * width)[:, np.newaxis]).ravel()
        starts = np.arange(len(seats) + 1) * places.shape[1]
        membership = sparse.csc_array((weights.ravel(), cells, starts), shape=(seats.deal_count * width, len(seats)))
        values = np.array([seats.numbers(column) for column in self._columns])
        sums = membership @ values.T.astype(np.float64, order="C")
        sizes = membership @ np.ones(len(seats))
        self._means.add(sums.reshape(seats.deal_count, width, -1), sizes.reshape(seats.deal_count, width, 1))

    def table(self) -> pl.DataFrame:
        keys = [(*member, column) for member in self._members for column in self._columns]
        table = pl.DataFrame(keys, dict.fromkeys(["by", "who", "measure"], pl.String), orient="row")
        return table.with_columns(**mean_columns(self._means)).filter(pl.col("n") > 0)


class TurnOrderSums:
    def __init__(self, rounds: int, players: int) -> None:
        self._rounds, self._players = range(1, rounds + 1), players
        self._wins = ClusterSums.zeros(rounds * players)

    def add(self, deals: Deals) -> None:
        orders = (deals.seats.numbers(f"order_{number}") - 1 for number in self._rounds)
        sums = [deals.wins_and_seats(Held.one_each(order, self._players)) for order in orders]
        self._wins.add(*map(np.hstack, zip(*sums, strict=True)))

    def table(self) -> pl.DataFrame:
        keys = [(number, place + 1) for number in self._rounds for place in range(self._players)]
        return pl.DataFrame(keys, ["round", "place"], orient="row").with_columns(**share_columns(self._wins))
