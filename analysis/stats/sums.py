"""The accumulator behind every rate and mean. Each is one sum over another, such as wins over seats.

The games of one deal, and the seats of one game, are not independent. So both sums are first taken within a cluster,
which is a deal or a block of deals, and the variance comes from how the clusters differ.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .intervals import MANY_DEALS, Estimates, Floats, Ints, cluster_variance, t_quantile

MOMENTS = ("clusters", "w", "n", "ww", "wn", "nn")


def moments(w: Any, n: Any) -> tuple[Any, ...]:
    """What clusters with these numerators and denominators add to each of `MOMENTS`, as arrays or as expressions."""
    return (n > 0) * 1.0, w, n, w * w, w * n, n * n


@dataclass(frozen=True)
class ClusterSums:
    """For each of an array of ratios, the sums over its clusters of the numerator w, the denominator n and so on."""

    clusters: Floats
    w: Floats
    n: Floats
    ww: Floats
    wn: Floats
    nn: Floats

    @classmethod
    def zeros(cls, *shape: int) -> "ClusterSums":
        return cls(*np.zeros((len(MOMENTS), *shape)))

    @classmethod
    def of(cls, w: Floats, n: Floats) -> "ClusterSums":
        """The first axis of both arrays is the cluster. An axis of `n` that has one place serves all those of `w`."""
        sums = (np.einsum("c...->...", part) for part in (w, n))
        products = (np.einsum("c...,c...->...", *pair) for pair in ((w, w), (w, n), (n, n)))
        return cls(*np.array(np.broadcast_arrays((n > 0).sum(axis=0, dtype=np.int32), *sums, *products), np.float64))

    @classmethod
    def of_cells(cls, ratios: Ints, w: Floats, n: Floats, size: int) -> "ClusterSums":
        """Each item of `w` and `n` is what one cluster adds to one of `size` ratios, whose number is in `ratios`."""
        return cls(*(np.bincount(ratios, part, size).astype(np.float64) for part in moments(w, n)))

    def __iter__(self) -> Iterator[Floats]:
        return (getattr(self, name) for name in MOMENTS)

    def __add__(self, other: "ClusterSums") -> "ClusterSums":
        return ClusterSums(*map(np.add, self, other))

    def __sub__(self, other: "ClusterSums") -> "ClusterSums":
        return ClusterSums(*map(np.subtract, self, other))

    def __getitem__(self, places: Any) -> "ClusterSums":
        return ClusterSums(*(part[places] for part in self))

    def add(self, w: Floats, n: Floats) -> None:
        """Add more clusters in place, given as for `of`."""
        for total, part in zip(self, ClusterSums.of(w, n), strict=True):
            total += part

    def flat(self) -> "ClusterSums":
        return ClusterSums(*map(np.ravel, self))

    def complement(self) -> "ClusterSums":
        """The sums of n - w over n, such as the same meetings from the other side."""
        return ClusterSums(
            self.clusters, self.n - self.w, self.n, self.nn - 2 * self.wn + self.ww, self.nn - self.wn, self.nn
        )

    @property
    def mean(self) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.w / self.n

    @property
    def _squares(self) -> Floats:
        return (self.ww - 2 * self.mean * self.wn + self.mean**2 * self.nn).clip(min=0)

    @property
    def is_constant(self) -> Any:
        """Whether every cluster gave the same ratio, so that the data say nothing of the clustering."""
        return ~(self._squares > 1e-12 * self.nn)

    @property
    def means(self) -> Estimates:
        """The ratios with Student's intervals, for a `w` that is any quantity."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return Estimates(self.mean, cluster_variance(self._squares / self.n**2, self.clusters), self.clusters)

    @property
    def effective_size(self) -> Floats:
        """How many independent seats would give a share's variance (Kish, 1965). Without any, each cluster is one."""
        with np.errstate(divide="ignore", invalid="ignore"):
            size = self.mean * (1 - self.mean) / self.means.variances
        size = np.where(self.clusters < MANY_DEALS, np.minimum(size, self.n), size)
        return np.where(self.is_constant, self.clusters, size)

    def interval(self, comparisons: int = 1) -> tuple[Floats, Floats]:
        """For a share, the score interval (Wilson, 1927) on the effective size, with Student's t for the clusters."""
        rate, size = self.mean, self.effective_size
        with np.errstate(divide="ignore", invalid="ignore"):
            t = t_quantile(self.clusters, comparisons)
            shrink = t**2 / size
            centre = (rate + shrink / 2) / (1 + shrink)
            half = t * np.sqrt(rate * (1 - rate) / size + shrink / (4 * size)) / (1 + shrink)
        known = self.clusters > 1
        return np.where(known, (centre - half).clip(0, rate), 0.0), np.where(known, (centre + half).clip(rate, 1), 1.0)
