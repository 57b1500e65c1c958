"""The Automa's turn (A4): the first action on its tile that is possible (A5), and what taking it does."""

from ...kernel.machine import Moves, offer
from ...kernel.primitives import bit, has, jit, members
from ..abilities import automa_has, tile_in_effect
from ..contracts import refill_contracts
from ..costs import is_engineer_free
from ..limits import MAX_FACE_UP, MAX_TILE_LEVEL
from ..moves import Move, move_of, parts_of
from ..pending import Step, push
from ..rules import Rules
from ..state import Player, State
from ..supply import gain_energy, gain_machines, gain_vp, place_engineers
from ..technologies import take_patent
from ..terms import NO_CONTRACT, NO_TILE, STRUCTURES, Ability, Source, Structure
from .building import choose_technology
from .drops import NO_HEADSTREAM, choose_headstream
from .energy import will_produce
from .records import Entry
from .terms import Deed

IMPOSSIBLE = -1


@jit
def allowed_sites(player: Player, rules: Rules, entry: Entry, structure: int) -> int:
    """The entry's restriction does not bind the elevation that Graziano builds in its place (A11.2)."""
    if structure == Structure.ELEVATION and automa_has(player, rules, Ability.TOP_LEVEL_CAPACITY):
        return rules.sites_for[structure]
    return entry.sites


@jit
def choose_build(state: State, rules: Rules, seat: int, entry: Entry, legal: Moves) -> tuple[int, int]:
    """A5.4: the structure and the technology tile, which may be none."""
    player = state.players[seat]
    structure = Structure.ELEVATION if automa_has(player, rules, Ability.TOP_LEVEL_CAPACITY) else entry.deed
    while True:
        tile = choose_technology(state, rules, seat, structure, allowed_sites(player, rules, entry, structure), legal)
        if tile != NO_TILE or structure == entry.deed:
            return structure, tile
        structure = entry.deed


@jit
def choose_patent(state: State, rules: Rules, entry: Entry) -> int:
    """A5.7: the space of a tile for the structure, or else of a wild one; the higher level, then the first."""
    chosen, best = IMPOSSIBLE, 0
    for space in members(entry.spaces & state.free_spaces):
        tile = state.patents[rules.spaces[space].take_patent - 1]
        if tile != NO_TILE and has(rules.tiles_for[entry.structure], tile):
            is_specific = rules.tiles[tile].builds == bit(entry.structure)
            merit = is_specific * MAX_TILE_LEVEL + rules.automa.technology_levels[tile]
            if merit > best:
                chosen, best = space, merit
    return chosen


@jit
def is_possible(state: State, rules: Rules, seat: int, entry: Entry) -> bool:
    """For the actions other than building and patents."""
    if entry.deed == Deed.PRODUCE:
        return will_produce(state, rules, seat, entry)
    if entry.deed == Deed.WATER:
        return choose_headstream(state, rules, seat, entry.drops, not entry.immediate) != NO_HEADSTREAM
    if entry.deed == Deed.WORKSHOP:
        loaded = 0
        for position in range(rules.wheel_segments):
            segment = state.players[seat].wheel[position]
            loaded |= segment.tiles | segment.excavators | segment.mixers
        return loaded != 0
    return entry.deed != Deed.SHOP or state.round <= rules.automa.shop_last_round


@jit
def keep_moves_for(entry: Entry, spaces: int, moves: Moves) -> bool:
    """A11.7: narrow a steered player's moves to these spaces, or to the smallest banking, if there is such a move."""
    kept = 0
    for index in range(moves.count):
        kind, number, _, _ = parts_of(moves.items[index])
        banks = kind == Move.BANK and entry.deed == Deed.BANK and kept == 0
        if banks or (kind == Move.USE_SPACE and has(spaces, number)):
            moves.items[kept] = moves.items[index]
            kept += 1
    moves.count = kept or moves.count
    return kept > 0


@jit
def list_next_action(state: State, rules: Rules, seat: int, first: int, moves: Moves) -> None:
    """A4.3, from this entry on. For a steered player, `moves` already holds all that would be legal."""
    player, tile = state.players[seat], rules.automa.tiles[state.deck.actions]
    if player.is_automa and player.engineers == 0:  # A4.6
        offer(moves, move_of(Move.PASS, 0, 0, 0))
        return
    for place in range(first, tile.entry_count):
        entry = tile.entries[place]
        deed, chosen, spaces = entry.deed, 0, entry.spaces
        if deed < STRUCTURES:
            deed, chosen = choose_build(state, rules, seat, entry, moves)
        elif deed == Deed.PATENT:
            chosen = choose_patent(state, rules, entry)
            spaces = bit(max(0, chosen))
        elif not is_possible(state, rules, seat, entry):
            continue
        if chosen < 0:
            continue
        if player.is_automa or deed < STRUCTURES:
            moves.count = 0
            offer(moves, move_of(Move.FOLLOW_TILE, place, deed, chosen))
            return
        if keep_moves_for(entry, spaces, moves):
            return


@jit
def block_space(state: State, rules: Rules, office: int) -> None:
    """A3.6: the first empty space of the office, if it has one."""
    for place in range(rules.automa.block_counts[office]):
        space = rules.automa.block_orders[office][place]
        if has(state.free_spaces, space):
            state.free_spaces ^= bit(space)
            return


@jit
def follow_tile(state: State, rules: Rules, seat: int, place: int, deed: int, chosen: int) -> None:
    """A4.4: take the action at this place on the tile. `chosen` is its technology tile or its patent's space."""
    player, entry = state.players[seat], rules.automa.tiles[state.deck.actions].entries[place]
    engineers = min(entry.engineers, player.engineers)  # A4.5
    if deed < STRUCTURES:
        push(state, Step.CHOOSE_SITE, seat, chosen * STRUCTURES + deed, allowed_sites(player, rules, entry, deed))
        if player.is_automa and not is_engineer_free(rules.tiles[tile_in_effect(player, deed, chosen)]):  # A10.3
            place_engineers(player, engineers, 0)
        return
    place_engineers(player, engineers, 0)
    player.tally.actions[entry.office] += 1
    gain_vp(player, entry.vp, Source.ACTIONS)
    gain_energy(player, entry.energy)
    gain_machines(player, entry.excavators, entry.mixers)
    if entry.continues:
        push(state, Step.ACTION, seat, place + 1, 0)
    if deed == Deed.PATENT:
        state.free_spaces ^= bit(chosen)
        take_patent(state, seat, rules.spaces[chosen].take_patent - 1)
        return
    block_space(state, rules, entry.office)
    if deed == Deed.PRODUCE:
        push(state, Step.PRODUCE, seat, entry.modifier, 0)
    elif deed == Deed.WATER:
        push(state, Step.DROPS_FLOW if entry.immediate else Step.DROPS_WAIT, seat, entry.drops, 0)
    elif deed == Deed.WORKSHOP:
        push(state, Step.ROTATE, seat, entry.rotate, 0)
    elif deed == Deed.CLEAR_CONTRACTS:
        for slot in range(MAX_FACE_UP):
            state.face_up[entry.colour][slot] = NO_CONTRACT
        refill_contracts(state, rules)
    elif entry.machines > 0:
        push(state, Step.GAIN_MACHINES, seat, entry.machines, 0)
