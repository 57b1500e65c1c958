"""Intervals for rates whose observations are clustered by deal, and the verdicts drawn from them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.95
MANY_DEALS = 30
"""With fewer, a low variance between deals may be luck, so it is not allowed to narrow an interval."""

ELO = 400 / np.log(10)
"""Points for a unit of log odds: a lead of 400 is odds of ten to one."""
TOO_STRONG, TOO_WEAK, BALANCED, UNDECIDED = "too strong", "too weak", "balanced", "undecided"
ASSOCIATION = "association"
"""It stands in place of a verdict on what players chose or achieved."""

Floats = NDArray[np.float64]


def t_quantile(deals: Floats | float, confidence: float = CONFIDENCE) -> Any:
    """How many standard errors a two-sided interval reaches, given the number of deals."""
    from scipy.special import stdtrit  # slow to import, and a run needs it only after its games

    return stdtrit(deals - 1, (1 + confidence) / 2)


@dataclass(frozen=True)
class DealSums:
    """For each of several groups, sums over its deals of the wins w and the seats n in each deal."""

    deals: Floats
    w: Floats
    n: Floats
    ww: Floats
    wn: Floats
    nn: Floats

    @property
    def rate(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return self.w / self.n

    def mean_interval(self) -> tuple[Floats, Floats]:
        """Student's interval, for a `w` that is any quantity. With fewer than two deals it is NaN."""
        mean = self.rate
        with np.errstate(divide="ignore", invalid="ignore"):
            squares = (self.ww - 2 * mean * self.wn + mean**2 * self.nn).clip(min=0)
            half = t_quantile(self.deals) * np.sqrt(squares / self.n**2 * self.deals / (self.deals - 1))
        return mean - half, mean + half

    def effective_size(self) -> Floats:
        """How many independent seats would give the rate's cluster-robust variance."""
        rate = self.rate
        with np.errstate(divide="ignore", invalid="ignore"):
            squares = self.ww - 2 * rate * self.wn + rate**2 * self.nn
            variance = squares / self.n**2 * self.deals / (self.deals - 1)
            size = rate * (1 - rate) / variance
        size = np.where(self.deals < MANY_DEALS, np.minimum(size, self.n), size)
        # If every deal gave the same rate, the data say nothing of the clustering: count each deal once.
        return np.where(squares > 1e-12 * self.nn, size, self.deals)

    def interval(self, confidence: float = CONFIDENCE) -> tuple[Floats, Floats]:
        """Wilson's interval on the effective size, with Student's t for the number of deals."""
        rate, size = self.rate, self.effective_size()
        with np.errstate(divide="ignore", invalid="ignore"):
            t = t_quantile(self.deals, confidence)
            shrink = t**2 / size
            centre = (rate + shrink / 2) / (1 + shrink)
            half = t * np.sqrt(rate * (1 - rate) / size + shrink / (4 * size)) / (1 + shrink)
        known = self.deals > 1
        return np.where(known, (centre - half).clip(0, rate), 0.0), np.where(known, (centre + half).clip(rate, 1), 1.0)


def corrected_confidence(comparisons: int) -> float:
    """The level at which this many intervals all hold 95% of the time, or more (Bonferroni)."""
    return 1 - (1 - CONFIDENCE) / max(1, comparisons)


def band_verdicts(low: Floats, high: Floats, fair: float, band: float) -> NDArray[Any]:
    inside = (low >= fair - band) & (high <= fair + band)
    return np.select([low > fair + band, high < fair - band, inside], [TOO_STRONG, TOO_WEAK, BALANCED], UNDECIDED)


def verdicts(sums: DealSums, fair: float, band: float, comparisons: int = 0) -> NDArray[Any]:
    """Where each group's interval lies against the band, once widened for the groups, or `comparisons` if more."""
    return band_verdicts(*sums.interval(corrected_confidence(max(comparisons, len(sums.n)))), fair, band)
