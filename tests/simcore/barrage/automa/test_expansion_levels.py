"""What the levels add with the expansion: the Netherlands and the tiles (A10), and the officers (A11)."""

import random
from itertools import combinations

import pytest

from evenkeel.simcore.barrage.automa.deck import turn_tile
from evenkeel.simcore.barrage.pending import Step
from evenkeel.simcore.barrage.terms import Source

from ..positions import ALL_IDS, Seat
from .helpers import SYSTEM, expanded, forced_moves, next_turn, step, table, tile_actions, turn

THREE_POWERHOUSES = f"{SYSTEM}, P11_0, P12_0"
QUIET_DISPLAY = "G03 G10 Y11 Y12 R07 R12"
"""No reward of these calls for a choice. They need 2, 3, 7, 7, 9 and 10."""


@pytest.mark.parametrize(("level", "energy"), [("easy", 0), ("medium", 2)])
def test_l9_1_it_takes_the_incomes_of_the_netherlands(level, energy):
    game = expanded(level, actions=19, netherlands=Seat("C5L"))
    assert (tile_actions(turn(game)), game.netherlands.energy) == (["build conduit"], energy)


@pytest.mark.parametrize(
    ("level", "pieces", "criteria", "dam"),
    [
        ("medium", "B1L 1:0", 1, None),
        ("hard", "B1L 1:0", 1, "B1L"),
        ("hard", "B1L 1:1", 1, None),  # the dam just used has room, and so has the neutral one
        ("hard", "B1L 1:0, B9L 3:0, C9L", 1, "B9L"),  # in a system, although the criteria want B1L
        ("hard", "B9L 3:0, C9R, B10L 3:1, C10L", 1, "B10L"),
        ("hard", "B9L 3:0, C9R, B10L 3:0, C10L", 1, "B9L"),
        ("hard", "B1L 1:0, B3L 1:0", 1, "B1L"),
        ("hard", "B1L 1:0, B3L 1:0", 15, "B1L"),
        ("hard", "B2U 1:0, B3L 1:0", 3, "B3L"),
        ("hard", "B2L 1:0, B3U 1:0", 9, "B3U"),
    ],
)
def test_a10_1_the_netherlands_waters_the_dam_that_would_yield_most(level, pieces, criteria, dam):
    seat = Seat(f"{THREE_POWERHOUSES}, {pieces}")
    game = expanded(level, actions=5, criteria=criteria, netherlands=seat, neutral="B4L 2:0", face_up=QUIET_DISPLAY)
    assert turn(game)[1:] == ["produce 2 from B5L via C5L", "fulfil Y12", *([f"drop behind {dam}"] if dam else [])]


@pytest.mark.parametrize("tile", ["building_1", "building_3"])
@pytest.mark.parametrize(("level", "vp"), [("medium", 0), ("hard", 4)])
def test_a10_8_and_a10_10_a_tile_scores_the_building_at_once_and_its_action_is_not_used(tile, level, vp):
    game = expanded(level, actions=20, round=5, italy=Seat(tiles=tile))
    assert turn(game, 3)[1:] == [f"build energy_relay_field on space 1 with {tile}", "pay 4 excavators, 1 mixer"]
    assert (game.italy.vp_from(Source.ADVANCED_TILES), game.italy.energy) == (vp, 0)
    game.final_scoring()
    assert game.italy.vp_from(Source.BUILDINGS) == 4


@pytest.mark.parametrize(
    ("level", "excavators", "mixers", "building", "payment"),
    [
        ("medium", 5, 5, "energy_relay_field", "4 excavators, 1 mixer"),
        ("hard", 5, 5, "energy_relay_field", "4 excavators"),
        ("hard", 5, 6, "energy_relay_field", "4 excavators"),
        ("hard", 6, 5, "energy_relay_field", "1 mixer"),
        ("hard", 3, 5, "energy_relay_field", "1 mixer"),
        ("hard", 4, 0, "energy_relay_field", "4 excavators"),
        ("hard", 3, 0, "loan_agency", "1 excavator"),
    ],
)
def test_a10_9_it_pays_the_part_in_its_scarcer_kind_if_it_can(level, excavators, mixers, building, payment):
    game = expanded(level, actions=20, italy=Seat(tiles="building_2", excavators=excavators, mixers=mixers))
    assert turn(game, 3)[1:] == [f"build {building} on space 1 with building_2", f"pay {payment}"]


@pytest.mark.parametrize(
    ("excavators", "mixers", "payment"),
    [(9, 9, "4 excavators, 1 mixer"), (2, 9, "2 excavators, 3 mixers"), (9, 0, "5 excavators")],
)
def test_a10_7_it_pays_for_a_building_as_listed_as_far_as_it_can(excavators, mixers, payment):
    game = expanded("hard", actions=20, italy=Seat(tiles="wild_2", excavators=excavators, mixers=mixers))
    assert turn(game, 3)[1:] == ["build energy_relay_field on space 1 with wild_2", f"pay {payment}"]


@pytest.mark.parametrize(
    ("level", "rival", "space", "vp"),
    [("medium", "cofferdam", 3, 7), ("hard", "cofferdam", 3, 10), ("hard", "", 1, 10)],
)
def test_a10_6_a_red_building_space_is_free_with_the_tile_but_is_not_sought(level, rival, space, vp):
    game = expanded(level, actions=17, italy=Seat(tiles="wild_1"), usa=Seat(buildings=rival))
    assert (turn(game, 4)[1], game.italy.vp) == (f"build cofferdam on space {space} with wild_1", vp)


def test_a11_2_graziano_raises_a_dam_in_place_of_a_building_which_the_base_game_skips():
    game = expanded("very-hard", actions=17, italy=Seat("B9L", officer="graziano"))
    assert (turn(game, 4)[:2], game.italy.engineers) == (["action 4: build elevation", "build elevation B9L"], 11)
    assert tile_actions(turn(table("very-hard", actions=17, italy=Seat("B9L", officer="graziano")), 4)) == ["shop"]


@pytest.mark.parametrize(
    ("tiles", "excavators", "mixers", "moves"),
    [
        ("", 4, 1, "energy_relay_field; pay 4 excavators, 1 mixer"),
        ("", 3, 1, "energy_relay_field; pay 3 excavators, 1 mixer, 3 credits"),
        ("", 4, 0, "energy_relay_field; pay 4 excavators, 3 credits"),
        ("", 3, 0, "cofferdam; pay 2 excavators, 3 credits"),
        ("building_2", 4, 0, "energy_relay_field; pay 4 excavators"),
        ("building_2", 0, 0, "energy_relay_field; pay 3 credits"),
    ],
)
def test_a11_5_solomon_replaces_one_machine_of_a_building(tiles, excavators, mixers, moves):
    seat = Seat(officer="solomon", tiles=tiles, excavators=excavators, mixers=mixers)
    game = expanded("very-hard", actions=20, italy=seat)
    _, building_move, payment = turn(game, 3)
    assert (f"{building_move.split()[1]}; {payment}", game.italy.vp) == (moves, 7 if "credits" in moves else 10)


def test_a11_5_solomon_replaces_no_machine_of_a_work():
    game = expanded("very-hard", works="B4", italy=Seat(officer="solomon", excavators=2))
    assert tile_actions(turn(game, 5)) == ["shop"]


@pytest.mark.parametrize(
    ("wheel", "ending", "vp"),
    [
        ({1: "building_3"}, "", 10),
        ({1: "building"}, " copying building", 10),
        ({1: "building", 2: "building_3"}, " copying building_3", 13),
    ],
)
def test_a11_6_anton_copies_a_tile_for_buildings_only_when_he_must(wheel, ending, vp):
    game = expanded("very-hard", actions=17, italy=Seat(officer="anton", wheel=wheel))
    assert (turn(game, 4)[1], game.italy.vp) == (f"build cofferdam on space 1{ending}", vp)


def steered(tile, seat, **details):
    """The USA's first turn of a round against Mahiri, with this action tile."""
    game = expanded("very-hard", italy=Seat(officer="mahiri"), usa=seat, **details)
    game.state.deck.pile = 1 << tile - 1
    return game.turn_of("usa")


def test_a11_7_the_tile_picks_a_building_which_the_player_pays_for_as_usual():
    game = steered(19, Seat(excavators=1))
    assert forced_moves(game) == [
        "action 3: build building",
        "build loan_agency on space 1",
        "pay 1 excavator, 3 mixers",
    ]
    assert (game.usa.changes, game.usa.constructions) == ({"engineers": -1, "excavators": -1, "mixers": -3}, 1)
    assert not game.state.expansion_board.first_spaces_closed


def test_a11_7_a_red_building_space_that_the_player_cannot_pay_for_is_passed_over():
    game = steered(19, Seat(excavators=1, credits=2), players=3, germany=Seat(buildings="loan_agency"))
    assert game.play("action 3: build building").legal() == {"build development_office on space 1"}


def test_a11_7_the_tile_picks_a_work_and_the_player_how_to_pay_and_what_to_do_with_its_reward():
    game = steered(15, Seat(officer="leslie", mixers=0, credits=0), works="B4 B5 C2")
    assert game.legal() == {"work B5", "work B5 with the wheel"}
    assert game.play("work B5").legal() == {"drop HA", "drop HB", "drop HC", "drop HD", "decline"}
    assert steered(15, Seat(mixers=0, credits=0, engineers=1), works="B4").legal() == {"bank 1"}


def test_a11_7_the_architects_extra_turn_is_not_steered():
    game = steered(19, Seat(officer="tommaso", excavators=1))
    game.play("action 3: build building", "build loan_agency on space 1", "pay 1 excavator, 3 mixers", "extra turn")
    assert (game.mover, len(game.legal()) > 10) == ("usa", True)


def test_a11_7_an_automas_mahiri_copies_none_of_the_expansions_officers():
    game = expanded("very-hard", italy=Seat(officer="mahiri"), copyable="leslie margot tommaso")
    assert turn(game) == ["action 3: build base", "build base B1L", "pay 5 excavators"]


def fulfilled_by_simone(energy, face_up, **details):
    game = expanded("very-hard", italy=Seat(officer="simone"), face_up=face_up, **details)
    return [move.split()[1] for move in step(game, Step.FULFIL_SEVERAL, energy) if move.startswith("fulfil")]


@pytest.mark.parametrize(
    ("energy", "contracts"),
    [
        (1, ""),
        (4, "G10"),
        (6, "G10 G03"),
        (9, "Y10 G10"),
        (12, "Y10 G10 G03"),
        (13, "N1"),
        (15, "N5"),
        (20, "N5 G10 G03"),
        (28, "N5 Y10 G10 G03"),
    ],
)
def test_a11_8_simone_takes_a_national_contract_then_the_most_contracts_then_the_highest(energy, contracts):
    """The contracts on display need 2, 3, 6, 6, 9, 10, 15 and 13."""
    assert fulfilled_by_simone(energy, "G03 G10 Y09 Y10 R07 R12 N5 N1") == contracts.split()


def test_a11_8_of_equal_totals_she_takes_the_set_with_the_highest_contract():
    assert fulfilled_by_simone(9, "G03 G13 Y01 Y11 R07 R12") == ["Y11", "G03"]


@pytest.mark.parametrize("seed", range(8))
def test_a11_8_taking_contracts_one_by_one_gives_the_best_of_all_sets(seed):
    chance = random.Random(seed)
    names = [f"{colour}{number:02}" for colour in "GYR" for number in chance.sample(range(1, 16), 2)]
    rules, energy = expanded().rules, chance.randint(8, 26)
    needs = {name: rules.contracts[ALL_IDS.contracts.number(name)].need for name in names}
    sets = [one for count in range(7) for one in combinations(names[::-1], count) if sum(map(needs.get, one)) <= energy]
    best = max(sets, key=lambda one: (len(one), sum(map(needs.get, one)), sorted(map(needs.get, one), reverse=True)))
    assert sorted(fulfilled_by_simone(energy, " ".join(names))) == sorted(best)


def test_a11_8_the_display_is_refilled_only_after_the_whole_set():
    seat = Seat(SYSTEM, officer="simone")
    game = expanded("very-hard", actions=5, italy=seat, face_up="G13 G14 Y11 Y12", green_pile="G03")
    assert turn(game)[1:] == ["produce 2 from B5L via C5L", "fulfil G14"]
    game.legal()
    assert "G03" in game.face_up


def test_a11_8_germanys_second_production_has_a_set_of_its_own_from_the_refilled_display():
    seat = Seat("B5L 2:2, C5L, P8_0, B9L 2:2, C9R, P12_0, P11_0", officer="simone")
    game = expanded("very-hard", actions=5, germany=seat, face_up="G13 G07 Y11 Y12 R07 R12", green_pile="G03 G10")
    assert turn(game)[1:] == [
        "produce 2 from B5L via C5L",
        "fulfil G13",
        "fulfil G07",
        "produce 2 from B9L via C9R",
        "fulfil G10",
        "fulfil G03",
    ]


def test_a11_8_frances_discount_counts_once_for_the_set():
    game = expanded("very-hard", actions=5, france=Seat(THREE_POWERHOUSES, officer="simone"), face_up=QUIET_DISPLAY)
    assert turn(game)[2:] == ["fulfil Y12", "fulfil G10"]


def tommaso(**details):
    """A position with Tommaso, who has no machines in the last round and so can only clear contracts or bank."""
    seat = Seat(officer="tommaso", excavators=0, mixers=0, engineers=details.pop("engineers", 12))
    game = expanded("very-hard", round=5, italy=seat, patents="elevation_1 elevation_2 elevation_3", **details)
    game.state.deck.pile = 1 << 19 | 1 << 16
    return game


def test_a11_9_the_first_action_for_one_engineer_that_ends_a_turn_gives_a_new_turn_with_a_new_tile():
    game = tommaso(actions=3, acting="usa")
    assert turn(game) == ["action 2: clear contracts", "action 7: bank", "extra turn"]
    assert (game.mover, game.state.deck.criteria + 1) == ("italy", 3)
    assert turn(game) == ["action 7: bank"]
    assert (game.italy.engineers, game.mover) == (9, "usa")


def test_a11_9_an_action_for_two_engineers_keeps_the_architect_for_later():
    game = expanded("very-hard", italy=Seat(officer="tommaso"))
    assert turn(game)[-1] == "pay 5 excavators"
    game.state.deck.pile = 1 << 16
    assert next_turn(game)[1:] == [
        "drop HA",
        "action 4: build building",
        "build cofferdam on space 1",
        "pay 2 excavators, 1 mixer",
        "extra turn",
    ]


@pytest.mark.parametrize("free", [False, True])
def test_a11_9_the_last_engineer_gives_no_turn(free):
    assert turn(tommaso(engineers=1, changes={"options.act_with_no_engineers": free})) == ["action 8: bank"]


def test_a11_9_the_architect_is_back_in_the_next_round():
    game = expanded("very-hard", actions=17, italy=Seat(officer="tommaso"))
    assert turn(game, 7) == ["action 7: bank", "extra turn"]
    game.legal()
    game.next_round().turn_of("italy").state.deck.actions = 16
    assert turn(game, 7) == ["action 7: bank", "extra turn"]


def test_a11_10_leslie_does_a_work_with_her_wheel_in_place_of_a_build():
    game = expanded("very-hard", works="B4 C5", italy=Seat(officer="leslie", wheel={1: "conduit"}))
    assert turn(game) == ["action 3: external work with the wheel"]
    assert game.italy.changes == {"engineers": -1, "excavators": -3, "vp": 5, "energy": 6}
    assert (game.italy.wheel, game.italy.works) == ({1: "work, 3 excavators", 2: "conduit"}, {"B4"})


@pytest.mark.parametrize("details", [{"wheel": {1: "work"}}, {"excavators": 5}])
def test_a11_10_she_builds_as_usual_without_her_tile_or_the_machines(details):
    game = expanded("very-hard", works="C3", italy=Seat(officer="leslie", **details))
    assert (tile_actions(turn(game)), game.italy.engineers) == (["build base"], 10)


def test_a11_10_a_tiles_own_work_does_not_use_her_tile():
    game = expanded("very-hard", works="B4", italy=Seat(officer="leslie"))
    assert (turn(game, 5), game.italy.wheel, game.italy.engineers) == (["action 5: external work"], {}, 10)


@pytest.mark.parametrize(
    ("discards", "work"), [((2,), "C1"), ((2, 3), "C5"), ((3, 17, 19), "C5"), ((17,), "B4"), ((3, 1), "B4")]
)
def test_a11_10_the_latest_discard_with_an_order_gives_hers(discards, work):
    game = expanded("very-hard", works="B4 C1 C5", italy=Seat(officer="leslie"))
    for tile in discards:
        game.state.deck.actions, game.state.deck.pile = tile - 1, 1 << 19
        turn_tile(game.state, game.rules, 0)
    turn(game)
    assert game.italy.works == {work}


def test_a11_10_a_shuffle_leaves_no_earlier_discard():
    orders = set()
    for key in range(30):
        game = expanded(actions=3)
        deck, game.state.shuffle_key = game.state.deck, key
        deck.pile, deck.work_order.slots = 0, [2, 1, 0]
        turn_tile(game.state, game.rules, 0)
        if deck.criteria + 1 in (17, 19):
            orders.add(tuple(deck.work_order.slots[:3]))
    assert orders == {(0, 1, 2)}


@pytest.mark.parametrize(
    ("actions", "place", "criteria", "building"),
    [
        (1, 3, 1, "energy_relay_field"),
        (1, 3, 2, "cofferdam"),
        (17, 4, 3, "energy_relay_field"),
        (20, 3, 4, "cofferdam"),
    ],
)
def test_a11_11_margot_builds_a_building_in_place_of_any_build_by_the_criterias_side(
    actions, place, criteria, building
):
    game = expanded("very-hard", actions=actions, criteria=criteria, italy=Seat(officer="margot"))
    assert turn(game, place)[:2] == [f"action {place}: build building", f"build {building} on space 1"]
    assert game.italy.engineers == 11


@pytest.mark.parametrize("details", [{"wheel": {1: "building"}}, {"mixers": 0}])
def test_a11_11_she_builds_as_usual_when_no_building_is_possible(details):
    game = expanded("very-hard", italy=Seat(officer="margot", buildings="energy_relay_field", **details))
    assert (tile_actions(turn(game)), game.italy.engineers, game.italy.energy) == (["build base"], 10, 0)


@pytest.mark.parametrize("officer", ["leslie", "margot"])
def test_a11_10_and_a11_11_a_scenario_sets_the_engineers(officer):
    game = expanded("very-hard", works="B4", italy=Seat(officer=officer), changes={"automa.officer_engineers": 3})
    turn(game)
    assert game.italy.engineers == 9
