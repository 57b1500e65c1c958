"""Adds, replaces and removes whole components, in dumped data, and keeps what refers to them in step."""

import re
from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from ...errors import InputError, choose, folded, quoted
from ..limits import MAX_NAME_LENGTH
from ..terms import Tile
from .tables import ADVANCED_TILES, COMPANIES, CONTRACTS, LINEUP, NEUTRAL_TILES, OFFICERS, Table

Data = dict[str, Any]
ID = re.compile(rf"\w[\w-]{{0,{MAX_NAME_LENGTH - 1}}}")


def find(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if folded(name) == folded(typed)), None)


def _places(data: Data, table: Table) -> list[str]:
    places: list[str] = data["places"].setdefault(table.path, list(table.within(data)))
    return places


def _new_id(data: Data, table: Table, typed: str) -> str:
    if not ID.fullmatch(typed):
        raise InputError(f"{quoted(typed)} cannot be an id. Use up to {MAX_NAME_LENGTH} letters, digits, _ and -.")
    if table is NEUTRAL_TILES:
        return choose(typed, [site for basin in data["map"]["basins"].values() for site in basin["dams"]], "dam site")
    if table is ADVANCED_TILES and find(typed, Tile.__members__):
        raise InputError(f"{quoted(typed)} is a basic tile. Give the advanced tile another id.")
    for other in CONTRACTS.values() if table in CONTRACTS.values() else ():
        if name := find(typed, other.within(data)):
            raise InputError(f"{name} is a {other.noun}. Write {other.path}.{name}, or choose another id.")
    return find(typed, _places(data, table)) or typed


def _match_pairings(data: Data) -> None:
    old = data["pairings"]
    data["pairings"] = {
        company: {officer: old.get(company, {}).get(officer, {}) for officer in OFFICERS.within(data)}
        for company in COMPANIES.within(data)
    }


def remove(data: Data, table: Table, name: str) -> None:
    """Remove a component. Its place stays empty, so that the others keep theirs."""
    _places(data, table)
    del table.within(data)[name]
    _match_pairings(data)


def add(data: Data, table: Table, typed: str, like: str | None, replaces: str | None) -> str:
    """Add a blank component, or a copy of `like`, at the end or in the place of `replaces`. Return its id."""
    entries, places, name = table.within(data), _places(data, table), _new_id(data, table, typed)
    entry = deepcopy({**table.blank, **table.defaults} if like is None else entries[like]) | {"replaces": ""}
    taken = {other["replaces"]: key for key, other in entries.items() if key != replaces}
    if name in taken:
        raise InputError(f"{taken[name]} has taken the place of {name}. Give the new {table.noun} another id.")
    if replaces is not None:
        place = entries.pop(replaces)["replaces"] or replaces
        entry["replaces"] = "" if place == name else place
        for key in (key for key, dealt in LINEUP.items() if dealt is table):
            for seat in (seat for seat in data["setup"]["introductory"] if seat[key] == replaces):
                seat[key] = name
    elif name not in places:
        if len(places) == table.limit:
            raise InputError(
                f"{table.path} has room for {table.limit}, the removed ones among them. "
                f"Let {name} take another's place, with `replaces`."
            )
        places.append(name)
    entries[name] = entry
    _match_pairings(data)
    return name
