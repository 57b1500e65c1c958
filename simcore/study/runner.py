"""Plays a study on every core, and stores its games as they finish."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from ..kernel.engine import Batch, Engine
from ..kernel.records import dtype_of
from .game import find_game
from .limits import MAX_GAMES, MAX_WORKERS
from .progress import Progress, progress_display
from .replay import play_again
from .resolved import ResolvedStudy, bounded, flags_of, resolve
from .results import ResultSet
from .rows import RowBuffer, RowMaker
from .scenarios import BASELINE
from .store import Store, open_store
from .study import Study

CHUNK_SECONDS = 0.1
"""A worker cannot be interrupted within a chunk, so this is about how long Ctrl-C takes."""
MAX_CHUNK_GAMES = 1000
MAX_CHUNK_BYTES = 16_000_000
MAX_BYTES_AHEAD = 300_000_000
"""Of the final states in all the chunks under way, however many workers there are."""
CHUNKS_AHEAD = 3
"""For each worker: enough to keep it busy while rows are written."""
ROW_GROUP_GAMES = 4000
ROW_GROUP_BYTES = 32_000_000
SPOT_CHECKS = 16
DEFAULT_FOLDER = Path("results")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Turn Ctrl-C into a flag while the block runs, so that it never lands in a commit; raise it afterwards."""
    pressed = threading.Event()
    is_ours = threading.current_thread() is threading.main_thread()
    is_ours = is_ours and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if is_ours:
        signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield pressed
    finally:
        if is_ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed.is_set():
        raise KeyboardInterrupt


def play_in_order(engine: Engine, games: range, workers: int, stop: threading.Event) -> Iterator[Batch]:
    """Play games in chunks on a pool of threads, and yield the chunks in order until `stop` is set."""

    def timed(first: int, count: int) -> tuple[Batch, float]:
        start = time.perf_counter()
        return engine.play(first, count), time.perf_counter() - start

    in_flight: deque[Future[tuple[Batch, float]]] = deque()
    first, size = games.start, 1
    chunk_bytes = min(MAX_CHUNK_BYTES, MAX_BYTES_AHEAD // (workers * CHUNKS_AHEAD))
    largest = min(MAX_CHUNK_GAMES, chunk_bytes // dtype_of(engine.machine.state).itemsize)
    with ThreadPoolExecutor(workers) as pool:
        try:
            while (first < games.stop or in_flight) and not stop.is_set():
                while first < games.stop and len(in_flight) < workers * CHUNKS_AHEAD:
                    count = min(size, games.stop - first)
                    in_flight.append(pool.submit(timed, first, count))
                    first += count
                batch, seconds = in_flight.popleft().result()
                size = max(1, min(largest, int(len(batch.states) * CHUNK_SECONDS / max(seconds, 1e-6))))
                yield batch
        finally:
            pool.shutdown(cancel_futures=True)


class _Run:
    def __init__(self, store: Store, workers: int, display: Progress) -> None:
        self._store, self._workers, self._display = store, workers, display
        self._study = store.manifest.study
        self._scenarios = range(len(self._study.scenarios))
        self._rows = RowMaker(self._study)
        self._total = store.manifest.games * len(self._scenarios)
        self._done = sum(map(store.manifest.games_stored, self._scenarios))

    def play(self) -> None:
        folder, manifest = self._store.folder, self._store.manifest
        if self._done == self._total:
            self._store.begin()
            self._display.note(f"{folder} already holds {manifest.games:,} games of each scenario of this study.")
            return
        engines = [self._study.engine(scenario, compiling=self._display.compiling) for scenario in self._scenarios]
        if self._done:
            self._check_stored_games(engines)
            self._display.note(f"Going on from the {self._done:,} games in {folder}.")
        self._store.begin()
        self._display.playing(self._done, self._total)
        with _deferred_interrupt() as stop:
            for scenario, engine in enumerate(engines):
                for games in manifest.missing(scenario):
                    self._play_range(engine, scenario, games, stop)

    def _check_stored_games(self, engines: list[Engine]) -> None:
        """New games must come from the engine that played the old ones, even if nobody moved its version."""
        folder, manifest = self._store.folder, self._store.manifest
        for scenario, shard in {shard.scenario: shard for shard in manifest.shards}.items():
            play_again(folder, manifest, engines[scenario], shard, shard.first, min(shard.count, SPOT_CHECKS))

    def _play_range(self, engine: Engine, scenario: int, games: range, stop: threading.Event) -> None:
        unwritten = RowBuffer(self._rows, scenario)

        def write() -> None:
            if unwritten.games:
                self._store.add(scenario, unwritten.first, unwritten.take())

        for batch in play_in_order(engine, games, self._workers, stop):
            unwritten.add(batch)
            self._done += len(batch.states)
            self._display.playing(self._done, self._total)
            if self._store.is_due():
                write()
                self._store.commit()
            elif unwritten.games >= ROW_GROUP_GAMES or unwritten.row_bytes >= ROW_GROUP_BYTES:
                write()
        write()
        self._store.commit()


def _notes(study: Study, resolved: ResolvedStudy) -> Iterator[str]:
    """What the user should be told before the games are played."""
    yield from resolved.lineup.notes if resolved.lineup else ()
    for scenario in resolved.scenarios:
        if not scenario.changes and (study.set or scenario.name != BASELINE):
            yield f"Warning: scenario {scenario.name} has every value of the baseline, so it changes nothing."
        where = f" in scenario {scenario.name}" if len(resolved.scenarios) > 1 else ""
        yield from (f"Warning{where}: {caution}" for caution in scenario.cautions)


def run(
    study: Study, out: str | os.PathLike[str] | None = None, *, workers: int | None = None, progress: bool = False
) -> ResultSet:
    """Play a study into the folder `out`, or finish or extend the one that is there.

    Without `out`, the folder is under `results/` and named after the study. `workers` is the number of threads,
    by default one for each core; the rows do not depend on it. On Ctrl-C the finished games are kept.
    """
    resolved = resolve(study)
    games = bounded(study.games, "games", 1, MAX_GAMES)
    workers = usable_cores() if workers is None else bounded(workers, "workers", 1, MAX_WORKERS)
    folder = DEFAULT_FOLDER / f"{resolved.game}-{resolved.digest()}" if out is None else Path(out)
    with (
        open_store(folder, resolved, games, flags_of(study, resolved)) as store,
        progress_display(find_game(resolved.game).title, progress) as display,
    ):
        for note in _notes(study, resolved):
            display.note(note)
        try:
            _Run(store, workers, display).play()
        except KeyboardInterrupt:
            stored = sum(shard.count for shard in store.manifest.shards)
            display.note(f"Stopped with {stored:,} games saved in {folder}. Run the same command to go on.")
            raise
    return ResultSet(folder)
