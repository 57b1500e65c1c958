"""The construction action (B5). A move names the structure, site and tile; the payment is a step of its own."""

from ..jit.primitives import bit, first_numbers, has, jit, members
from ..model.forward_model import Moves
from .abilities import ability_amount, company_has, count_use, has_ability, officer_has, tile_in_effect
from .board import legal_sites
from .costs import affordable_sites, can_take_construction_space, is_engineer_free, mixers_instead, site_fee, space_cost
from .limits import MAX_TILES
from .moves import SECOND_PART, Move, move_of, offer_each, parts_of
from .pending import Step, push
from .rewards import build
from .rules import Rules, Technology
from .state import Player, State
from .supply import pay_credits, place_engineers
from .terms import STRUCTURES, Ability, Effect, Office, Structure, Tile
from .wheel import load_wheel, rotate, tiles_on_wheel

ANY_STRUCTURE = first_numbers(STRUCTURES)
ANY_TILE = first_numbers(MAX_TILES)


@jit
def tiles_to_copy(player: Player, rules: Rules) -> int:
    """The tiles that Anton's copy tile, or Mahiri acting as Anton, can stand for (B12.6, B12.7)."""
    if not officer_has(player, Ability.COPY_TILE):
        return 0
    if player.acting_officer == player.officer and not has(player.tiles, Tile.COPY):
        return 0
    return tiles_on_wheel(player, rules)


@jit
def list_constructions_among(state: State, rules: Rules, seat: int, structures: int, tiles: int, moves: Moves) -> None:
    """List the legal constructions of a mask of structures, with a mask of tiles."""
    player = state.players[seat]
    tiles &= player.tiles | tiles_to_copy(player, rules)
    if not can_take_construction_space(player, rules):
        tiles &= rules.engineer_free_tiles
    for structure in members(structures if tiles else 0):
        legal = legal_sites(state, rules, seat, structure)
        for number in members(tiles & rules.tiles_for[structure]):
            kind = Move.BUILD if has(player.tiles, number) else Move.BUILD_BY_COPY
            sites = affordable_sites(player, rules, structure, legal, rules.tiles[number])
            offer_each(moves, move_of(kind, structure, 0, number), SECOND_PART, sites)


@jit
def list_constructions(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    list_constructions_among(state, rules, seat, ANY_STRUCTURE, ANY_TILE, moves)


@jit
def count_cost_abilities(player: Player, rules: Rules, build_move: int, payment: int) -> None:
    """Count a use of each ability that changed the cost of a construction."""
    _, structure, site, _ = parts_of(build_move)
    _, excavators, mixers, _ = parts_of(payment)
    has_flat_cost = has_ability(player, Ability.FLAT_BASE_COST)
    flat_cost = ability_amount(player, Ability.FLAT_BASE_COST)
    if excavators == 0 and 0 < mixers == mixers_instead(player, rules, structure, site):
        count_use(player, rules, Ability.CONDUIT_WITH_MIXERS, 1)
    if structure == Structure.BASE and has_flat_cost and flat_cost < rules.sites[structure][site].machines:
        count_use(player, rules, Ability.FLAT_BASE_COST, 1)
    if rules.has_cost_modifiers:
        on_company = company_has(player, rules, Ability.COST_MODIFIER)
        player.stats.company_ability_uses += (
            on_company and rules.companies[player.company].cost_modifiers[structure] != 0
        )
        player.stats.officer_ability_uses += rules.officers[player.officer].cost_modifiers[structure] != 0


@jit
def pay_for_construction(player: Player, rules: Rules, tile: Technology, number: int, payment: int) -> None:
    """Take the construction space, put the tile and machines on the wheel, and turn it (B5.5)."""
    _, excavators, mixers, credits = parts_of(payment)
    player.stats.actions[Office.CONSTRUCTION] += 1
    player.stats.tiles_used |= bit(number)
    if not is_engineer_free(tile) and not player.is_automa:  # an Automa uses no construction space (A3.5)
        engineers, space_fee = space_cost(player, rules, tile)
        place_engineers(player, engineers, space_fee)
        player.constructions += 1
    if credits > 0:
        count_use(player, rules, Ability.CREDITS_FOR_MACHINES, 1)
    if not has(player.tiles, number):
        count_use(player, rules, Ability.COPY_TILE, 1)
        number = Tile.COPY
    # Mahiri acting as Anton has no copy tile, so nothing but the machines goes on her wheel.
    load_wheel(player, player.tiles & bit(number), excavators, mixers)
    pay_credits(player, credits)
    rotate(player, rules, 1)


@jit
def construct(state: State, rules: Rules, seat: int, build_move: int, payment: int) -> None:
    """Carry out a construction in the sequence of B5.5, given the move that chose it and the one that pays."""
    player = state.players[seat]
    _, structure, site, number = parts_of(build_move)
    tile = rules.tiles[tile_in_effect(player, structure, number)]
    count_cost_abilities(player, rules, build_move, payment)
    pay_for_construction(player, rules, tile, number, payment)
    if tile.effect != Effect.NONE:
        push(state, Step.TILE_EFFECT, seat, number, site)
    build(state, rules, seat, structure, site, site_fee(rules, structure, site, tile), number)
