"""Estimates what a copy of each card is worth to its deck, by Bayesian linear regression on paired results.

The model only chooses what to play next. No figure in a result comes from it.
"""

from collections.abc import Sequence

import numpy as np

from evenkeel.simcore.bsg.data.components import Card
from evenkeel.simcore.bsg.decks.model import RESOURCES, TYPES

from ...stats.intervals import Floats, Ints

# The prior has these standard deviations, in log-odds of winning for one copy. Near an even chance, 0.04 is one point.
PRIOR_CARD_SD = 0.03
PRIOR_FEATURE_SD = 0.015
UNPLAYED = 0.08
"""The prior mean of a card that the bot never plays is this much below that of one that it always plays."""
DISCOUNT = 0.7
"""The games so far keep this weight when the deck changes, as a card's worth depends on the cards beside it."""
MIN_NOISE = 0.01
MIN_SLOPE = 0.02


def _features(cards: Sequence[Card], held: Ints) -> Floats:
    """Cards with similar features are correlated in the prior, so one card's results inform the others."""
    kinds = [[card.type == kind for kind in TYPES] + [card.resource == one for one in RESOURCES] for card in cards]
    amounts = np.array([[card.cost.total, card.power, card.mystic, card.cylon_threat] for card in cards], np.float64)
    amounts = (amounts - amounts.mean(axis=0)) / amounts.std(axis=0).clip(min=1)
    return np.column_stack([kinds, amounts, held > 0])


class CardModel:
    def __init__(self, cards: Sequence[Card], held: Ints, played: Floats) -> None:
        """`played` is how often each card was played when it was drawn, or NaN if that is unknown."""
        features = _features(cards, held)
        self._prior_precision = np.linalg.inv(
            PRIOR_CARD_SD**2 * np.eye(len(cards)) + PRIOR_FEATURE_SD**2 * features @ features.T
        )
        self._prior_mean = UNPLAYED * np.nan_to_num(played - 0.5)
        self._precision, self._evidence = np.zeros_like(self._prior_precision), np.zeros(len(cards))

    def learn(self, decks: Ints, wins: Floats) -> None:
        """Update on the wins of some decks (rows) in the same deals (columns). Only their differences count."""
        wins = wins[:, ~np.isnan(wins).any(axis=0)]
        if not wins.size:
            return
        gaps, rate = wins - wins.mean(axis=0), wins.mean()
        design = (decks - decks.mean(axis=0)) * max(MIN_SLOPE, rate * (1 - rate))
        weight = wins.shape[1] / max(MIN_NOISE, (gaps**2).sum() / (gaps.size - gaps.shape[1]))
        self._precision += weight * design.T @ design
        self._evidence += weight * design.T @ gaps.mean(axis=1)

    def discount(self, weight: float = DISCOUNT) -> None:
        self._precision *= weight
        self._evidence *= weight

    @property
    def worths(self) -> Floats:
        return np.asarray(
            np.linalg.solve(
                self._prior_precision + self._precision, self._prior_precision @ self._prior_mean + self._evidence
            )
        )

    def draws(self, rng: np.random.Generator, count: int) -> Floats:
        """Draw rows of worths from the posterior."""
        root = np.linalg.cholesky(self._prior_precision + self._precision)
        return np.asarray(self.worths + np.linalg.solve(root.T, rng.standard_normal((len(root), count))).T)
