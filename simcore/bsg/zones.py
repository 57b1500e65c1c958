"""Moving one card from zone to zone; decks, draws and reshuffles (G3.1, G11.2)."""

from ..jit.primitives import bit, clear, has, jit
from ..jit.sets import count_of, each_of, exclude, include
from ..jit.streams import KEY_BITS, derive
from .effects.code import CONTINUOUS_HOOKS, Hook
from .effects.lasting import note_start
from .pending import announce
from .rules import Rules
from .state import BUCKET_BITS, BUCKETS, NO_CARD, Player, State
from .table import deck_card, note_text, owner_of, retag
from .terms import EVERYBODY, History, Tag, Zone

CARD_BITS = 10
CARD_MASK = (1 << CARD_BITS) - 1
MAX_EPOCH = 127
RESET_ZONES = 1 << Zone.PLAYER | 1 << Zone.THREAT
"""A card that enters or leaves one of these always makes the state stale."""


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
    face, zones = rules.faces[moved.face], bit(moved.zone) | bit(zone)
    state.stale |= zones & (state.watched_zones | RESET_ZONES) != 0
    if has(zones, Zone.PLAY):
        state.stale |= (face.hooks & CONTINUOUS_HOOKS != 0) | (state.lasting_count > 0)
        note_text(state, card, face.hooks * ((zone == Zone.PLAY) & (face.tags & Tag.UNIT != 0)))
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
def add_to_shuffle(state: State, place: int, key: int, card: int) -> None:
    """A card's rank depends on the key and its `shuffle_id` alone, so a changed deck list leaves the others' order."""
    state.shuffling.keys[place] = derive(key, state.cards[card].shuffle_id) & ~CARD_MASK | card


@jit
def sort_shuffle(state: State, count: int) -> None:
    """Put the cards that were added in order, in `places`. A bucket sort leaves little for the insertion sort to do."""
    clear(state.shuffling.buckets)
    keys, places, ends = state.shuffling.keys, state.shuffling.places, state.shuffling.buckets.ends
    for place in range(count):
        ends[keys[place] >> KEY_BITS - BUCKET_BITS] += 1
    total = 0
    for bucket in range(BUCKETS):
        total += ends[bucket]
        ends[bucket] = total
    for place in range(count):
        bucket = keys[place] >> KEY_BITS - BUCKET_BITS
        ends[bucket] -= 1
        places[ends[bucket]] = keys[place]
    for last in range(1, count):
        key, place = places[last], last - 1
        places[last], key = max(places[place], key), min(places[place], key)
        while place > 0 and places[place - 1] > key:
            places[place] = places[place - 1]
            place -= 1
        places[place] = key


@jit
def shuffle(state: State, seat: int) -> None:
    player = state.players[seat]
    key = derive(player.shuffle_key, player.shuffles)
    player.shuffles += 1
    _merge_epochs(state, seat, Zone.DECK)
    for place in range(player.deck_size):
        add_to_shuffle(state, place, key, player.deck[place])
    sort_shuffle(state, player.deck_size)
    for place in range(player.deck_size):
        card = state.shuffling.places[place] & CARD_MASK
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
