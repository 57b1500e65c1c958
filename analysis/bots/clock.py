"""Limits on time, by the clock or by the processor."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.runner.executors import Crew, Threads

from ..session.budget import checked_minutes


@dataclass(frozen=True)
class TimeLimit:
    """Whichever is reached first. With neither there is no limit."""

    minutes: float | None = None
    cpu_minutes: float | None = None

    def __post_init__(self) -> None:
        checked_minutes(self.minutes)
        checked_minutes(self.cpu_minutes, "cpu-minutes")

    def start(self, crew: Crew) -> Callable[[], float]:
        """Start the clocks. The function that comes back gives the share of the limit that is used."""
        if self.cpu_minutes and not isinstance(crew, Threads):
            raise InputError("`cpu_minutes=` cannot count a cluster's processors. Use `minutes=`.")
        limits = ((time.monotonic, self.minutes), (time.process_time, self.cpu_minutes))
        clocks = [(clock, clock(), 60 * minutes) for clock, minutes in limits if minutes]
        return lambda: max(((clock() - start) / seconds for clock, start, seconds in clocks), default=0.0)
