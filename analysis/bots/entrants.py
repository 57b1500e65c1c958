"""Seats the bots of a ladder or a claim."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.runner.run import notes_on
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.bots import DEFAULT_BOT, Bot, by_name, find_bot, known_bots
from evenkeel.simcore.study.resolved import ResolvedStudy
from evenkeel.simcore.study.study import Study

from ..session.session import Session, open_session, seed_for
from .duels import Duel, named_bots, open_table, seated

RUNGS = ("random", "heuristic", "lookahead", "expert", "search:200")
MAX_BOTS = 16
PLAYERS = 2
TIMING_SECONDS, TIMING_GAMES = 0.3, 3
PAIR_COLUMNS = {"bot": pl.String, "opponent": pl.String, "n": pl.Int64} | dict.fromkeys(
    ("win_rate", "low", "high", "unfinished"), pl.Float64
)


@dataclass(frozen=True)
class Entrants:
    table: ResolvedStudy
    bots: list[Bot]
    session: Session

    def duel(self, bot: Bot, rival: Bot) -> Duel:
        """A pair's games depend on the seed and on those two, not on who else is on the ladder."""
        seed = seed_for(self.table.seed, "ladder", *sorted((bot.name, rival.name)))
        return Duel(self.session, [self.table], bot, rival, seed)

    def speed(self, bot: Bot) -> float:
        """Measure the games that one core plays in a second, with this bot against the default one."""
        table = seated(self.table, [bot, find_bot(find_game(self.table.game), DEFAULT_BOT)], self.table.seed)
        engine = table.engine(0, compiling=self.session.display.compiling)
        start, games = time.thread_time(), 0
        while (seconds := time.thread_time() - start) < TIMING_SECONDS or games < TIMING_GAMES:
            games += len(engine.play(games, 1 + games // 4).outcomes)
        return games / seconds


@contextmanager
def open_entrants(study: Study, workers: int | None, scheduler: Scheduler, progress: bool) -> Iterator[Entrants]:
    game = find_game(study.game)
    rungs = (find_bot(game, name).name for name in RUNGS if name in known_bots(game))
    bots = named_bots(replace(study, bots=list(dict.fromkeys(rungs))) if study.bots == DEFAULT_BOT else study)
    names = [bot.name for bot in bots]
    if len(by_name(bots)) < len(bots):
        raise InputError(f"`bots=` names {max(names, key=names.count)} twice. Keep one.")
    if not 2 <= len(bots) <= MAX_BOTS:
        raise InputError(f"A ladder has 2 to {MAX_BOTS} bots, not {len(bots)}. Name them as in random,heuristic.")
    table = open_table(replace(study, players=PLAYERS if study.players is None else study.players))
    with open_session(table.game, workers, scheduler, progress, saves=False) as session:
        session.note(*notes_on(study, table))
        yield Entrants(table, bots, session)


def pair_row(duel: Duel, deals: pl.DataFrame, low: float, high: float) -> tuple[Any, ...]:
    games = int(deals["games"].sum())
    won, unfinished = (float(deals[column].sum()) / games if games else None for column in ("won", "unfinished"))
    return duel.bot.name, duel.rival.name, games, won, low, high, unfinished
