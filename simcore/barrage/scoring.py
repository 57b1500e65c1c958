"""Round scoring (B14)."""

from ..jit.primitives import jit, size
from .contracts import count_fulfilled
from .limits import MAX_TRACK
from .rules import Rules
from .state import Player, State
from .supply import gain_credits, gain_vp
from .terms import Bonus, Source


@jit
def share_of(vp: int, players: int) -> int:
    """Tied players each get an equal share, rounded up."""
    return (vp + players - 1) // players


@jit
def ranking_vp(state: State, rules: Rules, energy: int) -> int:
    """What a player with this much energy gets for its place on the track (B14.1, B14.2)."""
    if energy == 0:
        return rules.zero_energy_vp
    ahead, level = 0, 0
    for seat in range(state.player_count):
        ahead += state.players[seat].energy > energy
        level += state.players[seat].energy == energy
    if ahead == 0:
        return rules.first_vp if level == 1 else share_of(rules.first_vp + rules.second_vp, level)
    if ahead == 1:
        return rules.second_vp if level == 1 else rules.tied_second_vp
    return 0


@jit
def track_credits(rules: Rules, energy: int) -> int:
    """The credits that this much energy earns on the track (B14.2)."""
    return rules.track[min(energy, MAX_TRACK)].credits


@jit
def bonus_count(player: Player, counts: int) -> int:
    if counts == Bonus.CONTRACTS:
        return count_fulfilled(player)
    if counts == Bonus.ADVANCED_TILES:
        return size(player.advanced_tiles)
    if counts == Bonus.EXTERNAL_WORKS:
        return size(player.works)
    if counts == Bonus.BUILDINGS:
        return size(player.buildings)
    return player.built[counts]


@jit
def bonus_vp(rules: Rules, round_number: int, energy: int, full_vp: int) -> int:
    """The bonus tile's VP, less the loss for each section that the player is behind (B14.3)."""
    section = rules.track[min(energy, MAX_TRACK)].section
    if section == 0:
        return 0
    return max(0, full_vp - rules.vp_lost_per_section * max(0, round_number - section))


@jit
def score_round(state: State, rules: Rules) -> None:
    """Score the energy track and the round's bonus tile (phase 4)."""
    tile = rules.bonus_tiles[state.bonus_tiles[state.round - 1]]
    for seat in range(state.player_count):
        player = state.players[seat]
        gain_vp(player, ranking_vp(state, rules, player.energy), Source.ENERGY_TRACK)
        gain_credits(player, track_credits(rules, player.energy))
        full_vp = tile.amount * bonus_count(player, tile.counts)
        gain_vp(player, bonus_vp(rules, state.round, player.energy, full_vp), Source.BONUS_TILES)
        player.stats.energy_in_round[state.round - 1] = player.energy
        player.stats.vp_after_round[state.round - 1] = player.vp
