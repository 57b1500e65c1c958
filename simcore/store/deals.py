"""Reads a scenario's games a few thousand whole deals at a time, so that memory stays flat."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from operator import call
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np
import polars as pl
import polars.selectors as cs
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from .results import ResultSet, scan_shard, shards_of
from .rows import GAMES, SEATS

FRAME_GAMES = 40_000
"""A polars frame holds about this many games, as each query has a fixed cost."""

Pair = tuple[Any, ...]
T = TypeVar("T")


class Accumulator(Protocol):
    """Adds up frames of seats, which hold whole deals and at least its columns."""

    @property
    def columns(self) -> Sequence[str]: ...

    def add(self, seats: pl.DataFrame) -> None: ...


def array_of(values: Any, null: int = 0) -> NDArray[Any]:
    """Convert an Arrow column of numbers to numpy. pyarrow's own `to_numpy` imports pandas, which is slow."""
    if isinstance(values, pa.ChunkedArray):
        return np.concatenate([array_of(chunk, null) for chunk in values.chunks if len(chunk)])
    is_plain = not values.null_count and values.type != pa.bool_()
    return np.from_dlpack(values) if is_plain else pl.Series(values).fill_null(null).to_numpy()


def _whole(pairs: Iterable[Pair], players: int, at_once: int, concat: Callable[[Any], Any]) -> Iterator[Pair]:
    """Cut consecutive tables of games and of their seats anew, into about `at_once` games, never within a deal."""
    held = list[Any]()
    for pair in pairs:
        held = [concat(parts) for parts in zip(held, pair, strict=True)] if held else list(pair)
        while len(held[0]) > at_once:
            deals = pl.Series(held[0]["deal"]).to_numpy()
            if not (whole := int(np.searchsorted(deals, deals[at_once]))):
                break
            yield held[0][:whole], held[1][: whole * players]
            held = [held[0][whole:], held[1][whole * players :]]
    if held:
        yield held[0], held[1]


def _row_groups(path: Path, columns: Collection[str]) -> Iterator[Any]:
    """pyarrow cannot join the dictionaries of a column of lists, so each row group is read alone."""
    with path.open("rb") as opened:
        metadata = pq.read_metadata(opened)
        texts = [column.path for column in metadata.schema if column.physical_type == "BYTE_ARRAY"]
        file = pq.ParquetFile(opened, metadata=metadata, read_dictionary=texts)
        names = [name for name in file.schema_arrow.names if name in columns]
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, names, use_threads=False)


def read_deals(results: ResultSet, scenario: int, columns: Collection[str], at_once: int) -> Iterator[Pair]:
    """Yield Arrow tables of `games` and of `seats`, each with `deal` and those of the columns that it has.

    Names stay the numbers in a small dictionary that Parquet stores, which arrays can use as they are.
    """
    players, columns = results.study.players, {"deal", *columns}

    def pairs() -> Iterator[Pair]:
        for shard in shards_of(results, scenario):
            games = pa.concat_tables(_row_groups(shard.path(results.folder, GAMES), columns))
            for seats in _row_groups(shard.path(results.folder, SEATS), columns):
                yield games[: len(seats) // players], seats
                games = games[len(seats) // players :]

    return _whole(pairs(), players, at_once, pa.concat_tables)


def with_games(seats: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    games = games.drop(seats.columns, strict=False)
    return seats.hstack(games[np.arange(len(seats)) // (len(seats) // len(games))]) if games.width else seats


def whole_deals(results: ResultSet, scenario: int, columns: Collection[str]) -> Iterator[pl.DataFrame]:
    """Yield frames of seats, with `deal` and the given columns, which may come from `seats` or from `games`."""
    wanted = list(dict.fromkeys(["deal", *columns]))
    chosen = cs.by_name(wanted, require_all=False)
    pairs = (  # polars makes text of Parquet's dictionaries twice as fast as pyarrow does
        tuple(scan_shard(results, table, shard).select(chosen).collect() for table in (GAMES, SEATS))
        for shard in shards_of(results, scenario)
    )
    for games, seats in _whole(pairs, results.study.players, FRAME_GAMES, pl.concat):
        yield with_games(seats, games).select(wanted)


def add_up(parts: Iterable[T], adders: Sequence[Callable[[T], None]]) -> None:
    """Give every part to each adder, in order. They work side by side, while the next part is read."""
    with ThreadPoolExecutor(min(len(adders), os.cpu_count() or 1)) as pool:
        adding: Iterable[None] = ()
        for part in parts:
            list(adding)
            adding = pool.map(call, adders, repeat(part))
        list(adding)


def one_pass(results: ResultSet, scenario: int, accumulators: Sequence[Accumulator]) -> None:
    if accumulators:
        columns = [column for accumulator in accumulators for column in accumulator.columns]
        add_up(whole_deals(results, scenario, columns), [accumulator.add for accumulator in accumulators])
