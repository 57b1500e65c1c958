"""The Automa's words as numbers, and the sizes of its tables. Data files spell each name in lower case."""

from enum import IntEnum

MAX_AUTOMAS = 3
MAX_LEVELS = 4
MAX_AUTOMA_TILES = 24
MAX_ENTRIES = 10
"""The most actions on one tile."""
MAX_FILTERS = 3
"""The most criteria for one structure on one tile."""

IMPOSSIBLE = -1
"""A `choose_` function returns this for an action that cannot be taken."""


class LevelFeature(IntEnum):
    """What every other player has, but an Automa only from some level on (A2)."""

    INCOME = 0
    POWERHOUSE_BONUS = 1
    COMPANY_ABILITY = 2
    TILE_EFFECTS = 3
    OFFICER = 4


class AutomaAction(IntEnum):
    """An action on the front of a tile (A5). Building on the map has the structure's number."""

    BUILD_BASE = 0
    BUILD_ELEVATION = 1
    BUILD_CONDUIT = 2
    BUILD_POWERHOUSE = 3
    BUILD_BUILDING = 4
    PRODUCE = 5
    WATER = 6
    CLEAR_CONTRACTS = 7
    WORKSHOP = 8
    SHOP = 9
    PATENT = 10
    BANK = 11
    EXTERNAL_WORK = 12
    EXTERNAL_WORK_WITH_THE_WHEEL = 13
    """No tile shows this action: Leslie takes it in place of a build (A11.10)."""


class Criterion(IntEnum):
    """A way to narrow the sites for a structure. One that names a basin has that basin's number."""

    # Applied before those of the tile (A6.2, A6.3)
    BASE_COMPLETES_SYSTEM = 0
    CONDUIT_COMPLETES_SYSTEM = 1
    POWERHOUSE_COMPLETES_SYSTEM = 2
    HIGHEST_AREA = 3
    WORTH_THE_CAP = 4
    # On the back of a tile (A7)
    POWERHOUSE_BASIN_5 = 5
    POWERHOUSE_BASIN_6 = 6
    POWERHOUSE_BASIN_7 = 7
    POWERHOUSE_BEST_CONDUIT = 8
    POWERHOUSE_OWN_DAM = 9
    POWERHOUSE_PLAINS = 10
    POWERHOUSE_FEED_OWN = 11
    POWERHOUSE_STARVE_RIVAL = 12
    CONDUIT_HIGHEST = 13
    CONDUIT_SECOND_HIGHEST = 14
    CONDUIT_DAM_OWN_FIRST = 15
    CONDUIT_DAM_RIVAL_FIRST = 16
    CONDUIT_POWERHOUSE_OWN_FIRST = 17
    CONDUIT_POWERHOUSE_RIVAL_FIRST = 18
    DAM_BEST_CONDUIT = 19
    DAM_OWN_POWERHOUSE = 20
    DAM_MOST_WATER = 21
    DAM_RED_SPACE = 22
    DAM_BELOW_POWERHOUSE = 23
    DAM_LEADS_TO_OWN_DAM = 24
