"""The worth of building a building with a given tile and payment."""

from ....jit.primitives import bit, jit
from ....model.forward_model import Moves
from ...costs import space_cost
from ...leeghwater.buildings import building_fee, list_building_payments
from ...moves import Move, parts_of
from ...rules import Rules
from ...state import State
from ...technologies import gives_vp, things_counted
from ...terms import Effect, Office, Tile
from ..construction import engineers_cost
from ..records import Analysis
from ..resources import credits_worth, unlock_worth
from ..sites import NO_WORTH
from ..weights import StageWeights
from .building_actions import building_action_worth


@jit
def building_payment_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, building_move: int, payment: int
) -> float:
    """The cost of a payment with its fees, and the worth of what can still be built on the map after it."""
    player, expansion = state.players[view.seat], view.expansion
    kind, _, space, number = parts_of(building_move)
    _, excavators, mixers, credits = parts_of(payment)
    engineers, fee = space_cost(player, rules, rules.tiles[number])
    credits += fee + building_fee(rules, space, rules.tiles[number])
    tiles = player.tiles & ~bit(number if kind == Move.BUILD_BUILDING else Tile.COPY) & ~view.building_tiles
    worth = credits_worth(player, weights, view, -credits)
    worth -= expansion.tied_excavator * excavators + expansion.tied_mixer * mixers
    excavators, mixers, engineers = player.excavators - excavators, player.mixers - mixers, player.engineers - engineers
    return worth + weights.follow_up * unlock_worth(player, rules, view, tiles, excavators, mixers, engineers)


@jit
def building_move_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, scratch: Moves, building_move: int
) -> float:
    player = state.players[view.seat]
    kind, place, space, number = parts_of(building_move)
    building, tile = rules.leeghwater.buildings[place], rules.tiles[number]
    engineers, fee = space_cost(player, rules, tile)
    payment, scratch.count = NO_WORTH, 0
    list_building_payments(player, rules, building_move, scratch)
    for index in range(scratch.count):
        payment = max(payment, building_payment_worth(state, rules, weights, view, building_move, scratch.items[index]))

    effect = 0.0
    if tile.effect == Effect.SCORE_BUILDING_VP:
        effect = building.vp
    elif gives_vp(tile.effect):
        effect = tile.amount * things_counted(player, rules, tile.effect, place)
    elif tile.effect == Effect.USE_BUILDING_ACTION:
        left = player.engineers - engineers
        if building.price + fee + building_fee(rules, space, tile) <= player.credits:
            effect = max(
                0.0, building_action_worth(state, rules, weights, view, scratch, building, building.price, left)
            )
    is_wild = tile.builds != 0 or kind == Move.BUILD_BUILDING_BY_COPY
    worth = view.buildings[place].worth + weights.tile_effect * effect + payment - weights.wild_use * is_wild
    worth += weights.office[Office.CONSTRUCTION] + weights.construction_step * view.step
    return worth - engineers_cost(state, weights, view, engineers)
