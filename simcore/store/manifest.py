"""Defines the manifest of a result set. Replacing it is the one commit point: a shard exists once it is listed."""

import json
import zlib
from itertools import islice
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError, model_validator

from ..errors import InputError
from ..files.atomic_write import os_errors
from ..files.confinement import confined
from ..study.resolved import ResolvedStudy

FORMAT_VERSION = 1
MAX_NAMED = 4
MANIFEST = "manifest.json"
_BLOCK_BYTES = 1 << 20


class Checksum(BaseModel):
    size: int
    crc32: int

    @classmethod
    def of(cls, path: Path) -> "Checksum":
        crc = 0
        with os_errors(f"read {path}", kind=InputError), path.open("rb") as file:
            while block := file.read(_BLOCK_BYTES):
                crc = zlib.crc32(block, crc)
            return cls(size=file.tell(), crc32=crc)


class Shard(BaseModel):
    """A shard holds consecutive games of one scenario, as one Parquet file in each table."""

    scenario: int
    first: int
    count: int
    tables: dict[str, Checksum] = {}

    def path(self, folder: Path, table: str) -> Path:
        """It is absolute, as pyarrow and polars would take a relative v2:test for a URI."""
        return confined(folder.absolute() / table / f"{self.scenario:03}-{self.first:011}.parquet")


class Manifest(BaseModel):
    format_version: int = FORMAT_VERSION
    evenkeel_version: str
    games: int
    """This many are asked for in each scenario. The shards say how many have been played."""
    flags: str
    """These arguments of `evenkeel run` gave the study."""
    shards: list[Shard] = []
    study: ResolvedStudy

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        study = self.study
        has_scenarios = study.scenarios and all(0 <= shard.scenario < len(study.scenarios) for shard in self.shards)
        has_bots = 0 < study.players == len(study.bots) and study.bot_weights.keys() >= set(study.roster)
        if not (has_scenarios and has_bots and all(shard.tables for shard in self.shards)):
            raise ValueError("its shards, scenarios and bots do not agree")
        return self

    def files(self, folder: Path) -> dict[Path, Checksum]:
        return {shard.path(folder, table): known for shard in self.shards for table, known in shard.tables.items()}

    def games_stored(self, scenario: int) -> int:
        return sum(shard.count for shard in self.shards if shard.scenario == scenario)

    def missing(self, scenario: int) -> list[range]:
        gaps, start = [], 0
        for shard in self.shards:
            if shard.scenario == scenario:
                gaps.append(range(start, shard.first))
                start = shard.first + shard.count
        return [gap for gap in (*gaps, range(start, self.games)) if gap]


def read_manifest(folder: Path) -> Manifest:
    path = confined(folder / MANIFEST)
    damaged = InputError(f"{path} is damaged. Restore it from a copy, or run the study again into a new folder.")
    with os_errors(f"read {path}", kind=InputError):
        try:
            data = json.loads(path.read_bytes())
            version = int(data["format_version"])
        except (FileNotFoundError, NotADirectoryError):
            problem = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
            within = [str(inner.parent) for inner in sorted(islice(folder.glob(f"*/{MANIFEST}"), MAX_NAMED))]
            wanted = (
                f"one that is in it, such as {' or '.join(within)}" if within else "a folder that `evenkeel run` wrote"
            )
            raise InputError(f"{folder} is not a result set: {problem}. Give {wanted}.") from None
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
            raise damaged from None
    if version > FORMAT_VERSION:
        raise InputError(
            f"{folder} is in format {version}, and this Evenkeel reads up to {FORMAT_VERSION}. Upgrade Evenkeel."
        )
    try:
        return Manifest.model_validate(data)
    except ValidationError:
        raise damaged from None


def check_shard(folder: Path, shard: Shard) -> None:
    """Refuse a shard whose files are not the ones that were written."""
    for table, checksum in shard.tables.items():
        path = shard.path(folder, table)
        if not path.exists():
            raise InputError(f"{path} is missing. Run the same study into {folder} to play its games again.")
        if Checksum.of(path) != checksum:
            raise InputError(
                f"{path} is damaged. Delete it, then run the same study into {folder} to play its games again. "
                "With `force=True`, that run replaces it."
            )
