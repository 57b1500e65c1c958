"""What is true of every state at a decision or at the end."""

from ..jit.primitives import has, jit, size
from ..jit.sets import contains, count_of, each_of
from .pending import Step
from .rules import Rules
from .state import NO_CARD, State
from .table import base_of, deck_card, marker_of, owner_of, tagged
from .terms import AREAS, EVERYBODY, ROLES, Phase, Result, Tag, Zone

MARKER_AND_BASE = 2


@jit
def _check_stack(state: State, top: int, zone: int) -> None:
    count = 0
    for card in each_of(state.zones[zone], owner_of(top)):
        count += state.cards[card].attached == top
    assert count == state.cards[top].beneath, "a stack's height is wrong"
    assert tagged(state, top, Tag.BARE) == (count == 0), "a stack's bare tag is wrong"


@jit
def _check_in_play(state: State, card: int) -> None:
    checked, challenge = state.cards[card], state.challenge
    assert tagged(state, card, Tag.UNIT | Tag.MISSION), "only units and missions are in play"
    is_persistent = checked.tags & (Tag.RESOLVED | Tag.LINKED) == Tag.RESOLVED
    assert size(checked.tags & AREAS) == (0 if is_persistent else 1), "a card is not in exactly one area"
    assert tagged(state, card, Tag.LINKED) == (checked.attached != NO_CARD), "a link is wrong"
    if checked.attached != NO_CARD:
        assert state.cards[checked.attached].zone == Zone.PLAY, "a mission is linked to a card out of play"
    assert challenge.under_way or not tagged(state, card, ROLES), "a role has outlasted its challenge"
    assert card == challenge.challenger or not tagged(state, card, Tag.CHALLENGING), "a second challenger"
    assert card == challenge.defender or not tagged(state, card, Tag.DEFENDING), "a second defender"
    _check_stack(state, card, Zone.COVERED)


@jit
def _check_card(state: State, card: int) -> None:
    checked, zone = state.cards[card], state.cards[card].zone
    assert contains(state.zones[zone], card), "a card is missing from its zone"
    assert (zone == Zone.GONE) != has(state.live, owner_of(card)), "only eliminated players' cards are gone"
    if zone == Zone.PLAY:
        _check_in_play(state, card)
    elif zone == Zone.STACK:
        _check_stack(state, card, Zone.SUPPLY)
    elif zone == Zone.COVERED or zone == Zone.SUPPLY:
        top = state.cards[checked.attached].zone
        assert top == (Zone.PLAY if zone == Zone.COVERED else Zone.STACK), "a card lies under nothing"
    elif zone == Zone.THREAT:
        assert state.phase == Phase.CYLON, "a threat has outlasted the Cylon phase"
    elif zone == Zone.ASIDE:
        assert state.depth > 1 or state.result != Result.UNDER_WAY, "a card was left aside"
    if zone == Zone.HAND:
        assert has(checked.seen, owner_of(card)), "a player has not seen their hand"
    elif zone != Zone.DECK and zone != Zone.SUPPLY:
        assert checked.seen == EVERYBODY, "a public card is hidden"


@jit
def _check_player(state: State, rules: Rules, seat: int) -> None:
    player, total = state.players[seat], 0
    for zone in range(Zone.ASIDE + 1):
        total += count_of(state.zones[zone], seat)
    assert total == player.card_count + MARKER_AND_BASE, "a card was lost or created"
    _check_card(state, marker_of(seat))
    _check_card(state, base_of(seat))
    for place in range(player.card_count):
        _check_card(state, deck_card(seat, place))
    assert player.deck_size == count_of(state.zones[Zone.DECK], seat), "the deck's size is wrong"
    for place in range(player.deck_size):
        assert state.cards[player.deck[place]].zone == Zone.DECK, "the deck's order names a card elsewhere"
    if has(state.live, seat):
        assert state.cards[base_of(seat)].zone == Zone.STACK, "a base has left the resource area"
        if state.result == Result.UNDER_WAY:
            assert player.influence > 0, "a player should have been eliminated"
            assert player.influence < rules.winning_influence, "a player should have won"


@jit
def check(state: State, rules: Rules) -> None:
    if state.result >= Result.UNFINISHED:
        return
    for seat in range(state.player_count):
        _check_player(state, rules, seat)
    assert (state.winners != 0) == (state.result != Result.UNDER_WAY), "a game ends exactly when it is won"
    if state.result == Result.UNDER_WAY:
        abilities = challenges = 0
        for index in range(state.depth):
            step = state.pending[index].step
            abilities += step == Step.ABILITY or step == Step.OFFER_ABILITY
            challenges += Step.STRAFE <= step <= Step.CLEAR_CHALLENGE
        assert abilities == state.chain, "scopes and abilities are out of step"
        assert challenges == int(state.challenge.under_way), "the challenge and its task are out of step"
        assert state.depth > 1 or state.trigger_count + state.delayed_fired == 0, "a trigger was left over"
