"""The wheel that the source archive builds is complete, and works by itself in a new environment."""

import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

import pytest

from evenkeel.simcore import Study
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.resolved import resolve

ROOT = Path(__file__).parent.parent
PACKAGES = ("simcore", "analysis", "reports", "cli")
GAMES = ("barrage", "bsg")


def call(*command, cwd, status=0):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def built_wheel(folder):
    """From a copy, since setuptools leaves files beside the source."""
    source = folder / "source"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "MANIFEST.in", "README.md", "setup.py", "bootstrap.py"):
        shutil.copy(ROOT / name, source)
    files = {path.relative_to(source) for package in PACKAGES for path in (source / package).rglob("*.*")}
    call(sys.executable, "-m", "build", "--outdir", folder, source, cwd=folder)
    shutil.rmtree(source)
    (wheel,) = folder.glob("*.whl")
    return wheel, {f"evenkeel/{path.as_posix()}" for path in files if path.suffix != ".ipynb"}


@pytest.mark.slow
def test_the_wheel_holds_every_file_and_plays_both_games_to_a_report(tmp_path):
    wheel, expected = built_wheel(tmp_path)
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected

    programs, elsewhere = tmp_path / "environment" / "bin", tmp_path / "elsewhere"
    elsewhere.mkdir()
    call(sys.executable, "-m", "venv", "--without-pip", programs.parent, cwd=elsewhere)
    same_compiler = f"numba=={version('numba')}"  # or the cache would not serve
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    call(*pip, "install", "--no-compile", wheel, same_compiler, cwd=elsewhere)

    for game in GAMES:
        resolve(Study(game)).engine(0, Build.FAST)
        done = call(programs / "evenkeel", "run", game, "--games", "200", "--out", game, cwd=elsewhere)
        assert "Compiling" not in done.stderr, "the cache should not depend on where the source is"
        assert "<svg" in (elsewhere / game / "report.html").read_text(encoding="utf-8")

    refused = call(programs / "evenkeel", "run", "barrage", "--scheduler", "local", cwd=elsewhere, status=2)
    assert "[dask]" in refused.stderr
    shutil.rmtree(programs.parent)  # pytest would keep most of a gigabyte
