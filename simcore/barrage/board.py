"""Sites on the map, and which of them a player may build on (B1.2, B5.3).

A site's number is its basin's number times four, plus its place in the basin. Dams, conduits and
powerhouses each have their own sites, and a basin's dam sites are in the order that water meets them.
"""

from ..jit.primitives import bit, first_numbers, jit, members
from .abilities import update_abilities
from .limits import MAX_SITES, SITE_BITS, SITES_PER_BASIN
from .rules import Rules
from .state import State
from .terms import Structure

FIRST_SITES = sum(1 << site for site in range(0, MAX_SITES, SITES_PER_BASIN))


@jit
def basin_of(site: int) -> int:
    return site >> SITE_BITS


@jit
def sites_in(basin: int) -> int:
    return first_numbers(SITES_PER_BASIN) << (basin << SITE_BITS)


@jit
def basins_with(sites: int) -> int:
    """All the sites of the basins that hold one of these."""
    spread = 0
    for place in range(SITES_PER_BASIN):
        spread |= sites >> place
    return (spread & FIRST_SITES) * first_numbers(SITES_PER_BASIN)


@jit
def dams_in(state: State, basin: int) -> int:
    return state.taken[Structure.BASE] & sites_in(basin)


@jit
def legal_sites(state: State, rules: Rules, seat: int, structure: int) -> int:
    """The sites on which the player could put this structure, costs aside; none if no piece is left."""
    player = state.players[seat]
    if player.built[structure] >= rules.pieces[structure]:
        return 0
    if structure != Structure.ELEVATION:
        return rules.sites_for[structure] & ~state.taken[structure] & ~player.barred[structure]
    sites = 0
    for site in members(player.sites[Structure.BASE]):
        sites |= (state.dams[site].level < rules.max_dam_level) << site
    return sites


@jit
def put_piece(state: State, rules: Rules, seat: int, structure: int, site: int) -> None:
    """Put a piece on the map. It moves no water (B4.3)."""
    player = state.players[seat]
    basin = basin_of(site)
    state.taken[structure] |= bit(site)
    player.sites[structure] |= bit(site)
    player.built[structure] += 1
    player.pieces_in[basin] += 1
    if structure == Structure.BASE:
        state.dams[site].owner = seat
        state.dams[site].level = 1
        player.barred[structure] |= sites_in(basin)
    elif structure == Structure.ELEVATION:
        state.dams[site].level += 1
    elif structure == Structure.CONDUIT:
        state.conduit_owners[site] = seat
    else:
        player.barred[structure] |= sites_in(basin)
        player.inlets |= rules.basins[basin].inlets
        update_abilities(player, rules)
