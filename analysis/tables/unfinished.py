"""The games that stopped at a cap or a full table, and so count in no win rate."""

from collections import Counter

import polars as pl

from evenkeel.simcore.store.results import ResultSet, scan_shard, shards_of
from evenkeel.simcore.store.rows import GAMES

from .rates import rates_of
from .selection import Selection

STOPS = ("unfinished", "fault")


def stopped_games(results: ResultSet, scenario: int) -> dict[str, int]:
    """How many games have each ending that is no result."""
    endings: Counter[str] = Counter()
    for shard in shards_of(results, scenario):
        endings.update(dict(scan_shard(results, GAMES, shard).group_by("ending").len().collect().iter_rows()))
    return {ending: endings[ending] for ending in STOPS}


def stopped_shares(results: ResultSet, scenario: int, columns: list[str]) -> pl.DataFrame:
    """The `share` of each group's `n` seats whose game stopped, from `low` to `high`, the highest first."""
    frames = Selection(results, columns).frames(scenario, {"win_share": pl.col("win_share").is_null()})
    rates = rates_of(frames, columns, 0, 0)
    shares = rates.select(*columns, "n", pl.col("win_rate").alias("share"), "low", "high")
    return shares.sort("share", descending=True, maintain_order=True)
