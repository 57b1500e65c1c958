"""Finished games as arrays with a row for each game and a column for each seat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from evenkeel.simcore.store.deals import whole_deals
from evenkeel.simcore.store.results import ResultSet

from ..stats.intervals import Ints


@dataclass(frozen=True)
class WholeGames:
    seats: pl.DataFrame
    """Whole deals, in order of game and seat."""
    players: int

    @classmethod
    def finished(cls, seats: pl.DataFrame, players: int) -> "WholeGames":
        return cls(seats.drop_nulls("win_share") if seats["win_share"].has_nulls() else seats, players)

    def __len__(self) -> int:
        return len(self.seats) // self.players

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.seats[column].to_numpy().reshape(-1, self.players)

    @property
    def deals(self) -> NDArray[Any]:
        return self["deal"][:, 0]

    def holds(self, test: pl.Expr) -> NDArray[np.bool_]:
        """Whether each seat passes a test."""
        return self.seats.with_columns(passes=test.fill_null(False))["passes"].to_numpy().reshape(-1, self.players)

    def codes(self, column: str, values: Sequence[Any]) -> Ints:
        """The place of each seat's value among the sorted `values`. A null comes after them all."""
        series = self.seats[column]
        if series.dtype == pl.String:
            places = series.cast(pl.Enum(values)).to_physical().cast(pl.Int64).fill_null(len(values)).to_numpy()
        else:
            places = np.searchsorted(np.array(values, float), series.cast(pl.Float64).to_numpy())
        return places.astype(np.intp, copy=False).reshape(-1, self.players)


def whole_games(results: ResultSet, scenario: int, columns: Sequence[str]) -> Iterator[WholeGames]:
    """A scenario's finished games, a frame of whole deals at a time. They have `win_share` as well as `columns`."""
    for seats in whole_deals(results, scenario, ["win_share", *columns]):
        if games := WholeGames.finished(seats, results.study.players):
            yield games
