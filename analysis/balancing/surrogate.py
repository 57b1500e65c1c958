"""Models win rates and constrained measures by Gaussian-process regression (Rasmussen and Williams, 2006).

Each output's kernel is a sum: a constant, a linear and a Matérn 3/2 term for each parameter, and a squared-exponential
term for their interactions. The terms' variances are fitted for each output, so a parameter that does nothing to it
drops out, and no effect is assumed to be linear or monotonic. Win rates are modelled as log odds.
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
"""The Matérn terms have this length scale, as a share of a parameter's range."""
JOINT_SQUARE = 0.06
"""Times the number of parameters, this is the squared length scale of the interaction term."""
FIRST_LINE, FIRST_CURVE, FIRST_JOINT = 1.0, 0.03, 0.01
"""The terms' variances start at these shares of the output's own."""
MIN_CURVE = 1e-3
"""A Matérn term keeps this share of its linear term's variance, as no effect is ever known to be linear."""
LEVEL = 10.0
FIT_STEPS = 20
MIN_UNSHARED = 0.03
"""At least this share of a trial's noise is taken as independent of the other trials on its deals."""
TINY, UNKNOWN = 1e-9, 1e6

Round = Sequence[tuple[Point, GroupSums]]
"""A round's trials share their deals. Their sums are of the groups' win rates, and then of the constrained measures."""


@dataclass(frozen=True)
class Aims:
    """Holds the values that a trial's outputs should have."""

    groups: int
    fair: float
    means: Floats
    """These are the constrained measures' means at the start."""
    tolerances: Floats
    is_relative: bool = False
    """If true, fair is the mean of the seats that count, and so differs from trial to trial."""


def _observed(tally: GroupSums, aims: Aims) -> tuple[Floats, Floats]:
    """Return the outputs and their variances: log odds from fair, and measures in tolerances from their start."""
    seats, kept = tally.sizes[: aims.groups], slice(aims.groups, None)
    wins = tally.w[:, : aims.groups].sum(axis=0)
    fair = (wins.sum() + aims.fair) / (seats.sum() + 1) if aims.is_relative else aims.fair
    rates = (wins + aims.fair) / (seats + 1)
    values = np.concatenate([logit(rates) - logit(fair), (tally.means[kept] - aims.means) / aims.tolerances])
    spreads = (tally.residuals[:, kept] ** 2).sum(axis=0) / aims.tolerances**2
    variances = np.concatenate([1 / ((seats + 1) * rates * (1 - rates)), spreads + TINY])
    return np.nan_to_num(values), np.where(tally.sizes > 0, variances, UNKNOWN)


def _correlations(trials: Round) -> Floats:
    """Return each output's correlations between the errors of a round's trials, shrunk towards 0 if deals are few."""
    residuals = np.stack([tally.residuals.T for _, tally in trials], axis=1)
    units = residuals / np.maximum(np.linalg.norm(residuals, axis=2, keepdims=True), TINY)
    blocks = trials[0][1].n.any(axis=1).sum()
    found: Floats = units @ units.transpose(0, 2, 1) * (1 - max(MIN_UNSHARED, len(trials) / (len(trials) + blocks)))
    found[:, range(len(trials)), range(len(trials))] = 1
    return found


def _curve(distances: Floats) -> Floats:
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
        """Return the kernels between some inputs and the trials: the linear ones, the Matérn ones and the joint one."""
        mine, theirs = places.T[:, :, None], self._places.T[:, None, :]
        joint = np.exp(-((mine - theirs) ** 2).sum(axis=0, keepdims=True) / (2 * JOINT_SQUARE * len(self.tunables)))
        return np.concatenate([mine * theirs, _curve(mine - theirs), joint])

    def _fit(self, values: Floats, noise: Floats) -> None:
        """Maximise the marginal likelihood by multiplicative updates of the terms' variances."""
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
        """Return the posterior mean and variance of each output, with a row for each point."""
        places, count = self._scaled(points), len(self.tunables)
        across = LEVEL + np.tensordot(self._sizes, self._kernels(places), 1)
        before = LEVEL + self._sizes[:, :count] @ (places**2).T + self._sizes[:, count:].sum(axis=1, keepdims=True)
        variances = before - ((across @ self._inverse) * across).sum(axis=2)
        return (across @ self._pulls[:, :, None])[:, :, 0].T, variances.clip(0).T

    def effects(self, number: int) -> Floats:
        """Return one parameter's main effect on each output, with a row for each of its values."""
        tunable, theirs = self.tunables[number], self._places[None, :, number]
        mine = (np.array(tunable.values)[:, None] - tunable.start) / tunable.width
        line, curve = self._sizes[:, number], self._sizes[:, len(self.tunables) + number]
        return np.asarray((mine * theirs) @ self._pulls.T * line + _curve(mine - theirs) @ self._pulls.T * curve)
