"""The effort of `lookahead` and `search:N` in a given game."""

from math import sqrt

from ..kernel.machine import MAX_MOVES, Machine
from ..kernel.primitives import copy_into
from .foresight import Effort

BLIND_LOOKAHEAD = 64
"""Its simulations in a game without foresight."""


def _blind(simulations: int, patience: int) -> Effort:
    """For a game that says nothing of its prior: every move is tried, and played out."""
    breadth = min(MAX_MOVES, max(2, simulations // 2))
    return Effort(
        simulations=simulations, breadth=breadth, window=float("inf"), doubt=1.0, patience=patience, exploration=1.5
    )


def lookahead_effort(machine: Machine) -> Effort:
    return machine.foresight.lookahead if machine.foresight else _blind(BLIND_LOOKAHEAD, patience=0)


def search_effort(machine: Machine, simulations: int) -> Effort:
    """More simulations go to more moves, and to smaller differences between them."""
    if machine.foresight is None:
        return _blind(simulations, patience=1)
    usual, effort = machine.foresight.search, Effort()
    copy_into(effort, usual)
    scale = sqrt(simulations / usual.simulations)
    effort.simulations, effort.tolerance = simulations, usual.tolerance / scale
    effort.breadth = max(2, round(usual.breadth * sqrt(scale)))
    effort.window = usual.window * sqrt(sqrt(scale))
    return effort
