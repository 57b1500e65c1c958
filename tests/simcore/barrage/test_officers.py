"""Executive officers (B12)."""

import pytest

from evenkeel.simcore.jit.primitives import size

from .positions import Seat, position

BASIC_TILES = {"base", "elevation", "conduit", "powerhouse"}


def payments(game, building):
    """The ways to pay for a construction; none if it is illegal."""
    if f"build {building}" not in game.legal():
        return set()
    ways = game.fork().play(f"build {building}").choices()
    assert ways, "a legal construction cannot be paid for"
    return {text.removeprefix("pay ") for text in ways}


def copies_of_tiles(game):
    return {text for text in game.legal("build") if "copying" in text}


# Wilhelm


def test_bc36_wilhelm():
    game = position(usa=Seat(officer="wilhelm", excavators=6, mixers=4, credits=3))
    for site in ("B1U", "B6L", "B9L"):
        assert payments(game, f"base {site}") == {"3 excavators"}
    game.play("build base B1U", "pay 3 excavators", "build elevation B1U", "pay 4 mixers")
    assert (game.usa.excavators, game.usa.mixers, game.usa.credits) == (3, 0, 0)


def test_wilhelms_cost_is_the_one_that_tiles_change():
    game = position(usa=Seat(officer="wilhelm", excavators=2, mixers=1, tiles="wild_2 base_3"))
    assert payments(game, "base B1L with wild_2") == {"2 excavators, 1 mixer"}
    assert payments(game, "base B1L with base_3") == {"nothing"}


# Graziano


def test_bc37_graziano():
    game = position(
        italy=Seat("B1U 3:2, B8U 2:1, C1L, P8_0", officer="graziano"),
        neutral="B1L 1:1, B8L 3:2",
        waiting={"HA": 6},
    )
    assert game.phase_3().dams == "B1U 3:4, B1L 1:1, B8U 2:2, B8L 3:3"
    game.next_round().turn_of("italy").play("turbine_zero_L", "produce 4 from B1U via C1L")
    assert (game.italy.energy, game.dams) == (20, "B1U 3:0, B1L 1:1, B8U 2:2, B8L 3:3")


def test_bc37_a_rivals_level_3_dam_holds_3():
    game = position(italy=Seat(officer="graziano"), usa=Seat("B1U 3:2"), waiting={"HA": 6})
    assert game.phase_3().dams == "B1U 3:3"


# Viktor


@pytest.mark.parametrize(
    ("pieces", "space", "production", "energy"),
    [
        pytest.param("B9L 1:1, C9L, P11_0", "minus2", "1 from B9L via C9L", 2, id="a"),
        pytest.param("B9L 1:1, C9L, P11_0, P5_0", "plus2", "1 from B9L via C9L", 7, id="b"),
        pytest.param("B8L 1:1, C8L, P11_0", "plus1", "1 from B8L via C8L", 5, id="c"),
        pytest.param("B4L 1:1, C4R, P12_0", "minus2", "1 from B4L via C4R", 3, id="d"),
        pytest.param("B10L 3:3, C10L, P11_0", "zero", "3 from B10L via C10L", 6, id="e"),
    ],
)
def test_bc38_viktor(pieces, space, production, energy):
    game = position(usa=Seat(pieces, officer="viktor")).play(f"turbine_{space}_L", f"produce {production}")
    assert game.usa.energy == energy


def test_bc38f_viktor_still_needs_a_drop():
    assert position(usa=Seat("B9L 1:0, C9L, P11_0", officer="viktor")).legal("turbine") == set()


def test_bc38_viktor_pays_a_rival_for_the_real_drops():
    game = position(usa=Seat("B9L 1:1, P11_0", officer="viktor"), italy=Seat("C9L"))
    game.play("turbine_minus2_L", "produce 1 from B9L via C9L")
    assert game.usa.changes == {"engineers": -1, "energy": 2, "credits": -1}
    assert game.italy.changes == {"credits": 1, "vp": 1}


def test_bc39_viktors_floor_is_not_for_germanys_second_production():
    germany = Seat("P9_0, P11_0, P5_0, C8R, C9L, B8L 1:1", officer="viktor", hand="G13")
    game = position(germany=germany, neutral="B9L 3:1").play("turbine_zero_L", "produce 1 from B8L via C8R")
    assert (game.germany.energy, game.dams) == (5, "B8L 1:0, B9L 3:2")
    game.play("decline", "produce 2 from B9L via C9L")
    assert (game.germany.energy, game.dams, game.choices()) == (7, "B8L 1:0, B9L 3:0", set())


# Jill


def test_bc40_jill_pays_for_a_conduit_in_one_type_of_machine():
    game = position(usa=Seat(officer="jill", excavators=6, mixers=4))
    assert payments(game, "conduit C2L") == {"6 excavators", "3 mixers"}
    assert payments(game, "conduit C1R") == {"4 mixers"}
    assert payments(game, "conduit C1L") == set()
    assert payments(game, "base B9L") == {"3 excavators"}


def test_bc40_jills_mixers_return_as_mixers():
    game = position(usa=Seat(officer="jill", excavators=6, mixers=4)).play("build conduit C2L", "pay 3 mixers")
    assert game.usa.wheel == {1: "conduit, 3 mixers"}
    game.play("workshop_3_L", "workshop_2_L")
    assert (game.usa.excavators, game.usa.mixers, game.usa.wheel) == (6, 4, {})


@pytest.mark.parametrize(
    ("excavators", "mixers", "building", "ways"),
    [
        (2, 2, "C9L with wild_2", {"2 excavators", "1 excavator, 1 mixer", "2 mixers", "1 mixer"}),
        (3, 3, "C2L with wild_2", {"3 excavators, 3 mixers", "3 mixers"}),
        (1, 3, "C2L with wild_2", {"3 mixers"}),
        (3, 2, "C2L with wild_2", set()),  # U4: the lower number cannot be paid with excavators
        (5, 5, "C1L with conduit_2", {"5 excavators", "5 mixers"}),
        (5, 5, "C2L with conduit_2", {"5 excavators", "3 mixers"}),
        (4, 4, "C1R with conduit_2", {"4 mixers"}),
        (4, 4, "C1L with conduit_2", set()),
    ],
)
def test_jill_with_a_tile_that_changes_the_cost(excavators, mixers, building, ways):
    game = position(usa=Seat(officer="jill", excavators=excavators, mixers=mixers, tiles="wild_2 conduit_2"))
    assert payments(game, f"conduit {building}") == ways


# Solomon


def bc41(credits=9):
    return position(usa=Seat(officer="solomon", excavators=3, mixers=0, credits=credits))


def test_bc41a_solomon_replaces_one_machine_at_a_time():
    ways = {"3 excavators, 3 credits", "2 excavators, 6 credits", "1 excavator, 9 credits"}
    assert payments(bc41(), "conduit C8R") == ways


def test_bc41b_solomon_must_keep_the_site_fee():
    assert payments(bc41(), "base B2U") == {"3 excavators, 6 credits"}
    assert bc41().play("build base B2U", "pay 3 excavators, 6 credits").usa.credits == 0
    assert payments(bc41(credits=8), "base B2U") == set()


def test_bc41c_solomon_may_pay_with_credits_alone():
    game = bc41().play("build powerhouse P5_0", "pay 6 credits")
    assert (game.usa.changes, game.usa.wheel) == ({"engineers": -1, "credits": -6}, {1: "powerhouse"})


def test_bc41_solomons_credits_never_return():
    game = bc41(credits=6 + 5 + 2).play("build conduit C8R", "pay 2 excavators, 6 credits")
    game.play("workshop_3_L", "workshop_2_L")
    assert (game.usa.excavators, game.usa.credits, game.usa.tiles) == (3, 0, BASIC_TILES)


@pytest.mark.parametrize(
    ("excavators", "mixers", "credits", "building", "ways"),
    [
        (1, 1, 6, "base B9L with wild_2", {"1 excavator, 1 mixer, 3 credits", "1 excavator, 6 credits",
                                           "1 mixer, 6 credits"}),
        (1, 1, 5, "base B9U with wild_2", set()),
        (5, 9, 3, "conduit C1L with conduit_2", {"5 excavators", "4 excavators, 3 credits"}),
        (0, 9, 30, "conduit C1L with conduit_2", {"15 credits"}),
        (0, 9, 14, "conduit C1L with conduit_2", set()),
        (9, 9, 30, "base B1L with base_3", {"nothing"}),
        (0, 0, 9, "base B9U with wild_1", {"9 credits"}),
    ],
)  # fmt: skip
def test_solomon_with_a_tile_that_changes_the_cost(excavators, mixers, credits, building, ways):
    tiles = "wild_1 wild_2 conduit_2 base_3"
    usa = Seat(officer="solomon", excavators=excavators, mixers=mixers, credits=credits, tiles=tiles)
    assert payments(position(usa=usa), building) == ways


def test_solomon_must_keep_the_fee_of_the_fourth_space():
    game = position(usa=Seat(officer="solomon", mixers=2, credits=8, constructions=3))
    assert payments(game, "powerhouse P5_0") == {"2 mixers", "1 mixer, 3 credits"}


# Anton


def bc42(wheel):
    return position(usa=Seat("C1L, B9L", officer="anton", credits=0, excavators=4, wheel=wheel))


def test_bc42a_antons_copy_tile_acts_as_a_tile_on_his_wheel():
    game = bc42({1: "conduit_1", 4: "base"})
    assert game.usa.tiles == {"copy", "elevation", "conduit", "powerhouse"}
    assert "build base B6L copying base" in game.legal()
    game.play("build conduit C7L copying conduit_1", "pay 4 excavators")
    assert game.usa.changes == {"engineers": -1, "excavators": -4, "vp": 3, "credits": 4}
    assert game.usa.wheel == {1: "copy, 4 excavators", 2: "conduit_1", 5: "base"}
    assert size(game.usa.advanced_tiles) == 1


def test_bc42b_a_tile_in_the_supply_cannot_be_copied():
    assert bc42({1: "conduit_1", 4: "base"}).legal("build elevation") == {"build elevation B9L"}


def test_bc42c_an_empty_wheel_leaves_nothing_to_copy():
    assert {text for text in bc42({}).legal() if "copy" in text} == set()


def test_anton_cannot_copy_while_the_copy_tile_is_on_the_wheel():
    assert copies_of_tiles(position(usa=Seat(officer="anton", wheel={1: "copy", 2: "base"}))) == set()


def test_antons_copy_holds_even_if_the_tile_comes_back_meanwhile():
    game = position(usa=Seat(officer="anton", wheel={5: "wild_3"}))
    game.play("build powerhouse P5_0 copying wild_3", "pay 2 mixers")
    assert game.usa.changes == {"engineers": -1, "mixers": -2, "vp": 3}
    assert (game.usa.wheel, game.usa.tiles) == ({1: "copy, 2 mixers"}, BASIC_TILES | {"wild_3"})


def test_antons_copy_of_an_engineer_free_tile_takes_no_engineer():
    game = position(usa=Seat(officer="anton", constructions=4, wheel={1: "base_3"}))
    game.play("build base B1L copying base_3", "pay nothing")
    assert (game.usa.changes, game.usa.wheel) == ({}, {1: "copy", 2: "base_3"})


# Mahiri


def mahiri(copyable, pieces="", neutral="", **supply):
    return position(italy=Seat(pieces, officer="mahiri", **supply), copyable=copyable, neutral=neutral)


def test_bc43_mahiri():
    game = position(
        italy=Seat("P9_0, C8R", officer="mahiri", credits=6, excavators=6, tiles="wild_3"),
        usa=Seat(officer="wilhelm"),
        players=2,
        acting="usa",
        copyable="wilhelm viktor jill",
        neutral="B8L 3:1",
    )
    assert game.legal("copy") == {"copy wilhelm", "copy viktor", "copy jill"}
    assert (game.play("copy wilhelm").mover, game.legal("copy")) == ("italy", set())
    game.play("build base B2L", "pay 3 excavators")
    assert game.italy.changes == {"engineers": -2, "excavators": -3}
    assert payments(game, "base B1L") == {"3 excavators"}  # Wilhelm's own turn

    game.play("bank 1")
    assert game.sites("build base", "with wild_3") == {"B8U", "B9U", "B9L", "B10U", "B10L"}
    assert "turbine_minus2_L" not in game.legal()
    game.play("copy viktor", "turbine_minus2_L", "produce 1 from B8L via C8R")
    assert (game.italy.energy, game.italy.engineers, game.italy.credits) == (2, 8, 3)

    assert (game.play("bank 1").mover, game.legal("copy")) == ("italy", set())
    game.next_round().turn_of("italy").mark()
    assert game.play("copy jill").italy.changes == {"engineers": -1}


@pytest.fixture
def bc44():
    wheel = {1: "conduit_1", 2: "base_3"}
    germany = Seat("C1L, C1R", "mahiri", engineers=3, excavators=4, credits=0, constructions=1, wheel=wheel)
    return position(germany=germany, copyable="anton").play("copy anton")


def test_bc44a_mahiri_as_anton_with_an_engineer_free_tile(bc44):
    bc44.play("build base B3L copying base_3", "pay nothing")
    assert bc44.germany.changes == {"engineers": -1}
    assert (bc44.germany.wheel, bc44.germany.tiles) == ({2: "conduit_1", 3: "base_3"}, BASIC_TILES)
    assert bc44.play("build powerhouse P5_0", "pay 2 mixers").germany.engineers == 0


def test_bc44b_mahiri_as_anton_puts_only_machines_on_the_wheel(bc44):
    bc44.play("build conduit C8R copying conduit_1", "pay 4 excavators")
    assert bc44.germany.changes == {"engineers": -3, "excavators": -4, "credits": 4}
    assert bc44.germany.wheel == {1: "4 excavators", 2: "conduit_1", 3: "base_3"}
    assert bc44.germany.tiles == BASIC_TILES


@pytest.mark.parametrize(
    ("officer", "building", "ways"),
    [
        ("wilhelm", "base B1L", {"3 excavators"}),
        ("jill", "conduit C2L", {"3 mixers"}),
        ("solomon", "base B6L", {"3 excavators, 3 credits"}),
        ("anton", "powerhouse P5_0 copying powerhouse", {"2 mixers"}),
    ],
)
def test_mahiri_builds_as_an_officer_for_one_turn(officer, building, ways):
    game = mahiri(officer, excavators=3, mixers=3, credits=3, wheel={1: "powerhouse"})
    assert payments(game, building) == set()
    assert payments(game.play(f"copy {officer}"), building) == ways
    assert payments(game.play("workshop_1_L"), building) == set()


def test_mahiri_as_solomon_has_only_the_credits_left_after_the_copy_step():
    game = mahiri("solomon", mixers=2, credits=8, copies=1).play("copy solomon")
    assert payments(game, "powerhouse P5_0") == {"2 mixers", "1 mixer, 3 credits"}


def test_mahiri_as_graziano_keeps_a_fourth_drop_but_not_the_room_for_it():
    game = mahiri("graziano", "B1L 3:3, C1L, P8_0")
    assert game.play("water_flow_L", "drop HA").dams == "B1L 3:3"
    assert game.play("copy graziano", "water_flow_R", "drop HA").dams == "B1L 3:4"
    assert game.play("water_wait_L", "drop HA", "drop HA").next_round().dams == "B1L 3:4"
    game.turn_of("italy").play("turbine_zero_L")
    assert game.fork().play("produce 4 from B1L via C1L").italy.energy == 20
    assert game.play("produce 1 from B1L via C1L", "water_flow_L", "drop HA").dams == "B1L 3:3"


def test_mahiri_as_graziano_has_no_room_for_drops_that_wait_until_phase_3():
    game = mahiri("graziano", "B1L 3:3", engineers=2)
    game.play("copy graziano", "water_wait_L", "drop HA", "drop HA", "pass")
    assert game.phase_3().dams == "B1L 3:3"


def test_mahiri_as_graziano_fills_a_dam_to_4_with_elevation_2():
    game = mahiri("graziano", "B9L 2:0", tiles="elevation_2")
    assert game.play("copy graziano", "build elevation B9L with elevation_2", "pay 2 mixers").dams == "B9L 3:4"


def test_mahiri_as_viktor_has_the_floor_on_the_production_of_powerhouse_2():
    game = mahiri("viktor", "B9L 1:1, C9L", tiles="powerhouse_2").play("copy viktor")
    game.play("build powerhouse P11_0 with powerhouse_2", "pay 2 mixers", "produce 1 from B9L via C9L")
    assert game.italy.energy == 4 + 2


def test_mahiri_may_name_one_officer_twice_but_must_pay_for_the_second():
    game = mahiri("jill", credits=1).play("copy jill", "bank 1")
    assert game.legal("copy") == set()
    game.play("bank 1", "copy jill")
    assert (game.italy.engineers, game.italy.credits) == (8, 0)


SIX_OFFICERS = ["wilhelm", "graziano", "viktor", "jill", "solomon", "anton"]


@pytest.mark.parametrize("officer", SIX_OFFICERS)
def test_mahiri_cannot_spend_her_last_engineer_on_the_copy_step_alone(officer):
    assert mahiri(officer, engineers=2).legal("copy") == {f"copy {officer}"}
    game = mahiri(officer, engineers=1, wheel={1: "base"})
    assert game.legal("copy") == set()
    assert game.italy.changes == {}


@pytest.mark.parametrize("officer", SIX_OFFICERS)
def test_mahiri_may_copy_with_her_last_engineer_before_an_engineer_free_tile(officer):
    game = mahiri(officer, engineers=1, tiles="base_3").play(f"copy {officer}")
    assert all(text.endswith("with base_3") for text in game.legal())
    game.play("build base B1L with base_3", "pay nothing")
    assert (game.dams, game.legal()) == ("B1L 1:0", {"pass"})


@pytest.mark.parametrize(
    ("officer", "supply", "building", "payment"),
    [
        ("anton", {"wheel": {1: "base_3"}}, "base B1L copying base_3", "nothing"),
        ("anton", {"wheel": {1: "powerhouse_1"}}, "powerhouse P5_0 copying powerhouse_1", "2 mixers"),
        ("solomon", {"tiles": "powerhouse_1", "mixers": 0}, "powerhouse P5_0 with powerhouse_1", "6 credits"),
    ],
)
def test_with_her_last_engineer_mahiri_may_copy_only_an_officer_who_lets_her_act(officer, supply, building, payment):
    game = mahiri(" ".join(SIX_OFFICERS), engineers=1, **supply)
    assert game.legal("copy") == {f"copy {officer}"}
    game.play(f"copy {officer}", f"build {building}", f"pay {payment}")
    assert (game.italy.engineers, sum(game.italy.built)) == (0, 1)
