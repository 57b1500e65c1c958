"""Barrage as a state machine: each pending step, and each kind of move, goes to its chapter of the rules."""

from ..jit.primitives import jit
from ..model.forward_model import Ending, Moves, Outcome, offer
from .actions import list_turn, take_turn
from .automa.actions import follow_tile
from .automa.choices import list_by_tiles
from .automa.deck import turn_tile
from .automa.seats import seat_automas
from .construction import construct, list_constructions
from .contracts import discard, fulfil, list_contracts_on_offer, list_discards, list_fulfilments, take_contract
from .costs import list_payments
from .final_scoring import rank_of, score_game
from .leeghwater.buildings import list_building_moves
from .leeghwater.choices import apply_expansion_move, list_expansion_choices, may_decline_expansion_step
from .moves import FIRST_EXPANSION_MOVE, Move, move_of, parts_of
from .pending import FIRST_AUTOMATIC_STEP, FIRST_EXPANSION_STEP, Step, pop, push
from .production import linked_conduits, list_productions, produce
from .rewards import build_free, collect_income, list_free_structures, list_machines
from .rounds import end_round, next_turn, start_round
from .rules import Rules
from .scoring import score_round
from .setup import draft_contract, draft_pair, list_draft
from .state import State, Task
from .supply import gain_machines
from .technologies import resolve_tile_effect
from .triggers import fire, resolve_event
from .water import fill_headstreams, list_drops, place_drop, release_headstreams
from .wheel import rotate


@jit
def may_decline(task: Task) -> bool:
    """Whether the player may decline this step (B8.4, B9.1, B11.3, B13.4)."""
    if task.step >= FIRST_EXPANSION_STEP:
        return task.step == Step.PAY_FOR_TRIGGER or may_decline_expansion_step(task)
    if task.step == Step.DROPS_WAIT or task.step == Step.DROPS_FLOW:
        return task.detail == 0
    return (
        task.step == Step.FULFIL
        or task.step == Step.FULFIL_PRIVATE
        or task.step == Step.BUILD_FREE
        or task.step == Step.MAY_PRODUCE
        or task.step == Step.SECOND_PRODUCTION
    )


@jit
def list_choices(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    step, seat = task.step, task.seat
    if step == Step.ACTION:
        list_turn(state, rules, seat, task.amount == 1, task.detail == 1, moves)
    elif step == Step.PAY:
        _, structure, site, tile = parts_of(task.detail)
        list_payments(state.players[seat], rules, structure, site, rules.tiles[tile], moves)
    elif step == Step.PRODUCE or step == Step.MAY_PRODUCE or step == Step.SECOND_PRODUCTION:
        conduits, second = linked_conduits(state, seat), step == Step.SECOND_PRODUCTION
        if second:
            conduits &= ~rules.basins[task.detail].inlets  # B11.3: a different powerhouse
        list_productions(state, rules, seat, conduits, task.amount, second, moves)
    elif step == Step.FULFIL or step == Step.FULFIL_SEVERAL or step == Step.FULFIL_ANOTHER:
        list_fulfilments(state, rules, seat, task.amount, True, moves)
    elif step == Step.FULFIL_PRIVATE or step == Step.MUST_FULFIL:
        list_fulfilments(state, rules, seat, task.amount, False, moves)
    elif step == Step.GAIN_MACHINES:
        list_machines(task.amount, moves)
    elif step == Step.BUILD_FREE:
        list_free_structures(state, rules, seat, task.amount, task.detail, moves)
    elif step == Step.DROPS_WAIT or step == Step.DROPS_FLOW:
        list_drops(rules, moves)
    elif step == Step.TAKE_CONTRACTS:
        list_contracts_on_offer(state, rules, moves)
    elif step == Step.DISCARD:
        list_discards(state.players[seat], rules, moves)
    elif step == Step.CHOOSE_SITE:
        list_constructions(state, rules, seat, moves)
    elif step == Step.CHOOSE_BUILDING:
        list_building_moves(state, rules, seat, moves)
    elif step == Step.PAY_FOR_TRIGGER:
        offer(moves, move_of(Move.PAY_FOR_TRIGGER, task.detail, 0, 0))
    elif step >= FIRST_EXPANSION_STEP:
        list_expansion_choices(state, rules, task, moves)
    else:
        list_draft(state, step, moves)
    if moves.count > 0 and may_decline(task):
        offer(moves, move_of(Move.DECLINE, 0, 0, 0))


@jit
def run_automatic_step(state: State, rules: Rules) -> None:
    step, seat, amount, detail = pop(state)
    if step == Step.NEXT_TURN:
        next_turn(state, rules)
    elif step == Step.ROTATE:
        rotate(state.players[seat], rules, amount)
    elif step == Step.TILE_EFFECT:
        resolve_tile_effect(state, rules, seat, rules.tiles[amount], detail)
    elif step == Step.START_ROUND:
        start_round(state, rules)
    elif step == Step.INCOME:
        collect_income(state, rules, seat)
    elif step == Step.FILL_HEADSTREAMS:
        fill_headstreams(state, rules)
    elif step == Step.WATER_FLOW:
        release_headstreams(state, rules)
    elif step == Step.SCORE_ROUND:
        score_round(state, rules)
    elif step == Step.END_ROUND:
        end_round(state, rules)
    elif step == Step.TURN_TILE:
        turn_tile(state, rules, seat)
    elif step == Step.SEAT_AUTOMAS:
        seat_automas(state, rules)
    elif step == Step.EVENT:
        resolve_event(state, rules, seat, amount, detail)
    elif step == Step.TRIGGER:
        fire(state, rules, seat, detail, amount)
    else:
        score_game(state, rules)


@jit
def run_step(state: State, rules: Rules, moves: Moves) -> None:
    """Run the top step, or list its moves if it has any. `moves` must be empty."""
    task = state.pending[state.depth - 1]
    if task.step >= FIRST_AUTOMATIC_STEP:
        run_automatic_step(state, rules)
        return
    moves.seat = task.seat
    if state.players[task.seat].is_automa:
        list_by_tiles(state, rules, task, moves)
    else:
        list_choices(state, rules, task, moves)
        if state.is_steered:
            list_by_tiles(state, rules, task, moves)
    if moves.count == 0:
        state.depth -= 1


@jit
def advance(state: State, rules: Rules, moves: Moves) -> None:
    moves.count = 0
    while moves.count == 0 and state.depth > 0 and not state.faulted:
        run_step(state, rules, moves)


@jit
def apply(state: State, rules: Rules, move: int) -> None:
    step, seat, amount, detail = pop(state)
    kind, first, second, third = parts_of(move)
    if kind == Move.PAY_FOR_TRIGGER:
        push(state, Step.TRIGGER, seat, amount, detail)
        return
    if step == Step.CHOOSE_SITE or step == Step.PRODUCE or kind >= FIRST_EXPANSION_MOVE:
        state.is_steered = False  # A11.7: the tiles have no say in what the action earns
    if kind == Move.FOLLOW_TILE:
        follow_tile(state, rules, seat, first, second, third)
    elif step == Step.ACTION or step == Step.CHOOSE_SITE or step == Step.CHOOSE_BUILDING:
        take_turn(state, rules, seat, move)
    elif step == Step.PAY:
        construct(state, rules, seat, detail, move)
    elif kind == Move.PRODUCE:
        produce(state, rules, seat, first, second, third, amount, step == Step.SECOND_PRODUCTION)
    elif kind == Move.FULFIL:
        fulfil(state, rules, seat, first, step, amount, detail)
    elif kind == Move.GAIN_MACHINES:
        gain_machines(state.players[seat], first, second)
    elif kind == Move.BUILD_FREE:
        build_free(state, rules, seat, first, second)
    elif kind == Move.DROP:
        place_drop(state, rules, seat, step, amount, first)
    elif kind == Move.TAKE_CONTRACT:
        take_contract(state, rules, seat, first, amount)
    elif kind == Move.DISCARD:
        discard(state, seat, first)
    elif kind == Move.DRAFT_PAIR:
        draft_pair(state, rules, seat, first)
    elif kind == Move.DRAFT_CONTRACT:
        draft_contract(state, seat, first)
    if kind >= FIRST_EXPANSION_MOVE or step == Step.PAY_FOR_BUILDING:
        apply_expansion_move(state, rules, seat, step, amount, detail, move)


@jit
def conclude(state: State, rules: Rules, outcome: Outcome) -> None:
    if state.faulted:
        outcome.ending = Ending.FAULT
    for seat in range(state.player_count):
        outcome.scores[seat] = state.players[seat].vp
        outcome.ranks[seat] = rank_of(state, seat)


@jit
def determinize(state: State, seat: int, key: int) -> None:
    """The order of the face-down piles, the Automa's among them, is all that a player cannot know (B1.7)."""
    state.shuffle_key = key
