"""Runs on a cluster's workers. They import this module by name, and are sent only a study and a range of games."""

import hashlib
import lzma
import os
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pyarrow as pa

from ..errors import EvenkeelError
from ..game.game import digest_of_files, find_game
from ..game.plugins import game_names
from ..jit.records import Packed, dtype_of
from ..network.records import Network, Sample
from ..play.engine import Engine
from ..store.drafts import ROW_GROUP_GAMES, Draft, ShardWriter
from ..store.rows import RowBuffer, RowMaker, Tables, stacked
from ..study.resolved import ResolvedStudy
from .executors import MAX_CHUNK_BYTES

ENGINES_KEPT = 8
LEAST_SHARD_GAMES = 500
"""Fewer games than this are sent back as rows, to share a shard with their neighbours."""
_SIMCORE = Path(__file__).parent.parent
_making_engine = threading.Lock()

PackedTables = dict[str, bytes]
"""Each table is a compressed Arrow stream."""


@cache
def identity(game: str) -> str:
    """Return text that is the same on two machines only if they would turn a study of this game into the same rows."""
    if game not in game_names():
        return f"no game {game}"
    try:
        found = find_game(game)
    except EvenkeelError as error:
        return f"a broken {game} ({str(error).splitlines()[0]})"
    digest = hashlib.sha256((digest_of_files(_SIMCORE, "*.py", "*.toml") + found.source_digest()).encode())
    return f"Evenkeel {version('evenkeel')} with engine version {found.version} and sources {digest.hexdigest()[:8]}"


def pack_study(study: ResolvedStudy) -> bytes:
    """Compress a study enough to go with every chunk, so that a worker may join or leave at any time."""
    return lzma.compress(study.model_dump_json().encode(), preset=1)


@lru_cache(ENGINES_KEPT)
def _engine(packed_study: bytes, scenario: int) -> tuple[Engine, RowMaker]:
    study = ResolvedStudy.model_validate_json(lzma.decompress(packed_study))
    return study.engine(scenario), RowMaker(study)


def _pack_tables(tables: Tables) -> PackedTables:
    packed = {}
    for name, table in tables.items():
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as stream:
            stream.write_table(table)
        packed[name] = sink.getvalue().to_pybytes()
    return packed


def unpack_tables(packed: PackedTables) -> Tables:
    return {name: pa.ipc.open_stream(content).read_all() for name, content in packed.items()}


def prepare(packed_study: bytes, scenario: int) -> None:
    """Compile the game, or load it from this machine's cache."""
    with _making_engine:
        _engine(packed_study, scenario)


@dataclass(frozen=True)
class Played:
    """A worker sends back either the rows of its games, or the draft of a shard that holds them."""

    games: PackedTables | Draft
    shares_folder: bool


def _row_groups(packed_study: bytes, scenario: int, games: range) -> Iterator[Tables]:
    with _making_engine:
        engine, maker = _engine(packed_study, scenario)
    rows, step = RowBuffer(maker, scenario), max(1, MAX_CHUNK_BYTES // dtype_of(engine.forward_model.stored).itemsize)
    for start in games[::ROW_GROUP_GAMES]:
        group = range(start, min(start + ROW_GROUP_GAMES, games.stop))
        for first in group[::step]:
            rows.add(engine.play(first, min(step, group.stop - first)))
        yield rows.take()


def _drafted(packed_study: bytes, scenario: int, games: range, marker: Path) -> Draft:
    with closing(ShardWriter(marker.parent, scenario, games.start)) as writer:
        for tables in _row_groups(packed_study, scenario, games):
            marker.stat()  # It is gone once the run has stopped.
            writer.add(tables)
        return writer.finish()


def play(packed_study: bytes, scenario: int, games: range, marker: str = "") -> tuple[Played, float]:
    """A worker that sees the `marker` drafts a shard beside it, unless the games are too few or it cannot write."""
    start, shares = time.perf_counter(), os.path.isfile(marker)  # noqa: PTH113 (pathlib's may raise)
    if shares and len(games) >= LEAST_SHARD_GAMES:
        try:
            return Played(_drafted(packed_study, scenario, games, Path(marker)), True), time.perf_counter() - start
        except (OSError, EvenkeelError):
            start, shares = time.perf_counter(), False
    tables = _pack_tables(stacked(list(_row_groups(packed_study, scenario, games))))
    return Played(tables, shares), time.perf_counter() - start


def sample(packed_study: bytes, scenario: int, games: range, network: bytes) -> bytes:
    with _making_engine:
        engine, _ = _engine(packed_study, scenario)
    return zlib.compress(engine.sample(games, np.frombuffer(network, dtype_of(Network))).tobytes(), level=1)


def unpack_samples(packed: bytes) -> Packed:
    return np.frombuffer(zlib.decompress(packed), dtype_of(Sample))
