"""Ratings on the Elo scale. The model of Bradley and Terry (1952) is the conditional logit with two seats."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import shortest_path

from .intervals import MANY_DEALS, Estimates, Floats, Ints
from .logit import Contests, Fit, fit_logit

ELO = 400 / np.log(10)
"""This many points make one unit of log odds, so a lead of 400 is odds of ten to one."""
PRIOR_WINS = 0.1
"""Each side of a duel is granted this part of a game, to keep the rating of a bot that never loses finite."""
PRIOR_PRECISION = 0.1
"""A slight pull towards average, in log odds, does the same for a deck."""


class DuelResult(NamedTuple):
    bot: int
    rival: int
    rate: float
    games: float
    """This many independent games would say as much."""


class Rating(NamedTuple):
    """A limit is None where the games set none, as for a bot that never lost."""

    rating: float
    low: float | None
    high: float | None


def _bradley_terry(pairs: Ints, wins: Floats, clusters: Ints, count: int, ridge: float) -> Fit:
    """Each row of `pairs` holds two entrants, and that of `wins` what each won when they met."""
    return fit_logit(lambda: iter([Contests(pairs[:, :, np.newaxis], wins, clusters)]), count, ridge)


def duel_ratings(count: int, duels: Sequence[DuelResult], anchor: int) -> list[Rating]:
    """The duels must be independent of each other, and link every bot to the `anchor`, which is rated 0."""
    pairs = np.array([(one.bot, one.rival) for one in duels])
    wins = np.array([(one.rate * one.games, (1 - one.rate) * one.games) for one in duels])
    fit = _bradley_terry(pairs, wins + PRIOR_WINS, np.arange(len(duels)), count, 0)
    leads, has_won = np.eye(count) - np.eye(count)[anchor], np.zeros((count, count))
    has_won[pairs, pairs[:, ::-1]] = wins > 0
    found = Estimates(leads @ fit.strengths, np.diag(leads @ fit.nominal @ leads.T).clip(min=0), np.array(np.inf))
    beats = np.isfinite(shortest_path(has_won))  # whether a chain of wins leads from one bot to another
    return [
        Rating(ELO * lead, ELO * low if beats[bot, anchor] else None, ELO * high if beats[anchor, bot] else None)
        for bot, (lead, low, high) in enumerate(zip(found.values, *found.interval(), strict=True))
    ]


def table_ratings(wins: Floats) -> Estimates | None:
    """`wins[block, i, j]` is what entrant i won at tables with entrant j. Average is 0. Few blocks give no ratings.

    With more than two players, a pair is judged by the games that one of the two won. That estimates the same
    strengths as a model in which each entrant's chance is its share of the strength at the table.
    """
    block, one, other = np.nonzero(np.triu(wins + wins.swapaxes(1, 2), 1))
    if len(np.unique(block)) < MANY_DEALS:
        return None
    pairs, won = np.column_stack([one, other]), np.column_stack([wins[block, one, other], wins[block, other, one]])
    fit = _bradley_terry(pairs, won, block, wins.shape[1], PRIOR_PRECISION)
    # An entrant that has hardly won, or hardly lost, varies too little between blocks to show how unsure its rating is.
    is_sparse, robust = np.minimum(fit.wins, fit.seats - fit.wins) < MANY_DEALS, fit.clustered.diagonal()
    variances = np.where(is_sparse, np.maximum(robust, fit.nominal.diagonal()), robust)
    return Estimates(np.where(fit.seats > 0, ELO * fit.strengths, np.nan), ELO**2 * variances, np.array(fit.deals))
