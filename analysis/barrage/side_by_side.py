"""Puts several result sets in one table, as a result set has only one player count."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from evenkeel.simcore.barrage.game import BARRAGE
from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.results import Results, ResultSet

from ..stats.sums import ClusterSums
from ..tables.columns import mean_columns, stacked
from ..tables.rates import DEFAULT_BAND, checked_band, selected_rates
from ..tables.selection import Selection, stored_columns
from .tables import barrage_results

COLUMNS = ("company", "officer", "seat", "starting_contract")

Folders = Sequence[Results]


@dataclass(frozen=True)
class Run:
    label: str
    results: ResultSet
    scenario: int


_TRAITS: tuple[Callable[[ResultSet, int], str], ...] = (
    lambda results, _: f"{results.study.players} players",
    lambda results, scenario: results.scenarios[scenario],
    lambda results, _: results.study.setup,
    lambda results, _: " and ".join(sorted(set(results.study.bots))),
)


def runs_of(folders: Folders) -> list[Run]:
    """Return every scenario that has games, by player count. A label says what sets its run apart from the others."""
    if isinstance(folders, str | os.PathLike | ResultSet) or not folders:
        raise InputError("Give a list of result sets to set side by side.")
    sets = sorted(map(barrage_results, folders), key=lambda results: results.study.players)
    seen = [results.folder.resolve() for results in sets]
    for results in sets:
        if seen.count(results.folder.resolve()) > 1:
            raise InputError(f"{results.folder} is given twice. Give each result set once.")
        if not results.manifest.shards:
            raise InputError(f"{results.folder} holds no games yet. Run `{results.command}` into it to play them.")
    runs = [(one, at) for one in sets for at in range(len(one.scenarios)) if one.manifest.games_stored(at)]
    traits = [trait for trait in _TRAITS if len({trait(*run) for run in runs}) > 1] or [_TRAITS[0]]
    labels = [", ".join(trait(*run) for trait in traits) for run in runs]
    return [
        Run(label if labels.count(label) == 1 else f"{label} ({results.folder})", results, scenario)
        for label, (results, scenario) in zip(labels, runs, strict=True)
    ]


def rates_side_by_side(runs: Sequence[Run], band: float) -> pl.DataFrame:
    """`band` is a fraction."""
    return stacked(
        selected_rates(Selection(run.results, [column]), run.scenario, band).select(
            pl.lit(run.label).alias("run"),
            pl.lit(players).alias("players"),
            pl.lit(column).alias("by"),
            pl.col(column).cast(pl.String).alias("who"),
            pl.exclude(column),
        )
        for run in runs
        for players in [run.results.study.players]
        for column in COLUMNS
    )


def _means(run: Run) -> pl.DataFrame:
    results = run.results
    measures = BARRAGE.measures(list(stored_columns(results)))
    names, means = [measure.name for measure in measures], ClusterSums.zeros(len(measures))
    finished = {one.name: pl.when(pl.col("win_share").is_not_null()).then(one.value) for one in measures}
    for values in Selection(results, []).frames(run.scenario, finished):
        deals = values.cast(dict.fromkeys(names, pl.Float64)).group_by("deal", maintain_order=True)
        means.add(*(deals.agg(sums)[names].to_numpy().astype(float) for sums in (pl.all().sum(), pl.all().count())))
    return pl.DataFrame(
        {"run": run.label, "meaning": [measure.meaning for measure in measures], **mean_columns(means)}
    ).drop("n")


def measures_side_by_side(runs: Sequence[Run]) -> pl.DataFrame:
    return pl.concat(map(_means, runs))


def side_by_side(result_sets: Folders, *, band: float = DEFAULT_BAND) -> pl.DataFrame:
    """Return win rates by company, officer, seat and starting contract in each scenario of each set, never pooled.

    `run` and `players` say where a row is from, `by` is the stored column and `who` its value. The other columns, and
    `band`, are as for `win_rates`.

    >>> side_by_side(["results/two", "results/three", "results/four"]).filter(by="company")
    """
    return rates_side_by_side(runs_of(result_sets), checked_band(band))
