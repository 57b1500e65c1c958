"""Plays games on a Dask cluster. Every call to it runs on a separate thread, so none can hold up Ctrl-C."""

import asyncio
import logging
import ssl
import threading
import time
from collections.abc import Coroutine, Generator
from concurrent.futures import Future, wait
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

import distributed

from ..errors import EvenkeelError
from ..jit.records import Packed
from ..store.drafts import Draft
from ..store.rows import GAMES
from ..study.resolved import ResolvedStudy
from . import worker
from .chunking import POLL_SECONDS, Pace, in_order
from .cluster_workers import Order, WorkerPool, check_python, deaths
from .executors import Compiling, Delivery, Executor, Job

CHUNK_SECONDS = 1.0
MAX_CHUNK_GAMES = 5000
DRAFT_SECONDS, DRAFT_GAMES = 10.0, 75_000
"""A task whose worker writes its own shard takes up to this much, so that a large cluster has few tasks a second."""
SHARED_NOTICE = "The workers share the folder, and write their games to it themselves."
MAX_THREADS = 4096
CONNECT_SECONDS = 5
CLOSE_SECONDS = 1
ASK_SECONDS = 0.5
SILENCE_SECONDS = 30
"""A scheduler that has not answered for this long is lost."""
NOTICE_SECONDS = 10
NO_WORKER_SECONDS = 600
_SECURE = ("tls://", "wss://")
_TLS_ADVICE = (
    "Check that it uses TLS, and that ca-file, client.cert and client.key under distributed.comm.tls in Dask's "
    "configuration name the cluster's certificates."
)

T = TypeVar("T")
dask: Any = distributed  # most of it has no type annotations


def _causes(error: BaseException | None) -> list[BaseException]:
    """List an error and those behind it. A closed stream of tornado's keeps its cause as `real_error`."""
    if error is None:
        return []
    return [error, *_causes(getattr(error, "real_error", None) or error.__cause__ or error.__context__)]


def _unreachable(address: str, error: Exception) -> EvenkeelError:
    """Explain a failed connection. Dask wraps a fault of TLS in errors of its own, and has others for its settings."""
    faults = [cause for cause in _causes(error) if isinstance(cause, ssl.SSLError | FileNotFoundError | TypeError)]
    if faults and address.startswith(_SECURE):
        reason = "no certificates are set" if isinstance(faults[-1], TypeError) else faults[-1]
        return EvenkeelError(f"TLS failed with the scheduler at {address}: {reason}. {_TLS_ADVICE}")
    root = _causes(error)[-1]
    if isinstance(root, ConnectionResetError | BrokenPipeError) or hasattr(root, "real_error"):
        advice = _TLS_ADVICE if address.startswith(_SECURE) else "If it uses TLS, start its address with tls://."
        return EvenkeelError(f"The scheduler at {address} closed the connection, as it does when TLS fails. {advice}")
    return EvenkeelError(
        f"No Dask scheduler answers at {address}. Check that `dask scheduler` is running and printed this "
        "address, or leave out `scheduler=` to play on this machine."
    )


class _ClusterJob(Job):
    def __init__(self, cluster: "Cluster", order: Order, pace: Pace) -> None:
        self._cluster, self._order, self._pace = cluster, order, pace

    def play(self, games: range, stop: threading.Event, marker: Path | None = None) -> Generator[Delivery, None, None]:
        """Tasks grow to a shard's size while every worker that has answered shares the folder."""
        cluster, first, since, told = self._cluster, games.start, time.monotonic(), ""
        is_shared = marker is not None
        self._pace.aim(CHUNK_SECONDS, MAX_CHUNK_GAMES)

        def submit(part: range) -> Future[tuple[worker.Played, float]]:
            return cluster.submit(self._order, part, marker if is_shared else None)

        for played in in_order(submit, games, self._pace, cluster.threads, stop):
            if played is not None:
                is_shared &= played.shares_folder
                self._pace.aim(*((DRAFT_SECONDS, DRAFT_GAMES) if is_shared else (CHUNK_SECONDS, MAX_CHUNK_GAMES)))
                if isinstance(played.games, Draft):
                    notice, cluster.has_drafts = "" if cluster.has_drafts else SHARED_NOTICE, True
                    delivery = Delivery(played.games.shard.count, first, draft=played.games, notice=notice)
                else:
                    tables = worker.unpack_tables(played.games)
                    delivery = Delivery(len(tables[GAMES]), first, tables)
                yield delivery
                first, since = first + delivery.played, time.monotonic()
                continue
            notice = cluster.reason_to_wait(first == games.start) if time.monotonic() - since > NOTICE_SECONDS else ""
            yield Delivery(notice=notice if notice != told else "")
            told = notice

    def sample(self, games: range, network: Packed) -> Future[Packed]:
        return self._cluster.sample(self._order, games, network)


class Cluster(Executor):
    """Connects to a scheduler. Workers make the rows, and send them back or write them to a shared folder."""

    has_drafts = False

    def __init__(self, address: str) -> None:
        self._address, self._exits = address, ExitStack()
        self._paces: dict[tuple[object, ...], Pace] = {}
        log = logging.getLogger("distributed")  # it would print tracebacks for the faults that are explained here
        self._exits.callback(self._restore_log, log, log.level)
        log.setLevel(logging.CRITICAL)
        self._is_lost = False
        self._heard_at = self._had_workers_at = time.monotonic()
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._loop.set_exception_handler(lambda *_: None)  # Dask leaves failed tasks behind a chunk that is given up
        connected: Future[None] = Future()
        self._thread = threading.Thread(target=self._serve, args=[connected], daemon=True)
        self._thread.start()
        try:
            connected.result()
        except Exception as error:  # whatever listens there may answer with anything
            self.close()
            raise error if isinstance(error, EvenkeelError) else _unreachable(address, error) from None

    def _restore_log(self, log: logging.Logger, level: int) -> None:
        """A client that is still closing would log the tasks that it cancels."""
        if not self._thread.is_alive():
            log.setLevel(level)

    def _serve(self, connected: Future[None]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._stay_connected(connected))

    async def _stay_connected(self, connected: Future[None]) -> None:
        try:
            self._client = dask.Client(self._address, timeout=CONNECT_SECONDS, set_as_default=False, asynchronous=True)
            async with asyncio.timeout(CONNECT_SECONDS + 1):  # Dask's own limit does not cover a port that stays silent
                await self._client
                check_python(f"The scheduler at {self._address}", await self._client.scheduler.versions())
                self._pool = WorkerPool(self._client)
                await self._pool.refresh()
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
                await self._pool.refresh()
                self._heard_at = time.monotonic()
                await asyncio.sleep(ASK_SECONDS)
        self._is_lost = True

    def _lost(self) -> EvenkeelError:
        return EvenkeelError(f"The connection to the scheduler at {self._address} is lost. Start it again.")

    def threads(self) -> int:
        """Return how many threads to keep busy. Raises `EvenkeelError` if there is no hope of any."""
        now = time.monotonic()
        if self._is_lost or now - self._heard_at > SILENCE_SECONDS:
            raise self._lost()
        if threads := sum(self._pool.threads.values()):
            self._had_workers_at = now
        elif now - self._had_workers_at > NO_WORKER_SECONDS:
            raise EvenkeelError(f"The cluster has no worker. Start one with `dask worker {self._address}`.")
        return min(max(threads, 1), MAX_THREADS)

    def reason_to_wait(self, is_starting: bool) -> str:
        if not self._pool.threads:
            return f"Waiting for a worker. Start one with `dask worker {self._address}`."
        return "Waiting for the first games. A new worker compiles the game first." if is_starting else ""

    def submit(self, order: Order, games: range, marker: Path | None) -> Future[tuple[worker.Played, float]]:
        async def played() -> Any:
            answer, seconds = await self._pool.play(order, "play", games, str(marker or ""))
            if marker and isinstance(answer.games, Draft) and not answer.games.is_in(marker.parent):
                return await self._pool.play(order, "play", games)  # The worker's folder is only a copy of ours.
            return answer, seconds

        return self._start(self._explained(played()))

    def sample(self, order: Order, games: range, network: Packed) -> Future[Packed]:
        async def samples() -> Packed:
            work = asyncio.ensure_future(self._explained(self._pool.play(order, "sample", games, network.tobytes())))
            try:
                while not (await asyncio.wait([work], timeout=ASK_SECONDS))[0]:
                    self.threads()
                return worker.unpack_samples(work.result())
            finally:
                work.cancel()

        return self._start(samples())

    async def _explained(self, work: Coroutine[Any, Any, T]) -> T:
        try:
            return await work
        except EvenkeelError:
            raise
        except distributed.KilledWorker:
            raise deaths() from None
        except Exception as error:
            await asyncio.sleep(ASK_SECONDS)  # a scheduler's end shows first as tasks that fail in all sorts of ways
            if self._client.status != "running":
                raise self._lost() from None
            raise EvenkeelError(f"The cluster could not play some games: {error!r}. See its logs.") from error

    def _prepare(self, study: ResolvedStudy, scenario: int, compiling: Compiling) -> None:
        """This is called before the first games of each game and set of bots."""
        check = self._start(self._explained(self._pool.vet_all(study.game)))
        while not wait([check], POLL_SECONDS).done:
            self.threads()
        check.result()

    def job(self, study: ResolvedStudy, scenario: int, compiling: Compiling) -> Job:
        kind = study.game, study.players, *study.roster
        self._had_workers_at = time.monotonic()
        if kind not in self._paces:
            self._prepare(study, scenario, compiling)
            self._paces[kind] = Pace(CHUNK_SECONDS, MAX_CHUNK_GAMES)
        return _ClusterJob(self, Order(study.game, kind, worker.pack_study(study), scenario), self._paces[kind])

    def close(self) -> None:
        with self._exits:
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join(CLOSE_SECONDS)
