"""The sizes of the kernel's tables. The loader refuses data that would not fit them."""

MIN_PLAYERS = 2
MAX_PLAYERS = 4
MAX_ROUNDS = 6
MAX_AMOUNT = 99
"""The most that any one cost, fee or gain can be."""
MAX_VP = 999

MAX_BASIN = 14
"""Basins count from 1. With this many, the sites of one structure just fit a mask."""
MAX_BASIN_ID = 99
"""The data knows a basin by such an id, and the kernel by its place in the order that water runs."""
SITE_BITS = 2
SITES_PER_BASIN = 1 << SITE_BITS
MAX_SITES = (MAX_BASIN + 1) * SITES_PER_BASIN
MAX_HEADSTREAMS = 6
MAX_CONDUIT_VALUE = 20
MAX_DAM_LEVEL = 9
MAX_PIECES = 10
MAX_WHEEL_SEGMENTS = 8

MAX_SPACES = 56
MAX_SPACE_CREDITS = 2 * MAX_AMOUNT
"""An action space can cost both a fee and a price."""
MAX_PRIVATE_SPACES = 8
MAX_TRACK = 150
"""The highest energy at which a step or a section of the track can start."""
MAX_TRACK_STEPS = 16

MAX_COMPANIES = 8
MAX_COMPANY_SETS = 70
"""The number of ways to pick MAX_PLAYERS of MAX_COMPANIES."""
MAX_OFFICERS = 24
MAX_NAME_LENGTH = 40
MAX_SETUP_TILES = 16
MAX_TILES = 48
MAX_PATENT_OFFERS = 6
MAX_TILE_LEVEL = 5

CONTRACT_BITS = 5
CONTRACTS_PER_KIND = 1 << CONTRACT_BITS
MAX_HAND_LIMIT = 6
MAX_CONTRACTS_TAKEN = 4
MAX_FACE_UP = 4
"""The most contracts of one kind on display."""

MAX_BUILDINGS = 15
MAX_BUILDING_SPACES = 6
"""The most places for a piece beside one private building."""
MAX_WORKS = 32
MAX_WORK_SLOTS = 6
MAX_FREE_ELEVATIONS = 3
"""The most elevations in the reward of one external work or private building."""

MAX_TABLED = 31
"""Supplies up to this size have their affordable sites worked out in advance."""

MAX_TRIGGERS = 48
MAX_PENDING = 32
