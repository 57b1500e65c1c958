"""The kinds of action that a bot can be forbidden."""

from enum import IntEnum

from ...kernel.primitives import bit, jit
from ..moves import Move, parts_of
from ..rules import Rules
from ..state import State


class Action(IntEnum):
    # In the order of `Office`
    CONSTRUCTION = 0
    PRODUCTION = 1
    WATER = 2
    BANK = 3
    WORKSHOP = 4
    SHOP = 5
    CONTRACTS = 6
    """Taking them and fulfilling them."""
    PATENTS = 7
    # In the order of `Structure`
    BASES = 8
    ELEVATIONS = 9
    CONDUITS = 10
    POWERHOUSES = 11


@jit
def actions_of(state: State, rules: Rules, move: int) -> int:
    kind, first, _, _ = parts_of(move)
    if kind == Move.USE_SPACE:
        return bit(rules.spaces[first].office)
    if kind == Move.BUILD or kind == Move.BUILD_BY_COPY or kind == Move.BUILD_FREE:
        return bit(Action.CONSTRUCTION) | bit(Action.BASES + first)
    if kind == Move.PRODUCE:
        return bit(Action.PRODUCTION)
    if kind == Move.FULFIL:
        return bit(Action.CONTRACTS)
    return bit(Action.BANK) if kind == Move.BANK else 0
