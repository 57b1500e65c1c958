"""Chunks follow the measured time, and a game that takes for ever holds up neither commits nor Ctrl-C."""

import signal
import threading
from concurrent.futures import Future

import pyarrow.parquet as pq
import pytest

from evenkeel.simcore import ResultSet, Study, run
from evenkeel.simcore.play.engine import Engine
from evenkeel.simcore.runner import executors as executor
from evenkeel.simcore.runner import progress
from evenkeel.simcore.runner.chunking import CHUNKS_AHEAD, TAPER, Pace, in_order
from evenkeel.simcore.store import writer as store


def chunks(games, seconds_a_game, workers=4):
    """The chunks that are handed out, and the most that were ever in flight."""
    submitted, taken, most = [], [], 0

    def submit(part):
        submitted.append(part)
        future = Future()
        future.set_result((part, sum(map(seconds_a_game, part))))
        return future

    for part in in_order(submit, games, Pace(1.0, 5000), lambda: workers, threading.Event()):
        most = max(most, len(submitted) - len(taken))
        taken.append(part)
    assert [game for part in taken for game in part] == list(games)
    return [len(part) for part in taken], most


@pytest.mark.parametrize(("seconds", "size"), [(2**-20, 5000), (2**-10, 1024), (2**-3, 8), (1, 1), (60, 1)])
def test_chunks_take_about_their_time_and_few_are_in_flight(seconds, size):
    sizes, most_in_flight = chunks(range(7, 7 + 60 * size), lambda game: seconds)
    assert max(sizes) == pytest.approx(size, abs=1 if size > 1 else 0)
    assert most_in_flight == 4 * CHUNKS_AHEAD


def test_the_last_chunks_are_small():
    sizes, _ = chunks(range(60_000), lambda game: 2**-10)
    assert max(sizes[-4:]) <= 1024 / TAPER


def test_one_quick_game_does_not_make_a_long_chunk_of_slow_ones():
    sizes, _ = chunks(range(200), lambda game: 1 if game else 1e-5)
    assert max(sizes) <= 4


def test_chunks_shrink_when_games_slow_down():
    sizes, _ = chunks(range(40_000), lambda game: 2**-10 if game < 10_000 else 2**-5)
    assert sizes[-100] == pytest.approx(32, abs=1)


@pytest.fixture
def endless_third_game(monkeypatch):
    play, given_up = Engine.play, threading.Event()

    def play_or_wait(self, first, count, stop):
        if first >= 2 and stop.wait(60):
            given_up.set()
        return play(self, first, count)

    monkeypatch.setattr(Engine, "play", play_or_wait)
    monkeypatch.setattr(executor, "MAX_CHUNK_GAMES", 1)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)
    assert given_up.wait(60)


def test_finished_games_are_committed_and_ctrl_c_works_while_one_goes_on(tmp_path, monkeypatch, endless_third_game):
    commit = store.Store.commit

    def commit_and_interrupt(self):
        commit(self)
        if self.manifest.games_stored(0) == 2:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(store.Store, "commit", commit_and_interrupt)
    monkeypatch.setattr(store, "SHARD_SECONDS", 0.2)
    monkeypatch.setattr(executor, "DELIVERY_SECONDS", 0.1)
    with pytest.raises(KeyboardInterrupt):
        run(Study("barrage", games=50, bots="random"), out=tmp_path, workers=2)
    assert ResultSet(tmp_path).games().collect()["game"].to_list() == [0, 1]


def test_games_that_trickle_in_share_a_row_group(tmp_path, monkeypatch):
    monkeypatch.setattr(executor, "MAX_CHUNK_GAMES", 1)
    monkeypatch.setattr(executor, "DELIVERY_GAMES", 1)
    monkeypatch.setattr(store, "SHARD_SECONDS", 1e9)
    [shard] = run(Study("barrage", games=9, bots="random"), out=tmp_path, workers=1).manifest.shards
    assert pq.read_metadata(shard.path(tmp_path, "seats")).num_row_groups == 1


def test_slow_games_are_not_shown_as_none_a_second():
    assert [progress._speed(rate) for rate in (0.2, 1500.2)] == ["5.0 s each", "1,500 a second"]
