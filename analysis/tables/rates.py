"""Win rates by any stored columns."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import polars as pl
import polars.selectors as cs

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.results import Results

from ..stats.sums import MOMENTS, ClusterSums, moments
from ..stats.verdicts import ASSOCIATION, WIN_RATE, Words, verdicts
from .columns import TIES, Columns, counts, figure, numbers
from .counted_seats import BOT, verdict_words
from .expert_check import beside_expert, check_for
from .selection import Names, Selection, by_scenario, played

DEFAULT_BAND = 2.0
MAX_ROWS = 100_000
_WINS = {"win_share": pl.col("win_share")}


def sum_by_deal(
    frames: Iterable[pl.DataFrame], columns: Sequence[str], value: str = "win_share", total: pl.DataFrame | None = None
) -> pl.DataFrame:
    """For each group, the sums of `value` that `ClusterSums` needs, from frames that each hold whole deals.

    They are added to `total`, which an earlier call gave.
    """
    keys = {f"key_{place}": key for place, key in enumerate([*map(pl.col, columns)] or [pl.lit(0)])}
    w, n = pl.col("w"), pl.col("n")
    ties = {TIES: pl.col("value").is_between(0, 1, "none").sum().cast(pl.Int64)} if value == "win_share" else {}
    total = None if total is None else total.rename(dict(zip(columns, keys, strict=False)))
    for frame in frames:
        sums = (
            frame.lazy()
            .select("deal", value=pl.col(value).cast(pl.Float64), **keys)
            .group_by(*keys, "deal")
            .agg(w=pl.sum("value"), n=pl.count("value").cast(pl.Float64), seats=pl.len().cast(pl.Int64), **ties)
            .with_columns(**dict(zip(MOMENTS, moments(w, n), strict=True)))
            .drop("deal")
        )
        total = (sums if total is None else pl.concat([total.lazy(), sums])).group_by(*keys).sum().collect()
        if len(total) > MAX_ROWS:
            raise InputError(f"Grouping by {', '.join(columns)} gives more than {MAX_ROWS:,} rows. Use fewer columns.")
    assert total is not None
    return total.sort(*keys, nulls_last=True).rename(dict(zip(keys, columns, strict=False)))


def deal_sums(totals: pl.DataFrame) -> ClusterSums:
    return ClusterSums(*(totals[name].to_numpy() for name in MOMENTS))


def rate_columns(sums: ClusterSums, fair: float, band: float, comparisons: int = 0, words: Words = WIN_RATE) -> Columns:
    """`n`, `win_rate`, `low`, `high`, `fair` and `verdict`. A group with no seats may have any rate from 0 to 1."""
    return {
        "n": counts(sums.n),
        **figure("win_rate", sums.mean, *sums.interval()),
        "fair": numbers(np.full(len(sums.n), fair)),
        "verdict": pl.Series(verdicts(sums, fair, band, comparisons, words), dtype=pl.String),
    }


def judged(
    totals: pl.DataFrame,
    columns: Sequence[str],
    fair: float,
    band: float,
    comparisons: int = 0,
    words: Words = WIN_RATE,
) -> pl.DataFrame:
    """Win rates and verdicts, from what `sum_by_deal` gave."""
    rates = rate_columns(deal_sums(totals), fair, band, comparisons, words)
    shares = {"unfinished": 1 - pl.col("n") / pl.col("seats")}
    shares |= {TIES: (pl.col(TIES) / pl.col("n")).fill_nan(None)} if TIES in totals and totals[TIES].sum() else {}
    return totals.with_columns(**rates, **shares).select(*columns, *rates, *shares)


def rates_of(
    frames: Iterable[pl.DataFrame], columns: list[str], fair: float, band: float, comparisons: int = 0
) -> pl.DataFrame:
    """Win rates from frames that each hold whole deals. `band` is a fraction.

    Verdicts are corrected for the number of rows, or for `comparisons` if that is more.
    """
    return judged(sum_by_deal(frames, columns), columns, fair, band, comparisons)


def as_association(table: pl.DataFrame, is_assigned: bool) -> pl.DataFrame:
    """The table without its verdicts, unless the study assigned what it is about."""
    return table if is_assigned else table.with_columns(verdict=pl.lit(ASSOCIATION))


class WinSums:
    """Adds up the wins of the seats that count, as `sum_by_deal` does."""

    def __init__(self, chosen: Selection) -> None:
        self._chosen, self.columns = chosen, chosen.needs(_WINS)
        self.total: pl.DataFrame | None = None

    def add(self, seats: pl.DataFrame) -> None:
        self.total = sum_by_deal(self._chosen.parts(seats, _WINS), self._chosen.columns, total=self.total)

    def __len__(self) -> int:
        return 0 if self.total is None else len(self.total)


def selected_rates(
    chosen: Selection, scenario: int, band: float, comparisons: int = 0, sums: pl.DataFrame | None = None
) -> pl.DataFrame:
    """The win rates of the seats that count. `sums` are their `WinSums`, if those are known."""
    sums = sum_by_deal(chosen.frames(scenario, _WINS), chosen.columns) if sums is None else sums
    words = verdict_words(chosen.results.study, chosen.named)
    table = judged(sums, chosen.columns, chosen.fair(scenario), band, comparisons, words)
    table = as_association(table, chosen.is_assigned(scenario))
    if chosen.is_within_seats:
        table = table.with_columns(sums.select(fair=(pl.sum("w") / pl.sum("n")).over("seat").fill_nan(None)))
    check = check_for(chosen.results, scenario)
    if check is None or (BOT in chosen.named and BOT not in chosen.columns):
        return table
    experts = selected_rates(replace(chosen, results=check), scenario, band, comparisons)
    if BOT in chosen.columns:
        experts = experts.with_columns(
            pl.col(BOT).replace(dict(zip(check.study.bots, chosen.results.study.bots, strict=True)))
        )
    return beside_expert(table, experts, chosen.columns, band)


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
    finished games, and `unfinished` is the share of the group's games that were not. If any win was shared, `ties` is
    the share of the group's seats that shared one. `verdict` says where the interval, widened for the number of rows,
    lies against `band` points either side of `fair`. It is `association` for columns that players chose or achieved.
    An Automa's seats count only in a table about `bot`, and the field's only in one about `role`.

    Once `expert` has checked the study, `expert`, `expert_low` and `expert_high` give its rates, and a verdict on which
    the two bots disagree is `depends on skill`.

    A seat counts once under each item of a list column. `where` keeps only the seats that meet every condition, such
    as `"objective=red_sites"`, `"officer!=viktor,mahiri"` or `"score>=100"`.
    """
    chosen, band = Selection.of(results, by, where), checked_band(band)
    tables = {name: selected_rates(chosen, number, band) for number, name in played(chosen.results)}
    return by_scenario(tables, where).with_columns(cs.by_name(TIES, require_all=False).fill_null(0))
