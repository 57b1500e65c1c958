"""What a bot's rules can ask of a player and of a move."""

from enum import IntEnum

from ...jit.primitives import has, jit
from ..board import basin_of
from ..limits import MAX_SITES
from ..moves import Move, parts_of
from ..rules import Rules
from ..state import State
from ..terms import NO_OFFICER, Structure
from ..triggers import count_of


class Family(IntEnum):
    SITE = 0
    BASIN = 1
    AREA = 2
    TILE = 3
    CONTRACT = 4
    SPACE = 5
    COMPANY = 6
    OFFICER = 7


PIECE_MOVES = 1 << Move.BUILD | 1 << Move.BUILD_BY_COPY | 1 << Move.BUILD_FREE
TILE_MOVES = 1 << Move.BUILD | 1 << Move.BUILD_BY_COPY | 1 << Move.BUILD_BUILDING | 1 << Move.BUILD_BUILDING_BY_COPY
CONTRACT_MOVES = 1 << Move.FULFIL | 1 << Move.TAKE_CONTRACT | 1 << Move.DRAFT_CONTRACT


@jit
def site_number(structure: int, site: int) -> int:
    """Number the sites of all structures together. A base and an elevation share theirs."""
    return (Structure.BASE if structure == Structure.ELEVATION else structure) * MAX_SITES + site


@jit
def count_for(state: State, rules: Rules, seat: int, count: int) -> int:
    return count_of(state, seat, count, 0)


@jit
def holds(state: State, rules: Rules, seat: int, family: int, number: int) -> bool:
    player = state.players[seat]
    if family == Family.SITE:
        return has(player.sites[number // MAX_SITES], number % MAX_SITES)
    if family == Family.TILE:
        return has(player.tiles | player.advanced_tiles, number)
    if family == Family.CONTRACT:
        is_held = False
        for place in range(player.hand_size):
            is_held |= player.hand[place] == number
        return is_held
    return player.officer != NO_OFFICER and number == (player.company if family == Family.COMPANY else player.officer)


@jit
def _lies_in(rules: Rules, structure: int, site: int, family: int, number: int) -> bool:
    if family == Family.SITE:
        return site_number(structure, site) == number
    return number == (basin_of(site) if family == Family.BASIN else rules.basins[basin_of(site)].area)


@jit
def patent_at(state: State, rules: Rules, space: int) -> int:
    """Return the tile that an action space sells, or 0, which is no advanced tile, if it sells none."""
    slot = rules.spaces[space].take_patent
    return state.patents[slot - 1] if slot > 0 else 0


@jit
def involves(state: State, rules: Rules, seat: int, move: int, family: int, number: int) -> bool:
    kind, first, second, third = parts_of(move)
    if family <= Family.AREA:
        if has(PIECE_MOVES, kind):
            return _lies_in(rules, first, second, family, number)
        is_at_dam = (kind == Move.PRODUCE or kind == Move.DROP_ON_DAM) and _lies_in(
            rules, Structure.BASE, first, family, number
        )
        return is_at_dam or (kind == Move.PRODUCE and _lies_in(rules, Structure.CONDUIT, second, family, number))
    if family == Family.TILE:
        if kind == Move.USE_SPACE:
            return number > 0 and patent_at(state, rules, first) == number
        if kind == Move.TAKE_PATENT or kind == Move.RECOVER_TILE:
            return first == number
        return has(TILE_MOVES, kind) and third == number
    if family == Family.CONTRACT:
        return has(CONTRACT_MOVES, kind) and first == number
    if family == Family.SPACE:
        return kind == Move.USE_SPACE and first == number
    if kind == Move.DRAFT_PAIR:
        return number == (second if family == Family.COMPANY else third)
    return kind == Move.COPY_OFFICER and family == Family.OFFICER and first == number
