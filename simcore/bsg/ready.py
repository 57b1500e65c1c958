"""The mulligan (G2.3) and the Ready phase (G5)."""

from ..jit.primitives import bit, clear, jit, members
from ..jit.sets import contains, each, each_of, include
from ..model.forward_model import Moves
from .moves import Move, allow, allow_if
from .pending import Step, stop
from .phases import begin_phase, record_influence
from .rules import NO_RESOURCE, Rules
from .state import NO_CARD, State, Task
from .table import base_of, face_bit, first_in_turn_order, is_first_copy, marker_of, ready, restore
from .terms import EVERYBODY, NO_SEAT, History, Phase, Result, Zone
from .unit_stacks import raise_card
from .zones import draw, hide_hand, make_asset, make_supply, relocate, shuffle


@jit
def deal_hand(state: State, rules: Rules, seat: int) -> None:
    """Shuffle any hand back into the deck, and draw the base's starting hand (G2.2, G2.3)."""
    for card in each_of(state.zones[Zone.HAND], seat):
        relocate(state, rules, card, Zone.DECK)
        state.cards[card].history = 0
    shuffle(state, seat)
    draw(state, rules, seat, rules.faces[state.cards[base_of(seat)].face].hand_size, NO_CARD)
    for card in each_of(state.zones[Zone.HAND], seat):
        state.cards[card].history |= History.OPENING_HAND


@jit
def _begin_turn(state: State, rules: Rules, task: Task) -> None:
    record_influence(state)
    if state.turn == rules.max_turns:  # G13.7
        stop(state, Result.UNFINISHED)
        return
    state.turn += 1
    for card in each(state.zones[Zone.PLAY]):
        state.cards[card].used = 0
    for card in each(state.zones[Zone.HAND]):
        state.cards[card].used = 0
    for seat in members(state.live):
        state.cards[base_of(seat)].used = 0
    begin_phase(state, rules, task, Phase.READY, Step.READY_CARDS)


@jit
def _ready_cards(state: State, rules: Rules) -> None:
    """Ready and restore the cards on the table, and let each player draw (G5.1 to G5.3)."""
    for card in each(state.zones[Zone.PLAY]):
        ready(state, card)
        restore(state, card)
    for stack in each(state.zones[Zone.STACK]):
        restore(state, stack)
    for seat in members(state.live):
        draw(state, rules, seat, rules.cards_drawn, marker_of(seat))


@jit
def _list_resources(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """List the ways to place a card from the hand as an asset or a supply card (G5.4)."""
    hand, faces = state.zones[Zone.HAND], 0
    for card in each_of(hand, seat):
        face, earlier = face_bit(state, card), faces
        faces |= face
        if earlier & face == 0 or is_first_copy(state, hand, card):
            allow_if(moves, Move.ASSET, card, 0, rules.faces[state.cards[card].face].resource != NO_RESOURCE)
            for stack in each_of(state.zones[Zone.STACK], seat):
                allow(moves, Move.SUPPLY, card, stack)
    allow(moves, Move.DECLINE, 0, 0)


@jit
def _list_rearrangements(state: State, task: Task, seat: int, moves: Moves) -> None:
    """List the covered cards that could go on top (G5.5). Raising each card at most once reaches every order."""
    for card in each_of(state.zones[Zone.COVERED], seat):
        if not contains(task.cards, card):
            allow(moves, Move.RAISE, card, 0)
    if moves.count == 0:
        task.waiting &= ~bit(seat)
    else:
        allow(moves, Move.DECLINE, 0, 0)


@jit
def run_ready(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    seat = first_in_turn_order(state, task.waiting)
    if task.step == Step.BEGIN_TURN:
        _begin_turn(state, rules, task)
    elif task.step == Step.READY_CARDS:
        _ready_cards(state, rules)
        task.step = Step.PLACE_RESOURCE
    elif seat == NO_SEAT:
        task.step, task.waiting = task.step + 1, EVERYBODY
        clear(task.cards)
    else:
        moves.seat = task.seat = seat
        if task.step == Step.MULLIGAN:
            allow(moves, Move.KEEP, 0, 0)
            allow(moves, Move.MULLIGAN, 0, 0)
        elif task.step == Step.PLACE_RESOURCE:
            _list_resources(state, rules, seat, moves)
        else:
            _list_rearrangements(state, task, seat, moves)


@jit
def answer_ready(state: State, rules: Rules, task: Task, kind: int, card: int, stack: int) -> None:
    if kind == Move.RAISE:
        include(task.cards, card)
        raise_card(state, rules, card)
        return
    task.waiting &= ~bit(task.seat)
    if kind == Move.MULLIGAN:
        state.players[task.seat].stats.mulligan = True
        deal_hand(state, rules, task.seat)
    elif kind == Move.ASSET:
        make_asset(state, rules, card)
    elif kind == Move.SUPPLY:
        hide_hand(state, task.seat, task.seat)
        make_supply(state, rules, card, stack)
