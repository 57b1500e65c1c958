"""Finds the smallest fair change by surrogate-based optimisation: it plays a round of trials, refits, and repeats.

The first round is a Latin hypercube design (McKay, Beckman and Conover, 1979). Early rounds have many short trials that
move every parameter at once, to learn the effects. Later ones have a few long trials near the best, to learn the level.
The trials of a round share their deals (common random numbers), and each round has new ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ..tables.group_sums import GroupSums
from .parameters import Parameter, Point, start_of
from .surrogate import Round, Surrogate, Targets
from .trade_off import Option, choice, options, trade_off

MIN_TRIAL_GAMES = 24
NEAR_SHARE = 1 / 3
"""Every other trial of the first round goes only this far from the start, in case the ranges are far too wide."""
DRAWS = 4
"""This many points are drawn for each trial that is wanted, as some repeat or cannot be played."""
GIVE_UP_AFTER = 3


class Stage(NamedTuple):
    share: float
    """The round plays this share of the search's games."""
    min_trials: int
    trials_a_parameter: float
    radius: float
    """Trials stray from the best so far by up to this share of each range."""

    def trials(self, tunables: int) -> int:
        return max(self.min_trials, round(self.trials_a_parameter * tunables))


STAGES = (
    Stage(0.20, 18, 2, 1),
    Stage(0.15, 10, 1, 0.25),
    Stage(0.15, 7, 0.5, 0.12),
    Stage(0.15, 4, 0, 0.06),
    Stage(0.15, 2, 0, 0),
    Stage(0.20, 1, 0, 0),
)


class TrialRunner(ABC):
    @abstractmethod
    def games_left(self) -> int:
        """Return the games that the search may still play."""

    @abstractmethod
    def is_playable(self, point: Point) -> bool:
        """Values that are each allowed may not be allowed together."""

    @abstractmethod
    def play(self, point: Point, deals: int, games: int) -> GroupSums:
        """Trials with the same number in `deals` are played on the same deals."""

    @abstractmethod
    def show(self, finished: int, best: Option) -> None:
        """Report the best option after `finished` rounds."""


@dataclass(frozen=True)
class Found:
    best: Option
    """It is the start, if nothing helps."""
    trade_off: list[Option]
    trials: int
    is_idle: bool = False
    """It is true if all the trials had the same results."""
    barred: Option | None = None
    """If nothing feasible helps, this is the option that would help without the constraints."""


def least_games(tunables: int) -> int:
    return round(STAGES[0].trials(tunables) * MIN_TRIAL_GAMES / STAGES[0].share)


def _latin_hypercube(tunables: Sequence[Parameter], count: int, random: np.random.Generator) -> Iterator[Point]:
    """Interleave two designs: one over the whole of each range, and one near the start."""
    for _ in range(DRAWS):
        half = count // 2
        far, near = ([(random.permutation(half) + random.random(half)) / half for _ in tunables] for _ in range(2))
        for trial in range(half):
            for shares, reach in ((far, 1.0), (near, NEAR_SHARE)):
                picks = [
                    one.values[int(own[trial] * len(one.values))] for one, own in zip(tunables, shares, strict=True)
                ]
                yield tuple(
                    one.nearest(one.start + reach * (pick - one.start))
                    for one, pick in zip(tunables, picks, strict=True)
                )


def _perturbed(
    tunables: Sequence[Parameter], around: Point, radius: float, count: int, random: np.random.Generator
) -> Iterator[Point]:
    """Draw points uniformly around one. A parameter with few values still moves now and then."""
    reaches = np.array(
        [max(radius * tunable.width, 0.8 * tunable.width / (len(tunable.values) - 1)) for tunable in tunables]
    )
    for _ in range(DRAWS * count):
        values = around + reaches * random.uniform(-1, 1, len(tunables))
        yield tuple(tunable.nearest(value) for tunable, value in zip(tunables, values, strict=True))


class _Search:
    def __init__(
        self, runner: TrialRunner, tunables: Sequence[Parameter], targets: Targets, margin: float, first: GroupSums
    ) -> None:
        self._runner, self._tunables, self._targets, self._margin = runner, tunables, targets, margin
        self._start = self._centre = start_of(tunables)
        self._rounds: list[Round] = [[(self._start, first)]]
        self._options: list[Option] = []

    @property
    def _played(self) -> list[Point]:
        return [point for trials in self._rounds for point, _ in trials]

    def _choice(self, every: Sequence[Option], *, pessimistic: bool) -> Option:
        every = list(every)
        while not self._runner.is_playable((best := choice(every, self._margin, pessimistic=pessimistic)).point):
            every.remove(best)
        return best

    def _candidates(self, stage: Stage, count: int, random: np.random.Generator) -> Iterator[Point]:
        if not self._options:
            return chain([self._start], _latin_hypercube(self._tunables, count, random))
        fairest = min(self._options, key=lambda one: one.spread).point
        leaders = [self._centre, self._choice(self._options, pessimistic=True).point, fairest]
        return chain(leaders, _perturbed(self._tunables, self._centre, stage.radius, count, random))

    def _play(self, number: int, random: np.random.Generator) -> Round:
        stage = STAGES[number]
        count = stage.trials(len(self._tunables))
        games = self._runner.games_left() * stage.share / sum(later.share for later in STAGES[number:])
        points = list(
            islice(filter(self._runner.is_playable, dict.fromkeys(self._candidates(stage, count, random))), count)
        )
        each = max(MIN_TRIAL_GAMES, int(games / len(points)))
        return [(point, self._runner.play(point, number, each)) for point in points]

    def run(self, seed: int) -> Found:
        for number in range(len(STAGES)):
            trials = self._play(number, np.random.default_rng([seed, number]))
            self._rounds.append(trials)
            surrogate = Surrogate(self._tunables, self._targets, self._rounds)
            self._options = [one for one in options(surrogate, self._centre, self._played) if one.is_feasible]
            if not number and len(trials) > 1 and all(sums.equals(trials[0][1]) for _, sums in trials):
                return Found(self._options[0], self._options[:1], len(trials), is_idle=True)
            self._centre = self._choice(self._options, pessimistic=False).point
            best = self._choice(self._options, pessimistic=True)
            self._runner.show(number + 1, best)
            if number + 1 >= GIVE_UP_AFTER and self._centre == best.point == self._start:
                break
        barred = None
        if best.point == self._start and len(self._targets.tolerances):
            barred = self._choice(options(surrogate, self._start, self._played, constrained=False), pessimistic=True)
        front = [one for one in trade_off(self._options) if one != best and self._runner.is_playable(one.point)]
        front = sorted([*front, best], key=lambda one: one.size)
        return Found(best, front, len(self._played) - 1, barred=None if not barred or barred.is_feasible else barred)


def search(
    runner: TrialRunner, tunables: Sequence[Parameter], targets: Targets, margin: float, first: GroupSums, seed: int
) -> Found:
    """`first` holds the start's sums, on deals of its own. A win rate within `margin` of fair is close enough."""
    return _Search(runner, tunables, targets, margin, first).run(seed)
