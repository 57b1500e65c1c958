"""Reads Barrage's finished games as arrays, a few thousand whole deals at a time, with names as numbers."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from evenkeel.simcore.store.deals import array_of, read_deals
from evenkeel.simcore.store.results import ResultSet

from ..stats.intervals import Floats
from ..tables.counted_seats import counted_seats
from ..tables.selection import stored_columns, values_in

GAMES_AT_ONCE = 12_000
"""They are few enough for a matrix of deals by sites to stay small."""

_NOT_READ = re.compile(r"scenario|bot|pairing|rank|ending|decisions|went_first|starting_contract|score_\d+")
"""No table needs these columns, and leaving them out saves time."""

Numbers = NDArray[np.integer]
Names = Sequence[str | None]


class Held(NamedTuple):
    """Says which of `width` names each row holds, in compressed sparse row form. The place `width` is any other."""

    starts: Numbers
    """Row r has `places[starts[r]:starts[r + 1]]`."""
    places: Numbers
    width: int

    @classmethod
    def one_each(cls, places: Numbers, width: int) -> "Held":
        return cls(np.arange(len(places) + 1, dtype=np.int32), np.where(places < 0, width, places), width)


class Rows:
    """Holds some rows of `games` or `seats`, from `deal_count` whole deals."""

    def __init__(self, table: Any) -> None:
        self._table = table
        stored = array_of(table["deal"])
        self._deal_starts = np.flatnonzero(np.diff(stored, prepend=-1, append=-1))
        self.deal_count = len(self._deal_starts) - 1

    def __len__(self) -> int:
        return len(self._table)

    @cached_property
    def deals(self) -> Numbers:
        """Return each row's deal, counted from 0 within these rows."""
        return np.repeat(np.arange(self.deal_count, dtype=np.int32), np.diff(self._deal_starts))

    def numbers(self, column: str) -> NDArray[Any]:
        """A null counts as 0."""
        return array_of(self._table[column])

    def items(self, column: str) -> NDArray[Any]:
        """Return the numbers of a column of lists, end to end."""
        values = pc.list_flatten(self._table[column])
        return array_of(values) if len(values) else np.zeros(0)

    def held(self, column: str, names: Names) -> Held:
        known = {name: place for place, name in enumerate(names)}
        starts, found = [np.zeros(1, np.int32)], []
        for chunk in filter(len, self._table[column].chunks):
            is_list = not pa.types.is_dictionary(chunk.type)
            offsets = array_of(chunk.offsets) if is_list else np.arange(len(chunk) + 1, dtype=np.int32)
            starts.append(offsets[1:] + (starts[-1][-1] - offsets[0]))
            values = chunk.flatten() if is_list else chunk
            lookup = np.array(
                [known.get(name, len(names)) for name in [*values.dictionary.to_pylist(), None]], np.int32
            )
            found.append(lookup.take(array_of(values.indices, null=-1)) if len(values) else lookup[:0])
        return Held(np.concatenate(starts), np.concatenate(found), len(names))

    def by_deal(self, held: Held, weights: Floats | None = None) -> Floats:
        """Return a matrix of deals by names: how many rows hold each, or the sum of those rows' weights."""
        values = np.ones(len(held.places)) if weights is None else np.repeat(weights, np.diff(held.starts))
        parts = values, held.places, held.starts[self._deal_starts]
        sums: Floats = sparse.csr_array(parts, shape=(self.deal_count, held.width + 1)).toarray()
        return sums[:, :-1]

    def by_row(self, held: Held, values: NDArray[Any] | None = None) -> Floats:
        """Return a matrix of rows by names: how often a row holds each, or the sum of a value for each of those."""
        parts = np.ones(len(held.places)) if values is None else values.astype(np.float64), held.places, held.starts
        sums: Floats = sparse.csr_array(parts, shape=(len(self), held.width + 1)).toarray()
        return sums[:, :-1]

    def summed(self, by_row: NDArray[Any]) -> Floats:
        return np.add.reduceat(by_row.astype(np.float64), self._deal_starts[:-1])

    def counts(self, column: str, names: Names) -> Floats:
        return self.by_deal(self.held(column, names))

    def totals(self, weights: NDArray[Any] | None = None) -> Floats:
        """Return a matrix of one column: each deal's number of rows, or the sum of their weights."""
        sums = np.diff(self._deal_starts) if weights is None else np.bincount(self.deals, weights)
        return sums.astype(np.float64)[:, np.newaxis]


class Deals:
    def __init__(self, games: Any, seats: Any) -> None:
        self.games, self.seats = Rows(games), Rows(seats)

    @cached_property
    def win_shares(self) -> Floats:
        return self.seats.numbers("win_share")

    def wins_and_seats(self, held: Held) -> tuple[Floats, Floats]:
        return self.seats.by_deal(held, self.win_shares), self.seats.by_deal(held)


class Accumulator(Protocol):
    def add(self, deals: Deals) -> None: ...


def distinct(results: ResultSet, scenario: int, columns: Sequence[str]) -> dict[str, list[str | None]]:
    """Return the names in each of these columns of `seats`, sorted, with a null last."""
    return {column: [*names, None] for column, names in values_in(results, columns, scenario).items()}


def finished_deals(results: ResultSet, scenario: int) -> Iterator[Deals]:
    counted = counted_seats(results.study)
    columns = [name for name in stored_columns(results) if name in counted.columns or not _NOT_READ.fullmatch(name)]
    for games, seats in read_deals(results, scenario, columns, GAMES_AT_ONCE):
        if counted.column:
            seats = seats.filter(pc.is_in(seats[counted.column], pa.array(counted.values)))
        if seats["win_share"].null_count:
            seats = seats.filter(seats["win_share"].is_valid())
            games = games.filter(pc.is_in(games["game"], seats["game"].unique()))
        if len(games):
            yield Deals(games, seats)
