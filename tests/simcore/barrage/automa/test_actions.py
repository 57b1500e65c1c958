"""The standing rules (A3), the turn (A4), the actions (A5), rewards (A8) and scoring (A9). Italy is the Automa."""

import random
from itertools import combinations_with_replacement

import pytest

from evenkeel.simcore.barrage.pending import Step
from evenkeel.simcore.barrage.terms import Source
from evenkeel.simcore.barrage.water import flow, release_headstreams

from ..positions import IDS, Seat
from .helpers import SYSTEM, blocked, next_turn, reward, step, table, tile_actions, turn


def test_a3_1_credits_are_vp_and_the_score_may_go_below_zero():
    game = table()
    reward(game, "G03")
    assert game.italy.changes == {"vp": 5}
    game = table(criteria=9, italy=Seat(vp=1))
    assert turn(game)[1] == "build base B1U"
    assert (game.italy.vp, game.italy.credits, game.italy.vp_from(Source.CREDITS)) == (-2, 0, -3)


def test_a3_2_the_automa_pays_a_conduit_fee_in_vp():
    game = table(actions=5, italy=Seat("B5L 2:2, P8_0", vp=0), usa=Seat("C5L"), face_up="G02 G01 Y11 Y12")
    assert "produce 2 from B5L via C5L" in turn(game)
    assert game.usa.changes == {"credits": 2, "vp": 2}
    assert game.italy.vp_from(Source.CREDITS) == -2 + 1  # G01 gives a credit


def test_a3_2_the_automa_earns_two_vp_a_drop_from_its_conduit():
    game = table(italy=Seat("C5L"), usa=Seat("B5L 2:2, P8_0")).turn_of("usa")
    game.play("turbine_zero_L", "produce 2 from B5L via C5L")
    assert (game.italy.changes, game.usa.changes["credits"]) == ({"vp": 4}, -2)


@pytest.mark.parametrize(
    ("excavators", "mixers", "machines", "gain"),
    [
        (3, 3, 1, "1 excavator"),
        (3, 3, 3, "2 excavators, 1 mixer"),
        (4, 3, 1, "1 mixer"),
        (4, 3, 2, "1 excavator, 1 mixer"),
        (6, 0, 4, "4 mixers"),
        (0, 2, 4, "3 excavators, 1 mixer"),
        (0, 9, 2, "2 excavators"),
    ],
)
def test_a3_3_each_machine_is_of_the_scarcer_kind(excavators, mixers, machines, gain):
    game = table(italy=Seat(excavators=excavators, mixers=mixers, wheel={1: "9 excavators"}))
    assert step(game, Step.GAIN_MACHINES, machines) == [f"gain {gain}"]


def test_a3_5_building_takes_no_space_and_no_surcharge():
    game = table(actions=20, italy=Seat(constructions=0, tiles="wild_1 wild_2 wild_3"))
    for _ in range(4):
        game.state.deck.pile = 1 << 19
        assert tile_actions(next_turn(game)) == ["build powerhouse"]
    assert (game.italy.engineers, game.italy.constructions, blocked(game)) == (4, 0, set())
    assert game.italy.vp_from(Source.CREDITS) == 0


@pytest.mark.parametrize(
    ("players", "occupied", "space"),
    [
        (2, "", "workshop_1_L"),
        (2, "workshop_1_L", "workshop_3_L"),
        (3, "workshop_1_L", "workshop_2_L"),
        (2, "workshop_1_L workshop_3_L", "workshop_1_R"),
        (2, "workshop_1_L workshop_3_L workshop_1_R workshop_3_R", ""),
    ],
)
def test_a3_6_it_blocks_the_first_empty_space_and_acts_even_if_there_is_none(players, occupied, space):
    game = table(players=players, occupied=occupied, italy=Seat(wheel={1: "base"}))
    assert tile_actions(turn(game, 5)) == ["workshop"]
    assert blocked(game) == set(f"{occupied} {space}".split())
    assert (game.italy.changes, game.italy.wheel) == ({"engineers": -1}, {2: "base"})


def test_a4_4_after_water_the_rest_of_the_tile_is_judged_on_the_new_position():
    game = table(actions=6, italy=Seat("B1L"))
    assert turn(game) == [
        "action 2: water",
        "drop HA",
        "action 3: build elevation",
        "build elevation B1L",
        "pay 4 mixers",
    ]
    assert (game.dams, game.italy.engineers, blocked(game)) == ("B1L 2:1", 9, {"water_wait_L"})


def test_a4_5_and_a4_6_one_engineer_is_enough_and_with_none_it_stops_and_turns_no_tile():
    game = table(actions=20, italy=Seat(engineers=1))
    assert (tile_actions(turn(game)), game.italy.engineers) == (["build powerhouse"], 0)
    assert (next_turn(game), game.state.deck.actions) == (["pass"], 19)
    assert turn(table(actions=3, italy=Seat(engineers=1))) == ["action 2: clear contracts", "pass"]


@pytest.mark.parametrize(
    ("details", "energy", "rival", "produces"),
    [
        ({}, 0, 0, True),
        ({"round": 2}, 11, 0, True),
        ({"round": 2}, 12, 0, False),
        ({"round": 2}, 12, 12, True),
        ({"round": 2}, 12, 13, True),
        ({"actions": 7, "face_up": "Y06 Y11"}, 0, 0, True),
        ({"actions": 7, "face_up": "Y11 Y12"}, 0, 0, False),
        ({"changes": {"automa.tiles.5.actions.1.modifier": -6, "contracts.green.*.need": 0}}, 0, 0, False),
    ],
)
def test_a5_1_the_conditions_of_a_production(details, energy, rival, produces):
    game = table(**{"actions": 5} | details, italy=Seat(SYSTEM, energy=energy), usa=Seat(energy=rival))
    assert (tile_actions(turn(game))[0] == "produce") == produces


def test_a5_1_it_takes_the_greatest_energy_whatever_the_fee_and_never_a_rival_dam():
    game = table(actions=5, italy=Seat(f"{SYSTEM}, P10_0, C2R"), usa=Seat("C5R, B2L 3:3"))
    assert turn(game)[1] == "produce 2 from B5L via C5R"


@pytest.mark.parametrize(
    ("criteria", "neutral", "source"),
    [(1, "", "B2L via C2L"), (4, "", "B3L via C3R"), (7, "", "B2L via C2L"), (1, "B3U 1:1", "B3U via C3R")],
)
def test_a5_1_of_equal_systems_a_neutral_dam_and_then_the_scan(criteria, neutral, source):
    seat = Seat("B2L 1:1, B3L 1:1, C2L, C3R, P6_0")
    game = table(actions=5, criteria=criteria, neutral=neutral, italy=seat, face_up="G01 G02")
    assert turn(game)[1] == f"produce 1 from {source}"


@pytest.mark.parametrize(
    ("pieces", "face_up", "contract"),
    [
        (SYSTEM, "G01 G13 Y11 Y01", "Y01"),
        (SYSTEM, "G13 G14 Y11 Y12", "G14"),
        ("B1L 3:3, C1L, P8_0", "G01 G02 N5 N3 R12", "N5"),
    ],
)
def test_a5_1_it_fulfils_the_highest_contract_on_display_and_the_slot_is_refilled(pieces, face_up, contract):
    game = table(actions=5, italy=Seat(pieces), face_up=face_up, players=3)
    before = game.face_up
    turn(game)
    assert (game.italy.fulfilled, before - game.face_up) == ({contract}, {contract})
    assert len(game.face_up - before) == (contract[0] != "N")


@pytest.mark.parametrize(
    ("details", "drops"),
    [
        ({"italy": Seat("B9L 3:0")}, "HB HB"),
        ({"italy": Seat("B9L 3:2")}, "HB"),
        ({"italy": Seat("B9L 3:0"), "waiting": {"HB": 3}}, ""),
        ({"italy": Seat("B9L 3:0"), "neutral": "B5L 2:1"}, "HB HB"),
        ({"italy": Seat("B9L 3:0"), "neutral": "B5L 2:0"}, ""),
        ({"italy": Seat("B9L 3:0, B8L"), "neutral": "B5L 2:1"}, "HA"),
        ({"italy": Seat("B9L 3:0, B8L")}, "HA HB"),
        ({"italy": Seat("B9L 3:0, B8L"), "criteria": 2}, "HB HB"),
    ],
)
def test_a5_2_waiting_drops_go_where_they_gain_most(details, drops):
    game = table(**details)
    moves = turn(game)
    assert [move.split()[1] for move in moves if move.startswith("drop")] == drops.split()
    assert ("water" in tile_actions(moves)) == bool(drops)


def test_a5_2_a_drop_that_flows_at_once_ignores_the_waiting_ones():
    game = table(italy=Seat("B9L"), waiting={"HB": 3})
    assert (step(game, Step.DROPS_FLOW, 2), game.dams) == (["drop HB"], "B9L 1:1")


def drops_held(game, placement, waits):
    """The drops that the Automa's dams hold after the real flow of water, in a copy of the game."""
    state = game.fork().state
    for name in placement:
        flow(state, game.rules, game.rules.headstreams[IDS.headstreams.number(name)], 1, True)
    if waits:
        release_headstreams(state, game.rules)
    return sum(dam.drops for dam in state.dams if dam.owner == 0)


@pytest.mark.parametrize("seed", range(6))
def test_a5_2_placing_drops_one_by_one_gives_the_best_of_all_ways(seed):
    chance = random.Random(seed)
    dams = [
        f"B{basin}L {(level := chance.randint(1, 2))}:{chance.randint(0, level - 1)}"
        for basin in chance.sample(range(1, 11), 7)
    ]
    waits, criteria = seed % 2, chance.randint(1, 20)
    game = table(criteria=criteria, italy=Seat(", ".join(dams[:3])), neutral=", ".join(dams[3:]), waiting={"HC": 1})
    order = [IDS.headstreams[number] for number in game.rules.automa.tiles[criteria - 1].headstreams[:4]]
    placements = [placement for drops in range(4) for placement in combinations_with_replacement(order, drops)]
    best = max(
        placements, key=lambda placement: drops_held(game, placement, waits)
    )  # the first of equals has the fewest drops
    assert best
    assert step(game, Step.DROPS_WAIT if waits else Step.DROPS_FLOW, 3) == [f"drop {name}" for name in best]


def test_a5_2_any_number_of_drops_can_be_placed():
    game = table(italy=Seat("B1L 3:0, B2L 3:0, B3L 2:0"))
    assert len(step(game, Step.DROPS_FLOW, 99)) == 8
    assert game.dams == "B1L 3:3, B2L 3:3, B3L 2:2"


def test_a5_3_cleared_contracts_make_a_new_pile_when_the_old_one_runs_out():
    game = table(actions=3, face_up="G01 G02", green_pile="G09", italy=Seat(engineers=1))
    turn(game)
    face_up, pile = ({name for name in names if name[0] == "G"} for names in (game.face_up, game.piles))
    assert (len(face_up), "G09" in face_up, face_up | pile) == (2, True, {"G01", "G02", "G09"})


def test_a5_3_cleared_contracts_stay_out_while_the_pile_lasts():
    game = table(actions=3, face_up="G01 G02", green_pile="G09 G10 G11", italy=Seat(engineers=1))
    turn(game)
    assert {name for name in game.face_up | game.piles if name[0] == "G"} == {"G09", "G10", "G11"}


def test_a5_3_cleared_contracts_may_leave_the_game_and_an_empty_colour_is_still_cleared():
    changes = {"options.automa_reshuffles_contracts": False}
    game = table(actions=3, face_up="G01 G02", green_pile="G09", italy=Seat(engineers=1), changes=changes)
    turn(game)
    assert ({name for name in game.face_up | game.piles if name[0] == "G"}, game.italy.fulfilled) == ({"G09"}, set())
    game = table(actions=3, changes={"game.contracts_face_up_per_colour": 0})
    assert (tile_actions(turn(game))[0], game.italy.energy) == ("clear contracts", 2)


@pytest.mark.parametrize(
    ("tiles", "used"),
    [("", "base"), ("wild_1", "wild_1"), ("wild_1 base_1", "base_1"), ("base_1 wild_2 conduit_3", "wild_2")],
)
def test_a5_4_the_highest_tile_is_used_and_the_specific_one_of_equals(tiles, used):
    game = table(italy=Seat(tiles=tiles))
    turn(game)
    assert game.italy.wheel == {1: f"{used}, 5 excavators"}


def test_a5_4_a_build_needs_a_piece_a_tile_and_the_machines():
    for seat in (Seat("B1L 1:1, B2L 1:1, B3L 1:1, B4L 1:1, B5L 1:1"), Seat(wheel={1: "base"}), Seat(excavators=2)):
        assert "build base" not in tile_actions(turn(table(italy=seat)))
    assert turn(table(italy=Seat(excavators=3)))[1:] == ["build base B8L", "pay 3 excavators"]


@pytest.mark.parametrize(("round", "action_name"), [(4, "shop"), (5, "bank")])
def test_a5_5_and_a5_6_no_workshop_with_an_empty_wheel_and_no_shop_in_the_last_round(round, action_name):
    assert tile_actions(turn(table(round=round), 5)) == [action_name]


@pytest.mark.parametrize(
    ("patents", "taken", "space"),
    [
        ("wild_3 base_1 conduit_3", "base_1", "patent_2"),
        ("base_1 wild_1 base_2", "base_2", "patent_3"),
        ("wild_1 wild_2 conduit_3", "wild_2", "patent_2"),
    ],
)
def test_a5_7_a_patent_for_the_structure_goes_before_a_wild_one(patents, taken, space):
    game = table(actions=3, patents=patents)
    turn(game, 4)
    assert (taken in game.italy.tiles, taken in game.patents, blocked(game)) == (True, False, {space})
    assert game.italy.changes == {"engineers": -1, "vp": -2}


def test_a8_6_a_free_structure_keeps_to_its_limit_pays_for_red_and_uncovers_income():
    game = table(criteria=9, italy=Seat("B1L", wheel={1: "base"}))
    assert reward(game, "G12") == ["free base B8U"]
    assert (game.italy.vp_from(Source.CREDITS), game.italy.changes, game.italy.wheel) == (-3 + 3, {}, {1: "base"})
    assert reward(table(), "G11") == ["free conduit C6R"]
    assert reward(table(), "Y10") == []


def test_a8_2_and_a8_5_machines_are_taken_in_the_last_round_and_useless_drops_are_not_placed():
    game = table(round=5)
    assert (reward(game, "Y15"), game.waiting) == (["gain 1 excavator"], {})


def test_a9_2_the_credits_of_the_track_are_vp_and_cancel_the_penalty_at_zero():
    game = table(round=2).phase_4()
    assert game.italy.changes == {}
    game = table(round=2, italy=Seat(energy=5)).phase_4()
    assert game.italy.changes == {"vp": 6 + 3}


@pytest.mark.parametrize(
    ("own", "rivals", "vp"),
    [("B1U, B2U", ("B3U", "", ""), 20), ("", ("B3U", "B4U", ""), 8), ("", ("B3U", "B4U", "B5U"), 0)],
)
def test_a9_3_any_share_of_the_objective_is_five_more(own, rivals, vp):
    seats = dict(zip(("usa", "germany", "france"), map(Seat, rivals), strict=True))
    game = table(players=4, round=5, italy=Seat(own), **seats)
    game.final_scoring()
    assert game.italy.vp_from(Source.OBJECTIVE) == vp


def test_a9_4_machines_and_drops_score_at_the_end():
    game = table(round=5, italy=Seat("B1L 2:2", excavators=6, mixers=8))
    game.final_scoring()
    assert (game.italy.vp_from(Source.LEFTOVERS), game.italy.vp_from(Source.WATER)) == (2, 2)
