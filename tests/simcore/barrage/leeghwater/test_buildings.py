"""Building a building (L4.1 to L4.5), its scoring (L4.10), and the tiles and abilities that bear on it (L4.11, L6)."""

import pytest

from evenkeel.simcore.barrage.terms import Source

from ..positions import Seat
from .helpers import table

COSTS_AND_VP = {
    "cofferdam": (2, 1, 3),
    "development_office": (1, 2, 3),
    "research_lab": (2, 2, 4),
    "loan_agency": (1, 3, 4),
    "energy_relay_field": (4, 1, 4),
    "robot_factory": (1, 5, 5),
    "financial_division": (3, 4, 6),
    "control_station": (4, 3, 5),
    "wind_farm": (6, 2, 5),
    "customer_office": (3, 5, 7),
}


def spaces(game, building, ending=""):
    return game.sites(f"build {building} on space", ending)


@pytest.mark.parametrize("building", COSTS_AND_VP)
def test_a_building_takes_its_machines_and_scores_at_the_end(building):
    excavators, mixers, vp = COSTS_AND_VP[building]
    for short in ({"excavators": excavators - 1}, {"mixers": mixers - 1}):
        assert not spaces(table(usa=Seat(**short), buildings=building), building)
    game = table(usa=Seat(excavators=excavators, mixers=mixers), buildings=building, round=5)
    (payment,) = game.play(f"build {building} on space 1").choices()
    game.play(payment)
    assert game.usa.changes == {"engineers": -1, "excavators": -excavators, "mixers": -mixers}
    assert (game.usa.wheel, game.usa.buildings) == ({1: f"building, {payment.removeprefix('pay ')}"}, {building})
    game.final_scoring()
    assert (game.usa.vp_from(Source.BUILDINGS), game.italy.vp_from(Source.BUILDINGS)) == (vp, 0)


def test_a_building_takes_the_next_construction_space_and_needs_a_tile():
    game = table(usa=Seat(constructions=3)).play("build cofferdam on space 3", "pay 2 excavators, 1 mixer")
    assert game.usa.changes == {"engineers": -3, "credits": -3 - 3, "excavators": -2, "mixers": -1}
    assert spaces(table(usa=Seat(constructions=3, credits=5)), "cofferdam") == {"1"}
    assert not table(usa=Seat(constructions=4)).legal("build")
    assert not table(usa=Seat(wheel={2: "building"})).legal("build cofferdam")
    assert not table({"leeghwater.basic_building_tile": False}).legal("build cofferdam")
    assert not table(usa=Seat("B9L")).sites(r"build \w+", "with building")


@pytest.mark.parametrize(
    ("players", "builders", "left"),
    [(4, 0, {"1", "3"}), (4, 1, {"2", "3"}), (4, 2, {"3"}), (3, 1, {"3"}), (2, 1, {"3"})],
)
def test_the_second_free_space_needs_four_players(players, builders, left):
    rivals = {company: Seat(buildings="cofferdam") for company in ("italy", "france")[:builders]}
    assert spaces(table(usa=Seat(), **rivals, players=players), "cofferdam") == left


def test_a_company_builds_once_at_each_building_in_play_while_it_has_pieces():
    seat, rows = Seat(buildings="cofferdam"), "cofferdam wind_farm research_lab loan_agency robot_factory"
    built = {text.split()[1] for text in table(usa=seat, buildings=rows).legal("build") if "space" in text}
    assert built == {"wind_farm", "research_lab", "loan_agency", "robot_factory"}
    assert not spaces(table({"leeghwater.building_pieces": 1}, usa=seat, buildings=rows), "wind_farm")


def test_a_building_counts_for_no_objective():
    game = table(usa=Seat(), objective="red_sites", round=5)
    game.play("build cofferdam on space 3", "pay 2 excavators, 1 mixer").final_scoring()
    assert game.usa.stats.objective_count == 0


def test_wild_1_waives_the_red_space():
    game = table(usa=Seat(tiles="wild_1", credits=0))
    assert (spaces(game, "cofferdam"), spaces(game, "cofferdam", "with wild_1")) == ({"1"}, {"1", "3"})
    assert game.play("build cofferdam on space 3 with wild_1", "pay 2 excavators, 1 mixer").usa.credits == 0


def test_wild_2_lets_either_machine_pay():
    game = table(usa=Seat(tiles="wild_2", excavators=1, mixers=3))
    assert not spaces(game, "cofferdam")
    assert game.play("build cofferdam on space 1 with wild_2").choices() == {
        "pay 1 excavator, 2 mixers",
        "pay 3 mixers",
    }


def test_wild_3_counts_the_building_tiles_that_are_advanced():
    game = table(usa=Seat(tiles="wild_3 building_1", officer="leslie"))
    assert game.play("build cofferdam on space 1 with wild_3", "pay 2 excavators, 1 mixer").usa.changes["vp"] == 6


def test_solomon_pays_credits_for_either_machine_but_not_for_a_work():
    game = table(usa=Seat(officer="solomon", excavators=1, credits=6), works="A5")
    assert not game.legal("work ")
    assert game.fork().play("build cofferdam on space 3").choices() == {"pay 1 excavator, 1 mixer, 3 credits"}
    assert game.play("build cofferdam on space 1").choices() == {
        "pay 1 excavator, 1 mixer, 3 credits",
        "pay 1 excavator, 6 credits",
        "pay 1 mixer, 6 credits",
    }


@pytest.mark.parametrize(("officer", "first", "spent"), [("anton", [], "copy, "), ("mahiri", ["copy anton"], "")])
def test_anton_copies_a_building_tile_with_its_effect(officer, first, spent):
    game = table(usa=Seat(officer=officer, wheel={2: "building_3"}), copyable="anton")
    game.play(*first, "build cofferdam on space 1 copying building_3", "pay 2 excavators, 1 mixer")
    assert game.usa.wheel == {1: f"{spent}2 excavators, 1 mixer", 3: "building_3"}
    assert game.usa.changes["vp"] == 3


def test_building_1_gives_the_action_at_its_price_and_leaves_the_rounds_use():
    moves = "build energy_relay_field on space 1 with building_1", "pay 4 excavators, 1 mixer"
    game = table(usa=Seat(tiles="building_1")).play(*moves)
    assert game.choices() == {"use energy_relay_field at once", "decline"}
    game.play("use energy_relay_field at once")
    assert game.usa.changes == {"engineers": -1, "credits": -1, "energy": 4, "excavators": -4, "mixers": -1}
    assert "use energy_relay_field" in game.legal()
    assert not table(usa=Seat(tiles="building_1", credits=0)).play(*moves).choices()


@pytest.mark.parametrize(
    ("seat", "building", "payments"),
    [
        ({}, "loan_agency", {"pay 1 excavator", "pay 3 mixers"}),
        ({"excavators": 0}, "loan_agency", {"pay 3 mixers"}),
        ({"mixers": 2}, "loan_agency", {"pay 1 excavator"}),
        (
            {"officer": "solomon", "excavators": 1, "mixers": 0},
            "research_lab",
            {"pay 1 excavator, 3 credits", "pay 6 credits"},
        ),
    ],
)
def test_building_2_pays_one_kind_of_machine(seat, building, payments):
    game = table(usa=Seat(tiles="building_2", **seat))
    assert game.play(f"build {building} on space 1 with building_2").choices() == payments


def test_building_2_needs_all_of_one_kind():
    assert not table(usa=Seat(tiles="building_2", excavators=1, mixers=1)).legal("build research_lab")


def test_building_3_scores_the_building_twice():
    game = table(usa=Seat(tiles="building_3"), buildings="customer_office", round=5)
    game.play("build customer_office on space 1 with building_3", "pay 3 excavators, 5 mixers").final_scoring()
    assert (game.usa.vp_from(Source.ADVANCED_TILES), game.usa.vp_from(Source.BUILDINGS)) == (7, 7)


@pytest.mark.parametrize(
    ("effect", "payments", "engineers"),
    [
        ({"kind": "no_engineers_no_machines"}, {"pay nothing"}, 12),
        ({"kind": "cost_cap", "excavators": 2}, {"pay 2 excavators", "pay 1 excavator, 1 mixer"}, 11),
    ],
)
def test_a_scenario_can_give_a_building_tile_another_effect(effect, payments, engineers):
    changes = {f"tiles.advanced.building_1.effect.{key}": value for key, value in effect.items()}
    game = table(changes, usa=Seat(tiles="building_1")).play("build cofferdam on space 1 with building_1")
    assert game.choices() == payments
    assert game.play(min(payments)).usa.engineers == engineers


@pytest.mark.parametrize(("bonus", "vp"), [("buildings", 3 * 4), ("external_works", 2 * 5), ("contracts", 0)])
def test_the_bonus_tiles_count_buildings_and_works(bonus, vp):
    owns = {"buildings": "cofferdam wind_farm loan_agency", "works": "B1 B2"}
    game = table(
        usa=Seat(energy=12, **owns), italy=Seat(energy=6, buildings="cofferdam wind_farm"), bonus=bonus, round=2
    )
    game.phase_4()
    assert game.usa.vp_from(Source.BONUS_TILES) == vp
    assert game.italy.vp_from(Source.BONUS_TILES) == (2 * 4 - 4 if bonus == "buildings" else 0)
