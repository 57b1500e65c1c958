"""Reads a scenario's finished games a few thousand whole deals at a time, with names as numbers.

A million games hold over a hundred million names in lists. Parquet stores each as a number in a small dictionary,
and reading those numbers is several times as fast as reading the text.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from evenkeel.simcore.study.results import ResultSet, shards_of
from evenkeel.simcore.study.rows import GAMES, SEATS

from ..intervals import Floats

DEALS_AT_ONCE = 2000
"""Few enough for a matrix of deals by sites to stay in the processor's cache."""

Numbers = NDArray[np.intp]
Names = Sequence[str | None]


class Held(NamedTuple):
    """Each time that a row holds one of `width` names: the row, and the name's place."""

    rows: Numbers
    places: Numbers
    width: int


class Rows:
    """Some rows of `games` or `seats`, from `deal_count` whole deals."""

    def __init__(self, table: Any) -> None:
        self._table = table
        stored = table["deal"].to_numpy()
        self.deals: Numbers = np.cumsum(np.diff(stored, prepend=stored[0]) != 0)
        """Each row's deal, counted from 0 within these rows."""
        self.deal_count = int(self.deals[-1]) + 1

    def __len__(self) -> int:
        return len(self.deals)

    def numbers(self, column: str) -> Floats:
        """A null counts as 0."""
        return np.asarray(self._table[column].fill_null(0).to_numpy(), dtype=np.float64)

    def held(self, column: str, names: Names) -> Held:
        """From a column of names or of lists of names. What is not among `names` is left out."""
        known = {name: place for place, name in enumerate(names)}
        lengths, found = [], []
        for chunk in self._table[column].chunks:
            is_list = pa.types.is_list(chunk.type)
            lengths.append(np.diff(chunk.offsets.to_numpy()) if is_list else np.ones(len(chunk), np.int32))
            values = chunk.flatten() if is_list else chunk
            lookup = np.array([known.get(name, -1) for name in [*values.dictionary.to_pylist(), None]])
            found.append(lookup.take((values.indices.fill_null(-1) if values.null_count else values.indices).to_numpy()))
        rows, places = np.repeat(np.arange(len(self)), np.concatenate(lengths)), np.concatenate(found)
        if places.min(initial=0) < 0:
            rows, places = rows[places >= 0], places[places >= 0]
        return Held(rows, places, len(names))

    def by_deal(self, held: Held, weights: Floats | None = None) -> Floats:
        """A matrix of deals by names: how many rows hold each, or the sum of those rows' weights."""
        cells = (self.deals * held.width).take(held.rows) + held.places
        sums = np.bincount(cells, None if weights is None else weights.take(held.rows), self.deal_count * held.width)
        return sums.reshape(self.deal_count, held.width).astype(np.float64, copy=False)

    def counts(self, column: str, names: Names) -> Floats:
        return self.by_deal(self.held(column, names))

    def totals(self, weights: Floats | None = None) -> Floats:
        """A matrix of one column: each deal's number of rows, or the sum of their weights."""
        return np.bincount(self.deals, weights).astype(np.float64, copy=False)[:, np.newaxis]


class Deals:
    """The finished games of some whole deals, and their seats."""

    def __init__(self, games: Any, seats: Any) -> None:
        self.games, self.seats = Rows(games), Rows(seats)

    @cached_property
    def win_shares(self) -> Floats:
        return self.seats.numbers("win_share")

    def wins_and_seats(self, held: Held) -> tuple[Floats, Floats]:
        return self.seats.by_deal(held, self.win_shares), self.seats.by_deal(held)


def _read(path: Path, columns: Sequence[str] | None = None) -> Any:
    """One row group at a time, as pyarrow cannot join the dictionaries of a column of lists."""
    with path.open("rb") as opened:
        metadata = pq.read_metadata(opened)
        texts = [column.path for column in metadata.schema if column.physical_type == "BYTE_ARRAY"]
        file = pq.ParquetFile(opened, metadata=metadata, read_dictionary=texts)
        return pa.concat_tables(file.read_row_group(group, columns) for group in range(file.num_row_groups))


def distinct(results: ResultSet, scenario: int, columns: Sequence[str]) -> dict[str, list[str | None]]:
    """The names in each of these columns of `seats`, sorted, with a null last."""
    found: dict[str, set[str | None]] = {column: set() for column in columns}
    for shard in shards_of(results, scenario):
        seats = _read(shard.path(results.folder, SEATS), columns)
        for column, names in found.items():
            names.update(name for chunk in seats[column].chunks for name in chunk.unique().to_pylist())
    return {column: sorted(names, key=lambda name: (name is None, name)) for column, names in found.items()}


def _finished(results: ResultSet, scenario: int) -> Iterator[tuple[Any, Any]]:
    for shard in shards_of(results, scenario):
        games, seats = (_read(shard.path(results.folder, table)) for table in (GAMES, SEATS))
        if seats["win_share"].null_count:
            seats = seats.filter(seats["win_share"].is_valid())
            games = games.filter(pc.is_in(games["game"], seats["game"].unique()))
        if len(games):
            yield games, seats


def finished_deals(results: ResultSet, scenario: int) -> Iterator[Deals]:
    """A shard's last deal may go on in the next, so it waits for that."""
    waiting: Sequence[Any] = ()
    for tables in _finished(results, scenario):
        whole = [pa.concat_tables(pair) for pair in zip(waiting, tables, strict=True)] if waiting else tables
        deals = [table["deal"].to_numpy() for table in whole]
        stored = np.unique(deals[0])
        edges = [*stored[:-1:DEALS_AT_ONCE], stored[-1]]
        games_at, seats_at = (np.searchsorted(numbers, edges) for numbers in deals)
        for part in range(len(edges) - 1):
            yield Deals(whole[0][games_at[part] : games_at[part + 1]], whole[1][seats_at[part] : seats_at[part + 1]])
        waiting = whole[0][games_at[-1] :], whole[1][seats_at[-1] :]
    if waiting:
        yield Deals(*waiting)
