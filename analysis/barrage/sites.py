"""Sums how often each site of the map is built on, how its builder fares, and the water that passes."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from evenkeel.simcore.barrage.data.components import Basin, Components
from evenkeel.simcore.barrage.data.plans import neutral_column
from evenkeel.simcore.barrage.terms import Area, Structure

from ..stats.sums import ClusterSums
from ..tables.columns import beside, counts, mean_columns, share_columns
from .deals import Deals


def sites_of(basin: Basin, structure: Structure) -> Sequence[str]:
    if structure == Structure.CONDUIT:
        return list(basin.conduits)
    return list(basin.powerhouses if structure == Structure.POWERHOUSE else basin.dams)


class SiteSums:
    def __init__(self, components: Components, structure: Structure) -> None:
        basins = components.map.basins
        self._structure = structure.name.lower()
        self._is_dam = structure in (Structure.BASE, Structure.ELEVATION)
        self._names = [site for basin in basins.values() for site in sites_of(basin, structure)]
        self._basins = [int(number) for number, basin in basins.items() for _ in sites_of(basin, structure)]
        self._built, self._wins, self._any_site = (
            ClusterSums.zeros(len(self._names)),
            ClusterSums.zeros(len(self._names)),
            ClusterSums.zeros(1),
        )

    def add(self, deals: Deals) -> None:
        wins, builders = deals.wins_and_seats(deals.seats.held(f"{self._structure}_sites", self._names))
        open_in = deals.games.totals()
        if self._is_dam:
            open_in = open_in - sum(deals.games.counts(neutral_column(area), self._names) for area in Area)
        self._built.add(builders, open_in)
        self._wins.add(wins, builders)
        self._any_site.add(wins.sum(axis=1, keepdims=True), builders.sum(axis=1, keepdims=True))

    def table(self) -> pl.DataFrame:
        sites = pl.DataFrame(
            {
                "structure": pl.Series([self._structure] * len(self._names), dtype=pl.String),
                "site": pl.Series(self._names, dtype=pl.String),
                "basin": pl.Series(self._basins, dtype=pl.Int64),
                "games": counts(self._built.n),
                **beside(share_columns(self._built, "built")),
                **share_columns(self._wins),
            }
        )
        return sites.join(
            pl.DataFrame(beside(share_columns(self._any_site, "any_site"))), how="cross", maintain_order="left"
        )


class WaterSums:
    def __init__(self, components: Components) -> None:
        self._basins = list(components.map.basins)
        self._drops = ClusterSums.zeros(len(self._basins))

    def add(self, deals: Deals) -> None:
        games = deals.games
        drops = [games.totals(games.numbers(f"drops_into_{basin}")) for basin in self._basins]
        self._drops.add(np.hstack(drops), games.totals())

    def table(self) -> pl.DataFrame:
        return pl.DataFrame({"basin": list(map(int, self._basins)), **mean_columns(self._drops)}).drop("n")
