"""Handicaps for single pairings, found by scoring played games again.

A handicap adds to a final score and hardly changes play, so one set of games shows who would win under any handicaps.
The result is confirmed like any other proposal, on fresh games that are played with it.
"""

from collections.abc import Mapping
from functools import partial

import numpy as np
import polars as pl

from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.journal import Arrays
from ..session.session import Session
from ..stats.intervals import MANY_DEALS, Floats, Ints
from ..tables.counted_seats import counted_seats
from .parameters import Parameter
from .trials import PIECE_GAMES

PAIRING = "pairing"
MAX_RESCORED = 500_000
"""This many games fit in memory, and give each win rate to a fraction of what a point of score is worth."""
MAX_PASSES = 20


def _win_shares(scores: Floats) -> Floats:
    wins = scores == scores.max(axis=1, keepdims=True)
    return np.asarray(wins / wins.sum(axis=1, keepdims=True))


def even_offsets(scores: Floats, pairings: Ints, reach: Ints, fair: float | None) -> Ints:
    """Find the points to add to each pairing's scores, by coordinate descent on the squared distances from fair.

    `scores` and `pairings` are by game and seat, and a seat that does not count has the code `len(reach)`. A row of
    `reach` holds the least and the most that may be added. A step must gain more than sampling noise would.
    """
    size, scores = len(reach), scores.copy()
    seats, offsets = np.bincount(pairings.ravel(), minlength=size + 1)[:size], np.zeros(size, np.intp)
    is_known, games_of = seats >= MANY_DEALS, [np.flatnonzero((pairings == one).any(axis=1)) for one in range(size)]

    def wins_in(games: Ints | slice, scores: Floats) -> Floats:
        return np.bincount(pairings[games].ravel(), _win_shares(scores).ravel(), size + 1)[:size].astype(float)

    def loss(wins: Floats) -> float:
        """Return the chi-squared statistic of the wins against a fair share."""
        even = wins.sum() / seats.sum() if fair is None else fair
        return float(((wins - even * seats) ** 2 / seats.clip(1))[is_known].sum() / max(even * (1 - even), 1e-9))

    wins = wins_in(slice(None), scores)
    for _ in range(MAX_PASSES):
        before = offsets.copy()
        for one in np.argsort(-np.abs(wins / seats.clip(1) - wins.sum() / max(1, seats.sum())), kind="stable"):
            games = games_of[one]
            for step in (1, -1) if is_known[one] else ():
                moved = scores[games] + step * (pairings[games] == one)
                after = wins - wins_in(games, scores[games]) + wins_in(games, moved)
                if reach[one, 0] <= offsets[one] + step <= reach[one, 1] and loss(after) < loss(wins) - 1:
                    wins, scores[games], offsets[one] = after, moved, offsets[one] + step
                    break
        if (offsets == before).all():
            break
    return offsets


def _piece(session: Session, study: ResolvedStudy, names: list[str], games: range) -> Arrays:
    """Play some games. The winners get half a point more, which keeps the tie-breaks that were played."""
    code = pl.col(PAIRING).replace_strict(names, range(len(names)), default=len(names))
    columns = {
        "scores": pl.col("score") + pl.col("win_share").sign() / 2,
        "pairings": pl.when(counted_seats(study, [PAIRING]).test).then(code).otherwise(len(names)),
    }
    seats = pl.concat(lot.drop_nulls("win_share").select(**columns) for lot in session.seats(study, games))
    return {name: seats[name].to_numpy().reshape(-1, study.players) for name in columns}


def pairing_settings(
    session: Session, study: ResolvedStudy, tunables: Mapping[str, Parameter], games: int
) -> dict[str, int]:
    """Play the study, and give the value of each pairing's path that should move."""
    pieces = [range(first, min(games, first + PIECE_GAMES)) for first in range(0, games, PIECE_GAMES)]
    played = [
        session.journal.recall(
            (PAIRING, study.digest(), piece), len(piece), partial(_piece, session, study, [*tunables], piece)
        )
        for piece in pieces
    ]
    scores, pairings = (np.concatenate([piece[name] for piece in played]) for name in ("scores", "pairings"))
    reach = np.array(
        [[tunable.values[0] - tunable.start, tunable.values[-1] - tunable.start] for tunable in tunables.values()]
    )
    offsets = even_offsets(scores, pairings, reach, counted_seats(study, [PAIRING]).fair)
    return {
        tunable.path: tunable.start + int(offset)
        for tunable, offset in zip(tunables.values(), offsets, strict=True)
        if offset
    }
