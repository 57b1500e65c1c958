"""Picks a stored game that shows a finding."""

from pathlib import Path

import polars as pl

from evenkeel.simcore.store.deals import whole_deals
from evenkeel.simcore.store.results import ResultSet
from evenkeel.simcore.study.command_line import command_line

from .counted_seats import counted_seats
from .head_to_head import AGAINST
from .names import Key

LOOKED_AT = 40_000
"""Reading stops with the frame of whole deals that brings the seats to this many."""


def _folder_text(folder: Path) -> str:
    """From the working folder where possible, so that a shared report does not show the machine's own paths."""
    text = str(folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder)
    return f"./{text}" if text.startswith("-") else text


def _as_text(column: pl.Series) -> pl.DataType:
    return pl.List(pl.String) if column.dtype == pl.List else pl.String()


class TypicalGames:
    def __init__(self, results: ResultSet, scenario: int, columns: list[str]) -> None:
        self._results, self._scenario, frames = results, scenario, []
        counted = counted_seats(results.study, columns)
        read = ["game", "win_share", "score", "decisions", *counted.columns, *columns]
        for frame in whole_deals(results, scenario, read):
            frames.append(frame.drop_nulls("win_share").cast({name: _as_text(frame[name]) for name in columns}))
            if sum(map(len, frames)) >= LOOKED_AT:
                break
        self._seats, self._counted = pl.concat(frames), counted

    def number(self, key: Key, wins: bool) -> int | None:
        """Of the games that such a seat wins, or loses, the one nearest the median in its score and in length."""
        seats = self._counted.of(self._seats).filter(pl.col("win_share") == float(wins))
        for column, value in key:
            if column == AGAINST:
                seats = seats.join(self._seats.filter(pl.col(key[0][0]) == pl.lit(value)), on="game", how="semi")
            elif seats[column].dtype == pl.List:
                seats = seats.filter(pl.col(column).list.contains(pl.lit(value)))
            else:
                seats = seats.filter(pl.col(column) == pl.lit(value))
        distance = sum((pl.col(column).rank() - (pl.len() + 1) / 2).abs() for column in ("score", "decisions"))
        return int(seats.sort(distance, "game")["game"][0]) if len(seats) else None

    def command(self, key: Key, wins: bool) -> str:
        """Empty if no such game is found."""
        if (number := self.number(key, wins)) is None:
            return ""
        scenario = self._results.scenarios[self._scenario] if self._scenario else None
        return command_line("replay", _folder_text(self._results.folder), game=number, scenario=scenario)
