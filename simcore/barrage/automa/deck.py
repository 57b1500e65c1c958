"""Turning the Automa's tiles (A4.1, A4.2)."""

from ...jit.primitives import bit, copy_into, first_numbers, jit
from ...jit.streams import derive, top_of
from ..abilities import is_copier
from ..rules import Rules
from ..state import State
from ..terms import Draw


@jit
def flip(state: State) -> None:
    deck = state.deck
    deck.criteria = deck.actions
    deck.actions = top_of(derive(derive(state.shuffle_key, Draw.AUTOMA_TILES), deck.shuffles), deck.pile)
    deck.pile ^= bit(deck.actions)


@jit
def shuffle_deck(state: State, rules: Rules) -> None:
    state.deck.shuffles += 1
    state.deck.pile = first_numbers(rules.automa.tile_count)
    flip(state)
    for slot in range(rules.leeghwater.work_slots):  # A11.10: no discard has an order yet
        state.deck.work_order.slots[slot] = slot


@jit
def turn_tile(state: State, rules: Rules, seat: int) -> None:
    """Open a turn: an Automa with an engineer turns a tile, and so does a player whom Mahiri steers (A11.7)."""
    player = state.players[seat]
    if not player.is_automa and not player.has_acted:
        for automa in range(state.automa_count):
            state.is_steered |= is_copier(rules, state.players[automa].officer)
    player.has_acted = True
    if state.is_steered or (player.is_automa and player.engineers > 0):
        if state.deck.pile == 0:
            shuffle_deck(state, rules)
        flip(state)
        discarded = rules.automa.tiles[state.deck.criteria]
        if discarded.has_work_order:
            copy_into(state.deck.work_order, discarded.work_order)
