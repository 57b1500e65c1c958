"""Using the private buildings (L4.6 to L4.9)."""

import pytest

from ..positions import Seat
from .helpers import SYSTEM, table

# The engineers and credits of the cheap space, and of a dearer one, with the action's price.
PRICES = {
    "cofferdam": ((1, 0), (1, 3)),
    "development_office": ((1, 0), (1, 3)),
    "research_lab": ((1, 0), (1, 3)),
    "loan_agency": ((1, 0), (2, 0)),
    "energy_relay_field": ((1, 1), (1, 4)),
    "robot_factory": ((2, 1), (2, 4)),
    "financial_division": ((1, 0), (2, 0)),
    "control_station": ((2, 0), (2, 3)),
    "wind_farm": ((2, 2), (2, 5)),
    "customer_office": ((2, 3), (2, 6)),
}


def using(building, pieces="", game=None, **seat):
    return table(usa=Seat(pieces, buildings=building, **seat), **(game or {}))


@pytest.mark.parametrize("building", PRICES)
def test_each_space_has_its_price(building):
    ready = {"pieces": "B9L 2:1, C9R, P12_0", "hand": "G03", "wheel": {1: "base, 4 excavators"}}
    free_works = {"changes": {"buildings.loan_agency.action.credits_per_machine": 0}}
    for way, (engineers, credits) in zip(("", " on a dearer space"), PRICES[building], strict=True):
        move = f"use {building}{way}"
        game = using(building, game=free_works, engineers=engineers + 1, credits=credits, **ready).play(move)
        assert (game.usa.engineers, game.usa.credits) == (1, 5 if building == "financial_division" else 0)
        for short in [{"engineers": engineers - 1}] + ([{"credits": credits - 1}] if credits else []):
            assert move not in using(building, game=free_works, **ready, **short).legal()


def test_a_building_is_used_once_a_round_by_each_company_that_has_activated_it():
    owner, use = Seat(buildings="financial_division"), "use financial_division"
    game = table(usa=owner, italy=owner, france=Seat(), acting="italy france")
    assert game.legal("use") == {use, f"{use} on a dearer space"}
    assert game.play(use).legal("use") == {f"{use} on a dearer space"}
    assert (game.play(f"{use} on a dearer space").mover, game.legal("use")) == ("france", set())
    assert (game.play("bank 1").mover, game.legal("use")) == ("usa", set())
    assert game.next_round().turn_of("usa").legal("use") == {use, f"{use} on a dearer space"}


def test_the_dearer_spaces_can_run_out():
    owner, changes = Seat(buildings="financial_division"), {"buildings.financial_division.other_spaces.count": 1}
    game = table(changes, usa=owner, italy=owner, acting="italy")
    assert game.play("use financial_division on a dearer space").legal("use") == {"use financial_division"}


def test_a_building_can_be_used_in_the_round_in_which_it_is_built():
    game = table(usa=Seat()).play("build energy_relay_field on space 1", "pay 4 excavators, 1 mixer")
    assert game.play("use energy_relay_field").usa.energy == 4


def test_the_cofferdam_waters_an_own_or_neutral_dam_with_room():
    others = {"italy": Seat("B5L 1:0"), "neutral": "B1L 1:1, B6L 2:1"}
    game = using("cofferdam", "B2L 1:1, B9L 2:1", others).play("use cofferdam")
    assert game.choices() == {"drop behind B6L", "drop behind B9L"}
    assert game.play("drop behind B6L").dams == "B1L 1:1, B2L 1:1, B5L 1:0, B6L 2:2, B9L 2:1"
    assert not game.choices()
    assert not using("cofferdam", "B2L 1:1", {"italy": Seat("B5L 1:0")}).legal("use")
    assert using("cofferdam", "B2L 3:3", officer="graziano").play("use cofferdam", "drop behind B2L").dams == "B2L 3:4"


def test_the_development_office_takes_a_tile_back_and_leaves_its_machines():
    game = using("development_office", wheel={1: "base, 4 excavators", 3: "wild_1, 2 mixers"})
    assert game.play("use development_office").choices() == {"recover base", "recover wild_1"}
    assert game.play("recover wild_1").usa.wheel == {1: "base, 4 excavators", 3: "2 mixers"}
    assert "wild_1" in game.usa.tiles
    assert not using("development_office", wheel={1: "2 mixers"}).legal("use")


def test_the_research_lab_takes_back_half_a_segments_machines():
    wheel = {1: "base, 5 excavators", 2: "elevation, 1 mixer", 4: "building, 1 excavator, 3 mixers"}
    game = using("research_lab", wheel=wheel).play("use research_lab")
    assert game.choices() == {
        "recover 2 excavators from segment 1",
        "recover 1 excavator, 1 mixer from segment 4",
        "recover 2 mixers from segment 4",
    }
    game.play("recover 1 excavator, 1 mixer from segment 4")
    assert game.usa.changes == {"engineers": -1, "excavators": 1, "mixers": 1}
    assert game.usa.wheel == wheel | {4: "building, 2 mixers"}
    assert not using("research_lab", wheel={2: "elevation, 1 mixer"}).legal("use")


def test_the_loan_agency_buys_a_work_for_two_credits_a_machine():
    works = {"works": "B4 C2 A2"}
    game = using("loan_agency", game=works, credits=9, excavators=0, mixers=0).play("use loan_agency")
    assert game.choices() == {"buy A2", "buy B4"}
    assert game.play("buy B4").usa.changes == {"engineers": -1, "credits": -6, "vp": 5, "energy": 6}
    assert (game.works, game.usa.works) == ([None, "C2", "A2"], {"B4"})
    assert not using("loan_agency", game=works, credits=1).legal("use")


def test_the_energy_relay_field_fulfils_no_contract():
    game = using("energy_relay_field", hand="G03").play("use energy_relay_field")
    assert (game.usa.changes, game.choices()) == ({"engineers": -1, "credits": -1, "energy": 4}, set())


def test_the_robot_factory_sells_two_machines():
    game = using("robot_factory").play("use robot_factory")
    assert game.choices() == {"gain 2 excavators", "gain 1 excavator, 1 mixer", "gain 2 mixers"}
    assert game.play("gain 2 mixers").usa.changes == {"engineers": -2, "credits": -1, "mixers": 2}


def test_the_financial_division_gives_five_credits():
    assert using("financial_division").play("use financial_division").usa.changes == {"engineers": -1, "credits": 5}


def test_the_control_station_produces_at_plus_three_with_every_bonus():
    game = table(italy=Seat(f"{SYSTEM}, P5_0, P6_0", "viktor", buildings="control_station", hand="R01 R06"))
    assert game.play("use control_station").choices() == {f"produce {drops} from B9L via C9R" for drops in (1, 2)}
    assert game.play("produce 1 from B9L via C9R").choices() == {"fulfil R01", "decline"}
    assert game.italy.energy == 4 + 3 + 1 + 3


def test_the_control_station_needs_water_and_the_conduits_fee():
    assert not using("control_station", "B9L 2:0, C9R, P12_0").legal("use")
    game = using("control_station", "B9L 2:2, P12_0", {"italy": Seat("C9R")}, credits=3)
    assert game.legal("use") == {"use control_station"}


def test_the_wind_farm_is_no_production():
    seat = Seat("P5_0, P6_0, P7_0", "simone", buildings="wind_farm", hand="G03 G06 Y01 Y09")
    game = table(france=seat).play("use wind_farm")
    assert game.france.changes == {"engineers": -2, "credits": -2, "energy": 5}
    assert game.choices() == {"fulfil G03", "fulfil G06", "fulfil Y01", "decline"}
    assert not game.play("fulfil G03").choices()
    assert using("wind_farm").play("use wind_farm").usa.energy == 5


def test_the_customer_office_fulfils_any_contract_in_hand():
    game = using("customer_office", game={"face_up": "N5"}, hand="G03 R12").play("use customer_office")
    assert game.choices() == {"fulfil G03", "fulfil R12"}
    assert game.play("fulfil R12").usa.changes == {"engineers": -2, "vp": 7}
    assert (game.usa.hand, game.usa.fulfilled) == ({"G03"}, {"R12"})
    assert not using("customer_office", game={"face_up": "N5"}).legal("use")
