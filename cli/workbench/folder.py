"""Finds what the workbench's folder holds: results, and the files that a form can offer."""

import html
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from evenkeel.analysis.session.folders import MARKER
from evenkeel.simcore.bsg.decks.sources import DECK_SUFFIXES
from evenkeel.simcore.errors import EvenkeelError, InputError, quoted
from evenkeel.simcore.files.confinement import confined, is_allowed
from evenkeel.simcore.files.limits import MAX_NAME_LENGTH
from evenkeel.simcore.files.text import read_toml
from evenkeel.simcore.game.game import Game
from evenkeel.simcore.store.manifest import MANIFEST, read_manifest
from evenkeel.simcore.store.results import CHECK_FOLDER
from evenkeel.simcore.study.scenarios import OWN_KEYS

from ..answers import REPORT
from .limits import MAX_DEPTH, MAX_FOLDERS

SCENARIOS, DECKS, PLAYTESTS = Path("scenarios"), Path("decks"), Path("playtests")
TESTED_DECKS = DECKS / "tested"
_SKIPPED = ("games", "seats", CHECK_FOLDER)
"""These are parts of a result set."""


@dataclass(frozen=True)
class Stored:
    """This is a result set, or the folder of an experiment."""

    path: Path
    kind: str
    changed: datetime
    game: str = ""
    summary: str = ""
    games: int | None = None

    @property
    def is_result_set(self) -> bool:
        return self.games is not None


def _walk() -> Iterator[tuple[Path, list[str]]]:
    """Links to folders are not followed, and those to files count only if they stay inside."""
    for name, folders, files in islice(os.walk("."), MAX_FOLDERS):
        folder, skipped = Path(name), _SKIPPED if MANIFEST in files else ("node_modules", "__pycache__")
        is_last = len(folder.parts) >= MAX_DEPTH or "pyvenv.cfg" in files
        folders[:] = [] if is_last else sorted(one for one in folders if one[0] != "." and one not in skipped)
        yield folder, sorted(file for file in files if not (folder / file).is_symlink() or is_allowed(folder / file))


def _stamp(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0


@lru_cache(MAX_FOLDERS)
def _result_set(folder: Path, stamp: float) -> Stored:
    changed = datetime.fromtimestamp(stamp)
    try:
        manifest = read_manifest(folder)
    except EvenkeelError as error:
        return Stored(folder, "damaged", changed, summary=str(error))
    study, scenarios = manifest.study, range(len(manifest.study.scenarios))
    changes = [f"{path} = {values[1]}" for path, values in study.scenarios[0].changes.items()]
    rules = ", ".join(changes) if len(scenarios) == 1 and 0 < len(changes) <= 2 else ""
    decks = ", ".join(study.lineup.contenders[:3]) + "…" * (len(study.lineup.contenders) > 3) if study.lineup else ""
    parts = (
        rules[:80] or ", ".join(one.name for one in study.scenarios),
        decks,
        f"{study.players} players",
        study.played_by,
    )
    kind = "run, unfinished" if any(map(manifest.missing, scenarios)) else "run"
    return Stored(
        folder, kind, changed, study.game, " · ".join(filter(None, parts)), sum(map(manifest.games_stored, scenarios))
    )


def stored_results() -> list[Stored]:
    """List the newest first. An experiment comes with the result sets that are its parts."""
    found = []
    for folder, files in _walk():
        if MANIFEST in files:
            found.append(_result_set(folder, _stamp(folder / MANIFEST)))
        elif MARKER in files or REPORT in files:
            kind = "report"
            with suppress(OSError):
                kind = (folder / MARKER).read_text("ascii", "replace")[:MAX_NAME_LENGTH] if MARKER in files else kind
            summary = _command_in_report(folder, _stamp(folder / REPORT)).removeprefix("evenkeel ")
            found.append(
                Stored(folder, kind.replace("-", " "), datetime.fromtimestamp(_stamp(folder)), summary=summary)
            )
    return sorted(found, key=lambda one: one.changed, reverse=True)


def result_sets() -> dict[str, str]:
    """Map the path of each that has games to a line that tells it from the others. Parts come after wholes."""
    found = sorted(stored_results(), key=lambda one: len(one.path.parts))
    return {str(one.path): f"{one.path} ({one.game} · {one.summary})" for one in found if one.games}


def files_with(*suffixes: str) -> list[Path]:
    every = (folder / file for folder, files in _walk() for file in files if file != MANIFEST and file[0] != ".")
    return [path for path in every if path.suffix.lower() in suffixes]


@lru_cache(MAX_FOLDERS)
def _settings(path: Path, stamp: float) -> dict[str, Any]:
    """A file with a mistake passes for a scenario, so that choosing it shows the mistake."""
    with suppress(EvenkeelError):
        return read_toml(path)
    return {"description": ""}


def _toml_files() -> Iterator[tuple[str, dict[str, Any]]]:
    return ((str(path), _settings(path, _stamp(path))) for path in files_with(".toml"))


def _is_study(table: dict[str, Any]) -> bool:
    return isinstance(table.get("game"), str)


def study_files() -> dict[str, str]:
    """Map each to its game."""
    return {path: table["game"] for path, table in _toml_files() if _is_study(table)}


def scenario_files(game: Game[Any]) -> list[str]:
    """List those whose paths all start as this game's do."""
    found = []
    for path, table in _toml_files():
        keys = [*table, *(table["set"] if isinstance(table.get("set"), dict) else ())]
        starts = {key.partition(".")[0].casefold() for key in keys}
        found += [path] if starts and starts <= {*OWN_KEYS, *game.model.model_fields} and not _is_study(table) else []
    return found


def deck_files() -> list[str]:
    return [str(path) for path in files_with(*DECK_SUFFIXES) if path.parent not in (PLAYTESTS, TESTED_DECKS)]


def named_file(folder: Path, name: str, suffix: str) -> Path:
    """Return where a file of this name is saved."""
    name = name.strip().removesuffix(suffix)
    if not name or len(name) > MAX_NAME_LENGTH or not name.isprintable() or re.search(r'[/\\:*?"<>|=]|^[.-]', name):
        raise InputError(
            f"Give a name of 1 to {MAX_NAME_LENGTH} characters, with no dot or dash in front and none of "
            f'/ \\ : * ? " < > | =, not {quoted(name)}.'
        )
    return folder / f"{name}{suffix}"


def command_in_report(folder: Path) -> str:
    """Return the command that repeats an experiment, as its report gives it."""
    return _command_in_report(folder, _stamp(folder / REPORT))


@lru_cache(MAX_FOLDERS)
def _command_in_report(folder: Path, stamp: float) -> str:
    with suppress(OSError, EvenkeelError):
        commands = re.findall(
            r"<div><code>(evenkeel [^<]*)</code>", confined(folder / REPORT).read_text("utf-8", "replace")
        )
        return html.unescape(commands[-1]) if commands else ""
    return ""
