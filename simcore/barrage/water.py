"""How water flows down the rivers and fills the dams (B4)."""

from ..jit.primitives import has, jit, members
from ..model.forward_model import Moves, offer
from .abilities import ability_amount, count_use
from .board import dams_in, sites_in
from .events import announce_water
from .moves import Move, move_of
from .pending import Step, push
from .rules import Rules
from .state import Dam, State
from .supply import gain_energy
from .terms import NEUTRAL, OFF_MAP, Ability, Event, Structure


@jit
def capacity(state: State, rules: Rules, dam: Dam) -> int:
    """A dam holds its level in drops, or more at Graziano's top level (B1.4, B12.2)."""
    if dam.level == rules.max_dam_level and dam.owner != NEUTRAL:
        return max(dam.level, ability_amount(state.players[dam.owner], Ability.TOP_LEVEL_CAPACITY))
    return dam.level


@jit
def room_in(state: State, rules: Rules, dam: Dam) -> int:
    """The drops that a dam has room for. It is never negative, though Mahiri's dams can be over capacity (B12.7)."""
    return max(0, capacity(state, rules, dam) - dam.drops)


@jit
def fill(state: State, rules: Rules, dam: Dam, drops: int) -> int:
    """Put as many of the drops in the dam as it has room for, and return how many that is."""
    held = min(drops, room_in(state, rules, dam))
    dam.drops += held
    if has(rules.awaited, Event.WATER_ARRIVED) and held > 0 and dam.owner != NEUTRAL:
        announce_water(state, rules, dam.owner, held)
    if held > 0 and dam.drops > dam.level:
        count_use(state.players[dam.owner], rules, Ability.TOP_LEVEL_CAPACITY, 1)
    return held


@jit
def pass_powerhouses(state: State, rules: Rules, basin: int, drops: int) -> None:
    """Drops enter a basin by river, which earns the USA energy if it has a powerhouse there (B11.2)."""
    state.drops_entered[basin] += drops
    for seat in range(state.player_count):
        player = state.players[seat]
        if player.sites[Structure.POWERHOUSE] & sites_in(basin):
            energy = ability_amount(player, Ability.ENERGY_PER_DROP_PASSING)
            if energy > 0:
                gain_energy(player, energy * drops)
                count_use(player, rules, Ability.ENERGY_PER_DROP_PASSING, drops)


@jit
def flow(state: State, rules: Rules, basin: int, drops: int, by_river: bool) -> None:
    """Let drops run downriver from a basin until dams hold them or they leave the map (B4.2).

    Drops that come through a conduit start below that basin's powerhouses (B4.4).
    """
    while drops > 0 and basin != OFF_MAP:
        if by_river:
            pass_powerhouses(state, rules, basin, drops)
        for site in members(dams_in(state, basin)):
            drops -= fill(state, rules, state.dams[site], drops)
        basin, by_river = rules.basins[basin].river_to, True


@jit
def fill_headstreams(state: State, rules: Rules) -> None:
    """Each headstream receives its tile's drops for the round (B3.2)."""
    for headstream in range(rules.headstream_count):
        state.waiting[headstream] += rules.headstream_tiles[state.headstream_tiles[headstream]][state.round - 1]


@jit
def release_headstreams(state: State, rules: Rules) -> None:
    """Let every waiting drop flow (phase 3, B4.5)."""
    for headstream in range(rules.headstream_count):
        flow(state, rules, rules.headstreams[headstream], state.waiting[headstream], True)
        state.waiting[headstream] = 0


@jit
def list_drops(rules: Rules, moves: Moves) -> None:
    for headstream in range(rules.headstream_count):
        offer(moves, move_of(Move.DROP, headstream, 0, 0))


@jit
def place_drop(state: State, rules: Rules, seat: int, step: int, drops_left: int, headstream: int) -> None:
    """Place one drop of a reward. One that flows at once leaves the waiting ones where they are (B4.6)."""
    if step == Step.DROPS_FLOW:
        flow(state, rules, rules.headstreams[headstream], 1, True)
    else:
        state.waiting[headstream] += 1
    if drops_left > 1:
        push(state, step, seat, drops_left - 1, 0)
