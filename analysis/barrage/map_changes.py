"""Compares how two scenarios' games use the map: its sites, and its water."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from evenkeel.simcore.barrage.data.components import Components
from evenkeel.simcore.barrage.terms import Structure
from evenkeel.simcore.game.measures import stored

from ..experiments.arms import Arm
from ..stats.blocks import BlockSums
from ..stats.paired import differences
from ..stats.verdicts import MEAN_CHANGE, direction_verdicts
from ..tables.columns import figure, numbers
from ..tables.declared import Occurrences
from .sites import sites_of

DRAWN = (Structure.BASE, Structure.CONDUIT, Structure.POWERHOUSE)


def components_in(arm: Arm) -> Components:
    assert isinstance(arm.components, Components)
    return arm.components


def _compared(names: Sequence[object], sides: Sequence[BlockSums], is_there: Sequence[Sequence[bool]]) -> pl.DataFrame:
    """What one side lacks is null there, and counts as 0 in the difference."""
    found = differences(*sides)
    means = [numbers(np.where(there, side.means, np.nan)) for side, there in zip(sides, is_there, strict=True)]
    verdicts = direction_verdicts(*found.interval(len(names)), MEAN_CHANGE)
    figures = figure("difference", found.values, *found.interval()) | {"verdict": pl.Series(verdicts, dtype=pl.String)}
    return pl.DataFrame({"name": names, "baseline": means[0], "changed": means[1], **figures})


def site_changes(before: Arm, after: Arm) -> pl.DataFrame:
    """Give the share of games in which a player builds on each site, by its `structure` and `name`."""
    tables = []
    for structure in DRAWN:
        own = [
            [site for basin in components_in(arm).map.basins.values() for site in sites_of(basin, structure)]
            for arm in (before, after)
        ]
        names, sides = list(dict.fromkeys([*own[1], *own[0]])), []
        for arm in (before, after):
            built = Occurrences(f"{structure.name.lower()}_sites", names)
            for seats in arm.seats(built.columns):
                built.add(seats)
            seats_that_built = built.sums(names)[0]
            sides.append(BlockSums(seats_that_built.w, seats_that_built.n / arm.study.players))
        table = _compared(names, sides, [[name in sites for name in names] for sites in own])
        tables.append(table.with_columns(pl.col("name").cast(pl.String), structure=pl.lit(structure.name.lower())))
    return pl.concat(tables)


def water_changes(before: Arm, after: Arm) -> pl.DataFrame:
    """Give the drops that enter each basin by river in a game."""
    own = [components_in(arm).map.basins for arm in (before, after)]
    names, sides = sorted({*own[0], *own[1]}, key=int), []
    for arm, basins in zip((before, after), own, strict=True):
        sums = arm.accumulate([], [stored(f"drops_into_{basin}", "") for basin in basins]).shape
        sums = sums.of([(f"drops_into_{basin}",) for basin in names])
        sides.append(BlockSums(sums.w, np.broadcast_to(sums.n.max(axis=1, keepdims=True), sums.n.shape)))
    return _compared(list(map(int, names)), sides, [[name in basins for name in names] for basins in own])
