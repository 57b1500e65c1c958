"""Every figure here is one sum over another, such as wins over seats. This keeps what their intervals need."""

from statistics import NormalDist

import numpy as np
import polars as pl

from ..stats.intervals import CONFIDENCE, DealSums, Floats, t_quantile


def variance(sums: DealSums) -> Floats:
    """Of each ratio, clustered by deal. It is not a number without two deals to compare."""
    with np.errstate(divide="ignore", invalid="ignore"):
        squares = (sums.ww - 2 * sums.rate * sums.wn + sums.rate**2 * sums.nn).clip(0)
        return np.where(sums.deals > 1, squares / sums.n**2 * sums.deals / (sums.deals - 1), np.nan)


def estimate(name: str, *figures: Floats, bare: bool = False) -> dict[str, pl.Series]:
    """The columns of a figure and its interval: `name_low` and `name_high`, or `low` and `high` if `bare`."""
    names = (name, "low", "high") if bare else (name, f"{name}_low", f"{name}_high")
    return {column: pl.Series(values, nan_to_null=True) for column, values in zip(names, figures, strict=True)}


def widened(rows: pl.DataFrame, name: str) -> pl.DataFrame:
    """With `wide_low` and `wide_high`: the interval of `name`, stretched for the number of rows (Bonferroni).

    Among many rows some stand out by chance, so only these ends may single one out.
    """
    quantile, tail, value = NormalDist().inv_cdf, (1 - CONFIDENCE) / 2, pl.col(name)
    stretch = quantile(tail / max(1, len(rows))) / quantile(tail)
    return rows.with_columns((value + stretch * (pl.col(end) - value)).alias(f"wide_{end}") for end in ("low", "high"))


class Ratios:
    """Running sums for an array of ratios. Its columns come out flattened."""

    def __init__(self, *shape: int) -> None:
        self._totals = np.zeros((6, *shape))

    def add(self, w: Floats, n: Floats) -> None:
        """Numerators and denominators, with a row for each deal. A last axis of `n` of length 1 serves all of `w`."""
        products = (np.einsum("d...,d...->...", *pair) for pair in ((w, w), (w, n), (n, n)))
        parts = ((n > 0).sum(axis=0, dtype=np.int32), *(np.einsum("d...->...", part) for part in (w, n)), *products)
        for total, part in zip(self._totals, parts, strict=True):
            total += part

    @property
    def sums(self) -> DealSums:
        return DealSums(*self._totals.reshape(len(self._totals), -1))

    @property
    def denominators(self) -> pl.Series:
        return pl.Series(self.sums.n.round().astype(np.int64))

    def shares(self, name: str, *, bare: bool = False) -> dict[str, pl.Series]:
        """For ratios from 0 to 1."""
        sums = self.sums
        low, high = (np.where(sums.n > 0, edge, np.nan) for edge in sums.interval())
        return estimate(name, sums.rate, low, high, bare=bare)

    def win_rates(self) -> dict[str, pl.Series]:
        return {"n": self.denominators, **self.shares("win_rate", bare=True)}

    def counts(self, name: str, *, bare: bool = False) -> dict[str, pl.Series]:
        """For ratios of any size."""
        sums = self.sums
        half = t_quantile(sums.deals) * np.sqrt(variance(sums))
        return estimate(name, sums.rate, sums.rate - half, sums.rate + half, bare=bare)

    def means(self) -> dict[str, pl.Series]:
        return self.counts("mean", bare=True)
