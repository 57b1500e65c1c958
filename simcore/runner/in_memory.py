"""Plays games and hands over their rows without storing them, as searches do."""

import threading
from collections.abc import Iterator, Sequence

import polars as pl

from ..store.deals import with_games
from ..store.rows import GAMES, SEATS
from ..store.writer import as_stored
from .executors import Job


def play_seats(job: Job, games: range, columns: Sequence[str] | None = None) -> Iterator[pl.DataFrame]:
    """Play consecutive games, and yield their seats in order, with the columns of their games too.

    If `columns` of `seats` are named, they have only those, with `game` and `deal`.

    They come up to a few thousand games at a time, and a deal may be split between two frames.
    """
    for delivery in job.play(games, threading.Event()):
        if delivery.tables and columns:
            yield as_stored(delivery.tables[SEATS].select(["game", "deal", *columns]))
        elif delivery.tables:
            yield with_games(as_stored(delivery.tables[SEATS]), as_stored(delivery.tables[GAMES]))
