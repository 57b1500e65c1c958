"""How the Automa builds on the map: with which tile (A5.4), on which site (A6), and how it pays."""

from ...jit.primitives import bit, first_numbers, jit, lowest, members
from ...model.forward_model import Moves
from ..abilities import ability_amount, automa_has, tile_in_effect
from ..board import basin_of, legal_sites, sites_in
from ..construction import tiles_to_copy
from ..costs import machines_needed, mixers_instead, takes_excavators, usable_machines
from ..moves import Move, move_of, parts_of
from ..rules import Rules, Technology
from ..state import Player, State
from ..terms import NO_TILE, Ability, Effect, Structure
from .criteria import narrow
from .technologies import tile_priority
from .terms import Criterion

CANNOT_PAY = 0


@jit
def can_cover_shortfall(player: Player, rules: Rules, short: int) -> bool:
    """Whether it builds when it is this many machines short (A11.5)."""
    is_solomon = ability_amount(player, Ability.CREDITS_FOR_MACHINES) > 0
    return short <= (rules.automa.machines_bought if is_solomon else 0)


@jit
def choose_payment(player: Player, rules: Rules, structure: int, site: int, tile: Technology) -> int:
    """The move that pays for the machines: as usual, or by A10.7, A11.4 and A11.5."""
    needed = machines_needed(player, rules, structure, site, tile)
    excavators, mixers = usable_machines(player, structure, tile)
    short = max(0, needed - excavators - mixers)
    instead = mixers_instead(player, rules, structure, site)
    if instead and (short or player.mixers >= player.excavators):
        return move_of(Move.PAY, 0, instead, 0)
    if not can_cover_shortfall(player, rules, short):
        return CANNOT_PAY
    paid, price = needed - short, ability_amount(player, Ability.CREDITS_FOR_MACHINES)
    excavators = min(paid, excavators) if takes_excavators(structure) else paid - min(paid, mixers)
    return move_of(Move.PAY, excavators, paid - excavators, short * price)


@jit
def candidates_with(state: State, rules: Rules, seat: int, structure: int, number: int, legal: Moves) -> int:
    """The sites that it can build on with this technology tile (A6.1). A steered player's are in `legal`."""
    player, sites = state.players[seat], 0
    if not player.is_automa:
        for index in range(legal.count):
            kind, built, site, used = parts_of(legal.items[index])
            if (kind == Move.BUILD or kind == Move.BUILD_BY_COPY) and built == structure and used == number:
                sites |= bit(site)
        return sites
    sites, tile = legal_sites(state, rules, seat, structure), rules.tiles[tile_in_effect(player, structure, number)]
    for site in members(sites):
        if choose_payment(player, rules, structure, site, tile) == CANNOT_PAY:
            sites ^= bit(site)
    return sites


@jit
def choose_technology(state: State, rules: Rules, seat: int, structure: int, allowed: int, legal: Moves) -> int:
    """The best of the tiles that can do the build."""
    player, chosen, best = state.players[seat], NO_TILE, -1
    for number in members((player.tiles | tiles_to_copy(player, rules)) & rules.tiles_for[structure]):
        priority = tile_priority(player, rules, number)
        if priority > best and candidates_with(state, rules, seat, structure, number, legal) & allowed:
            chosen, best = number, priority
    return chosen


@jit
def first_in_scan(sites: int, start: int) -> int:
    """The first of the sites, counting up from the start and round again from the lowest (A6.5)."""
    return lowest(sites & ~first_numbers(start) or sites)


@jit
def choose_in_basin(rules: Rules, structure: int, first: int, kept: int, candidates: int, effect: int) -> int:
    """The cheapest of the sites kept in the first one's basin (A6.6), or the dearest candidate there (A10.6)."""
    chosen, basin, listed = first, sites_in(basin_of(first)), rules.sites[structure]
    for site in members(kept & basin):
        if listed[site].fee < listed[chosen].fee:
            chosen = site
    if structure == Structure.BASE and effect == Effect.NO_SITE_FEE:
        for site in members(candidates & basin):
            if listed[site].fee > listed[chosen].fee:
                chosen = site
    return chosen


@jit
def choose_site(state: State, rules: Rules, seat: int, structure: int, candidates: int, effect: int) -> int:
    """Choose one of the candidate sites, for a build with a tile that has this effect (A6.2 to A6.6)."""
    sites = candidates
    if structure == Structure.BASE:
        sites = narrow(state, rules, seat, Criterion.BASE_COMPLETES_SYSTEM, sites)
        if automa_has(state.players[seat], Ability.FLAT_BASE_COST):
            sites = narrow(state, rules, seat, Criterion.HIGHEST_AREA, sites)
    elif structure == Structure.CONDUIT:
        sites = narrow(state, rules, seat, Criterion.CONDUIT_COMPLETES_SYSTEM, sites)
        if effect == Effect.COST_CAP:
            sites = narrow(state, rules, seat, Criterion.WORTH_THE_CAP, sites)
    elif structure == Structure.POWERHOUSE:
        sites = narrow(state, rules, seat, Criterion.POWERHOUSE_COMPLETES_SYSTEM, sites)
    criteria = rules.automa.tiles[state.deck.criteria].criteria[structure]
    for place in range(criteria.count):
        sites = narrow(state, rules, seat, criteria.filters[place], sites)
    first = first_in_scan(sites, criteria.start)
    return (
        first if structure == Structure.CONDUIT else choose_in_basin(rules, structure, first, sites, candidates, effect)
    )
