"""What a player cannot know (G3.1). Deck lists are open."""

from ..jit.primitives import has, jit
from ..jit.streams import derive
from .limits import MAX_PLAYERS
from .state import Card, State
from .table import deck_card
from .terms import Zone
from .zones import CARD_BITS, CARD_MASK, add_to_shuffle, sort_shuffle


@jit
def is_hidden(card: Card, seat: int) -> bool:
    return card.zone != Zone.GONE and not has(card.seen, seat)


@jit
def _swap_faces(one: Card, other: Card) -> None:
    one.face, other.face = other.face, one.face
    one.tags, other.tags = other.tags, one.tags
    one.power, other.power = other.power, one.power
    one.threat, other.threat = other.threat, one.threat
    one.shuffle_id, other.shuffle_id = other.shuffle_id, one.shuffle_id


@jit
def _redeal(state: State, seat: int, owner: int, epoch: int, key: int) -> None:
    """Deal the faces of an owner's hidden cards of one epoch afresh. Their numbers stay where they are."""
    count = 0
    for place in range(state.players[owner].card_count):
        card = deck_card(owner, place)
        if is_hidden(state.cards[card], seat) and state.cards[card].epoch == epoch:
            add_to_shuffle(state, count, key, card)
            count += 1
    sort_shuffle(state, count)
    dealt, places = 0, state.shuffling.places
    for place in range(state.players[owner].card_count):
        card = deck_card(owner, place)
        if is_hidden(state.cards[card], seat) and state.cards[card].epoch == epoch:
            holder = places[dealt] & CARD_MASK
            _swap_faces(state.cards[card], state.cards[holder])
            dealt += 1
            for later in range(dealt, count):
                if places[later] & CARD_MASK == card:
                    places[later] = places[later] >> CARD_BITS << CARD_BITS | holder


@jit
def determinize(state: State, seat: int, key: int) -> None:
    """Draw anew every card that the seat has not seen, and all future chance.

    This is determinization (Cowling, Powley and Whitehouse, "Information Set Monte Carlo Tree Search", 2012).
    The outcome depends only on the key and on what the seat knows. The moves listed for it stay legal.
    """
    for owner in range(state.player_count):
        state.players[owner].shuffle_key = derive(key, owner)
        for epoch in range(state.players[owner].epoch + 1):
            _redeal(state, seat, owner, epoch, derive(key, MAX_PLAYERS + owner))
    state.stream.key = derive(key, 2 * MAX_PLAYERS)
    for row in range(state.trigger_count):
        trigger = state.triggers[row]
        if trigger.delayed < 0 and state.cards[trigger.source].zone == Zone.HAND:
            trigger.done = trigger.done or is_hidden(state.cards[trigger.source], seat)
    state.stale = True
