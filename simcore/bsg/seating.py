"""Which deck and bot sit where in each game. A game's lineup depends on its number, never on the total."""

from enum import IntEnum
from typing import Annotated

from ..jit.primitives import first_numbers, jit
from ..jit.records import I8, I16, I64, Record
from ..jit.streams import derive, nth_of
from .limits import MAX_DECK_SIZE, MAX_DECKS, MAX_PLAYERS

NO_PILOT = -1
WEIGHT_SCALE = 1 << 30
GOLDEN_STEP = int(WEIGHT_SCALE * (5**0.5 - 1) / 2) | 1
"""Steps of the golden ratio make a low-discrepancy (Weyl) sequence, so opponents follow the field's weights closely."""
PAIR = 2


class DeckList(Record):
    base: I16
    card_count: I8
    pilot: I8
    """The bot that always plays it, by its place in the study's list."""
    share: I64
    """In a field, the sum of the weights up to and including its own, out of `WEIGHT_SCALE`."""
    faces: Annotated[list[I16], MAX_DECK_SIZE]
    shuffle_ids: Annotated[list[I16], MAX_DECK_SIZE]


class Plan(Record):
    player_count: I8
    contenders: I8
    """The number of decks, first in `decks`, that meet each other or each meet the field."""
    field_size: I8
    """The number of decks in the field, which follow the contenders."""
    bots: Annotated[list[I8], MAX_PLAYERS]
    """The bot of each seat whose deck has no pilot."""
    decks: Annotated[list[DeckList], MAX_DECKS]


class StreamId(IntEnum):
    """The random streams that are derived from a study's key."""

    DEALS = 0
    DECK_ORDER = 1
    SEAT_ORDER = 2
    FIELD = 3


@jit
def deal_of(plan: Plan, game: int) -> int:
    """Against a field each contender plays the same deal. Otherwise every game has fresh chance."""
    return game // plan.contenders if plan.field_size > 0 else game


@jit
def _against_field(plan: Plan, key: int, game: int, seat: int) -> int:
    """The contender moves round the table. The player after it follows the weights closely, the rest at random."""
    deal = deal_of(plan, game)
    distance = (seat - deal) % plan.player_count
    if distance == 0:
        return game % plan.contenders
    rolls = derive(key, StreamId.FIELD) % WEIGHT_SCALE
    if distance == 1:
        roll = (rolls + deal // plan.player_count * GOLDEN_STEP) % WEIGHT_SCALE
    else:
        roll = derive(derive(rolls, deal), distance) % WEIGHT_SCALE
    deck = plan.contenders
    while plan.decks[deck].share <= roll:
        deck += 1
    return deck


@jit
def _in_pod(plan: Plan, key: int, game: int, seat: int) -> int:
    """In each block of games every deck sits in every seat once. Each block draws new opponents and neighbours."""
    block = game // plan.contenders
    offset = nth_of(derive(derive(key, StreamId.SEAT_ORDER), block), first_numbers(plan.player_count), seat)
    place = (game + offset) % plan.contenders
    return nth_of(derive(derive(key, StreamId.DECK_ORDER), block), first_numbers(plan.contenders), place)


@jit
def deck_of(plan: Plan, key: int, game: int, seat: int) -> int:
    decks = plan.contenders
    if plan.field_size > 0:
        return _against_field(plan, key, game, seat)
    if decks == 1:
        return 0
    if plan.player_count > PAIR:
        return _in_pod(plan, key, game, seat)
    return (game + seat * (1 + game // decks % (decks - 1))) % decks  # every ordered pair in turn
