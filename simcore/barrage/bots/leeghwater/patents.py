"""The worth of an advanced tile on offer, which may be one for buildings."""

from ....jit.primitives import bit, jit, members
from ...costs import is_engineer_free
from ...leeghwater.buildings import machines_due
from ...rules import Rules
from ...state import State
from ...terms import Bonus, Effect
from ..construction import patent_worth
from ..energy import ENGINEERS_TO_PRODUCE
from ..records import Analysis
from ..resources import unlock_worth
from ..weights import StageWeights


@jit
def any_patent_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, number: int, engineers: int
) -> float:
    """The worth of any advanced tile. One for buildings is judged at the best private building that is left."""
    player, tile, expansion = state.players[view.seat], rules.tiles[number], view.expansion
    if tile.builds:
        return patent_worth(state, rules, weights, view, number, engineers)
    if not view.open_buildings:
        return view.bonus[Bonus.ADVANCED_TILES]
    best = 0.0
    for place in members(view.open_buildings):
        building = rules.leeghwater.buildings[place]
        needed = machines_due(player, building.excavators, building.mixers, tile)[0]
        if tile.effect == Effect.PAY_ONE_MACHINE_KIND:
            needed = min(building.excavators, building.mixers)
        effect = expansion.patent_saving * (building.excavators + building.mixers - needed)
        effect += is_engineer_free(tile) * weights.engineer * ENGINEERS_TO_PRODUCE
        if tile.effect == Effect.USE_BUILDING_ACTION:
            effect += expansion.patent_action * view.buildings[place].use
        elif tile.effect == Effect.SCORE_BUILDING_VP:
            effect += expansion.patent_vp * building.vp
        best = max(best, effect)
    unlocked = unlock_worth(
        player, rules, view, player.tiles | bit(number), player.excavators, player.mixers, engineers
    )
    worth = expansion.building_patent + view.bonus[Bonus.ADVANCED_TILES] + view.bias.patent
    return worth + best + weights.unlock * unlocked
