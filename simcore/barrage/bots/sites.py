"""The worth of a piece on each open site: for the bot's systems, its incomes, the bonuses and the objective."""

from ...jit.primitives import has, jit, lowest, members
from ..abilities import ability_amount, cost_modifier, has_ability, is_copier, officer_has
from ..board import basin_of, dams_in, sites_in
from ..costs import ability_changes_cost, machines_needed, takes_excavators
from ..limits import MAX_TABLED, SITES_PER_BASIN
from ..pending import Step
from ..rules import Rules
from ..state import Player, State
from ..terms import NEUTRAL, STRUCTURES, Ability, Structure, Tile
from ..water import capacity
from ..wheel import tiles_on_wheel
from .abilities import is_untuned, modifier_worth, round_worth
from .forecast import expected_water
from .objective import add_objective, analyse_objective
from .records import MAX_PLANNED_MACHINES, Analysis
from .resources import can_build_with, income_worth
from .weights import StageWeights

NO_WORTH = -1e9
MACHINES_AHEAD = 1
STEPS_AHEAD = 2
"""The bot plans with what this many wheel steps bring back, and MACHINES_AHEAD more from the shop."""


@jit
def row_worth(player: Player, rules: Rules, weights: StageWeights, view: Analysis, structure: int) -> float:
    """The worth of what the next piece of a row uncovers, and of a share of what it brings nearer."""
    built, company = player.built[structure], rules.companies[player.company]
    worth = weights.piece[structure] + view.bias.piece[structure] + weights.first_piece[structure] * (built == 0)
    if structure == Structure.POWERHOUSE:
        worth += weights.production_bonus * (rules.production_bonus[built + 1] - rules.production_bonus[built])
        share = view.rounds_left + 1.0
        unlock = view.bias.unlock
        if is_untuned(company.ability):
            unlock = round_worth(weights, company.round_reward) * view.rounds_left / share
            for other in range(STRUCTURES):
                unlock += modifier_worth(weights, other, company.cost_modifiers[other])
        for piece in range(built + 1, rules.pieces[structure] + 1):
            worth += share * unlock * (piece == rules.ability_from)
            share *= weights.ability_progress
        return worth
    share = weights.income_now + weights.income_later * view.rounds_left
    for piece in range(built + 1, rules.pieces[structure] + 1):
        worth += share * income_worth(weights, view, company.income[structure][piece])
        share *= weights.income_progress
    return worth


@jit
def piece_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, structure: int) -> float:
    """What the next piece of a row is worth wherever it stands."""
    player, row = state.players[view.seat], view.seats[view.seat].rows[structure]
    if player.built[structure] == rules.pieces[structure]:
        return 0.0
    if row.round != state.round or row.built != player.built[structure]:
        row.round, row.built = state.round, player.built[structure]
        row.worth = row_worth(player, rules, weights, view, structure)
    return row.worth + view.bonus[structure]


@jit
def held_back_worth(rules: Rules, weights: StageWeights, view: Analysis, basin: int) -> float:
    """The worth of keeping a drop from the dams downriver: a loss if they are the bot's own."""
    below = view.basins[rules.basins[basin].river_to]
    return weights.blocks_rival * below.rival_below - weights.blocks_own * below.own_below


@jit
def base_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, site: int) -> float:
    basin = basin_of(site)
    here, water = view.basins[basin], view.forecast.dams[site].water
    per_drop = weights.system[Structure.BASE] * here.outlet + weights.base_water
    per_drop += held_back_worth(rules, weights, view, basin)
    worth = weights.base_area[rules.basins[basin].area]
    if site == lowest(rules.sites_for[Structure.BASE] & sites_in(basin)):
        worth += weights.upper_site
        if dams_in(state, basin):
            per_drop += weights.blocks_rival * here.rival_below - weights.blocks_own * here.own_below
    return worth + water * per_drop


@jit
def elevation_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, site: int) -> float:
    dam, inflow, here = state.dams[site], view.forecast.dams[site].inflow, view.basins[basin_of(site)]
    holds = raised_capacity(state, rules, view, site)
    water = expected_water(weights, inflow, holds, dam.drops) - expected_water(weights, inflow, dam.level, dam.drops)
    per_drop = weights.system[Structure.ELEVATION] * here.outlet + held_back_worth(rules, weights, view, basin_of(site))
    return water * per_drop + weights.elevation_link * here.link * (holds - dam.level)


@jit
def raised_capacity(state: State, rules: Rules, view: Analysis, site: int) -> int:
    """What one of the bot's dams would hold with one more level."""
    view.raised.owner, view.raised.level = view.seat, state.dams[site].level + 1
    return capacity(state, rules, view.raised)


@jit
def fee_paying_drops(state: State, view: Analysis, conduit: int) -> float:
    """The drops that rivals with no other way could send through a conduit, and so pay for."""
    drops, basin = 0.0, basin_of(conduit)
    links = view.forecast.basins[basin].links
    for site in members(dams_in(state, basin)):
        dam, inflow = state.dams[site], view.forecast.dams[site].inflow
        if dam.owner == NEUTRAL:
            would_pay = not view.basins[basin].rival_link
        else:
            would_pay = (
                dam.owner != view.seat and has(state.players[dam.owner].inlets, conduit) and not links[dam.owner]
            )
        drops += would_pay * (dam.drops + inflow.waiting + inflow.later)
    return drops


@jit
def conduit_worth(rules: Rules, weights: StageWeights, view: Analysis, site: int) -> float:
    here = view.basins[basin_of(site)]
    route = view.routes[site].worth * view.routes[site].powerhouse_chance
    return (
        weights.system[Structure.CONDUIT] * here.supply * max(0.0, route - here.with_conduit)
        + weights.conduit_value * rules.conduits[site].value
    )


@jit
def powerhouse_worth(state: State, rules: Rules, weights: StageWeights, view: Analysis, basin: int) -> float:
    best, total = 0.0, 0.0
    for conduit in members(rules.basins[basin].inlets):
        source = view.basins[basin_of(conduit)]
        route = view.routes[conduit].worth * view.routes[conduit].conduit_chance
        gain = source.supply * max(0.0, route - source.with_powerhouse)
        best, total = max(best, gain), total + gain
    here = view.basins[basin]
    worth = weights.system[Structure.POWERHOUSE] * best + weights.other_inlets * (total - best)
    worth += weights.feeds_own * here.own_below - weights.feeds_rival * here.rival_below
    player = state.players[view.seat]
    company, officer = rules.companies[player.company], rules.officers[player.officer]
    energy = company.amount * (company.ability == Ability.ENERGY_PER_DROP_PASSING)
    energy += officer.amount * (officer.ability == Ability.ENERGY_PER_DROP_PASSING)
    if energy:
        sites = rules.sites_for[Structure.BASE] & sites_in(basin)
        inflow = view.forecast.dams[lowest(sites)].inflow if sites else view.forecast.basins[basin].inflow
        worth += weights.passing_water * energy * (inflow.waiting + inflow.later + inflow.exposure)
    return worth


@jit
def analyse_structure(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, structure: int, sites: int
) -> None:
    player, worths = state.players[view.seat], view.site_worths[structure]
    if structure == Structure.BASE:
        for site in members(sites):
            worths[site] = base_worth(state, rules, weights, view, site)
    elif structure == Structure.ELEVATION:
        for site in members(sites):
            worths[site] = elevation_worth(state, rules, weights, view, site)
    elif structure == Structure.CONDUIT:
        for site in members(sites):
            worths[site] = conduit_worth(rules, weights, view, site)
        for site in members(sites & view.rival_inlets):
            fee = rules.conduit_fee_credits + rules.conduit_fee_vp
            worths[site] += weights.toll * fee_paying_drops(state, view, site) * fee
    else:
        left = sites
        while left:  # a basin's powerhouse sites differ only in their fee
            basin = basin_of(lowest(left))
            worth = powerhouse_worth(state, rules, weights, view, basin)
            for place in range(SITES_PER_BASIN):
                worths[basin * SITES_PER_BASIN + place] = worth
            left &= ~sites_in(basin)
    add_objective(state, rules, weights, view, structure, sites)
    rank_sites(player, rules, weights, view, structure, sites)


@jit
def rank_sites(player: Player, rules: Rules, weights: StageWeights, view: Analysis, structure: int, sites: int) -> None:
    """Store each site's worth less its usual costs, and the best that each number of machines pays for."""
    best_within = view.best_within[structure]
    for machines in range(MAX_PLANNED_MACHINES + 2):
        best_within[machines] = NO_WORTH
    machine_use = weights.excavator_use if takes_excavators(structure) else weights.mixer_use
    best, best_site = NO_WORTH, 0
    is_flat = structure == Structure.POWERHOUSE or (
        structure == Structure.BASE and has_ability(player, Ability.FLAT_BASE_COST)
    )
    flat, credit = machines_needed(player, rules, structure, lowest(sites), rules.tiles[structure]), view.credit
    modifier = cost_modifier(player, rules, structure)
    for site in members(sites):
        listed = rules.sites[structure][site]
        machines = flat if is_flat else max(0, listed.machines + modifier)
        net = view.site_worths[structure][site] - credit * listed.fee - machine_use * machines
        view.site_nets[structure][site] = net
        best_site += (net > best) * (site - best_site)
        best = max(best, net)
        if not is_flat:
            slot = min(machines, MAX_PLANNED_MACHINES + 1)
            best_within[slot] = max(best_within[slot], net)
    if is_flat:
        best_within[min(flat, MAX_PLANNED_MACHINES + 1)] = best
    view.best_sites[structure], best = best_site, NO_WORTH
    for machines in range(MAX_PLANNED_MACHINES + 1):
        best = max(best, best_within[machines])
        best_within[machines] = best
    price = ability_amount(player, Ability.CREDITS_FOR_MACHINES)
    for machines in range(MAX_PLANNED_MACHINES if price else 0, 0, -1):  # Solomon can make up the difference
        best_within[machines - 1] = max(best_within[machines - 1], best_within[machines] - price * view.credit)


@jit
def tiles_in_reach(player: Player, rules: Rules) -> int:
    """The tiles that the player might yet build with this round."""
    if not can_build_with(player, rules, player.engineers):
        return player.advanced_tiles & rules.engineer_free_tiles
    copies = has(player.tiles, Tile.COPY) or is_copier(rules, player.officer)
    tiles = player.tiles
    for position in range(0 if copies else max(0, rules.wheel_segments - STEPS_AHEAD), rules.wheel_segments):
        tiles |= player.wheel[position].tiles
    return tiles


@jit
def sites_in_reach(player: Player, rules: Rules, view: Analysis, structure: int, tiles: int) -> int:
    """The open sites of a structure, less those that need far more excavators than the player will soon have."""
    sites = view.open_sites[structure]
    has_other_means = is_copier(rules, player.officer) or ability_changes_cost(player, rules, structure)
    if not takes_excavators(structure) or has_other_means or tiles & player.advanced_tiles & rules.cost_changing_tiles:
        return sites
    excavators = player.excavators + MACHINES_AHEAD
    for position in range(max(0, rules.wheel_segments - STEPS_AHEAD), rules.wheel_segments):
        excavators += player.wheel[position].excavators
    return sites & rules.sites_for_machines[structure][excavators] if excavators <= MAX_TABLED else sites


@jit
def analyse_sites(state: State, rules: Rules, weights: StageWeights, view: Analysis) -> None:
    """Value the sites on which the bot might build this round, or is placing a piece for free."""
    player, task = state.players[view.seat], state.pending[state.depth - 1]
    analyse_objective(state, rules, weights, view, view.seat)
    tiles_ahead = tiles_in_reach(player, rules) | view.recoverable_tiles
    for structure in range(STRUCTURES):
        tiles = tiles_ahead & rules.tiles_for[structure]
        sites = sites_in_reach(player, rules, view, structure, tiles) if tiles else 0
        if (task.step == Step.BUILD_FREE and task.amount == structure) or has(view.whole_structures, structure):
            sites = view.open_sites[structure]
        view.planned_tiles[structure] = rules.tiles_for[structure] * (tiles != 0 and sites != 0)
        if sites and sites != view.analysed_sites[structure]:
            view.analysed_sites[structure] = sites
            analyse_structure(state, rules, weights, view, structure, sites)
    view.copied_tiles = tiles_on_wheel(player, rules) if officer_has(player, Ability.COPY_TILE) else 0
    mixers_per_value = ability_amount(player, Ability.CONDUIT_WITH_MIXERS)
    view.excavators_per_mixer = rules.conduit_excavators_per_value / mixers_per_value if mixers_per_value else 0.0
