"""Builds the table that `evenkeel rules` prints."""

import fnmatch
import os
from collections.abc import Mapping
from typing import Any

import polars as pl

from ..errors import InputError, advice, quoted
from ..files.toml import as_typed
from ..game.game import find_game
from ..game.parameters import parameters_of
from .resolved import scenarios_of
from .study import Study


def rules(
    game: str,
    *,
    filter: str = "",
    scenario: str | os.PathLike[str] | None = None,
    set: Mapping[str, Any] | None = None,
    blanks: bool = False,
) -> pl.DataFrame:
    """List every path that a scenario can change, with its value as `--set` takes it, and its meaning.

    `filter` keeps the rows whose path or meaning contains it, and may hold `*`. `blanks` adds the parts that a
    reward does not give, which can be set all the same.
    """
    (chosen,) = scenarios_of(Study(game, scenarios=[scenario] if scenario else [], set=set or {}))
    components = find_game(game).changed(chosen.changes)
    find_game(game).pack_rules(components)
    every, pattern = list(parameters_of(components)), f"*{filter.strip().casefold()}*"
    matches = [one for one in every if fnmatch.fnmatchcase(f"{one.path} {one.meaning}".casefold(), pattern)]
    if not matches:
        words = dict.fromkeys(word for one in every for word in (one.path, *one.path.split(".")))
        raise InputError(f"No path or meaning contains {quoted(filter)}. {advice(filter, words)}")
    shown = [one for one in matches if blanks or not one.is_blank] or matches
    rows = [(one.path, as_typed(one.value), one.meaning) for one in shown]
    return pl.DataFrame(rows, schema=["path", "value", "meaning"], orient="row")
