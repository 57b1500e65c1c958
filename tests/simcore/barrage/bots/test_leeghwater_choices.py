"""Positions with the expansion in which any good player knows what to do."""

from functools import cache

import pytest

from evenkeel.simcore.barrage.bots.features import extract_features
from evenkeel.simcore.barrage.bots.heuristic import score_moves
from evenkeel.simcore.barrage.bots.records import Notes
from evenkeel.simcore.barrage.bots.traits import Feature
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.barrage.output.notation import move_text
from evenkeel.simcore.model.search_support import Features
from evenkeel.simcore.study.bots import find_bot, kernel_bot

from ..leeghwater.helpers import SYSTEM, table
from ..positions import ALL_IDS, Seat

PRODUCE = "turbine_zero_L", "produce 2 from B9L via C9R"
MEANS = {"credits": 6, "excavators": 6, "mixers": 5}


@cache
def weights():
    return kernel_bot(BARRAGE, find_bot(BARRAGE, "heuristic"))[1]


def scores(game):
    game.legal()
    moves = game.moves
    score_moves(game.state, game.rules, weights(), Notes(), moves)
    return {move_text(ALL_IDS, moves.items[index]): moves.scores[index] for index in range(moves.count)}


def best(game, start=""):
    scored = scores(game)
    return max((text for text in scored if text.startswith(start)), key=scored.get)


def test_a_building_is_for_its_action_early_and_for_its_vp_late():
    def choice(round):
        changes = {"buildings.wind_farm.vp": 10, "buildings.wind_farm.price": 30}
        scored = scores(table(changes, usa=Seat(**MEANS), buildings="wind_farm financial_division", round=round))
        return scored["build financial_division on space 1"] - scored["build wind_farm on space 1"]

    assert choice(1) > 0 > choice(5)


@pytest.mark.parametrize(
    ("bonus", "move"), [("buildings", "build cofferdam on space 1"), ("external_works", "work A2")]
)
def test_a_bonus_tile_raises_what_it_counts(bonus, move):
    with_tile, without = (
        scores(table(usa=Seat(**MEANS, energy=6), buildings="cofferdam", works="A2", bonus=tile))[move]
        for tile in (bonus, "contracts")
    )
    assert with_tile > without + 4


def test_the_same_work_is_dearer_while_its_machines_have_rounds_to_serve():
    early, late = (scores(table(usa=Seat(**MEANS), works="C2", round=round))["work C2"] for round in (1, 5))
    assert early < 0 < late


def test_a_work_that_fulfils_is_worth_more_with_a_contract_that_it_allows():
    allowed, too_large = (scores(table(usa=Seat(**MEANS, hand=hand), works="A1"))["work A1"] for hand in ("G13", "Y11"))
    assert allowed > too_large + 2


def test_leslie_keeps_her_machines():
    assert best(table(usa=Seat(officer="leslie", **MEANS), works="B4"), "work") == "work B4 with the wheel"


def test_the_cofferdam_waters_the_dam_that_can_produce():
    seat = Seat("B9L 2:1, C9R, P12_0, B1L", buildings="cofferdam")
    assert best(table(usa=seat, neutral="B4L 1:0").play("use cofferdam")) == "drop behind B9L"


def test_the_development_office_brings_back_the_tile_that_is_furthest_away():
    seat = Seat(buildings="development_office", wheel={1: "wild_3", 5: "conduit"})
    assert best(table(usa=seat).play("use development_office")) == "recover wild_3"


def test_the_research_lab_takes_from_the_large_segment_that_is_furthest_away():
    seat = Seat(buildings="research_lab", excavators=1, wheel={1: "base, 6 excavators", 5: "conduit, 2 excavators"})
    assert best(table(usa=seat).play("use research_lab")) == "recover 3 excavators from segment 1"


def test_the_loan_agency_buys_the_richer_of_two_works_with_one_price():
    changes = {"external_works.A2.reward.vp": 15}
    assert best(table(changes, usa=Seat(buildings="loan_agency"), works="A1 A2").play("use loan_agency")) == "buy A2"


def test_the_control_station_beats_a_weaker_turbine():
    scored = scores(table(usa=Seat(SYSTEM, buildings="control_station", hand="Y11"), round=3))
    assert scored["use control_station"] > scored["turbine_zero_L"]


def test_the_customer_office_fulfils_the_larger_contract():
    assert (
        best(table(usa=Seat(buildings="customer_office", hand="G10 Y11")).play("use customer_office")) == "fulfil Y11"
    )


def test_the_tile_that_gives_the_action_at_once_is_used_for_it():
    game = table(usa=Seat(tiles="building_1", **MEANS), buildings="financial_division")
    game.play(move := best(game, "build financial_division"), "pay 3 excavators, 4 mixers")
    assert move.endswith("with building_1")
    assert best(game) == "use financial_division at once"


def test_the_tile_for_one_kind_pays_the_cheaper():
    game = table(usa=Seat(tiles="building_2", **MEANS), buildings="robot_factory")
    assert best(game.play("build robot_factory on space 1 with building_2")) == "pay 1 excavator"


def test_the_netherlands_waters_the_dam_that_can_produce():
    seat = Seat(f"{SYSTEM}, P5_0, P6_0, B1L 1:0, C1L, B10L 1:0")
    assert best(table(netherlands=seat).play(*PRODUCE)) == "drop behind B1L"


def test_simone_takes_two_contracts_over_one_that_is_better_than_either():
    def first(officer):
        return best(table(usa=Seat(SYSTEM, officer, hand="G07 G10 Y01"), round=5).play(*PRODUCE))

    assert first("simone") in {"fulfil G07", "fulfil G10"}
    assert first("viktor") == "fulfil Y01"


def test_margot_uses_her_own_space_for_a_building_that_takes_two_engineers():
    scored = scores(table(usa=Seat(SYSTEM, "margot", buildings="control_station")))
    assert scored["use control_station on the officer's space"] > scored["use control_station"]


def test_tommaso_does_not_let_the_round_end_with_the_architect_unused():
    assert best(table(usa=Seat(officer="tommaso", engineers=2)).play("bank 1")) == "extra turn"


@pytest.mark.parametrize(
    ("officer", "seat", "then"),
    [
        ("leslie", {"mixers": 5}, "work C2 with the wheel"),
        ("simone", {"pieces": "B9L 3:3, C9R, P12_0", "hand": "G02 G10 G13"}, "turbine_plus2_L"),
    ],
)
def test_mahiri_follows_a_copy_with_the_action_that_it_was_for(officer, seat, then):
    seat = Seat(**{"officer": "mahiri", "credits": 0, "excavators": 0, "mixers": 0} | seat)
    game = table({"external_works.C2.reward.vp": 25}, usa=seat, copyable=officer, works="C2", round=3)
    assert best(game) == f"copy {officer}"
    assert best(game.play(f"copy {officer}")) == then


def test_the_evaluation_counts_a_buildings_vp_before_they_are_scored():
    game, features = table(usa=Seat(buildings="cofferdam customer_office")), Features()
    extract_features(game.state, game.rules, weights(), Notes(), features)
    assert [(row[Feature.VP], row[Feature.BUILDINGS]) for row in features.rows[:2]] == [(10 + 3 + 7, 2), (10, 0)]
