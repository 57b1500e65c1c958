"""A made-up game whose response to the parameters is known."""

import numpy as np

from evenkeel.analysis.balancing.parameters import Parameter, start_of
from evenkeel.analysis.balancing.search import TrialRunner, search
from evenkeel.analysis.balancing.surrogate import Targets
from evenkeel.analysis.stats.blocks import BLOCKS
from evenkeel.analysis.tables.group_sums import GroupSums

SHARED = 0.7
"""The part of the noise's variance that trials on the same deals have in common."""


class Synthetic(TrialRunner):
    """Each group wins in proportion to the exponential of its strength, and is in every game."""

    def __init__(self, strengths, measure=None, games=120_000, seed=0, playable=lambda point: True):
        self.strengths, self.measure, self.left, self.seed, self.playable = strengths, measure, games, seed, playable
        self.played, self.shown = [], []

    def rates(self, point):
        weights = np.exp(self.strengths(np.array(point)))
        return weights / weights.sum()

    def worst(self, point):
        return np.abs(self.rates(point) - 1 / len(self.rates(point))).max()

    def games_left(self):
        return self.left

    def is_playable(self, point):
        return self.playable(point)

    def play(self, point, deals, games):
        self.left -= games
        self.played.append(point)
        rates = self.rates(point)
        means = np.array([*rates, *([self.measure(np.array(point))] if self.measure else [])])
        deviations = np.array([*np.sqrt(rates * (1 - rates)), 10])[: len(means), None]
        shape, own = (len(means), BLOCKS), means.view(np.uint32).tolist()
        shared, alone = (np.random.default_rng([self.seed, deals, *key]).normal(size=shape) for key in ([], own))
        counts = np.full(shape, games / BLOCKS)
        noise = deviations * np.sqrt(counts) * (np.sqrt(SHARED) * shared + np.sqrt(1 - SHARED) * alone)
        totals = means[:, None] * counts + noise
        totals[: len(rates)] *= totals[: len(rates)].sum(axis=1, keepdims=True) > 0
        return GroupSums(totals.T, counts.T, [(row,) for row in range(len(means))], 1 / len(rates))

    def show(self, finished, best):
        self.shown.append(best)

    def search(self, tunables, tolerance=None, margin=0.01):
        start = start_of(tunables)
        first, groups = self.play(start, 99, 5000), len(self.rates(start))
        targets = Targets(groups, 1 / groups, first.means[groups:], np.array([tolerance] if tolerance else []))
        return search(self, tunables, targets, margin, first, self.seed)


def tunables(count, values=range(-10, 11), start=0):
    return [Parameter.of(f"parameter.{number}", start, values) for number in range(count)]
