from pathlib import Path

import polars as pl
import pytest

from evenkeel.analysis import compare, run_until, whatif, win_rates
from evenkeel.reports import write_experiment
from evenkeel.simcore import InputError, Study, run

HEAD_START = {"companies.usa.handicap.vp": 25}


@pytest.mark.parametrize(("game", "setting"), [("barrage", {"start.credits": 6}), ("bsg", {"general.cards_drawn": 2})])
def test_a_scenario_that_changes_nothing_gives_exactly_zero(game, setting):
    found = whatif(Study(game, games=144, set=setting))
    for table in (found.rates, found.shape, found.balance):
        assert len(table)
        assert (table["difference", "low", "high"].to_numpy() == 0).all()
    assert found.warnings == ["Scenario custom has every value of the baseline, so it changes nothing."]


def test_a_planted_advantage_is_found_and_unbalances_the_game():
    found = whatif(Study("barrage", games=560, set=HEAD_START | {"start.credits": 6}), by="company")
    first = found.rates.row(0, named=True)
    assert (first["company"], first["verdict"]) == ("usa", "stronger")
    assert 0.15 < first["low"] < first["difference"] == pytest.approx(first["changed"] - first["baseline"])
    assert found.balance.filter(by="company")["verdict"].to_list() == ["less balanced"]
    assert found.shape.filter(measure="score")["difference"].item() == pytest.approx(25 / 4, abs=1)
    assert found.changes.rows() == [("custom", "companies.usa.handicap.vp", "0", "25")]
    assert found.warnings == ["start.credits already has that value in the baseline."]
    stored = win_rates(found.baseline.results, by="company")
    assert found.rates.sort("company")["baseline"].to_list() == pytest.approx(stored["win_rate"].to_list())
    assert "the game became less balanced" in write_experiment(found, "whatif.html").read_text()


def test_changes_apply_on_top_of_the_baseline():
    Path("rich.toml").write_text("start.credits = 9")
    found = whatif(Study("barrage", games=8, baseline="rich.toml", scenarios=["published", "baseline"], set=HEAD_START))
    assert [contrast.after.components.start.credits for contrast in found.contrasts] == [9, 9]
    assert "start.credits" not in found.changes["path"]
    assert found.rates["scenario"].unique(maintain_order=True).to_list() == ["published", "baseline"]
    assert "--baseline rich.toml" in found.command


def test_a_stored_baseline_is_reused_and_left_as_it_was():
    stored = run(Study("barrage", games=80, scenarios=["published", "baseline"]), out="results/mine")
    manifest = Path("results/mine/manifest.json").read_bytes()
    found = whatif(Study("barrage", games=40, set=HEAD_START), out="first")
    assert (found.baseline.results.folder, found.baseline.number) == (stored.folder, 1)
    assert found.rates.filter(company="usa")["n"].item() == 40
    longer = whatif(Study("barrage", games=120, set=HEAD_START), out="first")
    assert longer.baseline.results.folder.parent == Path("first")
    assert Path("results/mine/manifest.json").read_bytes() == manifest
    other = whatif(Study("barrage", games=120, set={"start.credits": 7}), out="second")
    assert other.baseline.results.folder == longer.baseline.results.folder
    reseeded = whatif(Study("barrage", games=40, seed=2, set=HEAD_START), out="third")
    assert reseeded.baseline.results.folder.parent == Path("third")


def test_a_change_that_never_comes_into_play_gets_a_warning():
    study = Study("barrage", games=24, players=2, fix={"officer": ["anton", "jill"]})
    viktor = {"officers.viktor.ability.floor": 6}
    (warning,) = whatif(Study(**vars(study) | {"set": viktor})).warnings
    assert "never came into play" in warning
    (warning,) = whatif(Study(**vars(study) | {"set": viktor | {"start.credits": 9}})).warnings
    assert "never came into play" in warning
    assert "viktor" in warning.lower()


@pytest.mark.parametrize(
    ("settings", "by", "message"),
    [
        ({}, None, "needs a change"),
        ({"start.credit": 3}, None, "no path"),
        ({"start.credits": "many"}, None, "whole number"),
        ({"start.credits": 3}, "oficer", "Did you mean officer"),
        ({"start.credits": 3}, "base_sites", "holds a list"),
    ],
)
def test_bad_input_is_refused_before_anything_is_stored(settings, by, message):
    with pytest.raises(InputError, match=message):
        whatif(Study("barrage", set=settings), by=by)
    assert not Path("results").exists()


def test_a_folder_of_other_files_is_left_alone():
    Path("mine").mkdir()
    Path("mine/report.html").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        whatif(Study("barrage", games=4, set=HEAD_START), out="mine")


def test_precision_gives_the_same_rows_whatever_the_workers():
    study = Study("barrage", bots="random", set={"start.credits": 7})
    one, two = (whatif(study, by="company", precision=2.5, workers=count, out=f"{count}/out") for count in (1, 3))
    assert one.rates.equals(two.rates)
    assert one.baseline.games > 600
    assert ((one.rates["high"] - one.rates["low"]) / 2).max() <= 0.025


def test_a_run_stops_at_its_precision():
    results = run_until(Study("barrage", bots="random"), 2, by="officer")
    rates = win_rates(results, by="officer")
    assert 0.015 < ((rates["high"] - rates["low"]) / 2).max() <= 0.02
    assert run_until(Study("barrage", bots="random"), 2, by="officer").manifest.games == results.manifest.games


def test_compare_gives_what_whatif_does_on_the_games_that_both_have():
    first, second = run(Study("barrage", games=160), out="a"), run(Study("barrage", games=120, set=HEAD_START), out="b")
    found = compare(first, second, by="officer")
    assert found.rates.equals(whatif(Study("barrage", games=120, set=HEAD_START), by="officer").rates)
    assert found.study_differences == [("Games", "160", "120")]


def test_compare_allows_for_the_number_of_players(barrage_results):
    found = compare(barrage_results, run(Study("barrage", games=240, players=2, seed=5), out="two"), by="company")
    assert [name for name, *_ in found.study_differences] == ["Players", "Seed", "Games"]
    gap = pl.col("difference") - ((pl.col("changed") - 0.5) - (pl.col("baseline") - 0.25))
    assert found.rates.select(gap.abs().max()).item() < 1e-12
    assert "How the studies differ" in write_experiment(found, "two.md", charts="svg").read_text()


def test_compare_refuses_two_games(barrage_results, bsg_results):
    with pytest.raises(InputError, match="Give two of one game"):
        compare(barrage_results, bsg_results)


def test_a_run_against_an_automa_is_precise_in_the_seats_that_its_table_counts():
    results = run_until(Study("barrage", bots="automa:hard,automa:medium"), 3, by="company")
    rates = win_rates(results, by="company")
    assert ((rates["high"] - rates["low"]) / 2).max() <= 0.03
