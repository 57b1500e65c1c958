"""The worth of contracts: to fulfil now, and to take and hold for later."""

from ...jit.primitives import jit, size
from ...model.forward_model import Moves
from ..abilities import ability_amount, officer_has
from ..contracts import hand_limit
from ..limits import MAX_FACE_UP
from ..moves import Move
from ..pending import Step
from ..rules import Reward, Rules
from ..state import Player, State
from ..terms import NO_CONTRACT, STRUCTURES, Ability, Bonus, ContractKind, Structure
from .energy import ENGINEERS_TO_PRODUCE, goal_worth
from .records import Analysis
from .resources import plain_worth
from .sites import NO_WORTH
from .weights import StageWeights

ENGINEERS_TO_FILL_AND_PRODUCE = ENGINEERS_TO_PRODUCE + 1


@jit
def is_lone_contract(step: int, moves: Moves) -> bool:
    """Whether the choice is between fulfilling one contract and none, which needs no thought."""
    return step == Step.FULFIL and moves.count == len((Move.FULFIL, Move.DECLINE)) and moves.items[1] == Move.DECLINE


@jit
def free_structures_worth(rules: Rules, weights: StageWeights, view: Analysis, reward: Reward) -> float:
    """The worth of a reward's free pieces on typical sites, since the map may change before they are built."""
    worth, sites = 0.0, 0
    for structure in range(STRUCTURES):
        sites |= reward.free_sites[structure]
    if not sites:
        return worth
    for structure in range(STRUCTURES):
        can_build = reward.free_sites[structure] & view.open_sites[structure] != 0
        worth += can_build * (weights.free_structure * view.pieces[structure] + weights.free_site[structure])
    if reward.free_sites[Structure.CONDUIT] & view.open_sites[Structure.CONDUIT]:
        choice = size(reward.free_sites[Structure.CONDUIT]) / size(rules.sites_for[Structure.CONDUIT])
        worth += weights.free_conduit_value * choice
    return worth


@jit
def contract_worth(rules: Rules, weights: StageWeights, view: Analysis, contract: int) -> float:
    reward = rules.contracts[contract].reward
    worth = weights.contract + view.bonus[Bonus.CONTRACTS] + plain_worth(weights, view, reward)
    worth += weights.reward_credit * view.credit_need * reward.credits
    return worth + free_structures_worth(rules, weights, view, reward)


@jit
def add_goal(rules: Rules, weights: StageWeights, view: Analysis, contract: int, share: float) -> None:
    goal = view.goals[view.goal_count]
    goal.need, goal.full_worth = rules.contracts[contract].need, contract_worth(rules, weights, view, contract)
    goal.contract, goal.worth = contract, share * goal.full_worth
    view.goal_count += 1


@jit
def analyse_goals(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    """List the bot's goals: the contracts in hand, in their order, and then the national ones within reach."""
    player = state.players[view.seat]
    view.goal_count, view.offers_known = 0, False
    for index in range(player.hand_size):
        add_goal(rules, weights, view, player.hand[index], weights.fulfil)
    for slot in range(MAX_FACE_UP):
        contract = state.face_up[ContractKind.NATIONAL][slot]
        if contract != NO_CONTRACT and rules.contracts[contract].need <= view.amount_soon + weights.national_reach:
            add_goal(rules, weights, view, contract, weights.national)


@jit
def holding_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, contract: int, worth: float
) -> float:
    """A contract's worth, times the chance that the bot's productions will come to meet its need."""
    player = state.players[view.seat]
    need = rules.contracts[contract].need - ability_amount(player, Ability.CONTRACT_DISCOUNT)
    if view.amount_now >= max(1, need):
        return weights.take_now * worth + weights.take_better * max(0.0, worth - goal_worth(view, view.amount_now))
    if view.amount_soon >= max(1, need):
        return weights.take_soon * worth
    gap = max(0.0, need - max(view.amount_soon, weights.take_reach))
    held = weights.take_far * worth / (1 + abs(weights.take_gap) * gap * gap)
    if view.free_need >= max(1, rules.contracts[contract].need):
        return max(held, view.expansion.take_free * worth)
    return held


@jit
def spare_share(player: Player, view: Analysis) -> float:
    """How well the coming production would cover the whole hand and leave energy for another contract, from 0 to 1."""
    needs = 0
    for index in range(player.hand_size):
        needs += view.goals[index].need
    return view.amount_soon / max(1, view.amount_soon + needs)


@jit
def is_futile(state: State, rules: Rules, view: Analysis) -> bool:
    """Whether the engineers left after taking contracts could make no production that fulfils one on offer."""
    player = state.players[view.seat]
    most = view.amount_soon if player.engineers > ENGINEERS_TO_FILL_AND_PRODUCE else view.amount_now
    reach = max(view.free_need + 0, (most + ability_amount(player, Ability.CONTRACT_DISCOUNT)) * (most > 0))
    for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
        for slot in range(rules.face_up_per_colour):
            contract = state.face_up[colour][slot]
            if contract != NO_CONTRACT and rules.contracts[contract].need <= reach:
                return player.engineers <= ENGINEERS_TO_PRODUCE
    return True


@jit
def analyse_offers(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    """Value the best two contracts on offer, less any contract that they would push out of the hand."""
    player = state.players[view.seat]
    best, second = 0.0, 0.0
    for colour in range(ContractKind.GREEN, ContractKind.RED + 1):
        for slot in range(rules.face_up_per_colour):
            contract = state.face_up[colour][slot]
            if contract != NO_CONTRACT:
                worth = holding_worth(
                    state, rules, weights, view, contract, contract_worth(rules, weights, view, contract)
                )
                best, second = max(best, worth), max(second, min(best, worth))
    held, worst = 0.0, -NO_WORTH
    for index in range(player.hand_size):
        worth = holding_worth(state, rules, weights, view, player.hand[index], view.goals[index].full_worth)
        held, worst = held + max(0.0, worth), min(worst, worth)
    if officer_has(player, Ability.SEVERAL_CONTRACTS):
        held *= max(0.0, 1 - view.expansion.shared_production * spare_share(player, view))
    room, crowding = hand_limit(player, rules) - player.hand_size, 1 + abs(weights.take_crowd) * held
    view.best_offer = (best if room > 0 else max(0.0, best - worst)) / crowding
    view.second_offer = weights.take_second * (second if room > 1 else max(0.0, second - worst)) / crowding
    view.offers_known = True
    if view.rounds_left == 0 and weights.take_futile and is_futile(state, rules, view):
        view.best_offer, view.second_offer = -weights.take_futile, 0.0


@jit
def taking_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, count: int) -> float:
    if not view.offers_known:
        analyse_offers(state, rules, weights, view)
    return view.best_offer + (view.second_offer if count > 1 else 0.0) + view.taking_bias * (view.best_offer > 0)
