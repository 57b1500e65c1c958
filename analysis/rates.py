"""Win rates by any stored columns."""

import os
from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from evenkeel.simcore.errors import InputError, choose
from evenkeel.simcore.study.results import ResultSet, whole_deals

from .intervals import DealSums, verdicts

DEFAULT_BAND = 2.0
MAX_ROWS = 100_000


def _grouping_columns(results: ResultSet, by: str | Sequence[str] | None) -> list[str]:
    schema = {**results.seats().collect_schema(), **results.games().collect_schema()}
    by = results.manifest.study.seated_game().headline if by is None else by
    typed = [name for names in ([by] if isinstance(by, str) else by) for name in names.split(",")]
    columns = list(dict.fromkeys(choose(name, schema, "column") for name in typed))
    for column in columns:
        if schema[column] == pl.List:
            raise InputError(f"`{column}` holds a list in each row, so a table cannot be grouped by it.")
    return [column for column in columns if column != "scenario"]


def _sum_by_deal(frames: Iterable[pl.DataFrame], columns: list[str]) -> pl.DataFrame:
    """The sums that `DealSums` needs, for each group. Groups are keyed by `key_0`, `key_1` and so on."""
    keys = [f"key_{place}" for place in range(len(columns) + 1)]
    w, n = pl.col("w"), pl.col("n")
    total = None
    for frame in frames:
        sums = (
            frame.lazy()
            .with_columns(value.alias(key) for key, value in zip(keys, [*map(pl.col, columns), pl.lit(0)], strict=True))
            .group_by(*keys, "deal")
            .agg(w=pl.sum("win_share"), n=pl.count("win_share").cast(pl.Float64), seats=pl.len().cast(pl.Int64))
            .with_columns(deals=(n > 0).cast(pl.Float64), ww=w * w, wn=w * n, nn=n * n)
            .drop("deal")
        )
        total = (sums if total is None else pl.concat([total.lazy(), sums])).group_by(keys).sum().collect()
        if len(total) > MAX_ROWS:
            raise InputError(f"Grouping by {', '.join(columns)} gives more than {MAX_ROWS:,} rows. Use fewer columns.")
    assert total is not None
    return total.sort(keys, nulls_last=True).rename(dict(zip(keys, columns, strict=False)))


def rates_of(frames: Iterable[pl.DataFrame], columns: list[str], fair: float, band: float) -> pl.DataFrame:
    """Win rates from frames that each hold whole deals. `band` is a fraction."""
    totals = _sum_by_deal(frames, columns)
    sums = DealSums(**{name: totals[name].to_numpy() for name in ("deals", "w", "n", "ww", "wn", "nn")})
    low, high = sums.interval()
    return totals.select(
        *columns,
        n=pl.col("n").cast(pl.Int64),
        win_rate=pl.Series(sums.rate, nan_to_null=True),
        low=pl.Series(low),
        high=pl.Series(high),
        fair=pl.lit(fair),
        verdict=pl.Series(verdicts(sums, fair, band), dtype=pl.String),
        unfinished=1 - pl.col("n") / pl.col("seats"),
    )


def rated_seats(
    results: ResultSet, scenario: int, columns: Sequence[str], only: tuple[str, str] | None = None
) -> Iterator[pl.DataFrame]:
    """The seats that count towards a win rate by these columns: a deck's rate against others has no mirror match.

    `only` is a column, and the value that a seat must have in it.
    """
    wanted: dict[str, object] = dict([only] if only else [])
    if not set(columns).isdisjoint(results.manifest.study.seated_game().without_mirrors):
        wanted["mirror"] = False
    for seats in whole_deals(results, scenario, [*columns, "win_share", *wanted]):
        yield seats.filter(**wanted) if wanted else seats


def strongest_first(rates: pl.DataFrame) -> pl.DataFrame:
    """A table of win rates in falling order, within each scenario if it has that column."""
    tables = rates.partition_by("scenario") if "scenario" in rates.columns and len(rates) else [rates]
    return pl.concat(table.sort("win_rate", descending=True, nulls_last=True, maintain_order=True) for table in tables)


def checked_band(band: float) -> float:
    """A band in points, as a fraction."""
    if not 0 <= band <= 100:
        raise InputError(f"band is in points of win rate, from 0 to 100, not {band}.")
    return band / 100


def win_rates(
    results: ResultSet | str | os.PathLike[str], by: str | Sequence[str] | None = None, *, band: float = DEFAULT_BAND
) -> pl.DataFrame:
    """The win rate of each group of seats, in each scenario, with a 95% interval clustered by deal.

    `by` names columns of `seats` or `games`; by default, it is the table that a run prints. `n` counts seats in
    finished games, and `unfinished` is the share of the group's games that were not. `verdict` says where the interval,
    widened for the number of rows, lies against `band` points either side of `fair`. Mirror matches are left out of
    a rate by deck or base, unless the study has no others.
    """
    results = results if isinstance(results, ResultSet) else ResultSet(results)
    columns, fair, band = _grouping_columns(results, by), 1 / results.manifest.study.players, checked_band(band)
    only = results.manifest.study.seated_game().headline_seats if by is None else None
    tables = [
        rates_of(rated_seats(results, number, columns, only), columns, fair, band).select(
            pl.lit(name).alias("scenario"), pl.all()
        )
        for number, name in enumerate(results.scenarios)
        if results.manifest.games_stored(number)
    ]
    return pl.concat(tables)
