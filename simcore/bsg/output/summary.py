"""What the result set needs of a final state, which is a twentieth of it."""

from typing import Annotated

from ...jit.primitives import copy_into, jit
from ...jit.records import I8, I16, Record
from ..limits import MAX_DECK_SIZE, MAX_PLAYERS
from ..state import GameStats, PlayerStats, State
from ..table import base_of, deck_card


class PlayerSummary(Record):
    deck_list: I8
    card_count: I8
    base: I16
    base_history: I8
    stats: PlayerStats
    faces: Annotated[list[I16], MAX_DECK_SIZE]
    histories: Annotated[list[I8], MAX_DECK_SIZE]
    """These two are in the order of the deck list."""


class Summary(Record):
    result: I8
    winners: I8
    turn: I16
    stats: GameStats
    players: Annotated[list[PlayerSummary], MAX_PLAYERS]


@jit
def summarise(summary: Summary, state: State) -> None:
    summary.result, summary.winners, summary.turn = state.result, state.winners, state.turn
    copy_into(summary.stats, state.stats)
    for seat in range(state.player_count):
        kept, player, base = summary.players[seat], state.players[seat], state.cards[base_of(seat)]
        kept.deck_list, kept.card_count = player.deck_list, player.card_count
        kept.base, kept.base_history = base.face, base.history
        copy_into(kept.stats, player.stats)
        for place in range(player.card_count):
            card = state.cards[deck_card(seat, place)]
            kept.faces[place], kept.histories[place] = card.face, card.history
