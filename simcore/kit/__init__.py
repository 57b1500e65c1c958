"""All that a designer's own game needs. docs/own-game.md is the guide, and `examples/pig` a whole game."""

from ..kernel.machine import MAX_SEATS, Moves, offer
from ..kernel.primitives import jit
from ..kernel.records import F64, I32, Flag, Record
from ..kernel.streams import Stream, below
from ..study.conformance import check_game
from ..study.parameters import Part, parameter
from .game import define_game

__all__ = [
    "F64",
    "I32",
    "MAX_SEATS",
    "Flag",
    "Moves",
    "Part",
    "Record",
    "Stream",
    "below",
    "check_game",
    "define_game",
    "jit",
    "offer",
    "parameter",
]
