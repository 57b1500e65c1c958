"""This is all that a designer's own game needs. docs/guide/own-game.md is the guide, and `examples/pig` a game."""

from ..game.parameters import Part, parameter
from ..jit.primitives import jit
from ..jit.records import F64, I32, MAX_SEATS, Flag, Record
from ..jit.streams import Stream, below
from ..model.forward_model import Moves, offer
from .conformance import check_game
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
