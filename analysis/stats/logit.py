"""The conditional logit (McFadden, 1974) of who wins each game, fitted in flat memory, with errors clustered by deal.

statsmodels has the model, but holds every row in memory, loops over games in Python and cannot split a win.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .intervals import Floats, Ints, cluster_variance

RIDGE = 0.01
"""A prior of standard deviation 10 on each strength. It keeps that of something which never wins finite."""
HELD_GAMES = 40_000
"""So many are held in memory and fitted exactly. The fit then goes on over all the games."""
MAX_STEPS, LONGEST_STEP, EXACT_STEP = 60, 2.0, 1e-5
CLOSE_ENOUGH = 0.2
"""Newton's method leaves an error below the square of its last step. This is the most, in standard errors."""
_NULL_EIGENVALUE = 1e-9
_DENSE_FACTOR = 8


@dataclass(frozen=True)
class Contests:
    """Games of whole deals."""

    terms: Ints
    """By game, seat and term: which strength the seat gets."""
    wins: Floats
    """A row may stand for several games of one lineup, and then its sum is their number."""
    deals: NDArray[Any]


def chances(strengths: Floats, terms: Ints) -> Floats:
    """Each seat's chance to win."""
    odds = np.exp(sum(strengths[terms[:, :, term]] for term in range(terms.shape[2])))
    shares: Floats = odds / (odds @ np.ones(odds.shape[1]))[:, np.newaxis]
    return shares


def _by_row(values: Floats, terms: Ints, starts: NDArray[Any], size: int) -> Any:
    """A sparse matrix that puts each seat's value under each of its terms. Row i starts at seat `starts[i]`."""
    width = terms.shape[2]
    ends = (np.append(starts, values.size) * width).astype(terms.dtype)
    return sparse.csr_array((np.repeat(values.ravel(), width), terms.ravel(), ends), shape=(len(starts), size))


def _products(rows: Any) -> Floats:
    """The sum of the outer products of the rows of a sparse matrix. Narrow ones are quicker when dense."""
    if rows.shape[0] * rows.shape[1] > _DENSE_FACTOR * rows.nnz:
        return np.asarray((rows.T @ rows).toarray())
    dense = rows.toarray()
    return np.asarray(dense.T @ dense)


class _Sums:
    """The gradient and curvature of the likelihood at some strengths, and the spread of the deals' gradients."""

    def __init__(self, strengths: Floats, parts: Iterable[Contests]) -> None:
        size = len(strengths)
        self.gradient, self.seats, self.wins, self.deals = np.zeros(size), np.zeros(size), np.zeros(size), 0
        self.curvature, self.spread = np.zeros((size, size)), np.zeros((size, size))
        for part in parts:
            self._add(part, chances(strengths, part.terms), size)

    def _add(self, part: Contests, chance: Floats, size: int) -> None:
        players, terms = chance.shape[1], np.ascontiguousarray(part.terms.reshape(chance.size, -1).T)
        games = (part.wins @ np.ones(players))[:, np.newaxis]
        expected, firsts = games * chance, np.flatnonzero(np.diff(part.deals, prepend=-1))
        for one, other in combinations(terms, 2):
            both = np.bincount(one * size + other, expected.ravel(), size * size).reshape(size, size)
            self.curvature += both + both.T
        for one in terms:
            chanced, won = (np.bincount(one, values.ravel(), size) for values in (expected, part.wins))
            self.curvature += np.diag(chanced)
            self.gradient += won - chanced
            self.seats += np.bincount(one, np.repeat(games, players), size)
            self.wins += won
        each_game = np.arange(0, chance.size, players)
        self.curvature -= _products(_by_row(np.sqrt(games) * chance, part.terms, each_game, size))
        self.spread += _products(_by_row(part.wins - expected, part.terms, firsts * players, size))
        self.deals += len(firsts)


@dataclass(frozen=True)
class Fit:
    strengths: Floats
    clustered: Floats
    """Their covariance, from how the deals differ."""
    nominal: Floats
    """Their covariance if the model is right and games are independent."""
    unknowable: Floats
    """Its columns span the changes to the strengths that would change no game's chances."""
    seats: Floats
    wins: Floats
    deals: int

    def is_known(self, contrasts: Floats) -> NDArray[np.bool_]:
        """Whether the games can tell each row's combination of strengths."""
        return np.asarray(np.abs(contrasts @ self.unknowable).max(axis=1, initial=0) < np.sqrt(_NULL_EIGENVALUE))


def _newton(strengths: Floats, parts: Callable[[], Iterable[Contests]], ridge: float, *, exactly: bool) -> Fit:
    for _ in range(MAX_STEPS):
        sums = _Sums(strengths, parts())
        values, vectors = np.linalg.eigh(sums.curvature)
        is_null = values < _NULL_EIGENVALUE * max(1, values.max())
        inverse = (vectors[:, ~is_null] / (values[~is_null] + ridge)) @ vectors[:, ~is_null].T
        step = inverse @ (sums.gradient - ridge * strengths)
        longest = np.abs(step).max()
        strengths = strengths + step * LONGEST_STEP / max(longest, LONGEST_STEP)
        is_close = (step**2 <= CLOSE_ENOUGH * np.sqrt(inverse.diagonal().clip(min=EXACT_STEP**4))).all()
        if longest < EXACT_STEP or (is_close and not exactly):
            break
    clustered = cluster_variance(inverse @ (sums.spread + ridge * np.eye(len(step))) @ inverse, max(2, sums.deals))
    return Fit(strengths, clustered, inverse, vectors[:, is_null], sums.seats, sums.wins, sums.deals)


def fit_logit(parts: Callable[[], Iterator[Contests]], size: int, ridge: float = RIDGE) -> Fit:
    """`parts` gives the games afresh at each call. `size` is the number of strengths."""
    rest, held = parts(), []
    for part in rest:
        held.append(part)
        if sum(len(one.wins) for one in held) >= HELD_GAMES:
            break
    following = next(rest, None)
    fit = _newton(np.zeros(size), lambda: held, ridge, exactly=following is None)
    if following is None:
        return fit
    passes = iter([chain(held, [following], rest)])
    return _newton(fit.strengths, lambda: next(passes, None) or parts(), ridge, exactly=False)
