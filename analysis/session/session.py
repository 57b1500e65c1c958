"""Plays an experiment's scenarios, each into a result set of its own, so that no stored game is played twice."""

import hashlib
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.atomic_write import os_errors, write_whole
from evenkeel.simcore.files.writing import ANOTHER_FOLDER, output_folder
from evenkeel.simcore.files.writing import Out as Out
from evenkeel.simcore.game.game import find_game
from evenkeel.simcore.runner.executors import Crew
from evenkeel.simcore.runner.in_memory import all_rows
from evenkeel.simcore.runner.progress import Progress, progress_display
from evenkeel.simcore.runner.replay import play_again
from evenkeel.simcore.runner.run import DEFAULT_FOLDER, SPOT_CHECKS, Run, default_folder
from evenkeel.simcore.runner.schedulers import Scheduler, open_crew
from evenkeel.simcore.store.manifest import MANIFEST, read_manifest
from evenkeel.simcore.store.results import ResultSet, shards_of
from evenkeel.simcore.store.writer import open_store
from evenkeel.simcore.study.command_line import flags_of
from evenkeel.simcore.study.resolved import ResolvedStudy, resolve
from evenkeel.simcore.study.study import Study

from ..experiments.arms import Arm, By, groupings_for
from ..experiments.group_sums import Grouping

MARKER = ".experiment"
"""The file that marks a folder as an experiment's, and names the command that it belongs to."""
MOST_SEARCHED = 200
"""Folders that are looked at for a stored baseline."""


@dataclass(frozen=True)
class Entry:
    """A study that is checked and ready to play. In an experiment it has one scenario."""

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
        return f"{'-'.join(re.findall('[a-z0-9]+', self.name.lower()))[:40] or 'scenario'}-{self.study.digest()}"


def experiment_folder(out: Out, kind: str, studies: Sequence[ResolvedStudy], settings: object, force: bool) -> Path:
    """The folder for an experiment: `out`, or else one under `results/` that is named after what it plays.

    One that holds other files, or another command's work, is refused. Nothing is written until `claim`.
    """
    digest = hashlib.sha256(repr(([study.digest() for study in studies], settings)).encode()).hexdigest()[:8]
    folder = output_folder(out, DEFAULT_FOLDER / f"{studies[0].game}-{kind}-{digest}", MARKER, force)
    with os_errors(f"write to {folder}", ANOTHER_FOLDER, InputError):
        owner = (folder / MARKER).read_text("ascii", "replace") if (folder / MARKER).exists() else ""
    if owner not in ("", kind) and not force:
        raise InputError(
            f"{folder} holds the work of `evenkeel {owner.replace('-', ' ')}`. "
            "Give `out=` a new or empty folder, or add `force=True` to write among its files."
        )
    return folder


def claim(folder: Path, kind: str) -> None:
    """Make the folder from `experiment_folder` that command's."""
    write_whole(folder / MARKER, kind.encode())


def _same_games(stored: ResolvedStudy, wanted: ResolvedStudy) -> int | None:
    """The place of the stored scenario that has the very games that are wanted."""
    if stored.model_copy(update={"scenarios": []}).digest() != wanted.model_copy(update={"scenarios": []}).digest():
        return None
    rule_data = [scenario.components for scenario in stored.scenarios]
    return rule_data.index(wanted.scenarios[0].components) if wanted.scenarios[0].components in rule_data else None


def command_for(kind: str, flags: str, by: By, games: int, *more: str) -> str:
    columns = ["--by", by if isinstance(by, str) else ",".join(by)] if by else []
    return f"evenkeel {kind} {flags} {shlex.join([*more, *columns, '--games', str(games)])}"


def _missing(entry: Entry, home: Path, games: int) -> int:
    manifest = read_manifest(home) if (home / MANIFEST).exists() else None
    stored = [manifest.games_stored(number) if manifest else 0 for number in range(len(entry.study.scenarios))]
    return sum(max(0, games - count) for count in stored)


class _Share(Progress):
    """Shows one scenario's run as a part of the experiment."""

    def __init__(self, whole: Progress, before: int, total: int) -> None:
        self._whole, self._before, self._total = whole, before, total
        self._stored: int | None = None

    def compiling(self, done: int, total: int) -> None:
        self._whole.compiling(done, total)

    def playing(self, done: int, total: int) -> None:
        self._stored = done if self._stored is None else self._stored
        self._whole.playing(self._before + done - self._stored, self._total)


class Player:
    """Plays scenarios into an experiment's folder, under one progress bar."""

    def __init__(self, folder: Path, crew: Crew, display: Progress, force: bool) -> None:
        self.folder, self.crew, self.display, self._force = folder, crew, display, force
        self._played = 0
        self._borrowed: dict[str, list[Arm]] = {}
        self._homes: dict[str, Path] = {}

    def groupings(self, study: ResolvedStudy, by: By) -> list[Grouping]:
        """What `by` means. One game is played, and not stored, to learn the columns."""
        rows = all_rows(self.crew, study, 0, range(1), self.display.compiling)
        return groupings_for(study.seated_game(), {**rows.games.schema, **rows.seats.schema}, by)

    def share_baseline(self, baseline: Entry, *, in_default_folder: bool) -> None:
        """Look for the baseline's games in the result sets nearby. They are only read, never extended."""
        study, key = baseline.study, baseline.folder_name
        if in_default_folder:  # where `run` would put it, and so where the next experiment finds it
            self._homes[key] = default_folder(study)
        places = dict.fromkeys([self.folder.parent, DEFAULT_FOLDER])
        found = [
            path.parent for place in places for name in ("*", f"*/{key}") for path in place.glob(f"{name}/{MANIFEST}")
        ]
        for folder in sorted(set(found))[:MOST_SEARCHED]:
            with suppress(InputError):
                manifest = read_manifest(folder)
                if (number := _same_games(manifest.study, study)) is not None:
                    games = next((gap.start for gap in manifest.missing(number)), manifest.games_stored(number))
                    self._borrowed.setdefault(key, []).append(Arm(ResultSet(folder), number, games))

    def _home(self, entry: Entry) -> Path:
        return self._homes.get(entry.folder_name, self.folder / entry.folder_name)

    def _still_plays_so(self, arm: Arm) -> bool:
        shard = shards_of(arm.results, arm.number)[0]
        engine = arm.study.engine(arm.number, compiling=self.display.compiling)
        try:
            play_again(arm.results.folder, arm.results.manifest, engine, shard, 0, min(shard.count, SPOT_CHECKS))
        except InputError:
            return False
        return True

    def _stored(self, entry: Entry, games: int) -> Arm | None:
        for arm in self._borrowed.get(entry.folder_name, []):
            if arm.games >= games and self._still_plays_so(arm):
                if not self._played:
                    self.display.note(f"Reusing the baseline's games in {arm.results.folder}.")
                return Arm(arm.results, arm.number, games)
        return None

    def extend(self, entry: Entry, home: Path, games: int, later: int = 0) -> ResultSet:
        """Play what a folder lacks of the first `games` games. `later` is how many more the bar should expect."""
        missing = _missing(entry, home, games)
        with open_store(home, entry.study, games, entry.flags, self._force) as store:
            Run(store, self.crew, _Share(self.display, self._played, self._played + missing + later)).play()
        self._played += missing
        return ResultSet(home)

    def play(self, entries: Sequence[Entry], games: int) -> list[Arm]:
        """The first `games` games of each entry."""
        arms = [self._stored(entry, games) for entry in entries]
        missing = [0 if arm else _missing(one, self._home(one), games) for one, arm in zip(entries, arms, strict=True)]
        return [
            arm or Arm(self.extend(entry, self._home(entry), games, sum(missing[place + 1 :])), 0, games)
            for place, (entry, arm) in enumerate(zip(entries, arms, strict=True))
        ]


@contextmanager
def open_player(
    folder: Path, study: ResolvedStudy, workers: int | None, scheduler: Scheduler, progress: bool, force: bool
) -> Iterator[Player]:
    with (
        open_crew(workers=workers, scheduler=scheduler) as crew,
        progress_display(find_game(study.game).title, progress) as display,
    ):
        try:
            yield Player(folder, crew, display, force)
        except KeyboardInterrupt:
            display.note("Stopped. The finished games are saved; run the same command to go on.")
            raise
