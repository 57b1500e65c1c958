"""The mulligan, and building the resource stacks to fit the hand and the deck (G2.3, G5.4)."""

from ...jit.primitives import bit, has, jit
from ...jit.sets import count_of, each_of
from ...model.forward_model import Moves
from ..moves import Move, parts_of
from ..rules import Face, Rules
from ..state import NO_CARD, State
from ..table import base_of, deck_card
from ..terms import RESOURCE_TYPES, Tag, Zone
from .appraisal import fade
from .funds import NO_STACK, funds_of, place_of, plan_worth, played_worth, shortfall_of
from .notes import MAX_STACKS, TOP_COST, DeckNotes, Funds, Notes
from .odds import deck_notes
from .weights import Weights

OPENING_TURNS = 4


@jit
def _earliness(face: Face, resource: int) -> int:
    """How many of the opening turns a unit could be in play for, on a base of this resource."""
    if not face.tags & Tag.UNIT:
        return 0
    wait = -int(face.cost.amounts[resource] > 0)
    for kind in range(RESOURCE_TYPES):
        wait += face.cost.amounts[kind]
    return max(0, OPENING_TURNS + 1 - max(1, wait))


@jit
def mulligan_worth(state: State, rules: Rules, weights: Weights, seat: int) -> float:
    resource, in_hand, in_all = rules.faces[state.cards[base_of(seat)].face].resource, 0, 0
    for card in each_of(state.zones[Zone.HAND], seat):
        in_hand += _earliness(rules.faces[state.cards[card].face], resource)
    for place in range(state.players[seat].card_count):
        in_all += _earliness(rules.faces[state.cards[deck_card(seat, place)].face], resource)
    usual = in_all * count_of(state.zones[Zone.HAND], seat) / max(1, state.players[seat].card_count)
    return weights.mulligan * usual - in_hand


@jit
def _note_reach(weights: Weights, deck: DeckNotes) -> None:
    """Fill in `deck.reach`. Each card counts by its cost, and in part while the amount falls short of it."""
    deck.has_reach = True
    for resource in range(RESOURCE_TYPES):
        for cost in range(1, TOP_COST + 1):
            share = cost * deck.demand[resource][cost] / deck.size
            for amount in range(1, TOP_COST + 1 if share > 0 else 0):
                deck.reach[resource][amount] += share * fade(weights.shortfall, max(0, cost - amount))


@jit
def _long_run_worth(weights: Weights, deck: DeckNotes, funds: Funds) -> float:
    worth = 0.0
    for resource in range(RESOURCE_TYPES):
        worth += weights.reach * deck.reach[resource][min(funds.totals[resource], TOP_COST)]
    for place in range(funds.count):
        worth += weights.width * deck.reach[funds.kinds[place]][min(funds.sizes[place], TOP_COST)]
    return worth


@jit
def _nearness(state: State, rules: Rules, weights: Weights, notes: Notes, card: int) -> float:
    cost = rules.faces[state.cards[card].face].cost
    return notes.prices[card] * fade(weights.shortfall, shortfall_of(notes.funds, cost))


@jit
def _layout_worth(state: State, rules: Rules, weights: Weights, notes: Notes) -> float:
    """The value of the planned resource stacks for the turns to come."""
    worth = _long_run_worth(weights, notes.decks[notes.seat], notes.funds)
    for card in each_of(state.zones[Zone.HAND], notes.seat):
        worth += weights.soon * _nearness(state, rules, weights, notes, card)
    return worth


@jit
def _resize(funds: Funds, place: int, change: int) -> None:
    funds.sizes[place] += change
    funds.totals[funds.kinds[place]] += change


@jit
def score_resources(state: State, rules: Rules, weights: Weights, notes: Notes, moves: Moves) -> None:
    """Score the moves that add a card to the resource stacks, take one from them, or leave them as they are."""
    funds, deck, known = funds_of(state, rules, weights, notes), deck_notes(state, rules, notes, notes.seat), 0
    if not deck.has_reach:
        _note_reach(weights, deck)
    for card in each_of(state.zones[Zone.HAND], notes.seat):
        notes.prices[card] = played_worth(state, rules, weights, notes, card)
    stacks = funds.count
    for index in range(moves.count):
        kind, card, stack = parts_of(moves.items[index])
        if kind == Move.DECLINE:
            worth = weights.now * plan_worth(state, rules, funds, 0, NO_CARD, 0) - weights.build
            moves.scores[index] = worth + _layout_worth(state, rules, weights, notes)
            continue
        if kind == Move.SACRIFICE:
            stack = card if state.cards[card].zone == Zone.STACK else state.cards[card].attached
        place = layout = max(0, place_of(funds, stack)) if stack != NO_CARD else NO_STACK
        change = 1
        if kind == Move.SACRIFICE:
            change = -funds.sizes[place] if card == stack else -1
        elif kind == Move.ASSET:
            resource = rules.faces[state.cards[card].face].resource
            place, layout, funds.count = stacks, MAX_STACKS + resource, stacks + 1
            funds.sizes[place], funds.kinds[place] = 0, resource
            funds.of_kind[resource] |= bit(place)
        _resize(funds, place, change)
        if not has(known, layout) or kind == Move.SACRIFICE:
            known, notes.layouts[layout] = known | bit(layout), _layout_worth(state, rules, weights, notes)
        worth = notes.layouts[layout] + weights.now * plan_worth(state, rules, funds, 0, card, 0)
        if state.cards[card].zone == Zone.HAND:
            worth -= weights.soon * _nearness(state, rules, weights, notes, card) + weights.keep * notes.prices[card]
        moves.scores[index] = worth
        _resize(funds, place, -change)
        funds.count = stacks
        funds.of_kind[funds.kinds[place]] &= ~bit(stacks)
