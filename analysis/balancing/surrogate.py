"""How win rates and kept measures respond to the dials: a Gaussian process, fitted to every trial so far.

Each output is a level, plus a line and a free curve for each dial, plus a term in which the dials interact. How much
of each the data support is fitted for each output, so a dial that does nothing to it drops out, and no response is
taken to be straight or to go one way. Win rates are modelled as log odds.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import block_diag
from scipy.special import logit

from ..experiments.group_sums import GroupSums
from ..stats.intervals import Floats
from .parameters import Parameter, Point, start_of

CURVE_LENGTH = 0.3
"""The share of a dial's range over which its curve can turn."""
JOINT_SQUARE = 0.06
"""The same for the interactions, squared, for each dial."""
FIRST_LINE, FIRST_CURVE, FIRST_JOINT = 1.0, 0.03, 0.01
"""Variances before fitting, as shares of the output's own."""
MIN_CURVE = 1e-3
"""As a share of its line's variance: a dial that matters is never known to be straight."""
LEVEL = 10.0
FIT_STEPS = 20
MIN_UNSHARED = 0.03
"""Of a trial's noise, however closely it follows the other trials on its deals."""
TINY, UNKNOWN = 1e-9, 1e6

Round = Sequence[tuple[Point, GroupSums]]
"""Trials on the same deals. The rows of a tally are the groups' win rates, and then the kept measures."""


@dataclass(frozen=True)
class Aims:
    """What the rows of a trial should be."""

    groups: int
    fair: float
    means: Floats
    """Of the kept measures, at the start."""
    tolerances: Floats
    is_relative: bool = False
    """Whether fair is the mean of the seats that count, and so differs from trial to trial."""


def _observed(tally: GroupSums, aims: Aims) -> tuple[Floats, Floats]:
    """Each output and its variance: log odds from fair, and measures in tolerances from their start."""
    seats, kept = tally.sizes[: aims.groups], slice(aims.groups, None)
    wins = tally.w[:, : aims.groups].sum(axis=0)
    fair = (wins.sum() + aims.fair) / (seats.sum() + 1) if aims.is_relative else aims.fair
    rates = (wins + aims.fair) / (seats + 1)
    values = np.concatenate([logit(rates) - logit(fair), (tally.means[kept] - aims.means) / aims.tolerances])
    spreads = (tally.residuals[:, kept] ** 2).sum(axis=0) / aims.tolerances**2
    variances = np.concatenate([1 / ((seats + 1) * rates * (1 - rates)), spreads + TINY])
    return np.nan_to_num(values), np.where(tally.sizes > 0, variances, UNKNOWN)


def _correlations(trials: Round) -> Floats:
    """For each output, how the errors of trials on the same deals go together; drawn towards none if deals are few."""
    residuals = np.stack([tally.residuals.T for _, tally in trials], axis=1)
    units = residuals / np.maximum(np.linalg.norm(residuals, axis=2, keepdims=True), TINY)
    blocks = trials[0][1].n.any(axis=1).sum()
    found: Floats = units @ units.transpose(0, 2, 1) * (1 - max(MIN_UNSHARED, len(trials) / (len(trials) + blocks)))
    found[:, range(len(trials)), range(len(trials))] = 1
    return found


def _curve(distances: Floats) -> Floats:
    """Matérn's kernel of order 3/2."""
    scaled = np.sqrt(3) * np.abs(distances) / CURVE_LENGTH
    return np.asarray((1 + scaled) * np.exp(-scaled))


class Surrogate:
    def __init__(self, tunables: Sequence[Parameter], aims: Aims, rounds: Sequence[Round]) -> None:
        self.tunables, self.aims = tunables, aims
        trials = [trial for one in rounds for trial in one]
        self._places = self._scaled([point for point, _ in trials])
        values, variances = np.array([_observed(tally, aims) for _, tally in trials]).transpose(1, 2, 0)
        shared = np.array([block_diag(*blocks) for blocks in zip(*map(_correlations, rounds), strict=True)])
        self._fit(values, shared * np.sqrt(variances[:, :, None] * variances[:, None, :]))

    def _scaled(self, points: Sequence[Point]) -> Floats:
        moves = np.array(points, dtype=np.float64) - start_of(self.tunables)
        return np.asarray(moves / [tunable.width for tunable in self.tunables])

    def _kernels(self, places: Floats) -> Floats:
        """Between some places and the trials: each dial's line, each dial's curve, and the interactions."""
        mine, theirs = places.T[:, :, None], self._places.T[:, None, :]
        joint = np.exp(-((mine - theirs) ** 2).sum(axis=0, keepdims=True) / (2 * JOINT_SQUARE * len(self.tunables)))
        return np.concatenate([mine * theirs, _curve(mine - theirs), joint])

    def _fit(self, values: Floats, noise: Floats) -> None:
        """Raises the marginal likelihood by multiplicative updates of the terms' variances."""
        count, kernels = len(self.tunables), self._kernels(self._places)
        flat = kernels.reshape(len(kernels), -1)
        sizes = np.outer(
            values.var(axis=1) + TINY, np.repeat([FIRST_LINE, FIRST_CURVE, FIRST_JOINT], [count, count, 1])
        )
        for step in range(FIT_STEPS + 1):
            inverse = np.linalg.inv(LEVEL + (sizes @ flat).reshape(noise.shape) + noise)
            pulls = inverse @ values[:, :, None]
            if step < FIT_STEPS:
                seen = (pulls * pulls.transpose(0, 2, 1)).reshape(len(values), -1) @ flat.T
                expected = inverse.reshape(len(values), -1) @ flat.T
                sizes *= np.sqrt(seen.clip(TINY) / expected.clip(TINY))
                sizes[:, count:-1] = np.maximum(sizes[:, count:-1], MIN_CURVE * sizes[:, :count])
        self._sizes, self._inverse, self._pulls = sizes, inverse, pulls[:, :, 0]

    def at(self, points: Sequence[Point]) -> tuple[Floats, Floats]:
        """For each point (a row), each output's mean and variance."""
        places, count = self._scaled(points), len(self.tunables)
        across = LEVEL + np.tensordot(self._sizes, self._kernels(places), 1)
        before = LEVEL + self._sizes[:, :count] @ (places**2).T + self._sizes[:, count:].sum(axis=1, keepdims=True)
        variances = before - ((across @ self._inverse) * across).sum(axis=2)
        return (across @ self._pulls[:, :, None])[:, :, 0].T, variances.clip(0).T

    def effects(self, number: int) -> Floats:
        """What each value of one dial (a row) adds to each output, apart from interactions."""
        tunable, theirs = self.tunables[number], self._places[None, :, number]
        mine = (np.array(tunable.values)[:, None] - tunable.start) / tunable.width
        line, curve = self._sizes[:, number], self._sizes[:, len(self.tunables) + number]
        return np.asarray((mine * theirs) @ self._pulls.T * line + _curve(mine - theirs) @ self._pulls.T * curve)
