"""Two bots meet on the same deals from both sides, so that seats, companies and decks cancel out."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.runner.executors import Job
from evenkeel.simcore.runner.in_memory import play_seats
from evenkeel.simcore.study.bots import Bot, find_bots, seat_bots_of
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve
from evenkeel.simcore.study.study import Study, folder_of

from ..session.session import Session, seed_for
from ..stats.intervals import Floats
from ..stats.sums import ClusterSums

EVEN = 0.5
STEP_SECONDS = 2.0
"""A duel's steps double until one takes this long, and twice as long as the quickest: then no worker is idle."""
FIRST_STEP = 2


def named_bots(study: Study) -> list[Bot]:
    """Return the bots that a study lists, even if they are more than its seats."""
    game, folder = find_game(study.game), folder_of(study)
    lists = [study.bots] if isinstance(study.bots, str) else study.bots
    return find_bots(game, [name for names in lists for name in str(names).split(",")], folder)


def is_seat_bot(game_name: str, name: str) -> bool:
    return name in seat_bots_of(find_game(game_name))


def open_table(study: Study) -> ResolvedStudy:
    if study.pilots:
        raise InputError("Here every bot plays every deck. Leave out `pilots=`.")
    find_game(study.game).require_rivals("Measuring one bot against another")
    table = resolve(replace(study, bots="heuristic"))
    if len(table.scenarios) > 1:
        raise InputError("Bots are measured and tuned under one scenario at a time. Give `scenarios=` one.")
    return table


def seated(table: ResolvedStudy, bots: Sequence[Bot], seed: int) -> ResolvedStudy:
    return table.with_bots(list(islice(cycle(bots), table.players))).model_copy(update={"seed": seed})


class Duel:
    """The bots take alternate places at each table, and every deal is played again with their places exchanged.

    The first bot's share of a game is that of all its seats, so an even match is a half at any table. A game that
    was not finished counts as a draw.
    """

    def __init__(self, session: Session, tables: Sequence[ResolvedStudy], bot: Bot, rival: Bot, seed: int) -> None:
        self.bot, self.rival = bot, rival
        # The rules say where an Automa sits, so an exchange only repeats the games, unless it changes their number.
        is_placed = is_seat_bot(tables[0].game, bot.name) != is_seat_bot(tables[0].game, rival.name)
        self._jobs = [
            session.job(seated(table, order, seed_for(seed, table.players)))
            for table in tables
            for order in ((bot, rival), (rival, bot))[: 1 if is_placed and table.players % 2 == 0 else 2]
        ]
        self._parts: list[list[pl.DataFrame]] = [[] for _ in self._jobs]
        self._next, self._step, self._quickest = 0, FIRST_STEP, math.inf

    @property
    def games(self) -> int:
        return self._next * len(self._jobs)

    def step(self, most: int) -> None:
        """Play on for a few seconds, up to `most` games in all. That is rounded up to give both sides as many."""
        numbers = range(self._next, min(self._next + self._step, -(-most // len(self._jobs))))
        start = time.monotonic()
        for job, parts in zip(self._jobs, self._parts, strict=True):
            parts += self._played(job, numbers)
        seconds = time.monotonic() - start
        self._quickest = min(self._quickest, seconds)
        if len(numbers) == self._step and seconds < max(STEP_SECONDS, 2 * self._quickest):
            self._step *= 2
        self._next += len(numbers)

    def _played(self, job: Job, numbers: range) -> list[pl.DataFrame]:
        share, is_unfinished = pl.col("win_share"), pl.col("win_share").is_null().any()
        won = pl.when(is_unfinished).then(EVEN).otherwise(share.filter(pl.col("bot") == self.bot.name).sum())
        seats = play_seats(job, numbers, ["bot", "win_share"])
        return [part.group_by("game", "deal").agg(won=won, unfinished=is_unfinished).sort("game") for part in seats]

    def deals(self, *, whole: bool) -> pl.DataFrame:
        """Return, in order, the `games` of each deal, what the first bot `won`, and how many were `unfinished`.

        `whole` leaves out those that further games might change, which a sequential test must not see.
        """
        played = [pl.concat(parts) for parts in self._parts]
        games = pl.concat(played).filter(not whole or pl.col("deal") < min(one["deal"][-1] for one in played))
        return games.group_by("deal").agg(pl.len().alias("games"), pl.col("won", "unfinished").sum()).sort("deal")


def shares_of(deals: pl.DataFrame) -> Floats:
    """Return the first bot's share of each deal, rounded so that the order of adding thirds cannot decide a test."""
    return (deals["won"] / deals["games"]).to_numpy().round(9)


def sums_of(deals: pl.DataFrame) -> ClusterSums:
    return ClusterSums.of(*(deals.select(column).to_numpy().astype(np.float64) for column in ("won", "games")))
