"""Cuts a range of games into chunks by measured time, and takes the finished chunks in order."""

import math
import threading
from collections import deque
from collections.abc import Callable, Iterator
from typing import Protocol, TypeVar

POLL_SECONDS = 0.1
"""Ctrl-C takes about this long, however slow the bots are."""
CHUNKS_AHEAD = 3
"""This many chunks for each worker keep it busy while rows are written."""
GROWTH = 4
"""A chunk is at most this many times the games timed so far, as a few games may mislead."""
TAPER = 8
"""Chunks shrink by up to this factor near the end, so that the workers finish together."""
MEMORY = 0.8
"""The earlier timings keep this weight when a chunk comes in."""

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Pending(Protocol[T_co]):
    """Stands for a chunk under way. Its result comes with the seconds that it took."""

    def done(self) -> bool: ...

    def result(self, timeout: float | None = None) -> tuple[T_co, float]: ...

    def cancel(self) -> object: ...


class Pace:
    """Estimates how many games take about `seconds`, from the chunks so far."""

    def __init__(self, seconds: float, largest: int) -> None:
        self.aim(seconds, largest)
        self._games = self._seconds = 0.0

    def aim(self, seconds: float, largest: int) -> None:
        self._target, self._largest = seconds, largest

    def record(self, games: int, seconds: float) -> None:
        self._games = MEMORY * self._games + games
        self._seconds = MEMORY * self._seconds + seconds

    def size(self, left: int, workers: int) -> int:
        timed = self._games * self._target / self._seconds if self._seconds else math.inf
        usual = min(timed, GROWTH * self._games, self._largest)
        return max(1, min(left, int(min(usual, max(left / workers, usual / TAPER)))))


def in_order(
    submit: Callable[[range], Pending[T]], games: range, pace: Pace, workers: Callable[[], int], stop: threading.Event
) -> Iterator[T | None]:
    """Yield each chunk's result, or None while the next is slow. Once `stop` is set, yield only the finished ones."""
    in_flight: deque[tuple[int, Pending[T]]] = deque()
    try:
        while (in_flight and in_flight[0][1].done()) if stop.is_set() else (games or in_flight):
            at_work = workers()
            while games and len(in_flight) < at_work * CHUNKS_AHEAD and not stop.is_set():
                count = pace.size(len(games), at_work)
                in_flight.append((count, submit(games[:count])))
                games = games[count:]
            if not in_flight:
                return
            try:
                result, seconds = in_flight[0][1].result(POLL_SECONDS)
            except TimeoutError:
                yield None
            else:
                pace.record(in_flight.popleft()[0], seconds)
                yield result
    finally:
        for _, chunk in in_flight:
            chunk.cancel()
