"""Switching the expansion on, and changing its components."""

import re
from collections import defaultdict
from functools import cache

import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, rules
from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.game.parameters import flatten, parameters_of
from evenkeel.simcore.study.resolved import resolve

from ..positions import LEEGHWATER
from .helpers import RICH, played, study_with

SPA = {"name": "Spa", "cost": {"mixers": 1}, "vp": 2, "action": {"kind": "reward", "reward": {"vp": 1}}}
CASES = {
    "buildings": ("cofferdam", "spa", SPA, "buildings_activated"),
    "external_works": ("A2", "A6", {"pile": "A", "cost.mixers": 1, "reward.vp": 2}, "works_completed"),
}


def changed(*layers):
    return BARRAGE.changed([one for number, layer in enumerate(layers) for one in flatten(layer, f"file {number}")])


def test_the_expansion_combines_with_other_scenarios_in_any_order(tmp_path):
    options = "[options]\nmahiri_extra_credits = 3\nact_with_no_engineers = true"
    (tmp_path / "one.toml").write_text(f'extends = "leeghwater"\nbuildings.cofferdam.vp = 5\n{options}')
    (tmp_path / "two.toml").write_text(
        'extends = "published"\nbuildings.cofferdam.vp = 5\ngame.expansion = "leeghwater"'
    )
    dearer = {"buildings.cofferdam.vp": 5}
    studies = [
        Study("barrage", scenarios=tmp_path / "one.toml"),
        Study("barrage", scenarios=tmp_path / "two.toml"),
        Study("barrage", scenarios="published", set=dearer | {" Game.Expansion": "Leeghwater "}),
        Study("barrage", scenarios="published", baseline="leeghwater", set=dearer),
        Study("barrage", scenarios="leeghwater", baseline="published", set=dearer),
    ]
    for study in studies:
        assert resolve(study).scenarios[0].changes == {
            "game.expansion": ("none", "leeghwater"),
            "options.mahiri_extra_credits": (0, 3),
            "buildings.cofferdam.vp": (3, 5),
        }


def test_the_last_switch_decides_and_an_earlier_wildcard_reaches_the_new_officers():
    assert changed(LEEGHWATER, {"game.expansion": "off"}) == BARRAGE.baseline
    assert changed({"officers.*.ability": "none"}, LEEGHWATER).officers["leslie"].ability.kind == "none"


def test_switching_off_is_one_difference_too():
    before = changed(LEEGHWATER, {"external_works.A1.removed": True, "officers.simone.handicap.vp": 2})
    found = BARRAGE.differences(before, BARRAGE.baseline)
    assert set(found) == {"game.expansion", "external_works.A1", "officers.simone.handicap.vp"}


def test_the_listing_has_the_expansions_numbers_only_with_it():
    values = dict(rules("barrage", scenario="leeghwater").select("path", "value").rows())
    expected = {
        "game.expansion": "leeghwater",
        "leeghwater.building_spaces.3.fee": "3",
        "leeghwater.work_engineers": "2",
        "buildings.wind_farm.cost.excavators": "6",
        "buildings.wind_farm.action.reward.contract_energy": "5",
        "buildings.loan_agency.other_spaces.engineers": "2",
        "external_works.B2.reward.build_elevation": "2",
        "officers.margot.ability.spaces.1.engineers": "1",
        "companies.netherlands.income.base.2.drops_wait": "2",
        "tiles.bonus.external_works.vp": "5",
    }
    assert {path: values[path] for path in expected} == expected
    assert not set(expected) & set(rules("barrage")["path"])


@pytest.mark.parametrize("table", CASES)
def test_a_component_can_be_added_removed_and_replaced(table):
    old, new, values, column = CASES[table]
    before = played({}, 40)
    for settings, comes, goes in (
        ({f"{table}.{new}": values}, True, False),
        ({f"{table}.{old}.removed": True}, False, True),
        ({f"{table}.{new}": values | {"replaces": old}}, True, True),
    ):
        seats = played(settings, 40)
        seen = set(seats[column].explode())
        assert (new in seen, old not in seen) == (comes, goes)
        conditions = BARRAGE.usage_conditions(changed(LEEGHWATER), changed(LEEGHWATER, settings))
        assert set(conditions) == {f"{table}.{name}" for name, differs in ((new, comes), (old, goes)) if differs}
        for path, condition in conditions.items():
            in_games = [side.select(condition.any()).item() for side in (before, seats)]
            assert in_games == [path.endswith(old), path.endswith(new)]
    copy = {"like": old, "replaces": old} | ({"name": "New"} if "name" in values else {})
    assert played({f"{table}.{new}": copy}, 40)["score"].equals(before["score"])


def test_abilities_and_actions_can_be_switched_off():
    uses = pl.col("officer_ability_uses", "company_ability_uses", "actions_building").sum()
    off = {"officers.*.ability": "none", "companies.*.ability": "off", "buildings.*.action": False}
    seats = played(RICH | off, 220)
    assert seats.select(uses).row(0) == (0, 0, 0)
    assert seats["vp_buildings"].sum() > 0


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"buildings.cofferdam.vp": 4}, "buildings.cofferdam.vp belongs to the expansion. Use the scenario leeghwater"),
        ({"leeghwater.work_slots": 2}, "belongs to the expansion"),
        ({"officers.leslie.handicap.vp": 1}, "there is no officer 'leslie'. leslie belongs to the expansion"),
        ({"officers.leslie.ability": "none"}, "leslie belongs to the expansion"),
        ({"officers.jill.ability": "work_machines_on_wheel"}, "only with the expansion"),
        ({"companies.usa.ability": {"kind": "drop_on_other_own_dam", "drops": 1}}, "only with the expansion"),
        ({"tiles.advanced.wild_1.builds": "building"}, "only with the expansion"),
        ({"tiles.bonus.bases.counts": "external_works"}, "only with the expansion"),
        ({"game.expansion": "leegwater"}, "Did you mean leeghwater"),
        ({"*.expansion": "leeghwater"}, "game.expansion must be named in full"),
    ],
)
def test_the_base_game_refuses_what_needs_the_expansion(settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        resolve(Study("barrage", set=settings))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"leeghwater.buildings_in_play": 11}, "is 11, but there are only 10 private buildings"),
        ({"buildings.*.removed": True}, "is 5, but there are only 0"),
        ({"leeghwater.work_slots": 7}, "less than or equal to 6"),
        ({"leeghwater.building_spaces": [{"fee": 0, "min_players": 2}] * 7}, "at most 6"),
        ({"buildings.coferdam.vp": 1}, "Did you mean cofferdam"),
        ({"buildings.spa": {"name": "Spa", "vp": 1}}, "also needs: cost, action.kind"),
        ({"buildings.spa": SPA | {"name": "Wind farm"}}, "buildings.spa.name is another's name"),
        ({"buildings.cofferdam.action": "produce"}, "also needs: action.modifier"),
        ({"buildings.financial_division.action.reward.credits": 0}, "must give something"),
        ({"buildings.research_lab.action.one_in": 0}, "greater than or equal to 1"),
        ({f"buildings.b{n}": SPA | {"name": f"B{n}"} for n in range(6)}, "room for 15"),
        ({"external_works.A1.pile": "D"}, "it must be 'A', 'B' or 'C'"),
        ({"external_works.B2.reward.build_elevation": 4}, "less than or equal to 3"),
        ({"contracts.green.G01.reward.fulfil_max": 4}, "there is no path"),
        ({"companies.netherlands.ability": "architect"}, "Only an officer"),
        ({"officers.simone.ability.contract_hand_limit": 7}, "less than or equal to 6"),
        ({"tiles.advanced.building_3.builds": "any"}, "must be building"),
    ],
)
def test_a_scenario_that_makes_no_game_is_refused_with_the_reason(settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        study_with(settings)


def test_the_introductory_game_is_refused():
    with pytest.raises(InputError, match=r"not played with the introductory game\. Use `setup=.assigned.` or"):
        study_with({}, setup="introductory")


def numbers_by_family():
    """The expansion's numbers and switches, by table and meaning. Incomes are tested in positions."""
    base, found = {one.path for one in parameters_of(BARRAGE.baseline)}, defaultdict(list)
    for one in parameters_of(changed(LEEGHWATER)):
        is_new = one.path not in base and not re.search(r"\.(introductory|income)\b", one.path)
        if is_new and not one.is_blank and isinstance(one.value, int):
            found[one.path.split(".")[0], one.meaning].append(one)
    return found


FAR_VALUES = {"count": 0, "building_pieces": 1, "min_players": 5, "fulfil_max": 3, "build_powerhouse": 0}
"""The values to try for the numbers where one more is past the limit, or seldom matters."""


@cache
def outcomes(*settings):
    return study_with(RICH | dict(settings)).engine(0).play(0, 880).outcomes.tobytes()


@pytest.mark.slow
@pytest.mark.parametrize("family", numbers_by_family().values(), ids=lambda family: family[0].path)
def test_a_change_in_each_family_of_numbers_changes_play(family):
    path, value = family[0].path, family[0].value
    other = not value if isinstance(value, bool) else FAR_VALUES.get(path.rpartition(".")[2], value + 1)
    assert outcomes((path, other)) != outcomes()
