"""A position at the start of a turn, as the numbers from which it is evaluated."""

from enum import IntEnum

from ...jit.primitives import has, jit, members
from ...jit.sets import each_of
from ...model.search_support import Traits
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


class Trait(IntEnum):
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
def _describe_table(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, traits: Traits) -> None:
    row = traits.rows[seat]
    for card in each_of(state.zones[Zone.PLAY], seat):
        tags, value = state.cards[card].tags, card_value(state, rules, weights, notes, card)
        if not tags & Tag.UNIT:
            row[Trait.LASTING_WORTH if tags & Tag.RESOLVED else Trait.MISSION_WORTH] += value
            continue
        row[Trait.UNIT_WORTH] += value
        if not tags & Tag.VISION:
            kind, power = int(tags & Tag.SHIP != 0), power_of(state, card)
            row[Trait.PERSONNEL + kind] += 1
            row[Trait.PERSONNEL_POWER + kind] += power
            row[Trait.BEST_PERSONNEL + kind] = max(row[Trait.BEST_PERSONNEL + kind], power)
    for stack in each_of(state.zones[Zone.STACK], seat):
        amount = yield_of(state, stack)
        row[Trait.STACKS] += 1
        row[Trait.RESOURCES] += amount
        row[Trait.LARGEST_STACK] = max(row[Trait.LARGEST_STACK], min(amount, AMPLE_STACK))


@jit
def _describe_hand(state: State, rules: Rules, weights: Weights, notes: Notes, seat: int, traits: Traits) -> None:
    row = traits.rows[seat]
    for card in each_of(state.zones[Zone.HAND], seat):
        face, cost = rules.faces[state.cards[card].face], 0
        for amount in face.cost.amounts:
            cost += amount
        row[Trait.HAND] += 1
        if cost <= row[Trait.RESOURCES] + 1:
            value = card_value(state, rules, weights, notes, card)
            if face.tags & Tag.UNIT:
                row[Trait.HELD_UNITS] += value
                row[Trait.PLAYABLE_WORTH] = max(row[Trait.PLAYABLE_WORTH], value)
            elif face.tags & Tag.EVENT:
                row[Trait.HELD_EVENTS] += value


@jit
def _describe_threats(state: State, seat: int, traits: Traits) -> None:
    row = traits.rows[seat]
    for other in members(state.live ^ 1 << seat):
        rival, unopposed, edge = traits.rows[other], 0.0, 0.0
        for kind in range(KINDS):
            units, spare = row[Trait.PERSONNEL + kind], row[Trait.PERSONNEL + kind] - rival[Trait.PERSONNEL + kind]
            unopposed += row[Trait.PERSONNEL_POWER + kind] * spare / units if spare > 0 else 0.0
            edge += max(0.0, row[Trait.BEST_PERSONNEL + kind] - rival[Trait.BEST_PERSONNEL + kind])
        row[Trait.UNOPPOSED] = max(row[Trait.UNOPPOSED], unopposed)
        row[Trait.OUTMATCHED] = max(row[Trait.OUTMATCHED], edge)
        row[Trait.THREATENS] = max(row[Trait.THREATENS], min(1.0, unopposed / max(1.0, rival[Trait.INFLUENCE])))


@jit
def describe(state: State, rules: Rules, weights: Weights, notes: Notes, traits: Traits) -> None:
    """Fill in the features of each seat. Those of an eliminated seat stay 0."""
    traits.seats, traits.stage = state.player_count, max(0, min(state.turn - OPENING_TURNS, LAST_STAGE))
    notes.seat = 0  # every seat is appraised by the same weights
    for seat in range(state.player_count):
        if has(state.live, seat):
            row, influence = traits.rows[seat], max(0, min(state.players[seat].influence, rules.winning_influence))
            row[Trait.LIVE], row[Trait.FIRST], row[Trait.INFLUENCE] = 1.0, seat == state.first, influence
            row[Trait.PERIL] = 1.0 / (influence + 1)
            row[Trait.PROMISE] = 1.0 / (rules.winning_influence - influence + 1)
            _describe_table(state, rules, weights, notes, seat, traits)
            _describe_hand(state, rules, weights, notes, seat, traits)
    for seat in members(state.live):
        _describe_threats(state, seat, traits)
