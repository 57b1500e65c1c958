"""Each legal move's win rate from one position of a stored game."""

import numpy as np
import polars as pl

from evenkeel.simcore.runner.rollouts import roll_out
from evenkeel.simcore.store.results import Results, opened

from ..stats.sums import ClusterSums
from .columns import counts, figure, numbers

DEFAULT_ROLLOUTS = 1000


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
    results = opened(results)
    played = roll_out(results, game, at, rollouts, scenario, progress)
    is_finished = 1.0 * ~np.isnan(played.win_shares.T)
    wins, scores = (
        ClusterSums.of(np.nan_to_num(values.T), is_finished) for values in (played.win_shares, played.scores)
    )
    moves = {"seat": played.seat + 1, "move": played.moves, "played": np.arange(len(played.moves)) == played.played}
    rates = {"n": counts(wins.n), **figure("win_rate", wins.mean, *wins.interval()), "score": numbers(scores.mean)}
    table = pl.DataFrame(moves | rates)
    return table.sort("win_rate", "score", descending=True, nulls_last=True, maintain_order=True)
