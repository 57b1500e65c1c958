"""Whether the components that a scenario changes came into play, from the stored columns."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from ..automa.plans import PREFIX
from ..data import tables
from ..data.components import Components
from ..data.plans import PAIRING_MARK, bonus_column, headstream_column, neutral_column
from ..terms import Area, ContractKind

_SITE_COLUMNS = {"dams": "base_sites", "conduits": "conduit_sites", "powerhouses": "powerhouse_sites"}
_Conditions = Iterator[tuple[str, pl.Expr]]


def is_one_of(name: str, *columns: str) -> pl.Expr:
    return pl.any_horizontal(pl.col(column).cast(pl.String).eq_missing(name) for column in columns)


def holds(name: str, column: str) -> pl.Expr:
    return pl.col(column).cast(pl.List(pl.String)).list.contains(name)


def _differing(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    return [name for name in {**before, **after} if before.get(name) != after.get(name)]


def _of_tables(before: Components, after: Components) -> _Conditions:
    """A contract or a work counts once it is dealt or on display, a tile once bought, a building once built."""
    single = {
        tables.COMPANIES.path: ["company"],
        tables.OFFICERS.path: ["officer"],
        tables.STARTING_CONTRACTS.path: ["starting_contract"],
        tables.OBJECTIVES.path: ["objective"],
        tables.BONUS_TILES.path: [bonus_column(index) for index in range(min(before.game.rounds, after.game.rounds))],
        tables.HEADSTREAM_TILES.path: list(map(headstream_column, after.map.headstreams)),
        tables.NEUTRAL_TILES.path: list(map(neutral_column, Area)),
    }
    listed = {
        tables.ADVANCED_TILES.path: "tiles_bought",
        tables.CONTRACTS[ContractKind.NATIONAL].path: "national_contracts",
        tables.BUILDINGS.path: "buildings_activated",
        tables.EXTERNAL_WORKS.path: "works_offered",
    }
    for table in tables.TABLES:
        for name in _differing(table.entries(before), table.entries(after)):
            if table.path in single:
                yield f"{table.path}.{name}", is_one_of(name, *single[table.path])
            else:
                yield f"{table.path}.{name}", holds(name, listed.get(table.path, "contracts_offered"))


def _of_triggers(before: Components, after: Components) -> _Conditions:
    """A trigger counts once it fires."""
    for table, name, place, trigger in tables.triggers_in(after):
        if trigger not in getattr(table.entries(before).get(name), "triggers", []):
            yield f"{table.path}.{name}.triggers.{place}", holds(f"{name}.{place}", "triggers_fired")


def _of_sites(before: Components, after: Components) -> _Conditions:
    """A site counts once somebody builds on it."""
    for number, basin in after.map.basins.items():
        for kind, column in _SITE_COLUMNS.items():
            for site in _differing(getattr(before.map.basins.get(number), kind, {}), getattr(basin, kind)):
                yield f"map.basins.{number}.{kind}.{site}", holds(site, column)


def _of_seats(before: Components, after: Components) -> _Conditions:
    """An action space counts if it is open, and a handicap if somebody starts with it."""
    for name in _differing(before.actions.spaces, after.actions.spaces):
        least = min(side.actions.spaces[name].min_players for side in (before, after))
        yield f"actions.spaces.{name}", pl.col("seat") >= least
    for seat in _differing(before.seats, after.seats):
        yield f"seats.{seat}", pl.col("seat") == int(seat)
    for company, officers in after.pairings.items():
        for officer, pairing in officers.items():
            if pairing != before.pairings.get(company, {}).get(officer, type(pairing)()):
                yield f"pairings.{company}.{officer}", is_one_of(f"{company}{PAIRING_MARK}{officer}", "pairing")


def _of_automa(before: Components, after: Components) -> _Conditions:
    """A level counts if an Automa plays at it, and the rest if one plays at all."""
    for level in _differing(before.automa.levels, after.automa.levels):
        yield f"automa.levels.{level}", is_one_of(PREFIX + level, "bot")
    for key in _differing(dict(before.automa), dict(after.automa)):
        if key != "levels" and not (key == "tiles" and before.map != after.map):  # They follow the map's edits.
            yield f"automa.{key}", pl.col("bot").cast(pl.String).str.starts_with(PREFIX)


def usage_conditions(before: Components, after: Components) -> dict[str, pl.Expr]:
    """The condition for each changed component, by its path. A removed one shows only in the games of `before`."""
    finders = (_of_tables, _of_triggers, _of_sites, _of_seats, _of_automa)
    return {path: seen for find in finders for path, seen in find(before, after)}
