"""The rule options (B17). BC39 and BC50 cover more of two of them."""

import tomllib

import pytest

from evenkeel.simcore.barrage.game import BARRAGE

from .positions import IDS, Seat, new_game, position

DEFAULT = {
    "mahiri_extra_credits": 0,
    "act_with_no_engineers": True,
    "automa_reshuffles_contracts": True,
    "viktor_floor_on_second_production": False,
}
PUBLISHED = DEFAULT | {"mahiri_extra_credits": 3}


def test_the_default_and_the_published_readings():
    assert dict(BARRAGE.baseline.options) == DEFAULT
    scenario = tomllib.loads(BARRAGE.shipped("scenarios")["published"].read_text(encoding="utf-8"))
    assert scenario["options"] == PUBLISHED


@pytest.mark.parametrize("mode", ["assigned", "draft"])
@pytest.mark.parametrize(("changes", "credits"), [({}, 6), ({"options.mahiri_extra_credits": 3}, 9)])
def test_bc43_mahiris_starting_credits(mode, changes, credits):
    game = new_game(mode=mode, fix=[("officer", "mahiri")], changes=changes)
    while picks := game.legal("draft"):
        game.play(min(picks))
    starts = {IDS.officers[player.officer]: player.credits for player in game.players}
    assert starts.pop("mahiri") == credits
    assert list(starts.values()) == [6, 6, 6]


@pytest.mark.parametrize("officer", ["viktor", "mahiri"])
@pytest.mark.parametrize(("floor", "second", "choices"), [(False, 2, set()), (True, 4, {"fulfil G13", "decline"})])
def test_viktors_floor_on_the_second_production(officer, floor, second, choices):
    game = position(
        germany=Seat("P9_0, P11_0, P5_0, C8R, C9L, B8L 1:1", officer, hand="G13"),
        neutral="B9L 3:1",
        copyable="viktor",
        changes={"options.viktor_floor_on_second_production": floor},
    )
    if officer == "mahiri":
        game.play("copy viktor")
    game.play("turbine_zero_L", "produce 1 from B8L via C8R", "decline", "produce 2 from B9L via C9L")
    assert (game.germany.energy, game.choices()) == (5 + second, choices)


@pytest.mark.parametrize("allowed", [False, True])
def test_acting_with_no_engineers_covers_antons_copy(allowed):
    usa = Seat(officer="anton", engineers=0, wheel={1: "base_3", 2: "conduit"})
    game = position(usa=usa, changes={"options.act_with_no_engineers": allowed})
    assert {text.split()[-1] for text in game.legal()} == ({"base_3", "pass"} if allowed else {"pass"})


def test_acting_with_no_engineers_does_not_pay_for_mahiris_copy_step():
    usa = Seat(officer="mahiri", engineers=0, wheel={1: "base_3"})
    assert position(usa=usa, copyable="anton", changes={"options.act_with_no_engineers": True}).legal() == {"pass"}


def test_acting_with_no_engineers_does_not_let_a_player_with_one_pass():
    game = position(usa=Seat(engineers=1, tiles="base_3"), changes={"options.act_with_no_engineers": True})
    assert "pass" not in game.legal()
