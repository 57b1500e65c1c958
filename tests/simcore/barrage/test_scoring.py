"""Round scoring (B14)."""

import pytest

from evenkeel.simcore.barrage.terms import Source

from .positions import COMPANIES, IDS, Seat, position


def scored(energies):
    seats = {company: Seat(energy=energy) for company, energy in zip(COMPANIES, energies, strict=False)}
    return position(**seats, players=len(energies)).phase_4()


@pytest.mark.parametrize(
    ("energies", "vp", "credits"),
    [
        pytest.param([14, 9, 6, 0], [6, 2, 0, -3], [5, 4, 3, 3], id="a"),
        pytest.param([10, 10, 4, 1], [4, 4, 0, 0], [4, 4, 3, 1], id="b"),
        pytest.param([7, 7, 7, 2], [3, 3, 3, 0], [4, 4, 4, 2], id="c"),
        pytest.param([3, 3, 3, 3], [2, 2, 2, 2], [2, 2, 2, 2], id="d"),
        pytest.param([16, 11, 11, 11], [6, 1, 1, 1], [6, 5, 5, 5], id="e"),
        pytest.param([28, 22, 21, 15], [6, 2, 0, 0], [7, 7, 6, 5], id="f"),
        pytest.param([4, 0, 0], [6, -3, -3], [3, 3, 3], id="g"),
        pytest.param([0, 0], [-3, -3], [3, 3], id="h"),
        pytest.param([63, 33, 29, 6], [6, 2, 0, 0], [8, 8, 8, 3], id="i"),
    ],
)
def test_bc51_ranking_ties_and_credits(energies, vp, credits):
    for seating in (slice(None), slice(None, None, -1)):
        players = scored(energies[seating]).players
        assert [player.changes.get("vp", 0) for player in players] == vp[seating]
        assert [player.changes["credits"] for player in players] == credits[seating]


def test_bc51i_the_track_does_not_wrap():
    game = position(usa=Seat("B4L 2:2, C4R, P12_0", energy=52))
    assert game.play("turbine_plus1_L", "produce 2 from B4L via C4R").usa.energy == 63


def test_u6_vp_may_fall_below_0():
    assert position(usa=Seat(vp=1)).phase_4().usa.vp == -2


@pytest.mark.parametrize(
    ("part", "round_number", "tile", "energy", "vp"),
    [
        ("a", 2, "bases", 12, 12),
        ("a", 2, "elevations", 12, 8),
        ("a", 2, "conduits", 12, 4),
        ("b", 2, "powerhouses", 12, 15),
        ("b", 2, "contracts", 12, 8),
        ("b", 2, "advanced_tiles", 12, 8),
        ("c", 1, "bases", 5, 0),
        ("c", 1, "bases", 6, 12),
        ("c", 1, "bases", 30, 12),
        ("d", 3, "bases", 18, 12),
        ("d", 3, "bases", 17, 8),
        ("d", 3, "bases", 12, 8),
        ("d", 3, "bases", 11, 4),
        ("d", 3, "bases", 6, 4),
        ("e", 2, "powerhouses", 5, 0),
        ("f", 5, "powerhouses", 63, 15),
        ("f", 5, "powerhouses", 30, 15),
        ("f", 5, "powerhouses", 29, 11),
        ("g", 5, "powerhouses", 6, 0),
    ],
)
def test_bc52_the_bonus_tile(part, round_number, tile, energy, vp):
    italy = Seat(
        "B1L 3:0, B2L 1:0, B3L 1:0, C1L, P5_0, P6_0, P7_0",
        energy=energy,
        fulfilled="S1 G01 R01 N1",
        tiles="base_1",
        wheel={2: "wild_1"},
    )
    game = position(italy=italy, round=round_number, bonus=tile).phase_4()
    assert game.italy.vp_from(Source.BONUS_TILES) == vp
    assert game.italy.changes["vp"] == 6 + vp


def test_only_the_rounds_own_bonus_tile_scores():
    game = position(italy=Seat("B1L 3:0, P5_0", energy=30), round=3, bonus="powerhouses")
    game.state.bonus_tiles[3 - 1] = IDS.bonus_tiles.number("elevations")
    assert game.phase_4().italy.vp_from(Source.BONUS_TILES) == 8
