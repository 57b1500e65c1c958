"""What a piece on each site does for the objective tile."""

from ...jit.primitives import bit, jit, members
from ..board import basin_of, sites_in
from ..final_scoring import is_linked
from ..limits import MAX_ROUNDS
from ..rules import Rules
from ..state import Player, State
from ..terms import AREAS, STRUCTURES, Area, Objective, Structure
from .records import Analysis
from .weights import StageWeights


@jit
def analyse_objective(state: State, rules: Rules, weights: StageWeights, view: Analysis, seat: int) -> None:
    """Work out what one more piece in each basin does for the objectives that count pieces."""
    player, tile = state.players[seat], rules.objectives[state.objective]
    if tile.counts == Objective.RED_SITES or tile.counts == Objective.LINKED_BASES:
        return
    key = 0
    for structure in range(STRUCTURES):
        key += player.built[structure]
    key = key * MAX_ROUNDS + state.round
    kept = view.seats[seat]
    if key == kept.objective_key:
        return
    kept.objective_key = key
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
        kept.objective[basin] = 0.0
        if short >= 0:
            kept.objective[basin] = 1.0 if short == 0 else weights.objective_progress / short


@jit
def bases_linked_by(player: Player, rules: Rules, structure: int, site: int) -> int:
    """How many more of the bot's bases a piece would link to an own conduit and powerhouse."""
    if structure == Structure.BASE:
        return is_linked(player, basin_of(site))
    conduits = 0
    if structure == Structure.CONDUIT:
        conduits = player.inlets & bit(site)
    elif structure == Structure.POWERHOUSE:
        conduits = player.sites[Structure.CONDUIT] & rules.basins[basin_of(site)].inlets
    linked = 0
    for conduit in members(conduits):
        source = basin_of(conduit)
        linked += player.sites[Structure.BASE] & sites_in(source) != 0 and not is_linked(player, source)
    return linked


@jit
def add_objective(
    state: State, rules: Rules, weights: StageWeights, view: Analysis, structure: int, sites: int
) -> None:
    counts, last, worths = rules.objectives[state.objective].counts, state.player_count - 1, view.site_worths[structure]
    per_count = weights.objective[counts] * (rules.objective_vp[0] - rules.objective_vp[last]) / last
    if counts == Objective.RED_SITES:
        for site in members(sites & ~rules.sites_for_credits[structure][0]):
            worths[site] += per_count
    elif counts == Objective.LINKED_BASES:
        for site in members(sites):
            worths[site] += per_count * bases_linked_by(state.players[view.seat], rules, structure, site)
    else:
        for site in members(sites):
            worths[site] += per_count * view.seats[view.seat].objective[basin_of(site)]
