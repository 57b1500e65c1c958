"""Writes a result set: one writer at a time, and each shard whole or not at all."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

from ..errors import InputError
from ..files.atomic_write import GO_ON, move_into_place, os_errors
from ..files.writing import locked, refusal
from ..study.resolved import ResolvedStudy
from .manifest import MANIFEST, Checksum, Manifest, Shard, check_shard, read_manifest
from .rows import GAMES, SEATS, Tables, stacked

SHARD_GAMES = 50_000
SHARD_SECONDS = 10.0
ROW_GROUP_GAMES = 4000
ROW_GROUP_BYTES = 32_000_000
DRAFTS = ".drafts"
_PARQUET = {"compression": "zstd", "store_schema": False, "write_statistics": ["scenario", "game", "deal"]}
"""Without Arrow's own schema, names read back as plain strings everywhere. Only ordered columns let a reader skip."""
_SHARD_FILE = re.compile(r"(\d{3})-(\d{11})\.parquet")


def _plain(kind: Any) -> Any:
    if pa.types.is_dictionary(kind):
        return kind.value_type
    return pa.list_(_plain(kind.value_type)) if pa.types.is_list(kind) else kind


def as_stored(table: Any) -> pl.DataFrame:
    """Convert an Arrow table to what would read back from a shard, where names are plain strings."""
    return pl.DataFrame(table.cast(pa.schema((field.name, _plain(field.type)) for field in table.schema)))


class Store:
    """Writes to an open result set. Rows must arrive in the order of their games."""

    def __init__(self, folder: Path, manifest: Manifest, in_the_way: list[Path]) -> None:
        self.folder, self.manifest, self._in_the_way = folder, manifest, in_the_way
        self._drafts = folder.absolute() / DRAFTS  # pyarrow would take a relative v2:test for a URI
        self._shard = Shard(scenario=0, first=0, count=0)
        self._writers: dict[str, Any] = {}
        self._unwritten: list[Tables] = []
        self._unwritten_games = self._unwritten_bytes = 0
        self._last_commit = time.monotonic()

    def begin(self) -> None:
        """Clear away the remains of a killed run or a deleted shard, and record how many games are now asked for."""
        self.sweep()
        for path in self._in_the_way:
            path.unlink(missing_ok=True)
        self._drafts.mkdir(exist_ok=True)
        self._save(self.manifest, {})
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
        if not self._shard.count:
            return
        if self._unwritten:
            self._write_row_group()
        for name, writer in self._writers.items():
            writer.close()
            self._shard.tables[name] = Checksum.of(self._drafts / name)
            (self.folder / name).mkdir(exist_ok=True)
        shards = sorted([*self.manifest.shards, self._shard], key=lambda shard: (shard.scenario, shard.first))
        paths = {name: self._shard.path(self.folder, name) for name in self._writers}
        self._save(self.manifest.model_copy(update={"shards": shards}), paths)
        self._shard = Shard(scenario=0, first=0, count=0)
        self._writers, self._last_commit = {}, time.monotonic()

    def _save(self, manifest: Manifest, paths: dict[str, Path]) -> None:
        """The manifest is drafted first, so that after a kill its draft shows which unlisted files are Evenkeel's."""
        (self._drafts / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
        for name, path in {**paths, MANIFEST: self.folder / MANIFEST}.items():
            move_into_place(self._drafts / name, path)
        self.manifest = manifest

    def sweep(self) -> None:
        """Remove what an interrupted commit left: drafts, and its own files that the manifest does not list."""
        for writer in self._writers.values():
            with suppress(OSError):
                writer.close()
        self._writers = {}
        for path in _uncommitted(self.folder):
            path.unlink()
        with suppress(OSError):
            for name in (GAMES, SEATS, MANIFEST):
                (self._drafts / name).unlink(missing_ok=True)
            self._drafts.rmdir()


def _intact(files: dict[Path, Checksum]) -> set[Path]:
    return {path for path, checksum in files.items() if path.is_file() and Checksum.of(path) == checksum}


def _uncommitted(folder: Path) -> set[Path]:
    try:
        drafted, listed = (read_manifest(home).files(folder) for home in (folder / DRAFTS, folder))
    except InputError:
        return set()
    return _intact({path: checksum for path, checksum in drafted.items() if path not in listed})


def _in_the_way(folder: Path, manifest: Manifest) -> Iterator[Path]:
    """Return the files whose names a shard that is still to be played could have."""
    for path in (path for table in (GAMES, SEATS) for path in sorted((folder.absolute() / table).glob("*.parquet"))):
        name = _SHARD_FILE.fullmatch(path.name)
        is_played = name and int(name[1]) < len(manifest.study.scenarios)
        if name and is_played and any(int(name[2]) in games for games in manifest.missing(int(name[1]))):
            yield path


def _store_for(folder: Path, study: ResolvedStudy, games: int, flags: str, force: bool) -> Store:
    """The store's manifest is new, or the folder's own less any shard that was deleted or, with `force`, changed."""
    stored = Manifest(evenkeel_version=version("evenkeel"), games=games, flags=flags, study=study)
    stored = read_manifest(folder) if (folder / MANIFEST).exists() else stored
    if differences := list(study.differences_from(stored.study)):
        raise InputError(
            f"{folder} holds a different study: {'; '.join(differences)}. Give `out=` a new folder, or delete that one."
        )
    ours, shards = _intact(stored.files(folder)) | _uncommitted(folder), []
    for shard in stored.shards:
        paths = [shard.path(folder, table) for table in shard.tables]
        if ours.issuperset(paths):
            shards.append(shard)
        elif not force and all(path.exists() for path in paths):
            check_shard(folder, shard)
    games = max([games, *(shard.first + shard.count for shard in shards)])
    manifest = stored.model_copy(update={"games": games, "shards": shards})
    dropped = stored.files(folder).keys() - manifest.files(folder).keys()
    in_the_way = sorted({*_in_the_way(folder, manifest), *filter(Path.exists, dropped)})
    if not force and (others := [path for path in in_the_way if path not in ours]):
        raise refusal(others[0])
    return Store(folder, manifest, in_the_way)


@contextmanager
def open_store(folder: Path, study: ResolvedStudy, games: int, flags: str, force: bool = False) -> Iterator[Store]:
    """Open a folder for this study. Nothing in it changes until `Store.begin`."""
    with locked(folder), os_errors(f"write to {folder}", GO_ON):
        store = _store_for(folder, study, games, flags, force)
        try:
            yield store
        finally:
            store.sweep()
