"""The worth of using a private building now, which is that of the best choice that its action offers."""

from ....jit.primitives import bit, has, jit
from ....model.forward_model import Moves
from ...leeghwater.building_actions import list_machines_to_recover
from ...leeghwater.choices import offer_each
from ...leeghwater.dams import dams_with_room
from ...leeghwater.works import work_price, works_for_credits
from ...moves import Move, parts_of
from ...rules import Building, Rules
from ...state import Player, State
from ...terms import Bonus, BuildingAction, Effect, Office, Tile
from ...wheel import tiles_on_wheel
from ..energy import best_production, filling_worth
from ..records import Analysis
from ..resources import credits_worth, unlock_worth
from ..sites import NO_WORTH
from ..weights import StageWeights
from .works import expansion_reward_worth


@jit
def recovery_worth(player: Player, rules: Rules, view: Analysis, move: int, engineers: int) -> float:
    """The worth of taking a tile or machines off the wheel: the wait that it saves, and what could then be built."""
    kind, first, excavators, mixers = parts_of(move)
    expansion, tiles, worth = view.expansion, player.tiles, 0.0
    if kind == Move.RECOVER_TILE:
        is_special = rules.tiles[first].effect != Effect.NONE or first == Tile.COPY or first == Tile.WORK
        for position in range(rules.wheel_segments):
            wait = has(player.wheel[position].tiles, first) * (rules.wheel_segments - position)
            worth += wait * (expansion.tile_delay + is_special * expansion.special_tile)
        tiles |= bit(first)
    else:
        tied = excavators * expansion.tied_excavator + mixers * expansion.tied_mixer
        worth = expansion.machine_delay * (rules.wheel_segments - first) * tied
    excavators, mixers = player.excavators + excavators, player.mixers + mixers
    return worth + expansion.recovery_unlock * unlock_worth(player, rules, view, tiles, excavators, mixers, engineers)


@jit
def option_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, move: int, amount: int, paid: int, engineers: int
) -> float:
    """The worth of choosing a work, dam, tile or machines, less the credits `paid`. `amount` is the step's."""
    player = state.players[view.seat]
    kind, first, _, _ = parts_of(move)
    if kind == Move.BUY_WORK:
        work = rules.leeghwater.works[first]
        worth = expansion_reward_worth(
            state, rules, weights, view, work.reward, 0, 0, paid + work_price(work, amount), 0, engineers
        )
        return worth + view.bonus[Bonus.EXTERNAL_WORKS]
    worth = credits_worth(player, weights, view, -paid)
    if kind == Move.DROP_ON_DAM:
        return worth + view.expansion.dam_drop * amount * filling_worth(
            state, rules, weights, view, first, 1, engineers
        )
    return worth + recovery_worth(player, rules, view, move, engineers)


@jit
def building_action_worth(
    state: State,
    rules: Rules,
    weights: StageWeights,
    view: Analysis,
    options: Moves,
    building: Building,
    paid: int,
    engineers: int,
) -> float:
    """The worth of a private building's action, less the credits `paid` for it; `NO_WORTH` if it offers nothing."""
    player, action, amount = state.players[view.seat], building.action, building.amount
    best, options.count = NO_WORTH, 0
    if action == BuildingAction.REWARD:
        best = expansion_reward_worth(state, rules, weights, view, building.reward, 0, 0, paid, 0, engineers)
    elif action == BuildingAction.PRODUCE:
        best = best_production(state, rules, weights, view, amount, player.credits - paid)
        best += weights.office[Office.TURBINE] + credits_worth(player, weights, view, -paid)
    elif action == BuildingAction.DROP_ON_DAM:
        offer_each(options, Move.DROP_ON_DAM, dams_with_room(state, rules, view.seat))
    elif action == BuildingAction.BUY_EXTERNAL_WORK:
        offer_each(options, Move.BUY_WORK, works_for_credits(state, rules, amount, player.credits - paid))
    elif action == BuildingAction.RECOVER_TILE:
        offer_each(options, Move.RECOVER_TILE, tiles_on_wheel(player, rules))
    elif action == BuildingAction.RECOVER_MACHINES:
        list_machines_to_recover(player, rules, amount, options)
    for index in range(options.count):
        best = max(best, option_worth(state, rules, weights, view, options.items[index], amount, paid, engineers))
    return best
