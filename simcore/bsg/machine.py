"""The game as a state machine: each pending step, and each move, goes to its chapter of the rules."""

from ..jit.primitives import jit
from ..model.forward_model import Ending, Moves, Outcome
from .challenge import answer_challenge, run_challenge
from .cylon import answer_cylon, run_cylon
from .effects.continuous import refresh
from .effects.interpreter import answer_ability, run_ability
from .effects.specials import run_special, unstack
from .effects.triggers import claim_triggers, note_triggers, run_triggers, start_trigger
from .execution import run_execution, take_action
from .influence import rank_of, run_loss
from .limits import MAX_IDLE_STEPS
from .missions import answer_mission, run_mission
from .moves import parts_of
from .mystic import run_mystic
from .payment import answer_payment, run_payment
from .pending import Step, stop
from .phases import record_influence
from .playing import answer_play, run_play
from .ready import answer_ready, run_ready
from .removal import place_card, run_removal
from .rules import Rules
from .state import State
from .terms import Result


@jit
def run_step(state: State, rules: Rules, moves: Moves) -> None:
    """Run one step of the top task, which may be to list its moves. The state must not be stale."""
    if state.announced > 0:
        note_triggers(state, rules)
    if state.trigger_count > state.triggers_claimed and state.pending[state.depth - 1].step < Step.REMOVE:
        claim_triggers(state)
    task = state.pending[state.depth - 1]
    step = task.step
    if step < Step.BEGIN_EXECUTION:
        run_ready(state, rules, task, moves)
    elif step < Step.BEGIN_CYLON:
        run_execution(state, rules, task, moves)
    elif step < Step.STRAFE:
        run_cylon(state, rules, task, moves)
    elif step < Step.ENTER:
        run_challenge(state, rules, task, moves)
    elif step < Step.DISCOUNT:
        run_play(state, rules, task, moves)
    elif step < Step.REQUIREMENT:
        run_payment(state, rules, task, moves)
    elif step < Step.CHALLENGE_FLIP:
        run_mission(state, rules, task, moves)
    elif step < Step.WOULD_LOSE:
        run_mystic(state, rules, task)
    elif step < Step.CONTEST:
        run_loss(state, rules, task)
    elif step < Step.TRIGGERS:
        run_special(state, task, moves)
    elif step == Step.TRIGGERS:
        run_triggers(state, rules, task, moves)
    elif step < Step.WOULD_DEFEAT:
        run_ability(state, rules, task, moves)
    else:
        run_removal(state, rules, task, moves)


@jit
def advance(state: State, rules: Rules, moves: Moves) -> None:
    """Run on to the next choice. Calling it again lists the same moves."""
    moves.count = 0
    for _ in range(MAX_IDLE_STEPS):
        if state.stale:
            refresh(state, rules)
        if moves.count > 0 or state.result != Result.UNDER_WAY:
            return
        run_step(state, rules, moves)
    moves.count = 0
    stop(state, Result.UNFINISHED)


@jit
def apply(state: State, rules: Rules, move: int) -> None:
    task = state.pending[state.depth - 1]
    step = task.step
    kind, first, second = parts_of(move)
    if step < Step.BEGIN_EXECUTION:
        answer_ready(state, rules, task, kind, first, second)
    elif step < Step.BEGIN_CYLON:
        take_action(state, rules, task, kind, first, second)
    elif step < Step.STRAFE:
        answer_cylon(state, rules, task, kind, first, second)
    elif step < Step.ENTER:
        answer_challenge(state, rules, task, kind, first, second)
    elif step < Step.DISCOUNT:
        answer_play(state, rules, task, kind, first)
    elif step < Step.REQUIREMENT:
        answer_payment(state, rules, task, kind, first, second)
    elif step < Step.CHALLENGE_FLIP:
        answer_mission(state, rules, task, kind, first, second)
    elif step == Step.UNSTACK:
        unstack(state, rules, task.card, first)
    elif step == Step.TRIGGERS:
        start_trigger(state, rules, state.triggers[second])
    elif step < Step.WOULD_DEFEAT:
        answer_ability(state, rules, task, kind, first)
    else:
        place_card(state, rules, task, first, second)


@jit
def conclude(state: State, rules: Rules, outcome: Outcome) -> None:
    stop(state, Result.UNFINISHED)  # if the caller gave up first
    record_influence(state)
    if state.result == Result.FAULT:
        outcome.ending = Ending.FAULT
    elif state.result == Result.UNFINISHED:
        outcome.ending = Ending.UNFINISHED
    for seat in range(state.player_count):
        outcome.scores[seat] = state.players[seat].influence
        outcome.ranks[seat] = rank_of(state, seat)
