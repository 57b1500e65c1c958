"""Describes a decision to the student, with an option for each move that is worth a look."""

import numpy as np

from ....jit.primitives import bit, copy_into, first_numbers, has, jit, members, size
from ....jit.vectors import put
from ....model.forward_model import Moves
from ....network.student import (
    Decision,
    Student,
    add_option,
    open_gates,
    score_options,
    take_in_position,
    take_in_setting,
)
from ...board import basin_of
from ...costs import machines_needed, site_fee, space_cost
from ...leeghwater.building_actions import access_cost
from ...moves import FIRST_EXPANSION_MOVE, Move, parts_of
from ...pending import Step
from ...rules import Rules, Space
from ...state import State
from ...terms import STRUCTURES, Objective, Office, Structure
from ..action_kinds import Action
from ..contracts import is_lone_contract
from ..leeghwater.choices import score_expansion_actions
from ..objective import analyse_objective
from ..position_analysis import analyse_position, stage_of
from ..records import Notes
from ..sites import NO_WORTH
from ..triggers import add_trigger_worths, has_stake
from ..turn import ability_affects, engineers_to_bank, list_after_copy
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
from .position import describe_position, describe_setting
from .records import Gate, Kind, MoveIndex, StudentNotes, Tag
from .sites import OBJECTIVE_AT, OBJECTIVE_STEPS, describe_patent, describe_piece
from .surplus import (
    LOGIT_PER_VP,
    add_surplus,
    lean_gates,
    lean_to_triggers,
    piece_surplus,
    resource_surplus,
    space_surplus,
)
from .survey import MOST, survey_offers, survey_position, survey_sites
from .water import best_headstream, describe_drop, describe_production

PRICE_STEPS = 2
"""A price is an input in this many steps for each VP."""
PIECE_GATES = first_numbers(STRUCTURES) << Action.BASES
EXPANSION_GATES = 1 << Action.BUILDINGS | 1 << Action.WORKS | 1 << Gate.SERVICES
LAST_GATES = EXPANSION_GATES | 1 << Action.BANK | 1 << Gate.OTHER
CONSTRUCTIONS = 1 << Move.BUILD | 1 << Move.BUILD_BY_COPY
_LATER_GATES: dict[int, int] = {
    Move.BANK: Action.BANK,
    Move.COPY_OFFICER: Gate.COPIES,
    Move.BUILD_BUILDING: Action.BUILDINGS,
    Move.BUILD_BUILDING_BY_COPY: Action.BUILDINGS,
    Move.USE_BUILDING: Gate.SERVICES,
    Move.COMPLETE_WORK: Action.WORKS,
}
LATER_GATES = np.array([_LATER_GATES.get(kind, Gate.OTHER) for kind in range(len(Move) + 1)], np.int64)
"""This has the gate of each kind of move that is listed after the spaces."""
OFFICES = len(Office)
SITELESS_STEPS = sum(
    1 << step for step in (Step.PRODUCE, Step.MAY_PRODUCE, Step.SECOND_PRODUCTION, Step.DROPS_WAIT, Step.DROPS_FLOW)
)


@jit
def _describe_construction(state: State, rules: Rules, notes: Notes, move: int, gate: int, index: int) -> None:
    own, (kind, structure, site, number) = notes.student, parts_of(move)
    player, tile = state.players[own.survey.seat], rules.tiles[structure if kind == Move.BUILD_FREE else number]
    engineers, fee, machines = 0, 0, 0
    if kind != Move.BUILD_FREE:
        (engineers, fee), machines = (
            space_cost(player, rules, tile),
            machines_needed(player, rules, structure, site, tile),
        )
    option, kept = add_option(own.decision, structure, gate, index), notes.analysis.seats[own.survey.seat]
    option.tag, is_wild = Tag.TILE_USED + tile.effect, (size(tile.builds) > 1) | (kind == Move.BUILD_BY_COPY)
    describe_cost(player, option, engineers, fee + site_fee(rules, structure, site, tile))
    describe_piece(state, rules, own, kept, option, structure, site, tile, machines, is_wild)


@jit
def _describe_space(state: State, rules: Rules, notes: StudentNotes, space: Space, index: int) -> None:
    survey, reward = notes.survey, space.reward
    player, option = state.players[survey.seat], add_option(notes.decision, Kind.SUPPLIES, space.office, index)
    describe_cost(player, option, space.engineers, space.credits)
    if space.produces:
        option.kind, source = Kind.TURBINE, survey.rivers.basins[basin_of(survey.best_conduit)]
        describe_production(
            state, rules, survey, option, source.dam, survey.best_conduit, source.drops, space.modifier, False
        )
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
def _describe_expansion_action(
    state: State, rules: Rules, notes: StudentNotes, move: int, price: float, gate: int, index: int
) -> None:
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
def _index_moves(rules: Rules, moves: Moves, found: MoveIndex) -> int:
    """Return the mask of the gates that have moves."""
    index, gates, spaces = 0, 0, 0
    while index < moves.count and has(CONSTRUCTIONS, parts_of(moves.items[index])[0]):
        structure, index = parts_of(moves.items[index])[1], index + 1
        found.ends[structure], gates = index, gates | bit(Action.BASES + structure)
    found.spaces_start = index
    while index < moves.count and parts_of(moves.items[index])[0] == Move.USE_SPACE:
        spaces, index = spaces | bit(parts_of(moves.items[index])[1]), index + 1
    found.spaces = spaces
    for office in range(OFFICES):
        gates |= (spaces & rules.office_spaces[office] != 0) << office
    for later in range(index, moves.count):
        gates |= bit(LATER_GATES[parts_of(moves.items[later])[0]])
    return gates


@jit
def _describe_constructions(state: State, rules: Rules, notes: Notes, moves: Moves, structure: int) -> None:
    """Pass over a tile with no effect where an earlier one serves, and a powerhouse's dearer site in the same basin."""
    is_red = rules.objectives[state.objective].counts == Objective.RED_SITES
    start, plain_sites, last = notes.student.index.ends[structure], 0, 0
    while start > 0 and parts_of(moves.items[start - 1])[1] == structure:
        start -= 1
    for index in range(start, notes.student.index.ends[structure]):
        _, _, site, tile = parts_of(moves.items[index])
        plain, fees = bit(site) * (rules.tiles[tile].effect | rules.tile_triggers[tile] == 0), rules.sites[structure]
        is_dearer = (last < site) & (basin_of(last) == basin_of(site)) & (fees[last].fee <= fees[site].fee)
        if plain_sites & plain == 0 and not (structure == Structure.POWERHOUSE and is_dearer and not is_red):
            _describe_construction(state, rules, notes, moves.items[index], Action.BASES + structure, index)
        plain_sites, last = plain_sites | plain, site


@jit
def _add_surpluses(state: State, rules: Rules, weights: Weights, notes: StudentNotes, moves: Moves, first: int) -> None:
    """Add those of pieces, spaces and credits to the options from `first` on."""
    player, stage = state.players[notes.survey.seat], weights.stages[stage_of(state, rules)]
    for place in range(first, notes.decision.count):
        option = notes.decision.options[place]
        kind, number, _, _ = parts_of(moves.items[option.index])
        total = -option.inputs[CREDITS] * resource_surplus(rules, stage.credit)
        if option.kind < STRUCTURES:
            objective = option.inputs[OBJECTIVE_AT] / OBJECTIVE_STEPS
            total += piece_surplus(state, rules, stage, player, option.kind, objective)
        elif kind == Move.USE_SPACE:
            total += rules.surplus.spaces[number] + space_surplus(
                state, rules, stage, notes.survey, rules.spaces[number]
            )
        add_surplus(option, total)


@jit
def _describe_actions(state: State, rules: Rules, weights: Weights, notes: Notes, moves: Moves, gates: int) -> None:
    """Pass over a space while a cheaper one is free, and over all but one sum for the bank."""
    own, player, stage = notes.student, state.players[notes.student.survey.seat], weights.stages[stage_of(state, rules)]
    first = own.decision.count
    if gates & PIECE_GATES:
        analyse_objective(state, rules, stage, notes.analysis, own.survey.seat)
    for gate in members(gates & PIECE_GATES):
        _describe_constructions(state, rules, notes, moves, gate - Action.BASES)
    spaces = 0
    for office in range(OFFICES):
        spaces |= rules.office_spaces[office] * has(gates, office)
    for number in members(spaces & own.index.spaces):
        if state.free_spaces & rules.spaces[number].dominated_by == 0:
            index = own.index.spaces_start + size(own.index.spaces & first_numbers(number))
            _describe_space(state, rules, own, rules.spaces[number], index)
    if rules.has_leeghwater and gates & EXPANSION_GATES:
        score_expansion_actions(state, rules, stage, notes.analysis, notes.payments, moves, 0.0)
    for index in range(own.index.spaces_start + size(own.index.spaces), moves.count if gates & LAST_GATES else 0):
        kind, engineers, _, _ = parts_of(moves.items[index])
        gate = LATER_GATES[kind]
        if kind >= FIRST_EXPANSION_MOVE and has(gates, gate):
            _describe_expansion_action(state, rules, own, moves.items[index], moves.scores[index], gate, index)
        elif (kind == Move.PASS or (kind == Move.BANK and engineers == engineers_to_bank(player, rules))) and has(
            gates, gate
        ):
            option = add_option(own.decision, Kind.BANK if engineers else Kind.NOTHING, gate, index)
            describe_cost(player, option, engineers, -engineers * rules.bank_credits)
    if rules.surplus.is_any:
        _add_surpluses(state, rules, weights, own, moves, first)


@jit
def _describe_copy(state: State, rules: Rules, weights: Weights, notes: Notes, officer: int, index: int) -> None:
    """Mahiri's copy has an option for each action that it would improve."""
    decision, player = notes.student.decision, state.players[notes.student.survey.seat]
    first, space = decision.count, rules.officers[player.officer].spaces[player.copies]
    list_after_copy(state, rules, notes, notes.student.survey.seat, officer)
    gates = _index_moves(rules, notes.simulated_moves, notes.student.index)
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
def _describe_turn(
    state: State, rules: Rules, weights: Weights, notes: Notes, student: Student, is_thorough: bool, moves: Moves
) -> None:
    player, decision = state.players[moves.seat], notes.student.decision
    gates = _index_moves(rules, moves, notes.student.index)
    has_copied = player.acting_officer != player.officer
    if rules.surplus.is_any or rules.trigger_count > 0:
        lean_gates(state, rules, weights.stages[stage_of(state, rules)], notes.student)
        lean_to_triggers(state, rules, weights.stages[stage_of(state, rules)], notes.student, moves)
    if not (has_copied or is_thorough or rules.has_leeghwater):  # The gates know too little of the expansion.
        gates = open_gates(student, decision, gates, gates & ~bit(Gate.COPIES))
    if rules.has_leeghwater and gates & (EXPANSION_GATES | bit(Gate.COPIES)):
        analyse_position(state, rules, weights, notes.analysis, moves.seat, Step.ACTION)
    _describe_actions(state, rules, weights, notes, moves, gates)
    if has_copied:
        _keep_changed(state, rules, decision, moves)
    for index in range(moves.count if has(gates, Gate.COPIES) else 0):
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
def score_by_student(
    state: State, rules: Rules, weights: Weights, notes: Notes, student: Student, is_thorough: bool, moves: Moves
) -> bool:
    """Return False to leave the moves to their prices: in the draft, and in the Automa's and the expansion's steps."""
    step, seat, own = state.pending[state.depth - 1].step, moves.seat, notes.student
    is_obvious = is_lone_contract(step, moves)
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
        _describe_turn(state, rules, weights, notes, student, is_thorough, moves)
    else:
        for index in range(moves.count):
            _describe_choice(state, rules, notes, moves.items[index], index)
        if rules.surplus.is_any:
            _add_surpluses(state, rules, weights, own, moves, 0)
    for index in range(moves.count):
        moves.scores[index] = NO_WORTH
    score_options(student, own.decision, moves)
    if has_stake(state, rules, seat):
        add_trigger_worths(state, rules, weights.stages[stage_of(state, rules)], moves, LOGIT_PER_VP)
    return own.decision.count > 0
