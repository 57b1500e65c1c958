"""Estimates from sums that are kept apart for a fixed number of batches of whole deals.

Batches are independent, so the spread between them gives an interval that is clustered by deal. One pass over the
games is enough for any number of estimates, and memory does not grow with the games.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from ..stats.intervals import CONFIDENCE, DealSums, Floats, t_quantile

BATCHES = 64
LEFT_OUT = BATCHES
"""The batch of a row that is not to be counted."""
LEAST_WEIGHT = 10
"""A difference needs as much evidence as 20 seats on each side would give."""
RULE_OF_THREE = 3
"""What did not happen in n trials may still have a chance of 3 / n."""
HIGHER, LOWER, SMALL, UNDECIDED = "higher", "lower", "small", "undecided"

Ints = NDArray[Any]
Columns = dict[str, pl.Series]
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)


def batch_of(deals: Ints) -> Ints:
    """Each run of deals gives one to every batch, from a scrambled start, so that no batch follows the seating plan."""
    mixed = (deals // BATCHES).astype(np.uint64) * _SCRAMBLER
    mixed = (mixed ^ (mixed >> np.uint64(32))) * _SCRAMBLER
    return np.asarray((deals + (mixed >> np.uint64(40)).astype(np.int64)) % BATCHES)


@dataclass(frozen=True)
class Sums:
    """The total `w` of some value over `n` rows. The first axis is the batch, and the others are cells."""

    w: Floats
    n: Floats

    @classmethod
    def zeros(cls, *cells: int) -> "Sums":
        return cls(np.zeros((BATCHES + 1, *cells)), np.zeros((BATCHES + 1, *cells)))

    def place(self, batch: Ints, *cell: Ints | int) -> Ints:
        """Where rows of these batches and cells are added."""
        place = batch
        for index, size in zip(cell, self.n.shape[1:], strict=True):
            place = place * size + index
        return place

    def add(self, places: Ints, values: NDArray[Any]) -> None:
        np.add.at(self.w.reshape(-1), places, values.astype(np.float64, copy=False))
        np.add.at(self.n.reshape(-1), places, 1.0)

    def counted(self) -> "Sums":
        """Without the rows that were left out."""
        return Sums(self.w[:BATCHES], self.n[:BATCHES])

    def __getitem__(self, cells: Any) -> "Sums":
        index = (slice(None), *(cells if isinstance(cells, tuple) else (cells,)))
        return Sums(self.w[index], self.n[index])

    def __sub__(self, part: "Sums") -> "Sums":
        return Sums(self.w - part.w, self.n - part.n)

    def over(self, axis: int) -> "Sums":
        """With one axis of the cells summed away."""
        return Sums(self.w.sum(axis + 1), self.n.sum(axis + 1))

    def flat(self) -> "Sums":
        return Sums(self.w.reshape(len(self.w), -1), self.n.reshape(len(self.n), -1))

    def pooled(self, groups: Ints) -> "Sums":
        """Each cell added to its group. Groups are numbered from 0."""
        flat = self.flat()
        return Sums(_pooled(flat.w, groups), _pooled(flat.n, groups))


def _pooled(values: Floats, groups: Ints) -> Any:
    return values @ sparse.csr_array((np.ones(len(groups)), (np.arange(len(groups)), groups)))


def _series(**columns: Floats) -> Columns:
    return {name: pl.Series(values, nan_to_null=True) for name, values in columns.items()}


def _deal_sums(sums: Sums) -> DealSums:
    w, n = sums.flat().w, sums.flat().n
    return DealSums(*(part.sum(axis=0, dtype=np.float64) for part in (n > 0, w, n, w * w, w * n, n * n)))


def shares(sums: Sums, name: str, rows_in_deal: int) -> Columns:
    """`n`, and the share with its Wilson interval, for each cell. A deal has at most `rows_in_deal` rows in a cell."""
    found = _deal_sums(sums)
    squares = found.ww - 2 * found.rate * found.wn + found.rate**2 * found.nn
    is_constant = squares <= 1e-12 * found.nn  # then nothing but the number of deals sets the width
    found = replace(found, deals=np.where(is_constant, np.maximum(found.deals, found.n // rows_in_deal), found.deals))
    low, high = (np.where(found.n > 0, end, np.nan) for end in found.interval())
    return _series(n=found.n.round().astype(np.int64), **{name: found.rate}, low=low, high=high)


def means(sums: Sums, name: str) -> Columns:
    """`n`, and the mean with its interval, for each cell. One deal gives no interval."""
    found = _deal_sums(sums)
    mean = found.rate
    with np.errstate(divide="ignore", invalid="ignore"):
        squares = (found.ww - 2 * mean * found.wn + mean**2 * found.nn).clip(min=0)
        half = t_quantile(found.deals) * np.sqrt(squares * found.deals / (found.deals - 1)) / found.n
    return _series(n=found.n.astype(np.int64), **{name: mean}, low=mean - half, high=mean + half)


def differences(given: Sums, rest: Sums, groups: Ints, name: str, band: float) -> Columns:
    """For each group of cells, how much higher the rate is in `given` than in `rest` of the same cell.

    It is the slope of a regression with a constant for each cell, with its cluster-robust interval. The `verdict`
    sets the interval, widened for the number of groups, against `band` either side of nothing.
    """
    given, rest = given.flat(), rest.flat()
    w1, n1, w0, n0 = (part.sum(axis=0) for part in (given.w, given.n, rest.w, rest.n))
    n = np.maximum(n1 + n0, 1)
    part, mean = n1 / n, (w1 + w0) / n
    weight = _pooled(n0 * part, groups)
    weight = np.where(weight >= LEAST_WEIGHT, weight, np.nan)
    slope = _pooled(w1 - n1 * mean, groups) / weight
    scores = (1 - part) * (given.w - given.n * (mean + slope[groups] * (1 - part)))
    scores -= part * (rest.w - rest.n * (mean - slope[groups] * part))
    scores *= np.sqrt(n / np.maximum(n - 1, 1))  # a cell's own mean takes up one of its rows
    batches = np.maximum((_pooled(given.n + rest.n, groups) > 0).sum(axis=0), 2)
    error = np.sqrt((_pooled(scores, groups) ** 2).sum(axis=0) * batches / (batches - 1)) / weight

    def interval(confidence: float) -> tuple[Floats, Floats]:
        half = np.maximum(t_quantile(batches, confidence) * error, RULE_OF_THREE / weight)
        return (slope - half).clip(-1), (slope + half).clip(max=1)

    least, most = interval(1 - (1 - CONFIDENCE) / max(1, np.isfinite(slope).sum()))
    verdict = np.select(
        [least > band, most < -band, (least >= -band) & (most <= band)], [HIGHER, LOWER, SMALL], UNDECIDED
    )
    low, high = interval(CONFIDENCE)
    return _series(**{name: slope}, low=low, high=high) | {"verdict": pl.Series(verdict, dtype=pl.String)}


def beside(columns: Columns, name: str) -> Columns:
    """An estimate for a table that holds several: `name`, `name_low` and so on."""
    return {column if column == name else f"{name}_{column}": values for column, values in columns.items()}
