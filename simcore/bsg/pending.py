"""The stack of tasks under way. `machine.py` runs the step that the top one has reached.

A step either lists moves, and then changes nothing, or moves its task on. Tasks that it pushes, and
triggers that it sets off, are finished before the task goes on.
"""

from enum import IntEnum

from ..jit.primitives import clear, has, jit
from .effects.code import NO_ABILITY
from .limits import MAX_ANNOUNCED, MAX_CHAIN, MAX_PENDING, MAX_PHASE_ACTIONS
from .rules import Rules
from .state import NO_CARD, Scope, State, Task
from .table import owner_of
from .terms import EVERYBODY, Result, Zone


class Step(IntEnum):
    """The steps, chapter by chapter, with the meaning of their task's fields."""

    # ready.py
    MULLIGAN = 0
    BEGIN_TURN = 1
    READY_CARDS = 2
    PLACE_RESOURCE = 3
    REARRANGE = 4  # cards: those already raised
    # execution.py
    BEGIN_EXECUTION = 5
    ACTION = 6
    AFTER_ACTION = 7
    # cylon.py
    BEGIN_CYLON = 8
    ATTACK_TEST = 9
    RED_TEXT = 10
    JUMP = 11
    FACE_THREATS = 12
    END_CYLON = 13
    # challenge.py
    STRAFE = 14
    DECLARE = 15
    CHALLENGED = 16
    SNIPER = 17
    DEFENDER = 18
    SNIPED_DEFENDER = 19
    EFFECT_ROUND = 20
    UNDEFENDED = 21
    DEFENDER_MYSTIC = 22
    COMPARE = 23
    COMMIT_CHALLENGER = 24
    END_CHALLENGE = 25
    CLEAR_CHALLENGE = 26
    # playing.py; card: the one played
    ENTER = 27  # detail: tags that it enters with
    JOIN_STACK = 28
    FINISH_EVENT = 29
    EXPEDITE = 30  # amounts: the excess of each resource
    # payment.py
    DISCOUNT = 31
    AIDS = 32
    CONVERT = 33
    SPEND = 34
    # missions.py; card: the mission; detail: the sets of slots that could be filled so far
    REQUIREMENT = 35
    COMMIT_UNITS = 36
    FINISH_MISSION = 37
    # mystic.py; amounts: the seat's value
    CHALLENGE_FLIP = 38
    OWN_FLIP = 39
    AFTER_OWN_FLIP = 40
    FLIP = 41  # detail: 1 on a threat's behalf
    REVEALED = 42
    # influence.py; cards: the players; amounts: their losses
    WOULD_LOSE = 43
    LOSE = 44
    # effects/specials.py
    CONTEST = 45  # cards: the players still in it; detail: the rounds played; card: the register
    CONTEST_FLIPPED = 46
    UNSTACK = 47  # card: the unit
    # effects/triggers.py
    TRIGGERS = 48  # detail: its first row of `State.triggers`
    # effects/interpreter.py, with the top scope
    OFFER_ABILITY = 49
    ABILITY = 50
    # removal.py; cards: those that go; detail: the destination; card: the challenge's winner
    WOULD_DEFEAT = 51
    DEFEAT = 52
    LEAVE = 53
    REMOVE = 54  # From here on, triggers wait until the task is done.
    PLACE = 55


@jit
def stop(state: State, result: int) -> None:
    if state.result == Result.UNDER_WAY:
        state.result = result


@jit
def push(state: State, step: int, seat: int, card: int) -> Task:
    if state.depth == MAX_PENDING:
        stop(state, Result.FAULT)
    else:
        state.depth += 1
    task = state.pending[state.depth - 1]
    clear(task)
    task.step, task.seat, task.card, task.waiting = step, seat, card, EVERYBODY
    return task


@jit
def pop(state: State) -> None:
    state.depth -= 1


@jit
def count_action(state: State) -> None:
    state.actions += 1
    if state.actions == MAX_PHASE_ACTIONS:
        stop(state, Result.UNFINISHED)


@jit
def announce(state: State, hook: int, that: int) -> None:
    """Announce an event of the top task. The text that it triggers is noted before the next step."""
    if not state.stale and not has(state.hooks, hook):
        return
    if state.announced == MAX_ANNOUNCED:
        stop(state, Result.FAULT)
        return
    announcement = state.announcements[state.announced]
    announcement.hook, announcement.that, announcement.event = hook, that, state.depth - 1
    state.announced += 1


@jit
def point_at(scope: Scope, state: State, card: int) -> None:
    """Make a scope's words refer to a card's text."""
    scope.you, scope.origin, scope.source = owner_of(card), card, card
    scope.host = state.cards[card].attached if state.cards[card].zone == Zone.PLAY else NO_CARD


@jit
def probe_of(state: State, card: int) -> Scope:
    """A scope in which to test a card's text without running it."""
    probe = state.probe
    point_at(probe, state, card)
    probe.that, probe.prepaid = NO_CARD, False
    return probe


@jit
def start_ability(state: State, rules: Rules, ability: int, card: int, offered: bool) -> Scope:
    """Begin to carry out an ability. `offered` says that its player has chosen to already."""
    assert ability != NO_ABILITY
    if state.chain == MAX_CHAIN:
        stop(state, Result.UNFINISHED)
    else:
        state.chain += 1
    scope = state.scopes[state.chain - 1]
    clear(scope)
    point_at(scope, state, card)
    scope.ability, scope.address = ability, rules.abilities[ability].targets
    push(state, Step.OFFER_ABILITY, scope.you, card).detail = int(offered)
    return scope
