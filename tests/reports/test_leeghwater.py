import re

import polars as pl
import pytest

from evenkeel.analysis import sweep
from evenkeel.reports.barrage.expansion_board import expansion_board_of
from evenkeel.reports.barrage.scenes import scenes
from evenkeel.reports.experiments.sweep import sweep_document
from evenkeel.reports.run.page import balance_document
from evenkeel.simcore import Study, run
from evenkeel.simcore.runner.replay import open_replay
from tests.analysis.barrage.test_leeghwater import with_planted_building, without_some
from tests.reports.test_barrage import ODD_NAME, all_text, by_title, check_layout, texts

OWN = ("Private buildings", "External works")


@pytest.fixture(scope="module")
def report(leeghwater_results):
    return by_title(leeghwater_results)


def test_all_five_companies_meet_all_eleven_officers(report):
    rows = report["Pairings"].tables[0].rows
    assert (len(rows), len({row[0] for row in rows}), len({row[1] for row in rows})) == (55, 5, 11)


def test_every_figure_has_an_interval_and_choices_are_called_associations(report):
    for line in all_text([report[title] for title in OWN]).splitlines():
        assert len(re.findall(r"\d\.\d%", line)) == len(re.findall(r"% \([\d.]+ to [\d.]+\)", line)), line
        assert not re.fullmatch(r"-?\d+\.\d+", line)
    assert [len(report[title].tables[0].rows) for title in OWN] == [10, 15]
    assert all("an association, not a cause" in report[title].reading for title in OWN)
    assert "offers only" not in all_text([report["Advanced tiles"]])


def test_a_planted_building_is_ranked_with_a_game_that_shows_it(leeghwater_results, tmp_path):
    planted = with_planted_building(leeghwater_results, tmp_path)
    first = balance_document(planted, 0.02).findings[0]
    assert first.sentence.startswith("When Wind Farm is drawn, USA wins 100.0%")
    number = int(first.command.split()[-1])
    assert "wind_farm" in planted.games().filter(game=number).collect()["private_buildings"].item()
    assert planted.seats().filter(game=number, win_share=1).collect()["company"].item() == "usa"


def test_what_is_never_used_is_named(leeghwater_results, tmp_path):
    told = by_title(without_some(leeghwater_results, tmp_path))["What got used"].findings[0]
    assert told.endswith("Wind Farm, the action of Cofferdam and B4.")


BARE = {"leeghwater.buildings_in_play": 0, "leeghwater.work_slots": 0}


@pytest.mark.parametrize("changes", [{}, BARE], ids=["shipped", "bare"])
def test_a_tiny_run_concludes_nothing(tmp_path, changes):
    study = Study("barrage", games=2, players=2, scenarios="leeghwater", set=changes)
    found = by_title(run(study, out=tmp_path))
    assert [(found[title].findings, found[title].all_panels) for title in OWN] == [([], [])] * 2
    assert not re.search(r"\b(nan|inf|null|None)\b", all_text(found.values()))


def test_the_base_game_has_no_such_sections(barrage_results):
    assert not set(OWN) & set(by_title(barrage_results))


def test_scenes_show_the_stored_buildings_and_works(leeghwater_results):
    replay, seats = open_replay(leeghwater_results, 9), leeghwater_results.seats().filter(game=9).collect()
    boards = [(expansion_board_of(replay.components, replay.state), scene) for scene in scenes(replay) if scene.picture]
    assert [(work.name[0], work.is_on_show) for work in boards[0][0].works] == [("A", True)] * 3
    for number, (expansion, _) in enumerate(boards):
        for place, seat in enumerate(seats.to_dicts()):
            built = zip(seat["buildings_activated"], seat["activation_rounds"], strict=True)
            names = {replay.components.buildings[name].name for name, when in built if when <= number}
            assert {building.name for building in expansion.buildings if place in building.builders} == names
    expansion, scene = boards[-1]
    completed = [[work.name for work in expansion.works if work.taker == place] for place in range(4)]
    assert completed == seats["works_completed"].to_list()
    drawn = [text.get_text() for text in texts(scene.picture)]
    assert all(building.name in drawn for building in expansion.buildings)
    assert sum(bool(re.fullmatch(r"[ABC]\d [A-Z]", text)) for text in drawn) == seats["works"].sum() > 0


def test_a_sweep_charts_the_eight_officers_that_move_most(tmp_path):
    study = Study("barrage", games=44, scenarios="leeghwater")
    answer = sweep(study, {"officers.wilhelm.handicap.vp": [-99, 99]}, by="officer", out=tmp_path)
    section = sweep_document(answer).chapters[0].sections[0]
    shown = [text.get_text().split()[0].lower() for text in section.chart.draw().legends[0].texts]
    ranges = dict(answer.rates.group_by("officer").agg(pl.max("win_rate") - pl.min("win_rate")).rows())
    assert len(shown) == 8
    assert min(ranges[name] for name in shown) >= max(ranges[name] for name in ranges.keys() - shown)


CROWDED = f"""
extends = "leeghwater"
leeghwater.buildings_in_play = 9
buildings.cofferdam.name = "{ODD_NAME}"
buildings.wind_farm.action = "none"
buildings.robot_factory.removed = true
external_works.a_work_with_a_very_long_name_indeed = {{ like = "A1" }}
"""


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("scenario", ["", CROWDED], ids=["shipped", "crowded"])
def test_no_text_overlaps_or_leaves_a_chart(leeghwater_results, tmp_path, scenario):
    if scenario:
        (tmp_path / "changed.toml").write_text(scenario, encoding="utf-8")
        results = run(Study("barrage", games=140, scenarios=str(tmp_path / "changed.toml")), out=tmp_path / "out")
    else:
        results = with_planted_building(leeghwater_results, tmp_path)
    found = by_title(results)
    assert (ODD_NAME in all_text(found.values())) == bool(scenario)
    assert "the action of" not in all_text(found.values())
    assert len(found["Private buildings"].all_panels) == (1 if scenario else 2)
    check_layout(results if scenario else leeghwater_results, [found[title] for title in OWN])
