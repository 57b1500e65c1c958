"""How often each component came into play. One that never does points to a blind spot in the bots."""

from collections import Counter

import polars as pl

from evenkeel.simcore.study.results import ResultSet, scan_shard, shards_of
from evenkeel.simcore.study.rows import SEATS


def occurrences(results: ResultSet, scenario: int, column: str, table: str = SEATS) -> Counter[str]:
    """How many rows hold each name, in a column of names or of lists of names."""
    counts: Counter[str] = Counter()
    for shard in shards_of(results, scenario):
        frame = scan_shard(results, table, shard).select(column)
        if frame.collect_schema()[column] == pl.List:
            frame = frame.explode(column)
        counts.update(dict(frame.drop_nulls().group_by(column).len().collect().iter_rows()))
    return counts
