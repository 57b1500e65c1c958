"""Compares what one seat does in its games with what the rest of the table does."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from evenkeel.simcore.game.measures import Habit

from ..stats.paired import differences
from ..stats.verdicts import MEAN_CHANGE, direction_verdicts
from ..tables.columns import figure, numbers
from ..tables.counted_seats import BOT, CountedSeats
from ..tables.group_sums import GroupAccumulator, Grouping

HABIT, ITEM, IS_SHARE = "habit", "item", "is_share"
KEYS = HABIT, ITEM
_SIDES = [Grouping(KEYS, (("is_seat", is_seat),)) for is_seat in (False, True)]
LEAST_SPREAD = 0.25
"""A habit that hardly varies is taken to vary this much, or a rare event would look like the largest difference."""


def columns_of(habits: Sequence[Habit]) -> list[str]:
    return [BOT, "win_share", *dict.fromkeys(name for one in habits for name in (one.column, one.among) if name)]


def _values(seats: pl.DataFrame, habit: Habit, place: int, items: Sequence[str]) -> pl.DataFrame:
    """Return a row for each seat, or for each seat and each item that it could have had in the column."""
    if seats.schema[habit.column] != pl.List:
        rows = seats.with_columns(item=pl.lit(""), value=pl.col(habit.column))
    else:
        chances = pl.col(habit.among) if habit.among else pl.lit(list(items), pl.List(pl.String))
        rows = seats.select("deal", "is_seat", habit.column, item=chances).explode(ITEM, empty_as_null=False)
        rows = rows.with_columns(value=pl.col(habit.column).list.contains(pl.col(ITEM)))
    return rows.select("deal", "is_seat", ITEM, habit=pl.lit(place), win_share=pl.col("value").cast(pl.Float64))


def habit_table(frames: Iterable[pl.DataFrame], habits: Sequence[Habit], bot: str) -> pl.DataFrame:
    """Each row has a habit's mean for the `seat` of this bot and for the `table`, and the `spread` of single games."""
    seats = pl.concat(frames).drop_nulls("win_share").with_columns(is_seat=pl.col(BOT) == bot)
    accumulator, spreads = GroupAccumulator(lambda _: CountedSeats(), _SIDES), []
    for place, habit in enumerate(habits):
        is_listed = seats.schema[habit.column] == pl.List
        items = seats[habit.column].explode(empty_as_null=False).unique().to_list() if is_listed else []
        accumulator.add(values := _values(seats, habit, place, items))
        spread = pl.col("win_share").std().fill_null(0).clip(LEAST_SPREAD)
        spreads.append(
            values.group_by(KEYS).agg(
                spread=spread, is_share=pl.lit(is_listed or seats.schema[habit.column] == pl.Boolean)
            )
        )
    table, seat = (accumulator.rates(side) for side in _SIDES)
    found = differences(table := table.of(seat.keys), seat)
    rows = pl.DataFrame(seat.keys, {HABIT: pl.Int32, ITEM: pl.String}, orient="row").with_columns(
        seat=numbers(seat.means),
        table=numbers(table.means),
        **figure("difference", found.values, *found.interval()),
        verdict=pl.Series(
            np.asarray(direction_verdicts(*found.interval(len(seat.keys)), MEAN_CHANGE)), dtype=pl.String
        ),
    )
    return rows.join(pl.concat(spreads), on=KEYS, maintain_order="left")
