"""The end of the game (B16)."""

from ..jit.primitives import jit, members
from .board import basin_of, sites_in
from .rules import CountingTile, Rules
from .scoring import share_of
from .state import Player, State
from .supply import gain_vp
from .terms import Area, Objective, Source, Structure


@jit
def pieces_in_area(player: Player, rules: Rules, area: int) -> int:
    pieces = 0
    for basin in range(1, rules.last_basin + 1):
        if rules.basins[basin].area == area:
            pieces += player.pieces_in[basin]
    return pieces


@jit
def is_linked(player: Player, basin: int) -> bool:
    """Whether an own conduit leads from this basin to an own powerhouse."""
    return player.sites[Structure.CONDUIT] & player.inlets & sites_in(basin) != 0


@jit
def objective_count(player: Player, rules: Rules, tile: CountingTile) -> int:
    """How many the player has of what the objective tile counts (B16.2)."""
    count = 0
    if tile.counts == Objective.RED_SITES:
        for site in members(player.sites[Structure.BASE]):
            count += rules.sites[Structure.BASE][site].fee > 0
        for site in members(player.sites[Structure.POWERHOUSE]):
            count += rules.sites[Structure.POWERHOUSE][site].fee > 0
    elif tile.counts == Objective.LINKED_BASES:
        for site in members(player.sites[Structure.BASE]):
            count += is_linked(player, basin_of(site))
    elif tile.counts == Objective.BASINS:
        for basin in range(1, rules.last_basin + 1):
            count += player.pieces_in[basin] >= tile.amount
    else:
        mountains = pieces_in_area(player, rules, Area.MOUNTAIN)
        hills = pieces_in_area(player, rules, Area.HILL)
        plains = pieces_in_area(player, rules, Area.PLAIN)
        strongest = tile.counts == Objective.STRONGEST_AREA
        count = max(mountains, hills, plains) if strongest else min(mountains, hills, plains)
    return count


@jit
def objective_vp(rules: Rules, ahead: int, level: int) -> int:
    """The `level` players with one count share the places that they cover (B16.1)."""
    vp = 0
    for place in range(ahead, ahead + level):
        vp += rules.objective_vp[place]
    return share_of(vp, level)


@jit
def score_game(state: State, rules: Rules) -> None:
    tile = rules.objectives[state.objective]
    for seat in range(state.player_count):
        player = state.players[seat]
        count = objective_count(player, rules, tile)
        player.stats.objective_count = count
        ahead, level = 0, 0
        for other in range(state.player_count):
            other_count = objective_count(state.players[other], rules, tile)
            ahead += other_count > count
            level += other_count == count
        vp = objective_vp(rules, ahead, level)
        if vp > 0 and player.is_automa:
            vp += rules.automa.objective_extra_vp  # A9.3
        gain_vp(player, vp, Source.OBJECTIVE)

        leftovers = player.credits + player.excavators + player.mixers
        gain_vp(player, leftovers // rules.resources_per_vp, Source.LEFTOVERS)  # B16.3
        for site in members(player.sites[Structure.BASE]):
            gain_vp(player, state.dams[site].drops * rules.vp_per_drop, Source.WATER)  # B16.4
        for number in members(player.buildings):
            gain_vp(player, rules.leeghwater.buildings[number].vp, Source.BUILDINGS)  # L4.10


@jit
def rank_of(state: State, seat: int) -> int:
    """The seat's final rank, by VP and then by the last round's energy (B16.5)."""
    player, rank = state.players[seat], 1
    for other in range(state.player_count):
        rival = state.players[other]
        rank += rival.vp > player.vp or (rival.vp == player.vp and rival.energy > player.energy)
    return rank
