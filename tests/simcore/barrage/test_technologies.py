"""The patent office (B6.8) and the advanced technologies (B13)."""

import pytest

from .positions import IDS, Seat, position

BASIC_TILES = {"base", "elevation", "conduit", "powerhouse"}


def test_bc45_the_patent_office():
    game = position(
        italy=Seat(credits=6, wheel={1: "base"}),
        france=Seat(credits=4),
        acting="france",
        patents="base_1 conduit_1 wild_1",
    )
    offers = [game.patents]
    game.play("patent_2")
    assert game.italy.changes == {"engineers": -2, "credits": -5}
    assert game.italy.tiles == {"elevation", "conduit", "powerhouse", "conduit_1"}
    assert game.italy.wheel == {1: "base"}
    assert (game.mover, game.legal("patent")) == ("france", set())
    assert game.play("bank 1", "bank 4", "bank 1").legal("patent") == {"patent_1", "patent_3"}
    assert game.patents == ["base_1", None, "wild_1"]

    offers += [game.next_round().patents for _ in range(4)]
    assert ["".join(tile[-1] for tile in offer) for offer in offers] == ["111", "112", "222", "233", "333"]
    assert set(offers[1][:2]) == {"elevation_1", "powerhouse_1"}
    assert sorted(tile for offer in offers for tile in offer) == sorted(IDS.advanced_tiles.values())


@pytest.mark.parametrize("tile", IDS.advanced_tiles.values())
def test_a_tile_builds_the_structure_that_it_shows(tile):
    game = position(usa=Seat("B9L", tiles=tile))
    structures = {text.split()[1] for text in game.legal("build") if text.endswith(f"with {tile}")}
    assert structures == (BASIC_TILES if tile.startswith("wild") else {tile[:-2]})


def test_bc46a_base_1_wets_each_own_empty_dam():
    game = position(italy=Seat("B3L 2:0, B7L 2:1", tiles="base_1"), neutral="B9L 3:0")
    game.play("build base B8L with base_1", "pay 3 excavators")
    assert game.dams == "B3L 2:1, B7L 2:1, B8L 1:1, B9L 3:0"


def test_bc46b_elevation_1_turns_the_wheel():
    wheel = {1: "base", 2: "conduit, 2 excavators", 5: "powerhouse, 3 mixers"}
    game = position(france=Seat("B1L 3:0, B9L 1:0", tiles="elevation_1", wheel=wheel))
    game.play("build elevation B9L with elevation_1", "pay 2 mixers")
    assert game.france.wheel == {4: "elevation_1, 2 mixers", 5: "base"}
    assert game.france.changes == {"engineers": -1, "excavators": 2, "mixers": 3 - 2}


def test_elevation_1_comes_straight_back_with_the_fifth_elevation():
    game = position(france=Seat("B1L 3:0, B2L 3:0, B9L 1:0", tiles="elevation_1"))
    game.play("build elevation B9L with elevation_1", "pay 2 mixers")
    assert (game.france.wheel, game.france.changes) == ({}, {"engineers": -1, "vp": 7})
    assert "elevation_1" in game.france.tiles


def test_bc46c_conduit_1_pays_credits():
    game = position(usa=Seat(credits=0, tiles="conduit_1"))
    game.play("build conduit C5R with conduit_1", "pay 8 excavators")
    assert (game.usa.credits, game.usa.wheel) == (8, {1: "conduit_1, 8 excavators"})


def test_bc46d_wild_1_waives_the_site_fee_only():
    def germany_with(credits):
        germany = Seat(credits=credits, constructions=3, tiles="wild_1")
        return position(germany=germany, round=5, objective="red_sites")

    assert germany_with(credits=2).legal("build") == set()
    game = germany_with(credits=3).play("build powerhouse P10_1 with wild_1", "pay 2 mixers")
    assert game.germany.changes == {"engineers": -3, "credits": -3, "mixers": -2}
    game.final_scoring()
    assert game.germany.stats.objective_count == 1


def test_bc47a_the_energy_of_base_2_is_no_production():
    game = position(italy=Seat("P5_0, P6_0, P7_0, B1L, B2L", "viktor", hand="G10 G13", tiles="base_2"))
    game.play("build base B9L with base_2", "pay 3 excavators")
    assert (game.italy.energy, game.choices()) == (3, {"fulfil G10", "decline"})


@pytest.mark.parametrize(
    ("before", "officer", "mixers", "after"),
    [("B5L 1:0", None, 3, "B5L 2:2"), ("B2L 2:1", None, 4, "B2L 3:3"), ("B2L 2:1", "graziano", 4, "B2L 3:4")],
)
def test_bc47b_elevation_2_fills_the_dam(before, officer, mixers, after):
    game = position(italy=Seat(f"{before}, B9U 1:0", officer, tiles="elevation_2"), neutral="B2U 1:1")
    game.play(f"build elevation {before[:3]} with elevation_2", f"pay {mixers} mixers")
    assert game.dams == f"B2U 1:1, {after}, B9U 1:0"


@pytest.mark.parametrize(("site", "excavators"), [("C9L", 2), ("C8R", 4), ("C2L", 5), ("C1R", 5), ("C1L", 5)])
def test_bc47c_conduit_2_caps_the_cost(site, excavators):
    game = position(usa=Seat(excavators=excavators, tiles="conduit_2"))
    assert game.play(f"build conduit {site} with conduit_2").choices() == {f"pay {excavators} excavators"}


def test_bc47d_wild_2_takes_either_machine():
    game = position(usa=Seat(excavators=2, mixers=3, tiles="wild_2"))
    ways = game.fork().play("build powerhouse P5_0 with wild_2").choices()
    assert ways == {"pay 2 excavators", "pay 1 excavator, 1 mixer", "pay 2 mixers"}
    assert "build conduit C2L with wild_2" not in game.legal()
    assert game.play("build base B2L with wild_2").choices() == {"pay 2 excavators, 3 mixers"}
    assert game.play("pay 2 excavators, 3 mixers").usa.wheel == {1: "wild_2, 2 excavators, 3 mixers"}
    game.play("workshop_3_L", "workshop_2_L")
    assert (game.usa.excavators, game.usa.mixers) == (2, 3)


def bc48(dam):
    turbines = " ".join(space for space in IDS.spaces.values() if space.startswith("turbine"))
    italy = Seat("P5_0, P9_0, C6L", hand="R12", tiles="powerhouse_2")
    game = position(italy=italy, neutral=dam, occupied=turbines)
    return game.play("build powerhouse P11_0 with powerhouse_2", "pay 4 mixers")


def test_bc48a_the_production_of_powerhouse_2():
    game = bc48("B6L 2:2").play("produce 2 from B6L via C6L")
    assert game.italy.changes == {"engineers": -1, "mixers": -4, "energy": 14}
    assert (game.choices(), game.dams) == ({"fulfil R12", "decline"}, "B6L 2:0")


def test_bc48b_the_production_may_be_declined():
    game = bc48("B6L 2:2").play("decline")
    assert game.italy.changes == {"engineers": -1, "mixers": -4}
    assert (game.choices(), game.dams, game.italy.built) == (set(), "B6L 2:2", [0, 0, 1, 3])


def test_bc48c_an_impossible_production_is_lost():
    game = bc48("B6L 2:0")
    assert game.italy.changes == {"engineers": -1, "mixers": -4}
    assert (game.choices(), game.italy.built) == (set(), [0, 0, 1, 3])


def test_the_production_of_powerhouse_2_leads_to_germanys_second():
    game = position(germany=Seat("P5_0, P9_0, C6L, C9L, B6L 1:1", tiles="powerhouse_2"), neutral="B9L 3:0")
    game.play("build powerhouse P11_0 with powerhouse_2", "pay 4 mixers", "produce 1 from B6L via C6L")
    assert game.play("produce 1 from B9L via C9L").germany.energy == (4 + 2 + 1) + 1


def test_bc49a_elevation_3_counts_raised_dams():
    game = position(usa=Seat("B1L 3:0, B2L 1:0, B9L 1:0", tiles="elevation_3"))
    assert game.play("build elevation B9L with elevation_3", "pay 2 mixers").usa.changes["vp"] == 6


def test_bc49b_powerhouse_3_counts_powerhouses():
    game = position(france=Seat("P5_0, P6_0", tiles="powerhouse_3"))
    assert game.play("build powerhouse P7_0 with powerhouse_3", "pay 4 mixers").france.changes["vp"] == 9


def test_bc49c_wild_3_counts_advanced_tiles():
    game = position(usa=Seat(officer="anton", tiles="base_2 wild_3", wheel={1: "conduit_1"}))
    assert game.play("build powerhouse P5_0 with wild_3", "pay 2 mixers").usa.changes["vp"] == 9


def test_bc49d_the_energy_of_conduit_3_is_no_production():
    germany = Seat("P5_0, P9_0, P12_0, B4L 1:1", hand="R01 R07", tiles="conduit_3")
    game = position(germany=germany, usa=Seat("C4R"), neutral="B6L 2:2")
    assert "turbine_zero_L" in game.legal()
    game.play("build conduit C6L with conduit_3", "pay 8 excavators")
    assert (game.germany.energy, game.choices()) == (8, {"fulfil R01", "decline"})
    assert (game.play("fulfil R01").choices(), game.dams) == (set(), "B4L 1:1, B6L 2:2")


def test_an_income_comes_before_the_tiles_effect():
    game = position(france=Seat("B1L", hand="G03", tiles="base_2"))
    game.play("build base B9L with base_2", "pay 3 excavators")
    assert (game.france.energy, game.choices()) == (0, {"gain 1 excavator", "gain 1 mixer"})
    assert game.play("gain 1 mixer").choices() == {"fulfil G03", "decline"}


def bc50(engineers, act_with_no_engineers=False, mixers=2, wheel=None):
    usa = Seat(
        engineers=engineers,
        mixers=mixers,
        excavators=0,
        credits=3,
        tiles="powerhouse_1 base_3",
        wheel=wheel or {},
    )
    changes = {"options.act_with_no_engineers": act_with_no_engineers}
    return position(usa=usa, italy=Seat(), acting="italy", changes=changes)


def test_bc50a_building_without_engineers():
    game = bc50(engineers=1).play("build powerhouse P9_0 with powerhouse_1", "pay 2 mixers")
    assert (game.mover, game.usa.changes) == ("italy", {"mixers": -2})
    game.play("bank 1", "build base B1U with base_3", "pay nothing")
    assert (game.mover, game.usa.changes) == ("italy", {"mixers": -2, "credits": -3})
    assert game.usa.wheel == {1: "base_3", 2: "powerhouse_1, 2 mixers"}
    assert game.usa.constructions == 0


def test_bc50b_by_default_a_player_with_no_engineer_must_pass():
    assert bc50(engineers=0).legal() == {"pass"}


def test_bc50c_the_published_reading_lets_it_build_or_pass():
    game = bc50(engineers=0, act_with_no_engineers=True)
    assert {text.split()[-1] for text in game.legal()} == {"powerhouse_1", "base_3", "pass"}
    assert game.fork().play("build base B1U with base_3", "pay nothing").dams == "B1U 1:0"
    assert game.play("pass", "bank 1").mover == "italy"


def test_bc50d_with_nothing_to_build_it_passes():
    assert bc50(engineers=0, act_with_no_engineers=True, mixers=1, wheel={3: "base_3"}).legal() == {"pass"}


def test_an_engineer_free_tile_needs_no_construction_space():
    game = position(usa=Seat(constructions=4, credits=0, tiles="powerhouse_1 base_3"))
    assert {text.split()[-1] for text in game.legal("build")} == {"powerhouse_1", "base_3"}
    assert game.sites("build base", "with base_3") == {f"B{basin}L" for basin in range(1, 11)}
