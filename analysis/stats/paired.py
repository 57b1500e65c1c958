"""Differences between rates, and how far some rates are from fair, with intervals that use the shared deals."""

from dataclasses import dataclass

import numpy as np

from .blocks import BlockSums, pooled
from .intervals import RULE_OF_THREE, Estimate, Estimates, Floats, Ints, cluster_variance, t_quantile
from .sums import ClusterSums

UNSEEN_TURNS = (RULE_OF_THREE / 1.96) ** 2
"""The turned games that are added to the variance of a change in a win rate. With none seen, its interval is then the
rule of three's; without them, a change that has yet to turn a game would look known to be nothing."""
MIN_WEIGHT = 10
"""A stratified difference needs as much evidence as 20 seats on each side would give."""


def estimates(values: Floats, residuals: Floats, blocks: Floats | float) -> Estimates:
    """Estimates whose errors are sums of `residuals`, which have a row for each block."""
    return Estimates(values, cluster_variance((residuals**2).sum(axis=0), np.asarray(blocks)), np.asarray(blocks))


def differences(before: BlockSums, after: BlockSums, *, is_rate: bool = False) -> Estimates:
    """Each cell's mean after less its mean before. `is_rate` says that a change may have turned some of these wins."""
    blocks = np.minimum((before.n > 0).sum(axis=0), (after.n > 0).sum(axis=0)).astype(np.float64)
    found = estimates(after.means - before.means, after.residuals - before.residuals, blocks)
    unseen = UNSEEN_TURNS / np.maximum(before.sizes * after.sizes, 1) if is_rate else 0
    return Estimates(found.values, found.variances + unseen, blocks)


def turned_games(before: BlockSums, after: BlockSums) -> Floats:
    """About how many games a change has turned in each cell, either way."""
    return differences(before, after).variances * np.maximum(before.sizes * after.sizes, 1)


def independent_differences(before: ClusterSums, after: ClusterSums) -> Estimates:
    """The differences between shares from different deals.

    Wilson's centre stands in for each share in its variance, so that a few lost games do not look like certainty.
    """

    def variance(sums: ClusterSums) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            size, reach = sums.effective_size, t_quantile(sums.clusters) ** 2
            centre = (sums.mean * size + reach / 2) / (size + reach)
            return np.asarray(centre * (1 - centre) / size)

    clusters = np.minimum(before.clusters, after.clusters)
    return Estimates(after.mean - before.mean, variance(before) + variance(after), clusters)


def stratified_differences(given: BlockSums, rest: BlockSums, groups: Ints) -> Estimates:
    """For each group of cells, how much higher the rate is in `given` than in `rest` of the same cell.

    It is the slope of a regression with a constant for each cell, with its cluster-robust variance.
    """
    given, rest = given.flat(), rest.flat()
    w1, n1, w0, n0 = (part.sum(axis=0) for part in (given.w, given.n, rest.w, rest.n))
    n = np.maximum(n1 + n0, 1)
    part, mean = n1 / n, (w1 + w0) / n
    weight = pooled(n0 * part, groups)
    weight = np.where(weight >= MIN_WEIGHT, weight, np.nan)
    slope = pooled(w1 - n1 * mean, groups) / weight
    scores = (1 - part) * (given.w - given.n * (mean + slope[groups] * (1 - part)))
    scores -= part * (rest.w - rest.n * (mean - slope[groups] * part))
    scores *= np.sqrt(n / np.maximum(n - 1, 1))  # a cell's own mean takes up one of its rows
    blocks = np.maximum((pooled(given.n + rest.n, groups) > 0).sum(axis=0), 2)
    found = estimates(slope, pooled(scores, groups) / weight, blocks)
    return Estimates(slope, found.variances, found.clusters, RULE_OF_THREE / weight)


def distances(rates: BlockSums, fair: float | None) -> tuple[Floats, Floats]:
    """Each win rate's distance from fair, and the residuals of those. Without `fair`, all the seats' mean is."""
    if fair is not None:
        return rates.means - fair, rates.residuals
    shares = rates.sizes / max(1, rates.sizes.sum())
    return rates.means - np.nan_to_num(rates.means) @ shares, rates.residuals - (rates.residuals @ shares)[
        :, np.newaxis
    ]


def _root(square: float) -> float:
    return float(np.sqrt(max(0.0, square)))


def _reach(residuals: Floats, blocks: float) -> float:
    return float(estimates(np.zeros(()), residuals, blocks).reach())


@dataclass(frozen=True)
class Spread:
    """The root mean square distance of some win rates from fair, less what sampling noise adds to it."""

    square: float
    residuals: Floats
    """They are what each block adds to the error of the square."""
    blocks: float
    least_variance: float
    """This bounds the variance of the spread itself. Near zero the residuals vanish, and would make it look certain."""

    @classmethod
    def of(cls, rates: BlockSums, fair: float | None) -> "Spread | None":
        """There is none unless every group has two blocks. `fair` is as for `distances`."""
        if not rates.n.size or (clusters := rates.clustered().clusters).min() <= 1:
            return None
        gaps, residuals = distances(rates, fair)
        noise, blocks = float(estimates(gaps, residuals, clusters).variances.mean()), float(rates.n.any(axis=1).sum())
        return cls(float(np.mean(gaps**2)) - noise, 2 * residuals @ gaps / len(gaps), blocks, noise / len(gaps))

    @property
    def value(self) -> float:
        return _root(self.square)

    @property
    def estimate(self) -> Estimate:
        reach = _reach(self.residuals, self.blocks)
        least = self.value + float(t_quantile(self.blocks)) * _root(self.least_variance)
        return Estimate(self.value, _root(self.square - reach), max(least, _root(self.square + reach)))

    def change_to(self, after: "Spread") -> Estimate:
        """How much the spread grows. The interval is that of the change in the square, over the sum of the roots."""
        reach = _reach(after.residuals - self.residuals, min(self.blocks, after.blocks))
        change, scale = after.value**2 - self.value**2, max(self.value + after.value, float(np.sqrt(reach)))
        if not scale:
            return Estimate(0.0, 0.0, 0.0)
        value = after.value - self.value
        return Estimate(value, min(value, (change - reach) / scale), max(value, (change + reach) / scale))
