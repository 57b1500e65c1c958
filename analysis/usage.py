"""How often each component came into play. One that never does points to a blind spot in the bots."""

from collections import Counter
from collections.abc import Sequence

import polars as pl

from evenkeel.simcore.study.results import ResultSet, scan_shard, shards_of
from evenkeel.simcore.study.rows import SEATS


def totals(results: ResultSet, scenario: int, columns: Sequence[str], table: str = SEATS) -> dict[str, int]:
    """The sum of each numeric column over a scenario."""
    sums: Counter[str] = Counter()
    for shard in shards_of(results, scenario):
        sums.update(
            scan_shard(results, table, shard).select(pl.col(columns).cast(pl.Int64).sum()).collect().row(0, named=True)
        )
    return dict(sums)


def totals_by(results: ResultSet, scenario: int, group: str, column: str) -> Counter[str]:
    """The sum of a numeric column of `seats` for each value of another."""
    sums: Counter[str] = Counter()
    for shard in shards_of(results, scenario):
        frame = scan_shard(results, SEATS, shard).group_by(group).agg(pl.col(column).cast(pl.Int64).sum())
        sums.update(dict(frame.collect().iter_rows()))
    return sums


def occurrences(results: ResultSet, scenario: int, column: str, table: str = SEATS) -> Counter[str]:
    """How many rows hold each name, in a column of names or of lists of names."""
    counts: Counter[str] = Counter()
    for shard in shards_of(results, scenario):
        frame = scan_shard(results, table, shard).select(column)
        if frame.collect_schema()[column] == pl.List:
            frame = frame.explode(column)
        counts.update(dict(frame.drop_nulls().group_by(column).len().collect().iter_rows()))
    return counts
