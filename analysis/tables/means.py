"""Means of a game's measures, or of any stored number, by any stored columns."""

from collections.abc import Iterable, Sequence

import polars as pl

from evenkeel.simcore.errors import InputError, choose
from evenkeel.simcore.store.results import Results, ResultSet

from .columns import mean_columns
from .rates import deal_sums, sum_by_deal
from .selection import Names, Selection, by_scenario, listed, played, stored_columns

ALL = "all"


def means_by(frames: Iterable[pl.DataFrame], columns: Sequence[str], value: str) -> pl.DataFrame:
    """The `mean` of a column in each group, with `n`, `low` and `high`, from frames that each hold whole deals."""
    totals = sum_by_deal(frames, columns, value)
    return totals.with_columns(**mean_columns(deal_sums(totals))).select(*columns, "n", "mean", "low", "high")


def _measures(results: ResultSet, typed: Names) -> dict[str, pl.Expr]:
    schema = stored_columns(results)
    declared = {one.name: one.value for one in results.game.measures(list(schema))}
    known = declared | {name: pl.col(name) for name in schema if name not in declared}
    chosen = [
        choose(name, [*known, ALL], "measure or column") for name in listed(ALL if typed is None else typed) or [""]
    ]
    names = [name for one in chosen for name in (declared if one == ALL else [one])]
    for name in names:
        if name not in declared and not (schema[name].is_numeric() or schema[name] == pl.Boolean):
            raise InputError(f"`{name}` is not a number, so it has no mean. Group by it with `by={name!r}`.")
    return {name: known[name] for name in names}


def means(results: Results, *, of: Names = None, by: Names = None, where: Names = None) -> pl.DataFrame:
    """The mean of each measure over each group's seats in finished games, with a 95% interval clustered by deal.

    `of` names the game's measures, by default all, or stored columns of numbers. `by` and `where` are as for
    `win_rates`. A group with one deal has no interval.
    """
    chosen = Selection.of(results, by, where)
    measures, is_finished = _measures(chosen.results, of), pl.col("win_share").is_not_null()

    def rows(number: int, name: str) -> pl.DataFrame:
        frames = chosen.frames(number, {"measured": pl.when(is_finished).then(measures[name])})
        table = means_by(frames, chosen.columns, "measured")
        return table.insert_column(len(chosen.columns), pl.Series("measure", [name] * len(table), pl.String))

    tables = {
        scenario: pl.concat(rows(number, name) for name in measures) for number, scenario in played(chosen.results)
    }
    return by_scenario(tables, where)
