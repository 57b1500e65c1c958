"""Every command keeps the one rule for writing files, and takes paths as people type them."""

import os
import shutil
from pathlib import Path

import platformdirs
import pytest

from evenkeel.analysis.bsg import BsgTables
from evenkeel.reports.core.document import Document
from evenkeel.simcore.play.engine import Engine

CACHE = os.environ.get("EVENKEEL_CACHE") or platformdirs.user_cache_dir("evenkeel")
GAMES = "barrage --bots random --workers 1"
RUN, WHATIF = f"run {GAMES} --games 8", f"whatif {GAMES} --games 8 --set start.credits=9"
SWEEP = f"sweep {GAMES} --games 8 --vary start.credits=6,7"
BALANCE = (
    f"balance {GAMES} --by company --set companies.usa.handicap.vp=30 --games 5000 --check-with heuristic "
    "--check-games 8 --tune companies.usa.handicap.vp=0..30:5"
)
HANDICAPS = f"handicaps {GAMES} --players 2 --games 20000"
IMPROVE, VALUE = "deck improve rush --bots random --games 1000", "deck value rush --bots random --games 3000"


@pytest.fixture(autouse=True)
def short_reports(monkeypatch):
    empty = Document(title="A", lead="", warnings=[], summary=[], findings=[], chapters=[], facts=[])
    monkeypatch.setattr("evenkeel.reports.run.page.balance_document", lambda *_: empty)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refused(evenkeel, monkeypatch):
    """Checks that a command names a file and --force, having written nothing and played only to learn the columns."""

    def check(line, named):
        before, played, play = files(), [], Engine.play
        with monkeypatch.context() as patch:
            patch.setattr(Engine, "play", lambda *words, **more: played.append(words[2]) or play(*words, **more))
            message = evenkeel(line, 2).stderr
        assert named in message
        assert "--force" in message
        assert files() == before
        assert sum(played) <= 1

    return check


@pytest.mark.parametrize("line", [RUN, WHATIF, SWEEP, BALANCE, IMPROVE, VALUE, "compare one two"])
def test_no_report_replaces_a_file_of_the_user(refused, line):
    Path("NOTES.md").write_text("mine")
    refused(f"{line} --report NOTES.md", "NOTES.md")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        (RUN, ["report.html"]),
        (f"{RUN} --precision 50", ["report.html"]),
        (WHATIF, ["report.html"]),
        (SWEEP, ["report.html"]),
        (BALANCE, ["report.html", "proposal.toml"]),
        pytest.param(HANDICAPS, ["report.html", "handicaps-2.toml"], marks=pytest.mark.slow),
        (IMPROVE, ["report.html", "deck.txt"]),
    ],
)
def test_a_command_repeats_even_in_a_moved_folder_until_a_file_is_edited(evenkeel, refused, line, names):
    evenkeel(f"{line} --out first")
    shutil.move("first", "out")
    evenkeel(f"{line} --out out")
    for name in reversed(names):
        with Path("out", name).open("a") as file:
            file.write("# my own words\n")
        refused(f"{line} --out out" + " --no-report" * (name != "report.html"), name)
    evenkeel(f"{line} --out out --force")
    assert not any(b"my own words" in content for content in files().values())


@pytest.mark.parametrize("line", [RUN, WHATIF])
def test_an_edited_report_is_found_in_a_default_folder_too(evenkeel, refused, line):
    evenkeel(line)
    (report,) = Path("results").glob("*/report.html")
    report.write_text("mine")
    refused(line.replace("--games 8", "--games 16"), str(report))
    evenkeel(f"{line} --no-report")
    assert report.read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("report out --format md", "out/report.md"),
        ("report out --out pitch.md", "pitch.md"),
        ("replay out --game 0 --html", "out/replay-0.html"),
        ("compare out out2 --report both.html", "both.html"),
    ],
)
def test_pages_of_stored_games_keep_the_rule(evenkeel, refused, monkeypatch, line, name):
    monkeypatch.setattr("evenkeel.reports.run.replay.SCENES_GROUP", "evenkeel.no_such_group")
    evenkeel(f"{RUN} --out out --no-report")
    evenkeel(f"{RUN} --out out2 --no-report --set start.credits=9")
    evenkeel(line)
    evenkeel(line)
    Path(name).write_text("mine")
    refused(line, Path(name).name)
    evenkeel(f"{line} --force")
    assert Path(name).read_text(encoding="utf-8") != "mine"


def test_a_folder_belongs_to_one_command(evenkeel, refused):
    evenkeel(f"{SWEEP} --out swept --no-report")
    evenkeel(f"{RUN} --out played --no-report")
    for line in (WHATIF, BALANCE, VALUE):
        refused(f"{line} --out swept", "evenkeel sweep")
        refused(f"{line} --out played", "holds other files")
    refused(f"{RUN} --out swept", "holds other files")
    before = {path: content for path, content in files().items() if path.name != ".experiment"}
    evenkeel(f"{WHATIF} --out swept --no-report --force")
    assert before.items() <= files().items()


def test_an_experiment_goes_on_in_a_folder_whose_marker_names_no_command(evenkeel):
    evenkeel(f"{WHATIF} --out out --no-report")
    Path("out", ".experiment").write_text("")
    evenkeel(f"{WHATIF} --out out --no-report")
    assert Path("out", ".experiment").read_text() == "whatif"


def test_a_tilde_is_the_home_folder(evenkeel, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.setenv("EVENKEEL_CACHE", CACHE)
    evenkeel(f"{RUN} --out=~/r --report=~/a.html")
    evenkeel(f"{WHATIF} --out=~/w --no-report")
    assert evenkeel("report ~/r --out=~/b.html").stderr == f"Report: {tmp_path / 'home' / 'b.html'}\n"
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    assert {"r", "w", "a.html", "b.html"} <= {path.name for path in (tmp_path / "home").iterdir()}


@pytest.mark.skipif(os.name == "nt", reason="a name cannot hold a colon")
@pytest.mark.parametrize("name", ["v2:test", "file:x"])
def test_a_name_with_a_colon_is_a_folder(evenkeel, name):
    evenkeel(f"{RUN} --out {name}")
    evenkeel(f"{RUN} --games 16 --out {name}")
    assert "germany" in evenkeel(f"table {name} --by company --format csv").stdout
    assert evenkeel(f"replay {name} --game 12").stdout
    evenkeel(f"run bsg --bots random --games 8 --no-report --out {name}-bsg")
    assert BsgTables(f"{name}-bsg").cards().height
