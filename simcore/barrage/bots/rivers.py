"""Where water will go, who will take it, and what a drop is worth in each basin."""

from ...kernel.primitives import clear, has, jit, members
from ..abilities import ability_amount
from ..board import basin_of, dams_in, sites_in
from ..production import linked_conduits
from ..rules import Rules
from ..state import Dam, State
from ..terms import NEUTRAL, OFF_MAP, Ability, Structure
from ..water import capacity
from .outlook import BasinOutlook, Inflow, Outlook
from .weights import StageWeights


@jit
def survey_links(state: State, rules: Rules, view: Outlook) -> None:
    """Who can produce from each basin, and where the bot could still build."""
    for basin in range(rules.last_basin + 1):
        clear(view.basins[basin])
    view.rival_inlets = 0
    for seat in range(state.player_count):
        view.rival_inlets |= state.players[seat].inlets * (seat != view.seat)
        for conduit in members(linked_conduits(state, seat)):
            here, value = view.basins[basin_of(conduit)], rules.conduits[conduit].value
            is_best = value >= max(here.rival_link, here.links[view.seat])
            here.link_to += is_best * (rules.conduits[conduit].to - here.link_to)
            here.links[seat] = max(here.links[seat], value)
            here.rival_link = max(here.rival_link, value * (seat != view.seat))
    view.powerhouse_inlets = 0
    for basin in range(1, rules.last_basin + 1):
        is_open = view.open_sites[Structure.POWERHOUSE] & sites_in(basin) != 0
        view.powerhouse_inlets |= is_open * rules.basins[basin].inlets


@jit
def rival_link(here: BasinOutlook, dam: Dam, seat: int) -> int:
    """The best conduit value with which a rival can produce from this dam."""
    owners_link = here.links[max(0, dam.owner)] * (dam.owner != seat)
    return here.rival_link if dam.owner == NEUTRAL else owners_link


@jit
def forecast_headstreams(state: State, rules: Rules, view: Outlook) -> None:
    useful_rounds = view.rounds_left - 1  # what the last round's tiles bring arrives after the last production
    for headstream in range(rules.headstream_count):
        drops = 0
        for index in range(state.round, state.round + useful_rounds):
            drops += rules.headstream_tiles[state.headstream_tiles[headstream]][index]
        inflow = view.basins[rules.headstreams[headstream]].inflow
        inflow.waiting += state.waiting[headstream]
        inflow.later += drops / max(1, useful_rounds)
        inflow.exposure = 1.0


@jit
def forecast(state: State, rules: Rules, weights: StageWeights, view: Outlook) -> None:
    """Follow the waiting water, and that of later rounds, down the map to every dam site."""
    forecast_headstreams(state, rules, view)
    for basin in range(1, rules.last_basin + 1):
        here = view.basins[basin]
        waiting, later = here.inflow.waiting, here.inflow.later
        turbined, exposure = here.inflow.turbined, here.inflow.exposure
        for site in members(rules.sites_for[Structure.BASE] & sites_in(basin)):
            inflow, dam = view.inflows[site], state.dams[site]
            inflow.waiting, inflow.later, inflow.turbined, inflow.exposure = waiting, later, turbined, exposure
            if dam.level == 0:
                continue
            holds = capacity(state, rules, dam)
            in_use = here.links[dam.owner] > 0 if dam.owner != NEUTRAL else here.link_to != OFF_MAP
            share = holds * (weights.used_dam if in_use else weights.idle_dam)
            caught = min(waiting, max(0, holds - dam.drops))
            passed_on = dam.drops + weights.recycled * (caught + min(later, share) + min(turbined, share))
            view.basins[here.link_to].inflow.turbined += in_use * passed_on
            waiting, later, turbined = waiting - caught, max(0.0, later - share), max(0.0, turbined - share)
            exposure *= weights.shadow
        below = view.basins[rules.basins[basin].river_to].inflow
        below.waiting += waiting
        below.later += later
        below.turbined += turbined
        below.exposure = max(below.exposure, exposure)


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
def survey_outlets(state: State, rules: Rules, weights: StageWeights, view: Outlook, basin: int) -> None:
    """The worth of each route out of a basin, and the chance that its missing pieces get built.

    Conditions are multiplied in: as branches they could not be predicted, and would cost most of the time.
    """
    player, here = state.players[view.seat], view.basins[basin]
    floor = ability_amount(player, rules, Ability.PRODUCTION_FLOOR)
    fee = weights.conduit_fee * (rules.conduit_fee_credits + rules.conduit_fee_vp)
    built, own = state.taken[Structure.CONDUIT], player.sites[Structure.CONDUIT]
    outlet, with_conduit, with_powerhouse = 0.0, 0.0, 0.0
    for conduit in members(rules.sites_for[Structure.CONDUIT] & sites_in(basin)):
        route, value = view.routes[conduit], rules.conduits[conduit].value
        worth = weights.drop + view.bias.drop + weights.drop_energy * (value + weights.floor * max(0, floor - value))
        worth += weights.cascade * view.basins[rules.conduits[conduit].to].own_below
        route.worth = worth - fee * has(built & ~own, conduit)
        lacks = max(
            0.0, weights.lacks_conduit - weights.dear_conduit * rules.sites[Structure.CONDUIT][conduit].machines
        )
        route.conduit_chance = has(built, conduit) + lacks * has(view.open_sites[Structure.CONDUIT], conduit)
        has_powerhouse = has(player.inlets, conduit)
        route.powerhouse_chance = has_powerhouse + weights.lacks_powerhouse * has(view.powerhouse_inlets, conduit)
        worth = route.worth * route.conduit_chance * route.powerhouse_chance
        outlet = max(outlet, worth)
        with_conduit = max(with_conduit, worth * has(built, conduit))
        with_powerhouse = max(with_powerhouse, worth * has_powerhouse)
    here.outlet, here.with_conduit, here.with_powerhouse = outlet, with_conduit, with_powerhouse


@jit
def survey_supply(state: State, rules: Rules, weights: StageWeights, view: Outlook, basin: int) -> None:
    """What the bot can draw from a basin's dams, and who gains from a drop that reaches them."""
    here, below = view.basins[basin], view.basins[rules.basins[basin].river_to]
    passes = weights.shadow if dams_in(state, basin) else 1.0
    own_below, rival_below = max(0.0, passes * below.own_below), max(0.0, passes * below.rival_below)
    neutral_share = weights.contested_share if here.rival_link else weights.neutral_share
    built, unbuilt = 0.0, 0.0
    for site in members(rules.sites_for[Structure.BASE] & sites_in(basin)):
        dam = state.dams[site]
        water = expected_water(weights, view.inflows[site], max(1, capacity(state, rules, dam)), dam.drops)
        view.waters[site] = water
        unbuilt = max(unbuilt, water * has(view.open_sites[Structure.BASE], site))
        if dam.level:
            share = (dam.owner == view.seat) + neutral_share * (dam.owner == NEUTRAL)
            built += share * water
            own_below = max(own_below, share * here.outlet)
            rival_below = max(rival_below, rival_link(here, dam, view.seat))
    here.supply, here.own_below, here.rival_below = built + weights.lacks_dam * unbuilt, own_below, rival_below


@jit
def survey_rivers(state: State, rules: Rules, weights: StageWeights, view: Outlook, has_new_pieces: bool) -> None:
    """If only the water or a dam's height has changed, the links and routes stand."""
    if has_new_pieces:
        survey_links(state, rules, view)
    else:
        for basin in range(rules.last_basin + 1):
            clear(view.basins[basin].inflow)
            view.basins[basin].objective = 0.0
    forecast(state, rules, weights, view)
    for basin in range(rules.last_basin, 0, -1):  # upriver, since a drop's worth includes where it goes next
        if has_new_pieces and rules.sites_for[Structure.CONDUIT] & sites_in(basin):
            survey_outlets(state, rules, weights, view, basin)
        survey_supply(state, rules, weights, view, basin)


@jit
def drop_worth(state: State, rules: Rules, weights: StageWeights, view: Outlook, site: int) -> float:
    """The worth to the bot of one more drop in a dam, whoever owns it."""
    dam, here = state.dams[site], view.basins[basin_of(site)]
    if dam.owner == view.seat:
        return weights.own_drop * here.outlet + weights.final_drop * rules.vp_per_drop
    worth = -weights.rival_drop * rival_link(here, dam, view.seat)
    return worth + weights.neutral_drop * here.outlet if dam.owner == NEUTRAL else worth


@jit
def passing_worth(state: State, view: Outlook, basin: int) -> float:
    """What the USA gains when a drop enters this basin by river."""
    return view.passing_drop * (state.players[view.seat].sites[Structure.POWERHOUSE] & sites_in(basin) != 0)
