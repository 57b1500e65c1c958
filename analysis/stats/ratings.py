"""Bradley-Terry ratings from duels, on the Elo scale, measured from one bot."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import shortest_path
from scipy.special import expit, ndtri

from .intervals import CONFIDENCE, ELO, Floats

DOUBT = 0.1
"""The part of a game that each side of a duel is granted, to keep the rating of a bot that never loses finite."""
MOST_STEPS, TOLERANCE = 200, 1e-9


class Result(NamedTuple):
    bot: int
    rival: int
    rate: float
    games: float
    """How many independent games would say as much."""


class Rating(NamedTuple):
    """A limit is None where the games set none, as for a bot that never lost."""

    rating: float
    low: float | None
    high: float | None


def _beats(count: int, results: Sequence[Result]) -> np.ndarray:
    """Whether a chain of wins leads from one bot to another."""
    has_won = np.zeros((count, count))
    for bot, rival, rate, _ in results:
        has_won[bot, rival], has_won[rival, bot] = rate > 0, rate < 1
    return np.asarray(np.isfinite(shortest_path(has_won)))


def fit_ratings(count: int, results: Sequence[Result], anchor: int) -> list[Rating]:
    """The duels must be independent of each other, and link every bot to the `anchor`, which is rated 0."""
    design = np.zeros((len(results), count))
    for row, result in enumerate(results):
        design[row, [result.bot, result.rival]] = 1, -1
    design[:, anchor] = 0
    games = np.array([result.games + 2 * DOUBT for result in results])
    wins = np.array([result.rate * result.games + DOUBT for result in results])
    strengths: Floats = np.zeros(count)
    for _ in range(MOST_STEPS):
        chances = expit(design @ strengths)
        covariance = np.linalg.pinv(design.T * (games * chances * (1 - chances)) @ design, hermitian=True)
        step = covariance @ design.T @ (wins - games * chances)
        strengths = strengths + step / max(1, np.abs(step).max())
        if np.abs(step).max() < TOLERANCE:
            break
    reaches, beats = ndtri((1 + CONFIDENCE) / 2) * np.sqrt(covariance.diagonal().clip(min=0)), _beats(count, results)
    return [
        Rating(
            ELO * strength,
            ELO * (strength - reach) if beats[bot, anchor] else None,
            ELO * (strength + reach) if beats[anchor, bot] else None,
        )
        for bot, (strength, reach) in enumerate(zip(strengths, reaches, strict=True))
    ]
