"""A position at the start of a turn, as the numbers from which it is evaluated."""

from enum import IntEnum

from ...jit.primitives import has, jit, members
from ...jit.sets import each_of
from ...model.search_support import Features
from ..payment import yield_of
from ..rules import Rules
from ..state import State
from ..table import power_of
from ..terms import Tag, Zone
from .card_value import card_value
from .notes import KINDS, Notes
from .weights import Weights

OPENING_TURNS = 3
"""These turns are the evaluation's first stage. Each later turn is a stage, up to the last."""
LAST_STAGE = 2
AMPLE_STACK = 4
"""A resource stack of this size pays for most cards."""


class Feature(IntEnum):
    # Each pair is for personnel and ships.
    PERSONNEL = 0
    SHIPS = 1
    PERSONNEL_POWER = 2
    SHIP_POWER = 3
    BEST_PERSONNEL = 4
    BEST_SHIP = 5

    LIVE = 6
    INFLUENCE = 7
    PERIL = 8
    """This rises as influence nears 0, and `PROMISE` rises as it nears the goal."""
    PROMISE = 9
    FIRST = 10
    UNIT_WORTH = 11
    MISSION_WORTH = 12
    LASTING_WORTH = 13
    """The value of the missions that are resolved and still in play."""
    HAND = 14
    PLAYABLE_WORTH = 15
    """The value of the best unit in hand that one more resource would pay for."""
    HELD_UNITS = 16
    """The value of all such units; `HELD_EVENTS` is that of all such events."""
    HELD_EVENTS = 17
    STACKS = 18
    RESOURCES = 19
    LARGEST_STACK = 20
    UNOPPOSED = 21
    """The power of the types of unit for which some opponent has no defender."""
    OUTMATCHED = 22
    """How far the seat's best units exceed those of its weakest opponent."""
    THREATENS = 23
    """The seat's unopposed power as a share of that opponent's influence."""


@jit
def clock(state: State) -> int:
    return state.turn


@jit
def _table_features(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, features: Features) -> None:
    row = features.rows[seat]
    for card in each_of(state.zones[Zone.PLAY], seat):
        tags, value = state.cards[card].tags, card_value(state, rules, weights, notes, card)
        if not tags & Tag.UNIT:
            row[Feature.LASTING_WORTH if tags & Tag.RESOLVED else Feature.MISSION_WORTH] += value
            continue
        row[Feature.UNIT_WORTH] += value
        if not tags & Tag.VISION:
            kind, power = int(tags & Tag.SHIP != 0), power_of(state, card)
            row[Feature.PERSONNEL + kind] += 1
            row[Feature.PERSONNEL_POWER + kind] += power
            row[Feature.BEST_PERSONNEL + kind] = max(row[Feature.BEST_PERSONNEL + kind], power)
    for stack in each_of(state.zones[Zone.STACK], seat):
        amount = yield_of(state, stack)
        row[Feature.STACKS] += 1
        row[Feature.RESOURCES] += amount
        row[Feature.LARGEST_STACK] = max(row[Feature.LARGEST_STACK], min(amount, AMPLE_STACK))


@jit
def _hand_features(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, features: Features) -> None:
    row = features.rows[seat]
    for card in each_of(state.zones[Zone.HAND], seat):
        face, cost = rules.faces[state.cards[card].face], 0
        for amount in face.cost.amounts:
            cost += amount
        row[Feature.HAND] += 1
        if cost <= row[Feature.RESOURCES] + 1:
            value = card_value(state, rules, weights, notes, card)
            if face.tags & Tag.UNIT:
                row[Feature.HELD_UNITS] += value
                row[Feature.PLAYABLE_WORTH] = max(row[Feature.PLAYABLE_WORTH], value)
            elif face.tags & Tag.EVENT:
                row[Feature.HELD_EVENTS] += value


@jit
def _threat_features(state: State, seat: int, features: Features) -> None:
    row = features.rows[seat]
    for other in members(state.live ^ 1 << seat):
        rival, unopposed, edge = features.rows[other], 0.0, 0.0
        for kind in range(KINDS):
            units = row[Feature.PERSONNEL + kind]
            spare = units - rival[Feature.PERSONNEL + kind]
            unopposed += row[Feature.PERSONNEL_POWER + kind] * spare / units if spare > 0 else 0.0
            edge += max(0.0, row[Feature.BEST_PERSONNEL + kind] - rival[Feature.BEST_PERSONNEL + kind])
        row[Feature.UNOPPOSED] = max(row[Feature.UNOPPOSED], unopposed)
        row[Feature.OUTMATCHED] = max(row[Feature.OUTMATCHED], edge)
        row[Feature.THREATENS] = max(row[Feature.THREATENS], min(1.0, unopposed / max(1.0, rival[Feature.INFLUENCE])))


@jit
def extract_features(state: State, rules: Rules, weights: Weights, notes: Notes, features: Features) -> None:
    """Fill in the features of each seat. Those of an eliminated seat stay 0."""
    features.seats, features.stage = state.player_count, max(0, min(state.turn - OPENING_TURNS, LAST_STAGE))
    notes.seat = 0  # every seat is appraised by the same weights
    for seat in range(state.player_count):
        if has(state.live, seat):
            row, influence = features.rows[seat], max(0, min(state.players[seat].influence, rules.winning_influence))
            row[Feature.LIVE], row[Feature.FIRST], row[Feature.INFLUENCE] = 1.0, seat == state.first, influence
            row[Feature.PERIL] = 1.0 / (influence + 1)
            row[Feature.PROMISE] = 1.0 / (rules.winning_influence - influence + 1)
            _table_features(state, rules, weights, notes, seat, features)
            _hand_features(state, rules, weights, notes, seat, features)
    for seat in members(state.live):
        _threat_features(state, seat, features)
