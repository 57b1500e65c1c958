"""Shares and means of what happens in games, with 95% intervals clustered by deal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from .intervals import DealSums, t_quantile

_SUMS = [field.name for field in fields(DealSums)]


class Mean(NamedTuple):
    value: float
    low: float
    high: float


def _estimates(sums: DealSums) -> dict[str, pl.Series]:
    low, high = sums.interval()
    return {"share": pl.Series(sums.rate, nan_to_null=True), "low": pl.Series(low), "high": pl.Series(high)}


def mean_of(frames: Iterable[pl.DataFrame], value: pl.Expr) -> Mean | None:
    """From frames that each hold whole deals. There is none without two deals to compare."""
    totals = np.zeros(len(_SUMS))
    for frame in frames:
        deals = frame.group_by("deal").agg(w=value.cast(pl.Float64).sum(), n=pl.len().cast(pl.Float64))
        w, n = deals["w"].to_numpy(), deals["n"].to_numpy()
        totals += [len(deals), *(part.sum() for part in (w, n, w * w, w * n, n * n))]
    count, total, size, ww, wn, nn = totals.tolist()
    if count <= 1:
        return None
    mean = total / size
    variance = max(0, ww - 2 * mean * wn + mean**2 * nn) / size**2 * count / (count - 1)
    half = float(t_quantile(count) * np.sqrt(variance))
    return Mean(mean, mean - half, mean + half)


def shares_of(frames: Iterable[pl.DataFrame], value: pl.Expr) -> pl.DataFrame:
    """Each `value` that occurs, in order, with its `count` of rows, and its `share` of them from `low` to `high`."""
    parts, totals = [], np.zeros(3)
    w, n = pl.col("w"), pl.col("n")
    for frame in frames:
        cells = frame.group_by("deal", value.alias("value")).agg(w=pl.len().cast(pl.Float64))
        cells = cells.with_columns(n=w.sum().over("deal"))
        parts.append(cells.group_by("value").agg(w.sum(), ww=(w * w).sum(), wn=(w * n).sum()))
        sizes = cells.unique("deal")["n"].to_numpy()
        totals += [len(sizes), sizes.sum(), (sizes * sizes).sum()]
    found = pl.concat(parts).group_by("value").sum().sort("value")
    shared = {name: np.full(len(found), total) for name, total in zip(("deals", "n", "nn"), totals, strict=True)}
    sums = DealSums(**shared, **{name: found[name].to_numpy() for name in ("w", "ww", "wn")})
    return found.select("value", count=w.cast(pl.Int64), **_estimates(sums))


def _holdings(lists: pl.Series, names: pl.Enum) -> Any:
    """A sparse matrix with a row for each list, and 1 in the column of each name that it holds."""
    codes = lists.explode(empty_as_null=False).cast(names).to_physical().to_numpy()
    offsets = np.concatenate([[0], np.cumsum(lists.list.len().to_numpy(), dtype=np.int64)])
    return sparse.csr_array((np.ones(len(codes)), codes, offsets), shape=(len(lists), len(names.categories)))


def overlaps(
    frames: Iterable[pl.DataFrame], given: str, others: Sequence[str], names: Sequence[str]
) -> Mapping[str, pl.DataFrame]:
    """Of the rows whose list `given` holds a name, the share whose other list holds it too, for each of `others`.

    Each table has a row for every one of `names`: `name`, `n`, `share`, `low` and `high`.
    """
    kind, totals = pl.Enum(names), np.zeros((len(others), len(_SUMS), len(names)))
    for frame in frames:
        if frame.is_empty():
            continue
        deals = frame["deal"].rank("dense").to_numpy().astype(np.int64) - 1
        by_deal = sparse.csr_array((np.ones(len(deals)), (deals, np.arange(len(deals)))))
        held = _holdings(frame[given], kind)
        n = by_deal @ held
        for total, other in zip(totals, others, strict=True):
            w = by_deal @ (held * _holdings(frame[other], kind))
            total += [part.sum(axis=0) for part in (n > 0, w, n, w * w, w * n, n * n)]
    sums = {other: DealSums(*total) for other, total in zip(others, totals, strict=True)}
    return {
        other: pl.DataFrame({"name": names, "n": found.n.astype(np.int64), **_estimates(found)})
        for other, found in sums.items()
    }
