"""This is all that a designer's own game needs. docs/guide/own-game.md is the guide, and `examples/` has four games."""

from ..game.parameters import Part, parameter
from ..jit.primitives import jit
from ..jit.records import F64, I32, MAX_SEATS, Flag, Record
from ..jit.streams import Stream, below
from ..model.forward_model import Moves, offer
from .checking import check_game
from .definition import define_game
from .fields import SEATS, BySeat, Says, Seat, SeenBy
from .moves import EVERYONE, Chosen, kind_of, move_of, target_of
from .piles import (
    NONE,
    Pile,
    count,
    discard,
    discard_all,
    draw,
    draw_or_reshuffle,
    put,
    put_copies,
    remove,
    shuffle,
    top,
)
from .scaffold import new_game
from .tables import Id, Table, table

__all__ = [
    "EVERYONE",
    "F64",
    "I32",
    "MAX_SEATS",
    "NONE",
    "SEATS",
    "BySeat",
    "Chosen",
    "Flag",
    "Id",
    "Moves",
    "Part",
    "Pile",
    "Record",
    "Says",
    "Seat",
    "SeenBy",
    "Stream",
    "Table",
    "below",
    "check_game",
    "count",
    "define_game",
    "discard",
    "discard_all",
    "draw",
    "draw_or_reshuffle",
    "jit",
    "kind_of",
    "move_of",
    "new_game",
    "offer",
    "parameter",
    "put",
    "put_copies",
    "remove",
    "shuffle",
    "table",
    "target_of",
    "top",
]
