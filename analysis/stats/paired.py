"""Differences between two scenarios, and how far each is from fair, with intervals that use the shared deals."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..experiments.group_sums import Tally
from .intervals import CONFIDENCE, UNDECIDED, Floats, t_quantile

STRONGER, WEAKER, LITTLE_CHANGE = "stronger", "weaker", "little change"
UNSEEN_TURNS = (3 / 1.96) ** 2
"""The turned games that are added to the variance of a change in a win rate. With none seen, its interval is then the
rule of three's; without them, a change that has yet to turn a game would look known to be nothing."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def _variance(residuals: Floats, blocks: Floats) -> Floats:
    """Infinite without two blocks to compare."""
    variance: Floats = (residuals**2).sum(axis=-1) * blocks / np.maximum(blocks - 1, 1)
    return np.where(blocks > 1, variance, np.inf)


def _reach(variance: Floats, blocks: Floats, confidence: float = CONFIDENCE) -> Floats:
    reach: Floats = t_quantile(np.maximum(blocks, 2), confidence) * np.sqrt(variance)
    return reach


@dataclass(frozen=True)
class Differences:
    """For each group, its mean after less its mean before. Not a number for a group that either side lacks."""

    values: Floats
    variances: Floats
    blocks: Floats
    turned: Floats
    """For win rates, about how many games the change has turned, either way."""

    def reach(self, comparisons: int = 1) -> Floats:
        """Half of each 95% interval, widened for a number of comparisons (Bonferroni)."""
        return _reach(self.variances, self.blocks, 1 - (1 - CONFIDENCE) / max(1, comparisons))

    @property
    def is_clear(self) -> np.ndarray:
        return np.abs(self.values) > self.reach(len(self.values))

    def verdicts(self, band: float) -> list[str]:
        """A change in a win rate counts if it is surely there, and not surely within the band."""
        is_small = np.abs(self.values) + self.reach(len(self.values)) <= band
        cases = [is_small, self.is_clear & (self.values > 0), self.is_clear]
        return [str(verdict) for verdict in np.select(cases, [LITTLE_CHANGE, STRONGER, WEAKER], UNDECIDED)]


def differences(before: Tally, after: Tally, *, is_rate: bool = False) -> Differences:
    """Between two tallies of the same groups. `is_rate` says that they are win rates which a change may have moved."""
    blocks = np.minimum((before.counts > 0).sum(axis=1), (after.counts > 0).sum(axis=1)).astype(np.float64)
    seen, pairs = _variance(after.residuals - before.residuals, blocks), np.maximum(before.sizes * after.sizes, 1)
    return Differences(after.means - before.means, seen + is_rate * UNSEEN_TURNS / pairs, blocks, seen * pairs)


def mean_reach(tally: Tally) -> Floats:
    """Half of the 95% interval of each group's mean."""
    return _reach(_variance(tally.residuals, tally.sums.deals), tally.sums.deals)


@dataclass(frozen=True)
class Spread:
    """The root mean square distance of some win rates from fair, less what sampling noise adds to it."""

    square: float
    residuals: Floats
    """What each block adds to the error of the square."""
    blocks: float
    least_variance: float
    """Of the spread itself. Near zero the square's residuals vanish, and would make it look certain."""

    @classmethod
    def of(cls, rates: Tally) -> "Spread | None":
        """There is none unless every group has two blocks."""
        sums, residuals = rates.sums, rates.gap_residuals
        if not rates.keys or sums.deals.min() <= 1:
            return None
        gaps, noise = rates.means - rates.fair, float(np.mean(_variance(residuals, sums.deals)))
        square, blocks = float(np.mean(gaps**2)) - noise, float(rates.counts.any(axis=0).sum())
        return cls(square, 2 * gaps @ residuals / len(gaps), blocks, noise / len(gaps))

    @property
    def value(self) -> float:
        return _root(self.square)

    @property
    def estimate(self) -> Estimate:
        reach = _reach_of(self.residuals, self.blocks)
        least = self.value + float(t_quantile(self.blocks)) * _root(self.least_variance)
        return Estimate(self.value, _root(self.square - reach), max(least, _root(self.square + reach)))

    def change_to(self, after: "Spread") -> Estimate:
        """How much the spread grows. The interval is that of the change in the square, over the sum of the roots."""
        reach = _reach_of(after.residuals - self.residuals, min(self.blocks, after.blocks))
        change, scale = after.value**2 - self.value**2, max(self.value + after.value, float(np.sqrt(reach)))
        if not scale:
            return Estimate(0.0, 0.0, 0.0)
        value = after.value - self.value
        return Estimate(value, min(value, (change - reach) / scale), max(value, (change + reach) / scale))


def _root(square: float) -> float:
    return float(np.sqrt(max(0.0, square)))


def _reach_of(residuals: Floats, blocks: float) -> float:
    return float(_reach(_variance(residuals, np.array(blocks)), np.array(blocks)))
