"""Win rates by any stored columns."""

from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.study.results import Results, ResultSet, whole_deals

from .intervals import DealSums, verdicts
from .par import fair_rate, players_only
from .selection import Names, Selection, by_scenario, played

DEFAULT_BAND = 2.0
MAX_ROWS = 100_000


def sum_by_deal(frames: Iterable[pl.DataFrame], columns: Sequence[str], value: str = "win_share") -> pl.DataFrame:
    """For each group, the sums of `value` that `DealSums` needs, from frames that each hold whole deals."""
    keys = {f"key_{place}": key for place, key in enumerate([*map(pl.col, columns)] or [pl.lit(0)])}
    w, n = pl.col("w"), pl.col("n")
    total = None
    for frame in frames:
        sums = (
            frame.lazy()
            .select("deal", value=pl.col(value).cast(pl.Float64), **keys)
            .group_by(*keys, "deal")
            .agg(w=pl.sum("value"), n=pl.count("value").cast(pl.Float64), seats=pl.len().cast(pl.Int64))
            .with_columns(deals=(n > 0).cast(pl.Float64), ww=w * w, wn=w * n, nn=n * n)
            .drop("deal")
        )
        total = (sums if total is None else pl.concat([total.lazy(), sums])).group_by(*keys).sum().collect()
        if len(total) > MAX_ROWS:
            raise InputError(f"Grouping by {', '.join(columns)} gives more than {MAX_ROWS:,} rows. Use fewer columns.")
    assert total is not None
    return total.sort(*keys, nulls_last=True).rename(dict(zip(keys, columns, strict=False)))


def deal_sums(totals: pl.DataFrame) -> DealSums:
    return DealSums(**{name: totals[name].to_numpy() for name in ("deals", "w", "n", "ww", "wn", "nn")})


def judged(
    totals: pl.DataFrame, columns: Sequence[str], fair: float, band: float, comparisons: int = 0
) -> pl.DataFrame:
    """Win rates and verdicts, from what `sum_by_deal` gave."""
    sums = deal_sums(totals)
    low, high = sums.interval()
    return totals.with_columns(
        n=pl.col("n").cast(pl.Int64),
        win_rate=pl.Series(sums.rate, nan_to_null=True),
        low=pl.Series(low),
        high=pl.Series(high),
        fair=pl.lit(fair),
        verdict=pl.Series(verdicts(sums, fair, band, comparisons), dtype=pl.String),
        unfinished=1 - pl.col("n") / pl.col("seats"),
    ).select(*columns, "n", "win_rate", "low", "high", "fair", "verdict", "unfinished")


def rates_of(
    frames: Iterable[pl.DataFrame], columns: list[str], fair: float, band: float, comparisons: int = 0
) -> pl.DataFrame:
    """Win rates from frames that each hold whole deals. `band` is a fraction.

    Verdicts are corrected for the number of rows, or for `comparisons` if that is more.
    """
    return judged(sum_by_deal(frames, columns), columns, fair, band, comparisons)


def rated_seats(
    results: ResultSet, scenario: int, columns: Sequence[str], only: tuple[str, str] | None = None
) -> Iterator[pl.DataFrame]:
    """The seats that count towards a win rate by these columns: a deck's rate against others has no mirror match.

    `only` is a column, and the value that a seat must have in it.
    """
    wanted: dict[str, object] = dict([only] if only else [])
    if not set(columns).isdisjoint(results.manifest.study.seated_game().without_mirrors):
        wanted["mirror"] = False
    counted = players_only(results, columns)
    for seats in whole_deals(results, scenario, [*columns, "win_share", *wanted, *["bot"] * (counted is not None)]):
        seats = seats if counted is None else seats.filter(counted)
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


def win_rates(results: Results, *, by: Names = None, where: Names = None, band: float = DEFAULT_BAND) -> pl.DataFrame:
    """The win rate of each group of seats, in each scenario, with a 95% interval clustered by deal.

    `by` names columns of `seats` or `games`; by default, it is the table that a run prints. `n` counts seats in
    finished games, and `unfinished` is the share of the group's games that were not. `verdict` says where the interval,
    widened for the number of rows, lies against `band` points either side of `fair`. Mirror matches are left out of
    a rate by deck or base, unless the study has no others. With an Automa at the table, a rate that is not about `bot`
    counts the other players' seats, and `fair` is their mean.

    A seat counts once under each item of a list column. `where` keeps only the seats that meet every condition, such
    as `"objective=red_sites"`, `"officer!=viktor,mahiri"` or `"score>=100"`.
    """
    chosen, band = Selection.of(results, by, where), checked_band(band)
    shares, about = {"win_share": pl.col("win_share")}, chosen.named
    tables = {
        name: rates_of(chosen.frames(number, shares), chosen.columns, fair_rate(chosen.results, number, about), band)
        for number, name in played(chosen.results)
    }
    return by_scenario(tables, where)
