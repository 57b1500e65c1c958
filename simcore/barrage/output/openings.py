"""The names of first moves. A patent goes by its tile, as its slot holds another in every deal."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ...play.scripts import Namer
from ..data.ids import Ids
from ..moves import Move, move_of
from ..rules import Rules
from .notation import move_text


def opening_text(ids: Ids, move: int, tile: int) -> str:
    """`tile` is the advanced tile that the move buys, or 0."""
    return move_text(ids, move_of(Move.TAKE_PATENT, tile, 0, 0) if tile else move)


def move_namer(ids: Ids, rules: Rules) -> Namer:
    """The slot's name, which a replay shows, means the move too."""
    slots = {move_of(Move.USE_SPACE, space, 0, 0): rules.spaces[space].take_patent for space in ids.spaces}

    @cache
    def texts(move: int, tile: int) -> Sequence[str]:
        return list(dict.fromkeys([opening_text(ids, move, tile), move_text(ids, move)]))

    def names(state: Any, seat: int, move: int) -> Sequence[str]:
        return texts(move, state.patents[slots[move] - 1] if slots.get(move) else 0)

    return names
