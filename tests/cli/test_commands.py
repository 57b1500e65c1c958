import csv
import io
import json
import os
import subprocess
import sys

import pytest

from evenkeel.reports.core.document import Document
from evenkeel.simcore import ResultSet


def test_run_prints_the_table_on_stdout_and_writes_the_report(evenkeel, tmp_path):
    result = evenkeel("run barrage --games 56 --out first --format json")
    rows = json.loads(result.stdout)
    assert (result.exit_code, len(rows), sum(row["n"] for row in rows)) == (0, 28, 4 * 56)
    assert [row["win_rate"] for row in rows] == sorted((row["win_rate"] for row in rows), reverse=True)
    assert "heuristic bots" in result.stderr
    assert (tmp_path / "first" / "report.html").exists()


def test_run_writes_its_report_where_it_is_asked_to(evenkeel, tmp_path, monkeypatch):
    monkeypatch.setattr("evenkeel.reports.run.page.balance_document", lambda *_: Document("Short"))
    assert "Results: first" in evenkeel("run barrage --games 4 --out first --report pitch.md").stderr
    assert (tmp_path / "pitch.md").read_text(encoding="utf-8").startswith("# Short")
    assert not (tmp_path / "first" / "report.html").exists()


def test_the_other_commands_read_what_run_wrote(evenkeel, tmp_path):
    evenkeel("run barrage --games 8 --players 2 --scenario baseline --scenario published --out first --no-report")
    assert not (tmp_path / "first" / "report.html").exists()
    assert "report.html" in evenkeel("report first").stderr
    assert (tmp_path / "first" / "report.html").exists()
    assert "game 7 of scenario published" in evenkeel("replay first --game 7 --scenario published").stdout
    text, markdown = (evenkeel(f"table first --by seat --format {form}").stdout.splitlines() for form in ("text", "md"))
    assert text[0].split() == ["scenario", "seat", "n", "win_rate", "low", "high", "fair", "verdict", "unfinished"]
    assert (len(text), len(markdown), markdown[2].count("|"), "50.0%" in text[2]) == (6, 6, 10, True)


def test_flags_override_a_study_file_and_the_stored_command_plays_the_same_study(evenkeel, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "rich.toml").write_text("start.credits = 9")
    (tmp_path / "sub" / "study.toml").write_text(
        'game = "barrage"\ngames = 99\nplayers = 3\nscenarios = ["Rich one=rich.toml", "published"]\n'
        "[set]\nconstruction.powerhouse_mixers = [1, 2, 3, 4]\noptions.act_with_no_engineers = false"
    )
    evenkeel("run sub/study.toml --games 3 --set start.vp=0 --fix pairing=usa+jill --bots random --out a --no-report")
    first = ResultSet("a")
    assert (first.manifest.games, first.scenarios) == (3, ["Rich one", "published"])
    evenkeel(first.command.removeprefix("evenkeel") + " --out b --no-report")
    assert ResultSet("b").study == first.study


def test_a_name_stays_text_in_a_spreadsheet_and_in_markdown(evenkeel, tmp_path):
    (tmp_path / "=1+1.toml").write_text("start.credits = 9")
    evenkeel("run barrage --games 1 --scenario =1+1.toml --scenario 'a|<b>=published' --out a --no-report")
    table = csv.DictReader(io.StringIO(evenkeel("table a --by bot --format csv").stdout))
    assert [row["scenario"] for row in table] == ["'=1+1", "a|<b>"]
    assert r"a\|\<b\>" in evenkeel("table a --by bot --format md").stdout


def test_rules_lists_paths(evenkeel):
    (row,) = json.loads(evenkeel("rules barrage credits_per_machine --format json").stdout)
    assert (row["path"], row["value"]) == ("officers.solomon.ability.credits_per_machine", 3)


def test_a_change_that_changes_nothing_gets_a_warning(evenkeel):
    assert "changes nothing" in evenkeel("run barrage --games 1 --set start.credits=6 --no-report").stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run barage", "Did you mean barrage?"),
        ("run study.toml", "Cannot read study.toml"),
        ("run barrage --players 5", "from 2 to 4"),
        ("run barrage --games 1e99", "games must be a whole number"),
        ("run barrage --workers 0", "workers must be"),
        ("run barrage --band nan", "band is in points"),
        ("run barrage --set start.credits", "write PATH=VALUE"),
        ("run barrage --set start.credits=-2", "start.credits cannot be -2"),
        ("run barrage --scenario publish", "Did you mean published?"),
        ("run barrage --fix pairing=germany", "germany+"),
        ("table nowhere", "nowhere is not a result set"),
        ("report .", "is not a result set"),
        ("replay nowhere --game 0", "is not a result set"),
        ("rules chess", "Choose from: barrage"),
        ("bench --seconds 0", "seconds must be"),
    ],
)
def test_bad_input_exits_with_2_and_writes_nothing(evenkeel, tmp_path, line, message):
    result = evenkeel(line, code=2)
    assert result.stdout == ""
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_game_that_is_not_stored_cannot_be_replayed(evenkeel, barrage_results):
    result = evenkeel(f"replay {barrage_results.folder} --game 2240", code=2)
    assert "has 2,240 games, numbered from 0" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_console_that_cannot_show_a_name_still_gets_its_table(evenkeel):
    evenkeel("run barrage --games 1 --scenario 赤=published --out a --no-report")
    command = [sys.executable, "-m", "evenkeel.cli", "table", "a", "--by", "bot", "--format", "csv"]
    screen, console = os.openpty()
    with os.fdopen(screen, "rb") as shown, os.fdopen(console, "wb") as terminal:
        subprocess.run(command, stdout=terminal, env=os.environ | {"PYTHONIOENCODING": "ascii"}, check=True)
        shown.readline()
        assert shown.readline().startswith(rb"\u8d64,heuristic,4,")
