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

from ..stats.intervals import Floats
from ..tables.group_sums import GroupSums
from .parameters import Parameter, Point, start_of

LENGTH_SCALE = 0.3
"""The Matérn terms have this length scale, as a share of a parameter's range."""
JOINT_SQUARED_SCALE = 0.06
"""Times the number of parameters, this is the squared length scale of the interaction term."""
FIRST_LINEAR, FIRST_MATERN, FIRST_JOINT = 1.0, 0.03, 0.01
"""The terms' variances start at these shares of the output's own."""
MIN_MATERN = 1e-3
"""A Matérn term keeps this share of its linear term's variance, as no effect is ever known to be linear."""
CONSTANT_VARIANCE = 10.0
FIT_STEPS = 20
MIN_UNSHARED = 0.03
"""At least this share of a trial's noise is taken as independent of the other trials on its deals."""
TINY, UNKNOWN = 1e-9, 1e6

Round = Sequence[tuple[Point, GroupSums]]
"""A round's trials share their deals. Their sums are of the groups' win rates, and then of the constrained measures."""


@dataclass(frozen=True)
class Targets:
    """Holds the values that a trial's outputs should have."""

    groups: int
    fair: float
    means: Floats
    tolerances: Floats
    is_relative: bool = False
    """If true, fair is the mean of the seats that count, and so differs from trial to trial."""


def _observed(sums: GroupSums, targets: Targets) -> tuple[Floats, Floats]:
    """Return the outputs and their variances: log odds from fair, and measures in tolerances from their start."""
    seats, kept = sums.sizes[: targets.groups], slice(targets.groups, None)
    wins = sums.w[:, : targets.groups].sum(axis=0)
    fair = (wins.sum() + targets.fair) / (seats.sum() + 1) if targets.is_relative else targets.fair
    rates = (wins + targets.fair) / (seats + 1)
    values = np.concatenate([logit(rates) - logit(fair), (sums.means[kept] - targets.means) / targets.tolerances])
    spreads = (sums.residuals[:, kept] ** 2).sum(axis=0) / targets.tolerances**2
    variances = np.concatenate([1 / ((seats + 1) * rates * (1 - rates)), spreads + TINY])
    return np.nan_to_num(values), np.where(sums.sizes > 0, variances, UNKNOWN)


def _correlations(trials: Round) -> Floats:
    """Return each output's correlations between the errors of a round's trials, shrunk towards 0 if deals are few."""
    residuals = np.stack([sums.residuals.T for _, sums in trials], axis=1)
    units = residuals / np.maximum(np.linalg.norm(residuals, axis=2, keepdims=True), TINY)
    blocks = trials[0][1].n.any(axis=1).sum()
    found: Floats = units @ units.transpose(0, 2, 1) * (1 - max(MIN_UNSHARED, len(trials) / (len(trials) + blocks)))
    found[:, range(len(trials)), range(len(trials))] = 1
    return found


def _matern(distances: Floats) -> Floats:
    scaled = np.sqrt(3) * np.abs(distances) / LENGTH_SCALE
    return np.asarray((1 + scaled) * np.exp(-scaled))


class Surrogate:
    def __init__(self, tunables: Sequence[Parameter], targets: Targets, rounds: Sequence[Round]) -> None:
        self.tunables, self.targets = tunables, targets
        trials = [trial for one in rounds for trial in one]
        self._inputs = self._scaled([point for point, _ in trials])
        values, variances = np.array([_observed(sums, targets) for _, sums in trials]).transpose(1, 2, 0)
        shared = np.array([block_diag(*blocks) for blocks in zip(*map(_correlations, rounds), strict=True)])
        self._fit(values, shared * np.sqrt(variances[:, :, None] * variances[:, None, :]))

    def _scaled(self, points: Sequence[Point]) -> Floats:
        moves = np.array(points, dtype=np.float64) - start_of(self.tunables)
        return np.asarray(moves / [tunable.width for tunable in self.tunables])

    def _kernels(self, inputs: Floats) -> Floats:
        """Return the kernels between some inputs and the trials: the linear ones, the Matérn ones and the joint one."""
        mine, theirs = inputs.T[:, :, None], self._inputs.T[:, None, :]
        squares = ((mine - theirs) ** 2).sum(axis=0, keepdims=True)
        joint = np.exp(-squares / (2 * JOINT_SQUARED_SCALE * len(self.tunables)))
        return np.concatenate([mine * theirs, _matern(mine - theirs), joint])

    def _fit(self, values: Floats, noise: Floats) -> None:
        """Maximise the marginal likelihood by multiplicative updates of the terms' variances."""
        count, kernels = len(self.tunables), self._kernels(self._inputs)
        flat = kernels.reshape(len(kernels), -1)
        amplitudes = np.outer(
            values.var(axis=1) + TINY, np.repeat([FIRST_LINEAR, FIRST_MATERN, FIRST_JOINT], [count, count, 1])
        )
        for step in range(FIT_STEPS + 1):
            inverse = np.linalg.inv(CONSTANT_VARIANCE + (amplitudes @ flat).reshape(noise.shape) + noise)
            alpha = inverse @ values[:, :, None]
            if step < FIT_STEPS:
                seen = (alpha * alpha.transpose(0, 2, 1)).reshape(len(values), -1) @ flat.T
                expected = inverse.reshape(len(values), -1) @ flat.T
                amplitudes *= np.sqrt(seen.clip(TINY) / expected.clip(TINY))
                amplitudes[:, count:-1] = np.maximum(amplitudes[:, count:-1], MIN_MATERN * amplitudes[:, :count])
        self._amplitudes, self._inverse, self._alpha = amplitudes, inverse, alpha[:, :, 0]

    def at(self, points: Sequence[Point]) -> tuple[Floats, Floats]:
        """Return the posterior mean and variance of each output, with a row for each point."""
        inputs, count = self._scaled(points), len(self.tunables)
        covariances = CONSTANT_VARIANCE + np.tensordot(self._amplitudes, self._kernels(inputs), 1)
        linear, stationary = self._amplitudes[:, :count], self._amplitudes[:, count:]
        prior = CONSTANT_VARIANCE + linear @ (inputs**2).T + stationary.sum(axis=1, keepdims=True)
        variances = prior - ((covariances @ self._inverse) * covariances).sum(axis=2)
        return (covariances @ self._alpha[:, :, None])[:, :, 0].T, variances.clip(0).T

    def effects(self, number: int) -> Floats:
        """Return one parameter's main effect on each output, with a row for each of its values."""
        tunable, theirs = self.tunables[number], self._inputs[None, :, number]
        mine = (np.array(tunable.values)[:, None] - tunable.start) / tunable.width
        linear, matern = self._amplitudes[:, number], self._amplitudes[:, len(self.tunables) + number]
        return np.asarray((mine * theirs) @ self._alpha.T * linear + _matern(mine - theirs) @ self._alpha.T * matern)
