"""Defines an arm of an experiment: the first so many stored games of one scenario."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import polars as pl

from evenkeel.simcore.errors import InputError, choose
from evenkeel.simcore.game.game import Game
from evenkeel.simcore.game.measures import Measure
from evenkeel.simcore.game.parameters import Part
from evenkeel.simcore.store.deals import whole_deals
from evenkeel.simcore.store.results import ResultSet, scan_shard, shards_of
from evenkeel.simcore.store.rows import GAMES
from evenkeel.simcore.study.resolved import ResolvedScenario, ResolvedStudy

from ..session.session import Entry, Session
from ..tables.counted_seats import association_note, counted_seats, unassigned
from ..tables.group_sums import GroupAccumulator, Grouping
from ..tables.selection import listed, stored_columns

By = str | Sequence[str] | None
Schema = Mapping[str, pl.DataType]


@dataclass(frozen=True)
class Arm:
    results: ResultSet
    number: int
    games: int

    @property
    def study(self) -> ResolvedStudy:
        return self.results.study

    @property
    def scenario(self) -> ResolvedScenario:
        return self.study.scenarios[self.number]

    @property
    def even(self) -> float:
        """Return one player's share of the wins. What is fair for a table of rates is its `GroupSums.fair`."""
        return self.study.fair

    @cached_property
    def game(self) -> Game[Any]:
        return self.study.seated_game()

    @cached_property
    def components(self) -> Part:
        return self.study.components(self.number)

    @cached_property
    def schema(self) -> Schema:
        return stored_columns(self.results)

    @property
    def measures(self) -> list[Measure]:
        return self.game.measures(list(self.schema))

    @property
    def games_a_deal(self) -> int:
        first = scan_shard(self.results, GAMES, shards_of(self.results, self.number)[0])
        return max(1, len(first.filter(deal=0).select("game").collect()))

    def is_assigned(self, grouping: Grouping) -> bool:
        return not unassigned(self.study, self.number, grouping.columns)

    def association_notes(self, groupings: Sequence[Grouping]) -> list[str]:
        notes = (association_note(self.study, self.number, grouping.columns) for grouping in groupings)
        return [note for note in notes if note][:1]

    def seats(self, columns: Sequence[str]) -> Iterator[pl.DataFrame]:
        """Yield frames of whole deals, with any columns of `seats` or `games`."""
        for frame in whole_deals(self.results, self.number, ["game", *columns]):
            kept = frame.filter(pl.col("game") < self.games)
            yield kept
            if len(kept) < len(frame):
                return

    def accumulate(
        self,
        groupings: Sequence[Grouping],
        measures: Sequence[Measure] = (),
        renamed: Mapping[str, Mapping[str, str]] | None = None,
    ) -> GroupAccumulator:
        accumulator = GroupAccumulator(partial(counted_seats, self.study), groupings, measures, renamed or {})
        for frame in self.seats(accumulator.columns):
            accumulator.add(frame)
        return accumulator


def play_arms(session: Session, folder: Path, entries: Sequence[Entry], games: int, cost: int = 1) -> list[Arm]:
    """Play the first `games` games of each entry, each into a result set of its own within the folder."""
    homes = [(entry, folder / entry.folder_name) for entry in entries]
    return [Arm(results, 0, games) for results in session.store(homes, games, cost)]


def by_text(by: By) -> str | None:
    return ",".join(listed(by)) or None


def groupings_for(game: Game[Any], schema: Schema, by: By) -> list[Grouping]:
    """Group by the columns that were asked for together, or by default by each of the game's headline columns alone."""
    if not by:
        return [Grouping((column,)) for column in game.headline]
    columns = list(dict.fromkeys(choose(name, set(schema) - {"scenario"}, "column") for name in listed(by)))
    for column in columns:
        if schema[column] == pl.List:
            raise InputError(f"`{column}` holds a list in each row, so a table cannot be grouped by it.")
    return [Grouping(tuple(columns))]


def side_groupings(game: Game[Any], asked: Sequence[Grouping]) -> list[Grouping]:
    """List the other groupings whose balance a change could upset."""
    done = {grouping.columns for grouping in asked if not grouping.only}
    order = "seat" if "went_first" not in game.setup_columns([]) else "went_first"
    columns = [*game.factors, *([order] if game.target is None else [])]
    return [Grouping((column,)) for column in columns if (column,) not in done]
