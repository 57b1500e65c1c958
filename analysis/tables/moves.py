"""Each legal move's win rate from one position of a stored game."""

import numpy as np
import polars as pl

from evenkeel.simcore.runner.rollouts import roll_out
from evenkeel.simcore.store.results import Results, opened

from ..stats.intervals import DealSums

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

    Every rollout draws anew all that the seat to move cannot know. A bot that looks ahead plays on as `heuristic`.
    `n` counts the rollouts that finished, and `low` and `high` are a 95% interval.
    """
    results = opened(results)
    played = roll_out(results, game, at, rollouts, scenario, progress)
    counts = (~np.isnan(played.win_shares)).sum(axis=1).astype(float)
    wins, squares = np.nansum(played.win_shares, axis=1), np.nansum(played.win_shares**2, axis=1)
    sums = DealSums(deals=counts, w=wins, n=counts, ww=squares, wn=wins, nn=counts)
    low, high = sums.interval()
    table = pl.DataFrame(
        {
            "seat": played.seat + 1,
            "move": played.moves,
            "played": np.arange(len(played.moves)) == played.played,
            "n": counts.astype(np.int64),
            "win_rate": sums.rate,
            "low": low,
            "high": high,
            "score": np.nansum(played.scores, axis=1) / np.where(counts > 0, counts, np.nan),
        }
    )
    return table.fill_nan(None).sort("win_rate", "score", descending=True, nulls_last=True, maintain_order=True)
