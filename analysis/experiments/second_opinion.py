"""Holds what `balance` and `deck improve` share in checking an answer with another bot."""

from typing import Any

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.study.bots import LOOKAHEAD
from evenkeel.simcore.study.resolved import ResolvedStudy

NO_CHECK = "none"
SIMULATION_COST = 0.15
"""Each simulation of `search:N` adds this share of a `lookahead` game to the time of a game."""


def checked_games(check_with: str | None, check_games: int | str | None) -> int | None:
    if check_games is None:
        return None
    if check_with is None:
        raise InputError("`check_with=None` plays no games. Leave it out, or `check_games=`.")
    return bounded(check_games, "check-games", 1, MAX_GAMES)


def check_options(check_with: str | None, check_games: int | None) -> dict[str, Any]:
    return {"check_with": check_with != LOOKAHEAD and (check_with or NO_CHECK), "check_games": check_games}


def slowness(study: ResolvedStudy, lookahead_cost: int) -> int:
    """Estimate how many games of the heuristic bot take as long as one of the study's slowest bot."""
    manners = [study.bot(name).manner for name in study.bot_weights]
    costs = (1 if one.policy == LOOKAHEAD else SIMULATION_COST * one.simulations for one in manners)
    return max(1, round(lookahead_cost * max(costs)))
