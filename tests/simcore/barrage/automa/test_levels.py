"""What each level adds (A2): company abilities and tile effects (A10), and officers (A11)."""

import pytest

from evenkeel.simcore.barrage.pending import Step
from evenkeel.simcore.barrage.terms import Source

from ..positions import Seat
from .helpers import SYSTEM, forced_moves, next_turn, reward, step, table, tile_actions, turn

THREE_POWERHOUSES = f"{SYSTEM}, P11_0, P12_0"


@pytest.mark.parametrize(("level", "energy"), [("easy", 6), ("medium", 7), ("hard", 10), ("very-hard", 10)])
def test_a2_the_production_bonus_comes_at_medium_and_the_ability_at_hard(level, energy):
    game = table(level, actions=5, italy=Seat(THREE_POWERHOUSES), face_up="G01 G02 Y11 Y12 R01 R03")
    turn(game)
    assert game.italy.energy == energy
    assert game.italy.fulfilled == {"G02" if level == "easy" else "Y12"}


@pytest.mark.parametrize(("level", "income"), [("easy", 0), ("medium", 3)])
def test_a2_5_income_is_paid_on_uncovering_and_each_round_from_medium(level, income):
    game = table(level, germany=Seat("B9L 1:1"))
    turn(game)
    assert game.germany.vp_from(Source.INCOME) == income
    assert game.next_round().germany.vp_from(Source.INCOME) == 2 * income


@pytest.mark.parametrize(("level", "vp"), [("medium", 0), ("hard", 3)])
def test_a2_6_an_advanced_tile_builds_at_every_level_and_has_its_effect_from_hard(level, vp):
    game = table(level, italy=Seat(tiles="wild_3"))
    assert turn(game)[1] == "build base B1L with wild_3"
    assert game.italy.vp_from(Source.ADVANCED_TILES) == vp


@pytest.mark.parametrize(("level", "headstream", "energy"), [("medium", "HA", 0), ("hard", "HB", 1)])
def test_a10_1_the_usa_prefers_drops_that_pass_its_powerhouses(level, headstream, energy):
    game = table(level, usa=Seat("B8L, B9L, P5_0, P11_0, P12_0"))
    assert (step(game, Step.DROPS_FLOW, 1), game.usa.energy) == ([f"drop {headstream}"], energy)


def test_a10_1_germany_produces_again_and_meets_the_refilled_display():
    seat = Seat("B5L 1:1, C5L, P8_0, B9L 1:1, C9R, P12_0, P11_0")
    game = table("hard", actions=5, germany=seat, face_up="G12 G13", green_pile="G10")
    assert turn(game)[1:] == ["produce 1 from B5L via C5L", "fulfil G13", "produce 1 from B9L via C9R", "fulfil G10"]
    assert game.germany.energy == 4 + 3


@pytest.mark.parametrize(("level", "fulfilled"), [("medium", set()), ("hard", {"R12"})])
def test_a10_1_france_counts_contracts_as_three_lower(level, fulfilled):
    game = table(level, actions=12, france=Seat(THREE_POWERHOUSES), face_up="R01 R12")
    turn(game)
    assert game.france.fulfilled == fulfilled


@pytest.mark.parametrize(("level", "moves"), [("medium", []), ("hard", ["build base B1L with base_3", "pay nothing"])])
def test_a10_2_and_a10_3_a_discount_makes_a_build_possible_and_a_free_one_takes_no_engineer(level, moves):
    game = table(level, italy=Seat(tiles="base_3", excavators=0))
    assert [move for move in turn(game) if move.startswith(("build", "pay"))] == moves
    assert game.italy.engineers == (12 if moves else 11)


def test_a10_3_with_no_engineer_it_passes_whatever_the_option_says():
    game = table("hard", italy=Seat(tiles="base_3", engineers=0), changes={"options.act_with_no_engineers": True})
    assert turn(game) == ["pass"]


@pytest.mark.parametrize(
    ("level", "moves"), [("medium", "C9L with conduit_2; pay 2"), ("hard", "C9R with conduit_2; pay 5")]
)
def test_a10_4_with_the_cost_cap_it_prefers_a_conduit_of_three_or_more(level, moves):
    game = table(level, actions=19, criteria=9, neutral="B9L 3:0", italy=Seat(tiles="conduit_2", excavators=5))
    assert "; ".join(turn(game)[1:]) == f"build conduit {moves} excavators"


def test_a10_5_the_production_of_a_tile_is_made_even_when_it_wants_no_energy():
    game = table("hard", actions=20, italy=Seat(SYSTEM, tiles="powerhouse_2", energy=30))
    assert turn(game)[3] == "produce 2 from B5L via C5L"
    assert game.italy.energy >= 30 + 6 + 2 + 1


@pytest.mark.parametrize(("level", "site"), [("medium", "B1L"), ("hard", "B1U")])
def test_a10_6_without_a_site_fee_it_takes_the_red_site(level, site):
    game = table(level, italy=Seat(tiles="wild_1"))
    assert (turn(game)[1], game.italy.changes.get("vp")) == (f"build base {site} with wild_1", None)


def test_a10_7_it_pays_the_usual_kind_first():
    assert turn(table("hard", italy=Seat(tiles="wild_2", excavators=2)))[2] == "pay 2 excavators, 3 mixers"
    assert turn(table("hard", actions=20, italy=Seat(tiles="wild_2", mixers=1)))[2] == "pay 1 excavator, 1 mixer"


def test_a8_7_the_energy_of_a_tile_fulfils_only_a_private_contract():
    changes = {"contracts.national.N1.need": 10}
    game = table("hard", actions=19, italy=Seat(tiles="conduit_3"), face_up="N1 R07 R01", changes=changes)
    assert turn(game)[1:] == ["build conduit C1L with conduit_3", "pay 10 excavators", "fulfil R07"]


def test_a11_1_wilhelm_builds_as_high_as_he_can_unless_it_completes_a_system():
    assert turn(table("very-hard", criteria=7, italy=Seat(officer="wilhelm")))[1:] == [
        "build base B1L",
        "pay 3 excavators",
    ]
    assert reward(table("very-hard", criteria=7, italy=Seat(officer="wilhelm")), "Y06") == ["free base B5L"]
    assert turn(table("very-hard", italy=Seat("C9L, P11_0", officer="wilhelm")))[1] == "build base B9L"


def test_a11_2_graziano_raises_a_dam_in_place_of_any_build_if_he_can():
    game = table("very-hard", actions=4, italy=Seat("B9L", officer="graziano"))
    assert turn(game) == ["action 2: build elevation", "build elevation B9L", "pay 2 mixers"]
    assert game.italy.engineers == 10
    assert tile_actions(turn(table("very-hard", actions=4, italy=Seat("B9L", officer="graziano", mixers=1)))) == [
        "build base"
    ]


@pytest.mark.parametrize(("pieces", "drops", "energy"), [("B8L 3:3, C8R, P9_0", 1, 4), ("B8L 3:3, C8L, P11_0", 3, 9)])
def test_a11_3_viktor_sends_one_drop_through_a_small_conduit(pieces, drops, energy):
    game = table("very-hard", actions=5, italy=Seat(pieces, officer="viktor"), face_up="G01 G02 Y11 Y12 R01 R03")
    assert (turn(game)[1].split()[1], game.italy.energy) == (str(drops), energy)


@pytest.mark.parametrize(
    ("excavators", "mixers", "payment"),
    [(10, 10, "5 mixers"), (11, 10, "10 excavators"), (9, 5, "5 mixers"), (10, 0, "10 excavators")],
)
def test_a11_4_jill_pays_for_a_conduit_in_the_kind_that_she_has_more_of(excavators, mixers, payment):
    game = table("very-hard", actions=19, italy=Seat(officer="jill", excavators=excavators, mixers=mixers))
    assert turn(game)[1:] == ["build conduit C1L", f"pay {payment}"]


def test_a11_4_jill_takes_mixers():
    assert reward(table("very-hard", italy=Seat(officer="jill", excavators=0)), "G02") == ["gain 2 mixers"]


@pytest.mark.parametrize(
    ("excavators", "moves", "vp"),
    [
        (5, "B1L; pay 5 excavators", 10),
        (4, "B1L; pay 4 excavators, 3 credits", 7),
        (3, "B5L; pay 3 excavators, 3 credits", 7),
    ],
)
def test_a11_5_solomon_replaces_one_machine_that_he_lacks(excavators, moves, vp):
    game = table("very-hard", italy=Seat(officer="solomon", excavators=excavators))
    assert ("; ".join(turn(game)[1:]), game.italy.vp) == (f"build base {moves}", vp)


@pytest.mark.parametrize(
    ("wheel", "ending"),
    [
        ({1: "wild_3"}, "B1L"),
        ({1: "base", 2: "conduit_3"}, "B1L copying base"),
        ({1: "base", 2: "wild_2", 3: "base_2", 4: "base_1"}, "B1L copying base_2"),
    ],
)
def test_a11_6_anton_copies_only_when_no_other_tile_will_do(wheel, ending):
    assert turn(table("very-hard", italy=Seat(officer="anton", wheel=wheel)))[1] == f"build base {ending}"


def steered(tile, seat, **details):
    """The USA's first turn of a round against Mahiri, with this action tile and criteria tile 1."""
    game = table("very-hard", italy=Seat(officer="mahiri"), usa=seat, **details)
    game.state.deck.pile = 1 << tile - 1
    return game.turn_of("usa")


def test_a11_7_the_tile_picks_a_first_build_which_the_player_pays_for_as_usual():
    game = steered(10, Seat(excavators=6))
    assert forced_moves(game) == ["action 3: build conduit", "build conduit C2L", "pay 6 excavators"]
    assert (game.usa.changes, game.usa.constructions) == ({"engineers": -1, "excavators": -6}, 1)
    assert len(game.legal()) > 10
    assert game.state.deck.actions == 9
    assert (game.next_round().mover, game.state.is_steered) == ("usa", True)


def test_a11_7_the_player_picks_the_space_and_the_criteria_pick_the_place():
    game = steered(5, Seat(f"{SYSTEM}, C5R, P10_0"))
    assert game.legal() == {f"turbine_{row}_{side}" for row in ("plus2", "zero", "minus2") for side in "LR"}
    assert game.play("turbine_zero_L").legal() == {"produce 2 from B5L via C5R"}
    game = steered(5, Seat("B9L", credits=2))
    assert forced_moves(game) == ["water_wait_L", "drop HB", "decline"]


def test_a11_7_the_drops_that_the_action_earns_are_the_players_to_place():
    anywhere = {"drop HA", "drop HB", "drop HC", "drop HD", "decline"}
    contract = steered(5, Seat(SYSTEM, hand="G05")).play("turbine_zero_L", "produce 2 from B5L via C5L", "fulfil G05")
    income = steered(5, Seat("B1L 3:3, B2L 2:2")).play(
        "action 3: build elevation", "build elevation B2L", "pay 4 mixers"
    )
    assert contract.legal() == income.legal() == anywhere


def test_a11_7_what_the_player_cannot_pay_for_is_passed_over():
    poor = {"excavators": 0, "mixers": 0}
    patents = "wild_1 powerhouse_1 base_1"
    assert steered(15, Seat(credits=5, **poor), patents=patents).legal() == {"patent_2"}
    assert steered(15, Seat(credits=4, **poor), patents=patents).legal() == {"bank 1"}
    assert steered(3, Seat(credits=0)).legal() == {"contract_one_L"}


def test_a11_7_only_mahiri_steers_and_she_copies_nobody():
    game = table("very-hard", italy=Seat(officer="jill"), usa=Seat()).turn_of("usa")
    assert (len(game.legal()) > 10, game.state.deck.actions) == (True, 0)
    game = table("very-hard", italy=Seat(officer="mahiri"), copyable="wilhelm")
    assert next_turn(game) == ["action 3: build base", "build base B1L", "pay 5 excavators"]
