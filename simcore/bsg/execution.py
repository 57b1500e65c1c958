"""The Execution phase (G6)."""

from ..jit.primitives import bit, clear, copy_into, has, jit
from ..model.forward_model import Moves
from .challenge import declare, list_challenges
from .missions import list_resolutions, resolve
from .moves import Move, allow
from .pending import Step
from .phases import begin_phase
from .playing import list_plays, make_play
from .rules import Rules
from .state import State, Task
from .table import next_player
from .terms import EVERYBODY, Phase


@jit
def _pass_turn(state: State, task: Task) -> None:
    """Give the next action to the next live player, or to this one if an extra action is due (G6.3, G6.5, G13.6)."""
    clear(state.players[task.seat].bonus)
    if state.extra_actions > 0 and has(state.live, task.seat):
        state.extra_actions -= 1
    else:
        state.extra_actions, task.seat = 0, next_player(state, task.seat)
    player = state.players[task.seat]
    copy_into(player.bonus, player.next_bonus)
    clear(player.next_bonus)
    task.step = Step.ACTION


@jit
def run_execution(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    if task.step == Step.BEGIN_EXECUTION:
        begin_phase(state, rules, task, Phase.EXECUTION, Step.ACTION)
    elif task.waiting & state.live == 0 or state.phase_cut_short:  # G6.2, G12.14
        task.step = Step.BEGIN_CYLON
    elif task.step == Step.AFTER_ACTION or not has(state.live, task.seat):
        _pass_turn(state, task)
    else:
        moves.seat = task.seat
        list_plays(state, rules, task.seat, moves)
        list_resolutions(state, rules, task.seat, moves)
        list_challenges(state, rules, task.seat, moves)
        allow(moves, Move.PASS, 0, 0)


@jit
def take_action(state: State, rules: Rules, task: Task, kind: int, first: int, second: int) -> None:
    """Carry out the action that a player has chosen, or their pass (G6.1)."""
    task.step = Step.AFTER_ACTION
    if kind == Move.PASS:
        task.waiting &= ~bit(task.seat)
        state.extra_actions = 0
        return
    task.waiting = EVERYBODY
    if kind == Move.RESOLVE:
        resolve(state, rules, task.seat, first)
    elif kind == Move.CHALLENGE:
        declare(state, task.seat, first, second)
    else:
        make_play(state, rules, task.seat, kind, first, second)
