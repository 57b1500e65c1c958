"""A move as `expert`'s network sees it: what it costs, what it gives, and what the heuristic's analysis says of it."""

from ...jit.primitives import copy_into, has, jit, members, size
from ...model.forward_model import Moves
from ..actions import copy_officer
from ..board import basin_of, dams_in
from ..costs import machines_needed, site_fee, space_cost, takes_excavators
from ..leeghwater.building_actions import access_cost
from ..limits import CONTRACT_BITS, MAX_PLAYERS
from ..moves import FIRST_EXPANSION_MOVE, PART_MASK, SECOND_PART, Move, parts_of
from ..pending import Step
from ..production import production_amount
from ..rules import Reward, Rules, Space, Technology
from ..scoring import bonus_vp, ranking_vp
from ..state import Player, State
from ..terms import NEUTRAL, OFF_MAP, STRUCTURES, ContractKind, Effect, Objective, Structure
from ..water import room_in
from .action_kinds import Action, actions_of
from .construction import after_effect_worth, gross_worth, new_powers, rough_cost
from .contracts import contract_worth, is_lone_contract, taking_worth
from .energy import goal_worth
from .inputs import Catch, MoveInputs, SiteInputs
from .objective import bases_linked_by
from .observation import next_income, reach_of
from .position_analysis import stage_of
from .records import Analysis, Forecast, Notes
from .sites import NO_WORTH
from .triggers import add_trigger_worths, has_stake
from .turn import space_worth
from .weights import StageWeights, Weights

LEFT_TO_HEURISTIC = sum(
    1 << step
    for step in (Step.DRAFT_PAIR, Step.DRAFT_CONTRACT, Step.CHOOSE_SITE, Step.CHOOSE_BUILDING, Step.PAY_FOR_TRIGGER)
)


@jit
def _net_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, move: int) -> float:
    _, structure, site, number = parts_of(move)
    gross = gross_worth(state, rules, weights, view, structure, site, rules.tiles[number])
    return gross - rough_cost(state.players[view.seat], rules, weights, view, structure, site, rules.tiles[number])


@jit
def _price_other_sites(state: State, rules: Rules, weights: StageWeights, view: Analysis, moves: Moves, at: int) -> int:
    """Of the run of constructions that starts here, the heuristic scored only the best. Return where the run ends."""
    stop, best, run = at, at, moves.items[at] & ~(PART_MASK << SECOND_PART)
    while stop < moves.count and moves.items[stop] & ~(PART_MASK << SECOND_PART) == run:
        best, stop = stop if moves.scores[stop] > moves.scores[best] else best, stop + 1
    if stop > at + 1 and moves.scores[best] > NO_WORTH:
        shared = moves.scores[best] - _net_worth(state, rules, weights, view, moves.items[best])
        for index in range(at, stop):
            if moves.scores[index] == NO_WORTH:
                moves.scores[index] = shared + _net_worth(state, rules, weights, view, moves.items[index])
    return stop


@jit
def prepare_moves(state: State, rules: Rules, all_weights: Weights, notes: Notes, moves: Moves) -> bool:
    step = state.pending[state.depth - 1].step
    is_obvious = is_lone_contract(step, moves)
    if is_obvious or has(LEFT_TO_HEURISTIC, step) or state.is_steered or state.players[moves.seat].is_automa:
        return False
    weights, view, index = all_weights.stages[stage_of(state, rules)], notes.analysis, 0
    is_repriced = step == Step.ACTION and has_stake(state, rules, moves.seat)
    if is_repriced:  # The moves that are priced below must have the triggers' worth too.
        add_trigger_worths(state, rules, weights, moves, -1.0)
    while index < moves.count and step == Step.ACTION:
        kind, number, _, _ = parts_of(moves.items[index])
        if kind == Move.BUILD or kind == Move.BUILD_BY_COPY:
            index = _price_other_sites(state, rules, weights, view, moves, index)
            continue
        if kind == Move.COPY_OFFICER:
            moves.scores[index] = notes.copies[number].worth
        elif kind == Move.USE_SPACE and moves.scores[index] == NO_WORTH:
            space = rules.spaces[number]
            if not space.produces and state.free_spaces & space.dominated_by == 0:
                moves.scores[index] = space_worth(state, rules, weights, view, space)
        index += 1
    if is_repriced:
        add_trigger_worths(state, rules, weights, moves, 1.0)
    return True


@jit
def _pay(player: Player, inputs: MoveInputs, engineers: int, credits: int, excavators: int, mixers: int) -> None:
    cost = inputs.cost
    cost.engineers, cost.engineers_left = engineers, player.engineers - engineers
    cost.credits, cost.credits_left = credits, player.credits - credits
    if excavators or mixers:
        cost.excavators, cost.excavators_left = excavators, player.excavators - excavators
        cost.mixers, cost.mixers_left = mixers, player.mixers - mixers


@jit
def _turn_wheel(player: Player, rules: Rules, inputs: MoveInputs, steps: int) -> None:
    for position in range(max(1, rules.wheel_segments - steps), rules.wheel_segments):
        inputs.gain.returned_machines += player.wheel[position].excavators + player.wheel[position].mixers
        inputs.gain.returned_tiles += size(player.wheel[position].tiles)


@jit
def _gain(player: Player, rules: Rules, inputs: MoveInputs, reward: Reward) -> None:
    gain = inputs.gain
    gain.vp, gain.credits, gain.energy, gain.steps = reward.vp, reward.credits, reward.energy, reward.rotate
    gain.excavators, gain.mixers, gain.machines = reward.excavators, reward.mixers, reward.machines
    gain.drops_wait, gain.drops_flow = reward.drops_wait, reward.drops_flow
    for structure in range(STRUCTURES):
        gain.free_structures += reward.free_sites[structure] != 0
    _turn_wheel(player, rules, inputs, reward.rotate)


@jit
def _describe_tile(inputs: MoveInputs, tile: Technology) -> None:
    inputs.effect[tile.effect], inputs.is_wild = tile.effect != Effect.NONE, size(tile.builds) > 1


@jit
def _describe_site(state: State, rules: Rules, view: Analysis, structure: int, site: int, seen: SiteInputs) -> None:
    player, basin = state.players[view.seat], basin_of(site)
    here, below = view.basins[basin], view.basins[rules.basins[basin].river_to]
    seen.worth, seen.piece_worth = view.site_worths[structure][site], view.pieces[structure]
    seen.bonus, seen.income = view.bonus[structure], next_income(player, rules, structure)
    seen.built, seen.has_fee = player.built[structure], rules.sites[structure][site].fee > 0
    seen.area[rules.basins[basin].area] = 1.0
    seen.outlet, seen.supply, seen.link, seen.rival_link = here.outlet, here.supply, here.link, here.rival_link
    seen.power_now, seen.power_soon = new_powers(state, rules, view, structure, site)
    counts = rules.objectives[state.objective].counts
    if counts == Objective.RED_SITES:
        seen.objective = seen.has_fee
    elif counts == Objective.LINKED_BASES:
        seen.objective = bases_linked_by(player, rules, structure, site)
    else:
        seen.objective = view.seats[view.seat].objective[basin]
    inflow = view.forecast.basins[basin].inflow
    if structure == Structure.CONDUIT:
        seen.value, below = rules.conduits[site].value, view.basins[rules.conduits[site].to]
    elif structure == Structure.POWERHOUSE:
        below = here
        for conduit in members(rules.basins[basin].inlets):
            seen.value = max(seen.value, rules.conduits[conduit].value * view.routes[conduit].conduit_chance)
            seen.water += view.basins[basin_of(conduit)].supply
    else:
        seen.water, seen.level, inflow = (
            view.forecast.dams[site].water,
            state.dams[site].level,
            view.forecast.dams[site].inflow,
        )
    seen.waiting, seen.later, seen.turbined = inflow.waiting, inflow.later, inflow.turbined
    seen.own_below, seen.rival_below = below.own_below, below.rival_below


@jit
def _describe_construction(state: State, rules: Rules, weights: StageWeights, notes: Notes, move: int) -> None:
    view, inputs = notes.analysis, notes.move_inputs
    player = state.players[view.seat]
    kind, structure, site, number = parts_of(move)
    _describe_site(state, rules, view, structure, site, inputs.site)
    if kind == Move.BUILD_FREE:
        _pay(player, inputs, 0, rules.sites[structure][site].fee, 0, 0)
        return
    tile = rules.tiles[number]
    engineers, fee = space_cost(player, rules, tile)
    machines = machines_needed(player, rules, structure, site, tile)
    excavators = machines * takes_excavators(structure)
    _pay(player, inputs, engineers, fee + site_fee(rules, structure, site, tile), excavators, machines - excavators)
    _turn_wheel(player, rules, inputs, 1)
    _describe_tile(inputs, tile)
    inputs.copies = kind == Move.BUILD_BY_COPY
    if tile.effect != Effect.NONE:
        inputs.effect_worth = after_effect_worth(state, rules, weights, view, tile, structure, site)


@jit
def _describe_yield(state: State, rules: Rules, view: Analysis, inputs: MoveInputs, power: int, modifier: int) -> None:
    player, seen = state.players[view.seat], inputs.production
    is_second = state.pending[state.depth - 1].step == Step.SECOND_PRODUCTION
    amount = max(0, production_amount(player, rules, power, modifier, is_second))
    seen.amount, seen.modifier, seen.contract_worth = amount, modifier, goal_worth(view, amount)
    seen.bonus_vp = bonus_vp(rules, state.round, player.energy + amount, view.full_bonus)
    seen.bonus_vp -= bonus_vp(rules, state.round, player.energy, view.full_bonus)
    seen.ranking_vp = -ranking_vp(state, rules, player.energy)
    ahead = 0
    for seat in range(state.player_count):
        ahead += seat != view.seat and state.players[seat].energy >= player.energy + amount
    seen.ranking_vp += rules.first_vp * (ahead == 0) + rules.second_vp * (ahead == 1)


@jit
def _follow_drop(
    state: State, rules: Rules, forecast: Forecast, seat: int, basin: int, waits: bool, catch: Catch
) -> None:
    """Note the dam that would hold one more drop from above this basin, where that is better than any noted so far."""
    while basin != OFF_MAP:
        for site in members(dams_in(state, basin)):
            dam, links = state.dams[site], forecast.basins[basin].links
            if room_in(state, rules, dam) > waits * forecast.dams[site].inflow.waiting:
                catch.own = max(catch.own, 1.0 * (dam.owner == seat))
                catch.own_link = max(catch.own_link, 1.0 * links[seat] * (dam.owner == seat))
                catch.neutral_link = max(catch.neutral_link, 1.0 * links[seat] * (dam.owner == NEUTRAL))
                for other in range(MAX_PLAYERS):
                    is_theirs = (other != seat) & ((dam.owner == other) | (dam.owner == NEUTRAL))
                    catch.rival_link = max(catch.rival_link, 1.0 * links[other] * is_theirs)
                return
        basin = rules.basins[basin].river_to


@jit
def _describe_space(state: State, rules: Rules, weights: StageWeights, notes: Notes, space: Space) -> None:
    view, inputs = notes.analysis, notes.move_inputs
    player = state.players[view.seat]
    _pay(player, inputs, space.engineers, space.credits, 0, 0)
    if space.produces:
        _describe_yield(state, rules, view, inputs, view.power_now, space.modifier)
    elif space.take_contracts:
        inputs.gain.contracts = space.take_contracts
        inputs.gain.contracts_worth = taking_worth(state, rules, weights, view, space.take_contracts)
    elif space.take_patent:
        _describe_patent(rules, inputs, state.patents[space.take_patent - 1])
    else:
        _gain(player, rules, inputs, space.reward)
        waits = space.reward.drops_wait > 0
        for headstream in range(rules.headstream_count if waits or space.reward.drops_flow else 0):
            _follow_drop(state, rules, notes.outlook, view.seat, rules.headstreams[headstream], waits, inputs.catch)


@jit
def _describe_patent(rules: Rules, inputs: MoveInputs, number: int) -> None:
    _describe_tile(inputs, rules.tiles[number])
    for structure in members(rules.tiles[number].builds):
        inputs.action[Action.BASES + structure] = 1.0


@jit
def _describe_contract(state: State, rules: Rules, weights: StageWeights, notes: Notes, number: int) -> None:
    player, contract, inputs = state.players[notes.analysis.seat], rules.contracts[number], notes.move_inputs
    _gain(player, rules, inputs, contract.reward)
    inputs.need, inputs.is_national = contract.need, number >> CONTRACT_BITS == ContractKind.NATIONAL
    inputs.reach[reach_of(player, rules, notes.observation, contract.need)] = 1.0
    inputs.gain.contracts_worth = contract_worth(rules, weights, notes.analysis, number)


@jit
def _describe_expansion_move(player: Player, rules: Rules, inputs: MoveInputs, move: int) -> None:
    kind, number, second, third = parts_of(move)
    if kind == Move.COMPLETE_WORK or kind == Move.BUY_WORK:
        work, is_paid = rules.leeghwater.works[number], kind == Move.COMPLETE_WORK
        _pay(
            player,
            inputs,
            rules.leeghwater.work_engineers * is_paid,
            0,
            work.excavators * is_paid,
            work.mixers * is_paid,
        )
        _gain(player, rules, inputs, work.reward.basic)
        inputs.copies, inputs.production.amount = second, work.reward.contract_energy
    elif kind == Move.USE_BUILDING:
        building = rules.leeghwater.buildings[number]
        engineers, credits = access_cost(player, rules, building, second)
        _pay(player, inputs, engineers, credits, 0, 0)
        _gain(player, rules, inputs, building.reward.basic)
        inputs.building_action[building.action] = 1.0
    elif kind == Move.BUILD_BUILDING or kind == Move.BUILD_BUILDING_BY_COPY:
        building = rules.leeghwater.buildings[number]
        engineers, fee = space_cost(player, rules, rules.tiles[third])
        fee += rules.leeghwater.building_spaces[second].fee
        _pay(player, inputs, engineers, fee, building.excavators, building.mixers)
        _turn_wheel(player, rules, inputs, 1)
        _describe_tile(inputs, rules.tiles[third])
        inputs.gain.vp, inputs.site.income = building.vp, building.reward.basic.size
        inputs.building_action[building.action] = 1.0
    elif kind == Move.TAKE_PATENT or kind == Move.RECOVER_TILE:
        _describe_patent(rules, inputs, number)
    elif kind == Move.RECOVER_MACHINES:
        inputs.gain.excavators, inputs.gain.mixers = second, third


@jit
def _describe(state: State, rules: Rules, all_weights: Weights, notes: Notes, move: int) -> None:
    """It reads only the parts of the analysis that `analyse_position` works out for the step."""
    weights, view, inputs = all_weights.stages[stage_of(state, rules)], notes.analysis, notes.move_inputs
    player, task = state.players[view.seat], state.pending[state.depth - 1]
    kind, first, second, third = parts_of(move)
    for action in members(actions_of(state, rules, move)):
        inputs.action[action] = 1.0
    if kind == Move.BUILD or kind == Move.BUILD_BY_COPY or kind == Move.BUILD_FREE:
        _describe_construction(state, rules, weights, notes, move)
    elif kind == Move.USE_SPACE:
        _describe_space(state, rules, weights, notes, rules.spaces[first])
    elif kind == Move.BANK:
        _pay(player, inputs, first, 0, 0, 0)
        inputs.gain.credits = first * rules.bank_credits
    elif kind == Move.PAY:
        _pay(player, inputs, 0, third, first, second)
    elif kind == Move.PRODUCE:
        _describe_yield(state, rules, view, inputs, third * rules.conduits[second].value, task.amount)
        _pay(player, inputs, 0, third * rules.conduit_fee_credits * (state.conduit_owners[second] != view.seat), 0, 0)
        _follow_drop(state, rules, notes.outlook, view.seat, rules.conduits[second].to, False, inputs.catch)
        inputs.production.drops, inputs.production.drops_left = third, state.dams[first].drops - third
        inputs.production.is_neutral = state.dams[first].owner == NEUTRAL
    elif kind == Move.DROP:
        waits = task.step == Step.DROPS_WAIT
        _follow_drop(state, rules, notes.outlook, view.seat, rules.headstreams[first], waits, inputs.catch)
    elif kind == Move.FULFIL or kind == Move.TAKE_CONTRACT or kind == Move.DISCARD:
        _describe_contract(state, rules, weights, notes, first)
    elif kind == Move.GAIN_MACHINES:
        _pay(player, inputs, 0, 0, -first, -second)
    elif kind >= FIRST_EXPANSION_MOVE:
        _describe_expansion_move(player, rules, inputs, move)
    else:
        inputs.declines = kind != Move.COPY_OFFICER


@jit
def describe_move(state: State, rules: Rules, all_weights: Weights, notes: Notes, move: int) -> None:
    """Mahiri's copy is described by the best action that it allows, with the copy's cost added."""
    kind, officer, _, _ = parts_of(move)
    position, inputs, player = state, notes.move_inputs, state.players[notes.analysis.seat]
    if kind == Move.COPY_OFFICER and notes.copies[officer].worth != NO_WORTH:
        position, move = notes.simulated_state, notes.copies[officer].action
        copy_into(position, state)
        copy_officer(position.players[notes.analysis.seat], rules, officer)
    _describe(position, rules, all_weights, notes, move)
    if kind == Move.COPY_OFFICER:
        inputs.copies_officer = 1.0
        inputs.cost.engineers += rules.officers[player.officer].spaces[player.copies].engineers
        inputs.cost.credits += rules.officers[player.officer].spaces[player.copies].fee
