"""Builds the table that `evenkeel rules` prints."""

import fnmatch
import os
from collections.abc import Mapping
from typing import Any

import polars as pl

from ..errors import InputError, advice, quoted
from ..files.toml import as_typed
from ..game.game import find_game
from ..game.parameter_limits import component_at, limits_of
from ..game.parameters import Part, parameters_of
from .resolved import scenarios_of
from .strategies import strategy_words
from .study import Study


def _words(game: str, filter: str) -> pl.DataFrame:
    if not (every := list(find_game(game).words())):
        raise InputError(f"{find_game(game).title} has no triggers, so no words to list. Leave out `kinds=True`.")
    return _word_table(every, filter)


def rule_words(game: str, *, filter: str = "") -> pl.DataFrame:
    """List the words of a bot's rules, with where each goes and its meaning. `filter` is as for `rules`."""
    return _word_table(list(strategy_words(find_game(game))), filter)


def _word_table(every: list[tuple[str, str, str]], filter: str) -> pl.DataFrame:
    if not (rows := [row for row in every if _matches(filter, *row)]):
        raise InputError(f"No word or meaning contains {quoted(filter)}. {advice(filter, (row[1] for row in every))}")
    return pl.DataFrame(rows, schema=["of", "word", "meaning"], orient="row")


def _matches(filter: str, *texts: str) -> bool:
    return fnmatch.fnmatchcase(" ".join(texts).casefold(), f"*{filter.strip().casefold()}*")


def rules(
    game: str,
    *,
    filter: str = "",
    scenario: str | os.PathLike[str] | None = None,
    set: Mapping[str, Any] | None = None,
    blanks: bool = False,
    kinds: bool = False,
) -> pl.DataFrame:
    """List every path that a scenario can change, with its value as `--set` takes it, its meaning and its limits.

    `filter` keeps the rows whose path, meaning or component's name contains it, or failing that each of its words, and
    may hold `*`. `blanks` adds the parts that a reward does not give, which can be set all the same. `kinds` lists the
    words of triggers and abilities instead.
    """
    if kinds:
        return _words(game, filter)
    (chosen,) = scenarios_of(Study(game, scenarios=[scenario] if scenario else [], set=set or {}))
    components = find_game(game).changed(chosen.changes)
    find_game(game).pack_rules(components)
    return parameter_table(components, filter, blanks)


def parameter_table(components: Part, filter: str, blanks: bool) -> pl.DataFrame:
    every = [(one, component_at(components, one.path)) for one in parameters_of(components)]
    matches = [(one, name) for one, name in every if _matches(filter, one.path, one.meaning, name)]
    matches = matches or [
        (one, name)
        for one, name in every
        if all(_matches(word, one.path, one.meaning, name) for word in filter.split())
    ]
    if not matches:
        words = dict.fromkeys(word for one, name in every for word in (one.path, *one.path.split("."), name) if word)
        raise InputError(f"No path or meaning contains {quoted(filter)}. {advice(filter, words)}")
    shown = [(one, name) for one, name in matches if blanks or not one.is_blank] or matches
    rows = [(one.path, as_typed(one.value), one.meaning, name, limits_of(components, one.path)) for one, name in shown]
    return pl.DataFrame(rows, schema=["path", "value", "meaning", "component", "limits"], orient="row")
