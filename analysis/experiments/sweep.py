"""Plays every combination of the values of one or two paths, on the same deals."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from evenkeel.simcore.errors import InputError, folded
from evenkeel.simcore.files.writing import Out
from evenkeel.simcore.runner.schedulers import Scheduler
from evenkeel.simcore.study.command_line import command_line, flags_of
from evenkeel.simcore.study.resolved import resolve
from evenkeel.simcore.study.study import Study

from ..answers import Answer
from ..session.folders import claim, experiment_folder
from ..session.session import Entry, open_session
from ..stats.intervals import Floats
from ..stats.paired import differences
from ..tables.columns import figure, mean_columns
from ..tables.group_sums import GroupAccumulator, Grouping, GroupSums, Key, all_keys
from ..tables.rates import DEFAULT_BAND, as_association, checked_band
from .arms import Arm, By, by_text, groupings_for, play_arms
from .comparison import key_columns, lineup_warnings, value_text
from .precision import Goal, Interim, interim_of_rates
from .ranges import Values, size_of, values_in, values_text

MAX_PATHS = 2
MAX_POINTS = 150


@dataclass(frozen=True)
class Point:
    values: tuple[Any, ...]
    arm: Arm
    accumulator: GroupAccumulator


def _crossing(values: Sequence[float], gaps: Floats) -> float | None:
    """Find where a curve passes zero, by linear interpolation. Of several places, return the middle one."""
    places = [
        left + (right - left) * near / (near - far)
        for (left, near), (right, far) in itertools.pairwise(zip(values, gaps, strict=True))
        if near != far and near * far <= 0
    ]
    return float(places[len(places) // 2]) if places else None


@dataclass(frozen=True, repr=False)
class SweepAnswer(Answer):
    """Holds a sweep's tables, each with a column for each path. Rates are fractions, and intervals are 95%."""

    paths: Mapping[str, Sequence[Any]]
    points: Sequence[Point]
    groupings: Sequence[Grouping]
    band: float
    command: str
    folder: Path
    warnings: Sequence[str] = ()

    def fair(self, grouping: Grouping) -> float:
        """Where it is the mean of the seats that count, this is its mean over the points."""
        return float(np.mean([sums.fair for sums in self.sums_by(grouping)]))

    def is_numeric(self, path: str) -> bool:
        return all(type(value) is int for value in self.paths[path])

    def _placed(self, table: pl.DataFrame, point: Point) -> pl.DataFrame:
        where = [
            pl.lit(value, pl.Int64).alias(path) if self.is_numeric(path) else pl.lit(value_text(value)).alias(path)
            for path, value in zip(self.paths, point.values, strict=True)
        ]
        return table.with_columns(where)[[*self.paths, *table.columns]]

    def sums_by(self, grouping: Grouping) -> list[GroupSums]:
        point_sums = [point.accumulator.rates(grouping) for point in self.points]
        keys = all_keys(point_sums)
        return [sums.of(keys) for sums in point_sums]

    def rates_by(self, grouping: Grouping) -> pl.DataFrame:
        tables = []
        for point, sums in zip(self.points, self.sums_by(grouping), strict=True):
            columns = key_columns(grouping, sums.keys, point.arm) | sums.rate_columns(self.band)
            tables.append(self._placed(as_association(pl.DataFrame(columns), point.arm.is_assigned(grouping)), point))
        return pl.concat(tables)

    def _joined(self, tables: Iterator[pl.DataFrame], *first: str) -> pl.DataFrame:
        columns = [*first, *dict.fromkeys(column for grouping in self.groupings for column in grouping.columns)]
        table = pl.concat(tables, how="diagonal")
        return table[[*columns, *(column for column in table.columns if column not in columns)]]

    @property
    def rates(self) -> pl.DataFrame:
        """Each row has a group's `win_rate` at one point, from `low` to `high`."""
        return self._joined(map(self.rates_by, self.groupings), *self.paths)

    @property
    def shape(self) -> pl.DataFrame:
        """Each row has the `mean` of a `measure` at one point."""
        tables = []
        for point in self.points:
            shape = point.accumulator.shape
            names = pl.Series([name for (name,) in shape.keys], dtype=pl.String)
            tables.append(
                self._placed(pl.DataFrame({"measure": names} | mean_columns(shape.clustered())).drop("n"), point)
            )
        return pl.concat(tables)

    @cached_property
    def balance(self) -> pl.DataFrame:
        """Each row has a point's `spread`: the root mean square distance from fair, less sampling noise."""
        tables = []
        for grouping, point in itertools.product(self.groupings, self.points):
            spread = point.accumulator.rates(grouping).spread
            estimate = np.array([spread.estimate if spread else [np.nan] * 3]).T
            table = pl.DataFrame({"by": [grouping.title]} | figure("spread", *estimate))
            tables.append(self._placed(table, point))
        return pl.concat(tables)

    def movers(self, grouping: Grouping) -> list[Key]:
        """Return the groups whose win rate surely changes over the sweep, those that change most first."""
        point_sums = self.sums_by(grouping)
        keys, means = point_sums[0].keys, np.array([sums.means for sums in point_sums])
        lowest, highest = np.nan_to_num(means, nan=2).argmin(axis=0), np.nan_to_num(means, nan=-1).argmax(axis=0)
        comparisons, moves = len(keys) * math.comb(len(point_sums), 2), {}
        for key, low, high in zip(keys, lowest, highest, strict=True):
            found = differences(point_sums[low].of([key]), point_sums[high].of([key]), is_rate=True)
            if found.values[0] > found.reach(comparisons)[0]:
                moves[key] = found.values[0]
        return sorted(moves, key=lambda key: -moves[key])

    def crossings_by(self, grouping: Grouping) -> pl.DataFrame:
        path, values = next(iter(self.paths.items()))
        point_sums, rows, keys = self.sums_by(grouping), [], []
        for key in self.movers(grouping) if len(self.paths) == 1 and self.is_numeric(path) else ():
            curve = [sums.of([key]) for sums in point_sums]
            gaps = np.array([[one.means[0], *np.ravel(one.clustered().interval())] for one in curve]).T - [
                one.fair for one in point_sums
            ]
            if (place := _crossing(values, gaps[0])) is not None:
                ends = [_crossing(values, edge) for edge in gaps[1:]]
                near = [value for value, low, high in zip(values, *gaps[1:], strict=True) if low <= 0 <= high]
                within = [place, *near, *(end for end in ends if end is not None)]
                keys.append(key)
                rows.append((place, min(within), max(within)))
        table = pl.DataFrame(rows, dict.fromkeys(("fair_at", "low", "high"), pl.Float64), orient="row")
        return pl.DataFrame(key_columns(grouping, keys, self.points[0].arm)).hstack(table)

    @property
    def crossings(self) -> pl.DataFrame:
        """In a sweep of one number, each row has the value that a moving group is `fair_at`, from `low` to `high`."""
        return self._joined(map(self.crossings_by, self.groupings))


def _paths(study: Study, vary: Mapping[str, Values]) -> dict[str, Sequence[Any]]:
    if not 1 <= len(vary) <= MAX_PATHS:
        raise InputError(
            f"A sweep varies one or two paths, not {len(vary)}. Give `vary=` each path with its values, such as 1..6."
        )
    paths = {path: values_in(values, path) for path, values in vary.items()}
    if (points := math.prod(map(size_of, paths.values()))) > MAX_POINTS:
        raise InputError(
            f"This sweep has {points:,} points, and the limit is {MAX_POINTS}. "
            "Narrow a range, or give it a step, as in 0..20:5."
        )
    named = [folded(path) for path in (*vary, *study.set)]
    if twice := [path for path in vary if named.count(folded(path)) > 1]:
        raise InputError(f"{twice[0]} is varied, and set or varied again. Give it once.")
    return paths


def point_entry(study: Study, setting: Mapping[str, Any]) -> Entry:
    try:
        return Entry.of(replace(study, set={**study.set, **setting}))
    except InputError as error:
        where = ", ".join(f"{path}={value_text(value)}" for path, value in setting.items())
        raise InputError(f"`vary=` {where}: {str(error).removeprefix('`set=`: ')}") from None


def planned_points(study: Study, vary: Mapping[str, Values]) -> list[tuple[tuple[Any, ...], Entry]]:
    """Return each point's values and its study. Raises `InputError` for the first that cannot be played."""
    paths = _paths(study, vary)
    return [
        (values, point_entry(study, dict(zip(paths, values, strict=True))))
        for values in itertools.product(*paths.values())
    ]


def _warnings(found: SweepAnswer) -> Iterator[str]:
    first = found.points[0]
    yield from dict.fromkeys(warning for point in found.points for warning in point.arm.scenario.cautions)
    yield from first.arm.association_notes(found.groupings)
    yield from lineup_warnings([point.arm for point in found.points], {})
    for place, path in enumerate(found.paths):
        rest = [repr(point.values[:place] + point.values[place + 1 :]) for point in found.points]
        shapes = [point.accumulator.shape for point in found.points]
        if all(shape.equals(shapes[rest.index(others)]) for shape, others in zip(shapes, rest, strict=True)):
            yield f"No value of {path} changed any game: it never came into play."
    seats = len(found.points) * first.arm.games * first.arm.study.players
    if lost := (seats - sum(point.accumulator.finished_seats for point in found.points)) // first.arm.study.players:
        yield f"{lost:,} of the games did not finish, and are left out."


def sweep(
    study: Study,
    vary: Mapping[str, Values],
    *,
    by: By = None,
    out: Out = None,
    precision: float | None = None,
    max_games: int | None = None,
    band: float = DEFAULT_BAND,
    workers: int | None = None,
    scheduler: Scheduler = None,
    progress: bool = False,
    force: bool = False,
) -> SweepAnswer:
    """Play the study at every combination of the values of one or two paths. The other arguments are `whatif`'s.

    >>> sweep(Study("barrage"), {"officers.viktor.ability.floor": range(2, 7)}, by="officer").rates
    """
    band, goal, paths = checked_band(band), Goal.of(study, precision, max_games), _paths(study, vary)
    fixed = resolve(study)
    if len(fixed.scenarios) > 1:
        raise InputError(f"A sweep starts from one scenario, not {len(fixed.scenarios)}. Keep one in `scenarios=`.")
    settings, entries = zip(*planned_points(study, vary), strict=True)
    folder = experiment_folder(out, "sweep", [fixed], list(paths), force)
    varied = [f"{path}={values_text(values)}" for path, values in paths.items()]

    def swept(games: int) -> SweepAnswer:
        arms = zip(settings, play_arms(session, folder, entries, games), strict=True)
        points = [Point(values, arm, arm.accumulate(groupings, arm.measures)) for values, arm in arms]
        command = command_line("sweep", flags=flags_of(study, fixed), vary=varied, by=by_text(by), games=games)
        return SweepAnswer(paths, points, groupings, band, command, folder)

    def analyse(games: int) -> Interim:
        found = swept(games)
        point_sums = [sums for grouping in groupings for sums in found.sums_by(grouping)]
        return interim_of_rates(point_sums, found.points[0].arm.games_a_deal)

    with open_session(fixed.game, workers, scheduler, progress, force) as session:
        groupings = groupings_for(fixed.seated_game(), session.sample(entries[0].study).schema, by)
        claim(folder, "sweep")
        found = swept(goal.reach(analyse, session.note))
    return replace(found, warnings=list(_warnings(found)))
