"""Incomes (B10). The rewards of contracts are in `test_contracts.py`."""

import pytest

from evenkeel.simcore.barrage.pending import Step
from evenkeel.simcore.barrage.terms import Source

from .positions import COMPANIES, STEP_COUNTER, Seat, first, position, take_reward


def test_bc27_uncovering_an_income():
    game = position(germany=Seat("B1L, B2L, B3L", tiles="wild_2"), round=2)
    game.play("build base B8L", "pay 3 excavators")
    assert game.choices() == {"gain 2 excavators", "gain 1 excavator, 1 mixer", "gain 2 mixers"}
    assert game.play("gain 2 mixers").germany.changes == {"engineers": -1, "excavators": -3, "mixers": 2}

    game.phase_5().mark()
    assert game.play("gain 2 mixers").germany.changes == {"vp": 3, "mixers": 2}
    game.turn_of("germany").mark()
    game.play("build base B9L with wild_2", "pay 3 excavators")
    assert game.germany.changes == {"engineers": -1, "excavators": -3, "vp": 7}

    for round_number in (4, 5):
        game.phase_5().mark()
        assert game.play("gain 2 mixers").germany.changes == {"vp": 10, "mixers": 2}
        assert game.state.round == round_number
    game.final_scoring()
    assert game.legal() == set()
    assert game.germany.vp_from(Source.INCOME) == 3 + 7 + 10 + 10


TWO_OF_EACH = {
    "usa": {"vp": 3, "machines": 1, "rotate": 1},
    "germany": {"vp": 3, "credits": 3, "rotate": 1},
    "italy": {"credits": 3, "machines": 1, "rotate": 1},
    "france": {"vp": 3, "credits": 3, "machines": 1},
}
FOUR_OF_EACH = {
    "usa": {"vp": 7, "credits": 6, "machines": 1, "rotate": 2, "drops_flow": 2},
    "germany": {"vp": 7, "credits": 3, "machines": 2, "energy": 2, "rotate": 1, "drops_flow": 2},
    "italy": {"vp": 7, "credits": 6, "machines": 1, "energy": 4, "rotate": 1},
    "france": {"vp": 5, "credits": 3, "machines": 2, "energy": 4, "rotate": 2},
}
CONDUITS = "C2L, C3L, C4L, C5L, C6L"


@pytest.mark.parametrize("powerhouses", ["", "P5_0, P6_0, P7_0, P9_0"], ids=["none", "four"])
@pytest.mark.parametrize("each", range(6))
@pytest.mark.parametrize("company", COMPANIES)
def test_bc28_the_four_boards(company, each, powerhouses):
    dams = first(each, "B2L 2:0, B3L 2:0, B4L 2:0, B5L 2:0, B6L 2:0")
    seat = Seat(f"{dams}, {first(each, CONDUITS)}, {powerhouses}", wheel=STEP_COUNTER)
    game = position(**{company: seat}, round=2, phase=1)
    two, four = TWO_OF_EACH[company], FOUR_OF_EACH[company]
    five = four | {"vp": four["vp"] + 3 * 7}
    assert take_reward(game, company) == [{}, {}, two, two, four, five][each]


# B10.4, row by row: BC28 only sees the three rows added up.
SECOND_AND_FOURTH = {
    ("usa", "base"): ({"rotate": 1}, {"credits": 6}),
    ("usa", "elevation"): ({"machines": 1}, {"vp": 2, "drops_flow": 2}),
    ("usa", "conduit"): ({"vp": 3}, {"vp": 2, "rotate": 1}),
    ("germany", "base"): ({"vp": 3}, {"machines": 2}),
    ("germany", "elevation"): ({"credits": 3}, {"vp": 2, "energy": 2}),
    ("germany", "conduit"): ({"rotate": 1}, {"vp": 2, "drops_flow": 2}),
    ("italy", "base"): ({"credits": 3}, {"vp": 5}),
    ("italy", "elevation"): ({"rotate": 1}, {"energy": 4}),
    ("italy", "conduit"): ({"machines": 1}, {"vp": 2, "credits": 3}),
    ("france", "base"): ({"machines": 1}, {"rotate": 2}),
    ("france", "elevation"): ({"vp": 3}, {"vp": 2, "machines": 1}),
    ("france", "conduit"): ({"credits": 3}, {"energy": 4}),
}


@pytest.mark.parametrize(("company", "row"), SECOND_AND_FOURTH)
def test_each_piece_pays_the_income_that_it_uncovers_and_no_other(company, row):
    second, fourth = SECOND_AND_FOURTH[company, row]
    for built, income in enumerate([{}, second, {}, fourth, {"vp": 7}]):
        pieces, site, payment, machines = {
            "base": (first(built, "B2L, B3L, B4L, B5L"), "B9L", 3, "excavators"),
            "elevation": (first(built, "B2L 2:0, B3L 2:0, B4L 2:0, B5L 2:0") + ", B9L", "B9L", 2, "mixers"),
            "conduit": (first(built, CONDUITS), "C9L", 2, "excavators"),
        }[row]
        game = position(**{company: Seat(pieces)}).play(f"build {row} {site}", f"pay {payment} {machines}")
        assert take_reward(game, company) == income | {"engineers": -1, machines: -payment}


def test_bc29_income_drops_and_income_energy():
    game = position(
        germany=Seat("B5U 1:0, C1L, C1R, C3L, C3R"),
        italy=Seat(),
        usa=Seat("B2U 3:2, B7L 3:0"),
        france=Seat("C4L, C4R, C6L, C6R", hand="G03"),
        neutral="B5L 2:2, B9L 3:2",
        headstream_tiles="5 1 2 3",
        round=3,
        phase=1,
    )
    assert game.mover == "usa"
    game.play("gain 1 mixer", "drop HB", "drop HB")
    assert game.mover == "germany"
    game.play("drop HB")
    assert game.waiting == {}
    game.play("decline")
    assert game.dams == "B2U 3:3, B5U 1:1, B5L 2:2, B7L 3:0, B9L 3:3"
    assert game.waiting["HB"] == 2
    assert (game.step, game.france.energy, game.france.hand) == (Step.ACTION, 4, {"G03"})
    game.mark()
    assert game.phase_4().france.changes == {"credits": 3, "vp": 6}  # It leads the track, with 4.
