"""Writes a shard's files under names of their own, on the machine that began the run or on a cluster's worker."""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from ..files.atomic_write import sync
from .manifest import Checksum, Shard
from .rows import GAMES, SEATS, Tables, stacked

SHARD_GAMES = 50_000
ROW_GROUP_GAMES = 4000
ROW_GROUP_BYTES = 32_000_000
MARKER = "run"
_TAG_BYTES = 8
DRAFT_FILE = re.compile(rf"({GAMES}|{SEATS}|{MARKER})(\.[0-9a-f]{{{2 * _TAG_BYTES}}})?")
_PARQUET = {"compression": "zstd", "store_schema": False, "write_statistics": ["scenario", "game", "deal"]}
"""Without Arrow's own schema, names read back as plain strings everywhere. Only ordered columns let a reader skip."""


def draft_name(kind: str) -> str:
    """No two writers share a name, so one that dies or freezes in mid-write harms no other."""
    return f"{kind}.{secrets.token_hex(_TAG_BYTES)}"


@dataclass(frozen=True)
class Draft:
    """A shard's files are whole and on the disk, but not yet part of the result set."""

    shard: Shard
    names: dict[str, str]
    """This has the name of each table's file in the folder of drafts."""

    def is_in(self, folder: Path) -> bool:
        with suppress(OSError):
            return all(
                (folder / name).stat().st_size == self.shard.tables[table].size for table, name in self.names.items()
            )
        return False


class ShardWriter:
    """Takes the rows of consecutive games."""

    def __init__(self, folder: Path, scenario: int, first: int) -> None:
        self.shard, self._folder = Shard(scenario=scenario, first=first, count=0), folder
        self._names = {table: draft_name(table) for table in (GAMES, SEATS)}
        self._writers: dict[str, Any] = {}
        self._unwritten: list[Tables] = []
        self._unwritten_games = self._unwritten_bytes = 0

    def add(self, tables: Tables) -> None:
        self.shard.count += len(tables[GAMES])
        self._unwritten.append(tables)
        self._unwritten_games += len(tables[GAMES])
        self._unwritten_bytes += sum(table.get_total_buffer_size() for table in tables.values())
        if self._unwritten_games >= ROW_GROUP_GAMES or self._unwritten_bytes >= ROW_GROUP_BYTES:
            self._write_row_group()

    def _write_row_group(self) -> None:
        for name, table in stacked(self._unwritten).items():
            if name not in self._writers:
                self._writers[name] = pq.ParquetWriter(self._folder / self._names[name], table.schema, **_PARQUET)
            self._writers[name].write_table(table)
        self._unwritten, self._unwritten_games, self._unwritten_bytes = [], 0, 0

    def finish(self) -> Draft:
        if self._unwritten:
            self._write_row_group()
        for table, writer in self._writers.items():
            writer.close()
            sync(path := self._folder / self._names[table])
            self.shard.tables[table] = Checksum.of(path)
        return Draft(self.shard, self._names)

    def close(self) -> None:
        """Let go of the files, finished or not."""
        for writer in self._writers.values():
            with suppress(OSError):
                writer.close()
