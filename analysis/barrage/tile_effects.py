"""Estimates whom each set-up tile favours: a win rate in the games with the tile, less that in the games without it.

Tiles are dealt at random, so the difference is the tile's doing. All the games of a deal have the same tiles, so the
two rates come from different deals, and their variances add.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from evenkeel.simcore.barrage.data.components import Components
from evenkeel.simcore.barrage.data.plans import bonus_column, headstream_column, neutral_column
from evenkeel.simcore.barrage.terms import Area

from ..stats.intervals import MANY_DEALS
from ..stats.paired import independent_differences
from ..stats.sums import MOMENTS, ClusterSums, moments
from ..stats.verdicts import TILE_EFFECT
from ..tables.columns import beside, counts, difference_columns, share_columns, verdict_column
from .deals import Deals, Held, Names
from .leeghwater import DRAWN

LEFT_OUT, BUILDING = "left out", "private building"


class _Slot(NamedTuple):
    kind: str
    place: str
    column: str
    tiles: list[str]


def _slots(components: Components) -> Iterator[_Slot]:
    tiles, setup = components.tiles, components.setup
    yield _Slot("objective", "", "objective", list(tiles.objective))
    for index in range(components.game.rounds):
        yield _Slot("bonus", f"round {index + 1}", bonus_column(index), list(tiles.bonus))
    for headstream in components.map.headstreams:
        yield _Slot("headstream", headstream, headstream_column(headstream), list(setup.headstream_tiles))
    for area in Area:
        yield _Slot("neutral dam", area.name.lower(), neutral_column(area), list(setup.neutral_dam_tiles))
    if components.buildings:
        yield _Slot(BUILDING, "", DRAWN, list(components.buildings))


class TileEffectSums:
    def __init__(self, components: Components, groups: Mapping[str, Names], players: int) -> None:
        self._slots, self._groups, self._players = list(_slots(components)), groups, players
        self._tiles = [(slot.kind, tile, slot.place) for slot in self._slots for tile in slot.tiles]
        self._tiles += [("bonus", tile, LEFT_OUT) for tile in components.tiles.bonus]
        self._members = [(by, name) for by, names in groups.items() for name in names]
        self._members += [("seat", str(seat + 1)) for seat in range(players)]
        self._totals = ClusterSums.zeros(1 + len(self._tiles), len(self._members))
        """The first row is for every deal."""

    def add(self, deals: Deals) -> None:
        seats = deals.seats
        held = [seats.held(by, names) for by, names in self._groups.items()]
        held.append(Held.one_each(seats.numbers("seat") - 1, self._players))
        w, n = map(np.hstack, zip(*map(deals.wins_and_seats, held), strict=True))
        laid = [deals.games.counts(slot.column, slot.tiles) > 0 for slot in self._slots]
        left_out = ~np.any([found for slot, found in zip(self._slots, laid, strict=True) if slot.kind == "bonus"], 0)
        has_tile = sparse.csr_array(np.hstack([np.full((seats.deal_count, 1), True), *laid, left_out]))
        self._totals += ClusterSums(*np.hsplit(has_tile.T @ np.hstack(moments(w, n)), len(MOMENTS)))

    def table(self, band: float) -> pl.DataFrame:
        """A tile that is in every game, or in none, has no rows."""
        having, lacking = self._totals[1:].flat(), (self._totals[:1] - self._totals[1:]).flat()
        is_known = (having.clusters > 1) & (lacking.clusters > 1)
        shifts = independent_differences(lacking[is_known], having[is_known])
        judged = replace(shifts, least_reach=np.where(shifts.clusters < MANY_DEALS, np.inf, 0))
        keys = [(*tile, *member) for tile in self._tiles for member in self._members]
        table = pl.DataFrame(keys, dict.fromkeys(["kind", "tile", "place", "by", "who"], pl.String), orient="row")
        return table.filter(is_known).with_columns(
            n=counts(having.n[is_known]),
            **beside(share_columns(having[is_known], "with_tile")),
            **beside(share_columns(lacking[is_known], "without")),
            **difference_columns(shifts, "shift"),
            is_clear=pl.Series(judged.is_clear),
            verdict=verdict_column(judged, band, TILE_EFFECT),
        )
