"""Building a building (L4.1 to L4.5). As on the map, a move names the place and tile, and the payment follows."""

from ...jit.primitives import bit, has, jit, members, size
from ...model.forward_model import Moves, offer
from ..abilities import ability_amount, tile_in_effect
from ..construction import pay_for_construction, tiles_to_copy
from ..costs import can_take_construction_space, is_engineer_free, space_cost
from ..events import BUILDING, NOWHERE, announce, facts_of
from ..moves import Move, move_of, parts_of
from ..pending import Step, push
from ..rules import Building, Rules, Technology
from ..state import Player, State
from ..supply import pay_credits
from ..terms import Ability, Effect, Event, Tile


@jit
def open_buildings(state: State, rules: Rules, seat: int) -> int:
    """The private buildings in play that the player has not activated; none if no piece is left (L4.4)."""
    player = state.players[seat]
    return (
        state.expansion_board.buildings & ~player.buildings
        if size(player.buildings) < rules.leeghwater.building_pieces
        else 0
    )


@jit
def open_building_spaces(state: State, rules: Rules, number: int) -> int:
    """The empty building spaces beside a private building (L4.3). Of those with the same fee, only the first counts."""
    spaces, found = rules.leeghwater.building_spaces, 0
    for space in range(rules.leeghwater.building_space_count):
        is_open = spaces[space].min_players <= state.player_count and not has(
            state.expansion_board.taken_spaces[number], space
        )
        for earlier in members(found):
            is_open &= spaces[earlier].fee != spaces[space].fee
        found |= is_open * bit(space)
    return found


@jit
def building_fee(rules: Rules, space: int, tile: Technology) -> int:
    return 0 if tile.effect == Effect.NO_SITE_FEE else rules.leeghwater.building_spaces[space].fee


@jit
def machines_due(player: Player, excavators: int, mixers: int, tile: Technology) -> tuple[int, int, int]:
    """How many machines the tile leaves to pay of this listed cost, and the most of each kind that can go to it."""
    needed = excavators + mixers
    if tile.effect == Effect.COST_CAP:
        needed = min(needed, tile.amount)
    elif tile.effect == Effect.NO_ENGINEERS_NO_MACHINES:
        needed = 0
    elif tile.effect == Effect.MACHINES_INTERCHANGEABLE:
        excavators, mixers = needed, needed
    return needed, min(excavators, player.excavators), min(mixers, player.mixers)


@jit
def machines_short(player: Player, building: Building, tile: Technology) -> int:
    """The fewest machines that the player lacks for a private building, with this tile."""
    if tile.effect == Effect.PAY_ONE_MACHINE_KIND:
        return max(0, min(building.excavators - player.excavators, building.mixers - player.mixers))
    needed, excavators, mixers = machines_due(player, building.excavators, building.mixers, tile)
    return max(0, needed - excavators - mixers)


@jit
def list_building_moves(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    player, buildings = state.players[seat], open_buildings(state, rules, seat)
    machine_price = ability_amount(player, Ability.CREDITS_FOR_MACHINES)
    for tile_number in members((player.tiles | tiles_to_copy(player, rules)) & rules.leeghwater.building_tiles):
        tile = rules.tiles[tile_number]
        if not is_engineer_free(tile) and not can_take_construction_space(player, rules):
            continue
        kind = Move.BUILD_BUILDING if has(player.tiles, tile_number) else Move.BUILD_BUILDING_BY_COPY
        credits = player.credits - space_cost(player, rules, tile)[1]
        for number in members(buildings):
            short = machines_short(player, rules.leeghwater.buildings[number], tile)
            if short == 0 or machine_price > 0:
                for space in members(open_building_spaces(state, rules, number)):
                    if short * machine_price + building_fee(rules, space, tile) <= credits:
                        offer(moves, move_of(kind, number, space, tile_number))


@jit
def list_building_payments(player: Player, rules: Rules, building_move: int, moves: Moves) -> None:
    """List every way to pay for the machines, with Solomon's credits (L4.11) and the choice of L6.3 among them."""
    _, number, space, tile_number = parts_of(building_move)
    building, tile = rules.leeghwater.buildings[number], rules.tiles[tile_number]
    credits = player.credits - space_cost(player, rules, tile)[1] - building_fee(rules, space, tile)
    machine_price = ability_amount(player, Ability.CREDITS_FOR_MACHINES)
    is_one_kind = tile.effect == Effect.PAY_ONE_MACHINE_KIND
    for is_mixers in range(1 + is_one_kind):
        listed_excavators = 0 if is_mixers else building.excavators
        listed_mixers = 0 if is_one_kind and not is_mixers else building.mixers
        needed, most_excavators, most_mixers = machines_due(player, listed_excavators, listed_mixers, tile)
        most_replaced = min(needed, credits // machine_price) if machine_price else 0
        if is_mixers and building.excavators == building.mixers:
            most_replaced = min(most_replaced, needed - 1)  # credits alone were listed with the excavators
        for replaced in range(most_replaced + 1):
            machines = needed - replaced
            for mixers in range(max(0, machines - most_excavators), min(machines, most_mixers) + 1):
                offer(moves, move_of(Move.PAY, machines - mixers, mixers, replaced * machine_price))


@jit
def construct_building(state: State, rules: Rules, seat: int, building_move: int, payment: int) -> None:
    """Build a building and so activate its private building, given the move that chose it and the one that pays."""
    player, board = state.players[seat], state.expansion_board
    _, number, space, tile_number = parts_of(building_move)
    tile = rules.tiles[tile_in_effect(player, Tile.BUILDING, tile_number)]
    pay_for_construction(player, rules, tile, tile_number, payment)
    pay_credits(player, building_fee(rules, space, tile))
    board.taken_spaces[number] |= bit(space)
    player.buildings |= bit(number)
    announce(state, rules, seat, 1, facts_of(Event.BUILT, BUILDING, NOWHERE, tile_number))
    player.stats.activated_in_round[number] = state.round
    if player.is_automa:  # L9.3
        board.first_spaces_closed |= bit(number)
        board.first_spaces_taken |= bit(number)
    if tile.effect != Effect.NONE:
        push(state, Step.TILE_EFFECT, seat, tile_number, number)
