"""Set-up (G2)."""

from ..jit.primitives import bit, jit
from ..jit.sets import include
from ..jit.streams import derive
from ..model.forward_model import Outcome
from .limits import MAX_PLAYERS
from .pending import Step, push
from .ready import deal_hand
from .rules import Rules
from .seating import NO_PILOT, Plan, StreamId, deal_of, deck_of
from .state import NO_CARD, State
from .table import base_of, deck_card, marker_of
from .terms import Tag, Zone
from .zones import relocate


@jit
def seat_player(state: State, rules: Rules, seat: int, base: int, key: int) -> None:
    """Seat a player with their base and its starting influence (G2.1, G2.2)."""
    state.player_count += 1
    state.live |= bit(seat)
    state.cards[base_of(seat)].face, state.players[seat].base_hooks = base, rules.faces[base].hooks
    relocate(state, rules, marker_of(seat), Zone.PLAYER)
    relocate(state, rules, base_of(seat), Zone.STACK)
    state.players[seat].influence = rules.faces[base].starting_influence
    state.players[seat].shuffle_key = derive(key, seat)


@jit
def add_card(state: State, rules: Rules, seat: int, face: int, shuffle_id: int) -> int:
    """Bring a card into the game, on top of its player's deck."""
    player, printed = state.players[seat], rules.faces[face]
    card = deck_card(seat, player.card_count)
    added, player.deck[player.deck_size] = state.cards[card], card
    player.card_count += 1
    player.deck_size += 1
    added.face, added.shuffle_id, added.zone = face, shuffle_id, Zone.DECK
    added.tags, added.power, added.threat = printed.tags | Tag.BARE, printed.power, printed.threat
    include(state.zones[Zone.DECK], card)
    state.hand_hooks |= printed.hand_hooks
    return card


@jit
def set_up(state: State, rules: Rules, plan: Plan, key: int, game: int, outcome: Outcome) -> None:
    outcome.deal, outcome.shares_draws = deal_of(plan, game), True
    deal_key = derive(derive(key, StreamId.DEALS), outcome.deal)
    state.stream.key = derive(deal_key, MAX_PLAYERS)
    for seat in range(plan.player_count):
        state.players[seat].deck_list = deck_of(plan, key, game, seat)
        deck = plan.decks[state.players[seat].deck_list]
        outcome.bots[seat] = plan.bots[seat] if deck.pilot == NO_PILOT else deck.pilot
        seat_player(state, rules, seat, deck.base, deal_key)
        for place in range(deck.card_count):
            add_card(state, rules, seat, deck.faces[place], deck.shuffle_ids[place])
        deal_hand(state, rules, seat)
    push(state, Step.MULLIGAN, 0, NO_CARD)
