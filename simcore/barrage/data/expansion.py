"""Switches The Leeghwater Project on: its components join the base game's before a scenario changes any."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from ...errors import InputError, choose, folded
from ...files.text import plain
from ...game.parameters import Change, differences
from . import editing
from .components import Components
from .kinds import OFF
from .tables import BUILDINGS, EXTERNAL_WORKS, Table

SWITCH, NONE, LEEGHWATER = "game.expansion", "none", "leeghwater"
SWITCH_ON = f'Use the scenario {LEEGHWATER}, or set {SWITCH} = "{LEEGHWATER}".'
_OWN_TABLES = (LEEGHWATER, BUILDINGS.path, EXTERNAL_WORKS.path)


@cache
def _additions() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "expansions" / f"{LEEGHWATER}.toml").read_text(encoding="utf-8"))


def _merged(base: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    return base | {key: _merged(base[key], value) if base.get(key) else value for key, value in more.items()}


def expanded(baseline: Components) -> Components:
    data = _merged(baseline.model_dump(by_alias=True, exclude={"pairings"}), _additions())
    data["game"]["expansion"] = LEEGHWATER
    return Components.model_validate(data)


def _keys(change: Change) -> list[str]:
    return [key.strip().casefold() for key in plain(change.path).split(".")]


def is_switch(change: Change) -> bool:
    return ".".join(_keys(change)) == SWITCH


def _chosen(change: Change) -> str:
    typed = folded(str(change.value)).strip("\"'")
    try:
        return choose(NONE if typed in OFF else typed, (NONE, LEEGHWATER), "expansion")
    except InputError as error:
        raise InputError(f"{change.origin}: {SWITCH}: {error}") from None


def starting_point(baseline: Components, changes: Sequence[Change]) -> Components:
    """The components that the other changes apply to. The switch's last setting decides, wherever it stands."""
    if [NONE, *map(_chosen, filter(is_switch, changes))][-1] == LEEGHWATER:
        return expanded(baseline)
    for change in changes:
        if _keys(change)[0] in _OWN_TABLES:
            raise InputError(f"{change.origin}: {change.path} belongs to the expansion. {SWITCH_ON}")
    return baseline


def hint_for(data: editing.Data, table: Table, typed: str) -> str:
    """Advice for an id that is missing only because the expansion is off; otherwise empty."""
    added = _additions()
    for key in table.path.split("."):
        added = added.get(key, {})
    name = editing.find(typed, added)
    return f"{name} belongs to the expansion. {SWITCH_ON}" if name and data[LEEGHWATER] is None else ""


def differences_across(baseline: Components, before: Components, after: Components) -> dict[str, tuple[Any, Any]]:
    """The values that differ. The switch stands for all that the expansion adds, but for what a scenario alters."""
    found = differences(before, after)
    if before.game.expansion == after.game.expansion:
        return found
    shipped = expanded(baseline)
    added = tuple(f"{path}." for path in differences(baseline, shipped) if path != SWITCH)
    altered = differences(shipped, after) if after.leeghwater else differences(before, shipped)
    return {path: values for path, values in found.items() if not f"{path}.".startswith(added)} | {
        path: values for path, values in altered.items() if f"{path}.".startswith(added)
    }
