"""The Automa's turn (A4): the first action on its tile that is possible (A5), and what taking it does."""

from ...jit.primitives import bit, first_numbers, has, jit, members
from ...model.forward_model import Moves, offer
from ..abilities import automa_has, tile_in_effect
from ..contracts import clear_display
from ..costs import is_engineer_free
from ..events import NOWHERE, announce, facts_of
from ..leeghwater.architect import await_architect
from ..leeghwater.works import can_use_wheel, complete_work
from ..moves import Move, move_of, parts_of
from ..pending import Step, push
from ..rules import Rules
from ..state import Player, State
from ..supply import gain_energy, gain_machines, gain_vp, place_engineers
from ..technologies import take_patent
from ..terms import NO_TILE, STRUCTURES, Ability, Event, Source, Structure, Tile
from .building import choose_technology
from .drops import NO_HEADSTREAM, choose_headstream
from .energy import will_produce
from .expansion import choose_building_technology, choose_work
from .records import Entry
from .technologies import choose_patent
from .terms import IMPOSSIBLE, AutomaAction


@jit
def allowed_sites(player: Player, rules: Rules, entry: Entry, structure: int) -> int:
    """The sites that the entry allows. They do not bind the elevation that Graziano builds in its place (A11.2)."""
    if structure == Structure.ELEVATION and automa_has(player, Ability.TOP_LEVEL_CAPACITY):
        return rules.sites_for[structure]
    return entry.sites


@jit
def choose_build(state: State, rules: Rules, seat: int, entry: Entry, legal: Moves) -> tuple[int, int]:
    """The build (A5.4), or what an officer does in its place, as the action and its technology tile or work."""
    player = state.players[seat]
    if player.is_automa and can_use_wheel(player):  # A11.10
        work = choose_work(state, rules, seat, state.deck.work_order)
        if work != IMPOSSIBLE:
            return AutomaAction.EXTERNAL_WORK_WITH_THE_WHEEL, work
    if automa_has(player, Ability.EXTRA_BUILDING_USE):  # A11.11
        tile = choose_building_technology(state, rules, seat, legal)
        if tile != NO_TILE:
            return AutomaAction.BUILD_BUILDING, tile
    action = AutomaAction.BUILD_ELEVATION if automa_has(player, Ability.TOP_LEVEL_CAPACITY) else entry.action  # A11.2
    while True:
        if action == AutomaAction.BUILD_BUILDING:
            tile = choose_building_technology(state, rules, seat, legal)
        else:
            tile = choose_technology(state, rules, seat, action, allowed_sites(player, rules, entry, action), legal)
        if tile != NO_TILE or action == entry.action:
            return action, tile
        action = entry.action


@jit
def is_possible(state: State, rules: Rules, seat: int, entry: Entry) -> bool:
    """Whether the Automa can take an action that needs no tile, patent or work chosen for it."""
    if entry.action == AutomaAction.PRODUCE:
        return will_produce(state, rules, seat, entry)
    if entry.action == AutomaAction.WATER:
        return choose_headstream(state, rules, seat, entry.drops, not entry.immediate) != NO_HEADSTREAM
    if entry.action == AutomaAction.WORKSHOP:
        loaded = 0
        for position in range(rules.wheel_segments):
            segment = state.players[seat].wheel[position]
            loaded |= segment.tiles | segment.excavators | segment.mixers
        return loaded != 0
    return entry.action != AutomaAction.SHOP or state.round <= rules.automa.shop_last_round


@jit
def keep_moves_for(entry: Entry, wanted: int, moves: Moves) -> bool:
    """Narrow a steered player's moves to these spaces or works, or the smallest banking, if there is one (A11.7)."""
    kept, wanted_kind = 0, Move.COMPLETE_WORK if entry.action == AutomaAction.EXTERNAL_WORK else Move.USE_SPACE
    for index in range(moves.count):
        kind, number, _, _ = parts_of(moves.items[index])
        banks = kind == Move.BANK and entry.action == AutomaAction.BANK and kept == 0
        if banks or (kind == wanted_kind and has(wanted, number)):
            moves.items[kept] = moves.items[index]
            kept += 1
    moves.count = kept or moves.count
    return kept > 0


@jit
def list_next_action(state: State, rules: Rules, seat: int, first: int, moves: Moves) -> None:
    """List the tile's first possible action, from entry `first` on (A4.3).

    For a steered player, `moves` already holds all that would be legal.
    """
    player, tile = state.players[seat], rules.automa.tiles[state.deck.actions]
    if player.is_automa and player.engineers == 0:  # A4.6
        offer(moves, move_of(Move.PASS, 0, 0, 0))
        return
    for place in members(tile.places & ~first_numbers(first)):
        entry = tile.entries[place]
        action, chosen, wanted = entry.action, 0, entry.spaces
        if action <= AutomaAction.BUILD_BUILDING:
            action, chosen = choose_build(state, rules, seat, entry, moves)
        elif action == AutomaAction.PATENT:
            chosen = choose_patent(state, rules, entry)
            wanted = bit(max(0, chosen))
        elif action == AutomaAction.EXTERNAL_WORK:
            chosen = choose_work(state, rules, seat, entry.work_order)
            wanted = bit(max(0, chosen))
        elif not is_possible(state, rules, seat, entry):
            continue
        if chosen < 0:
            continue
        if player.is_automa or action <= AutomaAction.BUILD_BUILDING:
            moves.count = 0
            offer(moves, move_of(Move.FOLLOW_TILE, place, action, chosen))
            return
        if keep_moves_for(entry, wanted, moves):
            return


@jit
def block_space(state: State, rules: Rules, office: int) -> None:
    """Block the first empty space of the office, if it has one (A3.6)."""
    for place in range(rules.automa.block_counts[office]):
        space = rules.automa.block_orders[office][place]
        if has(state.free_spaces, space):
            state.free_spaces ^= bit(space)
            return


@jit
def begin_build(state: State, rules: Rules, seat: int, entry: Entry, action: int, number: int) -> int:
    """Ask for the place of a build with this technology tile, and return the engineers that the Automa needs for it."""
    player, engineers = state.players[seat], entry.engineers
    if action != AutomaAction.BUILD_BUILDING:
        push(state, Step.CHOOSE_SITE, seat, number * STRUCTURES + action, allowed_sites(player, rules, entry, action))
    elif automa_has(player, Ability.EXTRA_BUILDING_USE):  # A11.11
        push(state, Step.CHOOSE_BUILDING, seat, number, rules.automa.tiles[state.deck.criteria].scans_up)
        engineers = rules.automa.officer_engineers
    else:
        push(state, Step.CHOOSE_BUILDING, seat, number, entry.scans_up)
    tile = rules.tiles[
        tile_in_effect(player, Tile.BUILDING if action == AutomaAction.BUILD_BUILDING else action, number)
    ]
    return engineers if player.is_automa and not is_engineer_free(tile) else 0  # A10.3


@jit
def visit_office(state: State, rules: Rules, seat: int, entry: Entry, patent_space: int) -> None:
    """Carry out any action but a build or an external work."""
    player, action = state.players[seat], entry.action
    player.stats.actions[entry.office] += 1
    announce(state, rules, seat, entry.engineers, facts_of(Event.SPACE_USED, entry.office, NOWHERE, NOWHERE))
    gain_vp(player, entry.vp, Source.ACTIONS)
    gain_energy(player, entry.energy)
    gain_machines(player, entry.excavators, entry.mixers)
    if action == AutomaAction.PATENT:
        state.free_spaces ^= bit(patent_space)
        take_patent(state, rules, seat, rules.spaces[patent_space].take_patent - 1)
        return
    block_space(state, rules, entry.office)
    if action == AutomaAction.PRODUCE:
        push(state, Step.PRODUCE, seat, entry.modifier, 0)
    elif action == AutomaAction.WATER:
        push(state, Step.DROPS_FLOW if entry.immediate else Step.DROPS_WAIT, seat, entry.drops, 0)
    elif action == AutomaAction.WORKSHOP:
        push(state, Step.ROTATE, seat, entry.rotate, 0)
    elif action == AutomaAction.CLEAR_CONTRACTS:
        clear_display(state, rules, entry.colour)
    elif entry.machines > 0:
        push(state, Step.GAIN_MACHINES, seat, entry.machines, 0)


@jit
def follow_tile(state: State, rules: Rules, seat: int, place: int, action: int, chosen: int) -> None:
    """Take the action at this place on the tile (A4.4). `chosen` is its technology tile, patent's space or work."""
    player, entry = state.players[seat], rules.automa.tiles[state.deck.actions].entries[place]
    engineers = entry.engineers
    if entry.continues:
        push(state, Step.ACTION, seat, place + 1, 0)
    elif player.is_automa and engineers == 1:
        await_architect(state, rules, seat)  # A11.9
    if action <= AutomaAction.BUILD_BUILDING:
        engineers = begin_build(state, rules, seat, entry, action, chosen)
    elif action >= AutomaAction.EXTERNAL_WORK:
        is_leslie = action == AutomaAction.EXTERNAL_WORK_WITH_THE_WHEEL
        complete_work(state, rules, seat, chosen, is_leslie)
        engineers = rules.automa.officer_engineers if is_leslie else engineers
    else:
        visit_office(state, rules, seat, entry, chosen)
    place_engineers(player, min(engineers, player.engineers), 0)  # A4.5
