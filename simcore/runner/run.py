"""Plays a study on every core or on a cluster, and stores its games as they finish."""

import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import EvenkeelError
from ..files.limits import MAX_GAMES
from ..files.values import bounded
from ..files.writing import Out, output_folder
from ..game.game import find_game
from ..store.manifest import MANIFEST
from ..store.results import Results, ResultSet, opened
from ..store.writer import Store, open_store
from ..study.command_line import flags_of
from ..study.resolved import ResolvedStudy, resolve, scenarios_of
from ..study.scenarios import BASELINE, idle_settings
from ..study.study import Study
from .executors import Delivery, Executor, Job
from .openings import check_openings
from .progress import Progress, progress_display
from .replay import play_again, require_same_engine
from .schedulers import Scheduler, open_crew

SPOT_CHECKS = 16
SLOW_GAME_SECONDS = 0.5
"""If a game takes longer than this, one spot check is enough."""
DEFAULT_FOLDER = Path("results")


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


class Run:
    def __init__(self, store: Store, executor: Executor, display: Progress) -> None:
        self._store, self._executor, self._display = store, executor, display
        self._study = store.manifest.study
        self._scenarios = range(len(self._study.scenarios))
        self._total = store.manifest.games * len(self._scenarios)
        self._done = sum(map(store.manifest.games_stored, self._scenarios))

    def play(self) -> None:
        folder, manifest = self._store.folder, self._store.manifest
        if self._done == self._total:
            self._store.begin()
            self._display.note(f"{folder} already holds {manifest.games:,} games of each scenario of this study.")
            return
        jobs = [self._executor.job(self._study, scenario, self._display.compiling) for scenario in self._scenarios]
        if self._done:
            self._check_stored_games()
            self._display.note(f"Going on from the {self._done:,} games in {folder}.")
        else:
            check_openings(self._study, self._display.compiling)
        self._store.begin()
        self._display.playing(self._done, self._total)
        with _deferred_interrupt() as stop:
            for scenario, job in enumerate(jobs):
                for games in manifest.missing(scenario):
                    self._play_range(job, scenario, games, stop)

    def _check_stored_games(self) -> None:
        """New games must come from the engine that played the old ones, even if nobody moved its version."""
        folder, manifest = self._store.folder, self._store.manifest
        for scenario, shard in {shard.scenario: shard for shard in manifest.shards}.items():
            engine = self._study.engine(scenario, compiling=self._display.compiling)
            start = time.perf_counter()
            play_again(folder, manifest, engine, shard, shard.first)
            if time.perf_counter() - start < SLOW_GAME_SECONDS:
                play_again(folder, manifest, engine, shard, shard.first, min(shard.count, SPOT_CHECKS))

    def _play_range(self, job: Job, scenario: int, games: range, stop: threading.Event) -> None:
        try:
            with closing(job.play(games, stop, self._store.marker)) as deliveries:
                for delivery in deliveries:
                    self._take(scenario, delivery)
        except EvenkeelError as error:
            self._store.commit()
            raise EvenkeelError(f"{error}\n{_how_to_go_on(self._store)}") from error.__cause__
        self._store.commit()

    def _take(self, scenario: int, delivery: Delivery) -> None:
        self._done += delivery.played
        self._display.playing(self._done, self._total)
        if delivery.notice:
            self._display.note(delivery.notice)
        if delivery.tables:
            self._store.add(scenario, delivery.first, delivery.tables)
        if delivery.draft:
            self._store.adopt(delivery.draft)
        if self._store.is_due():
            self._store.commit()


def _how_to_go_on(store: Store) -> str:
    stored = sum(shard.count for shard in store.manifest.shards)
    return f"Stopped with {stored:,} games saved in {store.folder}. Run the same command to go on."


def default_folder(study: ResolvedStudy) -> Path:
    """The folder is named after the study, so that the same study finds its own games."""
    return DEFAULT_FOLDER / f"{study.game}-{study.digest()}"


def result_folder(out: Out, study: ResolvedStudy, force: bool) -> Path:
    return output_folder(out, default_folder(study), MANIFEST, force)


def notes_on(study: Study, resolved: ResolvedStudy) -> Iterator[str]:
    """Yield what the user should be told before the games are played."""
    game = resolved.seated_game()
    for scenario, given in zip(resolved.scenarios, scenarios_of(study), strict=True):
        if scenario.changes and study.baseline is None:
            yield from (f"Warning: {idle}" for idle in idle_settings(game, [], given.changes, scenario.changes))
        if not scenario.changes and (study.set or scenario.name != BASELINE):
            yield f"Warning: scenario {scenario.name} has every value of the baseline, so it changes nothing."
        where = f" in scenario {scenario.name}" if len(resolved.scenarios) > 1 else ""
        yield from (f"Warning{where}: {warning}" for warning in scenario.cautions)


def _play(store: Store, executor: Executor, progress: bool, notes: Iterable[str]) -> None:
    with progress_display(find_game(store.manifest.study.game).title, progress) as display:
        for note in notes:
            display.note(note)
        try:
            Run(store, executor, display).play()
        except KeyboardInterrupt:
            display.note(_how_to_go_on(store))
            raise


def run(
    study: Study,
    *,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    progress: bool = False,
    scheduler: Scheduler = None,
    force: bool = False,
) -> ResultSet:
    """Play a study into the folder `out`, or finish or extend the one that is there.

    Without `out`, the folder is under `results/` and named after the study. `workers` is the number of threads,
    by default one for each core. `scheduler` is the address of a Dask scheduler, "local" to start a cluster of
    `workers` processes, or an executor from `open_crew`. The rows depend on neither. Ctrl-C keeps the finished games.
    `force` writes into a folder that holds other files, and replaces shards that have been changed.
    """
    resolved = resolve(study)
    games = bounded(study.games, "games", 1, MAX_GAMES)
    folder = result_folder(out, resolved, force)
    with (
        open_crew(workers=workers, scheduler=scheduler) as executor,
        open_store(folder, resolved, games, flags_of(study, resolved), force) as store,
    ):
        _play(store, executor, progress, notes_on(study, resolved))
    return ResultSet(folder)


def extend(
    results: Results,
    *,
    games: int | None = None,
    workers: int | None = None,
    progress: bool = False,
    scheduler: Scheduler = None,
    force: bool = False,
) -> ResultSet:
    """Finish a result set, or play on to `games` in each scenario, by the study that it stores.

    No bot, scenario or deck file is read, so those may have changed or gone. The other arguments are as for `run`.
    """
    results = opened(results)
    manifest = results.manifest
    games = manifest.games if games is None else bounded(games, "games", 1, MAX_GAMES)
    require_same_engine(results)
    with (
        open_crew(workers=workers, scheduler=scheduler) as executor,
        open_store(results.folder, manifest.study, games, manifest.flags, force) as store,
    ):
        _play(store, executor, progress, ())
    return ResultSet(results.folder)
