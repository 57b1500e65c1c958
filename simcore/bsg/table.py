"""Seats, card numbers, and the states of a card in play (G0, G3.4)."""

from ..jit.primitives import bit, has, jit
from ..jit.sets import SEAT_BITS, SEAT_SPAN, WORD_SPAN, WideSet, each, each_of, set_member
from .effects.code import AID_HOOKS, CONTINUOUS_HOOKS, Hook, TextGroup
from .state import NO_CARD, State
from .terms import AREAS, NO_SEAT, Tag, Zone

PLAYER_INDEX = 1
BASE_INDEX = 2
FIRST_DECK_INDEX = 3
FACE_BITS = 32


@jit
def owner_of(card: int) -> int:
    return card >> SEAT_BITS


@jit
def marker_of(seat: int) -> int:
    """The number that stands for a player among the cards."""
    return seat * SEAT_SPAN + PLAYER_INDEX


@jit
def base_of(seat: int) -> int:
    return seat * SEAT_SPAN + BASE_INDEX


@jit
def deck_card(seat: int, place: int) -> int:
    """The number of the card at this place in a seat's deck list. A mask's top bit is skipped."""
    index = FIRST_DECK_INDEX + place
    return seat * SEAT_SPAN + (index if index < WORD_SPAN - 1 else index + 1)


@jit
def first_card(cards: WideSet) -> int:
    for card in each(cards):
        return card
    return NO_CARD


@jit
def first_from(state: State, start: int, seats: int) -> int:
    """The first live player among some seats, going round from `start`."""
    for offset in range(state.player_count):
        seat = start + offset
        if seat >= state.player_count:
            seat -= state.player_count
        if has(seats & state.live, seat):
            return seat
    return NO_SEAT


@jit
def next_player(state: State, seat: int) -> int:
    return first_from(state, seat + 1, state.live)


@jit
def first_in_turn_order(state: State, seats: int) -> int:
    return first_from(state, state.first, seats)


@jit
def seats_of(cards: WideSet) -> int:
    """The owners of some cards, as a mask."""
    seats = 0
    for card in each(cards):
        seats |= bit(owner_of(card))
    return seats


@jit
def tagged(state: State, card: int, tags: int) -> bool:
    """Whether the card has any of these tags."""
    return state.cards[card].tags & tags != 0


@jit
def retag(state: State, card: int, lost: int, gained: int) -> None:
    state.cards[card].tags = state.cards[card].tags & ~lost | gained
    state.stale |= (lost | gained) & (state.watched_tags | Tag.RESOLVED | Tag.EXHAUSTED) != 0


@jit
def note_text(state: State, card: int, hooks: int) -> None:
    """Index a card by the hooks of its text that is in force, which may be none."""
    state.hooks |= hooks
    set_member(state.active[TextGroup.ACTIVATED], card, has(hooks, Hook.ACT))
    set_member(state.active[TextGroup.CONTINUOUS], card, hooks & CONTINUOUS_HOOKS != 0)
    set_member(state.active[TextGroup.AID], card, hooks & AID_HOOKS != 0)
    set_member(state.active[TextGroup.TRIGGERED], card, hooks >> Hook.WOULD_DEFEATED != 0)


@jit
def _turn(state: State, card: int, face_down: bool) -> None:
    if tagged(state, card, Tag.EXHAUSTED) != face_down:
        state.cards[card].tags ^= Tag.EXHAUSTED
        hooks = state.players[owner_of(card)].base_hooks * tagged(state, card, Tag.BASE)
        state.stale |= (state.cards[card].zone != Zone.STACK) | (
            hooks & CONTINUOUS_HOOKS | state.watched_tags & Tag.EXHAUSTED != 0
        )
        note_text(state, card, hooks * (not face_down))


@jit
def power_of(state: State, card: int) -> int:
    """A card's power with its modifiers, but never below 0 (G14.7)."""
    return max(0, state.cards[card].power)


@jit
def is_available(state: State, card: int, kind: int) -> bool:
    """Whether a card is an alert, face-up unit, or an alert, face-up mission still to be resolved."""
    return state.cards[card].tags & (kind | Tag.ALERT | Tag.EXHAUSTED | Tag.RESOLVED) == kind | Tag.ALERT


@jit
def face_bit(state: State, card: int) -> int:
    """A card is no copy of any in a set whose faces' bits lack this one."""
    return bit(state.cards[card].face & FACE_BITS - 1)


@jit
def is_first_copy(state: State, cards: WideSet, card: int) -> bool:
    """Whether no earlier card of the set is just like this one. To offer both would add no choice."""
    this = state.cards[card]
    if this.zone == Zone.PLAY or this.zone == Zone.STACK:
        return True
    for other in each_of(cards, owner_of(card)):
        if other == card:
            break
        that = state.cards[other]
        if that.face == this.face and that.zone == this.zone and that.attached == this.attached:
            return False
    return True


@jit
def commit(state: State, card: int) -> None:
    if state.cards[card].tags & (Tag.ALERT | Tag.RESOLVED) == Tag.ALERT:
        retag(state, card, AREAS, Tag.RESERVE)


@jit
def ready(state: State, card: int) -> None:
    if state.cards[card].tags & (Tag.RESERVE | Tag.RESOLVED | Tag.EXHAUSTED) == Tag.RESERVE:
        retag(state, card, AREAS, Tag.ALERT)


@jit
def exhaust(state: State, card: int) -> None:
    if state.cards[card].zone == Zone.PLAY or state.cards[card].zone == Zone.STACK:
        _turn(state, card, True)


@jit
def restore(state: State, card: int) -> None:
    _turn(state, card, False)
