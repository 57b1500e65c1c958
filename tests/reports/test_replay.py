import html
import re

import pytest
from click.testing import CliRunner

from evenkeel.cli.replay import replay as replay_command
from evenkeel.reports.run import replay as pages
from evenkeel.simcore import Study, replay, run
from evenkeel.simcore.errors import InputError


def told(path):
    """The titles and the log's lines, in order."""
    found = re.findall(r"^ *<(?:div|h2)>([^<]*)</", path.read_text(encoding="utf-8"), re.MULTILINE)
    return [html.unescape(line) for line in found]


@pytest.fixture(scope="module")
def short_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replay")
    (folder / "a.toml").write_text("game.rounds = 1")
    scenarios = [f"short={folder / 'a.toml'}", f"<b>&$x$ 赤={folder / 'a.toml'}"]
    return run(Study("barrage", games=2, players=2, scenarios=scenarios), out=folder / "results")


@pytest.mark.parametrize("results", ["short_games", pytest.param("bsg_results", marks=pytest.mark.slow)])
def test_the_page_holds_the_whole_log_in_order(results, request, tmp_path):
    results = request.getfixturevalue(results)
    shown = iter(told(pages.write_replay(results, 1, path=tmp_path / "new" / "game.html")))
    assert all(line in shown for line in replay(results, 1).splitlines()[2:] if line)


def test_a_game_without_scenes_gets_the_log_alone(short_games, monkeypatch):
    monkeypatch.setattr(pages, "SCENES_GROUP", "evenkeel.no_such_group")
    page = pages.write_replay(short_games, 0)
    assert "<svg" not in page.read_text(encoding="utf-8")
    assert told(page) == ["Set-up", *filter(None, replay(short_games, 0).splitlines()[2:])]


def test_each_scenario_has_its_own_page_and_its_name_stays_text(short_games):
    arguments = [str(short_games.folder), "--html", "--game", "1", "--scenario", "<b>&$x$ 赤"]
    assert CliRunner().invoke(replay_command, arguments).exit_code == 0
    page = (short_games.folder / "replay-1-scenario-2.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;&amp;$x$ 赤" in page
    assert "<b>" not in page


def test_a_page_replaces_only_an_untouched_file_of_evenkeel(short_games, tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "SCENES_GROUP", "evenkeel.no_such_group")
    for game in (0, 1):
        pages.write_replay(short_games, game, path=tmp_path / "game.html")
    assert "game 1 of" in (tmp_path / "game.html").read_text(encoding="utf-8")
    (tmp_path / "notes.txt").write_text("mine")
    for file, message in (("notes.txt", "add `force=True`"), (".", "is a folder"), ("notes.txt/a", "Cannot write")):
        with pytest.raises(InputError, match=message):
            pages.write_replay(short_games, 0, path=tmp_path / file)
    assert (tmp_path / "notes.txt").read_text() == "mine"
