"""Defines what an executor does, and the one that plays on this process's threads."""

import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..jit.records import Packed, dtype_of
from ..play.engine import Batch
from ..store.drafts import Draft
from ..store.rows import RowBuffer, RowMaker, Tables
from ..study.resolved import ResolvedStudy
from .chunking import CHUNKS_AHEAD, Pace, in_order

CHUNK_SECONDS = 0.1
MAX_CHUNK_GAMES = 1000
MAX_CHUNK_BYTES = 16_000_000
MAX_BYTES_AHEAD = 300_000_000
"""The final states of all the chunks under way take at most this, however many workers there are."""
DELIVERY_GAMES = 4000
DELIVERY_BYTES = 32_000_000
DELIVERY_SECONDS = 1.0
"""Rows are handed over when any of these three is reached."""

Compiling = Callable[[int, int], None]


@dataclass(frozen=True)
class Delivery:
    """An executor sends one of these several times a second."""

    played: int = 0
    """This many games have finished since the last delivery. Their rows may come later."""
    first: int = 0
    tables: Tables | None = None
    """They hold the rows of the next games in order, from number `first`."""
    draft: Draft | None = None
    """A worker has written the next games as this shard."""
    notice: str = ""


class Job(ABC):
    """Stands for one scenario of a study, which an executor is ready to play."""

    @abstractmethod
    def play(self, games: range, stop: threading.Event, marker: Path | None = None) -> Generator[Delivery, None, None]:
        """Deliver the rows of these games in order; once `stop` is set, only of those that are finished.

        Workers that see the file `marker` may draft shards beside it, in place of sending rows.
        """

    @abstractmethod
    def sample(self, games: range, network: Packed) -> Future[Packed]:
        """Start these games with this network in each learning bot, for the samples that they leave."""


class Executor(ABC):
    """Plays any number of runs, on threads or on a cluster. `open_crew` makes one."""

    @abstractmethod
    def job(self, study: ResolvedStudy, scenario: int, compiling: Compiling) -> Job:
        """Get ready to play a scenario, which may mean compiling its game."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the workers, without waiting for games under way."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _ThreadJob(Job):
    def __init__(self, executor: "Threads", study: ResolvedStudy, scenario: int, compiling: Compiling) -> None:
        self._executor, self._scenario = executor, scenario
        self._engine, self._rows = study.engine(scenario, compiling=compiling), RowMaker(study)
        chunk_bytes = min(MAX_CHUNK_BYTES, MAX_BYTES_AHEAD // (executor.workers * CHUNKS_AHEAD))
        largest = min(MAX_CHUNK_GAMES, chunk_bytes // dtype_of(self._engine.forward_model.stored).itemsize)
        self._pace = Pace(CHUNK_SECONDS, largest)

    def _timed(self, games: range, unwanted: threading.Event) -> tuple[Batch, float]:
        start = time.perf_counter()
        return self._engine.play(games.start, len(games), stop=unwanted), time.perf_counter() - start

    def play(self, games: range, stop: threading.Event, marker: Path | None = None) -> Generator[Delivery, None, None]:
        pool, workers, unwanted = self._executor.pool, self._executor.workers, threading.Event()
        chunks = in_order(
            lambda part: pool.submit(self._timed, part, unwanted), games, self._pace, lambda: workers, stop
        )
        try:
            yield from self._deliveries(chunks)
        finally:
            unwanted.set()  # so that a slow game under way gives its thread back

    def sample(self, games: range, network: Packed) -> Future[Packed]:
        return self._executor.pool.submit(self._engine.sample, games, network)

    def _deliveries(self, chunks: Iterator[Batch | None]) -> Iterator[Delivery]:
        held, since = RowBuffer(self._rows, self._scenario), time.monotonic()
        for batch in chunks:
            if batch is not None:
                held.add(batch)
            yield Delivery(0 if batch is None else len(batch.states))
            is_full = held.games >= DELIVERY_GAMES or held.row_bytes >= DELIVERY_BYTES
            if is_full or (held.games and time.monotonic() - since > DELIVERY_SECONDS):
                yield Delivery(0, held.first, held.take())
                since = time.monotonic()
        if held.games:
            yield Delivery(0, held.first, held.take())


class Threads(Executor):
    """The threads play with the GIL released, and the calling thread makes their final states into rows."""

    def __init__(self, workers: int) -> None:
        self.workers, self.pool = workers, ThreadPoolExecutor(workers)

    def job(self, study: ResolvedStudy, scenario: int, compiling: Compiling) -> Job:
        return _ThreadJob(self, study, scenario, compiling)

    def close(self) -> None:
        self.pool.shutdown(wait=False, cancel_futures=True)
