"""Result sets in the stored format, whose games are made up so that the right answers are known."""

from functools import cache

import numpy as np
import polars as pl
import pyarrow.parquet as pq

from evenkeel.simcore import ResultSet, Study
from evenkeel.simcore.bsg.output.columns import CARD_COLUMNS
from evenkeel.simcore.store.manifest import MANIFEST, Checksum, Manifest, Shard
from evenkeel.simcore.study.resolved import resolve

SHARD_GAMES = 3001


@cache
def _study(decks, players):
    return resolve(Study("bsg", decks=list(decks), players=players))


def planted(folder, decks, seated, winner, games=None, seats=None):
    """`seated[game, seat]` is a place in `decks`, and `winner[game]` a seat. The mappings replace default columns."""
    (count, players), study = seated.shape, _study(tuple(decks), seated.shape[1])
    names, numbers = np.array(list(study.lineup.lists)), np.arange(count)
    tables = {
        "games": pl.DataFrame({"game": numbers, "deal": numbers, "mirror": (seated == seated[:, :1]).all(axis=1)})
        .with_columns(ending=pl.lit("elimination"), winners=1, turns=5, attacks=0, jumps=0)
        .with_columns(threat_by_turn=pl.lit([3]), fleet_defence_by_turn=pl.lit([9]))
        .with_columns(**{name: pl.Series(values) for name, values in (games or {}).items()}),
        "seats": pl.DataFrame(
            {
                "game": numbers.repeat(players),
                "deal": numbers.repeat(players),
                "deck": names[seated].ravel(),
                "opponent": names[seated[:, ::-1]].ravel(),
                "win_share": (winner[:, np.newaxis] == np.arange(players)).ravel().astype(float),
                "went_first": np.tile(np.arange(players) == 0, count),
            }
        )
        .with_columns(role=pl.lit("contender"), base_used=True, influence_by_turn=pl.lit([10]))
        .with_columns(eliminated_turn=pl.lit(None, pl.Int16))
        .with_columns(pl.lit([], pl.List(pl.String)).alias(column) for column in CARD_COLUMNS)
        .with_columns(**{name: pl.Series(values) for name, values in (seats or {}).items()}),
    }
    manifest = Manifest(evenkeel_version="0", games=count, flags="bsg", study=study)
    for first in range(0, count, SHARD_GAMES):
        shard = Shard(scenario=0, first=first, count=min(SHARD_GAMES, count - first))
        for name, table in tables.items():
            path = shard.path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            rows = table.filter(pl.col("game").is_between(first, first + shard.count - 1))
            pq.write_table(rows.to_arrow(), path, row_group_size=1000 * players, store_schema=False)
            shard.tables[name] = Checksum.of(path)
        manifest.shards.append(shard)
    (folder / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
    return ResultSet(folder)


def round_robin(rng, rates, games):
    """Random pairs of different decks, and the winning seat. `rates[i][j]` is the chance that i beats j."""
    first = rng.integers(len(rates), size=games)
    second = (first + rng.integers(1, len(rates), size=games)) % len(rates)
    return np.column_stack([first, second]), (rng.random(games) > np.array(rates)[first, second]).astype(int)


def is_near(row, name, truth):
    """Within four standard errors, going by the row's own interval."""
    low, high = (row.get(f"{name}_{end}", row.get(end)) for end in ("low", "high"))
    return abs(row[name] - truth) <= high - low


def by(table, column):
    return {row[column]: row for row in table.to_dicts()}
