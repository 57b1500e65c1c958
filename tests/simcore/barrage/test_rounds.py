"""The phases of a round (B3), and its end (B15)."""

import pytest

from .positions import COMPANIES, Seat, position


@pytest.mark.parametrize(
    ("energies", "order"),
    [
        pytest.param([8, 3, 8, 0], ["france", "germany", "italy", "usa"], id="a"),
        pytest.param([0, 0, 0, 0], ["france", "italy", "germany", "usa"], id="b"),
        pytest.param([33, 4, 12, 29], ["germany", "italy", "france", "usa"], id="c"),
    ],
)
def test_bc53_the_new_turn_order(energies, order):
    seats = {company: Seat(energy=energy) for company, energy in zip(COMPANIES, energies, strict=True)}
    game = position(**seats, round=2).phase_5()
    assert game.order == order
    assert [player.energy for player in game.players] == [0, 0, 0, 0]
    for company in order * 2:
        assert game.mover == company
        game.play("bank 1")


def test_bc53_what_the_end_of_a_round_resets_and_what_it_keeps():
    game = position(usa=Seat("B1L 2:1", hand="S1"), italy=Seat(engineers=0), round=2, face_up="N1 G01")
    spaces = game.legal() - game.legal("build")
    game.play("build powerhouse P5_0", "pay 2 mixers", "contract_one_L", "take G01", "patent_1")
    face_up = game.face_up
    game.phase_5()
    assert [player.engineers for player in game.players] == [12, 12, 12, 12]
    assert (game.dams, game.face_up) == ("B1L 2:1", face_up)
    assert (game.usa.wheel, game.usa.hand) == ({1: "powerhouse, 2 mixers"}, {"S1", "G01"})
    assert game.legal() - game.legal("build") == spaces


def test_equal_players_reverse_the_last_rounds_order_not_the_seats():
    game = position()
    assert game.next_round().order == ["france", "italy", "germany", "usa"]
    assert game.next_round().order == ["usa", "germany", "italy", "france"]
