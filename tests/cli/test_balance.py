import json
from pathlib import Path

import pytest

from evenkeel.analysis.balancing.trials import Trials
from evenkeel.simcore import Study, run

QUICK = "balance barrage --bots random --by company --set companies.usa.handicap.vp=30 --games 5000 --workers 1"
USA = "--tune companies.usa.handicap.vp=-10..30"


@pytest.mark.slow
def test_a_search_that_is_stopped_goes_on_to_the_same_proposal(evenkeel, monkeypatch):
    whole = evenkeel(f"{QUICK} {USA} --out whole --format json --no-report")
    (change,) = json.loads(whole.stdout)
    assert (change["path"], change["baseline"]) == ("companies.usa.handicap.vp", 30)
    assert abs(change["proposed"]) <= 4
    assert "Best after round 1" in whole.stderr
    assert "not checked with other bots" in whole.stderr

    with monkeypatch.context() as patch:
        patch.setattr(Trials, "show", lambda _, finished, best: 1 / (3 - finished))
        with pytest.raises(ZeroDivisionError):
            evenkeel(f"{QUICK} {USA} --out stopped")
    resumed = evenkeel(f"{QUICK} {USA} --out stopped --format json --no-report --workers 2")
    assert "Going on from" in resumed.stderr
    assert (
        resumed.stderr.partition("The proposal")[2].replace("stopped", "whole")
        == whole.stderr.partition("The proposal")[2]
    )
    assert Path("stopped/proposal.toml").read_text() == Path("whole/proposal.toml").read_text()
    assert "differs in: --keep" in evenkeel(f"{QUICK} {USA} --out whole --keep score", 2).stderr


@pytest.mark.slow
def test_one_group_can_be_balanced_while_the_others_stay_uneven(evenkeel):
    uneven = "--set companies.italy.handicap.vp=12 --set companies.france.handicap.vp=-12"
    printed = evenkeel(f"{QUICK} {USA} {uneven} --only company=USA --table rates --format json --no-report")
    [row] = json.loads(printed.stdout)
    assert row["win_rate"] == pytest.approx(0.25, abs=0.05)
    assert "Did you mean usa" in evenkeel(f"{QUICK} {USA} --only company=ussa", 2).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "reason"),
    [
        ("--tune seats.4.handicap.vp=0..5 --players 3", "never came into play"),
        ("--tune companies.usa.handicap.vp=30..40", "within these ranges"),
        (f"{USA} --keep score:0.1", "would move score by about -"),
    ],
)
def test_when_nothing_helps_it_says_why_and_proposes_nothing(evenkeel, more, reason):
    assert reason in evenkeel(f"{QUICK} {more} --out out").stdout
    assert reason in Path("out/report.html").read_text(encoding="utf-8")
    assert not Path("out/proposal.toml").exists()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (f"{QUICK} {USA} --keep length", "no measure 'length'"),
        (f"{QUICK} {USA} --by colour", "no column 'colour'"),
        (f"{QUICK} {USA} --minutes 1", "not both"),
        (f"{QUICK} {USA} --games 100", "from 5,000"),
        (f"{QUICK} {USA} {USA}", "two ranges"),
        (f"{QUICK} {USA} --scenario baseline --scenario published", "one scenario"),
        ("handicaps barrage --players 2,5", "from 1 to 4"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(evenkeel, line, reason):
    assert reason in evenkeel(f"{line} --out out", 2).stderr
    assert not Path("out").exists()


@pytest.mark.slow
def test_a_company_given_15_vp_is_brought_back_to_fair(evenkeel):
    tune = "--tune companies.*.handicap.vp=-15..15 --games 90000 --check-with none"
    line = f"balance barrage --set companies.usa.handicap.vp=15 --by company {tune} --out out"
    rates = json.loads(evenkeel(f"{line} --table rates --format json").stdout)
    assert max(row["baseline"] for row in rates) > 0.35
    assert [row["win_rate"] for row in rates] == pytest.approx([0.25] * 4, abs=0.02)
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert all(part in page for part in ("against the imbalance left", "on fresh seeds", "Win rates by officer"))


@pytest.mark.slow
def test_a_fair_game_gets_no_proposal(evenkeel):
    """Two seats that take turns to go first, with one deck."""
    result = evenkeel("balance bsg --deck rush --by seat --tune general.cards_drawn=1..3 --games 100000 --out out")
    assert "Nothing is proposed. The game is already fair" in result.stdout
    assert not Path("out/proposal.toml").exists()


@pytest.mark.slow
def test_another_bot_can_give_the_second_opinion(evenkeel):
    result = evenkeel(f"{QUICK} {USA} --players 2 --check-with heuristic --check-games 200 --out out")
    assert "The check with heuristic bots played 200 games without the proposal and as many with it" in result.stdout
    assert "--check-with heuristic --check-games 200" in Path("out/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("command", [f"{QUICK} {USA}", "deck improve rush"])
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--check-with lookahed", "Did you mean lookahead"),
        ("--check-with None --check-games 9", "plays no games"),
        ("--check-games 0", "check-games must be"),
    ],
)
def test_a_wrong_check_is_refused_before_any_game(evenkeel, command, flags, words):
    assert words in evenkeel(f"{command} {flags} --out out", code=2).stderr
    assert not Path("out").exists()


@pytest.mark.slow
def test_the_check_with_expert_says_what_it_cannot_tell(evenkeel):
    result = evenkeel(f"{QUICK} {USA} --players 2 --check-games 64 --out out")
    assert "The check with expert bots played 64 games without the proposal and as many with it" in result.stdout
    assert "cannot tell whether one is within 2 points of fair" in result.stdout
    assert "The check with expert</h2>" in Path("out/report.html").read_text(encoding="utf-8")


@pytest.mark.slow
def test_handicap_tables_undo_a_planted_one_and_start_from_zero(evenkeel):
    line = "handicaps barrage --bots random --players 3 --set seats.2.handicap.vp=12 --games 20000 --out out"
    rows = json.loads(evenkeel(f"{line} --format json").stdout)
    tables = {
        by: {row["id"]: row["handicap"] for row in rows if row["by"] == by} for by in ("company", "officer", "seat")
    }
    assert [(len(table), min(table.values())) for table in tables.values()] == [(4, 0), (7, 0), (3, 0)]
    assert max(tables["seat"].values()) <= 4
    seats = (
        run(Study("barrage", games=3, players=3, scenarios="out/handicaps-3.toml"), out="fresh")
        .manifest.study.components(0)
        .seats
    )
    assert {seat: seats[seat].handicap.vp for seat in "123"} == tables["seat"]
    page = Path("out/report.html").read_text(encoding="utf-8")
    assert "Jill McDowell" in page
    assert "<div>mahiri_extra_credits = 0" in page
    assert "no handicaps" in evenkeel("handicaps bsg", 2).stderr
