"""The effort of `lookahead` and `search:N` in a given game."""

from math import sqrt

from ..jit.primitives import copy_into
from ..model.forward_model import MAX_MOVES, Machine
from ..model.search_support import Effort

BLIND_LOOKAHEAD = 64
"""Its simulations in a game without foresight."""
PRIOR_SLOPE, PRIOR_DOUBT, WIN_NOISE = 0.03, 0.0003, 0.25
"""`Effort`'s slope, doubt and noise for an uncalibrated prior. With less trust, luck overrules a good one."""


def _blind(machine: Machine, simulations: int, patience: int) -> Effort:
    """Every move is tried, and played out. A tree is grown only without a prior, whose play its trials would spoil."""
    effort = Effort(simulations=simulations, breadth=min(MAX_MOVES, max(2, simulations // 2)), window=float("inf"))
    if machine.score_moves:
        effort.slope, effort.doubt, effort.noise = PRIOR_SLOPE, PRIOR_DOUBT, WIN_NOISE
    else:
        effort.doubt, effort.patience, effort.exploration = 1.0, patience, 1.5
    return effort


def lookahead_effort(machine: Machine) -> Effort:
    return machine.foresight.lookahead if machine.foresight else _blind(machine, BLIND_LOOKAHEAD, patience=0)


def search_effort(machine: Machine, simulations: int) -> Effort:
    """More simulations go to more moves, and to smaller differences between them."""
    if machine.foresight is None:
        return _blind(machine, simulations, patience=1)
    usual, effort = machine.foresight.search, Effort()
    copy_into(effort, usual)
    scale = sqrt(simulations / usual.simulations)
    effort.simulations, effort.tolerance = simulations, usual.tolerance / scale
    effort.breadth = max(2, round(usual.breadth * sqrt(scale)))
    effort.window = usual.window * sqrt(sqrt(scale))
    return effort
