"""The games that stopped at a cap or a full table, and so count in no win rate."""

import polars as pl

from evenkeel.simcore.study.results import ResultSet, whole_deals
from evenkeel.simcore.study.rows import GAMES

from .rates import rates_of
from .usage import occurrences

STOPS = ("unfinished", "fault")


def stopped_games(results: ResultSet, scenario: int) -> dict[str, int]:
    """How many games have each ending that is no result."""
    endings = occurrences(results, scenario, "ending", GAMES)
    return {ending: endings[ending] for ending in STOPS}


def stopped_shares(results: ResultSet, scenario: int, columns: list[str]) -> pl.DataFrame:
    """The `share` of each group's `n` seats whose game stopped, from `low` to `high`, the highest first."""
    frames = whole_deals(results, scenario, [*columns, "win_share"])
    rates = rates_of((seats.with_columns(pl.col("win_share").is_null()) for seats in frames), columns, 0, 0)
    shares = rates.select(*columns, "n", pl.col("win_rate").alias("share"), "low", "high")
    return shares.sort("share", descending=True, maintain_order=True)
