"""Every command gives the same rate for the same games, and a verdict only to what the study assigned."""

import json
import re
import shlex
from pathlib import Path

import polars as pl
import pytest

from evenkeel.analysis import adjusted_effects, compare_playtests, head_to_head, ranked_findings, win_rates
from evenkeel.analysis.barrage import side_by_side, tables
from evenkeel.analysis.bsg import BsgTables
from evenkeel.reports import write_report
from evenkeel.simcore import ResultSet, Study, run

SOLO = "barrage --players 1 --bots automa:very-hard"
FIELD = "bsg --deck rush --deck cylon_swarm --against rush --against control"


def rates(result, column, figure="win_rate", **only):
    rows = [row for row in json.loads(result.stdout) if row.items() >= only.items()]
    return {row[column]: pytest.approx(row[figure]) for row in rows}


def own_rates(folder, column, games=None, **only):
    seats = ResultSet(folder).seats().filter(**only).filter(pl.col("game") < (games or 10**9))
    return dict(seats.group_by(column).agg(pl.mean("win_share")).collect().rows())


@pytest.mark.parametrize(
    ("study", "column", "only", "path", "value"),
    [
        (SOLO, "company", {"bot": "heuristic"}, "start.credits", 6),
        (FIELD, "deck", {"role": "contender"}, "general.cards_drawn", 2),
        (FIELD, "seat", {"role": "contender"}, "general.cards_drawn", 2),
    ],
)
def test_all_commands_give_the_same_rate_for_the_same_games(evenkeel, study, column, only, path, value):
    asked, quiet = f"--by {column} --format json", "--games 600 --no-report"
    printed = evenkeel(f"run {study} {asked} {quiet} --out base")
    right = own_rates("base", column, **only)
    assert rates(printed, column) == right
    assert rates(evenkeel(f"table base {asked}"), column) == right
    assert rates(evenkeel(f"table base --by {column} --mean win_share --format json"), column, "mean") == right
    assert rates(evenkeel(f"compare base base {asked}"), column, "baseline") == right
    assert rates(evenkeel(f"whatif {study} --set {path}={value + 1} {asked} {quiet}"), column, "baseline") == right
    swept = evenkeel(f"sweep {study} --vary {path}={value},{value + 1} {asked} {quiet}")
    assert rates(swept, column, **{path: value}) == right
    assert rates(swept, column, "fair", **{path: value}) == {
        key: one.expected for key, one in rates(printed, column, "fair").items()
    }
    searched = evenkeel(
        f"balance {study} --tune {path}={value},{value + 1} {asked} --table rates --band 100 --games 5000 "
        "--no-report --out search"
    )
    (stored,) = Path("search").glob("baseline-*")
    assert rates(searched, column) == own_rates(stored, column, **only)


def test_a_players_gain_against_the_automa_shows(evenkeel):
    line = f"whatif {SOLO} --set start.credits=16 --by company --games 1200 --format json --no-report"
    rows = json.loads(evenkeel(line).stdout)
    assert all(row["baseline"] > 0.65 for row in rows)
    assert {row["verdict"] for row in rows if row["company"] == "germany"} == {"stronger"}


def test_every_table_of_a_solo_study_leaves_out_the_automa(evenkeel):
    evenkeel(f"run {SOLO} --games 400 --out solo")
    right, seats = own_rates("solo", "company", bot="heuristic"), ResultSet("solo").seats().filter(bot="heuristic")
    assert dict(side_by_side(["solo"]).filter(by="company").select("who", "win_rate").rows()) == pytest.approx(right)
    scores = tables("solo").score_sources.filter(who="everyone", source="total")
    assert scores.select("n", "mean").row(0) == (400, pytest.approx(seats.collect()["score"].mean()))
    assert adjusted_effects("solo", by="company")["n"].sum() == 400
    assert f"{right['germany']:.1%}" in Path("solo/report.html").read_text(encoding="utf-8")
    assert "No two players meet" in evenkeel("table solo --head-to-head", 2).stderr
    log = ResultSet("solo").seats().select("game", "seat", "company", "officer", "rank").collect()
    log.write_csv("log.csv")
    compared = compare_playtests("solo", "log.csv", by="company").rates
    assert dict(compared.select("company", "observed").rows()) == pytest.approx(right)
    assert compared["expected"].to_list() == pytest.approx(compared["observed"].to_list(), abs=0.002)


def test_handicaps_against_the_automa_rate_the_player(evenkeel):
    rows = json.loads(evenkeel(f"handicaps {SOLO} --band 100 --games 9000 --out out --format json --no-report").stdout)
    (stored,) = Path("out/1-players").glob("baseline-*")
    found = {row["id"]: row["win_rate"] for row in rows if row["by"] == "company"}
    assert found == pytest.approx(own_rates(stored, "company", bot="heuristic"))


def test_a_contender_and_its_copy_meet_the_whole_field(evenkeel):
    Path("copy.txt").write_text(evenkeel("deck show cylon_swarm").stdout, encoding="utf-8")
    printed = evenkeel(
        "run bsg --deck cylon_swarm --deck copy.txt --against builtin --games 720 --out out --format json"
    )
    first, second = json.loads(printed.stdout)
    assert (first["n"], first["win_rate"]) == (second["n"], second["win_rate"]) == (360, first["win_rate"])
    own = BsgTables("out")
    assert own.decks()["win_rate"].to_list() == [first["win_rate"]] * 2
    right = dict(win_rates("out", by="deck,opponent").select(pl.concat_str("deck", "opponent"), "win_rate").rows())
    for table, other in ((own.matchups(), "opponent"), (head_to_head("out"), "against")):
        assert dict(table.select(pl.concat_str("deck", other), "win_rate").rows()) == pytest.approx(right)
    first_player = win_rates("out", by="went_first").filter("went_first").select("n", "win_rate", "fair").row(0)
    assert own.going_first().filter(games="all games").select("n", "win_rate", "fair").row(0) == pytest.approx(
        first_player
    )


def test_every_figure_of_a_field_study_is_the_contenders(evenkeel):
    evenkeel(f"run {FIELD} --games 1200 --out field")
    right = own_rates("field", "deck", role="contender")
    effects = adjusted_effects("field", by="deck")
    assert effects["n"].to_list() == [600, 600]
    assert dict(effects.select("value", pl.col("effect") + 0.5).rows()) == pytest.approx(right, abs=0.005)
    against = win_rates("field", by="opponent")
    assert against["fair"].to_list() == pytest.approx([sum(right.values()) / 2] * 2)
    assert {*against["verdict"], *win_rates("field", by="role,opponent")["verdict"]} <= {
        "higher",
        "lower",
        "small",
        "undecided",
    }
    assert set(win_rates("field", by="base")["verdict"]) == {"association"}
    page = Path("field/report.html").read_text(encoding="utf-8")
    assert "a contender that goes first wins" in page
    assert "the player who goes first wins" not in page


@pytest.mark.parametrize("order", [[], ["went_first"], ["seat", "went_first"]])
def test_a_log_of_the_studys_own_games_is_just_as_expected(bsg_results, tmp_path, order):
    bsg_results.seats().select("game", "deck", "rank", *order).collect().write_csv(tmp_path / "log.csv")
    compared = compare_playtests(bsg_results, tmp_path / "log.csv").rates
    assert compared["expected"].to_list() == pytest.approx(compared["observed"].to_list(), abs=0.0005)


@pytest.mark.parametrize(
    "asked",
    [
        "--by bases",
        "--by opening",
        "--by elevations",
        "--by tiles_bought",
        "--by officer,contracts",
        "--by officer --where score>=100",
        "--head-to-head --by bases",
    ],
)
def test_what_players_chose_gets_no_verdict(evenkeel, barrage_results, asked):
    printed = evenkeel(f"table {barrage_results.folder} {asked} --format json")
    assert {row["verdict"] for row in json.loads(printed.stdout)} == {"association"}
    assert "To test the cause: evenkeel " in printed.stderr


@pytest.mark.parametrize("column", ["bases", "tiles_bought", "actions_bank", "contracts_taken", "productions"])
def test_the_command_that_tests_a_cause_runs(evenkeel, barrage_results, column):
    (command,) = re.findall(
        "To test the cause: evenkeel (.*)", evenkeel(f"table {barrage_results.folder} --by {column}").stderr
    )
    assert shlex.split(command)[-1].partition(",")[0] in evenkeel(f"{command} --games 8").stdout


@pytest.mark.parametrize("by", ["pairing", "seat", "starting_contract", "officer,objective"])
def test_what_the_study_assigned_gets_a_verdict(barrage_results, by):
    assert "association" not in win_rates(barrage_results, by=by)["verdict"]


def test_a_draft_and_a_turn_order_that_follows_from_the_base_are_associations(bsg_results, tmp_path):
    draft = run(Study("barrage", setup="draft", games=600, set={"companies.usa.handicap.vp": 30}), out=tmp_path / "d")
    for table in (win_rates(draft, by="company"), adjusted_effects(draft, by="company"), head_to_head(draft)):
        assert set(table["verdict"]) == {"association"}
    assert set(ranked_findings(draft)["columns"]) <= {"seat"}
    assert "--setup assigned" in write_report(draft).read_text(encoding="utf-8")
    assert set(win_rates(bsg_results, by="went_first")["verdict"]) == {"association"}
    mirror = run(Study("bsg", decks="rush", games=50), out=tmp_path / "mirror")
    assert "association" not in win_rates(mirror)["verdict"]


def test_experiments_give_no_verdict_to_what_players_chose(evenkeel):
    for line in ("whatif barrage --set start.credits=16", "sweep barrage --vary start.credits=6,16"):
        printed = evenkeel(f"{line} --by bases --games 200 --format json")
        assert {row["verdict"] for row in json.loads(printed.stdout)} == {"association"}
        assert "forbid=bases" in printed.stderr


@pytest.mark.parametrize(
    ("scenario", "edition", "credits"),
    [
        ("", "the default edition of the rules, with mahiri_extra_credits = 0 (published: 3)", 0),
        ("--scenario published", "the published edition", 3),
    ],
)
def test_tables_and_reports_name_the_edition(evenkeel, scenario, edition, credits):
    printed = evenkeel(f"run barrage {scenario} --set officers.mahiri.handicap.vp=40 --games 280 --out out")
    assert edition in printed.stderr
    assert edition in Path("out/report.html").read_text(encoding="utf-8").partition("<h2")[0]
    about = ranked_findings("out").filter(pl.col("values").str.contains("mahiri"))["finding"]
    assert len(about) > 1
    assert all(f"Mahiri with {credits} extra starting credits" in finding for finding in about)
