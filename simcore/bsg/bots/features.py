"""A position at the start of a turn, as the numbers from which it is evaluated."""

from ...jit.primitives import has, jit, members
from ...jit.sets import count_of, each_of
from ...model.search_support import Features
from ..payment import yield_of
from ..rules import Face, Rules
from ..state import State
from ..table import power_of
from ..terms import Tag, Zone
from .card_value import card_value
from .notes import KINDS, Notes
from .table_summary import take_seat
from .traits import Feature
from .weights import Weights

FEATURES = len(Feature)
OPENING_TURNS = 3
"""These turns are the evaluation's first stage. Each later turn is a stage, up to the last."""
LAST_STAGE = 2
AMPLE_STACK = 4
"""A resource stack of this size pays for most cards."""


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
def total_cost(face: Face) -> int:
    cost = 0
    for amount in face.cost.amounts:
        cost += amount
    return cost


@jit
def _hand_features(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, features: Features) -> None:
    row = features.rows[seat]
    for card in each_of(state.zones[Zone.HAND], seat):
        face = rules.faces[state.cards[card].face]
        if total_cost(face) <= row[Feature.RESOURCES] + 1:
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
    take_seat(rules, weights, notes, 0)  # every seat is appraised by the same weights
    features_seen_by(state, rules, weights, notes, state.live, features)


@jit
def features_seen_by(
    state: State, rules: Rules, weights: Weights, notes: Notes, open_hands: int, features: Features
) -> None:
    """Fill in the features of each seat, with only the size of a hand that is not open. An eliminated seat's stay 0."""
    features.seats, features.stage = state.player_count, max(0, min(state.turn - OPENING_TURNS, LAST_STAGE))
    for seat in range(state.player_count):
        if has(state.live, seat):
            row, influence = features.rows[seat], max(0, min(state.players[seat].influence, rules.winning_influence))
            row[Feature.LIVE], row[Feature.FIRST], row[Feature.INFLUENCE] = 1.0, seat == state.first, influence
            row[Feature.PERIL] = 1.0 / (influence + 1)
            row[Feature.PROMISE] = 1.0 / (rules.winning_influence - influence + 1)
            _table_features(state, rules, weights, notes, seat, features)
            row[Feature.HAND] = count_of(state.zones[Zone.HAND], seat)
            if has(open_hands, seat):
                _hand_features(state, rules, weights, notes, seat, features)
    for seat in members(state.live):
        _threat_features(state, seat, features)
