"""Nash averaging (Balduzzi and others, 2018): the mix of decks that no deck beats, and each deck's rate against it."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.linalg import null_space
from scipy.optimize import LinearConstraint, minimize, nnls

from ..stats.intervals import CONFIDENCE, Floats, Ints

MIN_MEETINGS = 10
"""Games that every pair of decks must have played."""
DRAWS, SEED = 400, 0
JEFFREYS = 0.5
TINY = 1e-10
_SCHEMA = ("share", "low", "high", "in_mix", "against_mix", "against_mix_low", "against_mix_high")


def _widest_equilibrium(payoff: Floats) -> Floats:
    """One that plays every deck which any equilibrium plays.

    By Tucker's theorem there are weights p and shortfalls s = -payoff @ p, none negative, with p + s >= 1. For each
    deck one of the two is 0.
    """
    size = len(payoff)
    one, none = np.eye(size), np.zeros((size, size))
    system = np.block([[payoff / max(np.abs(payoff).max(), TINY), one, none], [one, one, -one]])
    weights, shortfalls, _ = nnls(system, np.repeat([0.0, 1.0], size), maxiter=100 * size)[0].reshape(3, size)
    weights = np.where(weights > shortfalls, weights, 0)
    return np.asarray(weights / weights.sum())


def maximum_entropy_mix(payoff: Floats) -> Floats:
    """The most even equilibrium of the game whose antisymmetric `payoff` is the row's gain against the column."""
    mix = _widest_equilibrium(payoff)
    played = mix > 0
    free = null_space(np.vstack([payoff[played][:, played], np.ones(played.sum())]), rcond=TINY)
    if not free.size:
        return mix
    start, others = mix[played], payoff[~played][:, played]

    def negative_entropy(shift: Floats) -> tuple[float, Floats]:
        shares = (start + free @ shift).clip(min=TINY)
        return float(shares @ np.log(shares)), free.T @ np.log(shares)

    limits = LinearConstraint(np.vstack([-free, others @ free]), ub=np.concatenate([start, -others @ start]))
    best = minimize(negative_entropy, np.zeros(free.shape[1]), jac=True, method="SLSQP", constraints=limits, tol=1e-13)
    mix[played] = (start + free @ best.x).clip(min=0)
    return mix


def solved(rates: Floats) -> Floats:
    """The mix, and each deck's win rate against it, from the rates above the diagonal."""
    upper = np.triu(rates - 0.5, 1)
    mix = maximum_entropy_mix(upper - upper.T)
    return np.array([mix, 0.5 + (upper - upper.T) @ mix])


def equilibrium(decks: Sequence[str], wins: Floats, kinds: Ints) -> pl.DataFrame:
    """`wins[i, j]` is what deck i won against deck j. Decks of one kind are copies, which split their kind's share.

    The intervals come from solving again for matchup tables drawn from each matchup's posterior, and `in_mix` is the
    share of those in which the deck is played. There are no rows until every pair has met `MIN_MEETINGS` times.
    """
    member = np.eye(kinds.max() + 1)[kinds]
    wins = member.T @ wins @ member
    games = wins + wins.T + MIN_MEETINGS * np.eye(len(wins))
    if games.min() < MIN_MEETINGS:
        return pl.DataFrame(schema={"deck": pl.String} | dict.fromkeys(_SCHEMA, pl.Float64))
    tables = np.random.default_rng(SEED).beta(wins + JEFFREYS, wins.T + JEFFREYS, (DRAWS, *wins.shape))
    found, draws = solved(wins / games), np.array([solved(table) for table in tables])
    low, high = np.quantile(draws, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)
    share, against = np.stack([found, np.minimum(low, found), np.maximum(high, found)], axis=1)
    values = np.vstack([share / member.sum(axis=0), (draws[:, 0] > 0).mean(axis=0), against])[:, kinds].round(9)
    table = pl.DataFrame({"deck": decks, **dict(zip(_SCHEMA, values, strict=True))})
    return table.sort("share", "against_mix", descending=True, maintain_order=True)
