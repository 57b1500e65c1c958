"""Loads scenarios, which are named changes to a game's components, from files, sheets, built-in names and `--set`."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError, advice, folded, quoted
from ..files.confinement import confined
from ..files.limits import MAX_LISTED, MAX_NAME_LENGTH, MAX_NESTING, MAX_SCENARIOS
from ..files.sheets import SHEET_SUFFIXES, is_sheet
from ..files.text import is_file, read_toml, typed_path
from ..game.game import Game
from ..game.parameters import Change, flatten, idle_changes

BASELINE = "baseline"
CUSTOM = "custom"
MAX_TRIED = 20
"""At most this many settings are tried one by one, to see whether they change anything."""
OWN_KEYS = {key: key for key in ("description", "extends", "sheets", "set", "name")} | {"sheet": "sheets"}


@dataclass(frozen=True)
class Scenario:
    name: str
    description: str
    changes: list[Change]


def _nearby(source: str, path: Path) -> list[str]:
    """Return the files beside a missing one that could be scenarios, as the user would type them."""
    try:
        files = sorted(
            file for file in confined(path.parent).iterdir() if file.suffix.lower() in (".toml", *SHEET_SUFFIXES)
        )
        return [str(Path(source).with_name(file.name)) for file in files]
    except (OSError, ValueError, InputError):
        return []


def _locate(game: Game[Any], source: str, folder: Path) -> Path | None:
    built_in: dict[str, Path | None] = {BASELINE: None, **game.shipped("scenarios")}
    if folded(source) in built_in:
        return built_in[folded(source)]
    path = typed_path(source, folder)
    if is_file(path):
        return path
    hint = advice(source, [*built_in, *_nearby(source, path)])
    raise InputError(f"There is no scenario or scenario file {quoted(source)}. {hint}")


def _sheet_changes(game: Game[Any], sources: Any, path: Path) -> Iterator[Change]:
    sources = sources if isinstance(sources, list) else [sources]
    if len(sources) > MAX_LISTED:
        raise InputError(f"{path}: `sheets` names {len(sources):,} files, and the limit is {MAX_LISTED}.")
    for source in sources:
        if not isinstance(source, str):
            raise InputError(f'{path}: `sheets` must name files in quotes, as in sheets = ["cards.xlsx"].')
        sheet = typed_path(source.strip(), path.parent)
        if not is_file(sheet):
            hint = advice(source, nearby) if (nearby := _nearby(source, sheet)) else ""
            raise InputError(f"{path}: sheets: there is no file {quoted(str(sheet))}. {hint}".strip())
        yield from game.sheet_changes(sheet)


def _settings(path: Path) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for typed, value in read_toml(path).items():
        key = OWN_KEYS.get(folded(typed), typed)
        if key in table:
            raise InputError(f"{path}: `{key}` is given twice. Keep one.")
        table[key] = value
    return table


def _read(game: Game[Any], path: Path | None, within: tuple[Path, ...] = ()) -> tuple[str, list[Change]]:
    """Return a file's description, and its changes after those of the scenario that it extends and of its sheets."""
    if path is None:
        return "", []
    if path.resolve() in within or len(within) > MAX_NESTING:
        raise InputError(f"{path}: `extends` goes round in a circle, or more than {MAX_NESTING} deep.")
    if is_sheet(path):
        return "", game.sheet_changes(path)
    table = _settings(path)
    description, parent = table.pop("description", ""), table.pop("extends", BASELINE)
    if not isinstance(description, str) or not isinstance(parent, str):
        raise InputError(f'{path}: `description` and `extends` must be text in quotes, as in extends = "published".')
    if "name" in table:
        raise InputError(f"{path}: remove `name`. A scenario is named after its file, or by `scenarios=` NAME=FILE.")
    settings = table.pop("set") if isinstance(table.get("set"), dict) else {}
    try:
        parent_path = _locate(game, parent, path.parent)
    except InputError as error:
        raise InputError(f"{path}: extends: {error}") from None
    _, inherited = _read(game, parent_path, (*within, path.resolve()))
    sheets = list(_sheet_changes(game, table.pop("sheets", []), path))
    return description, [*inherited, *sheets, *flatten(table, str(path)), *flatten(settings, str(path))]


def _load(game: Game[Any], source: str, folder: Path, extra: list[Change]) -> Scenario:
    name, named, rest = source.partition("=")
    if not named or is_file(folder / source):
        name, rest = "", source
    path = _locate(game, rest.strip(), folder)
    name = name.strip() or (path.stem if path else BASELINE)
    if len(name) > MAX_NAME_LENGTH or not name.isprintable():
        raise InputError(f"A scenario's name must be one line of at most {MAX_NAME_LENGTH} characters: {quoted(name)}.")
    description, changes = _read(game, path)
    return Scenario(name, description, changes + extra)


def load_scenarios(game: Game[Any], sources: Sequence[str], extra: list[Change], folder: Path) -> list[Scenario]:
    """Return the scenarios that a study plays. `extra` applies on top of each, and alone makes one called `custom`."""
    if len(sources) > MAX_SCENARIOS:
        raise InputError(f"A study can have at most {MAX_SCENARIOS} scenarios, not {len(sources)}.")
    sources = sources or [f"{CUSTOM}={BASELINE}" if extra else BASELINE]
    scenarios = [_load(game, source, folder, extra) for source in sources]
    names = [scenario.name for scenario in scenarios]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"Two scenarios are called {quoted(name)}. Name one with `scenarios=` NAME=FILE.")
    return scenarios


def idle_settings(
    game: Game[Any], inherited: Sequence[Change], changes: Sequence[Change], changed: Collection[str]
) -> Iterator[str]:
    """Warn of each setting of the user's that leaves a value as it was. `changed` has the paths that differ.

    A sheet's cells and a built-in scenario are expected to repeat values, and a path that is set twice is being undone.
    """
    paths = {folded(path) for path in changed}
    typed = [one for one in changes if ", column " not in one.origin and str(game.data_folder) not in one.origin]
    times = Counter(folded(one.path) for one in changes if one not in inherited)
    suspects = [one for one in typed if one not in inherited and times[folded(one.path)] == 1]
    suspects = [one for one in suspects if folded(one.path) not in paths]
    for change in idle_changes(game.changed, inherited, suspects[:MAX_TRIED]) if suspects else ():
        where = "" if "`set=`" in change.origin else f" in {change.origin}"
        yield f"{change.path}{where} already has that value in the baseline."
