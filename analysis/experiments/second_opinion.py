"""Holds what `balance` and `deck improve` share in checking an answer with another bot."""

from typing import Any

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.game.game import Game
from evenkeel.simcore.study.bots import EXPERT, LOOKAHEAD, has_expert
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


def checking_bot(game: Game[Any], check_with: str | None) -> str | None:
    """`lookahead` stands in for `expert` in a game that has none."""
    return LOOKAHEAD if check_with == EXPERT and not has_expert(game) else check_with


def check_options(check_with: str | None, check_games: int | None) -> dict[str, Any]:
    return {"check_with": check_with != EXPERT and (check_with or NO_CHECK), "check_games": check_games}


def slowness(study: ResolvedStudy, lookahead_cost: int) -> int:
    """Estimate how many games of the heuristic bot take as long as one of the study's slowest bot."""
    manners = [study.bot(name).manner for name in study.bot_weights]
    costs = (1 if one.policy == LOOKAHEAD else SIMULATION_COST * one.simulations for one in manners)
    support = study.seated_game().forward_model.network_support
    least = support.slowness if support and any(one.policy == EXPERT for one in manners) else 1
    return max(least, round(lookahead_cost * max(costs)))
