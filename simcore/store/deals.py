"""Reads a scenario's games a few thousand whole deals at a time, so that memory stays flat."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from .results import ResultSet, shards_of
from .rows import GAMES, SEATS

FRAME_GAMES = 40_000
"""A polars frame holds about this many games, as each query has a fixed cost."""


def array_of(values: Any, null: int = 0) -> NDArray[Any]:
    """Convert an Arrow column of numbers to numpy. pyarrow's own `to_numpy` imports pandas, which is slow."""
    if isinstance(values, pa.ChunkedArray):
        return np.concatenate([array_of(chunk, null) for chunk in values.chunks if len(chunk)])
    is_plain = not values.null_count and values.type != pa.bool_()
    return np.from_dlpack(values) if is_plain else pl.Series(values).fill_null(null).to_numpy()


def _row_groups(path: Path, columns: Collection[str], is_coded: bool) -> Iterator[Any]:
    """pyarrow cannot join the dictionaries of a column of lists, so each row group is read alone."""
    with path.open("rb") as opened:
        metadata = pq.read_metadata(opened)
        texts = [column.path for column in metadata.schema if is_coded and column.physical_type == "BYTE_ARRAY"]
        file = pq.ParquetFile(opened, metadata=metadata, read_dictionary=texts)
        names = [name for name in file.schema_arrow.names if name in columns]
        for group in range(file.num_row_groups):
            yield file.read_row_group(group, names, use_threads=False)


def read_deals(
    results: ResultSet, scenario: int, columns: Collection[str], at_once: int, *, is_coded: bool = True
) -> Iterator[tuple[Any, Any]]:
    """Yield Arrow tables of `games` and of `seats`, each with `deal` and those of the columns that it has.

    They come in order, up to about `at_once` games at a time, and never split a deal. If `is_coded`, names stay the
    numbers in a small dictionary that Parquet stores, which read several times as fast as the text.
    """
    players, columns, held = results.study.players, {"deal", *columns}, list[Any]()
    for shard in shards_of(results, scenario):
        games = pa.concat_tables(_row_groups(shard.path(results.folder, GAMES), columns, is_coded))
        for seats in _row_groups(shard.path(results.folder, SEATS), columns, is_coded):
            tables, games = [games[: len(seats) // players], seats], games[len(seats) // players :]
            held = [pa.concat_tables(pair) for pair in zip(held, tables, strict=True)] if held else tables
            while len(held[0]) > at_once:
                deals = array_of(held[0]["deal"])
                if not (whole := int(np.searchsorted(deals, deals[at_once]))):
                    break
                yield held[0][:whole], held[1][: whole * players]
                held = [held[0][whole:], held[1][whole * players :]]
    if held:
        yield held[0], held[1]


def with_games(seats: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    games = games.drop(seats.columns, strict=False)
    return seats.hstack(games[np.arange(len(seats)) // (len(seats) // len(games))]) if games.width else seats


def whole_deals(results: ResultSet, scenario: int, columns: Collection[str]) -> Iterator[pl.DataFrame]:
    """Yield frames of seats, with `deal` and the given columns, which may come from `seats` or from `games`."""
    for games, seats in read_deals(results, scenario, columns, FRAME_GAMES, is_coded=False):
        yield with_games(pl.DataFrame(seats), pl.DataFrame(games)).select(list(dict.fromkeys(["deal", *columns])))
