"""A crew that is a Dask cluster. Every call to it runs on a thread of its own, so none can hold up Ctrl-C."""

import asyncio
import logging
import threading
import time
import uuid
from collections.abc import Callable, Coroutine, Generator
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

import distributed

from ..errors import EvenkeelError
from . import worker
from .crew import Compiling, Crew, Delivery, Job
from .limits import MAX_WORKERS
from .pacing import POLL_SECONDS, Pace, in_order
from .plugins import built_in_games, entry_of, package_of
from .resolved import ResolvedStudy
from .rows import GAMES

CHUNK_SECONDS = 1.0
MAX_CHUNK_GAMES = 5000
CONNECT_SECONDS = 5
CLOSE_SECONDS = 1
ASK_SECONDS = 0.5
"""How often the scheduler is asked for its workers."""
SILENCE_SECONDS = 30
"""A scheduler that has not answered for this long is lost."""
NOTICE_SECONDS = 10
NO_WORKER_SECONDS = 600

T = TypeVar("T")
dask: Any = distributed
"""Most of it has no type annotations."""


def _errand(game: str, wanted: str) -> Callable[..., Any]:
    """The only code that is sent to the cluster. As it is a closure, the scheduler needs no Evenkeel to pass it on.

    A worker that has the `wanted` identity plays the chunk, if given one. Any other says what it has instead.
    """
    module_name = worker.__name__

    def errand(*chunk: Any) -> Any:
        from importlib import import_module

        try:
            module = import_module(module_name)
        except ImportError as error:
            return f"no Evenkeel that can work in a cluster ({error})"
        if (found := module.identity(game)) != wanted:
            return found
        return module.play(*chunk) if chunk else None

    return errand


class _ClusterJob(Job):
    def __init__(self, cluster: "Cluster", study: ResolvedStudy, scenario: int, pace: Pace) -> None:
        self._cluster, self._pace = cluster, pace
        self._order = study.game, worker.sealed(study), scenario

    def play(self, games: range, stop: threading.Event) -> Generator[Delivery, None, None]:
        cluster, first, since, told = self._cluster, games.start, time.monotonic(), ""
        chunks = in_order(lambda part: cluster.submit(*self._order, part), games, self._pace, cluster.threads, stop)
        for parcel in chunks:
            if parcel is not None:
                tables = worker.opened(parcel)
                yield Delivery(len(tables[GAMES]), first, tables)
                first, since = first + len(tables[GAMES]), time.monotonic()
                continue
            notice = cluster.reason_to_wait(first == games.start) if time.monotonic() - since > NOTICE_SECONDS else ""
            yield Delivery(notice=notice if notice != told else "")
            told = notice


class Cluster(Crew):
    """A connection to a scheduler. Workers make the rows, and only those come back."""

    def __init__(self, address: str) -> None:
        self._address, self._exits = address, ExitStack()
        self._paces: dict[tuple[object, ...], Pace] = {}
        log = logging.getLogger("distributed")  # it would print tracebacks for the faults that are explained here
        self._exits.callback(log.setLevel, log.level)
        log.setLevel(logging.CRITICAL)
        self._threads, self._is_lost = 0, False
        self._heard_at = self._staffed_at = time.monotonic()
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._loop.set_exception_handler(lambda *_: None)  # Dask leaves failed tasks behind a chunk that is given up
        connected: Future[None] = Future()
        self._thread = threading.Thread(target=self._serve, args=[connected], daemon=True)
        self._thread.start()
        try:
            connected.result()
        except Exception:  # whatever listens there may answer with anything
            self.close()
            raise EvenkeelError(
                f"No Dask scheduler answers at {address}. Check that `dask scheduler` is running and printed this "
                "address, or leave out --scheduler to play on this machine."
            ) from None

    def _serve(self, connected: Future[None]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._stay_connected(connected))

    async def _stay_connected(self, connected: Future[None]) -> None:
        try:
            self._client = dask.Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False, asynchronous=True)
            async with asyncio.timeout(CONNECT_SECONDS):  # Dask's own limit does not cover a port that stays silent
                await self._client
        except Exception as error:
            connected.set_exception(error)
        else:
            connected.set_result(None)
        watcher = asyncio.create_task(self._watch())
        await self._closing.wait()
        watcher.cancel()
        with suppress(Exception):
            await self._client.close(timeout=CLOSE_SECONDS)

    def _start(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _watch(self) -> None:
        with suppress(Exception):
            while self._client.status == "running":
                self._threads = sum((await self._client.nthreads()).values())
                self._heard_at = time.monotonic()
                await asyncio.sleep(ASK_SECONDS)
        self._is_lost = True

    def _lost(self) -> EvenkeelError:
        return EvenkeelError(f"The connection to the scheduler at {self._address} is lost. Start it again.")

    def _refusal(self, who: str, found: str, game: str) -> EvenkeelError:
        package = "" if game in built_in_games() else f" and the same {package_of(entry_of(game))}"
        return EvenkeelError(
            f"{who} has {found}, but this machine has {worker.identity(game)}. "
            f"Install the same Evenkeel{package} on every worker, and restart them."
        )

    def threads(self) -> int:
        """How many threads to keep busy. Raises `EvenkeelError` if there is no hope of any."""
        now = time.monotonic()
        if self._is_lost or now - self._heard_at > SILENCE_SECONDS:
            raise self._lost()
        if self._threads:
            self._staffed_at = now
        elif now - self._staffed_at > NO_WORKER_SECONDS:
            raise EvenkeelError(f"The cluster has no worker. Start one with `dask worker {self._address}`.")
        return min(max(self._threads, 1), MAX_WORKERS)

    def reason_to_wait(self, is_starting: bool) -> str:
        if not self._threads:
            return f"Waiting for a worker. Start one with `dask worker {self._address}`."
        return "Waiting for the first games. A new worker compiles the game first." if is_starting else ""

    def submit(self, game: str, *chunk: Any) -> Future[tuple[worker.Parcel, float]]:
        return self._start(self._play(game, _errand(game, worker.identity(game)), chunk))

    async def _play(self, game: str, errand: Callable[..., Any], chunk: tuple[Any, ...]) -> tuple[worker.Parcel, float]:
        try:
            # With no time for tasks to count as simultaneous, workers take them in the order of their games.
            task = self._client.submit(errand, *chunk, key=f"evenkeel-{uuid.uuid4().hex}", fifo_timeout=0)
            try:
                answer: tuple[worker.Parcel, float] | str = await task
                if isinstance(answer, str):
                    holders = (await self._client.who_has([task]))[task.key]
                    raise self._refusal(" ".join(["Worker", *holders]), answer, game)
                return answer
            finally:
                task.release()
        except EvenkeelError:
            raise
        except distributed.KilledWorker:
            raise EvenkeelError("One worker after another died on the same games. See the workers' logs.") from None
        except Exception as error:
            await asyncio.sleep(ASK_SECONDS)  # a scheduler's end shows first as tasks that fail in all sorts of ways
            if self._client.status != "running":
                raise self._lost() from None
            raise EvenkeelError(f"The cluster could not play some games: {error!r}. See its logs.") from error

    async def _check_workers(self, game: str, errand: Callable[..., Any]) -> None:
        with suppress(OSError):  # a worker that cannot be asked now is checked with its first chunk
            for address, found in (await self._client.run(errand, on_error="ignore")).items():
                if found:
                    raise self._refusal(f"Worker {address}", found, game)

    def _prepare(self, study: ResolvedStudy, scenario: int, compiling: Compiling) -> None:
        """Called before the first games of each game and set of bots."""
        check = self._start(self._check_workers(study.game, _errand(study.game, worker.identity(study.game))))
        while not wait([check], POLL_SECONDS).done:
            self.threads()
        check.result()

    def job(self, study: ResolvedStudy, scenario: int, compiling: Compiling) -> Job:
        kind = study.game, study.players, *study.roster
        self._staffed_at = time.monotonic()
        if kind not in self._paces:
            self._prepare(study, scenario, compiling)
            self._paces[kind] = Pace(CHUNK_SECONDS, MAX_CHUNK_GAMES)
        return _ClusterJob(self, study, scenario, self._paces[kind])

    def close(self) -> None:
        with self._exits:
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(CLOSE_SECONDS)
