"""Turns sums and estimates into the columns of a table: a figure, with `low` and `high` for its 95% interval."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import polars as pl

from ..stats.intervals import Estimates, t_quantile
from ..stats.sums import ClusterSums
from ..stats.verdicts import Words, band_verdicts

Columns = dict[str, pl.Series]
TIES = "ties"


def numbers(values: Any) -> pl.Series:
    """A column in which what is not known is null."""
    values = np.asarray(values, dtype=np.float64)
    return pl.Series(np.where(np.isfinite(values), values, np.nan), nan_to_null=True)


def counts(values: Any) -> pl.Series:
    return pl.Series(np.ravel(values).round().astype(np.int64))


def figure(name: str, values: Any, low: Any, high: Any) -> Columns:
    return {name: numbers(values), "low": numbers(low), "high": numbers(high)}


def share_columns(sums: ClusterSums, name: str = "win_rate") -> Columns:
    """`n`, and each share with Wilson's interval."""
    sums = sums.flat()
    return {"n": counts(sums.n), **figure(name, sums.mean, *np.where(sums.n > 0, sums.interval(), np.nan))}


def mean_columns(sums: ClusterSums, name: str = "mean") -> Columns:
    """`n`, and each mean with Student's interval. One deal gives no interval."""
    sums = sums.flat()
    return {"n": counts(sums.n), **figure(name, sums.mean, *sums.means.interval())}


def difference_columns(found: Estimates, name: str = "difference") -> Columns:
    """Each difference between two shares, whose interval cannot pass 1 either way."""
    return figure(name, found.values, *np.clip(found.interval(), -1, 1))


def verdict_column(found: Estimates, band: float, words: Words, centre: Any = 0.0) -> pl.Series:
    """Each estimate's verdict, once its interval is widened for the number of those that are known."""
    low, high = found.interval(int(np.isfinite(found.values).sum()))
    return pl.Series("verdict", band_verdicts(low, high, centre, band, words), pl.String)


def beside(columns: Columns, *, with_n: bool = False) -> Columns:
    """The columns of a figure for a table that holds several, named `NAME`, `NAME_low` and so on."""
    (name,) = columns.keys() - {"n", "low", "high"}
    return {key if key == name else f"{name}_{key}": one for key, one in columns.items() if with_n or key != "n"}


def widened(rows: pl.DataFrame, name: str) -> pl.DataFrame:
    """Add `wide_low` and `wide_high`, which are the interval of `name` stretched for the number of rows.

    Among many rows some stand out by chance, so only these ends may single one out.
    """
    stretch, value = float(t_quantile(np.inf, len(rows)) / t_quantile(np.inf)), pl.col(name)
    return rows.with_columns((value + stretch * (pl.col(end) - value)).alias(f"wide_{end}") for end in ("low", "high"))


def stacked(tables: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """Join tables of which only some have a column. One without `ties` had none."""
    return pl.concat(tables, how="diagonal").with_columns(pl.col(f"^{TIES}$").fill_null(0))
