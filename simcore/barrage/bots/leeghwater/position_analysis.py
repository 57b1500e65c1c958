"""The expansion's part of the position analysis: its prices, the private buildings, and the works on show."""

from ....jit.primitives import bit, has, jit, members, size
from ...leeghwater.buildings import open_building_spaces, open_buildings
from ...leeghwater.works import has_machines_for, works_on_show
from ...rules import Building, ExpansionReward, Rules
from ...state import State
from ...terms import NO_WORK, STRUCTURES, Ability, Bonus, BuildingAction, Structure
from ...wheel import tiles_on_wheel
from ..contracts import free_structures_worth
from ..records import Analysis
from ..resources import income_worth, plain_worth
from ..weights import StageWeights

USUAL_WORK = 3
"""About how many machines an external work costs."""
LARGE_NEED = 10
"""About the most that a contract in hand needs."""


@jit
def later_use_worth(weights: StageWeights, view: Analysis, building: Building) -> float:
    """The worth of one use of a private building in an ordinary position, before the cost of its engineers."""
    expansion, full_reward, reward = view.expansion, building.reward, building.reward.basic
    worth = expansion.later_service[building.action]
    if building.action == BuildingAction.PRODUCE:
        worth += building.amount * expansion.later_energy
    elif building.action == BuildingAction.DROP_ON_DAM:
        worth *= building.amount
    elif building.action == BuildingAction.RECOVER_MACHINES:
        worth /= building.amount
    elif building.action == BuildingAction.BUY_EXTERNAL_WORK:
        worth += view.bonus[Bonus.EXTERNAL_WORKS] - building.amount * USUAL_WORK * view.credit
    for structure in range(STRUCTURES):
        worth += (reward.free_sites[structure] != 0) * (view.pieces[structure] + weights.free_site[structure])
    return (
        worth
        + income_worth(weights, view, reward)
        + reward.credits * expansion.later_credit
        + reward.energy * expansion.later_energy
        + (reward.excavators + reward.mixers + reward.machines) * expansion.later_machine
        + full_reward.contract_energy * expansion.later_contract_energy
        + min(full_reward.fulfil_max, LARGE_NEED) / LARGE_NEED * expansion.later_fulfilment
        + full_reward.advanced_tiles * expansion.later_patent
        - (building.price + building.first_space.fee) * view.credit
    )


@jit
def analyse_buildings(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    """Value a piece at each private building that the bot could still activate."""
    player, expansion = state.players[view.seat], view.expansion
    has_extra_use = rules.officers[player.officer].ability == Ability.EXTRA_BUILDING_USE
    uses = max(0.0, expansion.uses) * (1 + has_extra_use * expansion.extra_uses)
    uses /= 1 + abs(expansion.own_buildings) * size(player.buildings)
    view.open_buildings, view.building_tiles = 0, rules.leeghwater.building_tiles
    for number in members(open_buildings(state, rules, view.seat)):
        building, plan = rules.leeghwater.buildings[number], view.buildings[number]
        fee = -1
        for space in members(open_building_spaces(state, rules, number)):
            listed = rules.leeghwater.building_spaces[space].fee
            fee = listed if fee < 0 else min(fee, listed)
        if fee < 0:
            continue
        rivals = size(state.expansion_board.taken_spaces[number]) + has(
            state.expansion_board.first_spaces_closed, number
        )
        plan.excavators, plan.mixers = building.excavators, building.mixers
        plan.use = later_use_worth(weights, view, building)
        gain = max(0.0, plan.use - building.first_space.engineers * expansion.later_engineer)
        plan.worth = expansion.building + view.building_bias + view.bonus[Bonus.BUILDINGS]
        plan.worth += expansion.building_vp * building.vp + gain * uses / (1 + abs(expansion.rival_users) * rivals)
        cost = building.excavators * expansion.tied_excavator + building.mixers * expansion.tied_mixer
        plan.prospect = expansion.building_prospect * (plan.worth - cost - fee * view.credit)
        view.open_buildings |= bit(number)


@jit
def analyse_works(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    """Value each work on show roughly, in order to weigh the machines and wheel steps that it needs."""
    expansion, view.open_works = view.expansion, 0
    for slot in range(rules.leeghwater.work_slots):
        if state.expansion_board.works[slot] == NO_WORK:
            continue
        work, plan = rules.leeghwater.works[state.expansion_board.works[slot]], view.works[slot]
        worth = expansion.work + view.work_bias + view.bonus[Bonus.EXTERNAL_WORKS]
        worth += plain_worth(weights, view, work.reward.basic) + work.reward.contract_energy * view.energy
        worth += free_structures_worth(rules, weights, view, work.reward.basic)
        lost = work.excavators * (view.excavator + expansion.lost_excavator)
        lost += work.mixers * (view.mixer + expansion.lost_mixer)
        tied = work.excavators * expansion.tied_excavator + work.mixers * expansion.tied_mixer
        plan.excavators, plan.mixers = work.excavators, work.mixers
        plan.prospect = max(0.0, expansion.work_prospect) * (worth - lost)
        plan.on_wheel = max(0.0, expansion.work_prospect) * (worth - tied + view.step)
        view.open_works |= bit(slot)


@jit
def free_structures(full_reward: ExpansionReward) -> int:
    structures = 0
    for structure in range(STRUCTURES):
        structures |= (full_reward.basic.free_sites[structure] != 0) * bit(structure)
    return structures


@jit
def analyse_rewards(state: State, rules: Rules, view: Analysis) -> None:
    """Find the further sites and contracts that the rewards of the buildings and works make worth a look."""
    player, can_buy = state.players[view.seat], False
    view.free_need, view.whole_structures, view.recoverable_tiles = 0, 0, 0
    for number in members(state.expansion_board.buildings):
        building = rules.leeghwater.buildings[number]
        view.whole_structures |= free_structures(building.reward)
        if has(player.buildings, number):
            view.free_need = max(view.free_need, building.reward.fulfil_max, building.reward.contract_energy)
            can_buy |= building.action == BuildingAction.BUY_EXTERNAL_WORK
            if building.action == BuildingAction.RECOVER_TILE:
                view.recoverable_tiles = tiles_on_wheel(player, rules)
            elif building.action == BuildingAction.RECOVER_MACHINES:
                view.whole_structures |= bit(Structure.BASE) | bit(Structure.CONDUIT)
    for number in members(works_on_show(state, rules)):
        work = rules.leeghwater.works[number]
        view.whole_structures |= free_structures(work.reward)
        if can_buy or has_machines_for(player, work):
            view.free_need = max(view.free_need, work.reward.fulfil_max, work.reward.contract_energy)


@jit
def analyse_expansion(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    """Add the expansion to the analysis. This must follow the usual prices and pieces, and precede the sites."""
    expansion = view.expansion
    view.credit += expansion.credit
    view.excavator += expansion.excavator
    view.mixer += expansion.mixer
    view.energy += expansion.energy
    view.step += expansion.step
    for structure in range(STRUCTURES):
        view.pieces[structure] += expansion.piece[structure]
    analyse_buildings(state, rules, weights, view)
    analyse_works(state, rules, weights, view)
    analyse_rewards(state, rules, view)
