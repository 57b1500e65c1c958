"""Traces the trade-off between the size of a change and the imbalance that it leaves, as the surrogate predicts it.

A local search over whole numbers minimises the squared spread plus a penalty on size, for each of several penalties.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from ..stats.intervals import Floats
from .parameters import Point, size_at, start_of
from .surrogate import Surrogate, Targets

PENALTIES = np.geomspace(2, 1e-3, 14)
"""Each is charged for a change of size 1, as a share of the squared spread at the start."""
TOLERANCE_SHARE = 0.8
"""The search uses this share of a tolerance. The rest allows for its errors."""
MAX_PAIRED = 120
"""This many of the shortest moves of one parameter are also tried in pairs."""
MIN_GAIN = 0.1
"""A change must take this share off the spread to be worth making."""
CLOSE_ENOUGH = 0.04
"""A smaller change is preferred if it gives up no more than this share of the most that can be gained."""

Places = NDArray[np.int64]
"""It has, for each parameter, the row of its value among the values of all parameters."""


@dataclass(frozen=True)
class Option:
    point: Point
    size: float
    spread: float
    worst: float
    standard_error: float
    """It is the root mean square over the win rates."""
    mean_shifts: tuple[float, ...]
    """Each constrained measure moves by this many tolerances."""

    @property
    def is_feasible(self) -> bool:
        return all(abs(shift) <= TOLERANCE_SHARE for shift in self.mean_shifts)


def _gaps(outputs: Floats, targets: Targets) -> Floats:
    return np.asarray(expit(outputs[..., : targets.groups] + logit(targets.fair)) - targets.fair)


class _Descent:
    """Descends on the parameters' main effects, with the interactions held as they are at one point."""

    def __init__(self, surrogate: Surrogate, around: Point, *, constrained: bool) -> None:
        tunables, self._targets = surrogate.tunables, surrogate.targets
        counts = [len(tunable.values) for tunable in tunables]
        self._owners = np.repeat(np.arange(len(tunables)), counts)
        self._firsts = np.cumsum([0, *counts[:-1]])
        self._lasts = self._firsts + counts - 1
        self._values = np.concatenate([tunable.values for tunable in tunables])
        self._sizes = np.array([tunable.size(value) for tunable in tunables for value in tunable.values])
        self._effects = np.vstack([surrogate.effects(number) for number in range(len(tunables))])
        self._start = np.flatnonzero(self._sizes == 0)
        here = self._firsts + [tunable.values.index(value) for tunable, value in zip(tunables, around, strict=True)]
        (outputs, at_start), _ = surrogate.at([around, start_of(tunables)])
        self._level = outputs - self._effects[here].sum(axis=0)
        self._level[self._targets.groups :] -= at_start[self._targets.groups :]
        self._square = float(np.mean(_gaps(at_start, self._targets) ** 2))
        self._violation_penalty = self._square if constrained else 0.0

    def _loss(self, outputs: Floats, sizes: Floats, penalty: float) -> Floats:
        violation = (np.abs(outputs[..., self._targets.groups :]) - TOLERANCE_SHARE).clip(0).sum(axis=-1)
        square = (_gaps(outputs, self._targets) ** 2).mean(axis=-1)
        infeasibility = np.where(violation > 0, violation + 1, violation)
        return np.asarray(square + penalty * self._square * sizes + self._violation_penalty * infeasibility)

    def _loss_at(self, places: Places, penalty: float) -> Floats:
        return self._loss(self._level + self._effects[places].sum(axis=-2), self._sizes[places].sum(axis=-1), penalty)

    def _moves(self, places: Places, penalty: float) -> Iterator[Places]:
        """Yield the best move of one parameter, of all together (for those that only matter relatively), and of two."""
        outputs, size = self._level + self._effects[places].sum(axis=0), self._sizes[places].sum()
        held = places[self._owners]
        effects, sizes = self._effects - self._effects[held], self._sizes - self._sizes[held]
        yield self._moved(places, [int(self._loss(outputs + effects, size + sizes, penalty).argmin())])
        shifts = np.array([-1, 1, *(self._start - places)])
        shifted = (places + shifts[:, None]).clip(self._firsts, self._lasts)
        yield shifted[self._loss_at(shifted, penalty).argmin()]
        near = np.argsort(np.abs(np.arange(len(held)) - held), kind="stable")[len(places) :][:MAX_PAIRED]
        one, other = near[np.array(np.nonzero(self._owners[near, None] < self._owners[near]))]
        if len(one):
            losses = self._loss(outputs + effects[one] + effects[other], size + sizes[one] + sizes[other], penalty)
            best = losses.argmin()
            yield self._moved(places, [one[best], other[best]])

    def _moved(self, places: Places, rows: Sequence[int]) -> Places:
        moved = places.copy()
        moved[self._owners[rows]] = rows
        return moved

    def _settled(self, places: Places, penalty: float) -> Places:
        while True:
            loss = self._loss_at(places, penalty)
            better = next((one for one in self._moves(places, penalty) if self._loss_at(one, penalty) < loss), None)
            if better is None:
                return places
            places = better

    def points(self) -> Iterator[Point]:
        """Yield the local optimum for each penalty, as the penalty falls and then rises again."""
        places = self._start
        for penalty in (*PENALTIES, *PENALTIES[-2::-1]):
            places = self._settled(places, penalty)
            yield tuple(self._values[places].tolist())


def options(
    surrogate: Surrogate, around: Point, played: Collection[Point], *, constrained: bool = True
) -> list[Option]:
    """Return the start, then the points that have been played, then those that the surrogate suggests."""
    tunables, targets = surrogate.tunables, surrogate.targets
    suggested = _Descent(surrogate, around, constrained=constrained).points()
    points = list(dict.fromkeys([start_of(tunables), *played, *suggested]))
    outputs, variances = surrogate.at(points)
    gaps, mean_shifts = _gaps(outputs, targets), (outputs - outputs[0])[:, targets.groups :]
    rates = gaps + targets.fair
    errors = np.sqrt((variances[:, : targets.groups] * (rates * (1 - rates)) ** 2).mean(axis=1))
    spreads, worsts = np.sqrt((gaps**2).mean(axis=1)), np.abs(gaps).max(axis=1)
    return [
        Option(point, size_at(tunables, point), float(spread), float(worst), float(error), tuple(shift.tolist()))
        for point, spread, worst, error, shift in zip(points, spreads, worsts, errors, mean_shifts, strict=True)
    ]


def trade_off(every: Sequence[Option]) -> list[Option]:
    """Return the Pareto front: by size, the options that leave less spread than any smaller one."""
    best: list[Option] = []
    for option in sorted(every, key=lambda one: (one.size, one.spread)):
        if not best or option.spread < best[-1].spread:
            best.append(option)
    return best


def choice(every: Sequence[Option], margin: float, *, pessimistic: bool) -> Option:
    """Choose the smallest change that brings every win rate within `margin` of fair, or does about as well as any.

    It is the start, the first option, if nothing helps. A pessimistic choice counts an option's standard error as loss.
    """
    z = 1 if pessimistic else 0
    left = {one.point: float(np.hypot(one.spread, z * one.standard_error)) for one in every}
    start, least = left[every[0].point], min(left.values())
    if least > (1 - MIN_GAIN) * start:
        return every[0]
    fair = [one for one in every[1:] if one.worst + z * one.standard_error <= margin]
    close = [one for one in every if left[one.point] <= least + CLOSE_ENOUGH * (start - least)]
    return min(fair or close, key=lambda one: (one.size, one.spread))
