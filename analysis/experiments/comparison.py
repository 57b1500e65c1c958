"""Measures what differs between a baseline and other scenarios: win rates, the measures' means and the balance."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.files.notices import joined
from evenkeel.simcore.game.game import PLAYERS

from ..answers import Answer
from ..stats.intervals import Estimates
from ..stats.paired import Spread, differences, turned_games
from ..stats.verdicts import (
    ASSOCIATION,
    BALANCE_CHANGE,
    GONE,
    MEAN_CHANGE,
    NEW,
    NO_CLEAR_CHANGE,
    change_verdicts,
    direction_verdicts,
)
from ..tables.columns import counts, difference_columns, figure, numbers
from ..tables.group_sums import GroupAccumulator, Grouping, GroupSums, Key, all_keys
from ..tables.names import display_names, plural
from ..tables.rates import as_association
from .arms import Arm, side_groupings
from .precision import Interim

STAND_IN = "{} → {}"
ADAPTED_COLUMNS = ("baseline", "changed", "difference", "low", "high", "verdict")


def key_columns(grouping: Grouping, keys: Sequence[Key], arm: Arm) -> dict[str, pl.Series]:
    return {
        column: pl.Series([key[place] for key in keys], dtype=arm.schema[column])
        for place, column in enumerate(grouping.columns)
    }


def _beside_adapted(table: pl.DataFrame, adapted: pl.DataFrame, keys: Sequence[str]) -> pl.DataFrame:
    figures = adapted.select(*keys, pl.col(*ADAPTED_COLUMNS).name.prefix("adapted_"))
    return table.join(figures, on=keys, how="left", nulls_equal=True, maintain_order="left")


@dataclass(frozen=True)
class Contrast:
    name: str
    before: Arm
    after: Arm
    earlier: GroupAccumulator
    later: GroupAccumulator
    adapted: "Contrast | None" = None
    """It is the same comparison after the bots of each side have been trained under its rules."""

    @cached_property
    def changes(self) -> dict[str, tuple[Any, Any]]:
        return self.after.game.differences(self.before.components, self.after.components)

    @cached_property
    def is_same_study(self) -> bool:
        one, other = (arm.study.model_copy(update={"scenarios": []}) for arm in (self.before, self.after))
        return one.digest() == other.digest() and self.before.scenario.components == self.after.scenario.components

    @property
    def played_alike(self) -> bool:
        """It is true if every measure came out the same in every block of deals."""
        return self.earlier.shape.equals(self.later.shape)

    def sums_by(self, grouping: Grouping) -> tuple[GroupSums, GroupSums]:
        before, after = self.earlier.rates(grouping), self.later.rates(grouping)
        keys = all_keys([before, after])
        return before.of(keys), after.of(keys)

    def differences(self, grouping: Grouping) -> Estimates:
        """With different numbers of players, these are changes in the distance from fair."""
        found = differences(*self.sums_by(grouping), is_rate=not self.is_same_study)
        return replace(found, values=found.values - (self.after.even - self.before.even))

    def rates(self, grouping: Grouping, band: float) -> pl.DataFrame:
        (before, after), found = self.sums_by(grouping), self.differences(grouping)
        table = pl.DataFrame(
            {
                "scenario": pl.Series([self.name] * len(before.keys), dtype=pl.String),
                **key_columns(grouping, before.keys, self.before),
                "baseline": numbers(before.means),
                "changed": numbers(after.means),
                **difference_columns(found),
                "n": counts(after.sizes),
                "verdict": pl.Series(change_verdicts(found, band), dtype=pl.String),
            }
        )
        is_new, is_gone = pl.col("baseline").is_null(), pl.col("changed").is_null()
        lacking = pl.when(is_new & ~is_gone).then(pl.lit(NEW)).when(is_gone & ~is_new).then(pl.lit(GONE))
        table = table.with_columns(verdict=lacking.otherwise("verdict"))
        table = as_association(table, self.before.is_assigned(grouping) and self.after.is_assigned(grouping))
        for column in set(grouping.columns) & set(self.later.renamed):
            shown = {old: STAND_IN.format(old, new) for new, old in self.later.renamed[column].items()}
            table = table.with_columns(pl.col(column).replace(shown))
        if self.adapted:
            table = _beside_adapted(table, self.adapted.rates(grouping, band), grouping.columns)
        order = pl.col("verdict") == NEW, pl.col("difference").abs()
        return table.sort(order, descending=True, nulls_last=True, maintain_order=True)

    def shape(self) -> pl.DataFrame:
        """Compare the measures' means. The clear changes come first, and then the largest for the measure's size."""
        meanings = {(measure.name,): measure.meaning for measure in self.earlier.measures}
        keys = [key for key in self.later.shape.keys if key in meanings]
        before, after = self.earlier.shape.of(keys), self.later.shape.of(keys)
        found = differences(before, after)
        verdicts = direction_verdicts(*found.interval(len(keys)), MEAN_CHANGE)
        table = pl.DataFrame(
            {
                "scenario": pl.Series([self.name] * len(keys), dtype=pl.String),
                "measure": pl.Series([key[0] for key in keys], dtype=pl.String),
                "baseline": numbers(before.means),
                "changed": numbers(after.means),
                **figure("difference", found.values, *found.interval()),
                "verdict": pl.Series(verdicts, dtype=pl.String),
                "meaning": pl.Series([meanings[key] for key in keys], dtype=pl.String),
            }
        )
        table = _beside_adapted(table, self.adapted.shape(), ["measure"]) if self.adapted else table
        size = (pl.col("difference") / pl.max_horizontal(pl.col("baseline").abs(), pl.col("changed").abs())).abs()
        order = [pl.col("verdict") != NO_CLEAR_CHANGE, size.fill_nan(0)]
        return table.sort(order, descending=True, nulls_last=True, maintain_order=True)

    def balance(self, grouping: Grouping) -> dict[str, Any] | None:
        """Co-operative roles are balanced when they win alike, however near the target that is."""
        sides = self.earlier.rates(grouping), self.later.rates(grouping)
        is_of_roles = self.before.study.target is not None and PLAYERS not in grouping.columns
        before, after = (Spread.of(side, None) if is_of_roles else side.spread for side in sides)
        if before is None or after is None:
            return None
        change = before.change_to(after)
        verdict = str(direction_verdicts(change.low, change.high, BALANCE_CHANGE))
        verdict = verdict if self.before.is_assigned(grouping) else ASSOCIATION
        row = {"scenario": self.name, "by": grouping.title, "baseline": before.value, "changed": after.value}
        return row | {"difference": change.value, "low": change.low, "high": change.high, "verdict": verdict}

    def unseen(self) -> list[str]:
        """Return the changed components that came into play in no game of either side."""
        unseen = self.after.game.usage_conditions(self.before.components, self.after.components)
        for arm in (self.after, self.before):
            usable = {name: seen for name, seen in unseen.items() if set(seen.meta.root_names()) <= set(arm.schema)}
            for frame in arm.seats([column for seen in usable.values() for column in seen.meta.root_names()]):
                unseen = {name: seen for name, seen in unseen.items() if name not in usable or not _occurs(frame, seen)}
                if not unseen:
                    return []
        return list(unseen)


def _occurs(frame: pl.DataFrame, seen: pl.Expr) -> bool:
    return bool(frame.select(seen.any()).item())


_BALANCE_SCHEMA = {"scenario": pl.String, "by": pl.String} | dict.fromkeys(
    ("baseline", "changed", "difference", "low", "high"), pl.Float64
)


@dataclass(frozen=True, repr=False)
class ComparisonAnswer(Answer):
    """`whatif` and `compare` return this. Rates and spreads are fractions, and intervals are 95%."""

    contrasts: Sequence[Contrast]
    groupings: Sequence[Grouping]
    band: float
    command: str
    warnings: Sequence[str] = ()
    study_differences: Sequence[tuple[str, str, str]] = ()
    """It lists each setting in which two stored studies differ, other than their rules, with its two values."""
    folder: Path | None = None
    new: pl.DataFrame = field(default_factory=pl.DataFrame)
    """In a what-if, each thing that a scenario invents has a row; docs/guide/changes.md explains the columns."""

    def new_in(self, contrast: Contrast) -> pl.DataFrame:
        return self.new.filter(scenario=contrast.name) if len(self.new) else self.new

    @property
    def baseline(self) -> Arm:
        return self.contrasts[0].before

    @property
    def side_groupings(self) -> Sequence[Grouping]:
        return self.contrasts[0].earlier.groupings[len(self.groupings) :]

    @property
    def changes(self) -> pl.DataFrame:
        """Each row has a `path` that a scenario changes, with its `baseline` and `changed` values as text."""
        rows = [
            (contrast.name, path, *map(value_text, values))
            for contrast in self.contrasts
            for path, values in contrast.changes.items()
        ]
        return pl.DataFrame(rows, dict.fromkeys(("scenario", "path", "baseline", "changed"), pl.String), orient="row")

    @property
    def rates(self) -> pl.DataFrame:
        """Each row has a group's `baseline` and `changed` win rates, and their `difference` from `low` to `high`."""
        tables = [contrast.rates(grouping, self.band) for contrast in self.contrasts for grouping in self.groupings]
        columns = dict.fromkeys(column for grouping in self.groupings for column in grouping.columns)
        return pl.concat(tables, how="diagonal").select("scenario", *columns, pl.exclude("scenario", *columns))

    @property
    def shape(self) -> pl.DataFrame:
        """It is like `rates`, for the mean of each `measure`, such as the score or the game's length."""
        return pl.concat(contrast.shape() for contrast in self.contrasts)

    @cached_property
    def balance(self) -> pl.DataFrame:
        """It is like `rates`, for the spread: the root mean square distance from fair, less sampling noise."""
        groupings = [*self.groupings, *self.side_groupings]
        rows = [row for contrast in self.contrasts for grouping in groupings if (row := contrast.balance(grouping))]
        return pl.DataFrame(rows, _BALANCE_SCHEMA | {"verdict": pl.String})

    @property
    def interim(self) -> Interim:
        """It says how precise `rates` are, among the groups that both arms have."""
        parts = []
        for contrast, grouping in product(self.contrasts, self.groupings):
            found, turned = contrast.differences(grouping), turned_games(*contrast.sums_by(grouping))
            parts.append(np.array([found.reach(), turned])[:, ~np.isnan(found.values)])
        reaches, turned = np.hstack(parts)
        return Interim(float(reaches.max(initial=0)), self.baseline.games_a_deal, float(turned.min(initial=np.inf)))


def value_text(value: object) -> str:
    return "-" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def contrasts_of(baseline: Arm, others: Sequence[tuple[str, Arm]], groupings: Sequence[Grouping]) -> list[Contrast]:
    every = [*groupings, *filter(baseline.is_assigned, side_groupings(baseline.game, groupings))]
    earlier, taken = baseline.accumulate(every, baseline.measures), baseline.game.replacements(baseline.components)
    contrasts = []
    for name, arm in others:
        replacements = {
            column: {new: old for new, old in values.items() if new not in taken.get(column, {})}
            for column, values in arm.game.replacements(arm.components).items()
        }
        contrasts.append(Contrast(name, baseline, arm, earlier, arm.accumulate(every, arm.measures, replacements)))
    return contrasts


def lineup_warnings(arms: Sequence[Arm], replacements: Mapping[str, Mapping[str, str]]) -> list[str]:
    """Warn if some arm's rule data lacks one of a factor's values. A replacement counts as what it replaces."""
    unshared = []
    for factor in arms[0].game.factors:
        rosters = [arm.scenario.components.get(plural(factor), {}) for arm in arms]
        swaps = replacements.get(factor, {})
        shared = {*set.intersection(*map(set, rosters)), *swaps, *swaps.values()}
        for arm, roster in zip(arms, rosters, strict=True):
            names = display_names(arm.results, arm.number)
            unshared += [names.get(key, key) for key in roster if key not in shared]
    if not unshared:
        return []
    return [
        f"Not every scenario has {joined(dict.fromkeys(unshared))}, so their lineups differ. A change in a win rate "
        "includes the change of opponents, and each spread is over its own scenario's names."
    ]


def warnings_of(contrast: Contrast) -> list[str]:
    """Return what a reader must know before trusting a contrast."""
    warnings = list(contrast.after.scenario.cautions)
    before, after = (arm.study.edition(arm.number) for arm in (contrast.before, contrast.after))
    if before != after:
        warnings.append(f"It plays {after}.")
    if contrast.changes and contrast.played_alike:
        warnings.append(f"It changed none of the {contrast.after.games:,} games: what it changes never came into play.")
    elif contrast.changes and (unseen := contrast.unseen()):
        warnings.append(f"Changed, but never came into play: {', '.join(unseen)}.")
    warnings += lineup_warnings([contrast.before, contrast.after], contrast.later.renamed)
    for side, arm, accumulator in (
        ("baseline", contrast.before, contrast.earlier),
        ("changed", contrast.after, contrast.later),
    ):
        if lost := arm.games - round(accumulator.finished_seats / arm.study.players):
            warnings.append(f"{lost:,} of the {arm.games:,} {side} games did not finish, and are left out.")
    return [f"Scenario {contrast.name}: {warning}" for warning in warnings]
