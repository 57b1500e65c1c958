"""Playing cards and activated abilities (G7.1, G7.8, G14.2, G15.5)."""

from ..jit.primitives import has, jit
from ..jit.sets import each_of
from ..model.forward_model import Moves
from .effects.code import Hook, TextGroup
from .effects.guards import is_usable
from .moves import Move, allow
from .payment import can_afford, fill_pool, pay_for_card
from .pending import Step, announce, count_action, pop, probe_of, push, start_ability
from .removal import stop_challenge
from .rules import Face, Rules
from .state import NO_CARD, State, Task
from .table import is_first_copy, marker_of, restore, retag
from .terms import RESOURCE_TYPES, ROLES, History, Tag, Zone
from .unit_stacks import cover, list_sheds, list_stacks_to_join, shed
from .zones import relocate


@jit
def _is_playable(state: State, rules: Rules, card: int, prepaid: bool) -> bool:
    """Whether a card could be played, apart from its cost. In a challenge only events are played (G10.4)."""
    face = rules.faces[state.cards[card].face]
    if not is_first_copy(state, state.zones[Zone.HAND], card):
        return False
    if not face.tags & Tag.EVENT:
        return not state.challenge.under_way
    probe = probe_of(state, card)
    probe.prepaid = prepaid
    state.cards[card].zone = Zone.ASIDE  # as it will be, so it cannot be its own cost or target
    usable = is_usable(state, rules, probe, face.main_ability)
    state.cards[card].zone = Zone.HAND
    return usable


@jit
def _list_abilities(state: State, rules: Rules, card: int, from_hand: bool, moves: Moves) -> None:
    face = rules.faces[state.cards[card].face]
    for index in range(face.first_ability, face.end_ability):
        ability = rules.abilities[index]
        is_ready = state.cards[card].tags & (ability.own_tags | ability.barred_tags) == ability.own_tags
        if is_ready & (ability.hook == Hook.ACT) & (ability.from_hand == from_hand):
            if is_usable(state, rules, probe_of(state, card), index):
                allow(moves, Move.USE, card, index)


@jit
def list_plays(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """The cards and activated abilities that a player can play, as an action or in an effect round."""
    playable = Tag.EVENT if state.challenge.under_way else Tag.EVENT | Tag.UNIT | Tag.MISSION
    fill_pool(state, rules, seat, NO_CARD)
    for card in each_of(state.zones[Zone.HAND], seat):
        face = rules.faces[state.cards[card].face]
        if face.tags & playable and can_afford(state, seat, face.cost) and _is_playable(state, rules, card, False):
            allow(moves, Move.PLAY, card, 0)
        if has(face.hand_hooks, Hook.ACT):
            _list_abilities(state, rules, card, True, moves)
    for card in each_of(state.active[TextGroup.ACTIVATED], seat):
        _list_abilities(state, rules, card, False, moves)
    list_sheds(state, seat, moves)


@jit
def play_card(state: State, rules: Rules, seat: int, card: int, prepaid: bool, tags: int) -> None:
    """A unit or mission enters play with `tags`. An event's own code names its targets and then pays."""
    face = rules.faces[state.cards[card].face]
    relocate(state, rules, card, Zone.ASIDE)
    state.cards[card].history |= History.PLAYED
    if not prepaid:
        push(state, Step.EXPEDITE, seat, NO_CARD)
    if face.tags & Tag.EVENT:
        push(state, Step.FINISH_EVENT, seat, card)
        start_ability(state, rules, face.main_ability, card, False).prepaid = prepaid
    else:
        push(state, Step.ENTER, seat, card).detail = tags
        if not prepaid:
            pay_for_card(state, rules, seat, card, NO_CARD)


@jit
def make_play(state: State, rules: Rules, seat: int, kind: int, card: int, ability: int) -> None:
    """Make one of the moves of `list_plays`."""
    count_action(state)
    if kind == Move.PLAY:
        play_card(state, rules, seat, card, False, 0)
    elif kind == Move.USE:
        start_ability(state, rules, ability, card, True)
    else:
        shed(state, rules, card)


@jit
def _excess_covers(task: Task, face: Face) -> bool:
    excess = 0
    for resource in range(RESOURCE_TYPES):
        if task.amounts[resource] < face.cost.amounts[resource]:
            return False
        excess += task.amounts[resource]
    return excess > 0


@jit
def _list_expedites(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    for card in each_of(state.zones[Zone.HAND], task.seat):
        face = rules.faces[state.cards[card].face]
        if face.tags & Tag.EXPEDITE and _excess_covers(task, face) and _is_playable(state, rules, card, True):
            allow(moves, Move.EXPEDITE, card, 0)
    if moves.count == 0:
        pop(state)
    else:
        allow(moves, Move.DECLINE, 0, 0)


@jit
def run_play(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    card = task.card
    moves.seat = task.seat
    if task.step == Step.ENTER:
        # It is in play for a moment before it joins a stack, as continuous text can make it not singular.
        relocate(state, rules, card, Zone.PLAY)
        retag(state, card, 0, Tag.RESERVE | task.detail)
        task.step = Step.JOIN_STACK
    elif task.step == Step.JOIN_STACK:
        list_stacks_to_join(state, rules, card, moves)
        if moves.count == 0:
            announce(state, Hook.ON_ENTERS, card)
            pop(state)
    elif task.step == Step.FINISH_EVENT:
        if state.cards[card].zone == Zone.ASIDE:
            relocate(state, rules, card, Zone.DISCARD_PILE)
        announce(state, Hook.ON_PLAYS_EVENT, marker_of(task.seat))
        pop(state)
    elif state.challenge.broken and not state.challenge.over:
        stop_challenge(state)
    else:
        _list_expedites(state, rules, task, moves)


@jit
def answer_play(state: State, rules: Rules, task: Task, kind: int, card: int) -> None:
    if kind == Move.ONTO:
        roles = state.cards[task.card].tags & ROLES
        cover(state, rules, card, task.card)
        retag(state, task.card, 0, roles)
        restore(state, task.card)
        announce(state, Hook.ON_ENTERS, task.card)
        pop(state)
    elif kind == Move.EXPEDITE:
        for resource in range(RESOURCE_TYPES):
            task.amounts[resource] -= rules.faces[state.cards[card].face].cost.amounts[resource]
        play_card(state, rules, task.seat, card, True, 0)
    else:
        pop(state)
