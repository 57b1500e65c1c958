"""The rulebook's words as numbers. Data files spell each member's name in lower case."""

from enum import IntEnum

from .limits import MAX_OFFICERS

NEUTRAL = -1
"""The owner of a neutral dam."""
OFF_MAP = 0
NO_CONTRACT = -1
NO_TILE = -1
NO_WORK = -1
NO_OFFICER = MAX_OFFICERS
"""A blank row of the officers' table, for a seat that has none."""


class Structure(IntEnum):
    """What goes on the map. The expansion's buildings do not, and have moves of their own."""

    BASE = 0
    ELEVATION = 1
    CONDUIT = 2
    POWERHOUSE = 3


STRUCTURES = len(Structure)


class Area(IntEnum):
    MOUNTAIN = 0
    HILL = 1
    PLAIN = 2


AREAS = len(Area)


class Tile(IntEnum):
    """The tiles that players start with. A structure's basic tile has that structure's number."""

    BASE = 0
    ELEVATION = 1
    CONDUIT = 2
    POWERHOUSE = 3
    WILD = 4
    COPY = 5
    BUILDING = 6
    WORK = 7
    """This is Leslie's tile (L7.1)."""


FIRST_ADVANCED_TILE = 8


class Effect(IntEnum):
    """What an advanced tile does (B13.1, L6)."""

    NONE = 0
    DROP_IN_EACH_EMPTY_DAM = 1
    ROTATE_PER_ELEVATION = 2
    CREDITS_PER_CONDUIT_VALUE = 3
    NO_ENGINEERS = 4
    NO_SITE_FEE = 5
    TILE_ENERGY_PER_BASE = 6
    FILL_RAISED_DAM = 7
    COST_CAP = 8
    PRODUCTION = 9
    MACHINES_INTERCHANGEABLE = 10
    NO_ENGINEERS_NO_MACHINES = 11
    VP_PER_RAISED_DAM = 12
    TILE_ENERGY_PER_CONDUIT_VALUE = 13
    VP_PER_POWERHOUSE = 14
    VP_PER_ADVANCED_TILE = 15
    USE_BUILDING_ACTION = 16
    PAY_ONE_MACHINE_KIND = 17
    SCORE_BUILDING_VP = 18


class Ability(IntEnum):
    """What a company (B11, L3.3) or an officer (B12, L7) can do."""

    NONE = 0
    ENERGY_PER_DROP_PASSING = 1
    SECOND_PRODUCTION = 2
    ENERGY_AFTER_PRODUCTION = 3
    CONTRACT_DISCOUNT = 4
    FLAT_BASE_COST = 5
    TOP_LEVEL_CAPACITY = 6
    PRODUCTION_FLOOR = 7
    CONDUIT_WITH_MIXERS = 8
    CREDITS_FOR_MACHINES = 9
    COPY_TILE = 10
    COPY_OFFICER = 11
    # Only scenarios use these two.
    COST_MODIFIER = 12
    ROUND_REWARD = 13
    # The expansion
    DROP_ON_OTHER_OWN_DAM = 14
    WORK_MACHINES_ON_WHEEL = 15
    EXTRA_BUILDING_USE = 16
    SEVERAL_CONTRACTS = 17
    ARCHITECT = 18


class BuildingAction(IntEnum):
    """The action of a private building (L4.9)."""

    NONE = 0
    REWARD = 1
    PRODUCE = 2
    DROP_ON_DAM = 3
    RECOVER_TILE = 4
    RECOVER_MACHINES = 5
    BUY_EXTERNAL_WORK = 6


class Access(IntEnum):
    """The ways to the action of a private building."""

    FIRST_SPACE = 0
    OTHER_SPACE = 1
    OFFICER_SPACE = 2
    """Margot uses the action from her own space (L7.2)."""
    TILE = 3
    """An advanced tile allows the action straight after building there (L6.2)."""


class WorkPile(IntEnum):
    A = 0
    B = 1
    C = 2


WORK_PILES = len(WorkPile)


class Office(IntEnum):
    """Where an action is taken."""

    CONSTRUCTION = 0
    TURBINE = 1
    WATER = 2
    BANK = 3
    WORKSHOP = 4
    SHOP = 5
    CONTRACT = 6
    PATENT = 7


class ContractKind(IntEnum):
    STARTING = 0
    GREEN = 1
    YELLOW = 2
    RED = 3
    NATIONAL = 4


class Bonus(IntEnum):
    """What a bonus tile counts (B14.3, L6.1). A structure's tile has that structure's number."""

    BASES = 0
    ELEVATIONS = 1
    CONDUITS = 2
    POWERHOUSES = 3
    CONTRACTS = 4
    ADVANCED_TILES = 5
    EXTERNAL_WORKS = 6
    BUILDINGS = 7


class Objective(IntEnum):
    """What an objective tile counts (B16.2)."""

    RED_SITES = 0
    STRONGEST_AREA = 1
    WEAKEST_AREA = 2
    LINKED_BASES = 3
    BASINS = 4


class Source(IntEnum):
    """Where victory points come from."""

    START = 0
    CONTRACTS = 1
    INCOME = 2
    ENERGY_TRACK = 3
    BONUS_TILES = 4
    ADVANCED_TILES = 5
    CONDUIT_FEES = 6
    ACTIONS = 7
    OBJECTIVE = 8
    LEFTOVERS = 9
    WATER = 10
    CREDITS = 11
    """An Automa gains and pays VP in place of credits (A3.1)."""
    EXTERNAL_WORKS = 12
    BUILDINGS = 13
    TRIGGERS = 14


SOURCES = len(Source)


class Event(IntEnum):
    """What a scenario's trigger waits for. `data/triggers.py` says what each is."""

    BUILT = 0
    PRODUCED = 1
    CONTRACT_FULFILLED = 2
    CONTRACT_TAKEN = 3
    TILE_BOUGHT = 4
    WATER_ARRIVED = 5
    FEE_PAID = 6
    FEE_RECEIVED = 7
    SITE_FEE_PAID = 8
    SPACE_USED = 9
    BUILDING_USED = 10
    WORK_COMPLETED = 11
    GAME_START = 12
    ROUND_START = 13
    ROUND_END = 14
    GAME_END = 15


class Count(IntEnum):
    """What a trigger can count."""

    AMOUNT = 0
    VP = 1
    CREDITS = 2
    EXCAVATORS = 3
    MIXERS = 4
    ENGINEERS = 5
    ENERGY = 6
    STORED_DROPS = 7
    CONTRACTS_IN_HAND = 8
    # These never fall.
    ROUND = 9
    CONTRACTS = 10
    PRODUCTIONS = 11
    ADVANCED_TILES = 12
    BUILDINGS = 13
    WORKS = 14
    # In the order of `Structure`
    BASES = 15
    ELEVATIONS = 16
    CONDUITS = 17
    POWERHOUSES = 18


class Setup(IntEnum):
    ASSIGNED = 0
    DRAFT = 1
    INTRODUCTORY = 2


class Draw(IntEnum):
    """The random streams of a deal: one for each thing that is shuffled."""

    LINEUP = 0
    SEATS = 1
    BOTS = 2
    COMPANIES = 3
    OFFICERS = 4
    STARTING_CONTRACTS = 5
    SPARE_OFFICERS = 6
    HEADSTREAM_TILES = 7
    BONUS_TILES = 8
    OBJECTIVE = 9
    NEUTRAL_DAMS = 10
    CONTRACTS = 11
    PATENTS = 12
    DEAL = 13
    SUBSTITUTES = 14
    AUTOMA_COMPANIES = 15
    AUTOMA_TILES = 16
    BUILDINGS = 17
    WORKS = 18
    REMOVED_PATENTS = 19
