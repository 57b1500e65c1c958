"""The worth of a construction with a given tile and payment, and of buying an advanced tile."""

from ...jit.primitives import bit, first_numbers, has, jit, lowest, members, size
from ...model.forward_model import Moves
from ..abilities import ability_amount
from ..board import basin_of
from ..costs import (
    ability_changes_cost,
    is_engineer_free,
    list_payments,
    machines_needed,
    site_fee,
    space_cost,
    takes_excavators,
    usable_machines,
)
from ..moves import PART_MASK, SECOND_PART, Move, move_of, parts_of
from ..rules import Rules, Technology
from ..state import Player, State
from ..technologies import gives_energy, gives_vp, things_counted
from ..terms import Ability, Bonus, Effect, Office, Structure, Tile
from .energy import (
    ENGINEERS_TO_PRODUCE,
    best_production,
    energy_worth,
    goal_worth,
    powers_through,
    usual_amount,
    yield_worth,
)
from .forecast import filled_drops
from .records import Analysis
from .resources import credits_worth, equipment_worth, unlock_worth
from .rivers import drop_worth
from .sites import NO_WORTH, raised_capacity
from .weights import StageWeights

TIMED_EFFECTS = sum(
    1 << effect for effect in (Effect.PRODUCTION, Effect.FILL_RAISED_DAM, Effect.DROP_IN_EACH_EMPTY_DAM)
)
"""What these give depends on the water, so it pays to wait for it."""


@jit
def engineers_cost(state: State, weights: StageWeights, view: Analysis, engineers: int) -> float:
    """The cost of placing engineers on anything but a production."""
    left = state.players[view.seat].engineers
    forgoes_production = view.amount_now > 0 and left - engineers < ENGINEERS_TO_PRODUCE <= left
    return weights.engineer * engineers + (weights.last_engineers if forgoes_production else 0.0)


@jit
def new_powers(state: State, rules: Rules, view: Analysis, structure: int, site: int) -> tuple[int, int]:
    """The most drops times value that a new piece would allow: at once, and when the dam has filled."""
    basin = basin_of(site)
    link = view.basins[basin].link
    if structure == Structure.BASE:
        return 0, link
    if structure == Structure.ELEVATION:
        holds = raised_capacity(state, rules, view, site)
        return 0, link * filled_drops(view.forecast.dams[site].inflow, holds, state.dams[site].drops)
    conduits = state.taken[Structure.CONDUIT] & rules.basins[basin].inlets
    if structure == Structure.CONDUIT:
        conduits = state.players[view.seat].inlets & bit(site)
    return powers_through(rules, view, conduits)


@jit
def placing_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, structure: int, site: int, engineers: int
) -> float:
    """A site's worth, with that of the productions that the piece would open up."""
    worth = view.pieces[structure] + view.site_worths[structure][site]
    now, soon = new_powers(state, rules, view, structure, site)
    if now and engineers >= ENGINEERS_TO_PRODUCE:
        worth += weights.ready * yield_worth(state, rules, weights, view, usual_amount(state, rules, view, now))
    amount = usual_amount(state, rules, view, soon)
    if amount > view.amount_soon:
        gain = yield_worth(state, rules, weights, view, amount) - yield_worth(
            state, rules, weights, view, view.amount_soon
        )
        worth += weights.reach * gain
    return worth


@jit
def after_effect_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, tile: Technology, structure: int, site: int
) -> float:
    player = state.players[view.seat]
    counts_this_piece = (
        (tile.effect == Effect.ROTATE_PER_ELEVATION and structure == Structure.ELEVATION)
        or (tile.effect == Effect.TILE_ENERGY_PER_BASE and structure == Structure.BASE)
        or (tile.effect == Effect.VP_PER_POWERHOUSE and structure == Structure.POWERHOUSE)
        or (
            tile.effect == Effect.VP_PER_RAISED_DAM and structure == Structure.ELEVATION and state.dams[site].level == 1
        )
    )
    amount = tile.amount * (things_counted(player, rules, tile.effect, site) + counts_this_piece)
    if gives_vp(tile.effect):
        return amount
    if gives_energy(tile.effect):
        return energy_worth(state, rules, weights, view, amount) + goal_worth(view, amount)
    if tile.effect == Effect.CREDITS_PER_CONDUIT_VALUE:
        return credits_worth(player, weights, view, amount)
    if tile.effect == Effect.ROTATE_PER_ELEVATION:
        return equipment_worth(player, rules, weights, view, 0, 0, amount, player.engineers)
    if tile.effect == Effect.PRODUCTION:
        power, _ = new_powers(state, rules, view, structure, site)
        through_new = yield_worth(state, rules, weights, view, power + amount) if power else 0.0
        return max(through_new, best_production(state, rules, weights, view, amount, player.credits))
    worth = 0.0
    if tile.effect == Effect.FILL_RAISED_DAM:
        drops = raised_capacity(state, rules, view, site) - state.dams[site].drops
        worth = drops * drop_worth(state, rules, weights, view, site)
    elif tile.effect == Effect.DROP_IN_EACH_EMPTY_DAM:
        if structure == Structure.BASE:
            worth = min(1, amount) * weights.own_drop * view.basins[basin_of(site)].outlet
        for own in members(player.sites[Structure.BASE]):
            if state.dams[own].drops == 0:
                worth += min(amount, state.dams[own].level) * drop_worth(state, rules, weights, view, own)
    return worth


@jit
def payment_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, build_move: int, payment: int
) -> float:
    """The cost of a payment with its fees, and the worth of what can still be built after it."""
    player = state.players[view.seat]
    kind, structure, site, number = parts_of(build_move)
    _, excavators, mixers, credits = parts_of(payment)
    engineers, fee = space_cost(player, rules, rules.tiles[number])
    credits += fee + site_fee(rules, structure, site, rules.tiles[number])
    tiles = player.tiles & ~bit(number if kind == Move.BUILD else Tile.COPY) & ~rules.tiles_for[structure]
    worth = credits_worth(player, weights, view, -credits) - weights.excavator_use * excavators
    worth -= weights.mixer_use * mixers
    excavators, mixers, engineers = player.excavators - excavators, player.mixers - mixers, player.engineers - engineers
    return worth + weights.follow_up * unlock_worth(player, rules, view, tiles, excavators, mixers, engineers)


@jit
def gross_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, structure: int, site: int, tile: Technology
) -> float:
    """The worth of a construction before its costs, which is that of the piece on its site and of the tile's effect."""
    player = state.players[view.seat]
    engineers, _ = space_cost(player, rules, tile)
    worth = placing_worth(state, rules, weights, view, structure, site, player.engineers - engineers)
    if tile.effect != Effect.NONE:
        effect = after_effect_worth(state, rules, weights, view, tile, structure, site)
        worth += weights.tile_effect * effect - weights.idle_effect * (
            effect <= 0.0 and has(TIMED_EFFECTS, tile.effect)
        )
    return worth


@jit
def rough_cost(
    player: Player, rules: Rules, weights: StageWeights, view: Analysis, structure: int, site: int, tile: Technology
) -> float:
    """A construction's cost in machines and site fee, which is enough to choose a site for one structure and tile."""
    machines = machines_needed(player, rules, structure, site, tile)
    excavators, mixers = usable_machines(player, structure, tile)
    bought = max(0, machines - excavators - mixers) * ability_amount(player, Ability.CREDITS_FOR_MACHINES)
    cost = machines * (weights.excavator_use if takes_excavators(structure) else weights.mixer_use)
    credits = bought + site_fee(rules, structure, site, tile)
    return cost - credits_worth(player, weights, view, -credits) if credits else cost


@jit
def full_cost(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, payments: Moves, build_move: int
) -> float:
    """The cost of a construction's engineers, tile and best payment."""
    player = state.players[view.seat]
    _, structure, site, number = parts_of(build_move)
    tile = rules.tiles[number]
    engineers, _ = space_cost(player, rules, tile)
    payments.count = 0
    list_payments(player, rules, structure, site, tile, payments)
    payment = NO_WORTH
    for index in range(payments.count):
        payment = max(payment, payment_worth(state, rules, weights, view, build_move, payments.items[index]))
    is_wild = size(tile.builds) > 1 or not has(player.tiles, number)
    return engineers_cost(state, weights, view, engineers) + weights.wild_use * is_wild - payment


@jit
def promising_sites(weights: StageWeights, view: Analysis, structure: int, sites: int) -> int:
    """The sites whose net worth in the analysis is near enough to the best for a closer look."""
    nets, best, promising = view.site_nets[structure], NO_WORTH, 0
    for site in members(sites):
        best = max(best, nets[site])
    for site in members(sites):
        promising |= (nets[site] >= best - weights.site_margin) * bit(site)
    return promising


@jit
def best_site_for(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, structure: int, sites: int, tile: int
) -> tuple[int, float]:
    """The best of these sites for one structure and tile, and its gross worth."""
    player = state.players[view.seat]
    best, best_net, best_gross = lowest(sites), NO_WORTH, 0.0
    if rules.tiles[tile].effect == Effect.NONE and not ability_changes_cost(player, rules, structure):
        sites = promising_sites(weights, view, structure, sites)  # the analysis knows only the usual costs and gains
    for site in members(sites):
        gross = gross_worth(state, rules, weights, view, structure, site, rules.tiles[tile])
        net = gross - rough_cost(player, rules, weights, view, structure, site, rules.tiles[tile])
        if net > best_net:
            best, best_net, best_gross = site, net, gross
    return best, best_gross


@jit
def score_constructions(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, payments: Moves, moves: Moves
) -> tuple[int, float]:
    """Score the constructions, which are listed first. Return how many there are, and the best score.

    Of a run of moves that differ only in their site, the best alone gets a score.
    """
    start, best = 0, NO_WORTH
    plain_structure, plain_sites, site, gross = 0, 0, 0, 0.0
    while start < moves.count:
        kind, structure, _, tile = parts_of(moves.items[start])
        if kind != Move.BUILD and kind != Move.BUILD_BY_COPY:
            break
        stop, sites, run = start, 0, move_of(kind, structure, 0, tile)
        while stop < moves.count and moves.items[stop] & ~(PART_MASK << SECOND_PART) == run:
            sites |= bit(parts_of(moves.items[stop])[2])
            moves.scores[stop], stop = NO_WORTH, stop + 1
        is_plain = rules.tiles[tile].effect == Effect.NONE  # all such tiles choose the same site
        if not (is_plain and structure == plain_structure and sites == plain_sites):
            site, gross = best_site_for(state, rules, weights, view, structure, sites, tile)
        plain_structure, plain_sites = structure, sites * is_plain
        index = start + size(sites & first_numbers(site))
        moves.scores[index] = gross - full_cost(state, rules, weights, view, payments, moves.items[index])
        moves.scores[index] += weights.office[Office.CONSTRUCTION] + weights.construction_step * view.step
        start, best = stop, max(best, moves.scores[index])
    return start, best


@jit
def saving_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, tile: Technology, structure: int, site: int
) -> float:
    """What a tile would take off the usual cost of a construction."""
    player = state.players[view.seat]
    machines = machines_needed(player, rules, structure, site, rules.tiles[structure])
    machines -= machines_needed(player, rules, structure, site, tile)
    worth = machines * (weights.excavator_use if takes_excavators(structure) else weights.mixer_use)
    worth += view.credit * (rules.sites[structure][site].fee - site_fee(rules, structure, site, tile))
    return worth + (weights.engineer * ENGINEERS_TO_PRODUCE if is_engineer_free(tile) else 0.0)


@jit
def patent_worth(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, number: int, engineers: int
) -> float:
    """The worth of owning an advanced tile, judged by using it on the best site that it could build on."""
    player, tile = state.players[view.seat], rules.tiles[number]
    best, usable = 0.0, False
    for structure in members(tile.builds):
        if view.open_sites[structure]:
            site = view.best_sites[structure] if view.planned_tiles[structure] else lowest(view.open_sites[structure])
            effect = after_effect_worth(state, rules, weights, view, tile, structure, site)
            effect += saving_worth(state, rules, weights, view, tile, structure, site)
            worth = weights.patent_for[structure] + weights.patent_effect * effect
            best, usable = max(best, worth) if usable else worth, True
    if not usable:
        return view.bonus[Bonus.ADVANCED_TILES]
    tiles = player.tiles | bit(number)
    return (
        best
        + view.bonus[Bonus.ADVANCED_TILES]
        + view.bias.patent
        + weights.patent[tile.effect]
        + (weights.patent_wild if size(tile.builds) > 1 else 0.0)
        + weights.unlock * unlock_worth(player, rules, view, tiles, player.excavators, player.mixers, engineers)
    )
