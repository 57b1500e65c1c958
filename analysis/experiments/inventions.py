"""Judges each thing that a what-if's scenario invents: its holder's win rate, its use, and what it is worth.

The worth is causal. The same deals are played with just that thing undone, and each seat that held it is set beside the
same seat of the same game. That is the average effect on the treated, from both potential outcomes.
"""

import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.files.toml import as_typed
from evenkeel.simcore.game.measures import Invention
from evenkeel.simcore.game.parameters import Change

from ..session.session import Entry, Session
from ..stats.blocks import BLOCKS, BlockSums, block_of
from ..stats.paired import differences
from ..stats.verdicts import ASSOCIATION
from ..tables.columns import beside, difference_columns, figure, mean_columns, numbers, share_columns
from ..tables.counted_seats import counted_seats
from ..tables.group_sums import Grouping
from ..tables.rates import rate_columns
from .arms import Arm, play_arms
from .comparison import Contrast

FULLY_PLAYED, LEAST_GAMES = 4, 1000
"""So many inventions are each undone in all of a what-if's games. More share those games, down to the least each."""


def _undone(entry: Entry, arm: Arm, changes: Sequence[Change], invention: Invention) -> Entry:
    components = arm.game.changed([*changes, *(Change(*one, "undoing") for one in invention.undoing.items())])
    rules = {"components": components.model_dump(mode="json", by_alias=True), "name": f"undoing {invention.key}"}
    rules["changes"] = arm.game.differences(arm.game.baseline, components)
    flags = shlex.join(
        word for path, value in invention.undoing.items() for word in ("--set", f"{path}={as_typed(value)}")
    )
    scenarios = [arm.scenario.model_copy(update=rules)]
    return Entry(entry.study.model_copy(update={"scenarios": scenarios}), f"{entry.flags} {flags}")


def _holders(arm: Arm, invention: Invention) -> tuple[pl.DataFrame, BlockSums]:
    """Return the seats that held it, and the share of games in which one did."""
    counted, tests = counted_seats(arm.study), (invention.held, invention.uses)
    columns = [
        "seat",
        "win_share",
        "score",
        *counted.columns,
        *(name for one in tests for name in one.meta.root_names()),
    ]
    parts, taken = [], BlockSums.zeros(BLOCKS, 1)
    for seats in arm.seats(columns):
        seats = counted.of(seats).drop_nulls("win_share").with_columns(held=invention.held, uses=invention.uses)
        games = seats.group_by("game", "deal").agg(pl.any("held"))
        taken.add(block_of(games["deal"].to_numpy()), games["held"].to_numpy())
        parts.append(seats.filter("held").select("game", "seat", "deal", "win_share", "score", "uses"))
    return pl.concat(parts), taken


def _sums(seats: pl.DataFrame, value: pl.Expr) -> BlockSums:
    sums = BlockSums.zeros(BLOCKS, 1)
    sums.add(block_of(seats["deal"].to_numpy()), seats.select(value.cast(pl.Float64)).to_series().to_numpy())
    return sums


def _worth(holders: pl.DataFrame, undone: Arm) -> dict[str, pl.Series]:
    frames = undone.seats(["seat", "win_share", "score"])
    pairs = pl.concat(holders.join(one.drop_nulls(), on=["game", "seat"], suffix="_undone") for one in frames)
    without = _sums(pairs, pl.col("win_share_undone"))
    wins = differences(without, _sums(pairs, pl.col("win_share")), is_rate=True)
    points = differences(_sums(pairs, pl.col("score_undone")), _sums(pairs, pl.col("score")))
    worth = beside(difference_columns(wins, "worth")) | beside(figure("points", points.values, *points.interval()))
    return {"without": numbers(without.means)} | worth


def _row(contrast: Contrast, invention: Invention, undone: Arm, band: float) -> pl.DataFrame:
    """What the study deals gets the verdict that `table` gives it, among the other values of its factor."""
    arm, grouping = contrast.after, Grouping((invention.factor,))
    holders, taken = _holders(arm, invention)
    rivals = arm.accumulate([grouping]).rates(grouping) if invention.factor else None
    wins = _sums(holders, pl.col("win_share")).clustered()
    rates = rate_columns(
        wins, arm.even if rivals is None else rivals.fair, band, 0 if rivals is None else len(rivals.keys)
    )
    if rivals is None or not arm.is_assigned(grouping):
        rates["verdict"] = pl.Series([ASSOCIATION])
    named: dict[str, Any] = {
        "scenario": contrast.name,
        "kind": invention.kind,
        "id": invention.key,
        "name": invention.name,
    }
    return pl.DataFrame(
        named
        | rates
        | beside(share_columns(taken.clustered(), "taken"))
        | beside(share_columns(_sums(holders, pl.col("uses") > 0).clustered(), "used"))
        | beside(mean_columns(_sums(holders, pl.col("uses")).clustered(), "uses"))
        | _worth(holders, undone)
        | {"against": invention.undone}
    )


def judged_inventions(
    session: Session, folder: Path, contrast: Contrast, entry: Entry, changes: Sequence[Change], band: float
) -> Iterator[pl.DataFrame]:
    """Yield a row for each. `entry` and `changes` are the scenario's."""
    arm = contrast.after
    if not (every := arm.game.inventions(contrast.before.components, arm.components)):
        return
    games = min(arm.games, max(LEAST_GAMES, arm.games * FULLY_PLAYED // len(every)))
    session.begin_stage(f"Playing {games:,} of those games again with each new thing undone: {len(every)} in all.")
    undone = play_arms(session, folder, [_undone(entry, arm, changes, one) for one in every], games)
    with np.errstate(invalid="ignore", divide="ignore"):  # Nobody may have held it.
        yield from [_row(contrast, one, own, band) for one, own in zip(every, undone, strict=True)]
