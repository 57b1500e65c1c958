"""The construction wheel (B5.6)."""

from .positions import Seat, position

BASE, POWERHOUSE = "base, 4 excavators", "powerhouse, 2 mixers"
BC25 = [
    (["build base B6L", "pay 4 excavators"], {1: BASE}, (2, 4)),
    (["build powerhouse P9_0", "pay 2 mixers"], {2: BASE, 1: POWERHOUSE}, (2, 2)),
    (["workshop_3_L"], {5: BASE, 4: POWERHOUSE}, (2, 2)),
    (["workshop_1_L"], {5: POWERHOUSE}, (6, 2)),
    (["workshop_1_R"], {}, (6, 4)),
]


def test_bc25_once_round_the_wheel():
    game = position(italy=Seat(excavators=6, mixers=4, credits=5))
    for moves, wheel, supply in BC25:
        game.play(*moves)
        assert game.italy.wheel == wheel
        assert (game.italy.excavators, game.italy.mixers) == supply
    assert game.italy.tiles == {"base", "elevation", "conduit", "powerhouse"}


def test_bc25_the_wheel_rests_between_rounds():
    game = position(italy=Seat(excavators=6, mixers=4, credits=5))
    for moves, _, _ in BC25[:3]:
        game.play(*moves)
    assert game.next_round().italy.wheel == {5: BASE, 4: POWERHOUSE}


def test_bc26_what_comes_back_cannot_pay_for_the_same_construction():
    game = position(france=Seat(excavators=2, wheel={5: "base, 5 excavators"}))
    assert game.sites("build base") == set()
    assert game.sites("build conduit") == {"C9L", "C10R"}
    game.play("build conduit C9L", "pay 2 excavators")
    assert (game.france.excavators, game.france.tiles) == (5, {"base", "elevation", "powerhouse"})
    assert game.france.wheel == {1: "conduit, 2 excavators"}


def test_an_empty_wheel_may_be_turned():
    game = position(usa=Seat()).play("workshop_3_L")
    assert (game.usa.changes, game.usa.wheel) == ({"engineers": -2, "credits": -5}, {})
