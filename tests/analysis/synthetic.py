"""Result sets whose truth is known, written as a run would write them but with no game played."""

from functools import cache
from itertools import pairwise

import numpy as np
import polars as pl

from evenkeel.simcore import ResultSet, Study
from evenkeel.simcore.store.manifest import MANIFEST, Checksum, Manifest, Shard
from evenkeel.simcore.study.resolved import resolve

COMPANIES = np.array(["france", "germany", "italy", "usa"])
OFFICERS = np.array(["anton", "graziano", "jill", "mahiri", "solomon", "viktor", "wilhelm"])
OBJECTIVES = np.array(["a", "b", "c"])
PLAYERS = 4
KEYS = ["scenario", "game", "deal"]


@cache
def _study(players):
    return resolve(Study("barrage", players=players))


def lineups(rng, deals, players=PLAYERS):
    """Barrage's seats: each deal is one lineup, played in every rotation."""
    deal, turn, seat = (part.ravel() for part in np.indices((deals, players, players)))
    place = (seat + turn) % players

    def dealt(names):
        return pl.Series(names).gather(rng.random((deals, len(names))).argsort(axis=1)[deal, place])

    return pl.DataFrame(
        {
            "game": deal * players + turn,
            "deal": deal,
            "seat": seat + 1,
            "company": dealt(COMPANIES),
            "officer": dealt(OFFICERS),
            "starting_contract": dealt(np.array(["S1", "S2", "S3", "S4"])),
            "objective": pl.Series(OBJECTIVES).gather(rng.integers(len(OBJECTIVES), size=deals)[deal]),
        }
    )


def holds(**values):
    return pl.all_horizontal(pl.col(column) == value for column, value in values.items()).cast(pl.Float64)


def play(rng, seats, strength):
    """Adds each seat's `chance`, in proportion to exp(`strength`), and a result drawn from those chances."""
    seats = seats.with_columns(strength=strength).with_columns(odds=pl.col("strength").exp())
    players = seats["seat"].max()
    odds = seats["odds"].to_numpy().reshape(-1, players)
    merit = np.log(odds) + rng.gumbel(size=odds.shape)
    rank = (-merit).argsort(axis=1).argsort(axis=1).ravel() + 1
    return seats.with_columns(
        chance=(odds / odds.sum(axis=1, keepdims=True)).ravel(),
        rank=rank,
        win_share=1.0 * (rank == 1),
        score=(10 * merit).round().astype(int).ravel(),
    ).with_columns(score_1="score")


def store(folder, seats, cuts=()):
    """`cuts` are the games at which a new shard starts."""
    seats = seats.with_columns(scenario=pl.lit("baseline"), bot=pl.lit("heuristic"))
    games = seats.filter(seat=1).select(*KEYS, "objective", ending=pl.lit("finished"), decisions=1)
    shards = [Shard(scenario=0, first=first, count=end - first) for first, end in pairwise([0, *cuts, len(games)])]
    for shard in shards:
        for table, rows in (("games", games), ("seats", seats.drop("objective"))):
            path = shard.path(folder, table)
            path.parent.mkdir(parents=True, exist_ok=True)
            rows.filter(pl.col("game").is_between(shard.first, shard.first + shard.count - 1)).write_parquet(path)
            shard.tables[table] = Checksum.of(path)
    study = _study(seats["seat"].max())
    manifest = Manifest(evenkeel_version="0", games=len(games), flags="barrage", shards=shards, study=study)
    (folder / MANIFEST).write_text(manifest.model_dump_json(), encoding="utf-8")
    return ResultSet(folder)
