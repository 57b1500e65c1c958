"""What must hold on the expansion's board after every move."""

from ...jit.primitives import has, jit, members, size
from ..rules import Rules
from ..state import State
from .works import works_on_show


@jit
def check_annex(state: State, rules: Rules) -> None:
    annex, on_show = state.annex, works_on_show(state, rules)
    assert size(annex.buildings) == rules.leeghwater.buildings_in_play, "private buildings in play"
    assert not annex.first_spaces_closed & ~annex.first_spaces_taken, "a closed space is free"
    assert not annex.works_shown & annex.work_pile, "a work in two places"
    assert not state.patent_pile & annex.removed_patents, "a removed tile is in the stack"
    works = on_show
    for seat in range(state.player_count):
        player = state.players[seat]
        assert not player.works & works, "a work in two places"
        assert not player.buildings & ~annex.buildings, "no such private building"
        assert not player.buildings_used & ~player.buildings, "a private building used before it is activated"
        assert size(player.buildings) <= rules.leeghwater.building_pieces, "too many buildings"
        assert not player.advanced_tiles & annex.removed_patents, "a removed tile is owned"
        works |= player.works
    assert not works & ~annex.works_shown, "a work that was never dealt"
    for number in members(annex.buildings):
        pieces, users = 0, 0
        for seat in range(state.player_count):
            pieces += has(state.players[seat].buildings, number)
            users += has(state.players[seat].buildings_used, number)
        assert pieces == size(annex.taken_spaces[number]), "buildings do not add up"
        others = annex.other_spaces_taken[number]
        assert others <= rules.leeghwater.buildings[number].other_space_count, "too many on a private building"
        if not has(annex.first_spaces_closed, number):
            assert users == others + has(annex.first_spaces_taken, number), "uses do not add up"
