"""External works (L5)."""

import pytest

from evenkeel.simcore.barrage.terms import Source

from ..positions import IDS, STEP_COUNTER, Seat, take_reward
from .helpers import table

PLAINS = {"B8U", "B8L", "B9U", "B9L", "B10U", "B10L"}
POWERHOUSES = set(IDS.sites[3].values())
CONDUITS_BUT_THE_FIVES = set(IDS.sites[2].values()) - {"C1L", "C2R", "C4R"}
# Each work's excavators and mixers, and what it gives a player with a dam on B1L, no contract and no patent on offer.
WORKS = {
    "A1": (1, 0, {"credits": 3}),
    "A2": (0, 1, {"credits": 3, "rotate": 2}),
    "A3": (0, 2, {"vp": 4, "build_base": PLAINS}),
    "A4": (1, 1, {"credits": 2, "build_powerhouse": POWERHOUSES}),
    "A5": (2, 0, {"credits": 4}),
    "B1": (2, 1, {"credits": 5, "energy": 6}),
    "B2": (0, 4, {"vp": 2, "build_elevation": {"B1L"}}),
    "B3": (0, 3, {"vp": 3, "credits": 3, "build_conduit": CONDUITS_BUT_THE_FIVES}),
    "B4": (3, 0, {"vp": 5, "energy": 6}),
    "B5": (4, 0, {"vp": 4, "drops_wait": 2, "rotate": 2}),
    "C1": (2, 4, {"vp": 8, "rotate": 3}),
    "C2": (0, 5, {"vp": 10, "drops_flow": 1}),
    "C3": (6, 0, {"vp": 5}),
    "C4": (3, 2, {"vp": 6, "drops_flow": 2}),
    "C5": (5, 0, {"vp": 6, "mixers": 3}),
}


@pytest.mark.parametrize("work", WORKS)
def test_a_work_takes_its_machines_for_good_and_gives_its_reward(work):
    excavators, mixers, reward = WORKS[work]
    for short in ({"excavators": excavators - 1}, {"mixers": mixers - 1}, {"engineers": 1}):
        assert min(short.values()) < 0 or not table(usa=Seat(**short), works=work).legal("work ")
    seat = Seat("B1L", excavators=excavators, mixers=mixers, engineers=2, wheel=STEP_COUNTER)
    game = table({"game.patent_offers": 0}, usa=seat, works=work).play(f"work {work}")
    paid = {"engineers": -2, "excavators": -excavators, "mixers": reward.get("mixers", 0) - mixers}
    assert take_reward(game, "usa") == {part: amount for part, amount in (reward | paid).items() if amount}
    assert list(game.usa.wheel.values()) == ["base"]
    assert (game.usa.works, game.usa.vp_from(Source.EXTERNAL_WORKS)) == ({work}, reward.get("vp", 0))


@pytest.mark.parametrize(
    ("work", "within", "energy"),
    [("A1", "G13", 0), ("B1", "G13 Y01 Y09", 6), ("C3", "G13 Y01 Y09 Y11 R12", 0), ("B4", "", 6)],
)
def test_a_work_may_fulfil_one_contract_in_hand_without_any_ability(work, within, energy):
    seat = Seat("P5_0, P6_0, P7_0", "simone", hand="G13 Y01 Y09 Y11 R12")
    game = table({"contracts.national.N5.need": 1}, france=seat, works=work, face_up="N5").play(f"work {work}")
    assert game.france.energy == energy
    assert game.choices() == ({"decline", *(f"fulfil {contract}" for contract in within.split())} if within else set())
    if within:
        assert (game.play("fulfil G13").choices(), game.france.vp_from(Source.CONTRACTS)) == (set(), 5)


def test_a5_takes_a_patent_that_is_not_replaced():
    game = table(usa=Seat(), works="A5", patents="base_1 building_1 wild_1").play("patent_1", "work A5")
    assert game.choices() == {"patent building_1", "patent wild_1"}
    assert game.play("patent wild_1").usa.changes == {"engineers": -2 - 2, "credits": 4 - 5, "excavators": -2}
    assert (game.patents, game.legal("patent")) == ([None, "building_1", None], {"patent_2"})
    assert {"base_1", "wild_1"} <= game.usa.tiles


@pytest.mark.parametrize(("second", "dams"), [("B1L", "B1L 3:0, B9L 1:0"), ("B9L", "B1L 2:0, B9L 2:0")])
def test_b2_raises_one_dam_or_two_and_uncovers_income(second, dams):
    game = table(germany=Seat("B1L, B9L"), works="B2").play("work B2", "free elevation B1L", f"free elevation {second}")
    assert (game.dams, game.choices(), game.germany.wheel) == (dams, set(), {})
    assert game.germany.changes == {"engineers": -2, "mixers": -4, "vp": 2, "credits": 3}


def test_a_free_structure_owes_a_red_sites_fee_which_the_works_credits_can_pay():
    game = table(usa=Seat(credits=1), works="A4").play("work A4", "free powerhouse P5_1")
    assert game.usa.credits == 0


def test_the_slots_stay_empty_until_the_next_round_and_the_piles_come_in_order():
    game = table(usa=Seat(), works="A1 A2 A5")
    assert game.play("work A1", "work A2").legal("work ") == {"work A5"}
    shown = [game.next_round().works for _ in range(4)]
    assert ["".join(work[0] for work in works) for works in shown] == ["AAB", "BBB", "BCC", "CCC"]
    assert sorted(sum(shown, ["A1", "A2", "A5"])) == list(WORKS)
