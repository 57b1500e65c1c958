"""Lists the games behind one row of a table."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from evenkeel.simcore.store.deals import whole_deals
from evenkeel.simcore.store.results import scenario_number

from .selection import Selection, has_value, stored_columns

MOST_GAMES = 200


def games_behind(chosen: Selection, row: Mapping[str, Any]) -> pl.DataFrame:
    """Return the first seats that a row of `win_rates` counts, each with its game, what it played and its result."""
    results, schema, parts = chosen.results, stored_columns(chosen.results), list[pl.DataFrame]()
    tests = [chosen.counted.test, *chosen.tests]
    for name in chosen.columns:
        cell, value = pl.col(name), row[name]
        if value is None and schema[name] == pl.List:
            tests.append(cell.list.len().fill_null(0) == 0)
        else:
            tests.append(has_value(cell, schema[name], value))
    wanted = "game", "seat", "bot", *results.game.factors, "opponent", "score", "rank"
    shown = [name for name in wanted if name in schema]
    for seats in whole_deals(results, scenario_number(results, row["scenario"]), [*shown, *chosen.needs({})]):
        parts.append(seats.filter(*tests).select(shown))
        if sum(map(len, parts)) >= MOST_GAMES:
            break
    return pl.concat(parts).head(MOST_GAMES)
