"""The kinds of action that a bot can prefer, avoid or be forbidden."""

from enum import IntEnum

from ...jit.primitives import bit, jit
from ..moves import Move, parts_of
from ..rules import Rules
from ..state import State
from ..terms import BuildingAction


class Action(IntEnum):
    # In the order of `Office`
    CONSTRUCTION = 0
    PRODUCTION = 1
    WATER = 2
    BANK = 3
    WORKSHOP = 4
    SHOP = 5
    CONTRACTS = 6
    """This covers both taking contracts and fulfilling them."""
    PATENTS = 7
    # In the order of `Structure`
    BASES = 8
    ELEVATIONS = 9
    CONDUITS = 10
    POWERHOUSES = 11
    # The expansion's
    BUILDINGS = 12
    WORKS = 13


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
    if kind == Move.BUILD_BUILDING or kind == Move.BUILD_BUILDING_BY_COPY:
        return bit(Action.CONSTRUCTION) | bit(Action.BUILDINGS)
    if kind == Move.COMPLETE_WORK:
        return bit(Action.WORKS)
    if kind == Move.USE_BUILDING:  # its action cannot be declined once it is begun
        building = rules.leeghwater.buildings[first]
        return (
            bit(Action.BUILDINGS)
            | (building.action == BuildingAction.PRODUCE) * bit(Action.PRODUCTION)
            | (building.action == BuildingAction.BUY_EXTERNAL_WORK) * bit(Action.WORKS)
            | building.only_fulfils * bit(Action.CONTRACTS)
        )
    return bit(Action.BANK) if kind == Move.BANK else 0
