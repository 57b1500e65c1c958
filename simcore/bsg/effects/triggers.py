"""Triggered text: which cards an event triggers, and in what order they answer it (G14.3)."""

from ...jit.primitives import bit, copy_into, has, jit, members
from ...jit.sets import contains, each
from ...model.forward_model import Moves
from ..limits import MAX_TRIGGERS
from ..moves import Move, allow, parts_of
from ..pending import Step, pop, probe_of, push, start_ability, stop
from ..rules import Rules
from ..state import NO_CARD, Announcement, Scope, State, Task, Trigger
from ..table import first_in_turn_order
from ..terms import NO_SEAT, Result, Zone
from .code import NO_QUERY, Hook, Side, TextGroup
from .guards import is_usable
from .lasting import release
from .queries import conditions_hold, fits

NOT_DELAYED = -1


@jit
def _note_trigger(state: State, rules: Rules, event: Announcement, scope: Scope, index: int, delayed: int) -> None:
    ability = rules.abilities[index]
    if ability.hook != event.hook:
        return
    if ability.subject != NO_QUERY and not fits(state, rules, scope, rules.queries[ability.subject], event.that):
        return
    is_for_threat = event.hook == Hook.ON_FLIPPED and state.pending[event.event].detail != 0
    if is_for_threat and rules.queries[ability.subject].side == Side.MINE:  # G12.9
        return
    if event.that != NO_CARD:
        scope.that = event.that
    if not conditions_hold(state, rules, scope, ability.conditions, ability.needs):
        return
    if state.trigger_count == MAX_TRIGGERS:
        stop(state, Result.FAULT)
        return
    trigger = state.triggers[state.trigger_count]
    trigger.ability, trigger.seat, trigger.source, trigger.host = index, scope.you, scope.origin, scope.host
    trigger.that, trigger.event, trigger.delayed, trigger.done = event.that, event.event, delayed, False
    state.trigger_count += 1
    if delayed != NOT_DELAYED:
        state.delayed_fired |= bit(delayed)


@jit
def note_triggers(state: State, rules: Rules) -> None:
    """Note the text that the last step's events have triggered."""
    for place in range(state.announced):
        event = state.announcements[place]
        if not has(state.hooks, event.hook):
            continue
        for from_hand in range(1 + has(state.hand_hooks, event.hook)):
            for card in each(state.zones[Zone.HAND] if from_hand else state.active[TextGroup.TRIGGERED]):
                face = rules.faces[state.cards[card].face]
                if has(face.hand_hooks if from_hand else face.hooks, event.hook):
                    for index in range(face.first_ability, face.end_ability):
                        if rules.abilities[index].from_hand == (from_hand == 1):
                            _note_trigger(state, rules, event, probe_of(state, card), index, NOT_DELAYED)
        for row in members(state.delayed_rows & ~state.delayed_fired):
            scope = state.delayed[row].scope
            _note_trigger(state, rules, event, scope, scope.ability, row)
    state.announced = 0


@jit
def claim_triggers(state: State) -> None:
    """Make a task of the triggers that have just been noted."""
    push(state, Step.TRIGGERS, 0, NO_CARD).detail = state.triggers_claimed
    state.triggers_claimed = state.trigger_count


@jit
def _can_happen(state: State, rules: Rules, trigger: Trigger) -> bool:
    can_alter = rules.abilities[trigger.ability].hook <= Hook.ON_FLIPPED
    if can_alter and not contains(state.pending[trigger.event].cards, trigger.that):
        return False
    if trigger.delayed != NOT_DELAYED:
        return True
    probe = probe_of(state, trigger.source)
    probe.host, probe.that = trigger.host, trigger.that
    return has(state.live, trigger.seat) and is_usable(state, rules, probe, trigger.ability)


@jit
def start_trigger(state: State, rules: Rules, trigger: Trigger) -> None:
    trigger.done = True
    scope = start_ability(state, rules, trigger.ability, trigger.source, False)
    if trigger.delayed == NOT_DELAYED:
        scope.host, scope.that = trigger.host, trigger.that
    else:
        copy_into(scope, state.delayed[trigger.delayed].scope)
        scope.address = rules.abilities[trigger.ability].targets
        release(state, trigger.delayed)
    scope.event = trigger.event


@jit
def _is_listed(state: State, moves: Moves, trigger: Trigger) -> bool:
    """Whether a copy of this text is listed for the same event already. Their order is not worth choosing."""
    for index in range(moves.count):
        _, _, row = parts_of(moves.items[index])
        if state.triggers[row].ability == trigger.ability and state.triggers[row].that == trigger.that:
            return True
    return False


@jit
def run_triggers(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    """The players go in turn order, each ordering their own. An eliminated player's come last."""
    seats = 0
    for row in range(task.detail, state.triggers_claimed):
        if not state.triggers[row].done:
            seats |= bit(state.triggers[row].seat)
    if seats == 0:
        state.trigger_count = state.triggers_claimed = task.detail
        pop(state)
        return
    seat, last = first_in_turn_order(state, seats), 0
    for row in range(task.detail, state.triggers_claimed):
        trigger = state.triggers[row]
        if trigger.done or (seat != NO_SEAT and trigger.seat != seat) or _is_listed(state, moves, trigger):
            continue
        if _can_happen(state, rules, trigger):
            allow(moves, Move.TRIGGER, trigger.source, row)
            last = row
    if moves.count == 0:
        for row in range(task.detail, state.triggers_claimed):
            trigger = state.triggers[row]
            if not trigger.done and (seat == NO_SEAT or trigger.seat == seat):
                trigger.done = True
                if trigger.delayed != NOT_DELAYED:
                    release(state, trigger.delayed)
    elif moves.count == 1 or seat == NO_SEAT:
        moves.count = 0
        start_trigger(state, rules, state.triggers[last])
    else:
        moves.seat = seat
