"""The sizes of the kernel's tables. The loader refuses data that would not fit them."""

MIN_PLAYERS = 2
MAX_PLAYERS = 6
MAX_DECK_SIZE = 120
MAX_DECKS = 62
"""The most decks that one study can have."""
MAX_FACES = 512
"""The limit on bases and deck cards together."""
MAX_AMOUNT = 30
"""The most that a printed cost, power or value can be."""
MAX_INFLUENCE = 999
MAX_TURNS = 1000
RECORDED_TURNS = 32
"""Influence and threat are recorded for this many turns."""

# The effect language
MAX_EFFECT_LENGTH = 1000
MAX_ABILITIES = 768
MAX_INSTRUCTIONS = 3072
MAX_QUERIES = 640
MAX_CARD_ABILITIES = 7
MAX_REGISTERS = 6
MAX_NUMBERS = 4
MAX_ALTERNATIVES = 2
"""The most groups of filters joined by `/` that one description can have."""
MAX_TESTS = 3
"""The most filters with an argument that one description can have."""
MAX_SLOTS = 5
"""The most units that a mission can require. With this many, every set of slots has a bit in one mask."""

# A game that fills one of these tables ends as a fault.
MAX_PENDING = 40
MAX_ANNOUNCED = 256
MAX_TRIGGERS = 128
MAX_LASTING = 192
MAX_DELAYED = 20
MAX_COMPUTED = 999
"""The largest amount that an effect can work out."""

# A game that reaches one of these caps is in a loop, and ends as unfinished.
MAX_CHAIN = 8
"""The most abilities that can run inside one another."""
MAX_PHASE_ACTIONS = 1000
MAX_IDLE_STEPS = 100_000
"""The most steps that can come between one move and the next."""
MAX_CONTEST_ROUNDS = 20
