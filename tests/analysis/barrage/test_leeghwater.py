"""The expansion's tables against plain loops over the stored rows, and its comparison with the base game."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from evenkeel.analysis import compare, result_sources, sweep
from evenkeel.analysis.barrage import deals, tables
from evenkeel.simcore import Study, run
from tests.analysis.barrage.test_tables import average, clustered, rewritten, wins


def with_planted_building(results, folder):
    """Winners are drawn by lot, but the USA takes every game that draws the Wind Farm."""
    games, seats = results.games().collect(), results.seats().collect()
    lots = np.random.default_rng(1).random((len(games), 4))
    is_drawn = games["private_buildings"].list.contains("wind_farm").to_numpy()
    lots += is_drawn[:, np.newaxis] & (seats["company"] == "usa").to_numpy().reshape(-1, 4)
    shares = (lots == lots.max(axis=1, keepdims=True)).ravel().astype(float)
    return rewritten(results, folder, seats=seats.with_columns(win_share=shares))


@pytest.fixture(scope="module")
def found(leeghwater_results):
    return tables(leeghwater_results)


@pytest.fixture(scope="module")
def games(leeghwater_results):
    return leeghwater_results.games().collect().to_dicts()


@pytest.fixture(scope="module")
def seats(leeghwater_results, games):
    return [games[seat["game"]] | seat for seat in leeghwater_results.seats().collect().to_dicts()]


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    study = Study("barrage", games=20, scenarios=["baseline", "leeghwater"])
    return run(study, out=tmp_path_factory.mktemp("both") / "results")


def test_buildings(found, games, seats):
    assert (len(found.buildings), found.buildings["drawn"].sum()) == (10, 5 * len(games))
    for row in found.buildings.to_dicts():
        name = row["building"]
        builders = [seat for seat in seats if name in seat["buildings_activated"]]
        drawn = sum(name in game["private_buildings"] for game in games)
        uses = [seat["buildings_used"].count(name) for seat in builders]
        rounds = [seat["activation_rounds"][seat["buildings_activated"].index(name)] for seat in builders]
        assert (row["drawn"], row["n"], row["win_rate"]) == (drawn, len(builders), wins(builders))
        assert row["built"] == pytest.approx(len({seat["game"] for seat in builders}) / drawn)
        assert row["builders"] == pytest.approx(len(builders) / drawn)
        assert (row["used"], row["round"]) == (average(uses, bool), average(rounds, int))
        fit = clustered(uses, np.ones(len(uses)), builders)
        assert [row["uses"], row["uses_low"], row["uses_high"]] == pytest.approx([fit.params[0], *fit.conf_int()[0]])


def test_works(found, games, seats):
    assert found.external_works["pile"].to_list() == [*"AAAAABBBBBCCCCC"]
    for row in found.external_works.to_dicts():
        takers = [seat for seat in seats if row["work"] in seat["works_completed"]]
        assert (row["offered"], row["n"], row["win_rate"]) == (len(games), len(takers), wins(takers))
        assert row["completed"] == pytest.approx(len(takers) / len(games))


def test_a_game_that_leaves_a_tile_out_does_not_count_for_it(found, games, seats):
    assert (len(found.advanced_tiles), found.advanced_tiles["games"].sum()) == (18, 15 * len(games))
    for row in found.advanced_tiles.to_dicts():
        stacked = sum(row["tile"] not in game["tiles_removed"] for game in games)
        assert row["bought"] == pytest.approx(sum(row["tile"] in seat["tiles_bought"] for seat in seats) / stacked)


def test_the_sources_and_actions_include_buildings_and_works(found, seats):
    sources = dict(found.score_sources.filter(who="netherlands").select("source", "mean").rows())
    assert sources.pop("total") == pytest.approx(sum(sources.values()))
    assert min(sources["buildings"], sources["external_works"]) > 0
    actions = dict(found.actions.filter(who="everyone").select("action", "mean").rows())
    for action in ("building", "work"):
        assert actions[action] == average(seats, lambda seat, action=action: seat[f"actions_{action}"])


def test_only_a_planted_building_is_flagged_and_it_counts_as_set_up(leeghwater_results, tmp_path):
    planted = with_planted_building(leeghwater_results, tmp_path)
    favoured = tables(planted).setup_tiles.filter(verdict="favours")
    assert favoured.select("kind", "tile", "who").rows() == [("private building", "wind_farm", "usa")]
    assert favoured["shift"].item() == pytest.approx(0.75, abs=0.08)
    assert result_sources(planted).filter(source="set-up")["low"].item() > 0.05


def test_shards_and_batches_that_cut_deals_change_nothing(found, leeghwater_results, tmp_path, monkeypatch):
    monkeypatch.setattr(deals, "GAMES_AT_ONCE", 100)
    again = tables(rewritten(leeghwater_results, tmp_path, cuts=[1, 503]))
    for name in ("buildings", "external_works", "advanced_tiles", "setup_tiles"):
        assert_frame_equal(getattr(again, name), getattr(found, name))


def without_some(results, folder):
    """Nobody builds the Wind Farm, uses the Cofferdam or completes B4."""
    seats = results.seats().collect()
    is_kept = ~pl.col("buildings_activated").list.contains("wind_farm")
    seats = seats.with_columns(
        *(pl.col(name).list.head(is_kept * 10) for name in ("buildings_activated", "activation_rounds")),
        pl.col("buildings_used").list.head(is_kept * 99).list.filter(pl.element() != "cofferdam"),
        pl.col("works_completed").list.filter(pl.element() != "B4"),
    )
    return rewritten(results, folder, seats=seats)


def test_what_is_never_used_is_named(leeghwater_results, tmp_path):
    unused = tables(without_some(leeghwater_results, tmp_path)).unused
    assert unused.filter(pl.col("kind").str.contains("building|work")).rows() == [
        ("private building", "wind_farm"),
        ("building action", "cofferdam"),
        ("external work", "B4"),
    ]


def test_a_base_game_scenario_has_the_same_tables_beside_the_expansion(both, tmp_path):
    alone, beside = tables(run(Study("barrage", games=20), out=tmp_path)), tables(both, scenario="baseline")
    assert (len(alone.buildings), len(alone.external_works)) == (0, 0)
    for name, table in vars(alone).items():
        if isinstance(table, pl.DataFrame):
            assert_frame_equal(getattr(beside, name), table)


def test_a_sweep_warns_only_if_its_lineups_differ(tmp_path):
    study = Study("barrage", games=4, scenarios="leeghwater")
    for path, values, count in (("game.expansion", ["none", "leeghwater"], 1), ("buildings.cofferdam.vp", [3, 4], 0)):
        warnings = sweep(study, {path: values}, out=tmp_path / path).warnings
        assert sum("lineups differ" in warning for warning in warnings) == count


def test_a_comparison_says_who_is_on_one_side_only(both):
    names = "Netherlands, Leslie Spencer, Margot Fouché, Simone Luciani and Tommaso Battista"
    for baseline in ("baseline", "leeghwater"):
        answer = compare(both, both, baseline=baseline)
        assert any(f"Not every scenario has {names}," in warning for warning in answer.warnings)
        assert answer.rates.filter(company="netherlands")["difference"].item() is None
