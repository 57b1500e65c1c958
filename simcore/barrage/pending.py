"""The stack of steps still to come. Rules push steps in reverse order; `machine.py` runs the top one."""

from enum import IntEnum

from ..jit.primitives import jit
from .limits import MAX_PENDING
from .state import State


class Step(IntEnum):
    """The kinds of step, each with the meaning of its task's `amount` and `detail`."""

    # A player chooses. With nothing to choose from, the step is lost (B9.3).
    ACTION = 0
    """`amount` is 1 after Mahiri's copy step, or for an Automa the first place on its tile to try. `detail` is 1 in
    the Architect's extra turn.
    """
    PAY = 1  # detail: the move that chose the construction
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
    FULFIL_PRIVATE = 14  # as FULFIL, but not a national contract
    # Only the Automa's rules choose.
    CHOOSE_SITE = 15  # amount: the tile times STRUCTURES, plus the structure; detail: the sites allowed
    CHOOSE_BUILDING = 16  # amount: the tile; detail: 1 to go through the private buildings from the bottom
    # A player chooses, with the expansion.
    MUST_FULFIL = 17  # as FULFIL_PRIVATE, but it may not be declined
    FULFIL_SEVERAL = 18  # as FULFIL, for the first of Simone's contracts
    FULFIL_ANOTHER = 19  # the same, with what the earlier ones have left
    PAY_FOR_BUILDING = 20  # detail: the move that chose it
    MAY_USE_BUILDING = 21  # amount: the private building
    BUY_WORK = 22  # amount: the credits for each machine
    DROP_ON_DAM = 23  # amount: how many are left; detail: 1 if the next may not be declined
    DROP_ON_OTHER_DAM = 24  # amount: how many are left; detail: the dam just produced from
    RECOVER_TILE = 25
    RECOVER_MACHINES = 26  # amount: one in this many come back
    TAKE_PATENT = 27  # amount: how many are left
    EXTRA_TURN = 28  # amount: the player's engineers before the action
    # A player chooses, with a scenario's triggers.
    PAY_FOR_TRIGGER = 29  # as TRIGGER
    # Nobody chooses.
    ROTATE = 30  # amount: steps
    TILE_EFFECT = 31  # amount: the tile; detail: the site or the private building built on
    NEXT_TURN = 32
    START_ROUND = 33
    INCOME = 34
    FILL_HEADSTREAMS = 35
    WATER_FLOW = 36
    SCORE_ROUND = 37
    END_ROUND = 38
    SCORE_GAME = 39
    SEAT_AUTOMAS = 40
    TURN_TILE = 41
    EVENT = 42  # amount: the event's; detail: its facts
    TRIGGER = 43  # amount: how many times over it gains; detail: its number


FIRST_EXPANSION_STEP = int(Step.MUST_FULFIL)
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
