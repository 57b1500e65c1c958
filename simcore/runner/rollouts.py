"""Plays on from one move of a stored game, once for each legal move and each guess at what is hidden."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import InputError
from ..files.values import bounded
from ..jit.records import Record
from ..model.forward_model import Ending, Moves, win_shares
from ..play.context import BotConfig, Policy
from ..play.engine import Engine, Position
from ..store.results import ResultSet
from ..study.bots import kernel_bot, kernel_network
from ..study.resolved import ResolvedStudy
from ..study.students import student_in
from .executors import usable_cores
from .progress import progress_display
from .replay import Replay, open_replay

MAX_ROLLOUTS = 100_000
CHUNK_GAMES = 100


@dataclass(frozen=True)
class Rollouts:
    seat: int
    """Seats are numbered from 0 here."""
    moves: list[str]
    played: int
    win_shares: NDArray[np.float64]
    """It has a row for each move and a column for each guess, with NaN where the game did not finish."""
    scores: NDArray[np.float64]


def _quick_bots(study: ResolvedStudy) -> Iterator[tuple[BotConfig, Record]]:
    """Yield the study's bots. One that looks ahead is too slow for thousands of games, so it plays by its prior."""
    game = study.seated_game()
    for name in study.roster:
        config, weights = kernel_bot(game, study.bot(name))
        if config.policy == Policy.SEARCH:
            config.policy, config.search = Policy.HEURISTIC, BotConfig().search
        yield config, weights


def _moves_at(opened: Replay, game: int, at: int) -> Moves:
    """Bring the replay's state to just before this move."""
    if not 1 <= at <= len(opened.moves):
        raise InputError(f"There is no move {at}: game {game} has moves 1 to {len(opened.moves):,}, as its log shows.")
    model, moves = opened.game.forward_model, Moves()
    for move in opened.moves[: at - 1]:
        model.advance(opened.state, opened.rules, moves)
        model.apply(opened.state, opened.rules, move)
    model.advance(opened.state, opened.rules, moves)
    return moves


def roll_out(
    results: ResultSet, game: int, at: int, rollouts: int, scenario: str | None = None, progress: bool = False
) -> Rollouts:
    """Every move meets the same guesses. `at` counts from 1, as the log does."""
    rollouts = bounded(rollouts, "rollouts", 1, MAX_ROLLOUTS)
    opened, study = open_replay(results, game, scenario, progress), results.study
    moves, model = _moves_at(opened, game, at), opened.game.forward_model
    seat, legal = moves.seat, moves.items[: moves.count]
    networks = [kernel_network(opened.game, study.bot(name)) for name in study.roster]
    bots, students = list(_quick_bots(study)), [student_in(study.bot(name).weights) for name in study.roster]
    strategies = study.strategies(opened.components)
    engine = Engine(
        model, opened.rules, opened.plan, bots, study.seed, networks=networks, students=students, strategies=strategies
    )
    position = Position.of(opened.state, opened.outcome)
    shares, scores = np.empty((2, len(legal), rollouts))

    def play(chunk: tuple[int, int]) -> int:
        row, first = chunk
        count = min(CHUNK_GAMES, rollouts - first)
        outcomes: Any = engine.play_on(position, first, count, viewer=seat, opening=legal[row]).outcomes
        share, finished = win_shares(outcomes)[:, seat], outcomes["ending"] == Ending.FINISHED
        shares[row, first : first + count] = np.where(finished, share, np.nan)
        scores[row, first : first + count] = np.where(finished, outcomes["scores"][:, seat], np.nan)
        return count

    chunks = [(row, first) for row in range(len(legal)) for first in range(0, rollouts, CHUNK_GAMES)]
    pool, done = ThreadPoolExecutor(usable_cores()), 0
    try:
        with progress_display(opened.game.title, progress) as display:
            for count in pool.map(play, chunks):
                done += count
                display.playing(done, shares.size)
    finally:
        pool.shutdown(cancel_futures=True)
    texts = [model.move_text(opened.components, opened.rules, opened.state, seat, move) for move in legal]
    return Rollouts(seat, texts, legal.index(opened.moves[at - 1]), shares, scores)
