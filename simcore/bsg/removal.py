"""Defeats, sacrifices, and every other effect that moves cards (G3.5, G3.8, G8.4)."""

from ..jit.primitives import bit, jit, members
from ..jit.sets import count_all, each, each_of, exclude, include
from ..model.forward_model import Moves
from .effects.code import Hook
from .effects.lasting import pass_effects
from .moves import Move, allow
from .pending import Step, announce, pop
from .rules import Rules
from .state import NO_CARD, State, Task
from .table import commit, first_card, is_first_copy, owner_of, retag, tagged
from .terms import ROLES, Destination, Tag, Zone
from .zones import hide_hand, make_supply, put_under_deck, relocate, set_beneath, shuffle


@jit
def stop_challenge(state: State) -> None:
    """Stop the challenge, so that nothing more happens in it but its end (G10.9, G10.11)."""
    challenge = state.challenge
    if challenge.under_way and not challenge.over:
        challenge.over = True
        if challenge.broken:
            commit(state, challenge.challenger)
        for card in each(state.zones[Zone.PLAY]):
            retag(state, card, ROLES, 0)
        retag(state, challenge.defender, ROLES, 0)


@jit
def detach(state: State, rules: Rules, card: int) -> None:
    """End the effects, links and challenge that depend on a card which leaves the table (G3.8, G10.9, G15.9)."""
    leaving, challenge = state.cards[card], state.challenge
    if leaving.zone == Zone.SUPPLY:
        set_beneath(state, leaving.attached, state.cards[leaving.attached].beneath - 1)
    elif leaving.zone == Zone.PLAY or leaving.zone == Zone.THREAT:
        pass_effects(state, card, NO_CARD)
        for mission in each(state.zones[Zone.PLAY]):
            if state.cards[mission].attached == card:
                pass_effects(state, mission, NO_CARD)
                relocate(state, rules, mission, Zone.DISCARD_PILE)
        if card == challenge.challenger:
            challenge.challenger, challenge.broken = NO_CARD, True
        if card == challenge.defender:
            challenge.defender, challenge.broken = NO_CARD, True


@jit
def can_be_lost(state: State, card: int) -> bool:
    """Whether a card can be defeated or sacrificed (G14.9)."""
    zone = state.cards[card].zone
    if zone == Zone.STACK:
        return state.cards[card].tags & (Tag.BASE | Tag.BARE) == Tag.BARE
    return zone == Zone.PLAY or zone == Zone.SUPPLY or zone == Zone.THREAT


@jit
def _announce_leaving(state: State, task: Task) -> None:
    """Announce the cards that leave. Triggers look at them as they are just before they go."""
    for card in each(task.cards):
        if state.cards[card].zone == Zone.GONE or (task.step == Step.DEFEAT and not can_be_lost(state, card)):
            exclude(task.cards, card)
            continue
        if task.step == Step.DEFEAT:
            announce(state, Hook.ON_DEFEATED, card)
        if state.cards[card].zone == Zone.PLAY:
            announce(state, Hook.ON_LEAVES, card)
    if task.card != NO_CARD:
        announce(state, Hook.ON_WINS, task.card)


@jit
def _set_aside(state: State, rules: Rules, task: Task) -> None:
    """Set aside the cards that are on the table, with all that lies under them."""
    for card in each(task.cards):
        zone = state.cards[card].zone
        if zone < Zone.PLAY or zone == Zone.ASIDE:
            continue
        detach(state, rules, card)
        if state.cards[card].beneath > 0:
            for lower in each_of(state.zones[Zone.COVERED if zone == Zone.PLAY else Zone.SUPPLY], owner_of(card)):
                if state.cards[lower].attached == card:
                    relocate(state, rules, lower, Zone.ASIDE)
                    include(task.cards, lower)
        relocate(state, rules, card, Zone.ASIDE)


@jit
def _remove(state: State, rules: Rules, task: Task) -> None:
    _set_aside(state, rules, task)
    if task.detail >= Destination.DECK_TOP:
        task.step = Step.PLACE
        return
    shuffled = 0
    for card in each(task.cards):
        if task.detail == Destination.DECK:
            if state.cards[card].zone == Zone.HAND:
                hide_hand(state, owner_of(card), task.seat)
            relocate(state, rules, card, Zone.DECK)
            shuffled |= bit(owner_of(card))
        else:
            relocate(state, rules, card, Zone.HAND if task.detail == Destination.HAND else Zone.DISCARD_PILE)
    for seat in members(shuffled):
        shuffle(state, seat)
    pop(state)


@jit
def place_card(state: State, rules: Rules, task: Task, card: int, stack: int) -> None:
    if state.cards[card].zone == Zone.HAND:
        hide_hand(state, owner_of(card), task.seat)
    exclude(task.cards, card)
    if task.detail == Destination.SUPPLY:
        make_supply(state, rules, card, stack)
    elif task.detail == Destination.DECK_TOP:
        relocate(state, rules, card, Zone.DECK)
    else:
        put_under_deck(state, rules, card)


@jit
def _list_places(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    """The owner picks a supply card's stack and orders the deck's top; the effect's player, its bottom."""
    card = first_card(task.cards)
    if card == NO_CARD:
        pop(state)
        return
    owner = owner_of(card)
    moves.seat = owner
    if task.detail == Destination.SUPPLY:
        for stack in each_of(state.zones[Zone.STACK], owner):
            allow(moves, Move.SUPPLY, card, stack)
    elif count_all(task.cards) == 1:
        place_card(state, rules, task, card, NO_CARD)
    else:
        if task.detail == Destination.DECK_BOTTOM and state.live & bit(task.seat):
            moves.seat = task.seat
        for card in each_of(task.cards, owner):
            state.cards[card].seen |= bit(moves.seat)
            if is_first_copy(state, task.cards, card):
                allow(moves, Move.PLACE, card, 0)


@jit
def run_removal(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    if task.step == Step.WOULD_DEFEAT:
        for card in each(task.cards):
            announce(state, Hook.WOULD_DEFEATED, card)
        task.step = Step.DEFEAT
    elif task.step == Step.DEFEAT or task.step == Step.LEAVE:
        _announce_leaving(state, task)
        task.step = Step.REMOVE
    elif task.step == Step.REMOVE:
        _remove(state, rules, task)
    else:
        _list_places(state, rules, task, moves)


@jit
def can_be_moved(state: State, card: int) -> bool:
    """Whether an effect can move a card. A base never moves, nor does an asset that has supply cards (G14.9)."""
    zone = state.cards[card].zone
    return can_be_lost(state, card) if zone == Zone.STACK else not tagged(state, card, Tag.BASE)
