"""Gives games only to the workers that answer, match this machine, and have compiled the game.

Rows are stored in order, so one chunk on any other worker would hold up all the rest.
"""

import asyncio
import sys
import time
import uuid
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass
from typing import Any

from ..errors import EvenkeelError
from ..game.plugins import built_in_games, entry_of, package_of
from . import worker
from .chunking import POLL_SECONDS

FROZEN_SECONDS = 10
"""A worker that has not reported for this long is passed over until it does. Most report twice a second."""
STUCK_POLL_SECONDS = 2.0
"""Each task under way looks this often at whether its workers still answer. A large cluster has thousands."""
MAX_DEATHS = 3
"""So many workers in a row may end on one piece of work, or before any has compiled the game."""


@dataclass(frozen=True)
class Order:
    game: str
    kind: Hashable
    """Orders of one kind need the same compiled code."""
    packed_study: bytes
    scenario: int


def _remote_call(game: str) -> Callable[..., Any]:
    """Return the only code that is sent to the cluster. It is a closure, so the scheduler needs no Evenkeel.

    A worker with this machine's identity calls the function of `worker` that is named. Any other says what it has.
    """
    module_name, wanted = worker.__name__, worker.identity(game)

    def call(function: str = "", *arguments: Any) -> Any:
        from importlib import import_module

        try:
            module = import_module(module_name)
        except ImportError as error:
            return f"no Evenkeel that can work in a cluster ({error})"
        if (found := module.identity(game)) != wanted:
            return found
        return getattr(module, function)(*arguments) if function else None

    return call


def _refusal(who: str, found: str, game: str) -> EvenkeelError:
    package = "" if game in built_in_games() else f" and the same {package_of(entry_of(game))}"
    return EvenkeelError(
        f"{who} has {found}, but this machine has {worker.identity(game)}. "
        f"Install the same Evenkeel{package} on every worker, and restart them."
    )


def check_python(who: str, versions: dict[str, Any]) -> None:
    """Dask sends functions as bytecode, which can crash another Python, so this comes before any is sent."""
    theirs, ours = ".".join(versions["host"]["python"].split(".")[:2]), "{}.{}".format(*sys.version_info)
    if theirs != ours:
        raise EvenkeelError(f"{who} has Python {theirs}, but this machine has {ours}. Restart it with Python {ours}.")


def deaths() -> EvenkeelError:
    return EvenkeelError("One worker after another died on the same games. See the workers' logs.")


class WorkerPool:
    """All but `threads` is used only on the event loop of the Dask client."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self.threads: dict[str, int] = {}
        self._reports: dict[str, tuple[float, float]] = {}
        """It holds when each worker last reported, by the scheduler's clock and by ours."""
        self._steps: dict[tuple[str, Hashable], asyncio.Task[None]] = {}
        """It holds each worker's vetting for each game, and its compiling for each kind of order."""
        self._deaths: Counter[Hashable] = Counter()

    async def refresh(self) -> None:
        workers, now = (await self._client.scheduler.identity())["workers"], time.monotonic()
        for address, news in workers.items():
            if address not in self._reports or self._reports[address][0] != news["last_seen"]:
                self._reports[address] = news["last_seen"], now
        answering = [address for address in workers if now - self._reports[address][1] < FROZEN_SECONDS]
        self.threads = {address: workers[address]["nthreads"] for address in answering}
        for address, step in [key for key in self._steps if key[0] not in workers]:
            self._deaths[step] += self._steps.pop((address, step)).cancel()
        self._reports = {address: self._reports[address] for address in workers}

    def _has_done(self, address: str, step: Hashable, work: Callable[[], Coroutine[Any, Any, None]]) -> bool:
        """Start the step if it is new, and raise its error if it has failed."""
        if (address, step) not in self._steps:
            self._steps[address, step] = asyncio.create_task(work())
        if is_done := self._steps[address, step].done():
            self._steps[address, step].result()
        return is_done

    async def _vet(self, address: str, game: str) -> None:
        while True:
            try:
                versions = await self._client.scheduler.broadcast(msg={"op": "versions"}, workers=[address])
                check_python(f"Worker {address}", versions[address])
                found = (await self._client.run(_remote_call(game), workers=[address]))[address]
                break
            except OSError:  # it cannot be reached just now; if it has left, this task is cancelled
                await asyncio.sleep(1)
        if found:
            raise _refusal(f"Worker {address}", found, game)

    def _submit(self, order: Order, workers: set[str], function: str, *more: Any) -> Any:
        arguments = function, order.packed_study, order.scenario, *more
        # With no time for tasks to count as simultaneous, workers take them in the order of their games.
        options = {"key": f"evenkeel-{uuid.uuid4().hex}", "fifo_timeout": 0, "workers": sorted(workers)}
        return self._client.submit(_remote_call(order.game), *arguments, **options)

    async def _compile(self, address: str, order: Order) -> None:
        task = self._submit(order, {address}, "prepare")
        try:
            await task
        finally:
            task.release()

    def _is_vetted(self, address: str, game: str) -> bool:
        return self._has_done(address, game, lambda: self._vet(address, game))

    def _is_ready(self, address: str, order: Order) -> bool:
        return self._is_vetted(address, order.game) and self._has_done(
            address, order.kind, lambda: self._compile(address, order)
        )

    async def vet_all(self, game: str) -> None:
        """Raise `EvenkeelError` if a worker that is there now would not play the game as this machine does."""
        while [address for address in self.threads if not self._is_vetted(address, game)]:
            await asyncio.sleep(POLL_SECONDS)

    async def _ready(self, order: Order) -> set[str]:
        """Wait until some workers can play the order at once, and return them. The others are made ready meanwhile."""
        while not (ready := {address for address in self.threads if self._is_ready(address, order)}):
            if self._deaths[order.kind] >= MAX_DEATHS:
                raise deaths()
            await asyncio.sleep(POLL_SECONDS)
        self._deaths[order.kind] = 0
        return ready

    def _is_stuck(self, workers: set[str]) -> bool:
        """Say whether a task for these workers may lie with a frozen one, or has none left, while another is free."""
        present = workers & self._reports.keys()
        return bool(self.threads) and not (present and present <= self.threads.keys())

    async def play(self, order: Order, function: str, games: range, *more: Any) -> Any:
        """Have a ready worker `play` or `sample` these games. Dask hands them on if it ends and others are left."""
        ended = 0
        while ended < MAX_DEATHS:
            task = self._submit(order, workers := await self._ready(order), function, games, *more)
            outcome = asyncio.ensure_future(task)
            try:
                while not outcome.done() and not self._is_stuck(workers):
                    await asyncio.wait([outcome], timeout=STUCK_POLL_SECONDS)
                if outcome.done():
                    answer = outcome.result()
                    if isinstance(answer, str):  # it was restarted with other code, at the same address
                        raise _refusal("A worker", answer, order.game)
                    return answer
            finally:
                outcome.cancel()
                task.release()
            ended += workers.isdisjoint(self._reports)
        raise deaths()
