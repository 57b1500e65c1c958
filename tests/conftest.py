import subprocess
import sys

import pytest
from hypothesis import settings

from evenkeel.simcore import Study, run

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def barrage_results(tmp_path_factory):
    """Four heuristic bots, for a whole number of the seating plan's cycles. Tests must not change it."""
    return run(Study("barrage", games=2240), tmp_path_factory.mktemp("barrage") / "results")


@pytest.fixture(scope="session")
def bsg_results(tmp_path_factory):
    """The built-in decks, each ordered pair ten times. Tests must not change it."""
    return run(Study("bsg", games=720), tmp_path_factory.mktemp("bsg") / "results")


COMPILE_CHECKED_BUILDS = """
from evenkeel.simcore import Study
from evenkeel.simcore.kernel.engine import Build
from evenkeel.simcore.study.game import game_names
from evenkeel.simcore.study.resolved import resolve
for game in game_names():
    resolve(Study(game)).engine(0, Build.CHECKED)
"""


@pytest.fixture(scope="session", autouse=True)
def checked_builds_on_another_core(request):
    """A whole run needs the checked builds only late, so a second process fills the cache meanwhile."""
    if not any(item.path.name == "test_conformance.py" for item in request.session.items):
        yield
        return
    with subprocess.Popen([sys.executable, "-c", COMPILE_CHECKED_BUILDS]) as compiler:
        yield
        compiler.kill()
