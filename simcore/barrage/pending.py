"""The stack of steps still to come. Rules push steps in reverse order; `machine.py` runs the top one."""

from enum import IntEnum

from ..kernel.primitives import jit
from .limits import MAX_PENDING
from .state import State


class Step(IntEnum):
    """The kinds of step, each with the meaning of its task's `amount` and `detail`."""

    # A player chooses. With nothing to choose from, the step is lost (B9.3).
    ACTION = 0  # amount: 1 after Mahiri's copy step; for an Automa, the first place on its tile to try
    PAY = 1  # detail: the building move
    PRODUCE = 2  # amount: the modifier
    MAY_PRODUCE = 3  # amount: the modifier
    SECOND_PRODUCTION = 4  # detail: the basin of the first one's powerhouse
    FULFIL = 5  # amount: the contract energy; detail: the same without France's discount
    GAIN_MACHINES = 6  # amount: how many
    BUILD_FREE = 7  # amount: the structure; detail: the sites allowed
    DROPS_WAIT = 8  # amount: how many are left; detail: 1 if the next may not be declined
    DROPS_FLOW = 9  # the same
    TAKE_CONTRACTS = 10  # amount: how many are left
    DISCARD = 11
    DRAFT_PAIR = 12
    DRAFT_CONTRACT = 13
    # Only the Automa's rules choose.
    CHOOSE_SITE = 14  # amount: the tile times STRUCTURES, plus the structure; detail: the sites allowed
    FULFIL_PRIVATE = 15  # as FULFIL, but not a national contract
    # Nobody chooses.
    ROTATE = 16  # amount: steps
    TILE_EFFECT = 17  # amount: the tile; detail: the site built on
    NEXT_TURN = 18
    START_ROUND = 19
    INCOME = 20
    FILL_HEADSTREAMS = 21
    WATER_FLOW = 22
    SCORE_ROUND = 23
    END_ROUND = 24
    SCORE_GAME = 25
    SEAT_AUTOMAS = 26
    TURN_TILE = 27


FIRST_AUTOMATIC_STEP = int(Step.ROTATE)


@jit
def push(state: State, step: int, seat: int, amount: int, detail: int) -> None:
    if state.depth == MAX_PENDING:
        state.faulted = True
        return
    task = state.pending[state.depth]
    task.step, task.seat, task.amount, task.detail = step, seat, amount, detail
    state.depth += 1


@jit
def push_phase(state: State, step: int) -> None:
    """Push a step that belongs to no player."""
    push(state, step, 0, 0, 0)


@jit
def pop(state: State) -> tuple[int, int, int, int]:
    """Take the top task off the stack: its step, seat, amount and detail."""
    state.depth -= 1
    task = state.pending[state.depth]
    return task.step, task.seat, task.amount, task.detail
