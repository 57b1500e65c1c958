"""Win rates from the positions of one game: after each legal move, and as the game goes on."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.runner.match import Match
from evenkeel.simcore.runner.matches import open_match
from evenkeel.simcore.runner.rollouts import MAX_ROLLOUTS, Line, roll_out
from evenkeel.simcore.store.results import Results

from ..stats.intervals import Floats
from ..stats.sums import ClusterSums
from .columns import counts, figure, numbers, share_columns

DEFAULT_ROLLOUTS = 1000
CHANCE_ROLLOUTS, CHANCE_POINTS = 300, 60
SLIPS = 0.05
"""Bots that never slipped would play one line alone where little is hidden, and every chance would be 0 or 1."""
MAX_TURNING_POINTS, LEAST_SWING = 3, 0.1


def _sums(values: Floats) -> ClusterSums:
    """Each guess is a cluster, and one that did not finish is left out."""
    return ClusterSums.of(np.nan_to_num(values), 1.0 * ~np.isnan(values))


def rates_after(
    match: Match, indices: Sequence[int], rollouts: int, mistakes: float = SLIPS, progress: bool = False
) -> pl.DataFrame:
    """The mover's win rate and score after each of these `legal_moves`."""
    decision = match.decisions[-1]
    lines = [Line(decision.position, [decision.seat], decision.legal[index]) for index in indices]
    played = roll_out(match, lines, rollouts, mistakes, progress)
    wins, scores = (_sums(values[:, :, decision.seat]) for values in (played.win_shares, played.scores))
    rates = {"n": counts(wins.n), **figure("win_rate", wins.mean, *wins.interval()), "score": numbers(scores.mean)}
    return pl.DataFrame(rates)


def move_rates(
    results: Results,
    game: int,
    at: int,
    *,
    rollouts: int = DEFAULT_ROLLOUTS,
    scenario: str | None = None,
    progress: bool = False,
) -> pl.DataFrame:
    """The legal moves at move `at` of the log, best first, each played out `rollouts` times by the study's bots.

    Every rollout draws anew all that the seat to move cannot know. `lookahead` plays on as `heuristic`, and `search` as
    `expert`. `n` counts the rollouts that finished, and `low` and `high` are a 95% interval.
    """
    rollouts = bounded(rollouts, "rollouts", 1, MAX_ROLLOUTS)
    whole = open_match(results, game, scenario=scenario, progress=progress)
    if not 1 <= at <= len(whole.moves):
        raise InputError(f"There is no move {at}: game {game} has moves 1 to {len(whole.moves):,}, as its log shows.")
    match = whole.at(at)
    decision = match.decisions[-1]
    moves = {
        "seat": decision.seat + 1,
        "move": match.legal_moves,
        "played": np.array(decision.legal) == whole.moves[at - 1],
    }
    table = pl.DataFrame(moves).hstack(rates_after(match, range(len(decision.legal)), rollouts, 0, progress))
    return table.sort("win_rate", "score", descending=True, nulls_last=True, maintain_order=True)


def win_chances(
    match: Match, *, rollouts: int = CHANCE_ROLLOUTS, points: int = CHANCE_POINTS, progress: bool = False
) -> pl.DataFrame:
    """Each `seat`'s `win_rate` just before each of some `points` in the game, if the bots played on from that `move`.

    Each rollout draws anew what one seat cannot know, and the seats take turns at that. The bots slip in one
    decision in twenty. `swing` is the change since the last point. The few largest that are clear of luck, and of ten
    points or more, are each a `turning_point`.
    """
    choices = [made for made, decision in enumerate(match.decisions[:-1]) if len(decision.legal) > 1]
    spread = np.linspace(0, len(choices) - 1, max(1, min(points - 1, len(choices)))).round().astype(int)
    made, seats = [*(choices[place] for place in spread if choices), len(match.moves)], range(match.study.players)
    shares = roll_out(
        match, [Line(match.decisions[one].position, seats) for one in made], rollouts, SLIPS, progress
    ).win_shares
    swings = _sums(np.diff(shares, axis=1, prepend=shares[:, :1])).flat().means
    gains = np.where(swings.is_clear & (np.abs(swings.values) >= LEAST_SWING), swings.values, 0).reshape(len(made), -1)
    is_turning = np.zeros(gains.shape, bool)
    for point in np.argsort(-np.abs(gains).max(axis=1), kind="stable")[:MAX_TURNING_POINTS]:
        seat = gains[point].argmax() if gains[point].max() > 0 else gains[point].argmin()
        is_turning[point, seat] = gains[point, seat] != 0
    keys = {"move": np.repeat(made, len(seats)) + 1, "seat": np.tile(seats, len(made)) + 1}
    turns = {"swing": numbers(swings.values), "turning_point": is_turning.ravel()}
    return pl.DataFrame(keys | share_columns(_sums(shares)) | turns)
