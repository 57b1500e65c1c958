"""Head to head: how often one company, officer or deck finishes ahead of another at the same table."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.study.results import ResultSet

from .rates import DEFAULT_BAND, checked_band, judged, sum_by_deal
from .selection import Names, Results, by_scenario, conditions, grouping_columns, opened, played, values_of
from .whole_games import whole_games

EVEN = 0.5
AGAINST = "against"
MOST_VALUES = 300


class Meetings:
    """A scenario's meetings between the values of one column, before any verdict."""

    def __init__(self, results: ResultSet, scenario: int, column: str, tests: list[pl.Expr] | None = None) -> None:
        """Only the games in which some seat passes all the `tests` count."""
        self._column, values = column, values_of(results, column, scenario)
        if len(values) > MOST_VALUES:
            raise InputError(
                f"`{column}` has {len(values):,} values; a head-to-head table takes {MOST_VALUES} at most."
            )
        read = [name for test in tests or [] for name in test.meta.root_names()]

        def frames() -> Iterator[pl.DataFrame]:
            """Each meeting once, from the side of the earlier value."""
            yield pl.DataFrame(schema={"deal": pl.Int64, "pair": pl.Int64, "ahead": pl.Float64})
            for games in whole_games(results, scenario, [column, "rank", *read]):
                one, other = np.array(list(combinations(range(games.players), 2))).T
                codes, ranks = games.codes(column, values), games["rank"]
                first, last = np.minimum(codes[:, one], codes[:, other]), np.maximum(codes[:, one], codes[:, other])
                lead = np.sign(ranks[:, other] - ranks[:, one]) * np.sign(codes[:, other] - codes[:, one])
                kept = (first < last) & (last < len(values))
                if tests:
                    passes = games.seats.select(pl.all_horizontal(tests).fill_null(False)).to_numpy()
                    kept &= passes.reshape(codes.shape).any(axis=1, keepdims=True)
                deals = np.broadcast_to(games.deals[:, np.newaxis], kept.shape)
                pairs = (first * len(values) + last).astype(np.int64)
                yield pl.DataFrame({"deal": deals[kept], "pair": pairs[kept], "ahead": EVEN + lead[kept] / 2})

        totals = sum_by_deal(frames(), ["pair"], "ahead")
        names, (first, last) = pl.Series(values), np.divmod(totals["pair"].to_numpy(), max(1, len(values)))
        self._totals = totals.with_columns(names.gather(first).alias(column), names.gather(last).alias(AGAINST))

    def __len__(self) -> int:
        return len(self._totals)

    def table(self, band: float, comparisons: int = 0) -> pl.DataFrame:
        """Each meeting from both sides, though it is one comparison."""
        column, w, n = self._column, pl.col("w"), pl.col("n")
        other_side = self._totals.with_columns(
            pl.col(AGAINST).alias(column),
            pl.col(column).alias(AGAINST),
            w=n - w,
            wn=pl.col("nn") - pl.col("wn"),
            ww=pl.col("nn") - 2 * pl.col("wn") + pl.col("ww"),
        )
        sides = (judged(side, [column, AGAINST], EVEN, band, comparisons) for side in (self._totals, other_side))
        return pl.concat(sides).drop("unfinished").sort(column, AGAINST)


def head_to_head(
    results: Results, by: Names = None, *, where: Names = None, band: float = DEFAULT_BAND
) -> pl.DataFrame:
    """For each two values of one column of `seats`, how often the first finishes ahead of the one it is `against`.

    That share is `win_rate`; a tie counts half, and `n` counts meetings. `by` is the game's first factor by default.
    `where` keeps the games in which some seat meets every condition.
    """
    results, band = opened(results), checked_band(band)
    columns = grouping_columns(results, by or results.manifest.study.seated_game().factors[0])
    in_seats = results.seats().collect_schema()
    if len(columns) != 1 or columns[0] in results.games().collect_schema() or in_seats[columns[0]] == pl.List:
        example = results.manifest.study.seated_game().factors[0]
        raise InputError(f"A head-to-head table needs one column in which each seat has one value, such as {example}.")
    tests = conditions(results, where)
    tables = {name: Meetings(results, number, columns[0], tests).table(band) for number, name in played(results)}
    return by_scenario(tables, where)
