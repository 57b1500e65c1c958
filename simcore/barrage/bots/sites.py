"""The worth of a piece on each open site: for the bot's systems, its incomes, the bonuses and the objective."""

from ...kernel.primitives import bit, has, jit, lowest, members
from ..abilities import is_copier, officer_amount, officer_has
from ..board import basin_of, dams_in, sites_in
from ..costs import is_engineer_free, machines_needed, officer_changes_cost, takes_excavators
from ..final_scoring import is_linked
from ..pending import Step
from ..rules import Rules
from ..state import Player, State
from ..terms import AREAS, NEUTRAL, STRUCTURES, Ability, Area, Objective, Structure, Tile
from ..water import capacity
from ..wheel import tiles_on_wheel
from .goods import can_build_with, plain_worth
from .outlook import MOST_MACHINES, Outlook
from .rivers import expected_water
from .weights import StageWeights

NO_WORTH = -1e9
MACHINES_AHEAD = 1
STEPS_AHEAD = 2
"""The bot plans with what this many wheel steps bring back, and MACHINES_AHEAD more from the shop."""


@jit
def piece_worth(player: Player, rules: Rules, weights: StageWeights, view: Outlook, structure: int) -> float:
    """What the next piece of a row is worth wherever it stands."""
    built = player.built[structure]
    if built == rules.pieces[structure]:
        return 0.0
    worth = weights.piece[structure] + view.bias.piece[structure] + view.bonus[structure]
    if built == 0:
        worth += weights.first_piece[structure]
    if structure == Structure.POWERHOUSE:
        rounds = view.rounds_left + 1
        worth += weights.production_bonus * (rules.production_bonus[built + 1] - rules.production_bonus[built])
        share = 1.0
        for piece in range(built + 1, rules.pieces[structure] + 1):
            if piece == rules.ability_from:
                worth += share * view.bias.unlock * rounds
            share *= weights.ability_progress
        return worth
    share = weights.income_now + weights.income_later * view.rounds_left
    company = rules.companies[player.company]
    for piece in range(built + 1, rules.pieces[structure] + 1):
        if has(company.income_pieces[structure], piece):
            worth += share * plain_worth(weights, view, company.income[structure][piece])
        share *= weights.income_progress
    return worth


@jit
def survey_objective(state: State, rules: Rules, weights: StageWeights, view: Outlook) -> None:
    """What one more piece in each basin does for the objectives that count pieces."""
    player, tile = state.players[view.seat], rules.objectives[state.objective]
    for area in range(AREAS):
        view.area_pieces[area] = 0
    for basin in range(1, rules.last_basin + 1):
        view.area_pieces[rules.basins[basin].area] += player.pieces_in[basin]
    mountains, hills, plains = (
        view.area_pieces[Area.MOUNTAIN],
        view.area_pieces[Area.HILL],
        view.area_pieces[Area.PLAIN],
    )
    for basin in range(1, rules.last_basin + 1):
        pieces = view.area_pieces[rules.basins[basin].area]
        short = -1
        if tile.counts == Objective.STRONGEST_AREA:
            short = max(mountains, hills, plains) - pieces
        elif tile.counts == Objective.WEAKEST_AREA:
            short = pieces - min(mountains, hills, plains)
        elif tile.counts == Objective.BASINS:
            short = tile.amount - player.pieces_in[basin] - 1
        if short >= 0:
            view.basins[basin].objective = 1.0 if short == 0 else weights.objective_progress / short


@jit
def objective_gain(state: State, rules: Rules, view: Outlook, structure: int, site: int) -> float:
    """How far a piece moves the bot's count for the objective."""
    player, counts, basin = state.players[view.seat], rules.objectives[state.objective].counts, basin_of(site)
    if counts == Objective.RED_SITES:
        return rules.sites[structure][site].fee > 0
    if counts != Objective.LINKED_BASES:
        return view.basins[basin].objective
    if structure == Structure.BASE:
        return is_linked(player, basin)
    conduits = 0
    if structure == Structure.CONDUIT:
        conduits = player.inlets & bit(site)
    elif structure == Structure.POWERHOUSE:
        conduits = player.sites[Structure.CONDUIT] & rules.basins[basin].inlets
    linked = 0
    for conduit in members(conduits):
        source = basin_of(conduit)
        linked += player.sites[Structure.BASE] & sites_in(source) != 0 and not is_linked(player, source)
    return linked


@jit
def held_back_worth(rules: Rules, weights: StageWeights, view: Outlook, basin: int) -> float:
    """The worth of keeping a drop from the dams downriver: a loss if they are the bot's own."""
    below = view.basins[rules.basins[basin].river_to]
    return weights.blocks_rival * below.rival_below - weights.blocks_own * below.own_below


@jit
def base_worth(state: State, rules: Rules, weights: StageWeights, view: Outlook, site: int) -> float:
    basin = basin_of(site)
    here, water = view.basins[basin], expected_water(weights, view.inflows[site], 1, 0)
    per_drop = weights.system[Structure.BASE] * here.outlet + weights.base_water
    per_drop += held_back_worth(rules, weights, view, basin)
    worth = weights.base_area[rules.basins[basin].area]
    if site == lowest(rules.sites_for[Structure.BASE] & sites_in(basin)):
        worth += weights.upper_site
        if dams_in(state, basin):
            per_drop += weights.blocks_rival * here.rival_below - weights.blocks_own * here.own_below
    return worth + water * per_drop


@jit
def elevation_worth(state: State, rules: Rules, weights: StageWeights, view: Outlook, site: int) -> float:
    dam, inflow, here = state.dams[site], view.inflows[site], view.basins[basin_of(site)]
    holds = raised_capacity(state, rules, view, site)
    water = expected_water(weights, inflow, holds, dam.drops) - expected_water(weights, inflow, dam.level, dam.drops)
    per_drop = weights.system[Structure.ELEVATION] * here.outlet + held_back_worth(rules, weights, view, basin_of(site))
    return water * per_drop + weights.elevation_link * here.links[view.seat] * (holds - dam.level)


@jit
def raised_capacity(state: State, rules: Rules, view: Outlook, site: int) -> int:
    """What one of the bot's dams would hold with one more level."""
    view.raised.owner, view.raised.level = view.seat, state.dams[site].level + 1
    return capacity(state, rules, view.raised)


@jit
def toll_water(state: State, view: Outlook, conduit: int) -> float:
    """The drops that rivals with no other way could send through a conduit, and so pay for."""
    drops, here = 0.0, view.basins[basin_of(conduit)]
    for site in members(dams_in(state, basin_of(conduit)) * has(view.rival_inlets, conduit)):
        dam, inflow = state.dams[site], view.inflows[site]
        if dam.owner == NEUTRAL:
            would_pay = not here.rival_link
        else:
            would_pay = (
                dam.owner != view.seat and has(state.players[dam.owner].inlets, conduit) and not here.links[dam.owner]
            )
        drops += would_pay * (dam.drops + inflow.waiting + inflow.later)
    return drops


@jit
def conduit_worth(state: State, rules: Rules, weights: StageWeights, view: Outlook, site: int) -> float:
    here = view.basins[basin_of(site)]
    route = view.routes[site].worth * view.routes[site].powerhouse_chance
    return (
        weights.system[Structure.CONDUIT] * here.supply * max(0.0, route - here.with_conduit)
        + weights.conduit_value * rules.conduits[site].value
        + weights.toll * toll_water(state, view, site) * (rules.conduit_fee_credits + rules.conduit_fee_vp)
    )


@jit
def powerhouse_worth(state: State, rules: Rules, weights: StageWeights, view: Outlook, basin: int) -> float:
    best, total = 0.0, 0.0
    for conduit in members(rules.basins[basin].inlets):
        source = view.basins[basin_of(conduit)]
        route = view.routes[conduit].worth * view.routes[conduit].conduit_chance
        gain = source.supply * max(0.0, route - source.with_powerhouse)
        best, total = max(best, gain), total + gain
    here = view.basins[basin]
    worth = weights.system[Structure.POWERHOUSE] * best + weights.other_inlets * (total - best)
    worth += weights.feeds_own * here.own_below - weights.feeds_rival * here.rival_below
    company = rules.companies[state.players[view.seat].company]
    if company.ability == Ability.ENERGY_PER_DROP_PASSING:
        sites = rules.sites_for[Structure.BASE] & sites_in(basin)
        inflow = view.inflows[lowest(sites)] if sites else here.inflow
        worth += weights.passing_water * company.amount * (inflow.waiting + inflow.later + inflow.exposure)
    return worth


@jit
def survey_structure(
    state: State, rules: Rules, weights: StageWeights, view: Outlook, structure: int, sites: int
) -> None:
    player, best_within = state.players[view.seat], view.best_within[structure]
    for machines in range(MOST_MACHINES + 1):
        best_within[machines] = NO_WORTH
    last = state.player_count - 1
    vp_a_place = (rules.objective_vp[0] - rules.objective_vp[last]) / last
    objective = weights.objective[rules.objectives[state.objective].counts] * vp_a_place
    machine_use = weights.excavator_use if takes_excavators(structure) else weights.mixer_use
    best, worth, last_basin = NO_WORTH, 0.0, 0
    for site in members(sites):
        if structure == Structure.BASE:
            worth = base_worth(state, rules, weights, view, site)
        elif structure == Structure.ELEVATION:
            worth = elevation_worth(state, rules, weights, view, site)
        elif structure == Structure.CONDUIT:
            worth = conduit_worth(state, rules, weights, view, site)
        elif basin_of(site) != last_basin:  # a basin's powerhouse sites differ only in their fee
            last_basin = basin_of(site)
            worth = powerhouse_worth(state, rules, weights, view, last_basin)
        total = worth + objective * objective_gain(state, rules, view, structure, site)
        view.site_worths[structure][site] = total
        machines = machines_needed(player, rules, structure, site, rules.tiles[structure])
        net = total - view.credit * rules.sites[structure][site].fee - machine_use * machines
        if machines <= MOST_MACHINES:
            best_within[machines] = max(best_within[machines], net)
        if net > best:
            best, view.best_sites[structure] = net, site
    for machines in range(MOST_MACHINES):
        best_within[machines + 1] = max(best_within[machines + 1], best_within[machines])
    price = officer_amount(player, rules, Ability.CREDITS_FOR_MACHINES)
    for machines in range(MOST_MACHINES if price else 0, 0, -1):  # Solomon can make up the difference
        best_within[machines - 1] = max(best_within[machines - 1], best_within[machines] - price * view.credit)


@jit
def tiles_in_reach(player: Player, rules: Rules) -> int:
    """The tiles that the player might yet build with this round."""
    if not can_build_with(player, rules, player.engineers):
        tiles = 0
        for tile in members(player.advanced_tiles):
            tiles |= is_engineer_free(rules.tiles[tile]) * bit(tile)
        return tiles
    copies = has(player.tiles, Tile.COPY) or is_copier(rules, player.officer)
    tiles = player.tiles
    for position in range(0 if copies else max(0, rules.wheel_segments - STEPS_AHEAD), rules.wheel_segments):
        tiles |= player.wheel[position].tiles
    return tiles


@jit
def sites_in_reach(player: Player, rules: Rules, view: Outlook, structure: int, tiles: int) -> int:
    """The open sites of a structure, less those that need far more excavators than the player will soon have."""
    sites = view.open_sites[structure]
    has_other_means = is_copier(rules, player.officer) or officer_changes_cost(player, rules, structure)
    if not takes_excavators(structure) or has_other_means or tiles & player.advanced_tiles:
        return sites
    excavators, in_reach = player.excavators + MACHINES_AHEAD, 0
    for position in range(max(0, rules.wheel_segments - STEPS_AHEAD), rules.wheel_segments):
        excavators += player.wheel[position].excavators
    for site in members(sites):
        in_reach |= (rules.sites[structure][site].machines <= excavators) * bit(site)
    return in_reach


@jit
def survey_sites(state: State, rules: Rules, weights: StageWeights, view: Outlook) -> None:
    """Look at the sites on which the bot might build this round, or is placing a piece for free."""
    player, task = state.players[view.seat], state.pending[state.depth - 1]
    tiles_ahead = tiles_in_reach(player, rules)
    for structure in range(STRUCTURES):
        tiles = tiles_ahead & rules.tiles_for[structure]
        sites = sites_in_reach(player, rules, view, structure, tiles) if tiles else 0
        if task.step == Step.BUILD_FREE and task.amount == structure:
            sites = view.open_sites[structure]
        view.planned_tiles[structure] = rules.tiles_for[structure] * (tiles != 0 and sites != 0)
        if sites and sites != view.surveyed_sites[structure]:
            if not view.objective_known:
                survey_objective(state, rules, weights, view)
            view.surveyed_sites[structure], view.objective_known = sites, True
            survey_structure(state, rules, weights, view, structure, sites)
    view.copied_tiles = tiles_on_wheel(player, rules) if officer_has(player, rules, Ability.COPY_TILE) else 0
    mixers_per_value = officer_amount(player, rules, Ability.CONDUIT_WITH_MIXERS)
    view.excavators_per_mixer = rules.conduit_excavators_per_value / mixers_per_value if mixers_per_value else 0.0
