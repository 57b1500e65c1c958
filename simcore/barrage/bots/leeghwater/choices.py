"""Scores the expansion's actions, and its choices within a turn."""

from ....jit.primitives import jit
from ....model.forward_model import Moves
from ...leeghwater.architect import has_architect
from ...leeghwater.building_actions import access_cost
from ...moves import FIRST_EXPANSION_MOVE, Move, parts_of
from ...pending import Step
from ...rules import Rules
from ...state import State
from ...terms import Access, BuildingAction
from ..construction import engineers_cost
from ..contracts import contract_worth
from ..records import Analysis
from ..weights import StageWeights
from .abilities import add_architect_bonus, several_goals_worth
from .building_actions import building_action_worth, option_worth
from .buildings import building_move_worth, building_payment_worth
from .patents import any_patent_worth
from .works import work_worth

FREE_CHOICE_BONUS = 100.0
"""This is added to a choice that costs nothing, to put it above declining."""


@jit
def use_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, scratch: Moves, move: int) -> float:
    player, expansion = state.players[view.seat], view.expansion
    _, number, access, _ = parts_of(move)
    building = rules.leeghwater.buildings[number]
    engineers, credits = access_cost(player, rules, building, access)
    worth = building_action_worth(state, rules, weights, view, scratch, building, credits, player.engineers - engineers)
    if access == Access.TILE:
        return worth
    worth += expansion.service[building.action] - expansion.service_engineer * engineers
    worth += expansion.officer_space * (access == Access.OFFICER_SPACE)
    if building.action == BuildingAction.PRODUCE:
        return worth - weights.engineer * engineers
    return worth - engineers_cost(state, weights, view, engineers)


@jit
def score_expansion_actions(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, scratch: Moves, moves: Moves, best: float
) -> float:
    """Score the expansion's actions, given the `best` score of the other actions. Return the best of all."""
    player = state.players[view.seat]
    for index in range(moves.count):
        move = moves.items[index]
        kind, number, on_wheel, _ = parts_of(move)
        if kind < FIRST_EXPANSION_MOVE:
            continue
        if kind == Move.USE_BUILDING:
            worth = use_worth(state, rules, weights, view, scratch, move)
        elif kind == Move.COMPLETE_WORK:
            engineers = rules.leeghwater.work_engineers
            worth = work_worth(state, rules, weights, view, number, on_wheel == 1, player.engineers - engineers)
            worth -= engineers_cost(state, weights, view, engineers)
        else:
            worth = building_move_worth(state, rules, weights, view, scratch, move)
        moves.scores[index], best = worth, max(best, worth)
    return add_architect_bonus(player, rules, view, moves, best) if has_architect(player, rules) else best


@jit
def expansion_choice_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, scratch: Moves, move: int
) -> float:
    """The worth of a choice at one of the expansion's steps, but for the extra turn. Declining is worth nothing."""
    player, task = state.players[view.seat], state.pending[state.depth - 1]
    kind, first, _, _ = parts_of(move)
    if kind == Move.DECLINE:
        return 0.0
    if kind == Move.PAY:
        return building_payment_worth(state, rules, weights, view, task.detail, move)
    if kind == Move.USE_BUILDING:
        return use_worth(state, rules, weights, view, scratch, move)
    if kind == Move.TAKE_PATENT:
        return any_patent_worth(state, rules, weights, view, first, player.engineers)
    if kind == Move.FULFIL:
        need = rules.contracts[first].need
        worth = FREE_CHOICE_BONUS + contract_worth(rules, weights, view, first) + weights.harder_first * need
        return worth if task.step == Step.MUST_FULFIL else worth + several_goals_worth(view, task.amount - need, first)
    worth = option_worth(state, rules, weights, view, move, task.amount, 0, player.engineers)
    return worth + FREE_CHOICE_BONUS * (task.step == Step.DROP_ON_OTHER_DAM)
