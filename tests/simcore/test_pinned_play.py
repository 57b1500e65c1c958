"""Play is pinned by a signature for each bot and a playthrough for each mode.

If one moves, play has changed: move that game's `version` too, so that old result sets are not extended. A change to
the shipped weights or network alone needs no new version, as a result set keeps its own. Then run this file
alone, in one process, with UPDATE_PLAYTHROUGHS=1.
"""

import os
from pathlib import Path

import pytest

from evenkeel.analysis.bench import kernels
from evenkeel.simcore import Study, replay, run
from evenkeel.simcore.game.game import digest_of_files, find_game
from evenkeel.simcore.study.resolved import resolve
from tests.simcore.kit.conftest import site  # noqa: F401 (a fixture)

VERSIONS = {"barrage": 2, "bsg": 1}
BOT_FILES = {"barrage": "f1955b55874a", "bsg": "60bda127ea13"}
MODES = {
    "barrage": {},
    "barrage-draft": {"setup": "draft"},
    "barrage-introductory": {"setup": "introductory"},
    "barrage-solo": {"players": 1},
    "barrage-leeghwater": {"scenarios": "leeghwater"},
    "barrage-leeghwater-draft": {"scenarios": "leeghwater", "setup": "draft"},
    "barrage-leeghwater-solo": {"scenarios": "leeghwater", "players": 1},
    "bsg": {},
    "bsg-field": {"decks": "fleet", "against": ["rush:2", "control"]},
    "bsg-pod": {"players": 4},
    "pig": {},
}
SIGNATURES = [
    ("barrage", "heuristic", 200, "24deaa041582"),
    ("barrage", "random", 200, "f39e28259b13"),
    ("barrage", "heuristic+mistakes=0.1", 20, "5ec02204ab71"),
    ("barrage", "heuristic+forbid=patents", 20, "56126722db8c"),
    ("barrage", "lookahead,heuristic,heuristic,heuristic", 2, "381c279a0121"),
    ("barrage", "search:20,heuristic,heuristic,heuristic", 2, "3933c37b0be6"),
    ("barrage", "search:8+mistakes=0.2+forbid=patents,heuristic,heuristic,heuristic", 2, "f954786a5bae"),
    ("barrage", "expert", 20, "a78f19d52196"),
    ("barrage-leeghwater", "expert", 20, "f92395a3a892"),
    ("barrage-solo", "expert", 20, "bbe17d8dc211"),
    ("barrage-draft", "heuristic", 20, "9957a25f421a"),
    ("barrage-introductory", "heuristic", 20, "1bd573159f2c"),
    ("barrage-solo", "automa:easy", 20, "de1a114d4370"),
    ("barrage-solo", "automa:medium", 20, "79456f110229"),
    ("barrage-solo", "automa:hard", 20, "5c67458f0fe8"),
    ("barrage-solo", "automa:very-hard", 20, "572bdfd72bdc"),
    ("barrage-solo", "search:8", 2, "e6bae70a9539"),
    ("barrage-leeghwater", "heuristic", 200, "33b1c6d5ae3c"),
    ("barrage-leeghwater", "random", 200, "fbd96d1c6a8c"),
    ("barrage-leeghwater", "heuristic+mistakes=0.1", 20, "339b9a80c4e6"),
    ("barrage-leeghwater", "heuristic+forbid=works", 20, "790041378ee8"),
    ("barrage-leeghwater", "lookahead,heuristic,heuristic,heuristic", 2, "40867420f9b6"),
    ("barrage-leeghwater", "search:20,heuristic,heuristic,heuristic", 2, "f49236bfc507"),
    ("barrage-leeghwater-draft", "heuristic", 200, "fc813d02a526"),
    ("barrage-leeghwater-solo", "automa:easy", 20, "d60ecfcd2101"),
    ("barrage-leeghwater-solo", "automa:medium", 20, "287f2e31fb7f"),
    ("barrage-leeghwater-solo", "automa:hard", 20, "eeee51b18e1e"),
    ("barrage-leeghwater-solo", "automa:very-hard", 20, "8e635cefb00a"),
    ("barrage-leeghwater-solo", "search:8", 2, "e7c2f2689b75"),
    ("bsg", "heuristic", 200, "ad9a47f5b62a"),
    ("bsg", "random", 200, "d5e0838efa77"),
    ("bsg", "heuristic+mistakes=0.1", 20, "76ccf074b812"),
    ("bsg", "heuristic+forbid=events", 20, "338683b80c93"),
    ("bsg", "lookahead,heuristic", 2, "80528688edf4"),
    ("bsg", "search:20,heuristic", 2, "9eda72a30904"),
    ("bsg", "search:8+mistakes=0.2+forbid=events,heuristic", 2, "a1cab4309f64"),
    ("bsg", "expert", 100, "6d505799d26f"),
    ("bsg-pod", "expert", 20, "b25d1438094f"),
    ("bsg-field", "heuristic", 200, "2ccde02aba14"),
    ("bsg-field", "random", 200, "7ca400202afa"),
    ("bsg-field", "heuristic+mistakes=0.1", 20, "e9c9db7f0431"),
    ("bsg-field", "heuristic+forbid=ships", 20, "e867d2c5dec4"),
    ("bsg-field", "lookahead,heuristic", 2, "147c6f69d3ba"),
    ("bsg-field", "search:20,heuristic", 2, "6b16cdb65cd6"),
    ("bsg-pod", "heuristic", 50, "8572e4fb66bc"),
    ("bsg-pod", "random", 50, "a6a4be1873ab"),
    ("bsg-pod", "heuristic+mistakes=0.1", 20, "ec6ec6f5b1d9"),
    ("bsg-pod", "heuristic+forbid=challenges", 20, "e522f4f65414"),
    ("bsg-pod", "lookahead,heuristic,heuristic,heuristic", 2, "6720fa0c316f"),
    ("bsg-pod", "search:4,heuristic,heuristic,heuristic", 1, "94e3100d7d7a"),
]
"""Each is a mode, its bots, a number of games and their signature."""
PLAYTHROUGHS = {
    "barrage": {},
    "barrage-draft": {"players": 2, "bots": "random", "fix": {"officer": "mahiri"}},
    "barrage-introductory": {"players": 3},
    "barrage-solo": {},
    "barrage-leeghwater": {"players": 2},
    "bsg": {},
    "bsg-pod": {"players": 3},
    "pig": {},
}


def study_of(mode, **settings):
    return Study(mode.partition("-")[0], **MODES[mode] | settings)


def bot_files(game):
    return digest_of_files(find_game(game).data_folder / "bots", "*.toml", "*.npz")[:12]


def repin(pinned, found):
    """Accept a new value in this file, if that was asked for."""
    assert os.environ.get("UPDATE_PLAYTHROUGHS"), f"{pinned} is now {found}.\n{__doc__}"
    source = Path(__file__).read_text(encoding="utf-8")
    Path(__file__).write_text(source.replace(pinned, found), encoding="utf-8")


@pytest.mark.parametrize("game", VERSIONS)
def test_the_pins_are_of_each_games_present_version(game):
    if (version := find_game(game).version) != VERSIONS[game]:
        repin(f'"{game}": {VERSIONS[game]}', f'"{game}": {version}')
    if (digest := bot_files(game)) != BOT_FILES[game]:
        repin(BOT_FILES[game], digest)


@pytest.mark.parametrize(("mode", "bots", "games", "signature"), SIGNATURES)
def test_the_bots_play_as_their_signature_says(monkeypatch, mode, bots, games, signature):
    monkeypatch.setattr(kernels, "SIGNATURE_GAMES", games)
    study = resolve(study_of(mode, bots=bots))
    if (found := kernels.signature(study.engine(0))) != signature:
        is_new = find_game(study.game).version, bot_files(study.game)
        assert is_new != (VERSIONS[study.game], BOT_FILES[study.game]), f"{signature} is now {found}.\n{__doc__}"
        repin(signature, found)


@pytest.mark.parametrize("mode", PLAYTHROUGHS)
def test_a_game_is_told_as_in_the_checked_in_playthrough(site, tmp_path, mode):  # noqa: F811
    """A change of rule shows here as a diff. Set UPDATE_PLAYTHROUGHS=1 to accept it."""
    if mode == "pig":
        site.pig()
    log = replay(run(study_of(mode, games=1, **PLAYTHROUGHS[mode]), out=tmp_path / "results"), 0) + "\n"
    file = Path(__file__).with_name("playthroughs") / f"{mode}.txt"
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        file.write_text(log, encoding="utf-8")
    assert log == file.read_text(encoding="utf-8")
