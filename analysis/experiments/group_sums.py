"""Sums over fixed blocks of deals: all that an experiment keeps of a scenario's games.

A deal's block is its number modulo a prime. Blocks are independent of each other, and the same block of two scenarios
holds the same deals. So each scenario is summed on its own, in flat memory, and any two can be paired afterwards.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.measures import Measure

from ..stats.intervals import DealSums, Floats
from ..tables.counted_seats import CountedSeats

BLOCKS = 1009
"""A prime, so that no cycle of a seating plan falls in step with the blocks."""
MAX_GROUPS = 4000

Key = tuple[Any, ...]


def _row_sums(table: Floats) -> Floats:
    return np.asarray(table.sum(axis=1))


@dataclass(frozen=True)
class Tally:
    """For each group (a row) and block (a column), the sum of a value and the number of seats that have it."""

    keys: list[Key]
    totals: Floats
    counts: Floats
    even: float | None = None
    """For win rates, the fair one as `CountedSeats` gives it."""

    @property
    def fair(self) -> float:
        return float(self.totals.sum() / max(1, self.counts.sum())) if self.even is None else self.even

    @property
    def gap_residuals(self) -> Floats:
        """What each block adds to the error of each win rate's distance from fair."""
        if self.even is not None:
            return self.residuals
        return np.asarray(self.residuals - self.sizes @ self.residuals / max(1, self.sizes.sum()))

    @property
    def sizes(self) -> Floats:
        return _row_sums(self.counts)

    @property
    def means(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return _row_sums(self.totals) / self.sizes

    @property
    def residuals(self) -> Floats:
        """What each block adds to the error of each group's mean. Zero for a group with no seats."""
        gaps: Floats = self.totals - np.nan_to_num(self.means)[:, None] * self.counts
        return gaps / np.maximum(self.sizes, 1.0)[:, None]

    @property
    def sums(self) -> DealSums:
        w, n = self.totals, self.counts
        return DealSums(*map(_row_sums, (np.sign(n), w, n, w * w, w * n, n * n)))

    def of(self, keys: Sequence[Key]) -> "Tally":
        """Just these groups, in this order. One that never occurred has no seats."""
        places = {key: place for place, key in enumerate(self.keys)}
        rows, empty = [places.get(key, len(self.keys)) for key in keys], np.zeros((1, BLOCKS))
        return Tally(
            list(keys), np.vstack([self.totals, empty])[rows], np.vstack([self.counts, empty])[rows], self.even
        )

    def equals(self, other: "Tally") -> bool:
        return self.keys == other.keys and np.allclose([self.totals, self.counts], [other.totals, other.counts], 0)


def all_keys(tallies: Iterable[Tally]) -> list[Key]:
    return sorted({key for tally in tallies for key in tally.keys}, key=_sorting)


def _sorting(key: Key) -> list[tuple[bool, Any]]:
    return [(value is None, 0 if value is None else value) for value in key]


@dataclass(frozen=True)
class Grouping:
    """Win rates by some columns, among the seats that count and have the `only` values."""

    columns: tuple[str, ...]
    only: tuple[tuple[str, Any], ...] = ()

    @property
    def title(self) -> str:
        return " and ".join(column.replace("_", " ") for column in self.columns)


@dataclass
class Tallier:
    """Adds up frames of seats, which have the columns of their games too, in any order and any size."""

    counted: Callable[[Sequence[str]], CountedSeats]
    """The study's `counted_seats`."""
    groupings: Sequence[Grouping]
    measures: Sequence[Measure] = ()
    renamed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By column: values that count as others."""
    finished_seats: int = 0
    _sums: dict[Grouping | None, dict[Key, Floats]] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        """Those that a frame must have."""
        grouped = [name for one in self.groupings for name in (*one.columns, *dict(one.only))]
        grouped += self.counted(()).columns
        measured = [name for measure in self.measures for name in measure.columns]
        return list(dict.fromkeys(["deal", "win_share", *grouped, *measured]))

    def add(self, seats: pl.DataFrame) -> None:
        seats = seats.filter(pl.col("win_share").is_not_null()).with_columns(_block=pl.col("deal") % BLOCKS)
        self.finished_seats += len(seats)
        for grouping in self.groupings:
            keys = [self._key(column).alias(f"_{place}") for place, column in enumerate(grouping.columns)]
            counted = self.counted(grouping.columns).of(seats).filter(True, **dict(grouping.only))
            cells = counted.group_by(*keys, "_block").agg(_total=pl.sum("win_share"), _count=pl.len())
            for key, group in cells.partition_by(cells.columns[: len(keys)], as_dict=True).items():
                self._add(grouping, key, group)
        seats = self.counted(()).of(seats)
        for measure in self.measures:
            value = measure.value.cast(pl.Float64)
            self._add(None, (measure.name,), seats.group_by("_block").agg(_total=value.sum(), _count=value.count()))

    def _key(self, column: str) -> pl.Expr:
        return pl.col(column).replace(dict(self.renamed[column])) if self.renamed.get(column) else pl.col(column)

    def _add(self, grouping: Grouping | None, key: Key, cells: pl.DataFrame) -> None:
        groups = self._sums.setdefault(grouping, {})
        if key not in groups:
            if grouping and len(groups) == MAX_GROUPS:
                raise InputError(f"Grouping by {grouping.title} gives over {MAX_GROUPS:,} rows. Use fewer columns.")
            groups[key] = np.zeros((2, BLOCKS))
        groups[key][:, cells["_block"].to_numpy()] += [cells["_total"].to_numpy(), cells["_count"].to_numpy()]

    def _tally(self, grouping: Grouping | None, keys: list[Key]) -> Tally:
        sums = np.array([self._sums[grouping][key] for key in keys]).reshape(len(keys), 2, BLOCKS)
        return Tally(keys, sums[:, 0], sums[:, 1], self.counted(grouping.columns).fair if grouping else None)

    def rates(self, grouping: Grouping) -> Tally:
        return self._tally(grouping, sorted(self._sums.get(grouping, {}), key=_sorting))

    @property
    def shape(self) -> Tally:
        """A row for each measure, keyed by its name."""
        return self._tally(None, list(self._sums.get(None, {})))
