"""Moving one card from zone to zone; decks, draws and reshuffles (G3.1, G11.2)."""

from ..jit.primitives import bit, has, jit
from ..jit.sets import count_of, each_of, exclude, include
from ..jit.streams import derive
from .effects.code import Hook
from .effects.lasting import note_start
from .pending import announce
from .rules import Rules
from .state import NO_CARD, Player, State
from .table import deck_card, owner_of, retag
from .terms import EVERYBODY, History, Tag, Zone

CARD_BITS = 10
CARD_MASK = (1 << CARD_BITS) - 1
MAX_EPOCH = 127
LIVE_ZONES = 1 << Zone.PLAYER | 1 << Zone.PLAY | 1 << Zone.THREAT
"""Where a card's text, or an effect on it, can be in force."""


@jit
def _take_from_deck(player: Player, card: int) -> None:
    place = player.deck_size - 1
    while player.deck[place] != card:
        place -= 1
    player.deck_size -= 1
    for above in range(place, player.deck_size):
        player.deck[above] = player.deck[above + 1]


@jit
def _show_from_hand(state: State, card: int) -> None:
    """Whoever knew of one copy in the hand takes this for that copy, and learns nothing of a second."""
    shown = state.cards[card]
    for other in each_of(state.zones[Zone.HAND], owner_of(card)):
        kept = state.cards[other]
        if kept.face == shown.face:
            if kept.seen & ~shown.seen:
                kept.epoch, shown.epoch = shown.epoch, kept.epoch
            kept.seen, shown.seen = kept.seen & shown.seen, kept.seen | shown.seen


@jit
def _merge_epochs(state: State, seat: int, zone: int) -> None:
    """A zone's cards can no longer be told apart, so neither can the epochs of those that are hidden."""
    player = state.players[seat]
    if player.epoch == 0:
        return
    oldest = player.epoch
    for card in each_of(state.zones[zone], seat):
        if state.cards[card].seen == EVERYBODY:
            state.cards[card].epoch = player.epoch
        oldest = min(oldest, state.cards[card].epoch)
    for place in range(player.card_count):
        mixed = state.cards[deck_card(seat, place)]
        if mixed.epoch >= oldest:
            mixed.epoch = player.epoch


@jit
def hide_hand(state: State, seat: int, chooser: int) -> None:
    """A card leaves the hand face down. Those who did not choose it no longer know what is left."""
    _merge_epochs(state, seat, Zone.HAND)
    for card in each_of(state.zones[Zone.HAND], seat):
        state.cards[card].seen &= bit(seat) | bit(chooser)


@jit
def look_at(state: State, card: int, seat: int, in_deck: int) -> None:
    """A player who takes up several cards of a deck can reorder them unseen, so the others lose track."""
    looked = state.cards[card]
    if looked.zone == Zone.DECK and in_deck > 1:
        if looked.seen == EVERYBODY:
            looked.epoch = state.players[owner_of(card)].epoch
        looked.seen = 0
    looked.seen |= bit(seat)


@jit
def relocate(state: State, rules: Rules, card: int, zone: int) -> None:
    """Put one card into a zone, just as it is printed. In the deck it goes on top."""
    moved, player = state.cards[card], state.players[owner_of(card)]
    if state.has_continuous or has(LIVE_ZONES, moved.zone) or has(LIVE_ZONES, zone):
        state.stale = True
    exclude(state.zones[moved.zone], card)
    if moved.zone == Zone.DECK:
        _take_from_deck(player, card)
    if zone == Zone.DECK:
        player.deck[player.deck_size] = card
        player.deck_size += 1
    elif zone == Zone.HAND:
        moved.seen |= bit(owner_of(card))
        moved.history |= History.DRAWN
    elif zone != Zone.SUPPLY:
        if moved.zone == Zone.HAND:
            _show_from_hand(state, card)
        moved.seen = EVERYBODY
    include(state.zones[zone], card)
    face = rules.faces[moved.face]
    moved.tags, moved.power, moved.threat = face.tags | Tag.BARE, face.power, face.threat
    moved.zone, moved.attached, moved.beneath, moved.used = zone, NO_CARD, 0, 0
    if zone == Zone.PLAY and face.tags & Tag.UNIT and has(face.hooks, Hook.STATIC_TRAITS):
        note_start(state, card)


@jit
def put_under_deck(state: State, rules: Rules, card: int) -> None:
    relocate(state, rules, card, Zone.DECK)
    player = state.players[owner_of(card)]
    for place in range(player.deck_size - 1, 0, -1):
        player.deck[place] = player.deck[place - 1]
    player.deck[0] = card


@jit
def set_beneath(state: State, top: int, count: int) -> None:
    state.cards[top].beneath = count
    retag(state, top, Tag.BARE, Tag.BARE if count == 0 else 0)


@jit
def make_asset(state: State, rules: Rules, card: int) -> None:
    relocate(state, rules, card, Zone.STACK)
    state.cards[card].history |= History.RESOURCE


@jit
def make_supply(state: State, rules: Rules, card: int, stack: int) -> None:
    relocate(state, rules, card, Zone.SUPPLY)
    state.cards[card].attached = stack
    state.cards[card].history |= History.RESOURCE
    set_beneath(state, stack, state.cards[stack].beneath + 1)


@jit
def insert_shuffled(state: State, count: int, key: int, card: int) -> None:
    """Add a card to the first `count` of `state.places`, which are kept in the order that the key names.

    A card's place depends on the key and its `shuffle_id` alone, so a changed deck list leaves the order of the
    other cards as it was.
    """
    sort_key = derive(key, state.cards[card].shuffle_id) & ~CARD_MASK | card
    place = count
    while place > 0 and state.places[place - 1] > sort_key:
        state.places[place] = state.places[place - 1]
        place -= 1
    state.places[place] = sort_key


@jit
def shuffle(state: State, seat: int) -> None:
    player = state.players[seat]
    key = derive(player.shuffle_key, player.shuffles)
    player.shuffles += 1
    _merge_epochs(state, seat, Zone.DECK)
    for place in range(player.deck_size):
        insert_shuffled(state, place, key, player.deck[place])
    for place in range(player.deck_size):
        card = state.places[place] & CARD_MASK
        player.deck[place] = card
        state.cards[card].seen = 0


@jit
def top_card(state: State, rules: Rules, seat: int) -> int:
    """The top card of the deck, after a reshuffle if it is needed; no card if there is none (G11.2, G11.3)."""
    player = state.players[seat]
    if player.deck_size == 0:
        if count_of(state.zones[Zone.DISCARD_PILE], seat) == 0:
            return NO_CARD
        for card in each_of(state.zones[Zone.DISCARD_PILE], seat):
            relocate(state, rules, card, Zone.DECK)
        player.epoch = min(player.epoch + 1, MAX_EPOCH)
        player.stats.reshuffles += 1
        shuffle(state, seat)
    return player.deck[player.deck_size - 1]


@jit
def turn_up(state: State, rules: Rules, seat: int, zone: int) -> int:
    """Move the top card of the deck to a zone, and return it."""
    card = top_card(state, rules, seat)
    if card != NO_CARD:
        relocate(state, rules, card, zone)
    return card


@jit
def draw(state: State, rules: Rules, seat: int, count: int, marker: int) -> None:
    """Draw cards. `marker` is the player, whose draws can trigger text; during set-up it is `NO_CARD`."""
    for _ in range(count):
        if turn_up(state, rules, seat, Zone.HAND) == NO_CARD:
            return
        if marker != NO_CARD:
            announce(state, Hook.ON_DRAWS, marker)
