"""Win rates by deck, opponent, base and turn order. They equal those of `win_rates`."""

from collections.abc import Sequence
from itertools import permutations, product

import numpy as np
import polars as pl

from ..stats.intervals import Ints
from ..stats.sums import ClusterSums
from ..stats.verdicts import TOO_STRONG
from ..tables.expert_check import beside_expert
from ..tables.rates import as_association, rate_columns, strongest_first
from .deals import LEFT_OUT, Chunk, Source

ALL_GAMES, BY_LOT = "all games", "chosen by lot"


class _Rates:
    """The wins and seats for every combination of some names."""

    def __init__(self, **names: Sequence[str]) -> None:
        self._keys = pl.DataFrame(list(product(*names.values())), list(names), orient="row")
        self._sums, self._seats = ClusterSums.zeros(len(self._keys)), np.zeros(len(self._keys))

    def add(self, chunk: Chunk, seats: Ints, groups: Ints) -> None:
        """`seats` are rows of the chunk, each with its group."""
        size, deals = len(self._keys), chunk.games["deal"].to_numpy()[seats // (len(chunk.deck) // len(chunk.games))]
        cells, cell = np.unique(deals * size + groups, return_inverse=True)
        w, n = (np.bincount(cell, values) for values in (chunk.won[seats], chunk.block[seats] != LEFT_OUT))
        self._sums += ClusterSums.of_cells(cells % size, w.astype(np.float64), n.astype(np.float64), size)
        self._seats += np.bincount(groups, minlength=size)

    def table(self, source: Source, fair: float | None = None) -> pl.DataFrame:
        sums, seats = self._sums[self._seats > 0], self._seats[self._seats > 0]
        rates = rate_columns(sums, fair or 1 / source.players, source.band, source.comparisons)
        return self._keys.filter(self._seats > 0).with_columns(**rates, unfinished=1 - sums.n / seats)


class WinRates:
    def __init__(self, source: Source) -> None:
        names, self._base = np.unique([base.name for base in source.bases.values()], return_inverse=True)
        self._influence = np.array([base.starting_influence for base in source.bases.values()])
        self._decks, self._bases = _Rates(deck=source.decks), _Rates(base=names.tolist())
        self._pairs = _Rates(deck=source.decks, opponent=source.decks)
        self._first = {games: _Rates(games=[games]) for games in (ALL_GAMES, BY_LOT)}
        self._all_seats = {games: _Rates(games=[games]) for games in self._first}
        self._source = source
        self.columns: Sequence[str] = ["went_first"]

    def finish(self) -> None:
        """Make the tables, once every chunk is added."""
        source = self._source
        self.decks, self.bases, self.matchups = (
            strongest_first(rates.table(source)) for rates in (self._decks, self._bases, self._pairs)
        )
        self.bases = as_association(self.bases, is_assigned=False)
        self.going_first = pl.concat(self._going_first(source, games) for games in self._first)

    def set_beside(self, experts: "WinRates", band: float) -> None:
        self.decks = beside_expert(self.decks, experts.decks, ["deck"], band)
        self.matchups = beside_expert(self.matchups, experts.matchups, ["deck", "opponent"], band)
        self.going_first = beside_expert(self.going_first, experts.going_first, ["games"], band)

    def _going_first(self, source: Source, games: str) -> pl.DataFrame:
        """Fair is the mean of the seats that count in those games, which against a field need not be their share."""
        mean = self._all_seats[games].table(source)["win_rate"].first() if source.lineup.field else None
        return as_association(
            self._first[games].table(source, mean if isinstance(mean, float) else None), games == BY_LOT
        )

    def add(self, chunk: Chunk) -> None:
        players, decks, has_field = self._source.players, len(self._source.decks), bool(self._source.lineup.field)
        rated, tables = np.flatnonzero(chunk.counts), chunk.deck.reshape(-1, players)
        self._decks.add(chunk, rated, chunk.deck[rated])
        self._bases.add(chunk, rated, self._base[chunk.deck[rated]])

        # A seat counts once for each other deck at its table. In a field, its own deck is an opponent too.
        own, others = chunk.deck[rated, np.newaxis], np.sort(tables)[rated // players]
        is_met = (others != own) | (has_field & ((others == own).sum(axis=1, keepdims=True) > 1))
        rows, places = np.nonzero((np.diff(others, prepend=-1) != 0) & is_met)
        self._pairs.add(chunk, rated[rows], chunk.deck[rated[rows]] * decks + others[rows, places])

        seats = {BY_LOT: rated[np.ptp(self._influence[tables], axis=1)[rated // players] == 0]}
        for games, counted in (seats | ({ALL_GAMES: rated} if np.ptp(self._influence) else {})).items():
            first = counted[chunk.seats["went_first"].to_numpy()[counted]]
            self._first[games].add(chunk, first, np.zeros_like(first))
            if has_field:
                self._all_seats[games].add(chunk, counted, np.zeros_like(counted))


def cycles(matchups: pl.DataFrame) -> pl.DataFrame:
    """Three decks that are each clearly ahead of the next, in order of the closest of their three matchups."""
    ahead: dict[str, dict[str, float]] = {}
    for deck, opponent, rate in matchups.filter(verdict=TOO_STRONG).select("deck", "opponent", "win_rate").iter_rows():
        ahead.setdefault(deck, {})[opponent] = rate
    rows = [
        (first, second, third, min(ahead[first][second], ahead[second][third], ahead[third][first]))
        for first, second in permutations(sorted(ahead), 2)
        if first < second and second in ahead[first]
        for third in ahead[second]
        if first < third and first in ahead.get(third, ())
    ]
    schema = pl.Schema({"first": pl.String(), "second": pl.String(), "third": pl.String(), "closest": pl.Float64()})
    return pl.DataFrame(rows, schema, orient="row").sort("closest", descending=True, maintain_order=True)
