"""Plays on from positions of a match, once for each guess at what is hidden."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..files.values import bounded
from ..jit.records import Record
from ..model.forward_model import Ending, win_shares
from ..play.context import BotConfig, Policy
from ..play.engine import Engine, Position
from ..study.bots import kernel_bot, kernel_network
from ..study.resolved import ResolvedStudy
from ..study.students import student_in
from .executors import usable_cores
from .match import Match
from .progress import progress_display

MAX_ROLLOUTS = 100_000
CHUNK_GAMES = 100


@dataclass(frozen=True)
class Line:
    """A line of play goes on from a position, by this `opening` if it has one."""

    position: Position
    viewers: Sequence[int]
    """All that a viewer cannot know is drawn anew. These seats, from 0, have equal shares of the guesses."""
    opening: int | None = None


@dataclass(frozen=True)
class Rollouts:
    win_shares: NDArray[np.float64]
    """Its axes are the guess, the line and the seat. It has NaN where the game did not finish."""
    scores: NDArray[np.float64]


def _quick_bots(study: ResolvedStudy, mistakes: float) -> Iterator[tuple[BotConfig, Record]]:
    """Yield the study's bots. One that looks ahead is too slow for thousands of games, so it plays by its prior."""
    game = study.seated_game()
    for name in study.roster:
        config, weights = kernel_bot(game, study.bot(name))
        if config.policy == Policy.SEARCH:
            config.policy, config.search = Policy.HEURISTIC, BotConfig().search
        config.mistakes = max(config.mistakes, mistakes)
        yield config, weights


def _quick_engine(match: Match, mistakes: float) -> Engine:
    study, table = match.study, match.engine
    guides: dict[str, Any] = {
        "networks": [kernel_network(match.game, study.bot(name)) for name in study.roster],
        "students": [student_in(study.bot(name).weights) for name in study.roster],
        "strategies": study.strategies(match.components),
    }
    return Engine(
        table.forward_model, table.rules, table.plan, list(_quick_bots(study, mistakes)), study.seed, **guides
    )


def roll_out(match: Match, lines: Sequence[Line], rollouts: int, mistakes: float, progress: bool = False) -> Rollouts:
    """Every line meets the same guesses. The bots slip in at least the share `mistakes` of their decisions."""
    rollouts, engine, players = (
        bounded(rollouts, "rollouts", 1, MAX_ROLLOUTS),
        _quick_engine(match, mistakes),
        match.study.players,
    )
    shares, scores = np.empty((2, rollouts, len(lines), players))

    def play(chunk: tuple[int, int, int, int]) -> int:
        row, viewer, first, end = chunk
        line = lines[row]
        outcomes: Any = engine.play_on(line.position, first, end - first, viewer=viewer, opening=line.opening).outcomes
        finished = (outcomes["ending"] == Ending.FINISHED)[:, None]
        shares[first:end, row] = np.where(finished, win_shares(outcomes)[:, :players], np.nan)
        scores[first:end, row] = np.where(finished, outcomes["scores"][:, :players], np.nan)
        return end - first

    def chunks() -> Iterator[tuple[int, int, int, int]]:
        for row, line in enumerate(lines):
            for place, viewer in enumerate(line.viewers):
                start, end = (rollouts * part // len(line.viewers) for part in (place, place + 1))
                yield from ((row, viewer, one, min(end, one + CHUNK_GAMES)) for one in range(start, end, CHUNK_GAMES))

    pool, done = ThreadPoolExecutor(usable_cores()), 0
    try:
        with progress_display(match.game.title, progress) as display:
            for count in pool.map(play, chunks()):
                done += count
                display.playing(done, rollouts * len(lines))
    finally:
        pool.shutdown(cancel_futures=True)
    return Rollouts(shares, scores)
