"""What a bot's rules can ask of a player and of a move. None of it is hidden from that player."""

from enum import IntEnum

from ...jit.primitives import bit, has, jit, members
from ...jit.sets import count_of, each_of
from ..cylon import fleet_defense, threat_level
from ..moves import Move, parts_of
from ..rules import Face, Rules
from ..state import State
from ..table import is_available, tagged
from ..terms import RESOURCE_TYPES, Tag, Zone

CHEAP_COST = 2


class Family(IntEnum):
    CARD = 0
    IN_PLAY = 1


class Count(IntEnum):
    CARDS_IN_HAND = 0
    UNITS_IN_HAND = 1
    CHEAP_UNITS_IN_HAND = 2
    PERSONNEL_IN_HAND = 3
    SHIPS_IN_HAND = 4
    EVENTS_IN_HAND = 5
    MISSIONS_IN_HAND = 6
    # The others are not of the hand.
    TURN = 7
    INFLUENCE = 8
    STACKS = 9
    UNITS = 10
    ALERT_UNITS = 11
    THREAT_LEVEL = 12
    FLEET_DEFENCE = 13
    # These are of the rivals.
    RIVAL_INFLUENCE = 14
    RIVAL_ALERT_UNITS = 15
    LEAD = 16


CARD_MOVES = sum(
    1 << kind
    for kind in (
        *(Move.ASSET, Move.SUPPLY, Move.RAISE, Move.PLAY, Move.USE, Move.RESOLVE, Move.CHALLENGE, Move.ONTO),
        *(Move.EXPEDITE, Move.COMMIT, Move.DEFEND, Move.CHOOSE),
    )
)


@jit
def is_counted(face: Face, count: int) -> bool:
    """Tell whether a card in the hand adds to one of the hand's counts."""
    if count == Count.UNITS_IN_HAND or count == Count.CHEAP_UNITS_IN_HAND:
        cost = 0
        for resource in range(RESOURCE_TYPES):
            cost += face.cost.amounts[resource]
        return face.tags & Tag.UNIT != 0 and (count == Count.UNITS_IN_HAND or cost <= CHEAP_COST)
    if count == Count.PERSONNEL_IN_HAND or count == Count.SHIPS_IN_HAND:
        return face.tags & (Tag.SHIP if count == Count.SHIPS_IN_HAND else Tag.PERSONNEL) != 0
    if count == Count.EVENTS_IN_HAND or count == Count.MISSIONS_IN_HAND:
        return face.tags & (Tag.EVENT if count == Count.EVENTS_IN_HAND else Tag.MISSION) != 0
    return count == Count.CARDS_IN_HAND


@jit
def _units(state: State, seat: int, only_alert: bool) -> int:
    units = 0
    for card in each_of(state.zones[Zone.PLAY], seat):
        units += is_available(state, card, Tag.UNIT) if only_alert else tagged(state, card, Tag.UNIT)
    return units


@jit
def count_for(state: State, rules: Rules, seat: int, count: int) -> int:
    total = 0
    if count < Count.TURN:
        for card in each_of(state.zones[Zone.HAND], seat):
            total += is_counted(rules.faces[state.cards[card].face], count)
        return total
    if count >= Count.RIVAL_INFLUENCE:
        for rival in members(state.live & ~bit(seat)):
            is_units = count == Count.RIVAL_ALERT_UNITS
            total = max(total, _units(state, rival, True) if is_units else state.players[rival].influence)
        return state.players[seat].influence - total if count == Count.LEAD else total
    if count == Count.TURN or count == Count.INFLUENCE:
        return state.turn if count == Count.TURN else state.players[seat].influence
    if count == Count.UNITS or count == Count.ALERT_UNITS:
        return _units(state, seat, count == Count.ALERT_UNITS)
    if count == Count.STACKS:
        return count_of(state.zones[Zone.STACK], seat)
    return threat_level(state, rules) if count == Count.THREAT_LEVEL else fleet_defense(state)


@jit
def holds(state: State, rules: Rules, seat: int, family: int, number: int) -> bool:
    is_held = False
    for card in each_of(state.zones[Zone.HAND if family == Family.CARD else Zone.PLAY], seat):
        is_held |= state.cards[card].face == number
    return is_held


@jit
def involves(state: State, rules: Rules, seat: int, move: int, family: int, number: int) -> bool:
    kind, card, _ = parts_of(move)
    return has(CARD_MOVES, kind) and state.cards[card].face == number and has(state.cards[card].seen, seat)
