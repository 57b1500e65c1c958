"""Advanced technologies: the patent office (B6.8, B15.4) and the tiles' after-effects (B13).

The effects that change what a construction costs are in `costs.py`.
"""

from ..jit.primitives import bit, jit, members, size
from ..jit.streams import derive, top_of
from .events import announce_plain
from .limits import MAX_TILE_LEVEL
from .pending import Step, push
from .rules import Rules, Technology
from .state import Player, State
from .supply import gain_credits, gain_energy, gain_vp
from .terms import NO_TILE, Draw, Effect, Event, Source, Structure
from .water import capacity, fill
from .wheel import rotate


@jit
def deal_patents(state: State, rules: Rules) -> None:
    """Replace the offer with the next tiles of the stack, which runs from level 1 down (B2.6)."""
    for slot in range(rules.patent_offers):
        state.patents[slot] = NO_TILE
        for level in range(MAX_TILE_LEVEL + 1):
            left = state.patent_pile & rules.tiles_of_level[level]
            if left:
                state.patents[slot] = top_of(derive(state.shuffle_key, Draw.PATENTS), left)
                state.patent_pile ^= bit(state.patents[slot])
                break


@jit
def take_patent(state: State, rules: Rules, seat: int, slot: int) -> None:
    player = state.players[seat]
    player.tiles |= bit(state.patents[slot])
    player.advanced_tiles |= bit(state.patents[slot])
    state.patents[slot] = NO_TILE
    announce_plain(state, rules, seat, 0, Event.TILE_BOUGHT)


@jit
def gain_tile_energy(state: State, seat: int, energy: int) -> None:
    """Gain a tile's energy. It may fulfil a contract, but is no production, so no bonus or ability applies (B13.3)."""
    gain_energy(state.players[seat], energy)
    push(state, Step.FULFIL_PRIVATE if state.players[seat].is_automa else Step.FULFIL, seat, energy, energy)  # A8.7


@jit
def things_counted(player: Player, rules: Rules, effect: int, site: int) -> int:
    """What an after-effect multiplies its amount by, just after a construction on `site`."""
    if effect == Effect.ROTATE_PER_ELEVATION:
        return player.built[Structure.ELEVATION]
    if effect == Effect.TILE_ENERGY_PER_BASE:
        return player.built[Structure.BASE]
    if effect == Effect.VP_PER_POWERHOUSE:
        return player.built[Structure.POWERHOUSE]
    if effect == Effect.VP_PER_RAISED_DAM:
        return size(player.sites[Structure.ELEVATION])
    if effect == Effect.VP_PER_ADVANCED_TILE:
        return size(player.advanced_tiles)
    if effect == Effect.CREDITS_PER_CONDUIT_VALUE or effect == Effect.TILE_ENERGY_PER_CONDUIT_VALUE:
        return rules.conduits[site].value
    return 1


@jit
def gives_vp(effect: int) -> bool:
    return (
        effect == Effect.VP_PER_POWERHOUSE
        or effect == Effect.VP_PER_RAISED_DAM
        or effect == Effect.VP_PER_ADVANCED_TILE
    )


@jit
def gives_energy(effect: int) -> bool:
    return effect == Effect.TILE_ENERGY_PER_BASE or effect == Effect.TILE_ENERGY_PER_CONDUIT_VALUE


@jit
def resolve_tile_effect(state: State, rules: Rules, seat: int, tile: Technology, site: int) -> None:
    """Resolve an advanced tile's effect, last in its construction (B13.1). For a building, `site` is its number."""
    player = state.players[seat]
    amount = tile.amount * things_counted(player, rules, tile.effect, site)
    if gives_vp(tile.effect):
        gain_vp(player, amount, Source.ADVANCED_TILES)
    elif gives_energy(tile.effect):
        gain_tile_energy(state, seat, amount)
    elif tile.effect == Effect.CREDITS_PER_CONDUIT_VALUE:
        gain_credits(player, amount)
    elif tile.effect == Effect.ROTATE_PER_ELEVATION:
        rotate(player, rules, amount)
    elif tile.effect == Effect.PRODUCTION:
        push(state, Step.MAY_PRODUCE, seat, amount, 0)
    elif tile.effect == Effect.USE_BUILDING_ACTION and not player.is_automa:
        push(state, Step.MAY_USE_BUILDING, seat, site, 0)  # L6.2
    elif tile.effect == Effect.USE_BUILDING_ACTION or tile.effect == Effect.SCORE_BUILDING_VP:
        gain_vp(player, rules.leeghwater.buildings[site].vp, Source.ADVANCED_TILES)  # L6.4, A10.8
    elif tile.effect == Effect.FILL_RAISED_DAM:
        fill(state, rules, state.dams[site], capacity(state, rules, state.dams[site]))
    elif tile.effect == Effect.DROP_IN_EACH_EMPTY_DAM:
        for own in members(player.sites[Structure.BASE]):
            if state.dams[own].drops == 0:
                fill(state, rules, state.dams[own], amount)
