"""Seating the Automas (A1), once the other players have their companies."""

from ...jit.primitives import bit, has, jit
from ...jit.streams import derive, top_of
from ..rules import Rules
from ..setup import draw_copyable_officers, seat_player
from ..state import State
from ..terms import NO_CONTRACT, NO_OFFICER, Draw
from .deck import shuffle_deck
from .terms import LevelFeature


@jit
def seat_automas(state: State, rules: Rules) -> None:
    """Give each Automa one of the pairs left, at random. It keeps the officer only if its level allows."""
    for seat in range(state.automa_count):
        place = top_of(derive(state.shuffle_key, Draw.AUTOMA_COMPANIES), state.pairs_left)
        player, pair = state.players[seat], state.draft[place]
        state.pairs_left ^= bit(place)
        player.is_automa, player.missing_features = True, rules.automa.missing_features[player.level]
        player.stats.starting_contract = NO_CONTRACT
        if has(player.missing_features, LevelFeature.OFFICER):
            pair.officer = NO_OFFICER
        seat_player(state, rules, seat, pair.company, pair.officer)
    draw_copyable_officers(state, rules, state.shuffle_key)
    shuffle_deck(state, rules)
