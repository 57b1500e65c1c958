"""The routines of the cards that fit no general form, and are too long for `operations.py`."""

from ...jit.primitives import bit, clear, copy_into, jit, members
from ...jit.sets import WideSet, count_all, each, each_of, exclude, include
from ...model.forward_model import Moves
from ..limits import MAX_CONTEST_ROUNDS
from ..moves import Move, allow
from ..mystic import flip
from ..pending import Step, pop, push
from ..rules import Rules
from ..state import NO_CARD, State, Task
from ..table import first_in_turn_order, marker_of, owner_of, retag, seats_of
from ..terms import AREAS, EVERYBODY, NO_SEAT, Destination, Tag, Zone
from ..unit_stacks import raise_card, take_out
from ..zones import relocate

CYLON_PERSONNEL = Tag.CYLON | Tag.PERSONNEL


@jit
def best_hands(state: State, rules: Rules, best: WideSet) -> None:
    """High Stakes Game: the players who hold the most cards of the highest mystic value in any hand."""
    highest, most = 0, 1
    for card in each(state.zones[Zone.HAND]):
        highest = max(highest, rules.faces[state.cards[card].face].mystic)
    clear(best)
    for seat in members(state.live):
        held = 0
        for card in each_of(state.zones[Zone.HAND], seat):
            held += rules.faces[state.cards[card].face].mystic == highest
        if held > most:
            clear(best)
            most = held
        if held == most:
            include(best, marker_of(seat))


@jit
def start_contest(state: State, register: int) -> None:
    """Networked Computers: everybody reveals a mystic value, and those tied for the highest go again."""
    copy_into(push(state, Step.CONTEST, 0, register).cards, state.zones[Zone.PLAYER])


@jit
def _run_contest(state: State, task: Task) -> None:
    seat = first_in_turn_order(state, task.waiting & seats_of(task.cards))
    if seat != NO_SEAT:
        task.step, task.seat, task.waiting = Step.CONTEST_FLIPPED, seat, task.waiting & ~bit(seat)
        flip(state, seat, False)
        return
    highest = 0
    for marker in each(task.cards):
        highest = max(highest, task.amounts[owner_of(marker)])
    for marker in each(task.cards):
        if task.amounts[owner_of(marker)] < highest:
            exclude(task.cards, marker)
    task.detail, task.waiting = task.detail + 1, EVERYBODY
    if count_all(task.cards) == 1:
        copy_into(state.scopes[state.chain - 1].registers[task.card], task.cards)
        pop(state)
    elif task.detail == MAX_CONTEST_ROUNDS:
        pop(state)


@jit
def swap(state: State, rules: Rules, card: int, unit: int) -> None:
    """Meet The New Boss: a card from the hand takes a unit's place, and the unit goes to the hand."""
    if state.cards[card].zone == Zone.HAND and state.cards[unit].zone == Zone.PLAY:
        relocate(state, rules, card, Zone.PLAY)
        retag(state, card, 0, state.cards[unit].tags & (AREAS | Tag.EXHAUSTED))
        leaving = push(state, Step.LEAVE, owner_of(unit), NO_CARD)
        leaving.detail = Destination.HAND
        include(leaving.cards, unit)


@jit
def _list_unstacking(state: State, task: Task, moves: Moves) -> None:
    """Double Trouble: any Cylon personnel card of the stack, the top one too."""
    unit = task.card
    moves.seat = task.seat
    if state.cards[unit].zone == Zone.PLAY and state.cards[unit].beneath > 0:
        if state.cards[unit].tags & CYLON_PERSONNEL == CYLON_PERSONNEL:
            allow(moves, Move.CHOOSE, unit, 0)
        for card in each_of(state.zones[Zone.COVERED], owner_of(unit)):
            if state.cards[card].attached == unit and state.cards[card].tags & CYLON_PERSONNEL == CYLON_PERSONNEL:
                allow(moves, Move.CHOOSE, card, 0)
    if moves.count == 0:
        pop(state)


@jit
def unstack(state: State, rules: Rules, unit: int, card: int) -> None:
    if card == unit:
        for lower in each_of(state.zones[Zone.COVERED], owner_of(unit)):
            if state.cards[lower].attached == unit and state.cards[lower].beneath == state.cards[unit].beneath - 1:
                raise_card(state, rules, lower)
                break
    take_out(state, rules, card, Zone.PLAY)
    retag(state, card, 0, Tag.RESERVE)
    pop(state)


@jit
def run_special(state: State, task: Task, moves: Moves) -> None:
    if task.step == Step.CONTEST:
        _run_contest(state, task)
    elif task.step == Step.CONTEST_FLIPPED:
        task.amounts[task.seat], task.step = state.mystic, Step.CONTEST
    else:
        _list_unstacking(state, task, moves)
