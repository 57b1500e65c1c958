"""Asks the strongest quick bot that a game has about one position."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..game.game import Game
from ..play.context import Policy
from ..play.engine import Engine, Position
from ..study.bots import EXPERT, LOOKAHEAD, find_bot, has_expert, kernel_bot, kernel_network
from ..study.students import student_in


class Adviser:
    def __init__(self, game: Game[Any], engine: Engine) -> None:
        self._game, self._table = game, engine
        self.name = EXPERT if has_expert(game) else LOOKAHEAD

    @cached_property
    def _engine(self) -> Engine:
        """The first bot chooses. The second leaves its network's scores, which a search would write over."""
        game, table, bot = self._game, self._table, find_bot(self._game, self.name)
        bots = [kernel_bot(game, bot), kernel_bot(game, bot)]
        bots[1][0].policy = Policy.HEURISTIC
        for config, _ in bots:
            config.temperature = 0.0
        guides: dict[str, Any] = {
            "networks": [kernel_network(game, bot)] * 2,
            "students": [student_in(bot.weights)] * 2,
        }
        return Engine(game.forward_model, table.rules, table.plan, bots, table.seed, **guides)

    def opinion(self, position: Position, legal: Sequence[int], draw: int) -> tuple[int, NDArray[np.float64]]:
        """Return its move, and the softmax of its network's scores for the legal ones, or NaN if it has no network."""

        def decision_of(bot: int) -> tuple[int, list[float]]:
            outcome = position.outcome.copy()
            outcome["bots"] = bot
            return self._engine.decide(Position(position.state, outcome), draw)

        if self.name != EXPERT:
            return decision_of(0)[0], np.full(len(legal), np.nan)
        scores = np.array(decision_of(1)[1][: len(legal)])
        odds = np.exp(scores - scores.max())
        return decision_of(0)[0], odds / odds.sum()
