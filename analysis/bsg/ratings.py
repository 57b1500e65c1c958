"""Bradley-Terry ratings of decks, on the Elo scale."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import expit

from ..stats.intervals import ELO, MANY_DEALS, Floats, t_quantile

PRIOR = 0.1
"""The precision, in log odds, of a slight pull towards average. It keeps an unbeaten deck's rating finite."""
MOST_STEPS, TOLERANCE = 200, 1e-9


def _slopes(wins: Floats, strength: Floats) -> Floats:
    """Of the log likelihood. `wins` may have a leading axis of batches."""
    expected = (wins + wins.swapaxes(-1, -2)) * expit(strength[:, np.newaxis] - strength)
    return np.asarray((wins - expected).sum(axis=-1))


def _curvature(wins: Floats, strength: Floats) -> Floats:
    chance = expit(strength[:, np.newaxis] - strength)
    weights = (wins + wins.T) * chance * (1 - chance)
    return np.asarray(np.diag(weights.sum(axis=1) + PRIOR) - weights)


def _fit(wins: Floats) -> Floats:
    strength = np.zeros(len(wins))
    for _ in range(MOST_STEPS):
        step = np.linalg.solve(_curvature(wins, strength), _slopes(wins, strength) - PRIOR * strength)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < TOLERANCE:
            break
    return strength


def ratings(decks: Sequence[str], wins: Floats) -> pl.DataFrame:
    """`wins[batch, i, j]` is what deck i won at tables with deck j. The average deck is rated 0.

    With more than two players, a pair is judged by the games that one of the two won. That estimates the same
    strengths as a model in which each deck's chance is its share of the strength at the table.
    """
    wins = wins * (1 - np.eye(len(decks)))
    met = (wins.sum(axis=(0, 1)) + wins.sum(axis=(0, 2))) > 0
    names, wins = [deck for deck, has_met in zip(decks, met, strict=True) if has_met], wins[:, met][:, :, met]
    batches = int((wins.sum(axis=(1, 2)) > 0).sum())
    if batches < MANY_DEALS:
        return pl.DataFrame(schema={"deck": pl.String, "rating": pl.Float64, "low": pl.Float64, "high": pl.Float64})
    strength, identity = _fit(wins.sum(axis=0)), np.eye(len(names))
    bread = (identity - 1 / len(names)) @ np.linalg.inv(_curvature(wins.sum(axis=0), strength))
    slopes = _slopes(wins, strength)
    robust = np.diag(bread @ (slopes.T @ slopes * batches / (batches - 1) + PRIOR * identity) @ bread.T)
    # A deck that has hardly won, or hardly lost, varies too little between batches to show how unsure its rating is.
    is_sparse = np.minimum(wins.sum(axis=(0, 1)), wins.sum(axis=(0, 2))) < MANY_DEALS
    half = t_quantile(batches) * np.sqrt(np.where(is_sparse, np.maximum(robust, np.diag(bread)), robust))
    table = {"deck": names, "rating": ELO * strength, "low": ELO * (strength - half), "high": ELO * (strength + half)}
    return pl.DataFrame(table).sort("rating", descending=True, maintain_order=True)
