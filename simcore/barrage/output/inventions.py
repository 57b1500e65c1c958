"""Finds what a scenario has invented, and says how the stored columns show it and how to take it away again."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from ...game.measures import Invention
from ..data import tables
from ..data.components import Components
from .usage_conditions import holds, is_one_of

_FACTORS = {tables.COMPANIES.path: "company", tables.OFFICERS.path: "officer"}
_LISTED = {
    tables.ADVANCED_TILES.path: ("tiles_bought", "tiles_used"),
    tables.BUILDINGS.path: ("buildings_activated", "buildings_used"),
    tables.EXTERNAL_WORKS.path: ("works_completed", "works_completed"),
    **{table.path: ("contracts_taken", "contracts_fulfilled") for table in tables.CONTRACTS.values()},
}
"""For each table whose members players choose: the columns that list those taken, and those used."""


def _times(name: str, column: str) -> pl.Expr:
    return pl.col(column).cast(pl.List(pl.String)).list.count_matches(name)


def _undoing(table: tables.Table, name: str, old: Any, entry: Any) -> tuple[dict[str, Any], str]:
    """A new thing stays in the game, blank, so that each game goes the same way until somebody takes or uses it."""
    path = f"{table.path}.{name}"
    if old is not None:
        return {f"{path}.triggers": [one.model_dump(exclude_defaults=True) for one in old.triggers]}, "no new trigger"
    if table.path in _FACTORS:
        return {f"{path}.ability": "none", f"{path}.triggers": []}, "no ability"
    if table is tables.ADVANCED_TILES:
        return {f"{path}.effect": "none", f"{path}.triggers": []}, "no effect on it"
    if table is tables.BUILDINGS:
        return {f"{path}.action": "none", f"{path}.vp": 0}, "no action and no VP"
    return {f"{path}.reward.{part}": value for part, value in type(entry.reward)()}, "no reward"


def inventions(before: Components, after: Components) -> Iterator[Invention]:
    for table in (one for one in tables.TABLES if one.path in {**_FACTORS, **_LISTED}):
        for name, entry in table.entries(after).items():
            old, triggers = table.entries(before).get(name), getattr(entry, "triggers", [])
            if old is not None and (not triggers or triggers == getattr(old, "triggers", [])):
                continue
            uses = [_times(f"{name}.{place + 1}", "triggers_fired") for place in range(len(triggers))]
            if factor := _FACTORS.get(table.path, ""):
                held, own = is_one_of(name, factor), pl.col(f"{factor}_ability_uses")
            else:
                taken, used = _LISTED[table.path]
                held, own = holds(name, taken) | holds(name, used), _times(name, used)
            total = pl.sum_horizontal(*uses, *([own] if old is None else []))
            yield Invention(
                table.noun, name, getattr(entry, "name", name), held, total, *_undoing(table, name, old, entry), factor
            )
