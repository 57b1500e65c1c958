"""Sums how often players choose the expansion's private buildings and external works, and how they fare."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from evenkeel.simcore.barrage.data.components import Building, ExternalWork

from ..stats.sums import ClusterSums
from ..tables.columns import beside, counts, mean_columns, share_columns
from .deals import Deals

DRAWN = "private_buildings"


class BuildingSums:
    """Several players may build at one private building. One whose action is switched off has no figures of use."""

    def __init__(self, buildings: Mapping[str, Building]) -> None:
        self._names = list(buildings)
        self._has_action = np.array([building.action.kind != "none" for building in buildings.values()], dtype=bool)
        self._built, self._builders, self._round, self._used, self._uses, self._wins = (
            ClusterSums.zeros(len(buildings)) for _ in range(6)
        )

    def add(self, deals: Deals) -> None:
        if not self._names:
            return  # the columns may not be stored
        games, seats = deals.games, deals.seats
        drawn, held = games.counts(DRAWN, self._names), seats.held("buildings_activated", self._names)
        wins, builders = deals.wins_and_seats(held)
        is_built = seats.by_row(held).reshape(len(games), -1, len(self._names)).max(axis=1)
        uses = seats.by_row(seats.held("buildings_used", self._names))
        self._built.add(games.summed(is_built), drawn)
        self._builders.add(builders, drawn)
        self._round.add(seats.summed(seats.by_row(held, seats.items("activation_rounds"))), builders)
        self._used.add(seats.summed(uses > 0), builders * self._has_action)
        self._uses.add(seats.summed(uses), builders * self._has_action)
        self._wins.add(wins, builders)

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(
            {
                "building": pl.Series(self._names, dtype=pl.String),
                "drawn": counts(self._built.n),
                **beside(share_columns(self._built, "built")),
                **beside(mean_columns(self._builders, "builders")),
                **beside(mean_columns(self._round, "round")),
                **beside(share_columns(self._used, "used")),
                **beside(mean_columns(self._uses, "uses")),
                **share_columns(self._wins),
            }
        )


class WorkSums:
    """A work that is bought through a private building counts as completed (L4.9)."""

    def __init__(self, works: Mapping[str, ExternalWork]) -> None:
        self._names, self._piles = list(works), [work.pile for work in works.values()]
        self._completed, self._wins = ClusterSums.zeros(len(works)), ClusterSums.zeros(len(works))

    def add(self, deals: Deals) -> None:
        if not self._names:
            return  # the columns may not be stored
        wins, takers = deals.wins_and_seats(deals.seats.held("works_completed", self._names))
        self._completed.add(takers, deals.games.counts("works_offered", self._names))
        self._wins.add(wins, takers)

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(
            {
                "work": pl.Series(self._names, dtype=pl.String),
                "pile": pl.Series(self._piles, dtype=pl.String),
                "offered": counts(self._completed.n),
                **beside(share_columns(self._completed, "completed")),
                **share_columns(self._wins),
            }
        )
