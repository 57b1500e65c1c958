"""Sets `expert`'s figures beside a table's own, and withholds each verdict on which the two bots disagree."""

import math
from collections.abc import Sequence
from typing import Any

import polars as pl

from evenkeel.simcore.store.results import ResultSet

from ..stats.verdicts import DEPENDS_ON_SKILL, OUTSIDE_BAND, Gap

EXPERT_COLUMNS = ("expert", "expert_low", "expert_high")


def check_for(results: ResultSet, scenario: int) -> ResultSet | None:
    """Return `expert`'s games of the same study, if it has played some of this scenario."""
    return results.check if results.check and results.check.manifest.games_stored(scenario) else None


def _gap(figures: Sequence[Any], sign: float, side: float) -> Gap:
    """An interval from few games is lopsided, so take its reach on the side where the other bot's figure lies."""
    rate, fair, low, high, _ = figures
    return Gap(sign * (rate - fair), high - rate if side > 0 else rate - low)


def _verdict(row: dict[str, Any], value: str, band: float) -> str:
    """Either bot may be the one that finds something out of balance."""
    own = row[value], row.get("fair", 0), row["low"], row["high"], row["verdict"]
    experts = row["expert"], row.get("expert_fair", 0), row["expert_low"], row["expert_high"], row["expert_verdict"]
    for finder, other in ((own, experts), (experts, own)) if None not in (*own, *experts) else ():
        if finder[-1] in OUTSIDE_BAND:
            sign = math.copysign(1, finder[0] - finder[1])
            if _gap(finder, sign, -sign).is_gone_in(_gap(other, sign, sign), band):
                return DEPENDS_ON_SKILL
    return str(row["verdict"])


def beside_expert(
    table: pl.DataFrame, experts: pl.DataFrame, keys: Sequence[str], band: float, value: str = "win_rate"
) -> pl.DataFrame:
    """`experts` is the same table from `expert`'s games. `keys` are the columns that name a row."""
    figures = {f"expert_{name}": pl.col(name) for name in ("low", "high", "fair", "verdict") if name in experts.columns}
    keyed = experts.select(*keys, expert=pl.col(value), **figures, _all=pl.lit(True))
    both = table.with_columns(_all=pl.lit(True)).join(
        keyed, on=[*keys, "_all"], how="left", nulls_equal=True, maintain_order="left"
    )
    verdicts = pl.Series([_verdict(row, value, band) for row in both.iter_rows(named=True)], dtype=pl.String)
    return both.with_columns(verdict=verdicts).select(*table.columns, *EXPERT_COLUMNS)
