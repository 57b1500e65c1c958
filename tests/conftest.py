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
