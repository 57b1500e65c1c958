"""The expansion's actions on the tiles, its rewards and its scoring (L9). Italy is the Automa."""

import pytest

from evenkeel.simcore.barrage.terms import Source

from ..positions import ALL_IDS, Seat
from .helpers import ROWS, TILES, blocked, expanded, table, tile_actions, turn

# The place of each tile's external work, and its order of the slots.
WORKS = {
    1: (5, "123"),
    2: (6, "231"),
    3: (5, "321"),
    4: (4, "123"),
    5: (6, "231"),
    6: (5, "321"),
    7: (6, "123"),
    8: (6, "231"),
    9: (6, "321"),
    10: (5, "123"),
    11: (5, "231"),
    12: (5, "321"),
    13: (6, "123"),
    14: (6, "231"),
    15: (4, "321"),
    16: (5, "123"),
    18: (5, "321"),
    20: (5, "231"),
}
OTHERS = {17: {4}, 18: {4}, 19: {3, 4}, 20: {3}}
"""For each tile, the places of its buildings and of its patent for one."""
DISPLAY = "G10 G13 Y01 Y11 R07 R12 N5"
"""These contracts need 3, 4, 5, 7, 9, 10 and 15."""


def places_taken(make, tile):
    """The places at which the tile can be begun and followed, where every action of the expansion is possible."""
    games = {place: make(actions=tile, patents="wild_1 wild_2 wild_3") for place in range(3, 7)}
    return {
        place for place, game in games.items() if any(move.startswith(f"action {place}:") for move in turn(game, place))
    }


@pytest.mark.parametrize("tile", TILES)
def test_a4_3_the_base_game_skips_the_expansions_actions_and_no_other(tile):
    added = OTHERS.get(tile, set()) | {WORKS[tile][0]} if tile in WORKS else OTHERS[tile]
    base, grown = places_taken(table, tile), places_taken(expanded, tile)
    assert (grown - base, base - grown) == (added, set())


@pytest.mark.parametrize("tile", WORKS)
def test_a5_8_each_tile_takes_the_works_in_its_order(tile):
    (place, order), game, taken = WORKS[tile], expanded(works="B4 C1 C5"), ""
    for _ in order:
        game.legal()
        game.state.deck.actions, before = tile - 1, game.works
        assert turn(game, place) == [f"action {place}: external work"]
        taken += "".join(str(slot + 1) for slot in range(3) if game.works[slot] != before[slot])
    assert (taken, game.italy.engineers, blocked(game)) == (order, 6, set())


@pytest.mark.parametrize(
    ("excavators", "mixers", "work"), [(5, 4, {"C5"}), (4, 4, {"C1"}), (3, 3, {"B4"}), (2, 3, set())]
)
def test_a5_8_it_passes_over_a_work_whose_machines_are_not_in_its_supply(excavators, mixers, work):
    seat = Seat(excavators=excavators, mixers=mixers, wheel={1: "9 excavators, 9 mixers"})
    game = expanded(actions=3, works="B4 C1 C5", italy=seat)
    assert (tile_actions(turn(game, 5)), game.italy.works) == (["external work" if work else "workshop"], work)


def test_a5_8_the_machines_are_lost_and_the_last_engineer_is_enough():
    game = expanded(works="B4", italy=Seat(engineers=1, wheel={1: "base"}))
    turn(game, 5)
    assert game.italy.changes == {"engineers": -1, "excavators": -3, "vp": 5, "energy": 6}
    assert (game.italy.wheel, game.italy.vp_from(Source.EXTERNAL_WORKS)) == ({1: "base"}, 5)


@pytest.mark.parametrize(("slots", "work"), [(2, "C1"), (4, "B4")])
def test_a5_8_slots_that_a_scenario_removes_are_skipped_and_those_that_it_adds_come_last(slots, work):
    works = "A2 C1" if slots == 2 else "C1 C2 C3 B4"
    seat = Seat(excavators=3, mixers=4 * (slots == 2))
    game = expanded(actions=3, works=works, italy=seat, changes={"leeghwater.work_slots": slots})
    turn(game, 5)
    assert game.italy.works == {work}


REWARDS = {
    "A1": (["fulfil G13"], {"vp": 3 + 5, "excavators": -1 + 1}, 0),
    "A2": ([], {"vp": 3, "mixers": -1}, 2),
    "A3": (["free base B8L"], {"vp": 4 + 3, "mixers": -2}, 0),  # Italy's second base has an income of 3 credits
    "A4": (["free powerhouse P5_0"], {"vp": 2, "excavators": -1, "mixers": -1}, 0),
    "A5": (["patent conduit_2"], {"vp": 4, "excavators": -2}, 0),
    "B1": (["fulfil Y01"], {"vp": 5 + 4, "energy": 6, "excavators": -2 + 2, "mixers": -1}, 0),
    "B2": (["free elevation B5L", "free elevation B5L"], {"vp": 2, "mixers": -4}, 0),
    "B3": (["free conduit C5R"], {"vp": 3 + 3, "mixers": -3}, 0),
    "B4": ([], {"vp": 5, "energy": 6, "excavators": -3}, 0),
    "B5": (["drop HB"], {"vp": 4, "excavators": -4}, 2),
    "C1": ([], {"vp": 8, "excavators": -2, "mixers": -4}, 3),
    "C2": (["drop HB"], {"vp": 10, "mixers": -5}, 0),
    "C3": (["fulfil R12"], {"vp": 5 + 7 + 3, "excavators": -6}, 0),
    "C4": (["drop HB"], {"vp": 6, "excavators": -3, "mixers": -2}, 0),
    "C5": ([], {"vp": 6, "excavators": -5, "mixers": 3}, 0),
}
"""For each work: the Automa's moves, its changes, and the steps of its wheel."""


@pytest.mark.parametrize("work", ALL_IDS.works.values())
def test_a8_the_reward_of_each_work(work):
    level = "medium" if work == "A3" else "easy"
    seat = Seat("B5L 1:0", wheel={1: "base"})
    game = expanded(level, works=work, italy=seat, face_up=DISPLAY, patents="base_1 conduit_2 wild_2")
    moves, changes, steps = REWARDS[work]
    assert turn(game, 5) == ["action 5: external work", *moves]
    assert game.italy.changes == {"engineers": -2} | {name: change for name, change in changes.items() if change}
    assert (game.italy.wheel, game.italy.works) == ({1 + steps: "base"}, {work})
    assert (game.waiting, "B5L 1:1" in game.dams) == ({"HB": 1} if work == "B5" else {}, work in ("C2", "C4"))


@pytest.mark.parametrize(
    ("work", "face_up", "contract"),
    [("A1", "G13 G14", "G14"), ("A1", "G14 G13", "G13"), ("B1", "G01 G02 Y11 Y12", "G02"), ("C3", "R12 R13 N5", "R13")],
)
def test_a8_7_and_a8_8_a_work_fulfils_the_right_hand_private_contract_within_its_limit(work, face_up, contract):
    game = expanded(works=work, face_up=face_up)
    before = game.face_up
    turn(game, 5)
    assert (game.italy.fulfilled, before - game.face_up, len(game.face_up)) == ({contract}, {contract}, len(before))


def test_a8_7_and_a8_8_france_and_simone_do_nothing_for_a_works_contract():
    seat = Seat("P5_0, P6_0, P7_0", officer="simone")
    game = expanded("very-hard", actions=4, works="B1", france=seat, face_up="G03 G10 Y11 Y12 R01 R03")
    assert turn(game, 4) == ["action 4: external work", "fulfil G10"]


@pytest.mark.parametrize("work", ["A1", "A5", "B2", "C2"])
def test_a8_a_work_is_done_although_part_of_its_reward_is_of_no_use(work):
    game = expanded(works=work, changes={"game.contracts_face_up_per_colour": 0, "game.patent_offers": 0})
    assert (turn(game, 5), game.italy.works) == (["action 5: external work"], {work})


@pytest.mark.parametrize(
    ("patents", "taken"),
    [("base_1 wild_1 building_2", "building_2"), ("base_1 wild_2 base_2", "wild_2"), ("wild_1 base_1", "wild_1")],
)
def test_a8_9_a_free_tile_is_the_first_of_the_highest_level(patents, taken):
    game = expanded(works="A5", patents=patents)
    game.state.patents[2] = game.state.patents[2] if len(patents.split()) == 3 else -1
    assert turn(game, 5)[1:] == [f"patent {taken}"]
    assert (taken in game.italy.tiles, taken in game.patents, blocked(game)) == (True, False, set())


@pytest.mark.parametrize(
    ("tile", "place", "building", "machines"),
    [
        (17, 4, "cofferdam", "2 excavators, 1 mixer"),
        (18, 4, "cofferdam", "2 excavators, 1 mixer"),
        (19, 3, "energy_relay_field", "4 excavators, 1 mixer"),
        (20, 3, "energy_relay_field", "4 excavators, 1 mixer"),
    ],
)
def test_a5_4_each_tile_builds_a_building_from_its_end_for_one_engineer(tile, place, building, machines):
    game = expanded(actions=tile)
    assert turn(game, place) == [f"action {place}: build building", f"build {building} on space 1", f"pay {machines}"]
    automa = game.italy
    assert (automa.buildings, automa.wheel) == ({building}, {1: f"building, {machines}"})
    assert (automa.engineers, automa.constructions, automa.vp) == (11, 0, 10)


@pytest.mark.parametrize(
    ("tile", "seat", "building"),
    [
        (17, Seat(buildings="cofferdam"), "development_office"),
        (17, Seat(excavators=1), "development_office"),
        (17, Seat(excavators=1, buildings="development_office"), "loan_agency"),
        (20, Seat(excavators=3), "loan_agency"),
        (20, Seat(excavators=3, mixers=2), "research_lab"),
        (17, Seat(excavators=1, mixers=1), None),
        (17, Seat(wheel={1: "building"}), None),
        (17, Seat(buildings=ROWS), None),
    ],
)
def test_a5_4_it_builds_at_the_first_that_it_lacks_and_can_afford(tile, seat, building):
    game = expanded(actions=tile, italy=seat)
    turn(game, 4 if tile == 17 else 3)
    assert game.italy.buildings - set(seat.buildings.split()) == {building} - {None}


def test_a5_4_a_building_needs_a_piece_and_an_empty_space():
    game = expanded(actions=17, italy=Seat(buildings="loan_agency"), changes={"leeghwater.building_pieces": 1})
    assert tile_actions(turn(game, 4)) == ["shop"]
    one_space = {"leeghwater.building_spaces": "[{ fee = 0, min_players = 2 }]"}
    game = expanded(actions=17, italy=Seat(), usa=Seat(buildings="cofferdam"), changes=one_space)
    assert turn(game, 4)[1] == "build development_office on space 1"


@pytest.mark.parametrize(("players", "space", "vp"), [(3, 3, 7), (4, 2, 10)])
def test_a5_4_and_l9_6_a_free_space_goes_before_a_red_one_and_the_automa_counts_as_a_player(players, space, vp):
    game = expanded(actions=17, players=players, italy=Seat(), usa=Seat(buildings="cofferdam"))
    assert (turn(game, 4)[1], game.italy.vp) == (f"build cofferdam on space {space}", vp)


def test_a5_4_the_cheapest_building_space_need_not_be_the_first():
    game = expanded(actions=17, changes={"leeghwater.building_spaces.1.fee": 5})
    assert (turn(game, 4)[1], game.italy.vp) == ("build cofferdam on space 3", 7)


@pytest.mark.parametrize(
    ("tiles", "used"),
    [("wild_1", "wild_1"), ("wild_1 building_1", "building_1"), ("building_1 wild_2 base_3", "wild_2")],
)
def test_a5_4_a_building_takes_the_highest_tile_and_the_specific_one_of_equals(tiles, used):
    assert turn(expanded(actions=17, italy=Seat(tiles=tiles)), 4)[1] == f"build cofferdam on space 1 with {used}"


@pytest.mark.parametrize(
    ("patents", "taken"),
    [
        ("wild_3 building_1 base_3", "building_1"),
        ("building_1 wild_1 building_2", "building_2"),
        ("base_1 wild_1 wild_2", "wild_2"),
    ],
)
def test_a5_7_tile_19_buys_a_patent_for_buildings(patents, taken):
    game = expanded(actions=19, patents=patents)
    assert turn(game, 4) == ["action 4: patent"]
    assert (taken in game.italy.tiles, game.italy.changes) == (True, {"engineers": -1, "vp": -2})


def test_a5_7_a_tile_for_buildings_is_no_patent_for_anything_else():
    assert tile_actions(turn(expanded(actions=15, patents="building_1 building_2 base_1"), 3)) == ["external work"]
    assert tile_actions(turn(expanded(actions=19, patents="base_1 conduit_1 powerhouse_1"), 4)) == ["shop"]


def test_l9_3_the_cheap_space_of_its_building_is_closed_for_the_rest_of_the_game():
    game = expanded(actions=17, italy=Seat(), usa=Seat("B9L", buildings="cofferdam energy_relay_field"))
    open_to_all = {"use energy_relay_field", "use energy_relay_field on a dearer space"}
    turn(game, 4)
    assert game.turn_of("usa").legal("use") == open_to_all | {"use cofferdam on a dearer space"}
    assert game.next_round().turn_of("usa").legal("use") == open_to_all | {"use cofferdam on a dearer space"}


@pytest.mark.parametrize(("bonus", "vp"), [("buildings", 2 * 4), ("external_works", 3 * 5)])
def test_l9_2_the_bonus_tiles_count_its_buildings_and_works(bonus, vp):
    seat = Seat(energy=6, buildings="cofferdam loan_agency", works="B1 B2 B3")
    assert expanded("easy", bonus=bonus, italy=seat).phase_4().italy.vp_from(Source.BONUS_TILES) == vp


def test_a9_4_its_buildings_score_at_the_end():
    game = expanded("easy", round=5, italy=Seat(buildings="cofferdam loan_agency"))
    game.final_scoring()
    assert game.italy.vp_from(Source.BUILDINGS) == 3 + 4
