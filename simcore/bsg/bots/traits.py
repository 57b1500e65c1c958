"""The features of a seat, which the evaluation and the network both read."""

from enum import IntEnum


class Feature(IntEnum):
    # Each pair is for personnel and ships.
    PERSONNEL = 0
    SHIPS = 1
    PERSONNEL_POWER = 2
    SHIP_POWER = 3
    BEST_PERSONNEL = 4
    BEST_SHIP = 5

    LIVE = 6
    INFLUENCE = 7
    PERIL = 8
    """This rises as influence nears 0, and `PROMISE` rises as it nears the goal."""
    PROMISE = 9
    FIRST = 10
    UNIT_WORTH = 11
    MISSION_WORTH = 12
    LASTING_WORTH = 13
    """The value of the missions that are resolved and still in play."""
    HAND = 14
    PLAYABLE_WORTH = 15
    """The value of the best unit in hand that one more resource would pay for."""
    HELD_UNITS = 16
    """The value of all such units; `HELD_EVENTS` is that of all such events."""
    HELD_EVENTS = 17
    STACKS = 18
    RESOURCES = 19
    LARGEST_STACK = 20
    UNOPPOSED = 21
    """The power of the types of unit for which some opponent has no defender."""
    OUTMATCHED = 22
    """How far the seat's best units exceed those of its weakest opponent."""
    THREATENS = 23
    """The seat's unopposed power as a share of that opponent's influence."""
