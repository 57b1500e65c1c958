"""What must hold on the expansion's board after every move."""

from ...jit.primitives import has, jit, members, size
from ..rules import Rules
from ..state import State
from .works import works_on_show


@jit
def check_expansion_board(state: State, rules: Rules) -> None:
    board, on_show = state.expansion_board, works_on_show(state, rules)
    assert size(board.buildings) == rules.leeghwater.buildings_in_play, "private buildings in play"
    assert not board.first_spaces_closed & ~board.first_spaces_taken, "a closed space is free"
    assert not board.works_shown & board.work_pile, "a work in two places"
    assert not state.patent_pile & board.removed_patents, "a removed tile is in the stack"
    works = on_show
    for seat in range(state.player_count):
        player = state.players[seat]
        assert not player.works & works, "a work in two places"
        assert not player.buildings & ~board.buildings, "no such private building"
        assert not player.buildings_used & ~player.buildings, "a private building used before it is activated"
        assert size(player.buildings) <= rules.leeghwater.building_pieces, "too many buildings"
        assert not player.advanced_tiles & board.removed_patents, "a removed tile is owned"
        works |= player.works
    assert not works & ~board.works_shown, "a work that was never dealt"
    for number in members(board.buildings):
        pieces, users = 0, 0
        for seat in range(state.player_count):
            pieces += has(state.players[seat].buildings, number)
            users += has(state.players[seat].buildings_used, number)
        assert pieces == size(board.taken_spaces[number]), "buildings do not add up"
        others = board.other_spaces_taken[number]
        assert others <= rules.leeghwater.buildings[number].other_space_count, "too many on a private building"
        if not has(board.first_spaces_closed, number):
            assert users == others + has(board.first_spaces_taken, number), "uses do not add up"
