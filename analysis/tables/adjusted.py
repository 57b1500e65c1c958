"""What each factor, seat and pairing is worth once the others are allowed for, in points of win rate."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.store.results import Results, opened

from ..stats.intervals import MANY_DEALS, Floats, t_quantile
from ..stats.verdicts import ASSOCIATION, band_verdicts
from .counted_seats import BOT, unassigned
from .rates import DEFAULT_BAND, checked_band
from .selection import Names, by_scenario, grouping_columns, played
from .win_model import WinModel

SYNERGY = "synergy"
DEALS_A_STRENGTH = 20
"""With fewer, the spread between deals is too small on average, so it is not allowed to narrow an interval."""
_ROUNDING = 1e-8
_SCHEMA: dict[str, Any] = {"term": pl.String, "value": pl.String, "parts": pl.List(pl.String), "n": pl.Int64}


class _Effect(NamedTuple):
    term: str
    parts: list[str]
    members: NDArray[Any]
    """The strengths whose seats it is about."""
    contrast: Floats | None
    """The combination of strengths that it adds; none if the lineups never tell it from another factor."""
    base: Floats
    """The combination that it is added to."""


def _over_the_others(place: int, kin: NDArray[Any], size: int) -> Floats:
    """One strength less the mean of the others of its kind, which are those that it meets."""
    contrast = np.zeros(size)
    contrast[kin] = -1 / (len(kin) - 1)
    contrast[place] = 1
    return contrast


def _entry_effects(model: WinModel) -> Iterator[_Effect]:
    """The entries' strengths, split by least squares into one for each factor's value and what is left: synergy."""
    size = len(model.fit.strengths)
    seen = np.array(
        [place for place, entry in enumerate(model.entries) if model.fit.seats[place] and None not in entry]
    )
    if len(seen) < 2:
        return
    entries, strengths = [model.entries[place] for place in seen], np.eye(size)[seen]
    values = sorted({pair for entry in entries for pair in enumerate(entry)})
    design = np.array([[entry[factor] == value for factor, value in values] for entry in entries], float)
    split = np.linalg.pinv(design)
    for place, (factor, value) in enumerate(values):
        kin = np.array([other == factor for other, _ in values])
        if kin.sum() > 1:
            edge = _over_the_others(place, np.flatnonzero(kin), len(values))
            contrast = edge @ split @ strengths if np.allclose(edge @ split @ design, edge) else None
            yield _Effect(model.factors[factor], [str(value)], seen[design[:, place] > 0], contrast, np.zeros(size))
    if len(model.factors) > 1:
        additive = design @ split @ strengths
        for place, entry in enumerate(entries):
            left = strengths[place] - additive[place]
            contrast = left if np.abs(left).max() > _ROUNDING else None
            base = additive[place] - strengths.mean(axis=0)
            yield _Effect(SYNERGY, [*map(str, entry)], seen[[place]], contrast, base)


def _contender_effects(model: WinModel) -> Iterator[_Effect]:
    """Each contender's strength less the field's, which is the last entry's."""
    each = np.eye(len(model.fit.strengths))
    for place, entry in enumerate(model.entries):
        if model.fit.seats[place] and None not in entry:
            contrast = each[place] - each[len(model.entries) - 1]
            yield _Effect(model.factors[0], [*map(str, entry)], np.array([place]), contrast, np.zeros(len(each)))


def _other_effects(model: WinModel) -> Iterator[_Effect]:
    size = len(model.fit.strengths)
    for column, places in model.places.items():
        values = dict(zip(places, model.values[column], strict=False))
        seen = np.array([place for place in values if model.fit.seats[place]])
        for place in seen.tolist() if len(seen) > 1 else ():
            contrast = _over_the_others(place, seen, size)
            yield _Effect(column, [str(values[place])], np.array([place]), contrast, np.zeros(size))


class Adjusted:
    """A scenario's effects, before any verdict."""

    def __init__(self, model: WinModel) -> None:
        self._has_enough_games, model = model.has_enough_games, model.of_contenders
        self._fit, self._players = model.fit, model.results.study.players
        self._chosen = unassigned(model.results.study, model.scenario, set(model.values) - {BOT})
        self._chosen += [SYNERGY] if set(self._chosen) & set(model.factors) else []
        self._effects = [*(_contender_effects if model.pools_field else _entry_effects)(model), *_other_effects(model)]

    def __len__(self) -> int:
        return len(self._effects)

    def _rate(self, strength: Floats) -> Floats:
        """Against opponents of average strength."""
        return np.asarray(expit(strength - np.log(self._players - 1)))

    def _estimate(self, effect: _Effect) -> tuple[float, float, float]:
        """The base's strength, the effect's, and the effect's standard error."""
        fit, contrast = self._fit, effect.contrast
        if contrast is None or not self._has_enough_games or not fit.is_known(np.array([contrast, effect.base])).all():
            return np.nan, np.nan, np.nan
        variance, wins = contrast @ fit.clustered @ contrast, fit.wins[effect.members].sum()
        is_rare = min(wins, fit.seats[effect.members].sum() - wins) < MANY_DEALS
        if is_rare or fit.deals < DEALS_A_STRENGTH * np.count_nonzero(fit.seats):
            variance = max(variance, contrast @ fit.nominal @ contrast)
        return float(effect.base @ fit.strengths), float(contrast @ fit.strengths), float(np.sqrt(variance))

    def table(self, band: float, comparisons: int = 0) -> pl.DataFrame:
        """`parts` lists the values in `value`, and `base` is the win rate that `effect` is added to."""
        base, size, error = np.array([self._estimate(effect) for effect in self._effects]).reshape(-1, 3).T

        def interval(comparisons: int) -> tuple[Floats, Floats]:
            half = t_quantile(self._fit.deals, comparisons) * error
            return self._rate(base + size - half) - self._rate(base), self._rate(base + size + half) - self._rate(base)

        low, high = interval(1)
        verdict = band_verdicts(*interval(max(comparisons, len(self))), 0, band)
        verdict = np.where([one.term in self._chosen for one in self._effects], ASSOCIATION, verdict)
        rows = [
            (one.term, "+".join(one.parts), one.parts, round(self._fit.seats[one.members].sum()))
            for one in self._effects
        ]
        figures = {
            "base": self._rate(base),
            "effect": self._rate(base + size) - self._rate(base),
            "low": low,
            "high": high,
        }
        return pl.DataFrame(rows, schema=_SCHEMA, orient="row").with_columns(
            *(pl.Series(name, values, nan_to_null=True) for name, values in figures.items()),
            verdict=pl.Series(verdict, dtype=pl.String),
        )


def _terms(model: WinModel, by: Names) -> list[str]:
    columns = grouping_columns(model.results, by)
    if unknown := [column for column in columns if column not in model.values]:
        raise InputError(f"There is no adjusted effect of `{unknown[0]}` here. Choose from: {', '.join(model.values)}.")
    return [*columns, SYNERGY] if set(model.factors) <= set(columns) else columns


def adjusted_effects(results: Results, *, by: Names = None, band: float = DEFAULT_BAND) -> pl.DataFrame:
    """What each value adds to a fair win rate against the others of its kind, all else equal, with a 95% interval.

    `term` is a factor such as `company`, or `seat`, `bot` or something dealt to a seat; `by` keeps only some. A
    `synergy` is what a pairing adds to the win rate that its parts predict. The figures are null where there are too
    few games, or where the lineups never tell one thing from another.
    """
    results, band = opened(results), checked_band(band)
    results.game.require_rivals("An adjusted effect")
    models = {name: WinModel(results, number) for number, name in played(results)}
    kept = pl.col("term").is_in(_terms(next(iter(models.values())), by)) if by else pl.lit(True)
    table = by_scenario({name: Adjusted(model).table(band) for name, model in models.items()})
    return table.filter(kept).drop("parts", "base")
