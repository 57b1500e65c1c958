"""Basins, sites and headstreams that a scenario adds or removes."""

from pathlib import Path

import polars as pl
import pytest

from evenkeel.simcore import InputError, Study, replay, run
from evenkeel.simcore.model.forward_model import Ending
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.resolved import resolve

LAKE = Path(__file__).parents[3] / "examples" / "new-lake.toml"
SPRING = {"map.headstreams.HE": {"new": True, "river_to": 5}}
UPSTREAM = {
    "map.basins.20": {"new": True, "area": "mountain", "river_to": 1},
    "map.basins.20.dams.B20": {"new": True, "fee": 0},
    "map.basins.20.conduits.C20": {"new": True, "value": 6, "to": 5},
    "map.headstreams.HA.river_to": 20,
}
NO_BASIN_4 = {"map.basins.4.removed": True, "map.headstreams.HD.removed": True}


def sites(results, column):
    return set(results.seats().select(pl.col(column).explode().drop_nulls()).collect()[column])


def test_new_sites_are_built_and_a_removed_one_is_not(tmp_path):
    results = run(Study("barrage", games=300, scenarios=LAKE), out=tmp_path / "lake")
    assert "C11L" in sites(results, "conduit_sites") - {"C1L"} == sites(results, "conduit_sites")
    assert "B11L" in sites(results, "base_sites")
    assert "P13_0" in sites(results, "powerhouse_sites")
    assert results.games().collect()["drops_into_13"].sum() > 0
    assert "Final" in replay(results, 0)


def test_a_basin_may_be_added_above_one_with_a_lower_number(tmp_path):
    results = run(Study("barrage", games=200, set=UPSTREAM), out=tmp_path / "up")
    games = results.games().collect()
    assert (games["drops_into_20"] >= games["drops_into_1"]).all()
    assert games["drops_into_20"].sum() > games["drops_into_1"].sum() > 0
    assert "C20" in sites(results, "conduit_sites")


def test_scenarios_with_different_maps_share_a_result_set(tmp_path):
    games = run(Study("barrage", games=20, scenarios=["baseline", LAKE]), out=tmp_path / "both").games().collect()
    assert dict(games.group_by("scenario").agg(pl.count("drops_into_13")).iter_rows()) == {
        "baseline": 0,
        "new-lake": 20,
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [SPRING, UPSTREAM, NO_BASIN_4, {"map.basins.*.conduits.C2L.removed": True}, {"map.basins.*.dams.*.removed": True}],
)
def test_an_edited_map_breaks_no_invariant(changes):
    study = resolve(Study("barrage", bots="random,heuristic,expert,automa:very-hard", set=changes))
    assert (study.engine(0, Build.CHECKED).play(0, 30).outcomes["ending"] == Ending.FINISHED).all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"map.basins.1.conduits.C1X.value": 3}, r"no conduit 'C1X' there.*`new = true`"),
        ({"map.basins.12.powerhouses.P12_4": {"new": True, "fee": 0}}, "a basin has room for 4"),
        ({"map.basins.11.conduits.C11": {"new": True, "value": 3}}, "a new conduit also needs: to"),
        ({"map.basins.11.dams.B1L": {"new": True, "fee": 0}}, "an id that is not on the map"),
        ({"map.basins.lake": {"new": True, "area": "plain", "river_to": 0}}, "a basin's id is a number"),
        ({"map.basins.8.removed": True}, "1.river_to and .*C1L.to and .*C5L.to cannot be 8, which is not on the map"),
        ({"map.basins.11.river_to": 1}, "circle|loop|back"),
        (
            {f"map.basins.{number}": {"new": True, "area": "plain", "river_to": 0} for number in (13, 14, 15)},
            "room for 14",
        ),
    ],
)
def test_a_map_that_cannot_be_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        resolve(Study("barrage", set=changes))
