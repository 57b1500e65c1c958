"""Limits how much a command may play, in games or in minutes."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.runner.executors import Executor, Threads

from .journal import Journal

MAX_MINUTES = 60 * 24 * 30
FIRST_GUESS = 10
"""So many games a second are assumed until some have been timed. It is low, so a first step is short with any bot."""


@dataclass(frozen=True)
class Budget:
    """Play stops at the first limit that is reached, if there is any. Compiling and reporting do not count."""

    games: int | None = None
    minutes: float | None = None
    cpu_minutes: float | None = None

    def __post_init__(self) -> None:
        for name, minutes in (("minutes", self.minutes), ("cpu_minutes", self.cpu_minutes)):
            if minutes is not None and not 0 < minutes <= MAX_MINUTES:
                raise InputError(f"`{name}=` must be above 0 and at most {MAX_MINUTES:,}, not {quoted(minutes)}.")

    @classmethod
    def of(
        cls, games: int | str | None, minutes: float | None, *, default_games: int, least_games: int = 1
    ) -> "Budget":
        """Make a search's budget, which is either games or minutes."""
        if minutes is None:
            return cls(games=bounded(default_games if games is None else games, "games", least_games, MAX_GAMES))
        if games is not None:
            raise InputError("Give a budget in `games=` or in `minutes=`, not both.")
        return cls(minutes=minutes)

    def games_left(self, journal: Journal) -> int:
        """The time comes from the journal and not the clock, so a search that is run again repeats its choices."""
        if self.minutes is None:
            return max(0, (self.games or 0) - journal.games)
        speed = journal.games / journal.seconds if journal.games and journal.seconds else FIRST_GUESS
        return min(MAX_GAMES, max(0, int((self.minutes * 60 - journal.seconds) * speed)))

    def stopwatch(self, executor: Executor, earlier_seconds: float = 0.0) -> Callable[[int], float]:
        """Start the clocks of work that has no journal. Given the games played, it returns the share that is used."""
        if self.cpu_minutes and not isinstance(executor, Threads):
            raise InputError("`cpu_minutes=` cannot count a cluster's processors. Use `minutes=`.")
        limits = ((time.monotonic, self.minutes), (time.process_time, self.cpu_minutes))
        clocks = [(clock, clock() - earlier_seconds, 60 * minutes) for clock, minutes in limits if minutes]
        return lambda games: max(
            [
                games / self.games if self.games else 0.0,
                *((clock() - start) / seconds for clock, start, seconds in clocks),
            ]
        )
