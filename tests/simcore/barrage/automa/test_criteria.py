"""Choosing a site (A6), and each criterion (A7). Italy is the Automa, and the USA its rival."""

import pytest

from evenkeel.simcore.barrage.automa.terms import Criterion

from ..positions import Seat
from .helpers import kept, site_for, table

# The criterion; own pieces, rival pieces and neutral dams; the candidates; those kept, or None for all.
CASES = [
    ("dam_best_conduit", "C2L", "C3L, C3R", "", "B2L B3U B3L B4L", "B3U B3L"),
    ("dam_best_conduit", "C6L", "C3L", "", "B3L B6L", "B6L"),
    ("dam_best_conduit", "C3R", "C3L, C6L, C1L", "", "B3L B6L", None),
    ("dam_best_conduit", "", "", "", "B1L B9L", None),
    ("dam_own_powerhouse", "P5_0", "P6_0", "", "B1L B2L B3U B5L", "B1L B3U"),
    ("dam_red_space", "", "", "", "B1U B1L B9U", "B1U B9U"),
    ("dam_red_space", "", "", "", "B1L B9L", None),
    ("dam_below_powerhouse", "", "P5_0", "", "B2L B5U B5L B9L B8L", "B5U B5L B9L"),
    ("dam_below_powerhouse", "P5_0", "", "B5L 2:0", "B5U B9U", "B5U"),
    ("dam_below_powerhouse", "P6_0", "B10U", "", "B10L B1L", None),
    ("dam_below_powerhouse", "P6_0, B6L, B10L", "", "", "B6L B10L", "B6L"),
    ("dam_below_powerhouse", "P6_0, P7_0", "B6L", "", "B10L B1L", "B10L"),
    ("dam_leads_to_own_dam", "B6L", "B10L", "", "B2L B3L B4L", "B2L B3L"),
    ("dam_leads_to_own_dam", "", "B10L", "B8L 3:0", "B1L B2L B5U", "B1L"),
    ("conduit_highest", "", "", "", "C1L C2R C1R C2L", "C1L C2R"),
    ("conduit_second_highest", "", "", "", "C1L C2R C1R C2L", "C1R"),
    ("conduit_second_highest", "", "", "", "C2L C3R", None),
    ("conduit_dam_own_first", "B1L", "B3L", "B2L", "C1L C2L C3L C4L", "C1L"),
    ("conduit_dam_own_first", "B1L", "B3L", "B2L", "C2L C3L C4L", "C2L"),
    ("conduit_dam_own_first", "B1L", "B3L", "B2L", "C3L C4L", "C3L"),
    ("conduit_dam_rival_first", "B1L", "B3L", "B2L", "C1L C2L C3L C4L", "C3L"),
    ("conduit_dam_rival_first", "B1L", "B3L", "B2L", "C1L C2L C4L", "C2L"),
    ("conduit_dam_rival_first", "B1L", "B3L", "B2L", "C1L C4L", "C1L"),
    ("conduit_powerhouse_own_first", "P8_0", "P5_0", "", "C1L C1R C2L", "C1L"),
    ("conduit_powerhouse_own_first", "P8_0", "P5_0", "", "C1R C2L", "C1R"),
    ("conduit_powerhouse_rival_first", "P8_0", "P5_0", "", "C1L C1R C2L", "C1R"),
    ("conduit_powerhouse_rival_first", "P8_0", "P5_0", "", "C1L C2L", "C1L"),
    ("powerhouse_best_conduit", "C2L", "C1R", "", "P5_0 P5_1 P6_0 P7_0", "P5_0 P5_1"),
    ("powerhouse_best_conduit", "C6L", "C1R", "", "P5_0 P9_0", "P9_0"),
    ("powerhouse_own_dam", "B4L", "B1L", "B2L", "P5_0 P6_0 P7_0 P12_0", "P7_0 P12_0"),
    ("powerhouse_plains", "", "", "", "P7_0 P8_0 P12_0", "P8_0 P12_0"),
    ("powerhouse_basin_5", "", "", "", "P5_0 P6_0 P7_0", "P5_0"),
    ("powerhouse_basin_6", "", "", "", "P5_0 P6_0 P7_0", "P6_0"),
    ("powerhouse_basin_7", "", "", "", "P5_0 P6_0 P7_0", "P7_0"),
    ("powerhouse_basin_7", "", "", "", "P5_0 P6_0", None),
    ("powerhouse_feed_own", "B6L 1:1", "B10L", "", "P6_0 P7_0 P11_0", "P6_0"),
    ("powerhouse_feed_own", "B9L", "B10L", "B5L 2:2", "P5_0 P7_0 P11_0", "P5_0 P11_0"),
    ("powerhouse_starve_rival", "B6L", "B10L", "", "P6_0 P7_0 P11_0", "P11_0"),
    ("powerhouse_starve_rival", "B6L", "B10L", "", "P6_0 P7_0", "P6_0"),
    ("powerhouse_starve_rival", "", "B10L", "B6L", "P6_0 P7_0", None),
    ("base_completes_system", "P5_0, C2L", "C3L", "", "B1L B2L B3L", "B3L"),
    ("conduit_completes_system", "P5_0, P6_0, B1L", "B3L", "B2L", "C1L C1R C2L C3L", "C1R C2L"),
    ("powerhouse_completes_system", "C3R, C4L, B4L", "B3L, C1L", "B1L", "P5_0 P6_0 P7_0 P8_0", "P7_0 P8_0"),
    ("highest_area", "", "", "", "B1L B5L B9L", "B1L"),
    ("highest_area", "", "", "", "B5L B9L", "B5L"),
    ("worth_the_cap", "", "", "", "C6R C2L C1L", "C2L C1L"),
]


@pytest.mark.parametrize(("criterion", "own", "rival", "neutral", "candidates", "expected"), CASES)
def test_a_criterion_keeps_the_right_sites(criterion, own, rival, neutral, candidates, expected):
    game = table(italy=Seat(own), usa=Seat(rival), neutral=neutral)
    assert kept(game, criterion, candidates) == set((expected or candidates).split())


def test_every_criterion_has_a_case():
    assert {case[0] for case in CASES} | {"dam_most_water"} == {one.name.lower() for one in Criterion}


def test_a7_3_most_water_counts_the_drops_that_reach_a_site():
    game = table(waiting={"HB": 3, "HC": 1, "HD": 1}, neutral="B5L 2:0")
    assert kept(game, "dam_most_water", "B2L B5U B9U B10L") == {"B2L", "B5U"}
    assert kept(game, "dam_most_water", "B9U B10L B3L") == {"B10L"}
    assert game.waiting == {"HB": 3, "HC": 1, "HD": 1}
    assert game.dams == "B5L 2:0"


@pytest.mark.parametrize(
    ("criteria", "expected"), [(1, {"B8L"}), (2, {"B2L", "B9L"}), (3, {"B10L"}), (4, {"B4L", "B10L"})]
)
def test_a7_3_the_order_of_the_headstreams_breaks_a_tie(criteria, expected):
    assert kept(table(criteria=criteria), "dam_most_water", "B8L B2L B9L B4L B10L") == expected


def test_a6_2_completing_a_system_comes_before_the_criteria_but_not_for_an_elevation():
    game = table(italy=Seat("P11_0, C9L"), usa=Seat("C1L"))
    assert site_for(game, "base") == "B9L"
    game = table(italy=Seat("P11_0, C9L, B9L, B1L"), usa=Seat("C1L"))
    assert site_for(game, "elevation") == "B1L"


def test_a6_4_the_criteria_apply_in_their_order():
    position = {"italy": Seat("P11_0"), "neutral": "B2L"}
    chosen = [site_for(table(criteria=tile, **position), "conduit", "C1L C2L C9L") for tile in (1, 5, 9)]
    assert chosen == ["C1L", "C9L", "C2L"]


def test_a6_5_the_scan_starts_at_the_start_and_wraps_round():
    game = table(criteria=6)  # dams from basin 7, conduits from C3R, powerhouses from basin 6
    assert [site_for(game, "base", sites) for sites in ("B6L B7L B8L", "B6L B9L", "B2L B6L")] == ["B7L", "B9L", "B2L"]
    assert [site_for(game, "conduit", sites) for sites in ("C2L C3R C4L", "C3L C1R")] == ["C3R", "C1R"]
    assert site_for(game, "powerhouse", "P5_0 P12_0") == "P12_0"


def test_a6_6_a_free_site_goes_before_a_red_one_only_within_the_basin():
    assert site_for(table(), "base", "B1U B1L") == "B1L"
    assert site_for(table(), "base", "B1U B2L") == "B1U"
    assert site_for(table(), "powerhouse", "P8_1 P8_2") == "P8_1"
