import pytest
from hypothesis import settings

from evenkeel.simcore import Study, run
from evenkeel.simcore.game.plugins import built_in_games
from evenkeel.simcore.play.engine import Build
from evenkeel.simcore.study.resolved import resolve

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


@pytest.fixture(scope="session", autouse=True)
def each_worker_compiles_another_game(request, worker_id):
    """Or all would wait for the first game's kernel, and then for the second's."""
    if worker_id != "master":
        game = built_in_games()[int(worker_id.removeprefix("gw")) % len(built_in_games())]
        resolve(Study(game)).engine(0, Build.CHECKED if request.config.option.markexpr == "slow" else Build.FAST)
