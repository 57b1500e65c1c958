from pathlib import Path

import pytest

from evenkeel.analysis import sweep
from evenkeel.analysis.experiments.ranges import values_in
from evenkeel.reports import write_experiment
from evenkeel.simcore import InputError, Study

USA, ITALY = "companies.usa.handicap.vp", "companies.italy.handicap.vp"


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1..3", [1, 2, 3]),
        (" -10 .. 10 : 10", [-10, 0, 10]),
        ("１..３", [1, 2, 3]),  # noqa: RUF001
        ("1…2", [1, 2]),
        ("5, 1,2,", [1, 2, 5]),
        ("100,200", [100, 200]),
        ("true,false", ["true", "false"]),
        ("[1,2],[0,0]", ["[1,2]", "[0,0]"]),
    ],
)
def test_values_as_people_type_them(typed, values):
    assert list(values_in(typed, "path")) == values


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({USA: "6..1"}, "runs backwards. Write 1..6"),
        ({USA: "1..x"}, "whole numbers"),
        ({USA: "1..6:0"}, "whole numbers"),
        ({USA: "0.5..2"}, "whole numbers"),
        ({USA: "3"}, "at least two"),
        ({USA: "3,3.0"}, "twice"),
        ({USA: "1..20", ITALY: "1..20"}, "400 points, and the limit is 150"),
        ({USA: f"1..{10**25}"}, "the limit is 150"),
        ({USA: "1,2", ITALY: "1,2", "start.credits": "1,2"}, "one or two paths"),
        ({"start.credits": "-1..2"}, "`vary=` start.credits=-1: start.credits cannot be -1"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(vary, message):
    with pytest.raises(InputError, match=message):
        sweep(Study("barrage"), vary)
    assert not Path("results").exists()


def test_a_sweep_finds_where_a_win_rate_crosses_fair():
    found = sweep(Study("barrage", games=280), {USA: "-30..30:20"}, by="company")
    curve = found.rates.filter(company="usa")
    assert curve[USA].to_list() == [-30, -10, 10, 30]
    assert curve["win_rate"].is_sorted()
    crossing = found.crossings.filter(company="usa").row(0, named=True)
    below, above = curve["win_rate"][1:3]
    assert crossing["fair_at"] == pytest.approx(-10 + 20 * (0.25 - below) / (above - below))
    assert -10 < crossing["low"] < crossing["fair_at"] < crossing["high"] < 12
    assert not found.warnings
    assert "USA crosses fair at about" in write_experiment(found, "sweep.html").read_text()


def test_a_sweep_of_two_paths_warns_of_one_that_never_matters():
    study = Study("barrage", games=16, players=2, fix={"officer": ["anton", "jill"]})
    found = sweep(study, {"start.credits": [2, 9], "officers.viktor.ability.floor": [3, 5, 7]}, by="officer")
    assert len(found.rates) == 2 * 3 * 2
    assert found.warnings == ["No value of officers.viktor.ability.floor changed any game: it never came into play."]
    assert "a dark line runs where fair is crossed" in write_experiment(found, "sweep.html").read_text()
