"""Describes a decision to the student, with an option for each move that is worth a look."""

import numpy as np

from ....jit.primitives import bit, copy_into, first_numbers, has, jit, members, size
from ....jit.vectors import put
from ....model.forward_model import Moves
from ....network.student import GATES, Decision, Student, add_option, open_gates, score_options, take_in_position, take_in_setting
from ...abilities import is_copier
from ...board import basin_of, sites_in
from ...costs import machines_needed, site_fee, space_cost
from ...leeghwater.building_actions import access_cost
from ...moves import FIRST_EXPANSION_MOVE, Move, parts_of
from ...pending import Step
from ...rules import Rules, Space
from ...state import State
from ...terms import STRUCTURES, Effect, Objective, Structure
from ..energy import ENGINEERS_TO_PRODUCE
from ..leeghwater.choices import score_expansion_actions
from ..objective import analyse_objective
from ..position_analysis import analyse_position, stage_of
from ..records import Notes
from ..turn import ability_affects, list_after_copy
from ..weights import Weights
from .options import (
    CREDITS,
    DETAILS,
    ENGINEERS,
    IS_COPIED,
    describe_contract,
    describe_cost,
    describe_offers,
    describe_reward,
    describe_supplies,
)
from ..action_kinds import Action
from ..sites import NO_WORTH
from .position import describe_position, describe_setting
from .records import Gate, Kind, StudentNotes, Tag
from .sites import describe_patent, describe_piece
from .survey import MOST, survey_offers, survey_position, survey_sites
from .water import best_headstream, describe_drop, describe_production

PRICE_STEPS = 2
"""A price is an input in this many steps for each VP."""
PIECE_GATES = first_numbers(STRUCTURES) << Action.BASES
EXPANSION_GATES = 1 << Action.BUILDINGS | 1 << Action.WORKS | 1 << Gate.SERVICES | 1 << Gate.COPIES
_GATES = {
    Move.BANK: Action.BANK,
    Move.COPY_OFFICER: Gate.COPIES,
    Move.BUILD_BUILDING: Action.BUILDINGS,
    Move.BUILD_BUILDING_BY_COPY: Action.BUILDINGS,
    Move.USE_BUILDING: Gate.SERVICES,
    Move.COMPLETE_WORK: Action.WORKS,
    Move.BUILD: Action.BASES,
    Move.BUILD_BY_COPY: Action.BASES,
}
FIRST_GATES = np.array([_GATES.get(kind, 0) for kind in range(len(Move) + 1)])
"""A move of each kind is behind this gate, plus its structure or its space's office."""
SITELESS_STEPS = sum(1 << step for step in (Step.PRODUCE, Step.MAY_PRODUCE, Step.SECOND_PRODUCTION, Step.DROPS_WAIT, Step.DROPS_FLOW))


@jit
def _describe_construction(state: State, rules: Rules, notes: Notes, move: int, gate: int, index: int) -> None:
    own, (kind, structure, site, number) = notes.student, parts_of(move)
    player, tile = state.players[own.survey.seat], rules.tiles[structure if kind == Move.BUILD_FREE else number]
    engineers, fee, machines = 0, 0, 0
    if kind != Move.BUILD_FREE:
        (engineers, fee), machines = space_cost(player, rules, tile), machines_needed(player, rules, structure, site, tile)
    option, kept = add_option(own.decision, structure, gate, index), notes.analysis.seats[own.survey.seat]
    option.tag, is_wild = Tag.TILE_USED + tile.effect, (size(tile.builds) > 1) | (kind == Move.BUILD_BY_COPY)
    describe_cost(player, option, engineers, fee + site_fee(rules, structure, site, tile))
    describe_piece(state, rules, own, kept, option, structure, site, tile, machines, is_wild)


@jit
def _describe_space(state: State, rules: Rules, notes: StudentNotes, space: Space, gate: int, index: int) -> None:
    survey, reward = notes.survey, space.reward
    player, option = state.players[survey.seat], add_option(notes.decision, Kind.SUPPLIES, gate, index)
    describe_cost(player, option, space.engineers, space.credits)
    if space.produces:
        option.kind, source = Kind.TURBINE, survey.rivers.basins[basin_of(survey.best_conduit)]
        describe_production(state, rules, survey, option, source.dam, survey.best_conduit, source.drops, space.modifier, False)
    elif space.take_contracts:
        option.kind = Kind.CONTRACTS
        describe_offers(player, rules, survey, option, space.take_contracts)
    elif space.take_patent:
        number = state.patents[space.take_patent - 1]
        option.kind, option.tag = Kind.PATENT, Tag.TILE_BOUGHT + rules.tiles[number].effect
        describe_patent(state, rules, survey, option, number)
    elif reward.drops_wait | reward.drops_flow:
        option.kind, waits = Kind.WATER, reward.drops_flow == 0
        headstream = best_headstream(state, rules, survey, waits)
        describe_drop(state, rules, survey, option, headstream, reward.drops_wait + reward.drops_flow, waits)
    else:
        describe_reward(player, rules, survey, option, reward)


@jit
def _describe_expansion_action(state: State, rules: Rules, notes: StudentNotes, move: int, price: float, gate: int, index: int) -> None:
    """The expansion's actions are too various for a few counts, so the heuristic's price is their chief input."""
    player, (kind, number, second, third) = state.players[notes.survey.seat], parts_of(move)
    expansion, steps = rules.leeghwater, int(PRICE_STEPS * max(-1.0 * MOST, min(price, 2.0 * MOST)))
    option = add_option(notes.decision, Kind.WORK, gate, index)
    if kind == Move.COMPLETE_WORK:
        work, reward = expansion.works[number], expansion.works[number].reward.basic
        describe_cost(player, option, expansion.work_engineers, 0)
        put(option.inputs, DETAILS, (steps, work.excavators, work.mixers, second, reward.vp, int(reward.size)))
        return
    building = expansion.buildings[number]
    option.kind, option.tag, reward = Kind.SERVICE, Tag.BUILDING + building.action, building.reward.basic
    if kind == Move.USE_BUILDING:
        engineers, credits = access_cost(player, rules, building, second)
    else:
        option.kind, (engineers, credits) = Kind.BUILDING, space_cost(player, rules, rules.tiles[third])
        credits += expansion.building_spaces[second].fee
    describe_cost(player, option, engineers, credits)
    put(option.inputs, DETAILS, (steps, building.excavators, building.mixers, building.vp, reward.vp, int(reward.size)))


@jit
def _gate_of(rules: Rules, move: int) -> int:
    kind, first, _, _ = parts_of(move)
    if kind == Move.USE_SPACE:
        return rules.spaces[first].office
    return FIRST_GATES[kind] + first * (FIRST_GATES[kind] == Action.BASES)


@jit
def _find_gates(rules: Rules, notes: StudentNotes, moves: Moves) -> int:
    """Note where each gate's moves start, and return the mask of the gates that have any."""
    gates = 0
    for index in range(moves.count - 1, -1, -1):
        gate = _gate_of(rules, moves.items[index])
        notes.ends[GATES if has(gates, gate) else gate] = index + 1
        notes.starts[gate], gates = index, gates | bit(gate)
    return gates


@jit
def _describe_actions(state: State, rules: Rules, weights: Weights, notes: Notes, moves: Moves, gates: int) -> None:
    """Pass over the moves that another does as well for less: by a dearer space, or by a wild tile."""
    own, player = notes.student, state.players[notes.student.survey.seat]
    to_bank = player.engineers if player.engineers <= ENGINEERS_TO_PRODUCE else rules.bank_min_engineers
    if rules.has_leeghwater and gates & EXPANSION_GATES:
        stage = weights.stages[stage_of(state, rules)]
        score_expansion_actions(state, rules, stage, notes.analysis, notes.payments, moves, 0.0)
    if gates & PIECE_GATES:
        analyse_objective(state, rules, weights.stages[stage_of(state, rules)], notes.analysis, own.survey.seat)
    for gate in members(gates & ~bit(Gate.COPIES)):
        plain_sites = 0
        for index in range(own.starts[gate], own.ends[gate]):
            move = moves.items[index]
            if _gate_of(rules, move) != gate:
                continue
            kind, first, second, third = parts_of(move)
            if kind == Move.USE_SPACE:
                if state.free_spaces & rules.spaces[first].dominated_by == 0:
                    _describe_space(state, rules, own, rules.spaces[first], gate, index)
            elif kind == Move.BUILD or kind == Move.BUILD_BY_COPY:
                site = bit(second) * (rules.tiles[third].effect == Effect.NONE)
                if plain_sites & site == 0:
                    _describe_construction(state, rules, notes, move, gate, index)
                plain_sites |= site
            elif kind >= FIRST_EXPANSION_MOVE:
                _describe_expansion_action(state, rules, own, move, moves.scores[index], gate, index)
            elif kind == Move.PASS or first == to_bank:
                option = add_option(own.decision, Kind.BANK if first else Kind.NOTHING, gate, index)
                describe_cost(player, option, first, -first * rules.bank_credits)


@jit
def _describe_copy(state: State, rules: Rules, weights: Weights, notes: Notes, officer: int, index: int) -> None:
    """Mahiri's copy has an option for each action that it would improve."""
    decision, player = notes.student.decision, state.players[notes.student.survey.seat]
    first, space = decision.count, rules.officers[player.officer].spaces[player.copies]
    list_after_copy(state, rules, notes, notes.student.survey.seat, officer)
    gates = _find_gates(rules, notes.student, notes.simulated_moves)
    _describe_actions(notes.simulated_state, rules, weights, notes, notes.simulated_moves, gates)
    for place in range(first, decision.count):
        option = decision.options[place]
        option.index, option.inputs[IS_COPIED] = index, 1
        option.inputs[ENGINEERS] += space.engineers
        option.inputs[CREDITS] += space.fee


@jit
def _keep_changed(state: State, rules: Rules, decision: Decision, moves: Moves) -> None:
    """After a copy, keep the options that it improves, if there are any."""
    kept = 0
    for place in range(decision.count):
        if ability_affects(state, rules, moves.seat, moves.items[decision.options[place].index]):
            copy_into(decision.options[kept], decision.options[place])
            kept += 1
    decision.count = kept or decision.count


@jit
def _describe_turn(state: State, rules: Rules, weights: Weights, notes: Notes, student: Student, moves: Moves) -> None:
    player, decision = state.players[moves.seat], notes.student.decision
    gates = _find_gates(rules, notes.student, moves)
    has_copied = player.acting_officer != player.officer
    if not has_copied:
        gates = open_gates(student, decision, gates, gates & ~bit(Gate.COPIES))
    if rules.has_leeghwater and gates & EXPANSION_GATES:
        analyse_position(state, rules, weights, notes.analysis, moves.seat, Step.ACTION)
    _describe_actions(state, rules, weights, notes, moves, gates)
    if has_copied:
        _keep_changed(state, rules, decision, moves)
    for index in range(notes.student.starts[Gate.COPIES], moves.count if has(gates, Gate.COPIES) else 0):
        kind, officer, _, _ = parts_of(moves.items[index])
        if kind == Move.COPY_OFFICER:
            _describe_copy(state, rules, weights, notes, officer, index)


@jit
def _describe_choice(state: State, rules: Rules, notes: Notes, move: int, index: int) -> None:
    survey, task, (kind, first, second, third) = notes.student.survey, state.pending[state.depth - 1], parts_of(move)
    if kind == Move.BUILD_FREE:
        _describe_construction(state, rules, notes, move, Gate.OTHER, index)
        return
    player, option = state.players[survey.seat], add_option(notes.student.decision, Kind.NOTHING, Gate.OTHER, index)
    describe_cost(player, option, 0, third * (kind == Move.PAY))
    if kind == Move.PRODUCE:
        option.kind, is_second = Kind.PRODUCTION, task.step == Step.SECOND_PRODUCTION
        describe_production(state, rules, survey, option, first, second, third, task.amount, is_second)
    elif kind == Move.DROP:
        option.kind = Kind.DROP
        describe_drop(state, rules, survey, option, first, task.amount, task.step == Step.DROPS_WAIT)
    elif kind == Move.GAIN_MACHINES or kind == Move.PAY:
        option.kind, sign = (Kind.PAYMENT, -1) if kind == Move.PAY else (Kind.MACHINES, 1)
        describe_supplies(player, rules, survey, option, sign * first, sign * second, int(kind == Move.PAY))
    elif kind != Move.DECLINE:
        option.kind = Kind.FULFIL if kind == Move.FULFIL else Kind.TAKE if kind == Move.TAKE_CONTRACT else Kind.DISCARD
        describe_contract(player, rules, survey, option, first)


@jit
def score_by_student(state: State, rules: Rules, weights: Weights, notes: Notes, student: Student, moves: Moves) -> bool:
    """Return False to leave the moves to the heuristic's prices: in the draft, and the Automa's and the expansion's choices."""
    step, seat, own = state.pending[state.depth - 1].step, moves.seat, notes.student
    is_obvious = step == Step.FULFIL and moves.count == len((Move.FULFIL, Move.DECLINE))
    if is_obvious or step >= Step.DRAFT_PAIR or state.is_steered or state.players[seat].is_automa:
        return False
    if own.rounds[seat] != state.round:
        own.rounds[seat] = state.round
        describe_setting(state, rules, seat, own.settings[seat])
        take_in_setting(student, own.settings[seat])
    survey_position(state, rules, own, seat)
    if not has(SITELESS_STEPS, step):
        survey_sites(state, rules, own.survey)
    if step == Step.BUILD_FREE:
        analyse_objective(state, rules, weights.stages[stage_of(state, rules)], notes.analysis, seat)
    if step == Step.ACTION:
        survey_offers(state, rules, own.survey)
        describe_position(state, rules, own.survey, own.decision)
    take_in_position(student, own.settings[seat], own.decision, step == Step.ACTION)
    if step == Step.ACTION:
        _describe_turn(state, rules, weights, notes, student, moves)
    else:
        for index in range(moves.count):
            _describe_choice(state, rules, notes, moves.items[index], index)
    for index in range(moves.count):
        moves.scores[index] = NO_WORTH
    score_options(student, own.decision, moves)
    return True
