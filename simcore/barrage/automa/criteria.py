"""The criteria (A7), and the preferences that come before them (A6.2, A6.3).

Each gives a site a priority, and the sites of the highest priority are kept. Where no site has any, all are kept, which
is how a criterion is skipped. "Failing that" is a lower priority.
"""

from ...jit.primitives import has, jit, lowest, members
from ..board import basin_of, dams_in, sites_in
from ..limits import MAX_HEADSTREAMS
from ..production import linked_conduits
from ..rules import Rules
from ..state import State
from ..terms import AREAS, Area, Structure
from .drops import simulate_flow
from .terms import Criterion

FIRST, SECOND, THIRD = 3, 2, 1
"""The priorities of a first, second and third preference."""


@jit
def preference(first: int, second: int, third: int) -> int:
    """The priority of the first of three preferences that is met."""
    return FIRST if first else SECOND if second else THIRD if third else 0


@jit
def rival_dams(state: State, seat: int) -> int:
    dams = 0
    for rival in range(state.player_count):
        dams |= state.players[rival].sites[Structure.BASE] * (rival != seat)
    return dams


@jit
def basins_of(sites: int) -> int:
    """All the sites of the basins in which these lie."""
    basins = 0
    for site in members(sites):
        basins |= sites_in(basin_of(site))
    return basins


@jit
def best_conduit(state: State, rules: Rules, seat: int, conduits: int) -> int:
    """Rank conduit sites by the highest value built on them, then by whether that one is its own (A7.1, A7.13)."""
    priority = 0
    for conduit in members(conduits & state.taken[Structure.CONDUIT]):
        priority = max(priority, 2 * rules.conduits[conduit].value + (state.conduit_owners[conduit] == seat))
    return priority


@jit
def most_water(state: State, rules: Rules, seat: int, site: int) -> int:
    """Rank a dam site by the waiting drops that would reach it, then by the most wanted river that does (A7.3)."""
    _, _, reaching = simulate_flow(state, rules, seat, 0, True, site)
    river = 0
    for place in range(rules.headstream_count):
        basin = rules.headstreams[rules.automa.tiles[state.deck.criteria].headstreams[place]]
        river = max(river, (MAX_HEADSTREAMS - place) * has(rules.automa.rivers[basin], site))
    return reaching * (MAX_HEADSTREAMS + 1) + river


@jit
def is_below_powerhouse(state: State, rules: Rules, site: int) -> bool:
    """Whether no dam lies between some powerhouse upriver and this site (A7.5). Site numbers rise along a river."""
    for powerhouse in members(state.taken[Structure.POWERHOUSE]):
        river = rules.automa.rivers[basin_of(powerhouse)]
        dams = river & state.taken[Structure.BASE]
        if has(river, site) and (dams == 0 or lowest(dams) >= site):
            return True
    return False


@jit
def dam_priority(state: State, rules: Rules, seat: int, criterion: int, site: int, rivals: int) -> int:
    """A dam site's priority under one criterion (A7.1 to A7.6)."""
    player, routes = state.players[seat], rules.sites_for[Structure.CONDUIT] & sites_in(basin_of(site))
    if criterion == Criterion.DAM_BEST_CONDUIT:
        return best_conduit(state, rules, seat, routes)
    if criterion == Criterion.DAM_OWN_POWERHOUSE:
        return routes & player.inlets != 0
    if criterion == Criterion.DAM_MOST_WATER:
        return most_water(state, rules, seat, site)
    if criterion == Criterion.DAM_RED_SPACE:
        return rules.sites[Structure.BASE][site].fee > 0
    if criterion == Criterion.DAM_BELOW_POWERHOUSE:
        return is_below_powerhouse(state, rules, site)
    ends = 0
    for route in members(routes):
        ends |= sites_in(rules.conduits[route].to)
    return preference(ends & player.sites[Structure.BASE], ends & rivals == 0, 0)


@jit
def conduit_priority(
    state: State, rules: Rules, seat: int, criterion: int, site: int, rivals: int, highest: int
) -> int:
    """A conduit site's priority under one criterion (A7.7 to A7.12). `highest` is the candidates' best value."""
    player, value = state.players[seat], rules.conduits[site].value
    if criterion == Criterion.CONDUIT_HIGHEST:
        return value
    if criterion == Criterion.CONDUIT_SECOND_HIGHEST:
        return value * (value < highest)
    dams = dams_in(state, basin_of(site))
    own, rival = dams & player.sites[Structure.BASE], dams & rivals
    if criterion == Criterion.CONDUIT_DAM_OWN_FIRST:
        return preference(own, dams & ~own & ~rival, rival)
    if criterion == Criterion.CONDUIT_DAM_RIVAL_FIRST:
        return preference(rival, dams & ~own & ~rival, own)
    powerhouses = state.taken[Structure.POWERHOUSE] & sites_in(rules.conduits[site].to)
    own = powerhouses & player.sites[Structure.POWERHOUSE]
    if criterion == Criterion.CONDUIT_POWERHOUSE_OWN_FIRST:
        return preference(own, powerhouses & ~own, 0)
    return preference(powerhouses & ~own, own, 0)


@jit
def powerhouse_priority(state: State, rules: Rules, seat: int, criterion: int, basin: int, rivals: int) -> int:
    """The priority of a basin's powerhouse sites under one criterion (A7.13 to A7.18)."""
    own, inlets = state.players[seat].sites[Structure.BASE], rules.basins[basin].inlets
    if criterion <= Criterion.POWERHOUSE_BASIN_7:
        return basin == criterion
    if criterion == Criterion.POWERHOUSE_BEST_CONDUIT:
        return best_conduit(state, rules, seat, inlets)
    if criterion == Criterion.POWERHOUSE_OWN_DAM:
        return inlets & basins_of(own) != 0
    if criterion == Criterion.POWERHOUSE_PLAINS:
        return rules.basins[basin].area == Area.PLAIN
    dams = rules.automa.rivers[basin] & state.taken[Structure.BASE]
    feeds_own, is_clear = dams != 0 and has(own, lowest(dams)), dams & rivals == 0
    if criterion == Criterion.POWERHOUSE_FEED_OWN:
        return preference(feeds_own, is_clear, 0)
    return preference(is_clear, feeds_own, 0)


@jit
def preliminary_priority(state: State, rules: Rules, seat: int, criterion: int, site: int, rivals: int) -> int:
    """A site's priority under a preference that comes before the tile's criteria (A6.2, A10.4, A11.1)."""
    basin = basin_of(site)
    if criterion == Criterion.HIGHEST_AREA:
        return AREAS - rules.basins[basin].area
    if criterion == Criterion.WORTH_THE_CAP:
        return rules.conduits[site].value >= rules.automa.capped_conduit_value
    if criterion == Criterion.BASE_COMPLETES_SYSTEM:
        return linked_conduits(state, seat) & sites_in(basin) != 0
    sources = basins_of(state.taken[Structure.BASE] & ~rivals)
    if criterion == Criterion.CONDUIT_COMPLETES_SYSTEM:
        return has(sources & state.players[seat].inlets, site)
    return sources & state.taken[Structure.CONDUIT] & rules.basins[basin].inlets != 0


@jit
def narrow(state: State, rules: Rules, seat: int, criterion: int, candidates: int) -> int:
    """The candidates that a criterion keeps. There is always one."""
    rivals, highest = rival_dams(state, seat), 0
    for site in members(candidates * (criterion == Criterion.CONDUIT_SECOND_HIGHEST)):
        highest = max(highest, rules.conduits[site].value)
    kept, best = 0, 0
    for site in members(candidates):
        if criterion >= Criterion.DAM_BEST_CONDUIT:
            priority = dam_priority(state, rules, seat, criterion, site, rivals)
        elif criterion >= Criterion.CONDUIT_HIGHEST:
            priority = conduit_priority(state, rules, seat, criterion, site, rivals, highest)
        elif criterion >= Criterion.POWERHOUSE_BASIN_5:
            priority = powerhouse_priority(state, rules, seat, criterion, basin_of(site), rivals)
        else:
            priority = preliminary_priority(state, rules, seat, criterion, site, rivals)
        if priority > best:
            kept, best = 0, priority
        kept |= (priority == best) << site
    return kept
