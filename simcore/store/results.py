"""Reads a result set."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import polars as pl

from ..errors import InputError, choose
from ..files.writing import user_path
from ..game.game import Game
from ..study.command_line import command_line
from ..study.resolved import ResolvedStudy
from .manifest import MANIFEST, Manifest, Shard, check_shard, read_manifest
from .rows import GAMES, SEATS

CHECK_FOLDER = "expert"


class ResultSet:
    """Opens the folder that a study wrote, and checks every shard against the manifest.

    >>> seats = ResultSet("results/first").seats()
    >>> seats.group_by("officer").agg(pl.mean("score")).collect()
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = user_path(folder)
        self.manifest: Manifest = read_manifest(self.folder)
        for shard in self.manifest.shards:
            check_shard(self.folder, shard)

    def __repr__(self) -> str:
        return f"ResultSet({str(self.folder)!r})"

    @property
    def study(self) -> ResolvedStudy:
        return self.manifest.study

    @cached_property
    def game(self) -> Game[Any]:
        return self.study.seated_game()

    @cached_property
    def check(self) -> "ResultSet | None":
        """These are the first deals as `expert` played them, if it has checked the study."""
        folder = self.folder / CHECK_FOLDER
        check = ResultSet(folder) if (folder / MANIFEST).exists() else None
        return check if check and check.study.with_bots([]).digest() == self.study.with_bots([]).digest() else None

    @property
    def scenarios(self) -> list[str]:
        return [scenario.name for scenario in self.manifest.study.scenarios]

    @property
    def is_complete(self) -> bool:
        return not any(self.manifest.missing(scenario) for scenario in range(len(self.scenarios)))

    @property
    def command(self) -> str:
        return command_line("run", flags=self.manifest.flags, games=self.manifest.games)

    def games(self) -> pl.LazyFrame:
        """Return one row for each game."""
        return self._scan(GAMES, self.manifest.shards)

    def seats(self) -> pl.LazyFrame:
        """Return one row for each seat of each game."""
        return self._scan(SEATS, self.manifest.shards)

    def _scan(self, table: str, shards: Sequence[Shard]) -> pl.LazyFrame:
        if not shards:
            raise InputError(f"{self.folder} holds no games yet. Run `{self.command}` into it to play them.")
        paths = [shard.path(self.folder, table) for shard in shards]
        return pl.scan_parquet(paths, glob=False, hive_partitioning=False)


Results = ResultSet | str | os.PathLike[str]


def opened(results: Results) -> ResultSet:
    return results if isinstance(results, ResultSet) else ResultSet(results)


def scenario_number(results: ResultSet, name: str | None) -> int:
    """Return a scenario's place in the study, or the first if none is named."""
    names = results.scenarios
    return 0 if name is None else names.index(name if name in names else choose(name, names, "scenario"))


def shards_of(results: ResultSet, scenario: int) -> list[Shard]:
    return [shard for shard in results.manifest.shards if shard.scenario == scenario]


def scan_shard(results: ResultSet, table: str, shard: Shard) -> pl.LazyFrame:
    return results._scan(table, [shard])
