"""Construction: costs, spaces and sites (B5.1 to B5.5)."""

import pytest

from .positions import Seat, position


@pytest.mark.parametrize(
    ("pieces", "structure", "number", "machines", "credits"),
    [
        ("", "base B2L", 5, "excavators", 0),
        ("", "base B6L", 4, "excavators", 0),
        ("", "base B9L", 3, "excavators", 0),
        ("", "base B2U", 5, "excavators", 3),
        ("B2U 1:0", "elevation B2U", 4, "mixers", 0),
        ("B6U 1:0", "elevation B6U", 3, "mixers", 0),
        ("B9U 1:0", "elevation B9U", 2, "mixers", 0),
        ("", "conduit C9L", 2, "excavators", 0),
        ("", "conduit C8R", 4, "excavators", 0),
        ("", "conduit C2L", 6, "excavators", 0),
        ("", "conduit C1R", 8, "excavators", 0),
        ("", "conduit C1L", 10, "excavators", 0),
        ("", "powerhouse P5_0", 2, "mixers", 0),
        ("P6_0", "powerhouse P5_0", 3, "mixers", 0),
        ("P6_0, P7_0", "powerhouse P5_0", 4, "mixers", 0),
        ("P6_0, P7_0, P8_0", "powerhouse P5_0", 5, "mixers", 0),
    ],
)
def test_bc22_what_a_structure_costs(pieces, structure, number, machines, credits):
    game = position(usa=Seat(pieces)).play(f"build {structure}")
    assert game.choices() == {f"pay {number} {machines}"}
    game.play(f"pay {number} {machines}")
    assert {"credits": 0} | game.usa.changes == {"engineers": -1, machines: -number, "credits": -credits}


def test_bc22_a_free_powerhouse_raises_the_cost_of_the_next():
    game = position(usa=Seat(tiles="conduit_3", hand="Y02"))
    game.play("build conduit C8L with conduit_3", "pay 6 excavators", "fulfil Y02", "free powerhouse P9_0")
    game.next_round().turn_of("usa").mark()
    game.play("build powerhouse P5_1", "pay 3 mixers")
    assert game.usa.changes == {"engineers": -1, "mixers": -3, "credits": -3}


def bc23(credits):
    """Germany has made three constructions, and still has a tile for a fourth and a fifth."""
    game = position(germany=Seat(credits=credits, tiles="conduit_2"))
    for structure, payment, engineers_left in [
        ("base B9L", "3 excavators", 11),
        ("elevation B9L", "2 mixers", 9),
        ("conduit C9L", "2 excavators", 6),
    ]:
        assert game.play(f"build {structure}", f"pay {payment}").germany.engineers == engineers_left
    assert game.germany.credits == credits
    return game


def test_bc23a_the_fourth_construction_is_the_last():
    game = bc23(credits=6).play("build powerhouse P5_1", "pay 2 mixers")
    assert (game.germany.engineers, game.germany.credits) == (3, 0)
    assert game.legal("build") == set()


def test_bc23a_there_is_no_fifth_construction_at_any_price():
    assert bc23(credits=20).play("build powerhouse P5_1", "pay 2 mixers").legal("build") == set()


def test_bc23b_the_space_fee_and_the_site_fee_add_up():
    game = bc23(credits=5)
    assert "build powerhouse P5_1" not in game.legal()
    assert game.play("build powerhouse P5_0", "pay 2 mixers").germany.credits == 2


def test_bc23c_the_fourth_space_needs_its_fee():
    assert bc23(credits=2).legal("build") == set()


def test_bc23_the_next_round_starts_from_the_first_space():
    game = bc23(credits=2).next_round().turn_of("germany")
    game.mark()
    game.play("build powerhouse P5_0", "pay 2 mixers")
    assert game.germany.changes == {"engineers": -1, "mixers": -2}


@pytest.fixture
def bc24():
    return position(usa=Seat("B10L 3:0, B6L 1:0, C6L, P10_0"), italy=Seat("B7L 1:0, C7L, P7_0"), neutral="B5L 2:1")


@pytest.mark.parametrize(
    ("structure", "legal", "illegal"),
    [
        ("base", {"B1L", "B1U", "B5U", "B7U"}, {"B10U", "B6U", "B5L", "B7L"}),
        ("conduit", {"C6R", "C7R"}, {"C6L", "C7L"}),
        ("powerhouse", {"P7_1", "P6_0", "P11_2"}, {"P7_0", "P10_1", "P10_2"}),
    ],
)
def test_bc24_legal_sites(bc24, structure, legal, illegal):
    assert bc24.sites(f"build {structure}") & (legal | illegal) == legal


def test_bc24_only_an_own_dam_below_level_3_can_be_raised(bc24):
    assert bc24.sites("build elevation") == {"B6L"}


def test_an_income_cannot_pay_the_site_fee_of_the_piece_that_uncovers_it():
    game = position(italy=Seat("B1L 1:0", credits=2))
    assert game.sites("build base") == {f"B{basin}L" for basin in range(2, 11)}
