"""How much a search may play, in games or in minutes, and how much of that is left."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import polars as pl

from evenkeel.simcore.errors import InputError, quoted
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.runner.executors import Crew
from evenkeel.simcore.runner.in_memory import play_rows
from evenkeel.simcore.runner.progress import Progress, progress_display
from evenkeel.simcore.study.resolved import ResolvedStudy

from .journal import Journal

MOST_MINUTES = 60 * 24 * 30
FIRST_GUESS = 10
"""Games a second, until some have been timed. It is low, so that a first step is short with any bot."""


def checked_minutes(minutes: float | None, name: str = "minutes") -> float | None:
    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise InputError(f"{name} must be above 0 and at most {MOST_MINUTES:,}, not {quoted(minutes)}.")
    return minutes


@dataclass(frozen=True)
class Budget:
    """Either games or minutes of play, for a whole search with its checks. Compiling and reporting are extra.

    Both are read from the journal, never from the clock. So a search that is run again repeats its choices, and the
    minutes of an interrupted run still count.
    """

    games: int | None = None
    minutes: float | None = None

    @classmethod
    def of(
        cls, games: int | str | None, minutes: float | None, *, default_games: int, least_games: int = 1
    ) -> "Budget":
        """What the user asked for. Raises `InputError` if it makes no sense."""
        if minutes is None:
            return cls(games=bounded(default_games if games is None else games, "games", least_games, MAX_GAMES))
        if games is not None:
            raise InputError("Give a budget in `games=` or in `minutes=`, not both.")
        return cls(minutes=checked_minutes(minutes))

    def games_left(self, journal: Journal) -> int:
        """For minutes, this is at the speed so far: ask again after each step."""
        if self.minutes is None:
            return max(0, (self.games or 0) - journal.games)
        speed = journal.games / journal.seconds if journal.games and journal.seconds else FIRST_GUESS
        return min(MAX_GAMES, max(0, int((self.minutes * 60 - journal.seconds) * speed)))

    def total(self, journal: Journal) -> int:
        """The games played and those left."""
        return journal.games + self.games_left(journal)

    @property
    def flags(self) -> list[str]:
        return ["--games", str(self.games)] if self.minutes is None else ["--minutes", f"{self.minutes:g}"]


@dataclass(frozen=True)
class Meter:
    """Plays a search's games without storing them, under one progress bar for the whole budget."""

    budget: Budget
    journal: Journal
    crew: Crew
    display: Progress

    def seats(self, study: ResolvedStudy, games: range, scenario: int = 0, cost: int = 1) -> Iterator[pl.DataFrame]:
        """Rows of `seats` with their games' columns. Call it inside `Journal.recall`.

        `cost` is what one of these games counts for in the budget.
        """
        done, total = self.journal.games, self.budget.total(self.journal)
        self.display.playing(done, max(done, total))
        for rows in play_rows(self.crew, study, scenario, games, self.display.compiling):
            done += len(rows.games) * cost
            self.display.playing(done, max(done, total))
            shared = set(rows.seats.columns) - {"game"}
            yield rows.seats.join(rows.games.drop(shared, strict=False), on="game", maintain_order="left")


@contextmanager
def open_meter(budget: Budget, journal: Journal, crew: Crew, title: str, progress: bool) -> Iterator[Meter]:
    """Says when a search goes on from earlier work, and how to go on after Ctrl-C."""
    with progress_display(title, progress) as display:
        if journal.stored:
            display.note(f"Going on from the {journal.stored:,} finished trials of an earlier run.")
        try:
            yield Meter(budget, journal, crew, display)
        except KeyboardInterrupt:
            display.note("Stopped. The finished trials are saved; run the same command to go on.")
            raise
