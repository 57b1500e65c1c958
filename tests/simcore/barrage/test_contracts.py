"""Contracts (B8), and the rewards that they pay (B9)."""

import pytest

from evenkeel.simcore.barrage.terms import Source

from .positions import IDS, STEP_COUNTER, Seat, position, take_reward

TURBINES = {2: "plus2", 1: "plus1", 0: "zero", -1: "minus1", -2: "minus2"}


def producing(energy, face_up="", **seat):
    """The USA has just produced this much, from 1 to 17, and its water has left the map."""
    usa = Seat("B9L 1:0, C4R, C10R, P12_0", **seat)
    game = position(usa=usa, neutral="B4L 3:3, B10L 1:1", face_up=face_up)
    if energy < 3:
        return game.play(f"turbine_{TURBINES[energy - 1]}_L", "produce 1 from B10L via C10R")
    drops = round(energy / 5)
    return game.play(f"turbine_{TURBINES[energy - 5 * drops]}_L", f"produce {drops} from B4L via C4R")


def bc14(amount):
    usa = Seat("B4L 2:2, C4R, P12_0", energy=6, hand="G10 Y01 R05")
    space, drops = {7: ("turbine_plus2_L", 1), 8: ("turbine_minus2_L", 2)}[amount]
    return position(usa=usa, face_up="N1").play(space, f"produce {drops} from B4L via C4R")


def test_bc14a_only_the_production_counts_for_a_contract():
    game = bc14(7)
    assert game.choices() == {"fulfil G10", "fulfil Y01", "decline"}
    game.play("fulfil Y01")
    assert game.usa.changes == {"engineers": -2, "energy": 7, "vp": 4, "excavators": 2}
    assert (game.usa.energy, game.usa.hand, game.usa.fulfilled) == (13, {"G10", "R05"}, {"Y01"})


@pytest.mark.parametrize("contract", ["G10", "Y01"])
def test_bc14b_one_production_fulfils_at_most_one_contract(contract):
    game = bc14(8)
    assert game.choices() == {"fulfil G10", "fulfil Y01", "fulfil R05", "decline"}
    assert game.play(f"fulfil {contract}").choices() == set()


def test_bc15_reward_energy_fulfils_nothing():
    game = position(italy=Seat("B4L 1:1, C4R, P12_0, P5_0", hand="R05 G03"), face_up="N1")
    game.play("turbine_plus2_L", "produce 1 from B4L via C4R", "fulfil R05")
    assert game.choices() == set()
    assert game.italy.changes == {"engineers": -2, "vp": 4, "energy": 13}
    assert game.italy.hand == {"G03"}
    assert "N1" in game.face_up


def test_bc16_a_national_contract():
    germany = Seat("B4L 3:3, C4R, P12_0, P5_0", energy=4, hand="G01 Y01 R01", fulfilled="S2 G07")
    game = position(germany=germany, players=3, round=3, bonus="contracts", face_up="N3 N5")
    game.play("turbine_minus2_L", "produce 3 from B4L via C4R")
    assert game.legal("fulfil N") == {"fulfil N3"}
    assert game.play("fulfil N3").choices() == set()
    assert game.germany.changes == {"engineers": -1, "vp": 8, "credits": 8, "energy": 14}
    assert game.germany.hand == {"G01", "Y01", "R01"}
    assert game.phase_4().germany.vp_from(Source.BONUS_TILES) == 6
    assert {name for name in game.next_round().face_up if name.startswith("N")} == {"N5"}


def bc17(contract, credits=2):
    france = Seat("C2L, P6_0", credits=credits, hand=contract, wheel={5: "elevation, 2 mixers"})
    game = position(france=france, neutral="B2L 2:2").play("turbine_zero_L", "produce 2 from B2L via C2L")
    game.mark()
    return game.play(f"fulfil {contract}")


def assert_was_no_construction(game):
    assert game.france.wheel == {5: "elevation, 2 mixers"}
    assert game.france.tiles == {"base", "conduit", "powerhouse"}
    game.mark()
    assert game.play("build powerhouse P9_0", "pay 3 mixers").france.changes["engineers"] == -1


def test_bc17a_a_free_conduit_uncovers_its_income():
    game = bc17("Y08")
    assert game.sites("free conduit") & {"C9L", "C8L", "C5R"} == {"C9L", "C8L"}
    assert game.play("free conduit C8L").france.changes == {"credits": 3}
    assert_was_no_construction(game)


def test_bc17b_a_free_base_needs_a_site_that_can_be_paid_for():
    game = bc17("Y06")
    assert game.sites("free base") == {"B5L", "B6L", "B7L", "B8L", "B9L", "B10L"}
    assert game.play("free base B5L").france.changes == {}
    assert game.dams == "B2L 2:0, B5L 1:0"
    assert_was_no_construction(game)


def test_bc17c_a_free_base_pays_the_site_fee():
    game = bc17("Y06", credits=3)
    assert game.sites("free base") == {f"B{basin}{side}" for basin in range(5, 11) for side in "UL"}
    assert game.play("free base B5U").france.changes == {"credits": -3}
    assert_was_no_construction(game)


@pytest.mark.parametrize("contract", ["Y08", "Y06"])
def test_bc17_a_free_structure_may_be_declined(contract):
    game = bc17(contract).play("decline")
    assert (game.france.fulfilled, game.france.changes) == ({contract}, {})
    assert game.france.built == [0, 0, 1, 1]


@pytest.fixture
def bc18():
    italy = Seat(
        "P6_0, P7_0, P8_0, P9_0, C2L, C1L, C1R, C3L, C4R",
        excavators=10,
        mixers=10,
        hand="R09",
        wheel={1: "base", 2: "elevation"},
    )
    return position(italy=italy, neutral="B2L 2:2")


def test_bc18a_no_piece_left_to_construct(bc18):
    assert bc18.italy.tiles == {"powerhouse", "conduit"}
    assert bc18.legal("build") == set()


def test_bc18b_no_piece_left_for_a_reward(bc18):
    bc18.play("turbine_zero_L", "produce 2 from B2L via C2L", "fulfil R09")
    assert bc18.choices() == set()
    assert bc18.italy.changes == {"engineers": -2, "energy": 15}
    assert (bc18.italy.fulfilled, bc18.italy.built) == ({"R09"}, [0, 0, 5, 4])


@pytest.fixture
def bc19():
    usa = Seat(credits=1, hand="S1 G03", fulfilled="G02")
    game = position(usa=usa, face_up="G01 G07 Y01 Y12 R01 R12 N1", green_pile="G10 G13 G04 G05")
    return game.play("contract_two_L")


def test_bc19_fifteen_pairs_of_contracts(bc19):
    pairs = {frozenset(game.usa.hand - {"S1", "G03"}) for game in bc19.outcomes("take")}
    assert [len(pair) for pair in pairs] == [2] * 15
    assert set().union(*pairs) == {"G01", "G07", "Y01", "Y12", "R01", "R12"}


def test_bc19_the_hand_limit_comes_before_the_refill(bc19):
    bc19.play("take G01", "take G07")
    assert bc19.usa.credits == 0
    assert bc19.choices() == {"discard S1", "discard G03", "discard G01", "discard G07"}
    assert bc19.face_up == {"Y01", "Y12", "R01", "R12", "N1"}
    assert bc19.play("discard G01").choices() == set()
    assert bc19.usa.hand == {"S1", "G03", "G07"}
    assert bc19.face_up == {"G10", "G13", "Y01", "Y12", "R01", "R12", "N1"}
    assert "G01" not in bc19.piles


def test_a_full_hand_may_take_two_and_discards_two():
    game = position(usa=Seat(hand="S1 G03 G04"), face_up="Y01 R01")
    game.play("contract_two_L", "take Y01", "take R01", "discard S1", "discard Y01")
    assert (game.choices(), game.usa.hand) == (set(), {"G03", "G04", "R01"})


def test_bc20_a_pile_runs_out():
    game = position(italy=Seat(), france=Seat(), acting="france", face_up="G01 G07 Y01 Y12 R01 R12", green_pile="G13")
    game.play("contract_two_L", "take G01", "take G07")
    assert game.face_up == {"G13", "Y01", "Y12", "R01", "R12"}
    game.play("contract_one_L", "take G13")
    assert game.france.hand == {"G13"}
    assert game.face_up == {"Y01", "Y12", "R01", "R12"}
    assert game.play("contract_one_R").choices() == {"take Y01", "take Y12", "take R01", "take R12"}


@pytest.fixture
def bc21():
    game = position(france=Seat("B8L 2:2, C8L, P11_0", hand="G15 G05"), neutral="B1L 1:1, B7L 2:2, B10L 3:1")
    return game.play("turbine_zero_L", "produce 2 from B8L via C8L")


def test_bc21a_flowing_drops_as_a_reward(bc21):
    bc21.play("fulfil G15", "drop HA", "drop HD")
    assert bc21.france.changes == {"engineers": -2, "energy": 6, "vp": 3}
    assert bc21.dams == "B1L 1:1, B7L 2:2, B8L 2:1, B10L 3:2"


def test_bc21b_the_drops_may_be_declined(bc21):
    assert bc21.play("fulfil G15", "decline").choices() == set()
    assert bc21.france.changes == {"engineers": -2, "energy": 6, "vp": 3}
    assert bc21.dams == "B1L 1:1, B7L 2:2, B8L 2:0, B10L 3:1"


def test_bc21c_waiting_drops_as_a_reward(bc21):
    bc21.play("fulfil G05", "drop HA", "drop HA")
    assert bc21.france.changes == {"engineers": -2, "energy": 6, "credits": 3}
    assert bc21.dams == "B1L 1:1, B7L 2:2, B8L 2:0, B10L 3:1"
    assert bc21.phase_3().dams == "B1L 1:1, B7L 2:2, B8L 2:2, B10L 3:1"


def test_u7_the_elevation_of_r10_and_its_income_come_before_the_drops():
    game = position(usa=Seat("B1L 2:2, C4R, P12_0", hand="R10"), neutral="B4L 2:2")
    game.play("turbine_minus1_L", "produce 2 from B4L via C4R", "fulfil R10")
    game.play("free elevation B1L", "gain 1 mixer", "drop HA", "decline")
    assert game.dams == "B1L 3:3, B4L 2:0"


def test_u8_wild_1_does_not_waive_the_fee_of_a_free_structure():
    game = producing(5, credits=2, hand="Y02", tiles="wild_1").play("fulfil Y02")
    assert game.sites("free powerhouse") & {"P5_0", "P5_1"} == {"P5_0"}


# The free sites in the position of `producing`.
PLAINS = {"B8U", "B8L", "B10U"}
HILLS = {"B5U", "B5L", "B6U", "B6L", "B7U", "B7L"}
MOUNTAINS = {"B1U", "B1L", "B2U", "B2L", "B3U", "B3L", "B4U"}
OWN_DAMS = {"B9L"}
UP_TO_2 = {"C9L", "C6R", "C7L", "C8R", "C10L"}
UP_TO_3 = UP_TO_2 | {"C2L", "C3R", "C4L", "C5L", "C7R", "C8L", "C9R"}
UP_TO_4 = UP_TO_3 | {"C1R", "C3L", "C5R", "C6L"}
UP_TO_5 = UP_TO_4 | {"C1L", "C2R"}
POWERHOUSES = {
    f"P{basin}_{place}"
    for basin, places in {5: 2, 6: 2, 7: 2, 8: 3, 9: 3, 10: 3, 11: 4}.items()
    for place in range(places)
}
CONTRACTS = {
    "S1": (3, {"credits": 2, "energy": 2}),
    "S2": (3, {"credits": 2, "rotate": 1}),
    "S3": (2, {"credits": 3}),
    "S4": (4, {"credits": 2, "machines": 1}),
    "G01": (2, {"credits": 1, "rotate": 2}),
    "G02": (2, {"machines": 2}),
    "G03": (2, {"credits": 5}),
    "G04": (2, {"vp": 2, "energy": 3}),
    "G05": (2, {"credits": 3, "drops_wait": 2}),
    "G06": (3, {"credits": 4, "excavators": 1}),
    "G07": (3, {"vp": 3, "mixers": 1}),
    "G08": (3, {"credits": 4, "drops_flow": 1}),
    "G09": (3, {"energy": 2, "rotate": 2}),
    "G10": (3, {"vp": 4, "credits": 2}),
    "G11": (4, {"build_conduit": UP_TO_2}),
    "G12": (4, {"build_base": PLAINS}),
    "G13": (4, {"vp": 5, "excavators": 1}),
    "G14": (4, {"vp": 1, "rotate": 3}),
    "G15": (4, {"vp": 3, "drops_flow": 2}),
    "Y01": (5, {"vp": 4, "excavators": 2}),
    "Y02": (5, {"build_powerhouse": POWERHOUSES}),
    "Y03": (5, {"credits": 3, "mixers": 2}),
    "Y04": (5, {"vp": 2, "rotate": 2, "drops_flow": 1}),
    "Y05": (5, {"vp": 3, "excavators": 1, "energy": 2}),
    "Y06": (6, {"build_base": HILLS | PLAINS}),
    "Y07": (6, {"rotate": 3, "drops_flow": 1}),
    "Y08": (6, {"build_conduit": UP_TO_3}),
    "Y09": (6, {"vp": 3, "machines": 2}),
    "Y10": (6, {"vp": 2, "build_elevation": OWN_DAMS}),
    "Y11": (7, {"vp": 6, "excavators": 1}),
    "Y12": (7, {"vp": 7, "rotate": 1}),
    "Y13": (7, {"vp": 3, "mixers": 1, "drops_flow": 2}),
    "Y14": (7, {"vp": 6, "drops_wait": 3}),
    "Y15": (7, {"credits": 4, "machines": 1, "drops_wait": 2}),
    "R01": (8, {"vp": 4, "rotate": 3}),
    "R02": (8, {"build_base": MOUNTAINS | HILLS | PLAINS}),
    "R03": (8, {"credits": 4, "mixers": 1, "rotate": 2}),
    "R04": (8, {"build_conduit": UP_TO_4}),
    "R05": (8, {"vp": 4, "energy": 5}),
    "R06": (9, {"vp": 3, "credits": 2, "machines": 2}),
    "R07": (9, {"vp": 8, "rotate": 1}),
    "R08": (9, {"vp": 5, "excavators": 1, "drops_wait": 3}),
    "R09": (9, {"energy": 3, "build_powerhouse": POWERHOUSES}),
    "R10": (9, {"build_elevation": OWN_DAMS, "drops_flow": 2}),
    "R11": (10, {"build_conduit": UP_TO_5}),
    "R12": (10, {"vp": 7, "credits": 3}),
    "R13": (10, {"vp": 8, "drops_flow": 1}),
    "R14": (10, {"vp": 6, "rotate": 2, "drops_wait": 2}),
    "R15": (10, {"vp": 2, "machines": 3}),
    "N1": (13, {"vp": 7, "rotate": 4}),
    "N2": (13, {"vp": 6, "machines": 4}),
    "N3": (14, {"vp": 8, "credits": 8}),
    "N4": (14, {"vp": 8, "energy": 6}),
    "N5": (15, {"vp": 12}),
    "N6": (15, {"vp": 9, "drops_flow": 3}),
}


def with_contract(contract, energy):
    place = {"face_up": contract} if contract.startswith("N") else {"hand": contract}
    return producing(energy, wheel=STEP_COUNTER, **place)


def test_there_are_55_contracts():
    assert list(CONTRACTS) == list(IDS.contracts.values())
    assert len(CONTRACTS) == 55


@pytest.mark.parametrize("contract", CONTRACTS)
def test_a_contract_pays_exactly_its_reward(contract):
    need, reward = CONTRACTS[contract]
    game = with_contract(contract, need)
    assert game.usa.energy == need
    game.mark()
    assert take_reward(game.play(f"fulfil {contract}"), "usa") == reward
    assert (game.usa.fulfilled, game.usa.hand) == ({contract}, set())
    assert contract not in game.face_up
    assert [rival.changes for rival in game.players[1:]] == [{}, {}, {}]


@pytest.mark.parametrize("contract", CONTRACTS)
def test_a_contract_needs_its_full_energy(contract):
    need, _ = CONTRACTS[contract]
    game = with_contract(contract, need - 1)
    assert (game.usa.energy, game.choices()) == (need - 1, set())
