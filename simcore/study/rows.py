"""Turns played games into the rows of the result set's tables."""

from typing import Any

import numpy as np
import pyarrow as pa

from ..kernel.engine import Batch
from ..kernel.machine import Ending
from .arrays import masked, named
from .game import find_game
from .resolved import ResolvedStudy

GAMES, SEATS = "games", "seats"
Tables = dict[str, Any]
"""Arrow tables by name."""


def joined(batches: list[Batch]) -> Batch:
    """Consecutive batches as one."""
    states = np.concatenate([batch.states.view(np.uint8) for batch in batches]).view(batches[0].states.dtype)
    outcomes = np.concatenate([batch.outcomes for batch in batches], dtype=batches[0].outcomes.dtype)
    return Batch(batches[0].first, states, outcomes, batches[-1].last_moves)


class RowMaker:
    def __init__(self, study: ResolvedStudy) -> None:
        self._study, self._game = study, find_game(study.game)
        self._components = [study.components(scenario) for scenario in range(len(study.scenarios))]

    def tables(self, scenario: int, batch: Batch) -> Tables:
        study, outcomes, players = self._study, batch.outcomes, self._study.players
        own_games, own_seats = self._game.columns(self._components[scenario], self._components, batch.states, players)
        finished = np.repeat(outcomes["ending"] == Ending.FINISHED, players)
        ranks = outcomes["ranks"][:, :players]
        won = ranks == 1
        bot_names = list(study.bot_weights)
        bot_numbers = np.array([bot_names.index(name) for name in study.bots])

        def keys(repeats: int) -> dict[str, Any]:
            return {
                "scenario": named(np.zeros(len(outcomes) * repeats, np.int8), {0: study.scenarios[scenario].name}),
                "game": np.repeat(np.arange(batch.first, batch.first + len(outcomes)), repeats),
                "deal": np.repeat(outcomes["deal"], repeats),
            }

        games = keys(1) | {
            "ending": named(outcomes["ending"], {ending.value: ending.name.lower() for ending in Ending}),
            "decisions": outcomes["decisions"],
        }
        seats = keys(players) | {
            "seat": np.tile(np.arange(1, players + 1, dtype=np.int8), len(outcomes)),
            "bot": named(bot_numbers[outcomes["bots"][:, :players].ravel()], dict(enumerate(bot_names))),
            "win_share": masked((won / won.sum(axis=1, keepdims=True).clip(min=1)).ravel(), finished),
            "rank": masked(ranks.ravel(), finished),
            "score": outcomes["scores"][:, :players].ravel(),
        }
        return {GAMES: pa.table(games | own_games), SEATS: pa.table(seats | own_seats)}
