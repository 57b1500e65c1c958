"""Writes one game as a page, with each stretch of its log beside a picture of the table."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import entry_points
from pathlib import Path

from evenkeel.simcore.files.writing import check_files, user_path, write_file
from evenkeel.simcore.runner.replay import Replay, open_replay
from evenkeel.simcore.store.results import Results, opened, scenario_number

from ..core.style import Chart
from ..core.writing import render_template

SCENES_GROUP = "evenkeel.replay_scenes"
"""Each entry is a function from a `Replay` to its `Scene`s, which between them hold the whole log."""


@dataclass(frozen=True)
class Scene:
    title: str
    lines: Sequence[str]
    picture: Chart | None = None
    """It is drawn after the whole game has been told, so it needs its own copy of the position."""
    caption: str = ""


def log_scenes(replay: Replay) -> Iterable[Scene]:
    """Make scenes of the log alone. Each stretch after the set-up opens with its own title."""
    for number, lines in enumerate(replay.stretches()):
        yield Scene(lines[0], lines[1:]) if number else Scene("Set-up", lines)


def _scenes(replay: Replay) -> list[Scene]:
    entries = list(entry_points(group=SCENES_GROUP, name=replay.game.name))
    return list(entries[0].load()(replay) if entries else log_scenes(replay))


def _page(replay: Replay) -> str:
    return render_template("replay.html.jinja", heading=replay.heading, scenes=_scenes(replay))


def write_replay(
    results: Results,
    game: int,
    *,
    path: str | os.PathLike[str] | None = None,
    scenario: str | None = None,
    progress: bool = False,
    force: bool = False,
) -> Path:
    """Write one stored game as an HTML file that needs no network, and return its path.

    By default it is `replay-N.html` in the result set's folder, or `replay-N-scenario-2.html` for the second scenario.
    """
    results = opened(results)
    which = scenario_number(results, scenario)
    name = f"replay-{game}-scenario-{which + 1}.html" if which else f"replay-{game}.html"
    path = results.folder / name if path is None else user_path(path)
    check_files([path], force)
    return write_file(path, _page(open_replay(results, game, scenario, progress)), force, is_markup=True)
