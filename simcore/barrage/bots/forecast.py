"""Where water will go and who can produce from it. The seats share one forecast."""

from ...jit.primitives import clear, jit, members
from ...jit.streams import fold
from ..board import basin_of, sites_in
from ..limits import MAX_HEADSTREAMS, MAX_OFFICERS, MAX_PLAYERS
from ..production import linked_conduits
from ..rules import Rules
from ..state import State
from ..terms import NEUTRAL, OFF_MAP, Structure
from ..water import capacity
from .records import FORECAST_WEIGHTS, Forecast, Inflow
from .weights import StageWeights


@jit
def forecast_links(state: State, rules: Rules, forecast: Forecast) -> None:
    for basin in range(rules.last_basin + 1):
        clear(forecast.basins[basin])
    for seat in range(state.player_count):
        for conduit in members(linked_conduits(state, seat)):
            here, value = forecast.basins[basin_of(conduit)], rules.conduits[conduit].value
            is_best = True
            for other in range(MAX_PLAYERS):
                is_best &= value >= here.links[other]
            here.link_to += is_best * (rules.conduits[conduit].to - here.link_to)
            here.links[seat] = max(here.links[seat], value)


@jit
def forecast_headstreams(state: State, rules: Rules, forecast: Forecast) -> None:
    # What the last round's tiles bring arrives after the last production.
    useful_rounds = rules.rounds - state.round - 1
    for headstream in range(rules.headstream_count):
        drops = 0
        for index in range(state.round, state.round + useful_rounds):
            drops += rules.headstream_tiles[state.headstream_tiles[headstream]][index]
        inflow = forecast.basins[rules.headstreams[headstream]].inflow
        inflow.waiting += state.waiting[headstream]
        inflow.later += drops / max(1, useful_rounds)
        inflow.exposure = 1.0
        forecast.waiting[headstream] = state.waiting[headstream]


@jit
def expected_water(weights: StageWeights, inflow: Inflow, holds: int, drops: int) -> float:
    """How many drops a dam of this capacity will supply in the rest of the game."""
    return (
        weights.held_water * drops
        + weights.waiting_water * min(inflow.waiting, max(0, holds - drops))
        + weights.later_water * min(inflow.later, holds)
        + weights.turbined_water * min(inflow.turbined, holds)
        + weights.placed_water * inflow.exposure * holds / (holds + 1)
    )


@jit
def filled_drops(inflow: Inflow, holds: int, drops: int) -> int:
    """What a dam could hold by next round, with the water on its way and a drop more placed for it."""
    return max(drops, min(holds, drops + int(inflow.waiting + inflow.turbined) + 1))


@jit
def forecast_water(state: State, rules: Rules, weights: StageWeights, forecast: Forecast) -> None:
    """Follow the waiting water, and that of later rounds, down the map to every dam site."""
    for basin in range(rules.last_basin + 1):
        clear(forecast.basins[basin].inflow)
    forecast_headstreams(state, rules, forecast)
    for basin in range(1, rules.last_basin + 1):
        here = forecast.basins[basin]
        waiting, later = here.inflow.waiting, here.inflow.later
        turbined, exposure = here.inflow.turbined, here.inflow.exposure
        for site in members(rules.sites_for[Structure.BASE] & sites_in(basin)):
            ahead, dam = forecast.dams[site], state.dams[site]
            inflow = ahead.inflow
            inflow.waiting, inflow.later, inflow.turbined, inflow.exposure = waiting, later, turbined, exposure
            if dam.level == 0:
                ahead.water = expected_water(weights, inflow, 1, 0)
                continue
            ahead.level, ahead.drops, holds = dam.level, dam.drops, capacity(state, rules, dam)
            ahead.water = expected_water(weights, inflow, holds, dam.drops)
            ahead.filled = filled_drops(inflow, holds, dam.drops)
            in_use = here.links[dam.owner] > 0 if dam.owner != NEUTRAL else here.link_to != OFF_MAP
            share = holds * (weights.used_dam if in_use else weights.idle_dam)
            caught = min(waiting, max(0, holds - dam.drops))
            passed_on = dam.drops + weights.recycled * (caught + min(later, share) + min(turbined, share))
            forecast.basins[here.link_to].inflow.turbined += in_use * passed_on
            waiting, later, turbined = waiting - caught, max(0.0, later - share), max(0.0, turbined - share)
            exposure *= weights.shadow
        below = forecast.basins[rules.basins[basin].river_to].inflow
        below.waiting += waiting
        below.later += later
        below.turbined += turbined
        below.exposure = max(below.exposure, exposure)


@jit
def store_weights(weights: StageWeights, forecast: Forecast) -> bool:
    """Store every weight that this module reads, and return whether any differs from the last forecast's."""
    used = (
        weights.held_water,
        weights.waiting_water,
        weights.later_water,
        weights.turbined_water,
        weights.placed_water,
        weights.used_dam,
        weights.idle_dam,
        weights.recycled,
        weights.shadow,
    )
    differs = False
    for place in range(FORECAST_WEIGHTS):
        differs |= forecast.weights[place] != used[place]
        forecast.weights[place] = used[place]
    return differs


@jit
def pieces_key(state: State) -> int:
    """A hash of the round, the pieces that make routes between basins, and the officers whose abilities apply."""
    turn = state.round
    for seat in range(MAX_PLAYERS):
        turn = turn * (MAX_OFFICERS + 1) + state.players[seat].acting_officer
    key = fold(fold(state.taken[Structure.BASE], turn), state.taken[Structure.CONDUIT])
    return fold(key, state.taken[Structure.POWERHOUSE])


@jit
def has_same_water(state: State, forecast: Forecast) -> bool:
    differences = 0
    for headstream in range(MAX_HEADSTREAMS):
        differences |= forecast.waiting[headstream] ^ state.waiting[headstream]
    for site in members(state.taken[Structure.BASE]):
        dam, noted = state.dams[site], forecast.dams[site]
        differences |= dam.drops ^ noted.drops | dam.level ^ noted.level
    return differences == 0


@jit
def update_forecast(state: State, rules: Rules, weights: StageWeights, forecast: Forecast) -> tuple[bool, bool]:
    """Return whether the links were worked out anew, and whether the water was."""
    pieces = pieces_key(state)
    has_new_pieces, forecast.pieces_key = pieces != forecast.pieces_key, pieces
    if has_new_pieces:
        forecast_links(state, rules, forecast)
    has_new_water = store_weights(weights, forecast) or has_new_pieces or not has_same_water(state, forecast)
    if has_new_water:
        forecast_water(state, rules, weights, forecast)
    return has_new_pieces, has_new_water
