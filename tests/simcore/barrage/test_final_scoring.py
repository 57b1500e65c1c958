"""The end of the game (B16)."""

import pytest

from evenkeel.simcore.barrage.terms import Source

from .positions import COMPANIES, Seat, first, position


def objective_scores(game):
    """Each player's count, and each player's VP for it."""
    game.final_scoring()
    counts = [player.stats.objective_count for player in game.players]
    return counts, [player.vp_from(Source.OBJECTIVE) for player in game.players]


@pytest.mark.parametrize(
    ("objective", "counts", "vp"),
    [
        pytest.param("red_sites", [2, 4, 2, 5], [3, 10, 3, 15], id="a"),
        pytest.param("strongest_area", [4, 4, 6, 7], [3, 3, 10, 15], id="b"),
        pytest.param("weakest_area", [3, 3, 4, 1], [8, 8, 15, 0], id="c"),
        pytest.param("linked_bases", [3, 2, 2, 2], [15, 5, 5, 5], id="d"),
        pytest.param("basins_with_1", [4, 4, 6, 4], [5, 5, 15, 5], id="e"),
        pytest.param("basins_with_3", [3, 3, 3, 2], [10, 10, 10, 0], id="f"),
    ],
)
def test_bc54_the_six_objectives_on_one_board(objective, counts, vp):
    game = position(
        usa=Seat("B1U 3:0, B5L 2:0, B8L 1:0, C1L, C5L, C8L, P8_2, P11_0"),
        germany=Seat("B2L 2:0, B6U 2:0, B10U 1:0, C2L, C2R, C10R, P6_1, P10_0, P12_1"),
        italy=Seat("B3U 1:0, B4L 3:0, B7L 1:0, B9U 2:0, C3L, C4L, C6L, C7R, P7_0, P9_0, P12_0"),
        france=Seat("B2U 2:0, B5U 1:0, B7U 3:0, C5R, C7L, P5_1, P10_1"),
        neutral="B1L 1:0, B6L 2:0, B9L 3:0",
        objective=objective,
        round=5,
    )
    assert objective_scores(game) == (counts, vp)


@pytest.mark.parametrize(
    ("counts", "vp"),
    [
        pytest.param([6, 4, 3, 1], [15, 10, 5, 0], id="a"),
        pytest.param([5, 5, 3, 1], [13, 13, 5, 0], id="b"),
        pytest.param([4, 4, 4], [10, 10, 10], id="c"),
        pytest.param([2, 2, 2, 2], [8, 8, 8, 8], id="d"),
        pytest.param([3, 1], [15, 10], id="e"),
        pytest.param([2, 1, 0], [15, 10, 5], id="f"),
    ],
)
def test_bc55_sharing_the_objective(counts, vp):
    pieces = ["B1U, B2U, B3U, B4U, B5U, P6_0", "B1L, B2L, B3L, B4L, B5L", "C1L, C2L, C3L, C4L", "C1R, C2R"]
    seats = {COMPANIES[seat]: Seat(first(count, pieces[seat])) for seat, count in enumerate(counts)}
    game = position(**seats, players=len(counts), objective="basins_with_1", round=5)
    assert objective_scores(game) == (counts, vp)


def test_u10_basins_with_3_is_not_capped_at_5():
    usa = Seat("B1L 3:0, B2L 2:0, C2L, B3L 2:0, C3L, B5L 2:0, P5_0, B6L, C6L, P6_0, C7L, C7R, P7_0")
    counts, _ = objective_scores(position(usa=usa, objective="basins_with_3", round=5))
    assert counts == [6, 0, 0, 0]


def test_bc56_the_last_round_and_the_winner():
    game = position(
        italy=Seat(
            "P5_0, P6_0, P12_0, C4R, C3L, B2L 1:1",
            vp=70, energy=31, credits=1, excavators=3, mixers=2, wheel={2: "base, 5 excavators, 4 mixers"},
        ),
        france=Seat(
            "P7_0, P8_0, P9_0, P10_0, C5L, C6L, B1L 3:3, B3U 2:2",
            vp=63, energy=24, credits=4, excavators=2, mixers=2, wheel={2: "base, 4 excavators"},
        ),
        neutral="B4L 3:3", players=2, round=5, bonus="powerhouses", objective="basins_with_1",
    )  # fmt: skip
    outcome = game.final_scoring()
    sources = [Source.ENERGY_TRACK, Source.BONUS_TILES, Source.OBJECTIVE, Source.LEFTOVERS, Source.WATER]
    assert [game.italy.vp_from(source) for source in sources] == [6, 15, 10, 2, 1]
    assert [game.france.vp_from(source) for source in sources] == [2, 16, 15, 3, 5]
    assert (outcome.scores[:2], outcome.ranks[:2]) == ([104, 104], [1, 2])


def test_bc56_players_equal_in_vp_and_energy_share_the_place():
    outcome = position(usa=Seat(energy=3), germany=Seat(), italy=Seat(energy=3), players=3, round=5).final_scoring()
    assert outcome.ranks[:3] == [1, 3, 1]


def test_vp_come_before_energy():
    outcome = position(usa=Seat(energy=3), italy=Seat(vp=15, energy=2), players=2, round=5).final_scoring()
    assert (outcome.scores[1] - outcome.scores[0], outcome.ranks[:2]) == (1, [2, 1])
