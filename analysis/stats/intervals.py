"""How far a 95% interval reaches, and the one correction for many comparisons."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.95
MANY_DEALS = 30
"""With fewer, a low variance between deals may be luck, so it is not allowed to narrow an interval."""
RULE_OF_THREE = 3
"""What did not happen in n trials may still have a chance of 3 / n (Hanley and Lippman-Hand, 1983)."""

Floats = NDArray[np.float64]
Ints = NDArray[Any]


def error_rate(comparisons: int = 1) -> float:
    """The chance of error that each of so many comparisons may have, so that all hold 95% of the time (Bonferroni)."""
    return (1 - CONFIDENCE) / max(1, comparisons)


def t_quantile(clusters: Floats | float, comparisons: int = 1) -> Any:
    """How many standard errors a two-sided interval reaches, given the number of independent clusters."""
    from scipy.special import stdtrit  # slow to import, and a run needs it only after its games

    return stdtrit(clusters - 1, 1 - error_rate(comparisons) / 2)


def cluster_variance(squares: Any, clusters: Any) -> Any:
    """The cluster-robust variance of an estimate (Liang and Zeger, 1986), which is infinite without two clusters.

    `squares` is the sum of the squares of what each cluster adds to the estimate's error.
    """
    return np.where(clusters > 1, squares * clusters / np.maximum(clusters - 1, 1), np.inf)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimates:
    """Some estimates with Student's intervals. One that the games cannot give is not a number."""

    values: Floats
    variances: Floats
    clusters: Floats
    least_reach: Floats | float = 0.0
    """No interval is narrower than this either way."""

    def reach(self, comparisons: int = 1) -> Floats:
        """Half of each interval, widened for a number of comparisons."""
        reach = t_quantile(np.maximum(self.clusters, 2), comparisons) * np.sqrt(self.variances)
        return np.asarray(np.maximum(reach, self.least_reach))

    def interval(self, comparisons: int = 1) -> tuple[Floats, Floats]:
        return self.values - self.reach(comparisons), self.values + self.reach(comparisons)

    @property
    def is_clear(self) -> NDArray[np.bool_]:
        """Whether each is surely not zero, allowing for how many there are."""
        return np.abs(self.values) > self.reach(len(self.values))
