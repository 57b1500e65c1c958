"""Tests that may look after every deal and stop when they are sure. A deal's result is a share from 0 to 1."""

from typing import NamedTuple

import numpy as np

from .intervals import Floats, error_rate

BETS = 0.9 * 0.5 ** np.arange(7)
"""Each is a share of the most that could be staked. The large ones prove a wide margin, the small ones a narrow one."""
RISK = error_rate() / 2
"""Of an error in each direction."""
MISS_RISK = 0.1
"""That the probability ratio test rejects a change which is as good as it looks for."""
MIN_DEALS = 30
"""The probability ratio test estimates a variance, and needs this many deals for it."""
_HALVINGS = 40
_SURE = np.log(len(BETS) / RISK)


class Decision(NamedTuple):
    is_upheld: bool
    deals: int
    """The first number of deals that settled it."""


def _first(upheld: np.ndarray, refuted: np.ndarray) -> Decision | None:
    (settled,) = np.nonzero(upheld | refuted)
    return Decision(bool(upheld[settled[0]]), int(settled[0]) + 1) if len(settled) else None


def _gains(shares: Floats, rate: float) -> Floats:
    """By bet and deal: the log of what a bet that the rate is higher than this multiplies its capital by."""
    return np.asarray(np.log1p(BETS[:, np.newaxis] * (shares / rate - 1)))


def _is_above(shares: Floats, rate: float) -> np.ndarray:
    """After each deal. At the true rate the bets are fair, so they seldom ever grow this much (Ville's inequality)."""
    return np.asarray(np.logaddexp.reduce(_gains(shares, rate).cumsum(axis=1), axis=0) >= _SURE)


def _lower_bound(shares: Floats) -> float:
    values, counts = np.unique(shares, return_counts=True)
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        is_above = np.logaddexp.reduce(_gains(values, middle) @ counts) >= _SURE
        low, high = (middle, high) if is_above else (low, middle)
    return low


def anytime_interval(shares: Floats) -> tuple[float, float]:
    """A 95% confidence sequence by betting (Waudby-Smith and Ramdas, 2024). It holds whenever play stops."""
    return _lower_bound(shares), 1 - _lower_bound(1 - shares)


def claim_decision(shares: Floats, rate: float) -> Decision | None:
    """Whether the mean is above `rate`, once `anytime_interval` leaves that out."""
    return _first(_is_above(shares, rate), _is_above(1 - shares, 1 - rate))


def ratio_decision(shares: Floats, null: float, hoped: float) -> Decision | None:
    """Wald's sequential probability ratio test of two means, by the normal likelihood with the deals' own variance."""
    deals = np.arange(1, len(shares) + 1)
    means = shares.cumsum() / deals
    # One deal won and one lost are added, so that a run of drawn deals is not taken for certainty.
    variances = ((shares**2).cumsum() - deals * means**2 + 0.5) / (deals + 1)
    ratios = np.where(deals >= MIN_DEALS, deals * (hoped - null) * (means - (null + hoped) / 2) / variances, 0)
    return _first(ratios >= np.log((1 - MISS_RISK) / RISK), ratios <= np.log(MISS_RISK / (1 - RISK)))
