"""Where a part of the expansion meets an officer, a company or a tile of the base game."""

import pytest

from ..positions import Seat
from .helpers import SYSTEM, table

PRODUCE = "turbine_zero_L", "produce 2 from B9L via C9R"


def with_ability_of(officer, player, company="usa", pieces="", **seat):
    """A position at the action of the officer, or of Mahiri after she has copied that officer."""
    game = table(**{company: Seat(pieces, player or officer, **seat)}, copyable=officer)
    return game.play(f"copy {officer}") if player else game


either = pytest.mark.parametrize("player", [None, "mahiri"])


@either
def test_the_cofferdam_gives_graziano_a_fourth_drop(player):
    game = with_ability_of("graziano", player, pieces="B9L 3:3, B1L 1:1", buildings="cofferdam").play("use cofferdam")
    assert game.choices() == {"drop behind B9L"}
    assert game.play("drop behind B9L").dams == "B1L 1:1, B9L 3:4"


@either
def test_the_netherlands_gives_graziano_a_fourth_drop(player):
    game = with_ability_of("graziano", player, "netherlands", f"{SYSTEM}, P5_0, P6_0, B1L 3:3").play(*PRODUCE)
    assert game.play("drop behind B1L").dams == "B1L 3:4, B9L 2:0"


@either
def test_viktors_floor_comes_before_the_control_stations_modifier(player):
    game = with_ability_of("viktor", player, pieces=SYSTEM, buildings="control_station")
    assert game.play("use control_station", "produce 1 from B9L via C9R").usa.energy == 4 + 3


@either
def test_solomon_keeps_back_the_red_spaces_fee(player):
    game = with_ability_of("solomon", player, credits=6, excavators=2, mixers=1)
    payments = game.play("build cofferdam on space 3").choices()
    assert payments == {
        "pay 2 excavators, 1 mixer",
        "pay 2 excavators, 3 credits",
        "pay 1 excavator, 1 mixer, 3 credits",
    }


@pytest.mark.parametrize("officer", ["jill", "wilhelm"])
def test_a_building_has_no_part_in_the_cheaper_conduits_and_bases(officer):
    game = table(usa=Seat(officer=officer), buildings="wind_farm").play("build wind_farm on space 1")
    assert game.choices() == {"pay 6 excavators, 2 mixers"}


def test_germany_with_simone_splits_each_production_on_its_own():
    seat = Seat(f"{SYSTEM}, B10L 3:3, C10L, P11_0, P5_0", "simone", hand="G03 G06 G13 Y01", buildings="control_station")
    game = table(germany=seat).play("use control_station", PRODUCE[1], "fulfil Y01", "fulfil G13")
    assert game.germany.energy == 6 + 3 + 1
    assert game.fork().play("produce 1 from B10L via C10L").choices() == {"fulfil G03", "decline"}
    assert not game.play("produce 3 from B10L via C10L", "fulfil G03", "fulfil G06").germany.hand


def test_a_third_powerhouse_from_the_contract_earns_the_netherlands_no_drop_yet():
    game = table(netherlands=Seat("B9L 3:3, C9R, P12_0, P5_0, B1L", hand="Y02"))
    assert not game.play("turbine_zero_L", "produce 3 from B9L via C9R", "fulfil Y02", "free powerhouse P6_0").choices()


def test_building_1_can_bring_itself_back_through_the_development_office():
    game = table(usa=Seat(tiles="building_1"))
    game.play("build development_office on space 1 with building_1", "pay 1 excavator, 2 mixers")
    game.play("use development_office at once", "recover building_1")
    assert (game.usa.wheel, "building_1" in game.usa.tiles) == ({1: "1 excavator, 2 mixers"}, True)


def test_leslie_takes_her_tile_back_but_has_no_wheel_at_the_loan_agency():
    seat = Seat(officer="leslie", buildings="development_office loan_agency", wheel={2: "work, 3 excavators"})
    game = table(usa=seat, works="B4 C5").play("use development_office", "recover work")
    assert "work C5 with the wheel" in game.legal()
    assert game.play("use loan_agency", "buy B4").usa.wheel == {2: "3 excavators"}


def test_the_architect_waits_for_the_whole_of_a_bought_works_reward():
    game = table(usa=Seat(officer="tommaso", buildings="loan_agency"), works="A4").play("use loan_agency", "buy A4")
    assert "extra turn" not in game.choices()
    assert game.play("free powerhouse P5_0").choices() == {"extra turn", "decline"}
