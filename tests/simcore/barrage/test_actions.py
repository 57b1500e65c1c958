"""Turns and the shared action spaces (B3, B6)."""

import pytest

from evenkeel.simcore.barrage.pending import Step

from .positions import IDS, STEP_COUNTER, Seat, names_in, position, take_reward

# B6.1: the least players, the engineers and the fee on the left and on the right, the price, the effect.
ROWS = {
    "turbine_plus2": (2, (2, 0), (3, 3), 0, {"energy": 5 + 2}),
    "turbine_plus1": (4, (2, 0), (3, 3), 0, {"energy": 5 + 1}),
    "turbine_zero": (2, (2, 0), (3, 3), 0, {"energy": 5}),
    "turbine_minus1": (3, (2, 0), (3, 3), 0, {"energy": 5 - 1}),
    "turbine_minus2": (2, (1, 0), (2, 0), 0, {"energy": 5 - 2}),
    "water_wait": (2, (1, 0), (2, 3), 0, {"drops_wait": 2}),
    "water_flow": (2, (1, 0), (2, 3), 0, {"drops_flow": 1}),
    "workshop_1": (2, (1, 0), (2, 0), 0, {"rotate": 1}),
    "workshop_2": (3, (2, 0), (3, 3), 2, {"rotate": 2}),
    "workshop_3": (2, (2, 0), (3, 3), 5, {"rotate": 3}),
    "shop_excavator": (2, (1, 0), (1, 3), 2, {"excavators": 1}),
    "shop_either": (4, (1, 0), (2, 0), 4, {"machines": 1}),
    "shop_both": (2, (2, 0), (3, 3), 5, {"excavators": 1, "mixers": 1}),
    "contract_one": (2, (1, 0), (1, 3), 0, {"contracts": 1}),
    "contract_extra": (4, (1, 0), (1, 3), 0, {"contracts": 1}),
    "contract_two": (2, (2, 0), (3, 0), 1, {"contracts": 2}),
}
SPACES = {
    f"{row}_{side}": (players, engineers, fee + price, effect)
    for row, (players, left, right, price, effect) in ROWS.items()
    for side, (engineers, fee) in (("L", left), ("R", right))
}
PATENT_SPACES = {"patent_1", "patent_2", "patent_3"}


def italy_with(players=4, occupied="", **supply):
    """Italy could use any space: it has a production of 5 ready."""
    italy = Seat("B4L 1:1, C4R, P12_0", wheel=STEP_COUNTER, **supply)
    return position(italy=italy, players=players, occupied=occupied)


def test_bc02a_a_right_space_costs_its_fee_and_its_price():
    game = italy_with(players=3, credits=5).play("workshop_2_R")
    assert game.italy.changes == {"engineers": -3, "credits": -5}
    assert game.italy.wheel == {3: "base"}


def test_bc02b_fee_and_price_must_be_affordable_together():
    assert italy_with(players=3, credits=4).legal("workshop_2") == {"workshop_2_L"}


@pytest.mark.parametrize("row", ["workshop_2", "turbine_minus1"])
def test_bc02c_rows_closed_with_two_players(row):
    assert italy_with(players=2, credits=9).legal(row) == set()
    assert italy_with(players=3, credits=9).legal(row) == {f"{row}_L", f"{row}_R"}


@pytest.mark.parametrize("row", ["shop_either", "turbine_plus1", "contract_extra"])
def test_bc02d_rows_closed_with_three_players(row):
    assert italy_with(players=3, credits=9).legal(row) == set()
    assert italy_with(players=4, credits=9).legal(row) == {f"{row}_L", f"{row}_R"}


@pytest.mark.parametrize("machine", ["excavator", "mixer"])
def test_bc02e_a_machine_of_either_type(machine):
    game = italy_with(credits=4).play("shop_either_R", f"gain 1 {machine}")
    assert game.italy.changes == {"engineers": -2, "credits": -4, f"{machine}s": 1}


def test_bc02f_a_machine_of_each_type():
    game = italy_with(credits=8).play("shop_both_R")
    assert game.italy.changes == {"engineers": -3, "credits": -8, "excavators": 1, "mixers": 1}


def test_bc02g_a_space_cannot_be_taken_just_to_block_it():
    assert "shop_excavator_L" not in italy_with(credits=1).legal()


def test_bc02h_a_used_space_leaves_the_other_side_free():
    assert italy_with(credits=9, occupied="workshop_1_L").legal("workshop_1") == {"workshop_1_R"}
    assert italy_with(credits=9).play("workshop_1_L").legal("workshop_1") == {"workshop_1_R"}


def test_bc03_the_bank_and_passing():
    game = position(usa=Seat(engineers=3, credits=0), france=Seat(engineers=1), players=2, acting="france")
    turns = [
        ("usa", "bank 1"),
        ("france", "bank 1"),
        ("usa", "bank 1"),
        ("france", "pass"),
        ("usa", "bank 1"),
    ]
    for company, move in turns:
        assert game.mover == company
        if move == "pass":
            assert game.legal() == {"pass"}
        else:
            assert not game.legal() & {"pass", "bank 0"}
        game.play(move)
    assert (game.mover, game.legal()) == ("usa", {"pass"})
    game.play("pass")
    assert game.step == Step.WATER_FLOW
    assert game.usa.changes == {"engineers": -3, "credits": 3}
    assert game.france.changes == {"engineers": -1, "credits": 1}


def test_the_bank_takes_any_number_of_engineers_again_and_again():
    game = position(usa=Seat(engineers=5))
    assert game.legal("bank") == {"bank 1", "bank 2", "bank 3", "bank 4", "bank 5"}
    game.play("bank 3", "bank 2")
    assert game.usa.changes == {"engineers": -5, "credits": 5}


@pytest.mark.parametrize("space", SPACES)
def test_a_shared_space_does_what_its_row_says(space):
    players, engineers, credits, effect = SPACES[space]
    game = italy_with(players, engineers=engineers, credits=credits).play(space)
    while steps := {text for text in game.choices() if text.startswith(("produce", "take"))}:
        assert steps == game.choices()
        game.play(min(steps))
    result = take_reward(game, "italy") | {"contracts": len(game.italy.hand)}
    nothing = {"credits": 0, "contracts": 0}
    assert nothing | result == nothing | effect | {"engineers": -engineers, "credits": -credits}
    assert names_in(IDS.spaces, game.state.open_spaces ^ game.state.free_spaces) == {space}


@pytest.mark.parametrize("space", SPACES)
def test_a_shared_space_needs_all_its_engineers_and_credits(space):
    _, engineers, credits, _ = SPACES[space]
    assert space not in italy_with(engineers=engineers - 1).legal()
    assert credits == 0 or space not in italy_with(credits=credits - 1).legal()


@pytest.mark.parametrize(("players", "spaces"), [(2, 22), (3, 26), (4, 32)])
def test_b19_2_the_spaces_for_each_number_of_players(players, spaces):
    expected = {space for space, (least, *_) in SPACES.items() if least <= players}
    assert len(expected) == spaces
    assert italy_with(players).legal() & set(IDS.spaces.values()) == expected | PATENT_SPACES


@pytest.mark.parametrize(("slot", "tile"), [(1, "base_1"), (2, "conduit_1"), (3, "wild_1")])
def test_a_patent_space_sells_the_tile_in_its_slot(slot, tile):
    game = position(italy=Seat(credits=5), patents="base_1 conduit_1 wild_1").play(f"patent_{slot}")
    assert game.italy.changes == {"engineers": -2, "credits": -5}
    assert game.italy.tiles == {"base", "elevation", "conduit", "powerhouse", tile}
