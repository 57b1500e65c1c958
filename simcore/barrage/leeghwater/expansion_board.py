"""The expansion's board: its set-up (L2), and its renewal at the end of a round (L5.4)."""

from ...jit.primitives import bit, jit, size
from ...jit.streams import derive, top_of
from ..limits import MAX_BUILDINGS, MAX_TILE_LEVEL
from ..rules import Rules
from ..state import State
from ..terms import NO_WORK, WORK_PILES, Draw


@jit
def deal_works(state: State, rules: Rules) -> None:
    """Replace the works on show with the next ones, from pile A while it lasts, then B, then C."""
    board = state.expansion_board
    for slot in range(rules.leeghwater.work_slots):
        board.works[slot] = NO_WORK
        for pile in range(WORK_PILES):
            left = board.work_pile & rules.leeghwater.work_piles[pile]
            if left:
                work = top_of(derive(state.shuffle_key, Draw.WORKS), left)
                board.works[slot] = work
                board.work_pile ^= bit(work)
                board.works_shown |= bit(work)
                break


@jit
def set_up_expansion_board(state: State, rules: Rules) -> None:
    """Deal the private buildings and the works, and remove advanced tiles from the stack before its first deal."""
    board, key = state.expansion_board, state.shuffle_key
    for row in range(rules.leeghwater.buildings_in_play):
        board.rows[row] = top_of(derive(key, Draw.BUILDINGS), rules.leeghwater.building_pile & ~board.buildings)
        board.buildings |= bit(board.rows[row])
    for pile in range(WORK_PILES):
        board.work_pile |= rules.leeghwater.work_piles[pile]
    deal_works(state, rules)
    for level in range(MAX_TILE_LEVEL + 1):
        for _ in range(min(rules.leeghwater.tiles_removed_per_level, size(rules.tiles_of_level[level]))):
            tile = top_of(derive(key, Draw.REMOVED_PATENTS), state.patent_pile & rules.tiles_of_level[level])
            state.patent_pile ^= bit(tile)
            board.removed_patents |= bit(tile)


@jit
def reset_expansion_board(state: State, rules: Rules) -> None:
    """The engineers come home from the private buildings and the officers' own spaces, and new works are dealt."""
    board = state.expansion_board
    board.first_spaces_taken = board.first_spaces_closed
    for number in range(MAX_BUILDINGS):
        board.other_spaces_taken[number] = 0
    for seat in range(state.player_count):
        state.players[seat].buildings_used = 0
        state.players[seat].officer_uses = 0
    deal_works(state, rules)
