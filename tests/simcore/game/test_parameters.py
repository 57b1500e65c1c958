from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenkeel.simcore import InputError, rules
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.game.parameters import Change, differences, flatten, idle_changes, parameters_of, with_changes

PATHS = [parameter.path for parameter in parameters_of(BARRAGE.baseline)]


def changed(*settings):
    changes = [Change(path, value, "--set") for path, value in settings]
    return {
        path: new for path, (_, new) in differences(BARRAGE.baseline, with_changes(BARRAGE.baseline, changes)).items()
    }


@pytest.mark.parametrize("value", [8, "8", " 8 ", "+8", 8.0, "8.0", "\uff18"])
def test_a_number_can_be_typed_in_any_usual_way(value):
    assert changed(("Start.Credits", value)) == {"start.credits": 8}


@pytest.mark.parametrize(
    ("path", "value", "result"),
    [
        ("options.act_with_no_engineers", "False", False),
        ("options.act_with_no_engineers", "no", False),
        ("seats.1.handicap.vp", "\u22123", -3),
        ("construction.powerhouse_mixers", "[1, 2, 3, 4]", [1, 2, 3, 4]),
        ("construction.powerhouse_mixers", "1,2,3,4", [1, 2, 3, 4]),
        ("contracts.green.G01.reward.build_base", '["hill", "plain"]', ["hill", "plain"]),
        ("companies.usa.income.base.1.credits", 2, 2),
        ("energy_track.credits.9.from", 30, 30),
        ("actions.spaces.turbine_zero_L.effect.produce", -1, -1),
    ],
)
def test_a_value_takes_the_type_of_the_one_that_it_replaces(path, value, result):
    assert changed((path, value)) == {path: result}


def test_an_item_of_a_list_is_named_by_its_place_from_one():
    assert changed(("construction.powerhouse_mixers.4", 9)) == {"construction.powerhouse_mixers": [2, 3, 4, 9]}


def test_a_star_stands_for_every_id_and_later_changes_win():
    found = changed(("companies.*.handicap.vp", 2), ("companies.usa.handicap.vp", 0))
    assert found == {f"companies.{name}.handicap.vp": 2 for name in ("germany", "italy", "france")}


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("start.credit", 8, "Did you mean start.credits"),
        ("officers.victor.ability.floor", 5, "Did you mean officers.viktor.ability.floor"),
        ("contracts.G01.need", 3, "Did you mean contracts.green.G01.need"),
        ("officers.viktor.floor", 5, "Did you mean officers.viktor.ability.floor"),
        ("construction.powerhouse_mixers.0", 1, "there is no path"),
        ("start.credits", "lots", "start.credits must be a whole number, not 'lots'"),
        ("start.credits", 2.5, "must be a whole number"),
        ("start.credits", "1,5", "must be a whole number"),
        ("start.credits", True, "must be a whole number"),
        ("start.vp", "1.000", "must be a whole number"),
        ("options.act_with_no_engineers", 2, "must be true or false"),
        ("construction.powerhouse_mixers", 3, "must be a list"),
        ("construction.powerhouse_mixers", "2,-3,4,5", "powerhouse_mixers.2 cannot be -3"),
        ("officers.viktor.ability.floor", -1, "officers.viktor.ability.floor cannot be -1"),
    ],
)
def test_a_wrong_change_names_its_origin_and_the_fix(path, value, message):
    with pytest.raises(InputError, match=f"^--set: .*{message}"):
        changed((path, value))


@given(
    st.sampled_from(PATHS) | st.text(max_size=12),
    st.text(max_size=8) | st.integers() | st.floats() | st.booleans() | st.lists(st.integers(-2, 9), max_size=3),
)
def test_any_change_is_refused_or_touches_only_its_own_path(path, value):
    with suppress(InputError):
        assert set(changed((path, value))) <= {path}


def test_every_listed_value_can_be_typed_back_as_it_is_shown():
    listing = rules("barrage", blanks=True)
    assert listing["path"].to_list() == PATHS
    sample = listing.unique("meaning", keep="first", maintain_order=True)
    assert changed(*sample.select("path", "value").rows()) == {}


def test_the_listing_filters_and_shows_a_scenario():
    assert rules("barrage", filter="mahiri_extra", scenario="published").rows()[0][:2] == (
        "options.mahiri_extra_credits",
        "3",
    )
    assert rules("barrage", filter="G03")["value"].to_list() == ["2", "5"]
    with pytest.raises(InputError, match="Did you mean solomon"):
        rules("barrage", filter="soloman")


def test_a_whole_component_that_comes_goes_or_changes_kind_is_one_difference():
    settings = {
        "contracts.green.G01.removed": True,
        "officers.ada": {"name": "Ada", "ability": "none", "replaces": "anton"},
        "officers.viktor.ability": "none",
        "construction.spaces": [{"engineers": 1, "fee": 0}],
    }
    after = BARRAGE.changed(list(flatten(settings, "--set")))
    found = differences(BARRAGE.baseline, after)
    assert [len(side) for side in found.pop("construction.spaces")] == [4, 1]
    assert found == {
        "contracts.green.G01": ({"need": 2, "reward": {"credits": 1, "rotate": 2}}, None),
        "officers.viktor.ability": ({"kind": "production_floor", "floor": 4}, {"kind": "none"}),
        "officers.anton": ({"name": "Anton Krylov", "ability": {"kind": "copy_tile"}}, None),
        "officers.ada": (None, {"replaces": "anton", "name": "Ada", "ability": {"kind": "none"}}),
    }


def test_a_value_that_the_baseline_has_already_is_found():
    baseline = [Change("start.credits", 8, "baseline")]
    idle = {"start.credits": "8", "seats.*.handicap.vp": 0, "officers.anton.ability": "copy_tile"}
    others = {"start.vp": 11, "construction.base_excavators.*": 4, "officers.ada": {"name": "Ada", "ability": "none"}}
    found = idle_changes(BARRAGE.changed, baseline, list(flatten(idle | others, "--set")))
    assert [change.path for change in found] == list(idle)
