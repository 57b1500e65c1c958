"""A pile of cards, and all that an author's rules do with one.

Two hidden piles are linked once a card has passed between them. A seat cannot tell how the cards that it does not see
are spread over linked piles, so those are the cards that `hidden.py` deals anew.
"""

from typing import Annotated

from ..jit.primitives import jit
from ..jit.records import I8, I16, Flag, Mask, Record
from ..jit.streams import Stream, below

MAX_PILE = 160
NONE = -1
"""This stands for no card, no move and no seat."""


class Pile(Record):
    """An author reads `size` and `cards`, whose last is the top one. The kit keeps the other fields."""

    size: I16
    cards: Annotated[list[I16], MAX_PILE]
    table: I8
    table_size: I16
    owner: I8
    viewers: I8
    is_mixed: Flag
    """It is hidden, and linked with a pile of another owner or of none."""
    links: Mask
    """A hidden pile starts with its own number, and one that all see has none."""


@jit
def put(pile: Pile, card: int) -> None:
    """Add a card from outside the game, such as the box or a supply, on top."""
    assert pile.size < MAX_PILE, "a pile holds at most 160 cards"
    assert 0 <= card < pile.table_size, "that is not a card of the pile's table"
    pile.cards[pile.size] = card
    pile.size += 1


@jit
def put_copies(pile: Pile, card: int, copies: int) -> None:
    for _ in range(copies):
        put(pile, card)


@jit
def top(pile: Pile) -> int:
    return pile.cards[pile.size - 1] if pile.size > 0 else NONE


@jit
def count(pile: Pile, card: int) -> int:
    copies = 0
    for place in range(pile.size):
        copies += pile.cards[place] == card
    return copies


@jit
def shuffle(pile: Pile, chance: Stream) -> None:
    for place in range(1, pile.size):
        other = below(chance, place + 1)
        pile.cards[place], pile.cards[other] = pile.cards[other], pile.cards[place]


@jit
def remove(pile: Pile, card: int) -> None:
    """Take the topmost copy of a card out of the game, for all to see."""
    place = pile.size - 1
    while place >= 0 and pile.cards[place] != card:
        place -= 1
    assert place >= 0, "that card is not in the pile"
    pile.size -= 1
    for later in range(place, pile.size):
        pile.cards[later] = pile.cards[later + 1]
    pile.cards[pile.size] = 0


@jit
def discard(source: Pile, target: Pile, card: int) -> None:
    """Move one copy of a card to the top of another pile: to discard it, play it or pass it."""
    remove(source, card)
    put(target, card)
    if source.links != 0 and target.links != 0:
        source.links = target.links = source.links | target.links
        source.is_mixed = target.is_mixed = source.is_mixed or target.is_mixed or source.owner != target.owner


@jit
def draw(deck: Pile, hand: Pile) -> int:
    """Move the top card, and return it, or `NONE` if the deck is empty."""
    card = top(deck)
    if card != NONE:
        discard(deck, hand, card)
    return card


@jit
def discard_all(source: Pile, target: Pile) -> None:
    for _ in range(source.size):
        draw(source, target)


@jit
def draw_or_reshuffle(deck: Pile, discards: Pile, hand: Pile, chance: Stream) -> int:
    """Draw a card. If the deck is empty, the discards are first shuffled to make a new one."""
    if deck.size == 0:
        discard_all(discards, deck)
        shuffle(deck, chance)
    return draw(deck, hand)
