"""Writes a result set: one process commits at a time, and each shard whole or not at all."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa

from ..errors import InputError
from ..files.atomic_write import GO_ON, move_into_place, os_errors, rename
from ..files.writing import locked, refusal
from ..study.command_line import command_line
from ..study.resolved import ResolvedStudy
from .drafts import DRAFT_FILE, MARKER, SHARD_GAMES, Draft, ShardWriter, draft_name
from .manifest import MANIFEST, Checksum, Manifest, check_shard, read_manifest
from .rows import GAMES, SEATS, Tables

SHARD_SECONDS = 10.0
DRAFTS = ".drafts"
_SHARD_FILE = re.compile(r"(\d{3})-(\d{11})\.parquet")


def _plain(kind: Any) -> Any:
    if pa.types.is_dictionary(kind):
        return kind.value_type
    return pa.list_(_plain(kind.value_type)) if pa.types.is_list(kind) else kind


def as_stored(table: Any) -> pl.DataFrame:
    """Convert an Arrow table to what would read back from a shard, where names are plain strings."""
    return pl.DataFrame(table.cast(pa.schema((field.name, _plain(field.type)) for field in table.schema)))


class Store:
    """Writes to an open result set. Rows, and the shards that others have drafted, must come in the games' order."""

    def __init__(self, folder: Path, manifest: Manifest, in_the_way: list[Path]) -> None:
        self.folder, self.manifest, self._in_the_way = folder, manifest, in_the_way
        self._drafts = folder.absolute() / DRAFTS  # pyarrow would take a relative v2:test for a URI
        self.marker = self._drafts / draft_name(MARKER)
        """A machine that sees this file shares the folder, and may draft shards beside it."""
        self._writer: ShardWriter | None = None
        self._finished: list[Draft] = []
        self._last_commit = time.monotonic()

    def begin(self) -> None:
        """Clear away the remains of a killed run or a deleted shard, and record how many games are now asked for."""
        self.sweep()
        for path in self._in_the_way:
            path.unlink(missing_ok=True)
        self._drafts.mkdir(exist_ok=True)
        self.marker.touch()
        self._save()

    def is_due(self) -> bool:
        return time.monotonic() - self._last_commit > SHARD_SECONDS

    def add(self, scenario: int, first: int, tables: Tables) -> None:
        if self._writer:
            shard = self._writer.shard
            is_next = (scenario, first) == (shard.scenario, shard.first + shard.count)
            if not is_next or shard.count + len(tables[GAMES]) > SHARD_GAMES:
                self.commit()
        self._writer = self._writer or ShardWriter(self._drafts, scenario, first)
        self._writer.add(tables)

    def adopt(self, draft: Draft) -> None:
        """Take a shard that a worker has drafted. The next commit lists it."""
        self._finished.append(draft)

    def commit(self) -> None:
        if self._writer:
            self._finished.append(self._writer.finish())
            self._writer = None
        if self._finished:
            self._save()

    def _save(self) -> None:
        """The manifest is drafted first, so that after a kill its draft shows which unlisted files are Evenkeel's."""
        shards = [*self.manifest.shards, *(draft.shard for draft in self._finished)]
        shards.sort(key=lambda shard: (shard.scenario, shard.first))
        manifest = self.manifest.model_copy(update={"shards": shards})
        (self._drafts / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
        for table in (GAMES, SEATS) if self._finished else ():
            (self.folder / table).mkdir(exist_ok=True)
            for draft in self._finished:
                rename(self._drafts / draft.names[table], draft.shard.path(self.folder, table))
        move_into_place(self._drafts / MANIFEST, self.folder / MANIFEST)
        self.manifest, self._finished, self._last_commit = manifest, [], time.monotonic()

    def sweep(self) -> None:
        """Remove what an interrupted commit left: drafts, and its own files that the manifest does not list."""
        if self._writer:
            self._writer.close()
        self._writer, self._finished = None, []
        for path in _uncommitted(self.folder):
            path.unlink()
        with suppress(OSError):
            self.marker.unlink(missing_ok=True)
            for path in self._drafts.iterdir():
                if path.name == MANIFEST or DRAFT_FILE.fullmatch(path.name):
                    path.unlink(missing_ok=True)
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
            f"{folder} holds a different study: {'; '.join(differences)}. Give `out=` a new folder, or delete that "
            f"one. To go on with the study that it holds, run: {command_line('run', folder, games=games)}"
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
