import re
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

from evenkeel.simcore import Study, run
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.resolved import resolve

QUICK = re.compile(
    r"""
    analysis/stats/test_(blocks|intervals|means) | analysis/experiments/test_playtest_logs | inputs/test_limits_page
    | test_imports | simcore/(files|study)/.* | simcore/game/test_arrays | simcore/jit/test_records
    | simcore/barrage/test_(actions|board|companies|construction|contracts|final_scoring|officers|options)
    | simcore/barrage/test_(production|rewards|rounds|scoring|setup|technologies|water|wheel)
    | simcore/barrage/(automa|leeghwater)/test_(?!.*games|scenarios|setup).*
    | simcore/bsg/(cards/.*|decks/test_(?!builder|properties).*|test_cases_.*|test_readings|test_refused_forms)
    """,
    re.VERBOSE,
)
"""The files of `-m quick`, whose tests may not compile: worked positions, readers and statistics."""

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def barrage_results(tmp_path_factory):
    """Four heuristic bots, for a whole number of the seating plan's cycles. Tests must not change it."""
    return run(Study("barrage", games=2240), out=tmp_path_factory.mktemp("barrage") / "results")


@pytest.fixture(scope="session")
def leeghwater_results(tmp_path_factory):
    """The same with the expansion, for one cycle of its seating plan. Tests must not change it."""
    study = Study("barrage", games=880, scenarios="leeghwater")
    return run(study, out=tmp_path_factory.mktemp("leeghwater") / "results")


@pytest.fixture(scope="session")
def bsg_results(tmp_path_factory):
    """The built-in decks, each ordered pair ten times. Tests must not change it."""
    return run(Study("bsg", games=720), out=tmp_path_factory.mktemp("bsg") / "results")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="session")
def each_worker_compiles_another_game(request, worker_id):
    """Or all would wait for the first game's kernel, and then for the second's."""
    if worker_id != "master":
        game = built_in_games()[int(worker_id.removeprefix("gw")) % len(built_in_games())]
        resolve(Study(game)).engine(0, Build.CHECKED if request.config.option.markexpr == "slow" else Build.FAST)


@pytest.fixture(autouse=True)
def kernels(request, monkeypatch):
    if request.node.get_closest_marker("quick"):
        monkeypatch.setattr(
            "evenkeel.simcore.play.engine._load", lambda *_: pytest.fail("A quick test may not compile.")
        )
    else:
        request.getfixturevalue("each_worker_compiles_another_game")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        name = item.path.relative_to(Path(__file__).parent).as_posix()
        if QUICK.fullmatch(name.removesuffix(".py")) and not item.get_closest_marker("slow"):
            item.add_marker("quick")
