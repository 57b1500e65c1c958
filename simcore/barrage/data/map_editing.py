"""Adds and removes the map's basins, sites and headstreams, in dumped data, and keeps what refers to them in step."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...errors import InputError, advice, choose, quoted
from ...files.text import plain
from ...files.values import truth_of
from ...game.parameters import WILDCARD, Change
from ..limits import MAX_BASIN, MAX_BASIN_ID, MAX_HEADSTREAMS, SITES_PER_BASIN
from . import editing
from .editing import Data, find
from .tables import NEUTRAL_TILES

NEW, REMOVED, BEFORE = "new", "removed", "before"
BASINS, HEADSTREAMS, DAMS, CONDUITS = "basins", "headstreams", "dams", "conduits"
_BLANKS: dict[str, Data] = {
    BASINS: {"area": "plain", "river_to": 0},
    HEADSTREAMS: {"river_to": 1},
    DAMS: {"fee": 0},
    CONDUITS: {"value": 1, "to": 1},
    "powerhouses": {"fee": 0},
}
"""A new one of each kind must be given these keys."""
_SITES = tuple(_BLANKS)[2:]
_ROOM = {BASINS: MAX_BASIN, HEADSTREAMS: MAX_HEADSTREAMS} | dict.fromkeys(_SITES, SITES_PER_BASIN)


@dataclass(frozen=True)
class MapEdit:
    """A change to one thing on the map. `basin` is empty unless that is a site, and `key` is the rest of the path."""

    change: Change
    basin: str
    kind: str
    name: str
    key: str

    @property
    def is_structural(self) -> bool:
        return self.key in (NEW, REMOVED, BEFORE)

    @property
    def thing(self) -> tuple[str, str, str]:
        return self.basin, self.kind, self.name.casefold()

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.change.origin}: {self.change.path}: {problem}")

    def is_true(self) -> bool:
        try:
            return truth_of(self.change.value)
        except ValueError as error:
            raise self.error(f"it {error}, not {quoted(self.change.value)}.") from None


def map_edits(changes: Sequence[Change]) -> Iterator[MapEdit]:
    for change in changes:
        keys = [key.strip() for key in plain(change.path).split(".")]
        match [key.casefold() for key in keys]:
            case ["map", "basins", basin, kind, _, key] if kind in _SITES:
                yield MapEdit(change, basin, kind, keys[4], key)
            case ["map", "basins" | "headstreams" as kind, _, key]:
                yield MapEdit(change, "", kind, keys[2], key)


def _tables(data: Data, edit: MapEdit) -> list[Data]:
    """Return the tables that an edit may be about: a site with `*` for its basin may be in any."""
    basins = data["map"][BASINS]
    if edit.basin not in ("", WILDCARD, *basins):
        raise edit.error(
            f"there is no basin {quoted(edit.basin)}. To add it, also give map.basins.{edit.basin}.{NEW} = true."
        )
    return (
        [basin[edit.kind] for key, basin in basins.items() if edit.basin in (key, WILDCARD)]
        if edit.basin
        else [data["map"][edit.kind]]
    )


def _all_named(data: Data, kind: str) -> list[str]:
    return (
        [name for basin in data["map"][BASINS].values() for name in basin[kind]]
        if kind in _SITES
        else [*data["map"][kind]]
    )


def _add(data: Data, edit: MapEdit, given: Sequence[MapEdit]) -> None:
    tables, noun = _tables(data, edit), edit.kind.removesuffix("s")
    if edit.basin == WILDCARD or find(edit.name, _all_named(data, edit.kind)):
        raise edit.error(
            f"a new {noun} needs {'one basin' if edit.basin == WILDCARD else 'an id that is not on the map'}."
        )
    if edit.kind == BASINS and not (re.fullmatch("[1-9][0-9]*", edit.name) and int(edit.name[:9]) <= MAX_BASIN_ID):
        raise edit.error(f"a basin's id is a number from 1 to {MAX_BASIN_ID}, such as {max(map(int, tables[0])) + 1}.")
    if not editing.ID.fullmatch(edit.name):
        raise edit.error(f"{quoted(edit.name)} cannot be an id. Use letters, digits, _ and -.")
    if missing := [key for key in _BLANKS[edit.kind] if key not in (one.key for one in given)]:
        raise edit.error(f"a new {noun} also needs: {', '.join(missing)}.")
    sites: Data = {kind: {} for kind in _SITES if edit.kind == BASINS}
    entries = [*tables[0].items(), (edit.name, _BLANKS[edit.kind] | sites)]
    for other in (one for one in given if one.key == BEFORE):
        try:
            entries.insert([*tables[0]].index(choose(str(other.change.value), tables[0], noun)), entries.pop())
        except InputError as error:
            raise other.error(str(error)) from None
    tables[0].clear()
    tables[0].update(entries)


def add_all(data: Data, edits: Sequence[MapEdit]) -> None:
    """Add what is marked as new, basins first. Without that mark, an unknown id is more likely a slip."""
    for edit in sorted((one for one in edits if one.key == NEW and one.is_true()), key=lambda one: bool(one.basin)):
        _add(data, edit, [one for one in edits if one.thing == edit.thing])
    new = [edit.thing for edit in edits if edit.key == NEW]
    for edit in edits:
        names = [name for table in _tables(data, edit) for name in table]
        if edit.key in ("remove", "delete", "deleted"):
            raise edit.error(f"to take it off the map, write `{REMOVED} = true`.")
        if edit.key == BEFORE and (edit.kind != DAMS or edit.thing not in new):
            raise edit.error(f"only a new dam site can have `{BEFORE}`.")
        if edit.name != WILDCARD and not find(edit.name, names):
            hints = [advice(edit.name, names)] if names else []
            hints += [] if edit.key == REMOVED else [f"To add it, also give it `{NEW} = true`."]
            raise edit.error(
                " ".join([f"there is no {edit.kind.removesuffix('s')} {quoted(edit.name)} there.", *hints])
            )


def _forget(data: Data, conduits_before: list[str]) -> None:
    """Drop the neutral dams on sites that have gone. The Automa starts from the next conduit on that side instead."""
    for site in [site for site in NEUTRAL_TILES.within(data) if site not in _all_named(data, DAMS)]:
        editing.remove(data, NEUTRAL_TILES, site)
    conduits, headstreams = _all_named(data, CONDUITS), _all_named(data, HEADSTREAMS)
    for back in (tile["criteria"] for tile in data["automa"]["tiles"].values()):
        back["headstreams"] = [name for name in back["headstreams"] if name in headstreams]
        if (start := back["conduit_start"]) in conduits_before and start not in conduits:
            place = conduits_before.index(start)
            later = [name for name in conduits_before[place:] + conduits_before[:place] if name in conduits]
            back["conduit_start"] = min(later, key=lambda name: name[-1] != start[-1], default=start)


def remove_all(data: Data, edits: Sequence[MapEdit]) -> None:
    """Remove what is marked so, and then refuse a map that is too large."""
    conduits = _all_named(data, CONDUITS)
    for edit in sorted((one for one in edits if one.key == REMOVED and one.is_true()), key=lambda one: not one.basin):
        for table in _tables(data, edit):
            for name in [name for name in table if edit.name == WILDCARD or find(edit.name, [name])]:
                del table[name]
    _forget(data, conduits)
    for edit in (one for one in edits if one.key == NEW and one.basin in ("", *data["map"][BASINS])):
        if len(_tables(data, edit)[0]) > _ROOM[edit.kind]:
            raise edit.error(
                f"{'a basin' if edit.basin else 'the map'} has room for {_ROOM[edit.kind]} {edit.kind}. Remove one."
            )
