"""Games installed for one test, as a folder on the path that holds what pip would put there."""

import json
import shutil
import sys
from importlib import invalidate_caches
from pathlib import Path

import pytest
from click.testing import CliRunner

from evenkeel.cli import main
from evenkeel.simcore import Study
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.runner import worker
from evenkeel.simcore.study.resolved import resolve

EXAMPLES = Path(__file__).parents[3] / "examples"
PIG = EXAMPLES / "pig"
REDRAW = Path(__file__).with_name("redraw.py").read_text(encoding="utf-8")
CLANS = """
[clans]
bear = { name = "The Bears", bonus = 2 }
fox = { name = "The Foxes", bonus = 0 }
owl = { name = "The Owls", bonus = 0 }
"""


def edited(source, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def plain(game, **settings):
    return resolve(Study(game, **settings)).engine(0, Build.PLAIN)


def evenkeel(command, code=0):
    result = CliRunner().invoke(main, command, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stderr if code else result.stdout


def rows(command):
    return json.loads(evenkeel(f"{command} --format json"))


class Site:
    def __init__(self, folder):
        self.folder = folder

    def forget(self):
        """As if a new process began."""
        for name in [name for name in sys.modules if name in ("redraw", "bids") or name.startswith("evenkeel_")]:
            sys.modules.pop(name)
        invalidate_caches()
        find_game.cache_clear()
        worker.identity.cache_clear()

    def register(self, package, entry):
        record = self.folder / f"{package}-1.dist-info"
        record.mkdir(exist_ok=True)
        (record / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        (record / "entry_points.txt").write_text(f"[evenkeel.games]\n{entry}\n")
        self.forget()

    def redraw(self, old="", new="", data=CLANS):
        """Install the game of redraw.py, with one piece of its source replaced."""
        assert not old or REDRAW.count(old) == 1
        (self.folder / "redraw.py").write_text(REDRAW.replace(old, new))
        (self.folder / "redraw-data").mkdir(exist_ok=True)
        (self.folder / "redraw-data" / "rules.toml").write_text(data)
        self.register("cards", "redraw = redraw:GAME")

    def bids(self, *edits):
        """Install the game of bids.py, with each piece of its source replaced by the next."""
        (self.folder / "bids.py").write_text(edited(Path(__file__).with_name("bids.py").read_text("utf-8"), *edits))
        (self.folder / "bids-data").mkdir(exist_ok=True)
        (self.folder / "bids-data" / "rules.toml").write_text("rounds = 3\n")
        self.register("auction", "bids = bids:GAME")
        return find_game("bids")

    def example(self, name, *edits):
        """Install a copy of an example, edited likewise, and return its data folder."""
        package = self.folder / f"evenkeel_{name}"
        shutil.copytree(EXAMPLES / name / package.name, package, dirs_exist_ok=True)
        (package / "__init__.py").write_text(edited((package / "__init__.py").read_text("utf-8"), *edits), "utf-8")
        self.register(name, f"{name} = evenkeel_{name}:{name.upper()}")
        return package / "data"

    def pig(self):
        shutil.copytree(PIG / "evenkeel_pig", self.folder / "evenkeel_pig")
        self.register("dice", "pig = evenkeel_pig:PIG")


@pytest.fixture
def site(tmp_path, monkeypatch):
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # it would outlive an edit made within the second
    monkeypatch.chdir(tmp_path)
    yield (installed := Site(folder))
    installed.forget()
