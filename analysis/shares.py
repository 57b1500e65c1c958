"""Means of what happens in games, with 95% intervals clustered by deal."""

from collections.abc import Iterable
from dataclasses import fields
from typing import NamedTuple

import numpy as np
import polars as pl

from .stats.intervals import DealSums, t_quantile

_SUMS = [field.name for field in fields(DealSums)]


class Mean(NamedTuple):
    value: float
    low: float
    high: float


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
