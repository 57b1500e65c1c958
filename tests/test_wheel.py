"""The wheels are complete, and work by themselves in a new environment."""

import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version

import pytest
from polars.testing import assert_frame_equal

from bootstrap import PACKAGES, ROOT
from evenkeel.simcore import ResultSet, Study, run
from evenkeel.simcore.jit.cache import CACHE_VARIABLE
from tools.wheel import copy_source

pytestmark = pytest.mark.slow
GAMES = ("barrage", "bsg")


def call(*command, cwd, status=0, **settings):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | settings
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def files_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {
            item.filename for item in archive.infolist() if not item.is_dir() and ".dist-info/" not in item.filename
        }


def source_files():
    paths = (path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.*"))
    kept = (path for path in paths if not any(part.startswith(".") or part == "__pycache__" for part in path.parts))
    return {f"evenkeel/{path.as_posix()}" for path in kept if path.suffix != ".ipynb"}


def test_the_source_archive_builds_a_wheel_for_any_platform_that_holds_every_file(tmp_path):
    copy_source(tmp_path / "source")
    call(sys.executable, "-m", "build", "--outdir", tmp_path, tmp_path / "source", cwd=tmp_path)
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    assert files_in(wheel) == source_files()


def test_this_platforms_wheel_plays_both_games_to_a_report_and_compiles_nothing(tmp_path):
    call(sys.executable, "-m", "tools.wheel", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob(f"*-cp3{sys.version_info.minor}-*.whl")
    assert len(files_in(wheel) - source_files()) == len(GAMES)

    programs, elsewhere, cache = tmp_path / "environment" / "bin", tmp_path / "elsewhere", tmp_path / "cache"
    elsewhere.mkdir()
    call(sys.executable, "-m", "venv", "--without-pip", programs.parent, cwd=elsewhere)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    call(*pip, "install", "--no-compile", wheel, f"numba=={version('numba')}", cwd=elsewhere)

    for game in GAMES:
        command = programs / "evenkeel", "run", game, "--games", "1000", "--out", game
        assert "Compiling" not in call(*command, cwd=elsewhere, **{CACHE_VARIABLE: str(cache)}).stderr
        assert not list(cache.glob("*.nbc"))
        assert "<svg" in (elsewhere / game / "report.html").read_text(encoding="utf-8")
        here = run(Study(game, games=1000), out=tmp_path / game)
        assert_frame_equal(ResultSet(elsewhere / game).seats().collect(), here.seats().collect())

    shutil.rmtree(next(programs.parent.rglob("jit/kernels")))
    done = call(programs / "evenkeel", "run", "bsg", "--games", "10", "--no-report", cwd=elsewhere)
    assert "Compiling" not in done.stderr, "the cache should not depend on where the source is"
    refused = call(programs / "evenkeel", "run", "barrage", "--scheduler", "local", cwd=elsewhere, status=2)
    assert "[dask]" in refused.stderr
    shutil.rmtree(programs.parent)  # pytest would keep most of a gigabyte
