"""Estimates the gradient of a bot's results by an evolution strategy (Salimans and others, 2017).

Sampling is antithetic: each random change to the weights plays the same deals as its opposite.
"""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

import numpy as np

from evenkeel.simcore.jit.records import dtype_of
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.runner.executors import Compiling
from evenkeel.simcore.study.bots import Bot
from evenkeel.simcore.study.resolved import ResolvedStudy

from ..session.session import seed_for
from ..stats.intervals import Floats
from .duels import seated
from .space import Space

MATCHES = 128
GAMES_A_MATCH = 4
"""A match plays this many consecutive games of the seating plan, with the changes and with their opposites."""
GENERATION_GAMES = 2 * MATCHES * GAMES_A_MATCH
TRIAL_SIZE = 0.75
"""A change has this standard deviation, in units of each weight's spread."""


class Trials:
    """Each table's matches go through its seating plan in order, so every company, officer and deck has its turn."""

    def __init__(
        self, space: Space, spreads: Floats, tables: Sequence[ResolvedStudy], bot: Bot, compiling: Compiling
    ) -> None:
        self._space, self._spreads, self._tables = space, spreads, tables
        self._engines = []
        for table in tables:
            copies = [replace(bot, name=f"trial {place}") for place in range(table.players)]
            study = seated(table, copies, seed_for(table.seed, "trials", table.players))
            self._engines.append(study.engine(0, compiling=compiling))

    def _results(self, table: int, first: int, bots: Floats) -> Floats:
        """Return each bot's wins plus its lead in score. An unfinished game is lost by all, so none learns to stall."""
        engine, players = self._engines[table], len(bots)
        weights: Any = np.ascontiguousarray(bots).view(dtype_of(engine.forward_model.weights)).ravel()
        outcomes = engine.play(first, GAMES_A_MATCH, weights).outcomes
        won = (outcomes["ranks"][:, :players] == 1) & (outcomes["ending"] == Ending.FINISHED)[:, np.newaxis]
        scores = outcomes["scores"][:, :players].astype(np.float64)
        leads = scores - (scores.sum(axis=1, keepdims=True) - scores) / (players - 1)
        results = won / won.sum(axis=1, keepdims=True).clip(min=1) + self._space.lead_worth * leads
        return np.asarray(np.bincount(outcomes["bots"][:, :players].ravel(), results.ravel(), players), np.float64)

    def _match(self, centre: Floats, number: int) -> tuple[Floats, float]:
        turn, table = divmod(number, len(self._tables))
        random = np.random.default_rng([self._engines[table].seed, turn])
        changes = self._space.changes(random, self._tables[table].players)
        moves = TRIAL_SIZE * self._spreads * changes
        up, down = (self._results(table, turn * GAMES_A_MATCH, centre + sign * moves) for sign in (1, -1))
        gains = up - down
        return (gains[:, np.newaxis] * changes).sum(axis=0), float((gains * gains).sum())

    def gradient_estimate(self, pool: Executor, centre: Floats, generation: int) -> Floats:
        """Return one generation's estimate, in the weights' own units. Its noise is one spread, whatever the game."""
        numbers = range(generation * MATCHES, (generation + 1) * MATCHES)
        slopes, squares = zip(*pool.map(lambda number: self._match(centre, number), numbers), strict=True)
        return np.asarray(self._spreads * np.sum(slopes, axis=0) / (math.sqrt(sum(squares)) or 1))
