"""The example, installed by pip as its own package, against the exact answer and through every command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

from evenkeel.simcore import EvenkeelError, ResultSet, Study, run
from tests.cli.test_cluster import Processes
from tests.simcore.kit.conftest import PIG, Site, evenkeel, rows
from tests.simcore.kit.exact_pig import mover_wins

MAX_SECONDS = 600
ERRORS_ALLOWED = 4


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=MAX_SECONDS, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """It is built from a copy, as pip would leave its build files in the source."""
    folder = tmp_path_factory.mktemp("pig")
    python("-m", "pip", "install", "--no-deps", "--target", folder / "site", shutil.copytree(PIG, folder / "source"))
    return folder / "site"


@pytest.fixture
def pig(installed, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(installed)
    monkeypatch.setenv("PYTHONPATH", str(installed), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    yield installed
    Site(installed).forget()


def assert_agrees(row, exact):
    assert abs(row["win_rate"] - exact) < ERRORS_ALLOWED * (exact * (1 - exact) / row["n"]) ** 0.5


def test_the_exact_value_is_the_known_one():
    assert mover_wins(0, 0) == pytest.approx(0.5347, abs=0.00005)
    assert mover_wins(99, 99) == pytest.approx(6 / 7)


@pytest.mark.slow
def test_a_million_games_agree_with_the_exact_value(pig):
    python("-m", "evenkeel.cli", "run", "pig", "--bots", "hold:20", "--games", 1_000_000, "--out", "million")
    [first] = [row for row in rows("table million --by seat") if row["seat"] == 1]
    assert first["n"] == 1_000_000
    assert_agrees(first, mover_wins(0, 0))
    assert first["high"] - first["low"] == pytest.approx(2 * 1.96 * 0.0005, rel=0.01)
    page = Path("million/report.html").read_text(encoding="utf-8")
    assert f"Seat 1 is too strong, winning {first['win_rate']:.1%}" in page


@pytest.mark.slow
def test_the_example_passes_its_own_test(pig):
    assert "1 passed" in python("-m", "pytest", "-p", "no:cacheprovider", pig.parent / "source")


@pytest.mark.slow
def test_other_bots_and_handicaps_agree_with_their_exact_values(pig):
    evenkeel("run pig --bots hold:10,hold:25 --games 40000 --out mixed --no-report")
    [cautious] = [row for row in rows("table mixed --by bot") if row["bot"] == "hold:10"]
    assert_agrees(cautious, (mover_wins(0, 0, 10, 25) + 1 - mover_wins(0, 0, 25, 10)) / 2)
    [change] = [row for row in rows("whatif pig --set seats.2.handicap=8 --no-report") if row["seat"] == 1]
    exact = mover_wins(0, 8) - mover_wins(0, 0)
    assert abs(change["difference"] - exact) < change["high"] - change["low"]
    evenkeel("balance pig --tune seats.2.handicap=0..12 --games 100000 --out fix")
    proposed = run(Study("pig", games=1, scenarios="fix/proposal.toml"), out="fixed")
    _, points = proposed.manifest.study.scenarios[0].changes["seats.2.handicap"]
    assert abs(mover_wins(0, points) - 0.5) < 0.02


@pytest.mark.slow
def test_every_other_command_serves_pig(pig):
    evenkeel("run pig --games 300 --players 3 --bots random,search:8,hold:15 --out three --no-report")
    assert "die.sides" in evenkeel("rules pig")
    assert "hold:20" in evenkeel("bots list pig")
    assert "Seat 3 scores" in evenkeel("replay three --game 7")
    assert "busts" in evenkeel("table three --mean all")
    assert "against" in evenkeel("table three --head-to-head")
    assert {row["goal"] for row in rows("sweep pig --vary goal=20,50 --games 200 --no-report")} == {20, 50}
    assert "Points to add by seat" in evenkeel("handicaps pig --players 2 --games 30000")
    Path("log.csv").write_text("game,seat,score\n1,1,100\n1,2,40\n1,3,60\n")
    assert [row["observed"] for row in rows("compare three log.csv")] == [1, 0, 0]
    evenkeel("report three --out three.md")
    assert Path("three.md").read_text(encoding="utf-8").startswith("# Pig balance report")
    evenkeel("replay three --game 7 --html")
    assert "Seat 3 scores" in Path("three/replay-7.html").read_text(encoding="utf-8")
    evenkeel("run pig --games 300 --players 3 --bots random,search:8,hold:15 --out far --scheduler local --workers 1")
    assert_frame_equal(ResultSet("far").seats().collect(), ResultSet("three").seats().collect())


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="uses POSIX signals")
def test_a_worker_without_pig_or_with_another_is_refused(pig, tmp_path, monkeypatch):
    other = shutil.copytree(pig, tmp_path / "other")
    code = other / "evenkeel_pig" / "__init__.py"
    code.write_text(code.read_text(encoding="utf-8").replace("= 1 + below", "= 2 + below"), encoding="utf-8")
    for path, found in ((tmp_path / "none", "no game pig"), (other, "Evenkeel .* sources")):
        monkeypatch.setenv("PYTHONPATH", str(path))
        (home := tmp_path / f"{path.name}-cluster").mkdir()
        with Processes(home) as cluster:
            cluster.start_scheduler()
            cluster.start_worker()
            with pytest.raises(EvenkeelError, match=f"Worker .* has {found}.* the same evenkeel-pig on every worker"):
                run(Study("pig", games=10), out=home / "out", scheduler=cluster.address)
