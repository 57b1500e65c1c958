"""The worth of the expansion's abilities, and the actions that Mahiri's copies of them affect."""

from ....jit.primitives import bit, jit, members
from ....model.forward_model import Moves
from ...abilities import ability_amount
from ...costs import space_cost
from ...leeghwater.building_actions import access_cost
from ...leeghwater.buildings import machines_short
from ...leeghwater.dams import other_own_dams
from ...moves import Move, parts_of
from ...rules import Rules
from ...state import Player, State
from ...terms import Ability, Access, BuildingAction
from ..abilities import aids_production
from ..records import Analysis
from ..rivers import drop_worth
from ..weights import StageWeights


@jit
def extra_drops_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, produced_from: int) -> float:
    """What the Netherlands adds to a production from this dam."""
    drops, best = ability_amount(state.players[view.seat], Ability.DROP_ON_OTHER_OWN_DAM), 0.0
    for site in members(other_own_dams(state, rules, view.seat, produced_from) if drops else 0):
        best = max(best, drop_worth(state, rules, weights, view, site))
    return view.expansion.extra_drop * drops * best


@jit
def several_goals_worth(view: Analysis, energy: int, without: int) -> float:
    """The worth of the best set of contracts that Simone fulfils with this energy, leaving one contract out."""
    within, best = 0, 0.0
    for index in range(view.goal_count):
        if view.goals[index].need <= energy and view.goals[index].contract != without:
            within |= bit(index)
    chosen = within
    while chosen:
        need, worth = 0, 0.0
        for index in members(chosen):
            need, worth = need + view.goals[index].need, worth + view.goals[index].worth
        if need <= energy:
            best = max(best, worth)
        chosen = (chosen - 1) & within
    return best


@jit
def engineers_for(player: Player, rules: Rules, move: int) -> int:
    """How many engineers an action takes."""
    kind, first, second, tile = parts_of(move)
    if kind == Move.USE_SPACE:
        return rules.spaces[first].engineers
    if kind == Move.USE_BUILDING:
        return access_cost(player, rules, rules.leeghwater.buildings[first], second)[0]
    if kind == Move.COMPLETE_WORK:
        return rules.leeghwater.work_engineers
    if (
        kind == Move.BUILD
        or kind == Move.BUILD_BY_COPY
        or kind == Move.BUILD_BUILDING
        or kind == Move.BUILD_BUILDING_BY_COPY
    ):
        return space_cost(player, rules, rules.tiles[tile])[0]
    return first if kind == Move.BANK else 0


@jit
def add_architect_bonus(player: Player, rules: Rules, view: Analysis, moves: Moves, best: float) -> float:
    """Raise the scores of the actions that would earn an extra turn, and return the best score."""
    gain = view.expansion.architect + view.expansion.tempo * max(0.0, best)
    for index in range(moves.count if player.engineers > 1 else 0):
        if engineers_for(player, rules, moves.items[index]) == 1:
            moves.scores[index] += gain
            best = max(best, moves.scores[index])
    return best


@jit
def expansion_ability_affects(player: Player, rules: Rules, ability: int, move: int) -> bool:
    """Whether Mahiri's copied ability could improve this action, where either one is the expansion's."""
    kind, first, second, tile = parts_of(move)
    if ability == Ability.ARCHITECT:
        return player.engineers > 1 and engineers_for(player, rules, move) == 1
    if kind == Move.COMPLETE_WORK:
        return second == 1
    if kind == Move.BUILD_BUILDING:
        return machines_short(player, rules.leeghwater.buildings[first], rules.tiles[tile]) > 0
    is_simone, produces = ability == Ability.SEVERAL_CONTRACTS, False
    if kind == Move.USE_BUILDING:
        if second == Access.OFFICER_SPACE:
            return True
        produces = rules.leeghwater.buildings[first].action == BuildingAction.PRODUCE
    elif kind == Move.USE_SPACE:
        taken, produces = rules.spaces[first].take_contracts, rules.spaces[first].produces
        if is_simone and taken:
            return player.hand_size + taken > rules.hand_limit
    if produces:
        return aids_production(ability) or ability == Ability.DROP_ON_OTHER_OWN_DAM or is_simone
    return kind == Move.BUILD_BUILDING_BY_COPY
