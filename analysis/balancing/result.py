"""Defines the answer that `balance` returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from ..answers import Answer
from ..experiments.arms import Arm
from ..experiments.comparison import ComparisonAnswer, key_columns
from ..stats.intervals import MANY_DEALS, Estimate
from ..stats.paired import distances, estimates
from ..tables.columns import numbers
from ..tables.group_sums import GroupAccumulator, Grouping, GroupSums
from ..tables.rates import as_association
from .constraints import Constraint
from .parameters import Parameter, settings_at
from .search import Found

PROPOSED = "proposed"
FAIR, SEEMS_FAIR = "already fair", "not shown to be unfair"
IDLE, NO_HELP, BARRED = "no effect", "nothing helps", "barred by a kept measure"
UNCONFIRMED, NOT_KEPT = "not confirmed", "a kept measure moved"


@dataclass(frozen=True, repr=False)
class BalanceAnswer(Answer):
    """Rates and spreads are fractions, and intervals are 95%."""

    outcome: str
    """It is `proposed`, or the reason why nothing is."""
    tunables: Sequence[Parameter]
    groupings: Sequence[Grouping]
    constraints: Sequence[tuple[Constraint, float]]
    """Each constraint comes with its tolerance in the measure's own units."""
    band: float
    start: Arm
    first: GroupAccumulator
    """It sums the start's games from before the search."""
    folder: Path
    found: Found | None = None
    fresh: ComparisonAnswer | None = None
    """It compares the start with the best change, on seeds that the search never saw."""
    check: ComparisonAnswer | None = None
    """It repeats that comparison with the bot `check_with`."""
    check_with: str | None = None
    proposal: Path | None = None
    games: int = 0
    """It counts all the games played, apart from the check's."""
    command: str = ""
    pairing_settings: Mapping[str, int] = field(default_factory=dict)
    """`handicaps` sets these for single pairings, on top of the search's change."""
    warnings: Sequence[str] = ()

    @property
    def changes(self) -> pl.DataFrame:
        """Each row has a `path` that is proposed to move, with its `baseline` and `proposed` values."""
        settings = self.settings if self.outcome == PROPOSED else {}
        rows = [
            (tunable.path, tunable.start, settings[tunable.path])
            for tunable in self.tunables
            if tunable.path in settings
        ]
        return pl.DataFrame(rows, {"path": pl.String, "baseline": pl.Int64, "proposed": pl.Int64}, orient="row")

    @property
    def settings(self) -> dict[str, int]:
        """Return the best change that the search found, whether or not it is proposed."""
        return (settings_at(self.tunables, self.found.best.point) if self.found else {}) | dict(self.pairing_settings)

    @property
    def sides(self) -> tuple[GroupAccumulator, GroupAccumulator]:
        """Return the sums before and after the proposal, which are the same if nothing is proposed."""
        if self.fresh is None:
            return self.first, self.first
        contrast = self.fresh.contrasts[0]
        return contrast.earlier, contrast.later if self.outcome == PROPOSED else contrast.earlier

    def rates_by(self, grouping: Grouping) -> pl.DataFrame:
        before, after = (side.rates(grouping) for side in self.sides)
        table = pl.DataFrame(key_columns(grouping, after.keys, self.start) | after.rate_columns(self.band))
        table.insert_column(table.columns.index("win_rate"), numbers(before.of(after.keys).means).alias("baseline"))
        return as_association(table, self.start.is_assigned(grouping))

    @property
    def rates(self) -> pl.DataFrame:
        """Each row has a group's `baseline` win rate, and its `win_rate` under the proposal, from `low` to `high`."""
        columns = [column for grouping in self.groupings for column in grouping.columns]
        return pl.concat(map(self.rates_by, self.groupings), how="diagonal").select(*columns, pl.exclude(columns))

    @property
    def trade_off(self) -> pl.DataFrame:
        """Each row estimates the `spread` and the `furthest` win rate that a `size` of change leaves."""
        rows = []
        for one in self.found.trade_off if self.found else ():
            settings = settings_at(self.tunables, one.point)
            text = ", ".join(f"{path}={value}" for path, value in settings.items())
            is_chosen = self.outcome == PROPOSED and settings == self.settings
            rows.append((one.size, len(settings), one.spread, one.worst, is_chosen, text))
        schema = {"size": float, "paths": int, "spread": float, "furthest": float, "proposed": bool, "changes": str}
        return pl.DataFrame(rows, schema, orient="row")

    @property
    def kept(self) -> pl.DataFrame:
        """Each row has a constrained measure's change on fresh seeds, with its `tolerance`."""
        tolerances = {constraint.measure.name: tolerance for constraint, tolerance in self.constraints}
        if self.fresh is None or not tolerances:
            return pl.DataFrame()
        shape = self.fresh.shape.filter(pl.col("measure").is_in(list(tolerances)))
        tolerance = pl.col("measure").replace_strict(tolerances, return_dtype=pl.Float64)
        return shape.drop("scenario", "verdict", "meaning").with_columns(tolerance=tolerance)


def _all_rates(accumulator: GroupAccumulator, groupings: Sequence[Grouping]) -> GroupSums:
    return GroupSums.joined([accumulator.rates(grouping) for grouping in groupings])


def spreads(comparison: ComparisonAnswer) -> tuple[Estimate, Estimate, Estimate] | None:
    """Return the spread over all groups before and after, and its change, or None if games are too few."""
    contrast = comparison.contrasts[0]
    before, after = (_all_rates(one, comparison.groupings).spread for one in (contrast.earlier, contrast.later))
    return (before.estimate, after.estimate, before.change_to(after)) if before and after else None


def shares_of_imbalance(fresh: ComparisonAnswer, check: ComparisonAnswer) -> tuple[Estimate, Estimate] | None:
    """Estimate how much of the study's imbalance the check's bots show too, before and after the change.

    It is the regression slope, through the origin, of their distances from fair on the study's own: 1 is the same
    imbalance, 0 none of it, and less than 0 its reverse. One slope is known far sooner than any one win rate.
    """
    known, contrast = _all_rates(fresh.contrasts[0].earlier, fresh.groupings), check.contrasts[0]
    gaps, shares = known.means - known.fair, []
    for accumulator in (contrast.earlier, contrast.later):
        rates = _all_rates(accumulator, check.groupings).of(known.keys)
        blocks = float(rates.n.any(axis=1).sum())
        if blocks < MANY_DEALS or not rates.sizes.all():
            return None
        weights = gaps / (gaps @ gaps)
        own, residuals = distances(rates, rates.even)
        share = estimates(own @ weights, residuals @ weights, blocks)
        shares.append(Estimate(float(share.values), *map(float, share.interval())))
    return shares[0], shares[1]
