"""Sums how often players choose each contract, advanced tile and opening, and how those players fare."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from evenkeel.simcore.barrage.data.components import AdvancedTile, Components

from ..stats.sums import ClusterSums
from ..tables.columns import beside, counts, share_columns
from .deals import Deals, Names


class ContractSums:
    """A starting contract is dealt and not offered. A national one is taken by fulfilling it."""

    def __init__(self, components: Components) -> None:
        self._names = [name for contracts in components.contracts.values() for name in contracts]
        self._kinds = [kind for kind, contracts in components.contracts.items() for _ in contracts]
        self._needs = [contract.need for contracts in components.contracts.values() for contract in contracts.values()]
        self._is_national = np.array([kind == "national" for kind in self._kinds], dtype=bool)
        self._taken, self._fulfilled, self._wins = (ClusterSums.zeros(len(self._names)) for _ in range(3))

    def add(self, deals: Deals) -> None:
        games, national = deals.games, self._is_national
        offered = games.counts("contracts_offered", self._names) + games.counts("national_contracts", self._names)
        wins, holders = deals.wins_and_seats(deals.seats.held("contracts_taken", self._names))
        wins_of_fulfilled, fulfilled = deals.wins_and_seats(deals.seats.held("contracts_fulfilled", self._names))
        wins[:, national], holders[:, national] = wins_of_fulfilled[:, national], fulfilled[:, national]
        self._taken.add(np.minimum(holders, offered), offered)
        self._fulfilled.add(fulfilled, np.maximum(holders, fulfilled))
        self._wins.add(wins, holders)

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(
            {
                "contract": self._names,
                "kind": self._kinds,
                "need": self._needs,
                "offered": counts(self._taken.n),
                **beside(share_columns(self._taken, "taken")),
                **beside(share_columns(self._fulfilled, "fulfilled")),
                **share_columns(self._wins),
            }
        )


class AdvancedTileSums:
    """The expansion leaves some tiles out of each game (L2.4), and such a game does not count for them."""

    def __init__(self, tiles: Mapping[str, AdvancedTile], has_expansion: bool) -> None:
        self._tiles, self._has_expansion = tiles, has_expansion
        self._bought, self._used, self._wins = (ClusterSums.zeros(len(self._tiles)) for _ in range(3))

    def add(self, deals: Deals) -> None:
        wins, buyers = deals.wins_and_seats(deals.seats.held("tiles_bought", list(self._tiles)))
        left_out = deals.games.counts("tiles_removed", list(self._tiles)) if self._has_expansion else 0
        self._bought.add(buyers, deals.games.totals() - left_out)
        self._used.add(deals.seats.counts("tiles_used", list(self._tiles)), buyers)
        self._wins.add(wins, buyers)

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(
            {
                "tile": pl.Series(list(self._tiles), dtype=pl.String),
                "level": pl.Series([tile.level for tile in self._tiles.values()], dtype=pl.Int64),
                "games": counts(self._bought.n),
                **beside(share_columns(self._bought, "bought")),
                **beside(share_columns(self._used, "used")),
                **share_columns(self._wins),
            }
        )


class OpeningSums:
    def __init__(self, openings: Names) -> None:
        self._names = [name for name in openings if name is not None]
        self._played, self._by_first, self._wins, self._first_wins = (
            ClusterSums.zeros(len(self._names)) for _ in range(4)
        )

    def add(self, deals: Deals) -> None:
        seats = deals.seats
        held, is_first = seats.held("opening", self._names), (seats.numbers("seat") == 1).astype(np.float64)
        wins, players = deals.wins_and_seats(held)
        self._played.add(players, seats.totals())
        self._by_first.add(firsts := seats.by_deal(held, is_first), seats.totals(is_first))
        self._first_wins.add(seats.by_deal(held, is_first * deals.win_shares), firsts)
        self._wins.add(wins, players)

    def table(self) -> pl.DataFrame:
        openings = pl.DataFrame(
            {
                "opening": pl.Series(self._names, dtype=pl.String),
                **beside(share_columns(self._played, "played")),
                **beside(share_columns(self._by_first, "by_seat_1")),
                **beside(share_columns(self._first_wins, "seat_1_wins"), with_n=True),
                **share_columns(self._wins),
            }
        )
        return openings.filter(pl.col("n") > 0).sort("n", descending=True, maintain_order=True)
