"""The expansion's part of the state machine: its actions, its steps and its moves."""

from ...jit.primitives import bit, first_numbers, jit, members
from ...model.forward_model import Moves, offer
from ..moves import Move, move_of, parts_of
from ..pending import Step, push
from ..rules import Rules
from ..state import State, Task
from ..supply import pay_credits, place_engineers
from ..technologies import take_patent
from ..terms import Access
from ..wheel import tiles_on_wheel
from .architect import earns_extra_turn, take_extra_turn
from .building_actions import list_machines_to_recover, list_uses, recover_machines, recover_tile, use_building
from .buildings import construct_building, list_building_moves, list_building_payments
from .dams import dams_with_room, drop_on_dam, other_own_dams
from .rewards import list_patents
from .works import complete_work, gain_work, list_works, work_price, works_for_credits


@jit
def list_expansion_actions(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    """List the moves that build a building, use a private building or complete an external work (L8.1)."""
    list_building_moves(state, rules, seat, moves)
    list_uses(state, rules, seat, state.players[seat].buildings, first_numbers(Access.TILE), moves)
    list_works(state, rules, seat, moves)


@jit
def offer_each(moves: Moves, kind: int, numbers: int) -> None:
    for number in members(numbers):
        offer(moves, move_of(kind, number, 0, 0))


@jit
def may_decline_expansion_step(task: Task) -> bool:
    if task.step == Step.DROP_ON_DAM:
        return task.detail == 0
    return (
        task.step == Step.FULFIL_SEVERAL
        or task.step == Step.FULFIL_ANOTHER
        or task.step == Step.MAY_USE_BUILDING
        or task.step == Step.DROP_ON_OTHER_DAM
        or task.step == Step.EXTRA_TURN
    )


@jit
def list_expansion_choices(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    step, seat = task.step, task.seat
    player = state.players[seat]
    if step == Step.PAY_FOR_BUILDING:
        list_building_payments(player, rules, task.detail, moves)
    elif step == Step.MAY_USE_BUILDING:
        list_uses(state, rules, seat, bit(task.amount), bit(Access.TILE), moves)
    elif step == Step.BUY_WORK:
        offer_each(moves, Move.BUY_WORK, works_for_credits(state, rules, task.amount, player.credits))
    elif step == Step.DROP_ON_DAM:
        offer_each(moves, Move.DROP_ON_DAM, dams_with_room(state, rules, seat))
    elif step == Step.DROP_ON_OTHER_DAM:
        offer_each(moves, Move.DROP_ON_DAM, other_own_dams(state, rules, seat, task.detail))
    elif step == Step.RECOVER_TILE:
        offer_each(moves, Move.RECOVER_TILE, tiles_on_wheel(player, rules))
    elif step == Step.RECOVER_MACHINES:
        list_machines_to_recover(player, rules, task.amount, moves)
    elif step == Step.TAKE_PATENT:
        list_patents(state, rules, moves)
    elif earns_extra_turn(player, rules, task.amount):
        offer(moves, move_of(Move.EXTRA_TURN, 0, 0, 0))


@jit
def apply_expansion_move(state: State, rules: Rules, seat: int, step: int, amount: int, detail: int, move: int) -> None:
    player = state.players[seat]
    kind, first, second, third = parts_of(move)
    if kind == Move.BUILD_BUILDING or kind == Move.BUILD_BUILDING_BY_COPY:
        push(state, Step.PAY_FOR_BUILDING, seat, 0, move)
    elif kind == Move.PAY:
        construct_building(state, rules, seat, detail, move)
    elif kind == Move.USE_BUILDING:
        use_building(state, rules, seat, first, second)
    elif kind == Move.COMPLETE_WORK:
        place_engineers(player, rules.leeghwater.work_engineers, 0)
        complete_work(state, rules, seat, first, second == 1)
    elif kind == Move.BUY_WORK:
        pay_credits(player, work_price(rules.leeghwater.works[first], amount))
        gain_work(state, rules, seat, first)
    elif kind == Move.DROP_ON_DAM:
        drop_on_dam(state, rules, seat, step, amount, detail, first)
    elif kind == Move.RECOVER_TILE:
        recover_tile(player, rules, first)
    elif kind == Move.RECOVER_MACHINES:
        recover_machines(player, first, second, third)
    elif kind == Move.TAKE_PATENT:
        take_patent(state, rules, seat, second)
        if amount > 1:
            push(state, Step.TAKE_PATENT, seat, amount - 1, 0)
    else:
        take_extra_turn(state, rules, seat)
