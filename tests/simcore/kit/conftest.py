"""Games installed for one test, as a folder on the path that holds what pip would put there."""

import shutil
import sys
from importlib import invalidate_caches
from pathlib import Path

import pytest

from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.runner import worker

PIG = Path(__file__).parents[3] / "examples" / "pig"
REDRAW = Path(__file__).with_name("redraw.py").read_text(encoding="utf-8")
CLANS = """
[clans]
bear = { name = "The Bears", bonus = 2 }
fox = { name = "The Foxes", bonus = 0 }
owl = { name = "The Owls", bonus = 0 }
"""


class Site:
    def __init__(self, folder):
        self.folder = folder

    def forget(self):
        """As if a new process began."""
        for name in ("redraw", "evenkeel_pig"):
            sys.modules.pop(name, None)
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

    def pig(self):
        shutil.copytree(PIG / "evenkeel_pig", self.folder / "evenkeel_pig")
        self.register("dice", "pig = evenkeel_pig:PIG")


@pytest.fixture
def site(tmp_path, monkeypatch):
    (folder := tmp_path / "site").mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # it would outlive an edit made within the second
    yield (installed := Site(folder))
    installed.forget()
