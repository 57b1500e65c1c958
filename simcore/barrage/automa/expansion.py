"""The Automa on the expansion's board: which private building it builds at (A5.4), and which work it does (A5.8)."""

from ...jit.primitives import bit, has, jit, lowest, members
from ...model.forward_model import Moves
from ..abilities import ability_amount, tile_in_effect
from ..construction import tiles_to_copy
from ..leeghwater.buildings import machines_due, machines_short, open_building_spaces, open_buildings
from ..leeghwater.works import has_machines_for
from ..moves import Move, move_of, parts_of
from ..rules import Rules
from ..state import Player, State
from ..terms import NO_TILE, NO_WORK, Ability, Effect, Tile
from .building import can_cover_shortfall
from .records import WorkOrder
from .technologies import tile_priority
from .terms import IMPOSSIBLE


@jit
def buildings_with(state: State, rules: Rules, seat: int, number: int, legal: Moves) -> int:
    """The private buildings that it can build at with this tile. A steered player's are among its legal moves."""
    player, buildings = state.players[seat], 0
    if not player.is_automa:
        for index in range(legal.count):
            kind, building, _, used = parts_of(legal.items[index])
            if (kind == Move.BUILD_BUILDING or kind == Move.BUILD_BUILDING_BY_COPY) and used == number:
                buildings |= bit(building)
        return buildings
    tile = rules.tiles[tile_in_effect(player, Tile.BUILDING, number)]
    for building in members(open_buildings(state, rules, seat)):
        short = machines_short(player, rules.leeghwater.buildings[building], tile)
        if can_cover_shortfall(player, rules, short) and open_building_spaces(state, rules, building):
            buildings |= bit(building)
    return buildings


@jit
def choose_building_technology(state: State, rules: Rules, seat: int, legal: Moves) -> int:
    """The best of the tiles with which it can build a building."""
    player, chosen, best = state.players[seat], NO_TILE, -1
    for number in members((player.tiles | tiles_to_copy(player, rules)) & rules.leeghwater.building_tiles):
        priority = tile_priority(player, rules, number)
        if priority > best and buildings_with(state, rules, seat, number, legal):
            chosen, best = number, priority
    return chosen


@jit
def choose_building_move(state: State, rules: Rules, seat: int, number: int, scans_up: bool, legal: Moves) -> int:
    """The move that builds on the cheapest space of the first private building that this tile can do. There is one."""
    buildings, row = buildings_with(state, rules, seat, number, legal), 0
    if scans_up:
        row = rules.leeghwater.buildings_in_play - 1
    while not has(buildings, state.expansion_board.rows[row]):
        row += -1 if scans_up else 1
    spaces, listed = (
        open_building_spaces(state, rules, state.expansion_board.rows[row]),
        rules.leeghwater.building_spaces,
    )
    cheapest = lowest(spaces)
    for space in members(spaces):
        if listed[space].fee < listed[cheapest].fee:
            cheapest = space
    kind = Move.BUILD_BUILDING if has(state.players[seat].tiles, number) else Move.BUILD_BUILDING_BY_COPY
    return move_of(kind, state.expansion_board.rows[row], cheapest, number)


@jit
def pays_in_excavators(player: Player, excavators: int, mixers: int) -> bool:
    """Whether it pays a cost's excavators: it pays its scarcer kind, unless nearer to affording the other (A10.9)."""
    lacks_excavators, lacks_mixers = max(0, excavators - player.excavators), max(0, mixers - player.mixers)
    return player.excavators <= player.mixers if lacks_excavators == lacks_mixers else lacks_excavators < lacks_mixers


@jit
def choose_building_payment(player: Player, rules: Rules, building_move: int) -> int:
    """The move that pays for the machines: as listed, or by A10.7, A10.9 and A11.5."""
    _, number, _, used = parts_of(building_move)
    building, tile = rules.leeghwater.buildings[number], rules.tiles[tile_in_effect(player, Tile.BUILDING, used)]
    excavators, mixers = building.excavators, building.mixers
    if tile.effect == Effect.PAY_ONE_MACHINE_KIND:
        if pays_in_excavators(player, excavators, mixers):
            mixers = 0
        else:
            excavators = 0
    needed, most_excavators, most_mixers = machines_due(player, excavators, mixers, tile)
    paid = min(needed, most_excavators + most_mixers)
    mixers = min(most_mixers, paid - min(paid, excavators, most_excavators))
    credits = (needed - paid) * ability_amount(player, Ability.CREDITS_FOR_MACHINES)
    return move_of(Move.PAY, paid - mixers, mixers, credits)


@jit
def choose_work(state: State, rules: Rules, seat: int, order: WorkOrder) -> int:
    """The first work on show, in this order, whose machines are in the supply."""
    for place in range(rules.leeghwater.work_slots):
        work = state.expansion_board.works[order.slots[place]]
        if work != NO_WORK and has_machines_for(state.players[seat], rules.leeghwater.works[work]):
            return work
    return IMPOSSIBLE
