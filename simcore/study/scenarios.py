"""Scenarios: named changes to a game's components, from files, built-in names and `--set`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError, advice, folded, quoted
from .game import Game
from .limits import MAX_NAME_LENGTH, MAX_NESTING, MAX_SCENARIOS
from .parameters import Change, flatten
from .textfiles import read_toml

BASELINE = "baseline"
CUSTOM = "custom"


@dataclass(frozen=True)
class Scenario:
    name: str
    description: str
    changes: list[Change]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a name too long for the file system
        return False


def _locate(game: Game[Any], source: str, folder: Path) -> Path | None:
    """The file that a scenario's name or path means; None for the baseline."""
    built_in: dict[str, Path | None] = {BASELINE: None, **game.shipped("scenarios")}
    if folded(source) in built_in:
        return built_in[folded(source)]
    path = folder / Path(source).expanduser()
    if _is_file(path):
        return path
    nearby = [str(Path(source).with_name(file.name)) for file in path.parent.glob("*.toml")] if path.name else []
    raise InputError(f"There is no scenario or scenario file {quoted(source)}. {advice(source, [*built_in, *nearby])}")


def _read(game: Game[Any], path: Path | None, within: tuple[Path, ...] = ()) -> tuple[str, list[Change]]:
    """A scenario file's description, and its changes after those of the scenario that it extends."""
    if path is None:
        return "", []
    if path.resolve() in within or len(within) > MAX_NESTING:
        raise InputError(f"{path}: `extends` goes round in a circle, or more than {MAX_NESTING} deep.")
    table = read_toml(path)
    description, parent = table.pop("description", ""), table.pop("extends", BASELINE)
    if not isinstance(description, str) or not isinstance(parent, str):
        raise InputError(f'{path}: `description` and `extends` must be text in quotes, as in extends = "published".')
    if "name" in table:
        raise InputError(f"{path}: remove `name`. A scenario is named after its file, or by --scenario NAME=FILE.")
    settings = table.pop("set") if isinstance(table.get("set"), dict) else {}
    try:
        parent_path = _locate(game, parent, path.parent)
    except InputError as error:
        raise InputError(f"{path}: extends: {error}") from None
    _, inherited = _read(game, parent_path, (*within, path.resolve()))
    return description, [*inherited, *flatten(table, str(path)), *flatten(settings, str(path))]


def _load(game: Game[Any], source: str, folder: Path, extra: list[Change]) -> Scenario:
    name, named, rest = source.partition("=")
    if not named or _is_file(folder / source):
        name, rest = "", source
    path = _locate(game, rest.strip(), folder)
    name = name.strip() or (path.stem if path else BASELINE)
    if len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise InputError(f"A scenario's name must be one line of at most {MAX_NAME_LENGTH} characters: {quoted(name)}.")
    description, changes = _read(game, path)
    return Scenario(name, description, changes + extra)


def load_scenarios(game: Game[Any], sources: Sequence[str], extra: list[Change], folder: Path) -> list[Scenario]:
    """The scenarios that a study plays. `extra` applies on top of each, and alone makes one called `custom`."""
    if len(sources) > MAX_SCENARIOS:
        raise InputError(f"A study can have at most {MAX_SCENARIOS} scenarios, not {len(sources)}.")
    sources = sources or [f"{CUSTOM}={BASELINE}" if extra else BASELINE]
    scenarios = [_load(game, source, folder, extra) for source in sources]
    names = [scenario.name for scenario in scenarios]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"Two scenarios are called {quoted(name)}. Name one with --scenario NAME=FILE.")
    return scenarios
