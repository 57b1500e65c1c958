"""The features of a seat, which the evaluation and the network both read."""

from enum import IntEnum


class Feature(IntEnum):
    # In the order of `Structure`
    BASES = 0
    ELEVATIONS = 1
    CONDUITS = 2
    POWERHOUSES = 3

    VP = 4
    CREDITS = 5
    EXCAVATORS = 6
    MIXERS = 7
    MACHINE_DELAY = 8
    """The sum of the machines on the wheel, each times its segment's position."""
    WHEEL_EXCAVATORS = 9
    WHEEL_MIXERS = 10
    TILES = 11
    ADVANCED_TILES = 12
    CONTRACTS = 13
    CONTRACT_NEEDS = 14
    BONUS_VP = 15
    """The VP that this and the later rounds' bonus tiles would give as things stand."""
    OBJECTIVE_COUNT = 16
    OBJECTIVE_VP = 17
    TURN_ORDER = 18
    COMPANY_ABILITY = 19
    FULL_ROWS = 20
    """The number of the company board's rows with four pieces or more built."""
    DROPS = 21
    LARGEST_PRODUCTION = 22
    LARGEST_CAPACITY = 23
    OWN_POWER = 24
    """The sum of drops times conduit value over the player's linked dams."""
    NEUTRAL_POWER = 25
    OWN_CAPACITY = 26
    OWN_SYSTEMS = 27
    CONDUIT_VALUE = 28
    LINKED_VALUE = 29
    CAUGHT_POWER = 30
    """The drops that have entered each own linked dam's basin, times value."""
    BUILDINGS = 31
    """The number of buildings. Their VP count in `VP` from the start."""
