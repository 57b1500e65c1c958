"""Company abilities (B11)."""

import pytest

from .positions import Seat, first, position


def bc30(powerhouses):
    return position(
        germany=Seat("B3L 1:0"),
        usa=Seat(f"B5L 1:0, {powerhouses}", hand="G03"),
        neutral="B2L 1:1, B9L 3:2",
        waiting={"HB": 3, "HC": 1},
    ).phase_3()


def test_bc30a_usa_gains_from_water_passing_its_powerhouses():
    game = bc30("P5_0, P9_1, P11_0")
    assert game.dams == "B2L 1:1, B3L 1:1, B5L 1:1, B9L 3:3"
    assert game.usa.changes == {"energy": 6}
    assert game.phase_4().usa.changes == {"energy": 6, "vp": 6, "credits": 3}
    assert game.usa.hand == {"G03"}


def test_bc30b_usa_needs_three_powerhouses():
    game = bc30("P5_0, P9_1")
    assert game.dams == "B2L 1:1, B3L 1:1, B5L 1:1, B9L 3:3"
    assert game.usa.changes == {}


def test_bc31_usa_and_turbined_water():
    game = position(
        usa=Seat("P6_0, P10_0, P12_0, C2L, B2L 2:2", hand="Y12 R01"),
        italy=Seat("P6_1, C3R, B3L 1:1"),
        neutral="B10L 3:2",
        acting="italy",
    )
    game.play("turbine_zero_L", "produce 2 from B2L via C2L")
    assert (game.usa.energy, game.choices()) == (10, {"fulfil Y12", "decline"})
    assert game.dams == "B2L 2:0, B3L 1:1, B10L 3:3"
    game.play("decline", "turbine_plus2_L", "produce 1 from B3L via C3R")
    assert (game.italy.energy, game.usa.energy) == (5, 12)


def test_usa_gains_from_a_drop_that_a_rival_sets_flowing():
    game = position(italy=Seat(), usa=Seat("P5_0, P9_1, P11_0")).play("water_flow_L", "drop HB")
    assert (game.usa.energy, game.italy.energy) == (3, 0)


def test_usa_gains_from_its_own_income_drops_in_the_new_round():
    game = position(usa=Seat("B3L 3:0, B4L 3:0, P5_0, P9_1, P11_0"), round=2, phase=1)
    assert game.play("gain 1 mixer", "drop HB", "drop HA").usa.energy == 3 + 1


def bc32(powerhouses="P5_0, P10_0, P12_0"):
    germany = Seat(f"{powerhouses}, C1R, C5R, C10R, B1L 2:2, B5L 2:0", hand="R12 R01", wheel={1: "base"})
    return position(germany=germany, neutral="B10L 3:1", face_up="N1")


def test_bc32a_germanys_second_production_has_its_own_contract():
    game = bc32().play("turbine_plus2_L", "produce 2 from B1L via C1R")
    assert (game.germany.energy, game.dams) == (11, "B1L 2:0, B5L 2:2, B10L 3:1")
    assert game.choices() == {"fulfil R12", "fulfil R01", "decline"}
    game.play("fulfil R12", "produce 2 from B5L via C5R")
    assert (game.germany.energy, game.dams) == (19, "B1L 2:0, B5L 2:0, B10L 3:3")
    assert game.choices() == {"fulfil R01", "decline"}
    assert game.play("fulfil R01").choices() == set()
    assert game.germany.changes == {"engineers": -2, "energy": 19, "vp": 11, "credits": 3}
    assert game.germany.wheel == {4: "base"}


def test_bc32b_the_second_production_has_no_modifier():
    game = bc32().play("turbine_minus2_L", "produce 2 from B1L via C1R")
    assert game.germany.energy == 7
    assert game.play("produce 2 from B5L via C5R", "decline").germany.energy == 15


def test_bc32c_the_second_production_needs_another_powerhouse():
    game = bc32().play("turbine_plus2_L", "produce 1 from B1L via C1R")
    assert game.germany.energy == 7
    gains = {move: game.fork().play(move).germany.energy - 7 for move in game.choices()}
    assert gains == {"produce 1 from B5L via C5R": 4, "produce 1 from B10L via C10R": 1, "decline": 0}


def test_bc32d_germany_needs_three_powerhouses():
    game = bc32("P5_0, P10_0").play("turbine_plus2_L", "produce 2 from B1L via C1R", "decline")
    assert (game.germany.energy, game.choices()) == (11, set())


def test_germanys_second_production_may_use_the_same_dam_and_the_rewards_credits():
    germany = Seat("P5_0, P8_0, P12_0, C1R, B1L 3:3", credits=0, hand="S3")
    game = position(germany=germany, france=Seat("C1L")).play("turbine_zero_L", "produce 1 from B1L via C1R")
    assert game.fork().play("decline").choices() == set()
    game.play("fulfil S3", "produce 2 from B1L via C1L")
    assert game.germany.changes == {"engineers": -2, "energy": 5 + 10, "credits": 3 - 2}
    assert game.france.changes == {"credits": 2, "vp": 2}


def test_germanys_second_production_may_use_a_conduit_from_the_reward():
    game = position(germany=Seat("P5_0, P8_0, P12_0, C1R, B1L 2:2", hand="Y08"), neutral="B5L 2:0")
    game.play("turbine_plus2_L", "produce 2 from B1L via C1R", "fulfil Y08", "free conduit C5L")
    assert game.play("produce 2 from B5L via C5L").germany.energy == 11 + 6


@pytest.mark.parametrize("company", ["germany", "italy"])
def test_u11_a_third_powerhouse_from_the_contract_comes_too_late(company):
    game = position(**{company: Seat("P5_0, P8_0, C1R, C1L, B1L 2:2", hand="Y02")})
    game.play("turbine_zero_L", "produce 1 from B1L via C1R", "fulfil Y02", "free powerhouse P12_0")
    assert (game.players[0].energy, game.choices()) == (5, set())


def bc33(powerhouses):
    return position(italy=Seat("C7R, B7L 2:2, " + first(powerhouses, "P12_0, P5_0, P6_0"), hand="Y12 R12"))


def test_bc33a_italys_three_are_not_contract_energy():
    game = bc33(3).play("turbine_zero_L", "produce 2 from B7L via C7R")
    assert (game.italy.energy, game.choices()) == (10, {"fulfil Y12", "decline"})


def test_bc33b_italy_gains_three_after_each_production():
    game = bc33(3)
    for space, track in [("turbine_zero_L", 7), ("turbine_plus1_L", 15)]:
        game.play(space, "produce 1 from B7L via C7R")
        assert (game.italy.energy, game.choices()) == (track, set())


def test_bc33c_italy_needs_three_powerhouses():
    assert bc33(2).play("turbine_zero_L", "produce 2 from B7L via C7R").italy.energy == 7


def bc34(powerhouses):
    game = position(france=Seat("C6L, B6L 2:2, " + first(powerhouses, "P9_0, P5_0, P7_0")), face_up="N4 N5")
    return game.play("turbine_plus2_L", "produce 2 from B6L via C6L")


def test_bc34a_frances_contracts_need_3_less():
    game = bc34(3)
    assert (game.france.energy, game.choices()) == (11, {"fulfil N4", "decline"})
    assert game.play("fulfil N4").france.changes == {"engineers": -2, "vp": 8, "energy": 17}


def test_bc34b_france_needs_three_powerhouses():
    game = bc34(2)
    assert (game.france.energy, game.choices()) == (11, set())


def test_frances_discount_does_not_make_a_production_legal():
    game = position(france=Seat("B9L 1:1, C9L, P11_0, P5_0, P6_0", hand="G03"))
    assert game.legal("turbine_minus") == {"turbine_minus1_L", "turbine_minus1_R"}


@pytest.mark.parametrize(
    ("building", "payment", "energy", "contracts"),
    [
        pytest.param("base B9L with base_2", "3 excavators", 3, {"fulfil G10"}, id="a"),
        pytest.param("conduit C8L with conduit_3", "6 excavators", 6, {"fulfil G10", "fulfil Y10"}, id="b"),
    ],
)
def test_bc35_france_has_no_discount_outside_a_production(building, payment, energy, contracts):
    game = position(france=Seat("P5_0, P6_0, P7_0, B1L, B2L", hand="G10 Y10 R01", tiles="base_2 conduit_3"))
    game.play(f"build {building}", f"pay {payment}")
    assert (game.france.energy, game.choices()) == (energy, contracts | {"decline"})
