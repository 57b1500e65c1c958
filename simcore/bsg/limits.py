"""The sizes of the kernel's tables. The loader refuses data that would not fit them."""

MIN_PLAYERS = 2
MAX_PLAYERS = 6
MAX_DECK_SIZE = 125
MAX_FACES = 512
"""Bases and deck cards together."""
MAX_AMOUNT = 30
"""The most that a printed cost, power or value can be."""
MAX_INFLUENCE = 999
MAX_TURNS = 1000
MAX_EFFECT_LENGTH = 1000
