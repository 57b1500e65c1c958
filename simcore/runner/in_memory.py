"""Plays games and hands over their rows without storing them, as searches do."""

import threading
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from ..store.rows import GAMES, SEATS, Tables
from ..store.writer import as_stored, stacked
from ..study.resolved import ResolvedStudy
from .executors import Compiling, Crew


class Rows(NamedTuple):
    """Consecutive games, with the columns and types that a result set would have."""

    games: pl.DataFrame
    seats: pl.DataFrame


def _tables(crew: Crew, study: ResolvedStudy, scenario: int, games: range, compiling: Compiling) -> Iterator[Tables]:
    if games.step != 1 or games.start < 0:
        raise ValueError(f"games must be consecutive and count from 0, not {games}")
    for delivery in crew.job(study, scenario, compiling).play(games, threading.Event()):
        if delivery.tables:
            yield delivery.tables


def play_rows(
    crew: Crew, study: ResolvedStudy, scenario: int, games: range, compiling: Compiling = lambda *_: None
) -> Iterator[Rows]:
    """Play consecutive games of one scenario, and yield their rows in order without storing them.

    They come up to a few thousand games at a time, and a deal may be split between two lots.
    """
    for tables in _tables(crew, study, scenario, games, compiling):
        yield Rows(as_stored(tables[GAMES]), as_stored(tables[SEATS]))


def all_rows(
    crew: Crew, study: ResolvedStudy, scenario: int, games: range, compiling: Compiling = lambda *_: None
) -> Rows:
    """`play_rows` as one lot, for at least one game and no more than fit in memory."""
    tables = stacked(list(_tables(crew, study, scenario, games, compiling)))
    return Rows(as_stored(tables[GAMES]), as_stored(tables[SEATS]))
