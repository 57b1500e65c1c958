"""Where water will go, who will take it, and what a drop is worth in each basin."""

from ...kernel.primitives import clear, copy_into, has, jit, members
from ..abilities import company_amount, officer_amount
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
            here.links[seat] = max(here.links[seat], value)
            if value >= max(here.rival_link, here.links[view.seat]):
                here.link_to = rules.conduits[conduit].to
            if seat != view.seat:
                here.rival_link = max(here.rival_link, value)
    view.powerhouse_inlets = 0
    for basin in range(1, rules.last_basin + 1):
        is_open = view.open_sites[Structure.POWERHOUSE] & sites_in(basin) != 0
        view.powerhouse_inlets |= is_open * rules.basins[basin].inlets


@jit
def rival_link(here: BasinOutlook, dam: Dam, seat: int) -> int:
    """The best conduit value with which a rival can produce from this dam."""
    if dam.owner == NEUTRAL:
        return here.rival_link
    return 0 if dam.owner == seat else here.links[dam.owner]


@jit
def forecast(state: State, rules: Rules, weights: StageWeights, view: Outlook) -> None:
    """Follow the waiting water, and that of later rounds, down the map to every dam site."""
    # What the last round's tiles bring arrives after the last production.
    useful_rounds = view.rounds_left - 1
    for headstream in range(rules.headstream_count):
        inflow = view.basins[rules.headstreams[headstream]].inflow
        inflow.waiting += state.waiting[headstream]
        inflow.exposure = 1.0
        for index in range(state.round, state.round + useful_rounds):
            inflow.later += rules.headstream_tiles[state.headstream_tiles[headstream]][index] / useful_rounds
    for basin in range(1, rules.last_basin + 1):
        here = view.basins[basin]
        inflow = here.inflow
        for site in members(rules.sites_for[Structure.BASE] & sites_in(basin)):
            copy_into(view.inflows[site], inflow)
            dam = state.dams[site]
            if dam.level == 0:
                continue
            holds = capacity(state, rules, dam)
            in_use = here.links[dam.owner] > 0 if dam.owner != NEUTRAL else here.link_to != OFF_MAP
            share = weights.used_dam if in_use else weights.idle_dam
            caught = min(inflow.waiting, max(0, holds - dam.drops))
            later, turbined = min(inflow.later, holds * share), min(inflow.turbined, holds * share)
            inflow.waiting -= caught
            inflow.later -= later
            inflow.turbined -= turbined
            inflow.exposure *= weights.shadow
            if in_use:
                view.basins[here.link_to].inflow.turbined += dam.drops + weights.recycled * (caught + later + turbined)
        below = view.basins[rules.basins[basin].river_to].inflow
        below.waiting += inflow.waiting
        below.later += inflow.later
        below.turbined += inflow.turbined
        below.exposure = max(below.exposure, inflow.exposure)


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
    floor = officer_amount(player, rules, Ability.PRODUCTION_FLOOR)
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
    unbuilt = 0.0
    for site in members(view.open_sites[Structure.BASE] & sites_in(basin)):
        unbuilt = max(unbuilt, expected_water(weights, view.inflows[site], 1, 0))
    here.supply = weights.lacks_dam * unbuilt
    for site in members(dams_in(state, basin)):
        dam = state.dams[site]
        share = 1.0 if dam.owner == view.seat else 0.0
        if dam.owner == NEUTRAL:
            share = weights.contested_share if here.rival_link else weights.neutral_share
        here.supply += share * expected_water(weights, view.inflows[site], capacity(state, rules, dam), dam.drops)
        here.own_below = max(here.own_below, share * here.outlet)
        here.rival_below = max(here.rival_below, rival_link(here, dam, view.seat))
    passes = weights.shadow if dams_in(state, basin) else 1.0
    here.own_below = max(here.own_below, passes * below.own_below)
    here.rival_below = max(here.rival_below, passes * below.rival_below)


@jit
def survey_rivers(state: State, rules: Rules, weights: StageWeights, view: Outlook) -> None:
    survey_links(state, rules, view)
    forecast(state, rules, weights, view)
    for basin in range(rules.last_basin, 0, -1):  # upriver, since a drop's worth includes where it goes next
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
def passing_worth(state: State, rules: Rules, view: Outlook, basin: int) -> float:
    """What the USA gains when a drop enters this basin by river."""
    player = state.players[view.seat]
    if player.sites[Structure.POWERHOUSE] & sites_in(basin):
        return view.energy * company_amount(player, rules, Ability.ENERGY_PER_DROP_PASSING)
    return 0.0
