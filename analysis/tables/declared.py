"""Tables of what a game declares: the use of its components, its length, and where its scores come from."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.game.measures import Measure

from ..stats.blocks import BLOCKS, BlockSums, block_of
from ..stats.intervals import Floats
from .columns import beside, mean_columns, share_columns
from .counted_seats import CountedSeats
from .group_sums import GroupAccumulator

ITEM = "value"


class Occurrences:
    """Counts the values of one column, or the items of its lists, over the seats of finished games."""

    def __init__(self, column: str, known: Sequence[Any] = (), *, is_of_game: bool = False) -> None:
        """The `known` items have rows even if they never occur."""
        self._column, self._is_of_game, self.columns = column, is_of_game, ["win_share", "seat", column]
        self._seats = np.zeros(BLOCKS)
        self._sums: dict[Any, Floats] = {item: np.zeros((3, BLOCKS)) for item in known}

    def add(self, seats: pl.DataFrame) -> None:
        seats = seats.drop_nulls("win_share").filter(pl.col("seat") == 1 if self._is_of_game else True)
        blocks = block_of(seats["deal"].to_numpy())
        self._seats += np.bincount(blocks, minlength=BLOCKS)
        rows = seats.select("win_share", item=self._column).with_columns(block=blocks).with_row_index()
        rows = rows.explode("item", empty_as_null=False) if rows.schema["item"] == pl.List else rows
        by_seat = rows.drop_nulls("item").group_by("index", "item", "block").agg(pl.len(), pl.first("win_share"))
        cells = by_seat.group_by("item", "block").agg(seats=pl.len(), times=pl.sum("len"), wins=pl.sum("win_share"))
        for (item,), own in cells.partition_by("item", as_dict=True).items():
            sums = self._sums.setdefault(item, np.zeros((3, BLOCKS)))
            sums[:, own["block"].to_numpy()] += own.select("seats", "times", "wins").to_numpy().T

    def sums(self, items: Sequence[Any]) -> tuple[BlockSums, BlockSums, BlockSums]:
        """Return the seats that have each item and its times, among all seats; and those seats' wins."""
        seats, times, wins = np.array([self._sums[item] for item in items]).reshape(-1, 3, BLOCKS).transpose(1, 2, 0)
        every = np.repeat(self._seats[:, np.newaxis], len(items), axis=1)
        return BlockSums(seats, every), BlockSums(times, every), BlockSums(wins, seats)

    def table(self) -> pl.DataFrame:
        """Give each `value`'s `count` and `share` of seats, its mean `times` a seat, and those seats' `win_rate`."""
        seats, times, wins = self.sums(items := sorted(self._sums))
        return pl.DataFrame(
            {ITEM: items, "count": wins.sizes.astype(np.int64), **share_columns(seats.clustered(), "share")}
            | beside(mean_columns(times.clustered(), "times"))
            | beside(share_columns(wins.clustered()))
        )


class Means(GroupAccumulator):
    """Averages some columns over the seats that win or share a win, over the others, and over all."""

    SIDES = (("winners", pl.col("win_share") > 0), ("others", pl.col("win_share") == 0), ("mean", pl.lit(True)))

    def __init__(self, columns: Sequence[str]) -> None:
        measures = [
            Measure(f"{side} {name}", "", pl.when(test).then(name)) for side, test in self.SIDES for name in columns
        ]
        super().__init__(lambda _: CountedSeats(), [], measures)
        self._averaged = list(columns)

    def table(self) -> pl.DataFrame:
        figures: dict[str, Any] = {"column": self._averaged}
        for side, _ in self.SIDES:
            sums = self.shape.of([(f"{side} {name}",) for name in self._averaged])
            figures |= beside(mean_columns(sums.clustered(), side))
        return pl.DataFrame(figures)
