"""Which technology tiles the Automa builds with (A5.4), and which it takes (A5.7, A8.9)."""

from ...jit.primitives import first_numbers, has, jit, members
from ..limits import MAX_TILE_LEVEL
from ..rules import Rules
from ..state import Player, State
from ..terms import NO_TILE, STRUCTURES
from .records import Entry
from .terms import IMPOSSIBLE


@jit
def is_specific(rules: Rules, number: int) -> bool:
    return rules.tiles[number].builds != first_numbers(STRUCTURES)


@jit
def tile_priority(player: Player, rules: Rules, number: int) -> int:
    """A tile in the supply goes before a copy (A11.6), then the higher level, then a specific one before a wild one."""
    priority = has(player.tiles, number) * (MAX_TILE_LEVEL + 1) + rules.automa.technology_levels[number]
    return 2 * priority + is_specific(rules, number)


@jit
def choose_patent(state: State, rules: Rules, entry: Entry) -> int:
    """The space of a tile for the structure, or else of a wild one. The higher level wins, then the first (A5.7)."""
    chosen, best = IMPOSSIBLE, 0
    for space in members(entry.spaces & state.free_spaces):
        tile = state.patents[rules.spaces[space].take_patent - 1]
        if tile != NO_TILE and has(entry.technologies, tile):
            priority = is_specific(rules, tile) * MAX_TILE_LEVEL + rules.automa.technology_levels[tile]
            if priority > best:
                chosen, best = space, priority
    return chosen


@jit
def choose_free_patent(state: State, rules: Rules) -> int:
    """The first slot with a tile of the highest level on offer (A8.9)."""
    chosen, best = IMPOSSIBLE, 0
    for slot in range(rules.patent_offers):
        tile = state.patents[slot]
        if tile != NO_TILE and rules.automa.technology_levels[tile] > best:
            chosen, best = slot, rules.automa.technology_levels[tile]
    return chosen
