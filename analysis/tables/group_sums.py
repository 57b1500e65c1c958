"""Keeps sums by group and by block of deals, which are all that an experiment needs of a scenario's games."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.measures import Measure

from ..stats.blocks import BLOCKS, BlockSums, block_of
from ..stats.intervals import Floats
from ..stats.paired import Spread
from ..stats.verdicts import WIN_RATE, Words
from .columns import Columns
from .counted_seats import CountedSeats
from .rates import rate_columns

MAX_GROUPS = 4000

Key = tuple[Any, ...]


@dataclass(frozen=True)
class GroupSums(BlockSums):
    """Holds block sums whose cells are groups of seats, each with its key."""

    keys: list[Key]
    even: float | None = None
    """For win rates, this is the fair one as `CountedSeats` gives it."""
    words: Words = WIN_RATE

    @classmethod
    def joined(cls, parts: Sequence["GroupSums"]) -> "GroupSums":
        keys = [(place, *key) for place, part in enumerate(parts) for key in part.keys]
        return cls(np.hstack([part.w for part in parts]), np.hstack([part.n for part in parts]), keys, parts[0].even)

    @property
    def fair(self) -> float:
        return float(self.w.sum() / max(1, self.n.sum())) if self.even is None else self.even

    @property
    def spread(self) -> Spread | None:
        return Spread.of(self, self.even)

    def rate_columns(self, band: float) -> Columns:
        return rate_columns(self.clustered(), self.fair, band, words=self.words)

    def of(self, keys: Sequence[Key]) -> "GroupSums":
        """Select these groups, in this order. One that never occurred has no seats."""
        places = {key: place for place, key in enumerate(self.keys)}
        cells = [places.get(key, len(self.keys)) for key in keys]
        w, n = (np.pad(part, [(0, 0), (0, 1)])[:, cells] for part in (self.w, self.n))
        return GroupSums(w, n, list(keys), self.even, self.words)

    def equals(self, other: "GroupSums") -> bool:
        return self.keys == other.keys and np.allclose([self.w, self.n], [other.w, other.n], 0)


def all_keys(tables: Iterable[GroupSums]) -> list[Key]:
    return sorted({key for sums in tables for key in sums.keys}, key=_sorting)


def _sorting(key: Key) -> list[tuple[bool, Any]]:
    return [(value is None, 0 if value is None else value) for value in key]


@dataclass(frozen=True)
class Grouping:
    """Groups by some columns the seats that count and have the `only` values."""

    columns: tuple[str, ...]
    only: tuple[tuple[str, Any], ...] = ()
    """A column may come with several values, of which a seat needs one."""

    @property
    def tests(self) -> list[pl.Expr]:
        values = {column: [value for named, value in self.only if named == column] for column, _ in self.only}
        return [pl.col(column).is_in(own) for column, own in values.items()]

    @property
    def title(self) -> str:
        own = [str(value) for column, value in self.only if column in self.columns]
        title = " and ".join(column.replace("_", " ") for column in self.columns)
        return f"{title} ({' and '.join(own)} alone)" if own else title


@dataclass
class GroupAccumulator:
    """Adds up frames of seats, which have the columns of their games too, in any order and any size."""

    counted: Callable[[Sequence[str]], CountedSeats]
    groupings: Sequence[Grouping]
    measures: Sequence[Measure] = ()
    renamed: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """It maps, for each column, a value to the one that it counts as."""
    finished_seats: int = 0
    _sums: dict[Grouping | None, dict[Key, Floats]] = field(default_factory=dict)

    @property
    def columns(self) -> list[str]:
        grouped = [name for one in self.groupings for name in (*one.columns, *dict(one.only))]
        grouped += self.counted(()).columns
        measured = [name for measure in self.measures for name in measure.columns]
        return list(dict.fromkeys(["deal", "win_share", *grouped, *measured]))

    def add(self, seats: pl.DataFrame) -> None:
        seats = seats.with_columns(_block=block_of(seats["deal"].to_numpy())).drop_nulls("win_share")
        self.finished_seats += len(seats)
        for grouping in self.groupings:
            keys = [self._key(column).alias(f"_{place}") for place, column in enumerate(grouping.columns)]
            counted = self.counted(grouping.columns).of(seats).filter(True, *grouping.tests)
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

    def _group_sums(self, grouping: Grouping | None, keys: list[Key]) -> GroupSums:
        sums = np.array([self._sums[grouping][key] for key in keys]).reshape(len(keys), 2, BLOCKS)
        counted = self.counted(grouping.columns) if grouping else CountedSeats()
        return GroupSums(sums[:, 0].T, sums[:, 1].T, keys, counted.fair, counted.words)

    def rates(self, grouping: Grouping) -> GroupSums:
        return self._group_sums(grouping, sorted(self._sums.get(grouping, {}), key=_sorting))

    @property
    def shape(self) -> GroupSums:
        """It has a cell for each measure, keyed by its name."""
        return self._group_sums(None, list(self._sums.get(None, {})))
