import csv
import json
from pathlib import Path

CHANGE = "--set companies.usa.handicap.vp=25 --games 112"


def test_whatif_shows_the_change_the_differences_and_the_balance(evenkeel):
    text = evenkeel(f"whatif barrage {CHANGE} --out first").stdout
    parts = ["companies.usa.handicap.vp", "difference", "How the game plays", "USA is stronger", "By company, the game"]
    assert [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)
    assert "evenkeel whatif barrage --seed 1 --set companies.usa" in Path("first/report.html").read_text()


def test_whatif_gives_programs_one_table(evenkeel):
    rows = json.loads(evenkeel(f"whatif barrage {CHANGE} --by company --format json --no-report").stdout)
    assert list(rows[0])[:7] == ["scenario", "company", "baseline", "changed", "difference", "low", "high"]
    assert rows[0]["company"] == "usa"
    result = evenkeel(f"whatif barrage {CHANGE} --table shape --format csv --no-report")
    assert "energy" in [row["measure"] for row in csv.DictReader(result.stdout.splitlines())]
    assert "Reusing the baseline" in result.stderr


def test_compare_shows_first_how_the_studies_differ(evenkeel):
    evenkeel("run barrage --games 40 --out a --no-report")
    evenkeel("run barrage --games 40 --bots random --scenario published --out b --no-report")
    assert evenkeel("compare a b --by officer").stdout.startswith("How the studies differ")
    assert "is not a result set" in evenkeel("compare a c", 2).stderr
    assert "c.csv" in evenkeel("compare a c.csv", 2).stderr


def test_sweep_gives_a_row_for_each_point_and_group(evenkeel):
    line = "sweep barrage --vary options.act_with_no_engineers=true,false --by company --games 8 --format json"
    assert len(json.loads(evenkeel(line).stdout)) == 8
    assert "twice" in evenkeel("sweep barrage --vary start.credits=1,2 --vary start.credits=3,4", 2).stderr


def test_precision_says_beforehand_how_many_games_it_takes(evenkeel):
    said = evenkeel("run barrage --bots random --by company --precision 2 --no-report").stderr
    assert said.index("takes about") < said.index("Every interval is within ±2 points")
    assert "precision is in points" in evenkeel("run barrage --precision 0", 2).stderr


def test_a_pilot_may_have_modifiers(evenkeel):
    evenkeel("run bsg --deck rush --deck fleet --pilot rush=heuristic+mistakes=0.1 --games 4 --no-report --out a")
    assert "heuristic+mistakes=0.1" in evenkeel("table a --by bot").stdout
    assert "DECK=BOT" in evenkeel("run bsg --pilot heuristic+mistakes=0.1", 2).stderr
