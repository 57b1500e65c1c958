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
BOT_FILES = {"barrage": "old-barrage", "bsg": "old-bsg"}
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
    ("barrage", "heuristic", 200, "b53390d4d97e"),
    ("barrage", "random", 200, "f39e28259b13"),
    ("barrage", "heuristic+mistakes=0.1", 20, "639b0c8f6e1b"),
    ("barrage", "heuristic+forbid=patents", 20, "2d31169f079e"),
    ("barrage", "lookahead,heuristic,heuristic,heuristic", 2, "b28daec76187"),
    ("barrage", "search:20,heuristic,heuristic,heuristic", 2, "8a55dd577613"),
    ("barrage", "search:8+mistakes=0.2+forbid=patents,heuristic,heuristic,heuristic", 2, "c6f573281177"),
    ("barrage", "expert", 20, "pin000000001"),
    ("barrage-leeghwater", "expert", 20, "pin000000002"),
    ("barrage-solo", "expert", 20, "pin000000003"),
    ("barrage-draft", "heuristic", 20, "3fd3b279d6f7"),
    ("barrage-introductory", "heuristic", 20, "8c52119bb2d2"),
    ("barrage-solo", "automa:easy", 20, "19effd4886aa"),
    ("barrage-solo", "automa:medium", 20, "963a3aa8d64f"),
    ("barrage-solo", "automa:hard", 20, "55438fdd5e89"),
    ("barrage-solo", "automa:very-hard", 20, "f204a7ea85cf"),
    ("barrage-solo", "search:8", 2, "ea3b35ceabf0"),
    ("barrage-leeghwater", "heuristic", 200, "cd5237f5aee2"),
    ("barrage-leeghwater", "random", 200, "fbd96d1c6a8c"),
    ("barrage-leeghwater", "heuristic+mistakes=0.1", 20, "bd18668d6e99"),
    ("barrage-leeghwater", "heuristic+forbid=works", 20, "b68add4af3c3"),
    ("barrage-leeghwater", "lookahead,heuristic,heuristic,heuristic", 2, "3d5e4d93b171"),
    ("barrage-leeghwater", "search:20,heuristic,heuristic,heuristic", 2, "c17b3ca66feb"),
    ("barrage-leeghwater-draft", "heuristic", 200, "83e1f8c8e295"),
    ("barrage-leeghwater-solo", "automa:easy", 20, "e136650b44a6"),
    ("barrage-leeghwater-solo", "automa:medium", 20, "eb69017ffa3c"),
    ("barrage-leeghwater-solo", "automa:hard", 20, "a6a776364a86"),
    ("barrage-leeghwater-solo", "automa:very-hard", 20, "8f341fa71f77"),
    ("barrage-leeghwater-solo", "search:8", 2, "d9c4e8cbf35c"),
    ("bsg", "heuristic", 200, "48a880305da5"),
    ("bsg", "random", 200, "d5e0838efa77"),
    ("bsg", "heuristic+mistakes=0.1", 20, "6ff292920be5"),
    ("bsg", "heuristic+forbid=events", 20, "cc99ad763728"),
    ("bsg", "lookahead,heuristic", 2, "b536996e4446"),
    ("bsg", "search:20,heuristic", 2, "b76cb394b83f"),
    ("bsg", "search:8+mistakes=0.2+forbid=events,heuristic", 2, "1c2a9d1a60ea"),
    ("bsg", "expert", 100, "pin000000004"),
    ("bsg-pod", "expert", 20, "pin000000005"),
    ("bsg-field", "heuristic", 200, "82d72711ed48"),
    ("bsg-field", "random", 200, "7ca400202afa"),
    ("bsg-field", "heuristic+mistakes=0.1", 20, "7e9c11f3c166"),
    ("bsg-field", "heuristic+forbid=ships", 20, "95827978d358"),
    ("bsg-field", "lookahead,heuristic", 2, "3a5aae7cda97"),
    ("bsg-field", "search:20,heuristic", 2, "1f84dd7f3d3a"),
    ("bsg-pod", "heuristic", 50, "02127e6da3d2"),
    ("bsg-pod", "random", 50, "a6a4be1873ab"),
    ("bsg-pod", "heuristic+mistakes=0.1", 20, "8580da96fc7f"),
    ("bsg-pod", "heuristic+forbid=challenges", 20, "5770a2174b5b"),
    ("bsg-pod", "lookahead,heuristic,heuristic,heuristic", 2, "491920de835a"),
    ("bsg-pod", "search:4,heuristic,heuristic,heuristic", 1, "4fde8349a23e"),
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
