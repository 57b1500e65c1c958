"""The Netherlands (L3), the four officers, and Mahiri's copies of them (L7)."""

import pytest

from ..positions import STEP_COUNTER, Seat, first, take_reward
from .helpers import SYSTEM, table

PRODUCE = "turbine_zero_L", "produce 2 from B9L via C9R"


def mahiri(officer, pieces="", game=None, **seat):
    return table(usa=Seat(pieces, "mahiri", **seat), copyable=officer, **(game or {}))


@pytest.mark.parametrize(
    ("pieces", "income"),
    [
        ("B1L, B2L", {"drops_wait": 2}),
        ("B1L, B2L, B3L, B4L", {"drops_wait": 2, "rotate": 2}),
        ("B1L, B2L, B3L, B4L, B5L", {"drops_wait": 2, "rotate": 2, "vp": 7}),
        ("B9L 3:0", {"credits": 3}),
        ("B9L 3:0, B10L 3:0", {"drops_wait": 2, "credits": 3, "vp": 2, "drops_flow": 2}),
        ("B8L 2:0, B9L 3:0, B10L 3:0", {"drops_wait": 2, "credits": 3, "vp": 2 + 7, "drops_flow": 2}),
        ("C1L, C2L", {"energy": 2}),
        ("C1L, C2L, C3L, C4L", {"energy": 2, "machines": 2}),
        ("C1L, C2L, C3L, C4L, C5L", {"energy": 2, "machines": 2, "vp": 7}),
        ("B1L 2:0, C1L, P5_0, P6_0, P7_0, P8_0", {}),
    ],
)
def test_the_netherlands_income(pieces, income):
    game = table(netherlands=Seat(pieces, wheel=STEP_COUNTER), round=2, phase=1)
    assert take_reward(game, "netherlands") == income


def test_the_netherlands_waters_another_own_dam_after_the_contract():
    seat = Seat(f"{SYSTEM}, P5_0, P6_0, B1L 1:1, B2L 2:0", hand="G12")
    game = table(netherlands=seat, usa=Seat("B3L"), neutral="B4L 1:0").play(*PRODUCE, "fulfil G12", "free base B8L")
    assert game.choices() == {"drop behind B2L", "drop behind B8L", "decline"}
    assert game.play("drop behind B2L").dams == "B1L 1:1, B2L 2:1, B3L 1:0, B4L 1:0, B8L 1:0, B9L 2:0"
    assert (game.choices(), game.netherlands.stats.company_ability_uses) == (set(), 1)


@pytest.mark.parametrize(
    ("powerhouses", "moves", "applies"),
    [
        (1, PRODUCE, False),
        (2, ("use control_station", PRODUCE[1]), True),
        (1, ("build powerhouse P7_0 with powerhouse_2", "pay 4 mixers", PRODUCE[1]), True),
        (2, ("use wind_farm",), False),
    ],
)
def test_the_netherlands_ability_needs_three_powerhouses_and_a_production(powerhouses, moves, applies):
    pieces = f"{SYSTEM}, B2L, {first(powerhouses, 'P5_0, P6_0')}"
    game = table(netherlands=Seat(pieces, buildings="control_station wind_farm", tiles="powerhouse_2")).play(*moves)
    assert game.choices() == ({"drop behind B2L", "decline"} if applies else set())


def test_leslie_may_put_a_works_machines_on_the_wheel_with_her_tile():
    game = table(usa=Seat(officer="leslie", wheel={5: "base, 3 excavators"}), works="B4 C5")
    assert game.legal("work ") == {"work B4", "work B4 with the wheel", "work C5", "work C5 with the wheel"}
    assert not [move for move in game.legal("build") if move.endswith("work")]
    game.play("work B4 with the wheel")
    assert (game.usa.wheel, game.usa.constructions) == ({1: "work, 3 excavators"}, 0)
    assert game.usa.changes == {"engineers": -2, "vp": 5, "energy": 6}
    assert game.legal("work ") == {"work C5"}
    assert (game.play("workshop_3_L", "workshop_2_L").usa.wheel, game.usa.excavators) == ({}, 23)
    assert "work C5 with the wheel" in game.legal()


def test_leslie_turns_the_wheel_before_the_reward():
    game = table(usa=Seat(officer="leslie"), works="C1").play("work C1 with the wheel")
    assert game.usa.wheel == {4: "work, 2 excavators, 4 mixers"}


def test_mahiri_as_leslie_needs_no_tile():
    game = mahiri("leslie", game={"works": "B4 C5"})
    assert game.legal("work ") == {"work B4", "work C5"}
    assert game.play("copy leslie", "work B4 with the wheel").usa.wheel == {1: "3 excavators"}
    assert (game.usa.engineers, game.legal("work ")) == (9, {"work C5"})


def test_margot_uses_an_activated_building_once_more_each_round():
    game = table(usa=Seat(officer="margot", buildings="wind_farm financial_division"), buildings="energy_relay_field")
    own = {f"use {building} on the officer's space" for building in ("wind_farm", "financial_division")}
    assert {move for move in game.legal() if "officer" in move} == own
    game.play("use wind_farm", "use wind_farm on the officer's space")
    assert game.usa.changes == {"engineers": -2 - 1, "credits": -2 - 2, "energy": 10}
    assert not own & game.legal()
    assert own <= game.next_round().turn_of("usa").legal()
    assert "use wind_farm" in game.play("use wind_farm on the officer's space").legal()


def test_mahiri_as_margot_pays_one_more_engineer_with_each_copy():
    game, use = mahiri("margot", buildings="financial_division"), "use financial_division on the officer's space"
    assert use not in game.legal()
    assert game.play("copy margot", use).usa.changes == {"engineers": -2, "credits": 5}
    assert game.play("copy margot", use).usa.changes == {"engineers": -4, "credits": 10 - 3}


def test_simone_holds_four_contracts():
    game = table(usa=Seat(officer="simone", hand="G01 G02 G03"), face_up="Y01 R01")
    assert not game.play("contract_one_L", "take Y01").choices()
    assert len(game.play("contract_one_R", "take R01").legal("discard")) == 5
    assert (game.play("discard G01").choices(), len(game.usa.hand)) == (set(), 4)


def test_simone_splits_a_production_among_contracts_national_ones_too():
    seat = Seat("B9L 3:3, C9R, P12_0", "simone", hand="G03 G06 G13 Y01")
    game = table({"contracts.national.N5.need": 4}, usa=seat, face_up="N5")
    game.play("turbine_zero_L", "produce 3 from B9L via C9R", "fulfil N5")
    assert game.choices() == {"fulfil G03", "fulfil G06", "fulfil G13", "fulfil Y01", "decline"}
    assert game.play("fulfil G06").choices() == {"fulfil G03", "decline"}
    assert (game.play("fulfil G03").choices(), game.usa.energy) == (set(), 9)
    assert game.usa.stats.officer_ability_uses == 2


def test_simone_has_frances_discount_once():
    game = table(france=Seat(f"{SYSTEM}, P5_0, P6_0", "simone", hand="G13 Y01 Y09 Y11")).play(*PRODUCE, "fulfil Y01")
    assert game.france.energy == 7
    assert game.choices() == {"fulfil G13", "decline"}


def test_simone_fulfils_one_contract_with_a_tiles_energy():
    game = table(usa=Seat(officer="simone", tiles="conduit_3", hand="G03 G06"))
    assert not game.play("build conduit C9R with conduit_3", "pay 6 excavators", "fulfil G03").choices()


def test_mahiri_as_simone_fulfils_several_contracts():
    game = mahiri("simone", SYSTEM, hand="G03 G06")
    assert not game.fork().play(*PRODUCE, "fulfil G03").choices()
    assert game.play("copy simone", *PRODUCE, "fulfil G03", "fulfil G06").usa.fulfilled == {"G03", "G06"}


def test_mahiri_as_simone_keeps_four_contracts_until_she_fulfils_one():
    game = mahiri("simone", SYSTEM, {"face_up": "Y01 Y02 R01"}, hand="G01 G02 G03")
    assert not game.play("copy simone", "contract_one_L", "take Y01").choices()
    assert (game.play("contract_one_R", "take Y02", "discard G01").choices(), len(game.usa.hand)) == (set(), 4)
    assert len(game.play(*PRODUCE, "fulfil G03", "contract_extra_L", "take R01").legal("discard")) == 4


def tommaso(changes=None, **seat):
    return table(changes, usa=Seat(officer="tommaso", **seat), acting="germany", face_up="G01")


@pytest.mark.parametrize(
    ("moves", "is_alone"),
    [
        (["bank 1"], True),
        (["bank 2"], False),
        (["workshop_1_L"], True),
        (["workshop_1_R"], False),
        (["build base B9L", "pay 3 excavators"], True),
        (["build base B9L with base_3", "pay nothing"], False),
        (["use financial_division"], True),
    ],
)
def test_the_architect_alone_on_a_space_gives_another_turn(moves, is_alone):
    game = tommaso(tiles="base_3", buildings="financial_division").play(*moves)
    assert game.choices() == ({"extra turn", "decline"} if is_alone else set())
    assert (game.play("extra turn") if is_alone else game).mover == ("usa" if is_alone else "germany")


def test_the_architect_can_be_kept_for_later_and_acts_once_a_round():
    game = tommaso().play("bank 1", "decline", "bank 1", "bank 1", "extra turn", "bank 1")
    assert (game.choices(), game.mover, game.usa.engineers) == (set(), "germany", 9)
    assert not game.play("bank 1", "bank 1").choices()
    assert game.next_round().usa.engineers == 12
    assert "extra turn" in game.turn_of("usa").play("bank 1").choices()


def test_the_contracts_are_refilled_before_the_extra_turn():
    game = tommaso().play("contract_one_L", "take G01")
    assert (len(game.face_up), len(game.play("extra turn").face_up)) == (5, 6)


def test_the_last_engineer_gives_another_turn_only_if_one_can_act_without_any():
    assert not tommaso({"options.act_with_no_engineers": False}, engineers=1, tiles="base_3").play("bank 1").choices()
    game = tommaso(engineers=1, tiles="base_3").play("bank 1", "extra turn")
    assert {"build base B9L with base_3", "pass"} <= game.legal()


def test_mahiri_as_tommaso_cannot_copy_in_the_extra_turn():
    game = mahiri("tommaso", game={"acting": "germany"}).play("copy tommaso", "bank 1", "extra turn")
    assert (game.mover, game.legal("copy")) == ("usa", set())
    assert (game.play("bank 1").choices(), game.mover) == (set(), "germany")
    assert game.play("bank 1", "copy tommaso", "bank 1", "extra turn").mover == "usa"
