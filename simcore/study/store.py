"""Writes a result set: one writer at a time, and each shard whole or not at all."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from ..errors import EvenkeelError, InputError
from .drafts import move_into_place
from .manifest import MANIFEST, Checksum, Manifest, Shard, check_shard, read_manifest, write_manifest
from .resolved import ResolvedStudy
from .rows import GAMES, Tables

SHARD_GAMES = 50_000
SHARD_SECONDS = 10.0
ROW_GROUP_GAMES = 4000
ROW_GROUP_BYTES = 32_000_000
DRAFTS = ".drafts"
LOCK = ".lock"
_PARQUET = {"compression": "zstd", "store_schema": False, "write_statistics": ["scenario", "game", "deal"]}
"""Without Arrow's own schema, names read back as plain strings everywhere. Only ordered columns let a reader skip."""
_SHARD_FILES = "*/[0-9][0-9][0-9]-" + "[0-9]" * 11 + ".parquet"


def _plain(kind: Any) -> Any:
    if pa.types.is_dictionary(kind):
        return kind.value_type
    return pa.list_(_plain(kind.value_type)) if pa.types.is_list(kind) else kind


def as_stored(table: Any) -> pl.DataFrame:
    """An Arrow table as it would read back from a shard: names are plain strings."""
    return pl.DataFrame(table.cast(pa.schema((field.name, _plain(field.type)) for field in table.schema)))


def stacked(parts: list[Tables]) -> Tables:
    """Consecutive lots of rows as one."""
    return {name: pa.concat_tables(part[name] for part in parts).combine_chunks() for name in parts[0]}


class Store:
    """An open result set. Rows must arrive in the order of their games."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self._drafts = folder / DRAFTS
        self._shard = Shard(scenario=0, first=0, count=0)
        self._writers: dict[str, Any] = {}
        self._unwritten: list[Tables] = []
        self._unwritten_games = self._unwritten_bytes = 0
        self._last_commit = time.monotonic()

    def begin(self) -> None:
        """Record how many games are now asked for, and clear away the remains of a killed run."""
        self._drafts.mkdir(exist_ok=True)
        self._save(self.manifest)
        self.sweep()
        self._drafts.mkdir()
        self._last_commit = time.monotonic()

    def is_due(self) -> bool:
        return time.monotonic() - self._last_commit > SHARD_SECONDS

    def add(self, scenario: int, first: int, tables: Tables) -> None:
        shard, count = self._shard, len(tables[GAMES])
        if (scenario, first) != (shard.scenario, shard.first + shard.count) or shard.count + count > SHARD_GAMES:
            self.commit()
        if not self._shard.count:
            self._shard = Shard(scenario=scenario, first=first, count=0)
        self._shard.count += count
        self._unwritten.append(tables)
        self._unwritten_games += count
        self._unwritten_bytes += sum(table.get_total_buffer_size() for table in tables.values())
        if self._unwritten_games >= ROW_GROUP_GAMES or self._unwritten_bytes >= ROW_GROUP_BYTES:
            self._write_row_group()

    def _write_row_group(self) -> None:
        for name, table in stacked(self._unwritten).items():
            if name not in self._writers:
                self._writers[name] = pq.ParquetWriter(self._drafts / name, table.schema, **_PARQUET)
            self._writers[name].write_table(table)
        self._unwritten, self._unwritten_games, self._unwritten_bytes = [], 0, 0

    def commit(self) -> None:
        """Make the rows added so far a shard."""
        if not self._shard.count:
            return
        if self._unwritten:
            self._write_row_group()
        for name, writer in self._writers.items():
            writer.close()
            self._shard.tables[name] = Checksum.of(self._drafts / name)
            (self.folder / name).mkdir(exist_ok=True)
        for name in self._writers:
            move_into_place(self._drafts / name, self._shard.path(self.folder, name))
        shards = sorted([*self.manifest.shards, self._shard], key=lambda shard: (shard.scenario, shard.first))
        self._save(self.manifest.model_copy(update={"shards": shards}))
        self._shard = Shard(scenario=0, first=0, count=0)
        self._writers, self._last_commit = {}, time.monotonic()

    def _save(self, manifest: Manifest) -> None:
        write_manifest(self.folder, self._drafts, manifest)
        self.manifest = manifest

    def sweep(self) -> None:
        """Remove what an interrupted commit left: drafts, and shard files that the manifest does not list."""
        for writer in self._writers.values():
            with suppress(OSError):
                writer.close()
        self._writers = {}
        shutil.rmtree(self._drafts, ignore_errors=True)
        if (self.folder / MANIFEST).exists():
            shards = read_manifest(self.folder).shards
            listed = {shard.path(self.folder, table) for shard in shards for table in shard.tables}
            for path in set(self.folder.glob(_SHARD_FILES)) - listed:
                path.unlink()


def _refuse_foreign(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give --out a new folder.")
    if folder.is_dir() and not (folder / MANIFEST).exists() and any(p.name[0] != "." for p in folder.iterdir()):
        raise InputError(f"{folder} holds other files and no result set. Give --out a new or empty folder.")


def _manifest_for(folder: Path, study: ResolvedStudy, games: int, flags: str) -> Manifest:
    """A new manifest, or the folder's own less any shard that has been deleted."""
    if not (folder / MANIFEST).exists():
        return Manifest(evenkeel_version=version("evenkeel"), games=games, flags=flags, study=study)
    stored = read_manifest(folder)
    if differences := list(study.differences_from(stored.study)):
        raise InputError(
            f"{folder} holds a different study: {'; '.join(differences)}. Give --out a new folder, or delete that one."
        )
    shards = [shard for shard in stored.shards if all(shard.path(folder, table).exists() for table in shard.tables)]
    for shard in shards:
        check_shard(folder, shard)
    games = max([games, *(shard.first + shard.count for shard in shards)])
    return stored.model_copy(update={"games": games, "shards": shards})


@contextmanager
def open_store(folder: Path, study: ResolvedStudy, games: int, flags: str) -> Iterator[Store]:
    """Open a folder for this study. Nothing in it changes until `Store.begin`."""
    lock = FileLock(folder / LOCK, timeout=0)
    try:
        _refuse_foreign(folder)
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(f"Another run is writing to {folder}. Wait for it, or give --out another folder.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}. Give --out another folder.") from None
    try:
        store = Store(folder, _manifest_for(folder, study, games, flags))
        try:
            yield store
        finally:
            store.sweep()
    except OSError as error:
        raise EvenkeelError(
            f"Cannot write to {folder}: {error.strerror or error}. The finished shards are safe. "
            "Make room, then run the same command to go on."
        ) from None
    finally:
        lock.release()
