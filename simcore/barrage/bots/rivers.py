"""What a drop is worth to the bot in each basin, and how many it can draw from there."""

from ...jit.primitives import has, jit, members
from ..abilities import ability_amount
from ..board import basin_of, dams_in, sites_in
from ..limits import MAX_PLAYERS, MAX_ROUNDS
from ..rules import Rules
from ..state import Dam, State
from ..terms import NEUTRAL, Ability, Structure
from .records import Analysis
from .weights import StageWeights


@jit
def analyse_links(state: State, rules: Rules, view: Analysis) -> None:
    """Work out whether the bot and its rivals can produce from each basin, and where the bot could still build."""
    own, rival_inlets, powerhouse_inlets = view.seat, 0, 0
    for seat in range(state.player_count):
        rival_inlets |= state.players[seat].inlets * (seat != own)
    for basin in range(1, rules.last_basin + 1):
        links, best = view.forecast.basins[basin].links, 0
        for seat in range(MAX_PLAYERS):
            best = max(best, links[seat] * (seat != own))
        view.basins[basin].link, view.basins[basin].rival_link = links[own], best
        is_open = view.open_sites[Structure.POWERHOUSE] & sites_in(basin) != 0
        powerhouse_inlets |= is_open * rules.basins[basin].inlets
    view.rival_inlets, view.powerhouse_inlets = rival_inlets, powerhouse_inlets


@jit
def rival_link(view: Analysis, basin: int, dam: Dam) -> int:
    """The best conduit value with which a rival can produce from this dam."""
    owners_link = view.forecast.basins[basin].links[max(0, dam.owner)] * (dam.owner != view.seat)
    return view.basins[basin].rival_link if dam.owner == NEUTRAL else owners_link


@jit
def analyse_routes(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    floor = ability_amount(state.players[view.seat], Ability.PRODUCTION_FLOOR)
    key = floor * MAX_ROUNDS + state.round
    kept = view.seats[view.seat]
    if key == kept.routes_key:
        return
    kept.routes_key = key
    for conduit in members(rules.sites_for[Structure.CONDUIT]):
        route, value = kept.bare_routes[conduit], rules.conduits[conduit].value
        energy = value + weights.floor * max(0, floor - value)
        route.worth = weights.drop + view.bias.drop + weights.drop_energy * energy
        machines = rules.sites[Structure.CONDUIT][conduit].machines
        route.conduit_chance = max(0.0, weights.lacks_conduit - weights.dear_conduit * machines)


@jit
def analyse_outlets(state: State, rules: Rules, weights: StageWeights, view: Analysis, basin: int) -> None:
    """Value each route out of a basin, with the chance that its missing pieces get built.

    Conditions are multiplied in: as branches they could not be predicted, and would cost most of the time.
    """
    player, here = state.players[view.seat], view.basins[basin]
    fee = weights.conduit_fee * (rules.conduit_fee_credits + rules.conduit_fee_vp)
    built, own = state.taken[Structure.CONDUIT], player.sites[Structure.CONDUIT]
    outlet, with_conduit, with_powerhouse = 0.0, 0.0, 0.0
    for conduit in members(rules.sites_for[Structure.CONDUIT] & sites_in(basin)):
        route, bare = view.routes[conduit], view.seats[view.seat].bare_routes[conduit]
        worth = bare.worth + weights.cascade * view.basins[rules.conduits[conduit].to].own_below
        route.worth = worth - fee * has(built & ~own, conduit)
        is_open = has(view.open_sites[Structure.CONDUIT], conduit)
        route.conduit_chance = has(built, conduit) + bare.conduit_chance * is_open
        has_powerhouse = has(player.inlets, conduit)
        route.powerhouse_chance = has_powerhouse + weights.lacks_powerhouse * has(view.powerhouse_inlets, conduit)
        worth = route.worth * route.conduit_chance * route.powerhouse_chance
        outlet = max(outlet, worth)
        with_conduit = max(with_conduit, worth * has(built, conduit))
        with_powerhouse = max(with_powerhouse, worth * has_powerhouse)
    here.outlet, here.with_conduit, here.with_powerhouse = outlet, with_conduit, with_powerhouse


@jit
def analyse_supply(state: State, rules: Rules, weights: StageWeights, view: Analysis, basin: int) -> None:
    """Work out what the bot can draw from a basin's dams, and who gains from a drop that reaches them."""
    here, below = view.basins[basin], view.basins[rules.basins[basin].river_to]
    passes = weights.shadow if dams_in(state, basin) else 1.0
    own_below, rival_below = max(0.0, passes * below.own_below), max(0.0, passes * below.rival_below)
    neutral_share = weights.contested_share if here.rival_link else weights.neutral_share
    built, unbuilt, now, soon = 0.0, 0.0, 0, 0
    for site in members(rules.sites_for[Structure.BASE] & sites_in(basin)):
        dam, ahead = state.dams[site], view.forecast.dams[site]
        unbuilt = max(unbuilt, ahead.water * has(view.open_sites[Structure.BASE], site))
        if dam.level:
            is_own, is_neutral = dam.owner == view.seat, dam.owner == NEUTRAL
            share = is_own + neutral_share * is_neutral
            built += share * ahead.water
            own_below = max(own_below, share * here.outlet)
            rival_below = max(rival_below, rival_link(view, basin, dam))
            now, soon = max(now, dam.drops * (is_own | is_neutral)), max(soon, ahead.filled * (is_own | is_neutral))
    here.drops_now, here.drops_soon = now, soon
    here.supply, here.own_below, here.rival_below = built + weights.lacks_dam * unbuilt, own_below, rival_below


@jit
def analyse_rivers(state: State, rules: Rules, weights: StageWeights, view: Analysis, has_new_routes: bool) -> None:
    """Value the water in every basin. If only drops or a dam's height have changed, the links and routes stand."""
    if has_new_routes:
        analyse_links(state, rules, view)
        analyse_routes(state, rules, weights, view)
    for basin in range(rules.last_basin, 0, -1):  # upriver, since a drop's worth includes where it goes next
        if has_new_routes and rules.sites_for[Structure.CONDUIT] & sites_in(basin):
            analyse_outlets(state, rules, weights, view, basin)
        analyse_supply(state, rules, weights, view, basin)


@jit
def drop_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, site: int) -> float:
    """The worth to the bot of one more drop in a dam, whoever owns it."""
    dam, here = state.dams[site], view.basins[basin_of(site)]
    if dam.owner == view.seat:
        return weights.own_drop * here.outlet + weights.final_drop * rules.vp_per_drop
    worth = -weights.rival_drop * rival_link(view, basin_of(site), dam)
    return worth + weights.neutral_drop * here.outlet if dam.owner == NEUTRAL else worth


@jit
def passing_worth(state: State, view: Analysis, basin: int) -> float:
    """What the USA gains when a drop enters this basin by river."""
    return view.passing_drop * (state.players[view.seat].sites[Structure.POWERHOUSE] & sites_in(basin) != 0)
