"""Copies a state. Its tables have room for the largest game, and a game of two uses a tenth of that."""

from ..jit.primitives import copy_fields, copy_into, jit, members
from ..jit.records import fields_of
from ..jit.sets import SEAT_SPAN
from .state import State
from .table import deck_card

ALWAYS_IN_USE = list(fields_of(State)).index("players")


@jit
def copy_state(target: State, source: State) -> None:
    """The target's players and cards are all replaced. Its other tables keep old rows beyond those in use."""
    for seat in range(max(source.player_count, target.player_count)):
        count = max(source.players[seat].card_count, target.players[seat].card_count)
        for card in range(seat * SEAT_SPAN, deck_card(seat, count)):
            copy_into(target.cards[card], source.cards[card])
        copy_into(target.players[seat], source.players[seat])
    copy_fields(target, source, ALWAYS_IN_USE)
    for row in range(source.depth):
        copy_into(target.pending[row], source.pending[row])
    for row in range(source.chain):
        copy_into(target.scopes[row], source.scopes[row])
    for row in range(source.announced):
        copy_into(target.announcements[row], source.announcements[row])
    for row in range(source.trigger_count):
        copy_into(target.triggers[row], source.triggers[row])
    for row in range(source.lasting_count):
        copy_into(target.lasting[row], source.lasting[row])
    for row in members(source.delayed_rows):
        copy_into(target.delayed[row], source.delayed[row])
