"""The kinds of action that a bot can prefer, avoid or be forbidden."""

from enum import IntEnum

from ...jit.primitives import bit, jit
from ..moves import Move, parts_of
from ..rules import Rules
from ..state import State
from ..terms import Tag, Zone


class Action(IntEnum):
    MULLIGANS = 0
    ASSETS = 1
    SUPPLIES = 2
    PERSONNEL = 3
    SHIPS = 4
    EVENTS = 5
    MISSIONS = 6
    """This covers both playing a mission and resolving one."""
    ABILITIES = 7
    """Only activated abilities count."""
    CHALLENGES = 8
    """These are challenges against players; `THREATS` are those against Cylon threats."""
    THREATS = 9
    DEFENDING = 10


@jit
def actions_of(state: State, rules: Rules, move: int) -> int:
    kind, first, second = parts_of(move)
    if kind == Move.PLAY or kind == Move.EXPEDITE:
        tags = rules.faces[state.cards[first].face].tags
        if tags & Tag.UNIT:
            return bit(Action.SHIPS if tags & Tag.SHIP else Action.PERSONNEL)
        return bit(Action.EVENTS if tags & Tag.EVENT else Action.MISSIONS)
    if kind == Move.CHALLENGE:
        return bit(Action.CHALLENGES if state.cards[second].zone == Zone.PLAYER else Action.THREATS)
    return (
        (kind == Move.MULLIGAN) << Action.MULLIGANS
        | (kind == Move.ASSET) << Action.ASSETS
        | (kind == Move.SUPPLY) << Action.SUPPLIES
        | (kind == Move.RESOLVE) << Action.MISSIONS
        | (kind == Move.USE) << Action.ABILITIES
        | (kind == Move.DEFEND) << Action.DEFENDING
    )
