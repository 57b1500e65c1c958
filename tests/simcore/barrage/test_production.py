"""Production (B7)."""

import pytest

from .positions import Seat, first, position


@pytest.mark.parametrize("powerhouses", [1, 2, 3, 4])
@pytest.mark.parametrize(
    ("space", "drops", "energies"),
    [
        ("turbine_plus2_L", 2, [10, 11, 11, 13]),
        ("turbine_plus1_L", 2, [9, 10, 10, 12]),
        ("turbine_zero_L", 1, [4, 5, 5, 7]),
        ("turbine_minus1_L", 1, [3, 4, 4, 6]),
        ("turbine_minus2_L", 2, [6, 7, 7, 9]),
    ],
)
def test_bc10_space_modifier_and_powerhouse_bonus(space, drops, energies, powerhouses):
    game = position(france=Seat("B5L 2:2, C5R, " + first(powerhouses, "P10_0, P6_0, P7_0, P8_0")))
    game.play(space, f"produce {drops} from B5L via C5R")
    assert game.france.energy == energies[powerhouses - 1]


def bc11(powerhouses):
    return position(italy=Seat("B9L 2:2, C9L, " + first(powerhouses, "P11_0, P6_0, P7_0")))


def test_bc11a_a_space_with_no_production_of_at_least_1_cannot_be_taken():
    assert bc11(powerhouses=1).legal("turbine_minus2") == set()


@pytest.mark.parametrize(
    ("powerhouses", "space", "track"),
    [
        pytest.param(1, "turbine_minus1_L", 1, id="b"),
        pytest.param(2, "turbine_minus2_L", 1, id="c"),
        pytest.param(3, "turbine_minus2_L", 4, id="d"),
    ],
)
def test_bc11_a_production_must_give_at_least_1(powerhouses, space, track):
    game = bc11(powerhouses).play(space)
    assert game.choices() == {"produce 2 from B9L via C9L"}
    assert game.play("produce 2 from B9L via C9L").italy.energy == track


def test_bc12_what_is_connected():
    game = position(
        usa=Seat("P5_0, P8_0, C1R, C5R, B1L 1:0", credits=5),
        italy=Seat("C5L"),
        germany=Seat("B5U 2:2, P10_0"),
        neutral="B5L 2:1",
    )
    assert game.play("turbine_zero_L").choices() == {"produce 1 from B5L via C5L"}
    game.play("produce 1 from B5L via C5L")
    assert game.usa.changes == {"engineers": -2, "credits": -1, "energy": 4}
    assert game.italy.changes == {"credits": 1, "vp": 1}


def bc13(credits):
    return position(
        germany=Seat("B4L 3:3, P12_0", vp=10, credits=credits, hand="G03"),
        france=Seat("C4R", vp=20, credits=4),
    )


@pytest.mark.parametrize(
    ("credits", "space", "drops", "energy", "france"),
    [
        pytest.param(3, "turbine_plus2_L", 3, 17, (7, 23), id="a"),
        pytest.param(2, "turbine_plus2_L", 2, 12, (6, 22), id="b"),
        pytest.param(4, "turbine_plus2_R", 1, 7, (5, 21), id="d"),
    ],
)
def test_bc13_a_rivals_conduit_limits_the_drops(credits, space, drops, energy, france):
    game = bc13(credits).play(space)
    assert game.choices() == {f"produce {number} from B4L via C4R" for number in range(1, drops + 1)}
    game.play(f"produce {drops} from B4L via C4R", "decline")
    assert (game.germany.energy, game.germany.credits, game.germany.vp) == (energy, 0, 10)
    assert (game.france.credits, game.france.vp) == france


def test_bc13c_no_credit_no_production():
    assert bc13(credits=0).legal("turbine") == set()


def test_bc13e_the_fee_leaves_nothing_for_the_conduit():
    assert bc13(credits=3).legal("turbine_plus2") == {"turbine_plus2_L"}


def test_both_dams_of_a_basin_reach_both_its_conduits():
    game = position(usa=Seat("B1U 1:1, C1L, C1R, P5_0, P8_2"), neutral="B1L 1:1").play("turbine_zero_L")
    assert game.choices() == {
        f"produce 1 from {dam} via {conduit}" for dam in ("B1U", "B1L") for conduit in ("C1L", "C1R")
    }


def test_b19_5_the_largest_production():
    game = position(france=Seat("B4L 3:4, C4R, P12_0, P5_0, P6_0, P7_0", officer="graziano"))
    assert game.play("turbine_plus2_L", "produce 4 from B4L via C4R").france.energy == 25
