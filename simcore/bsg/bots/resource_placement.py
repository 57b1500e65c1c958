"""The mulligan, and building the resource stacks to fit the hand and the deck (G2.3, G5.4)."""

from ...jit.primitives import bit, has, jit, members
from ...jit.sets import count_of, each_of
from ...model.forward_model import Moves
from ..moves import Move, parts_of
from ..rules import Face, Rules
from ..state import NO_CARD, State
from ..table import base_of, deck_card
from ..terms import RESOURCE_TYPES, Tag, Zone
from .card_value import decay
from .notes import MAX_COST, MAX_STACKS, DeckNotes, Notes, ResourcePlan
from .odds import deck_notes
from .resource_plan import NO_STACK, place_of, plan_of, plan_value, planned_units, played_value, shortfall_of
from .weights import Weights

OPENING_TURNS = 4


@jit
def _opening_turns(face: Face, resource: int) -> int:
    """How many of the opening turns a unit could be in play for, on a base of this resource."""
    if not face.tags & Tag.UNIT:
        return 0
    wait = -int(face.cost.amounts[resource] > 0)
    for kind in range(RESOURCE_TYPES):
        wait += face.cost.amounts[kind]
    return max(0, OPENING_TURNS + 1 - max(1, wait))


@jit
def mulligan_value(state: State, rules: Rules, weights: Weights, seat: int) -> float:
    resource, in_hand, in_all = rules.faces[state.cards[base_of(seat)].face].resource, 0, 0
    for card in each_of(state.zones[Zone.HAND], seat):
        in_hand += _opening_turns(rules.faces[state.cards[card].face], resource)
    for place in range(state.players[seat].card_count):
        in_all += _opening_turns(rules.faces[state.cards[deck_card(seat, place)].face], resource)
    usual = in_all * count_of(state.zones[Zone.HAND], seat) / max(1, state.players[seat].card_count)
    return weights.mulligan * usual - in_hand


@jit
def _note_reach(weights: Weights, deck: DeckNotes) -> None:
    """Fill in `deck.reach`. Each card counts by its cost, and in part while the amount falls short of it."""
    deck.has_reach = True
    for resource in range(RESOURCE_TYPES):
        for cost in range(1, MAX_COST + 1):
            share = cost * deck.demand[resource][cost] / deck.size
            for amount in range(1, MAX_COST + 1 if share > 0 else 0):
                deck.reach[resource][amount] += share * decay(weights.shortfall, max(0, cost - amount))


@jit
def _long_run_value(weights: Weights, deck: DeckNotes, plan: ResourcePlan) -> float:
    value = 0.0
    for resource in range(RESOURCE_TYPES):
        value += weights.reach * deck.reach[resource][min(plan.totals[resource], MAX_COST)]
    for place in range(plan.count):
        value += weights.width * deck.reach[plan.kinds[place]][min(plan.sizes[place], MAX_COST)]
    return value


@jit
def _affordable_value(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    cost = rules.faces[state.cards[card].face].cost
    return notes.card_scores[card] * decay(weights.shortfall, shortfall_of(notes.plan, cost))


@jit
def _layout_value(state: State, rules: Rules, weights: Weights, notes: Notes) -> float:
    """The value of the planned resource stacks for the turns to come."""
    value = _long_run_value(weights, notes.decks[notes.seat], notes.plan)
    for card in each_of(state.zones[Zone.HAND], notes.seat):
        value += weights.soon * _affordable_value(state, rules, weights, notes, card)
    return value


@jit
def _resize(plan: ResourcePlan, place: int, change: int) -> None:
    plan.sizes[place] += change
    plan.totals[plan.kinds[place]] += change


@jit
def score_resources(state: State, rules: Rules, weights: Weights, notes: Notes, moves: Moves) -> None:
    """Score the moves that add a card to the resource stacks, take one from them, or leave them as they are."""
    plan, deck, known = plan_of(state, rules, weights, notes), deck_notes(state, rules, notes, notes.seat), 0
    if not deck.has_reach:
        _note_reach(weights, deck)
    for card in each_of(state.zones[Zone.HAND], notes.seat):
        notes.card_scores[card] = played_value(state, rules, weights, notes, card)
    stacks = plan.count
    for index in range(moves.count):
        kind, card, stack = parts_of(moves.items[index])
        if kind == Move.DECLINE:
            notes.playable_now[index] = plan_value(state, rules, plan, 0, NO_CARD, 0)
            notes.playable_soon[index] = _layout_value(state, rules, weights, notes)
            moves.scores[index] = weights.now * notes.playable_now[index] - weights.build + notes.playable_soon[index]
            continue
        if kind == Move.SACRIFICE:
            stack = card if state.cards[card].zone == Zone.STACK else state.cards[card].attached
        place = layout = max(0, place_of(plan, stack)) if stack != NO_CARD else NO_STACK
        change = 1
        if kind == Move.SACRIFICE:
            change = -plan.sizes[place] if card == stack else -1
        elif kind == Move.ASSET:
            resource = rules.faces[state.cards[card].face].resource
            place, layout, plan.count = stacks, MAX_STACKS + resource, stacks + 1
            plan.sizes[place], plan.kinds[place] = 0, resource
            plan.of_kind[resource] |= bit(place)
        _resize(plan, place, change)
        if not has(known, layout) or kind == Move.SACRIFICE:
            known, notes.layouts[layout] = known | bit(layout), _layout_value(state, rules, weights, notes)
            notes.layout_values[layout], notes.layout_units[layout] = planned_units(state, rules, plan, 0, NO_CARD, 0)
        notes.playable_now[index] = notes.layout_values[layout]
        for unit in members(notes.layout_units[layout]):  # giving up any other card leaves the plan as it is
            if plan.units[unit] == card:
                notes.playable_now[index] = plan_value(state, rules, plan, 0, card, 0)
        notes.playable_soon[index] = notes.layouts[layout]
        value = notes.layouts[layout] + weights.now * notes.playable_now[index]
        if state.cards[card].zone == Zone.HAND:
            affordable = _affordable_value(state, rules, weights, notes, card)
            value -= weights.soon * affordable + weights.keep * notes.card_scores[card]
        moves.scores[index] = value + weights.new_stack * (kind == Move.ASSET)
        _resize(plan, place, -change)
        plan.count = stacks
        plan.of_kind[plan.kinds[place]] &= ~bit(stacks)
