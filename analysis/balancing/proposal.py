"""Writes a study's one scenario as a file that needs no other file of the user's."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import tomli_w

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.values import typed_like
from evenkeel.simcore.files.writing import write_file
from evenkeel.simcore.game.parameters import Change, parameters_of
from evenkeel.simcore.study.resolved import ResolvedStudy, scenarios_of
from evenkeel.simcore.study.study import Study


def _last_of_each(changes: Sequence[Change]) -> list[Change]:
    last = {change.path: place for place, change in enumerate(changes)}
    return [Change(change.path, change.value, "") for place, change in enumerate(changes) if last[change.path] == place]


def _typed(changes: Sequence[Change], resolved: ResolvedStudy) -> list[Change]:
    """A flag gives every value as text, and a file should have a number as a number."""
    values = {one.path: one.value for one in parameters_of(resolved.components(0))}

    def typed(change: Change) -> Change:
        with suppress(KeyError, ValueError):
            return replace(change, value=typed_like(values[change.path], change.value))
        return change

    return [typed(change) if isinstance(change.value, str) else change for change in changes]


def _write(path: Path, changes: Sequence[Change], force: bool, **own: str) -> None:
    settings = {change.path: change.value for change in changes}
    write_file(path, tomli_w.dumps({key: text for key, text in own.items() if text} | {"set": settings}), force)


def _as_one_file(changes: Sequence[Change], resolved: ResolvedStudy) -> Iterator[list[Change]]:
    """Yield the changes without those that repeat the game's own values, as most of a sheet's do, then with them."""
    shipped = {one.path: one.value for one in parameters_of(resolved.seated_game().baseline)}
    merged = _last_of_each(changes)
    yield [change for change in merged if change.path not in shipped or shipped[change.path] != change.value]
    yield merged


def scenario_files(path: Path) -> list[Path]:
    return [path, *sorted(path.parent.glob(f"{path.stem}-start-[0-9]*.toml"))]


def write_scenario(path: Path, study: Study, resolved: ResolvedStudy, description: str, force: bool = False) -> Path:
    """If the order of the scenario's files matters, as when one removes what another added, each is written."""
    (scenario,), game = scenarios_of(study), resolved.seated_game()
    typed = _typed(scenario.changes, resolved)
    layers = [_last_of_each(list(group)) for _, group in groupby(typed, lambda change: change.origin)]
    for changes in _as_one_file(typed, resolved):
        with suppress(InputError):
            if game.changed(changes).model_dump(mode="json", by_alias=True) == resolved.scenarios[0].components:
                layers = [changes]
                break
    parent = ""
    for number, layer in enumerate(layers[:-1], 1):
        _write(path.with_stem(f"{path.stem}-start-{number}"), layer, force, extends=parent)
        parent = path.with_stem(f"{path.stem}-start-{number}").name
    _write(path, layers[-1], force, description=description, extends=parent)
    return path
