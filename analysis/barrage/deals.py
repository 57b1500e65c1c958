"""Reads a scenario's finished games a few thousand whole deals at a time, with names as numbers.

A million games hold over a hundred million names in lists. Parquet stores each as a number in a small dictionary,
and reading those numbers is several times as fast as reading the text.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray
from scipy import sparse

from evenkeel.simcore.store.results import ResultSet, shards_of
from evenkeel.simcore.store.rows import GAMES, SEATS

from ..stats.intervals import Floats
from ..tables.counted_seats import counted_seats

DEALS_AT_ONCE = 4000
"""Few enough for a matrix of deals by sites to stay small."""

_NOT_READ = re.compile(r"scenario|pairing|rank|ending|decisions|went_first|starting_contract|score_\d+")
"""Only to save time."""

Numbers = NDArray[np.integer]
Names = Sequence[str | None]


class Held(NamedTuple):
    """Which of `width` names each row holds. The place `width` stands for any other."""

    starts: Numbers
    """Row r has `places[starts[r]:starts[r + 1]]`."""
    places: Numbers
    width: int

    @classmethod
    def one_each(cls, places: Numbers, width: int) -> "Held":
        return cls(np.arange(len(places) + 1, dtype=np.int32), np.where(places < 0, width, places), width)


def _array(values: Any, null: int = 0) -> NDArray[Any]:
    """pyarrow's own `to_numpy` would import pandas, which takes longer than a small report."""
    if isinstance(values, pa.ChunkedArray):
        return np.concatenate([_array(chunk, null) for chunk in values.chunks if len(chunk)])
    return pl.Series(values).fill_null(null).to_numpy() if values.null_count else np.from_dlpack(values)


class Rows:
    """Some rows of `games` or `seats`, from `deal_count` whole deals."""

    def __init__(self, table: Any) -> None:
        self._table = table
        stored = _array(table["deal"])
        self._deal_starts = np.flatnonzero(np.diff(stored, prepend=-1, append=-1))
        self.deal_count = len(self._deal_starts) - 1

    def __len__(self) -> int:
        return len(self._table)

    @cached_property
    def deals(self) -> Numbers:
        """Each row's deal, counted from 0 within these rows."""
        return np.repeat(np.arange(self.deal_count, dtype=np.int32), np.diff(self._deal_starts))

    def numbers(self, column: str) -> NDArray[Any]:
        """A null counts as 0."""
        return _array(self._table[column])

    def items(self, column: str) -> NDArray[Any]:
        """The numbers of a column of lists, end to end."""
        values = pc.list_flatten(self._table[column])
        return _array(values) if len(values) else np.zeros(0)

    def held(self, column: str, names: Names) -> Held:
        """From a column of names or of lists of names."""
        known = {name: place for place, name in enumerate(names)}
        starts, found = [np.zeros(1, np.int32)], []
        for chunk in filter(len, self._table[column].chunks):
            is_list = not pa.types.is_dictionary(chunk.type)
            offsets = _array(chunk.offsets) if is_list else np.arange(len(chunk) + 1, dtype=np.int32)
            starts.append(offsets[1:] + (starts[-1][-1] - offsets[0]))
            values = chunk.flatten() if is_list else chunk
            lookup = np.array(
                [known.get(name, len(names)) for name in [*values.dictionary.to_pylist(), None]], np.int32
            )
            found.append(lookup.take(_array(values.indices, null=-1)) if len(values) else lookup[:0])
        return Held(np.concatenate(starts), np.concatenate(found), len(names))

    def by_deal(self, held: Held, weights: Floats | None = None) -> Floats:
        """A matrix of deals by names: how many rows hold each, or the sum of those rows' weights."""
        values = np.ones(len(held.places)) if weights is None else np.repeat(weights, np.diff(held.starts))
        parts = values, held.places, held.starts[self._deal_starts]
        sums: Floats = sparse.csr_array(parts, shape=(self.deal_count, held.width + 1)).toarray()
        return sums[:, :-1]

    def by_row(self, held: Held, values: NDArray[Any] | None = None) -> Floats:
        """A matrix of rows by names: how many times a row holds each, or the sum of a value for each of those."""
        parts = np.ones(len(held.places)) if values is None else values.astype(np.float64), held.places, held.starts
        sums: Floats = sparse.csr_array(parts, shape=(len(self), held.width + 1)).toarray()
        return sums[:, :-1]

    def summed(self, by_row: NDArray[Any]) -> Floats:
        """A matrix with a row for each deal, from one with a row for each of these."""
        return np.add.reduceat(by_row.astype(np.float64), self._deal_starts[:-1])

    def counts(self, column: str, names: Names) -> Floats:
        return self.by_deal(self.held(column, names))

    def totals(self, weights: NDArray[Any] | None = None) -> Floats:
        """A matrix of one column: each deal's number of rows, or the sum of their weights."""
        sums = np.diff(self._deal_starts) if weights is None else np.bincount(self.deals, weights)
        return sums.astype(np.float64)[:, np.newaxis]


class Deals:
    """The finished games of some whole deals, and their seats that count."""

    def __init__(self, games: Any, seats: Any) -> None:
        self.games, self.seats = Rows(games), Rows(seats)

    @cached_property
    def win_shares(self) -> Floats:
        return self.seats.numbers("win_share")

    def wins_and_seats(self, held: Held) -> tuple[Floats, Floats]:
        return self.seats.by_deal(held, self.win_shares), self.seats.by_deal(held)


class Tally(Protocol):
    """Running sums, from which a table is made."""

    def add(self, deals: Deals) -> None: ...


def _read(path: Path, columns: Sequence[str] | None = None) -> Any:
    """One row group at a time, as pyarrow cannot join the dictionaries of a column of lists."""
    with path.open("rb") as opened:
        metadata = pq.read_metadata(opened)
        texts = [column.path for column in metadata.schema if column.physical_type == "BYTE_ARRAY"]
        file = pq.ParquetFile(opened, metadata=metadata, read_dictionary=texts)
        columns = columns or [name for name in file.schema_arrow.names if not _NOT_READ.fullmatch(name)]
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
    counted = counted_seats(results.manifest.study)
    for shard in shards_of(results, scenario):
        games, seats = (_read(shard.path(results.folder, table)) for table in (GAMES, SEATS))
        if counted.column:
            seats = seats.filter(pc.is_in(seats[counted.column], pa.array(counted.values)))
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
        deals = [_array(table["deal"]) for table in whole]
        stored = deals[0][np.diff(deals[0], prepend=-1) > 0]
        edges = [*stored[:-1:DEALS_AT_ONCE], stored[-1]]
        games_at, seats_at = (np.searchsorted(numbers, edges) for numbers in deals)
        for part in range(len(edges) - 1):
            yield Deals(whole[0][games_at[part] : games_at[part + 1]], whole[1][seats_at[part] : seats_at[part + 1]])
        waiting = whole[0][games_at[-1] :], whole[1][seats_at[-1] :]
    if waiting:
        yield Deals(*waiting)
