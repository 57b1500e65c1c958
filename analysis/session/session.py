"""Opens workers and a progress display, and plays games for a command that needs many runs."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl

from evenkeel.simcore.files.limits import MAX_SEED
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.runner.executors import Executor, Job
from evenkeel.simcore.runner.in_memory import play_seats
from evenkeel.simcore.runner.progress import Progress, progress_display
from evenkeel.simcore.runner.run import Run
from evenkeel.simcore.runner.schedulers import Scheduler, open_crew
from evenkeel.simcore.store.manifest import MANIFEST, read_manifest
from evenkeel.simcore.store.results import ResultSet
from evenkeel.simcore.store.writer import open_store
from evenkeel.simcore.study.command_line import flags_of
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve
from evenkeel.simcore.study.study import Study

from .budget import Budget
from .folders import slug
from .journal import Journal, open_journal


def seed_for(seed: int, *purpose: object) -> int:
    """Derive a seed for one purpose, so that its games are independent of every other purpose's."""
    return int.from_bytes(hashlib.sha256(repr((seed, *purpose)).encode()).digest()) % MAX_SEED


@dataclass(frozen=True)
class Entry:
    """Holds a study that is checked and ready to play. In an experiment it has one scenario."""

    study: ResolvedStudy
    flags: str

    @classmethod
    def of(cls, study: Study) -> "Entry":
        resolved = resolve(study)
        return cls(resolved, flags_of(study, resolved))

    @property
    def name(self) -> str:
        return self.study.scenarios[0].name

    @property
    def folder_name(self) -> str:
        return f"{slug(self.name) or 'scenario'}-{self.study.digest()}"


def _missing(entry: Entry, home: Path, games: int) -> int:
    manifest = read_manifest(home) if (home / MANIFEST).exists() else None
    stored = [manifest.games_stored(number) if manifest else 0 for number in range(len(entry.study.scenarios))]
    return sum(max(0, games - count) for count in stored)


class _Share(Progress):
    """Shows one folder's run as a part of the whole, and leaves out the news of that folder."""

    def __init__(self, whole: Progress, folder: Path, before: int, total: int, cost: int) -> None:
        self._whole, self._folder, self._before, self._total, self._cost = whole, folder, before, total, cost
        self._stored: int | None = None

    def note(self, message: str) -> None:
        if str(self._folder) not in message:
            self._whole.note(message)

    def compiling(self, done: int, total: int) -> None:
        self._whole.compiling(done, total)

    def playing(self, done: int, total: int) -> None:
        self._stored = done if self._stored is None else self._stored
        self._whole.playing(self._before + (done - self._stored) * self._cost, self._total)


@dataclass
class Session:
    """Plays games under one progress bar. Where a method takes a `cost`, a game counts as so many of the budget."""

    executor: Executor
    display: Progress
    force: bool = False
    """It allows replacing files that are not as Evenkeel wrote them."""
    budget: Budget = field(default_factory=Budget)
    journal: Journal = field(default_factory=Journal)
    _stored: int = 0

    @contextmanager
    def journaled(self, folder: Path, search: Mapping[str, object], budget: Budget) -> Iterator["Session"]:
        with open_journal(folder, search) as journal:
            if journal.stored:
                self.note(f"Going on from the {journal.stored:,} finished trials of an earlier run.")
            yield replace(self, budget=budget, journal=journal)

    @property
    def spent(self) -> int:
        return self.journal.games

    @property
    def left(self) -> int:
        """With a budget in minutes, these games are at the speed so far, so ask again after each step."""
        return self.budget.games_left(self.journal)

    @property
    def total(self) -> int:
        return self.spent + self.left

    def note(self, *messages: str) -> None:
        for message in messages:
            self.display.note(message)

    def begin_stage(self, message: str) -> None:
        """Say what comes next, and time it apart from what came before."""
        self.note(message)
        self.display.restart()
        self._stored = 0

    def job(self, study: ResolvedStudy) -> Job:
        """Get ready to play a study's first scenario. This compiles its game, so call it before any clock starts."""
        return self.executor.job(study, 0, self.display.compiling)

    def sample(self, study: ResolvedStudy, games: int = 1) -> pl.DataFrame:
        """Play the first few games, outside the budget, to learn the columns of their seats."""
        return pl.concat(play_seats(self.job(study), range(games)))

    def seats(self, study: ResolvedStudy, games: range, cost: int = 1) -> Iterator[pl.DataFrame]:
        """Play games without storing them, and yield their seats. Call it inside `Journal.recall`."""
        done, total = self.spent, self.total
        self.display.playing(done, max(done, total))
        for seats in play_seats(self.job(study), games):
            done += len(seats) // study.players * cost
            self.display.playing(done, max(done, total))
            yield seats

    def store(self, homes: Sequence[tuple[Entry, Path]], games: int, cost: int = 1) -> list[ResultSet]:
        """Play into each entry's folder what it lacks of the first `games` games."""
        missing = [cost * _missing(entry, home, games) for entry, home in homes]
        before = self.spent if self.budget != Budget() else self._stored
        total = max(self.total, before + sum(missing))
        for (entry, home), count in zip(homes, missing, strict=True):
            with open_store(home, entry.study, games, entry.flags, self.force) as store:
                Run(store, self.executor, _Share(self.display, home, before, total, cost)).play()
            self._stored = before = before + count
        return [ResultSet(home) for _, home in homes]


@contextmanager
def open_session(
    game: str, workers: int | None, scheduler: Scheduler, progress: bool, force: bool = False, *, saves: bool = True
) -> Iterator[Session]:
    """If the command `saves` its work, Ctrl-C says how to go on."""
    with (
        open_crew(workers=workers, scheduler=scheduler) as executor,
        progress_display(find_game(game).title, progress) as display,
    ):
        try:
            yield Session(executor, display, force)
        except KeyboardInterrupt:
            if saves:
                display.note("Stopped. The finished work is saved; run the same command to go on.")
            raise
