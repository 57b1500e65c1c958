"""How much of the result is the lineup, the set-up and the play: shares of the variance of a seat's win."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import polars as pl

from evenkeel.simcore.store.results import Results, opened

from ..stats.blocks import FEW_BLOCKS, block_of
from ..stats.intervals import Floats, Ints, t_quantile
from ..stats.logit import chances
from .selection import by_scenario, played, stored_columns, values_of
from .whole_games import whole_games
from .win_model import WinModel

SOURCES = ("lineup", "set-up", "play")
MAX_GAMES = 200_000
"""The shares are known to a few tenths of a point by then."""
MIN_DEALS = 200
MAX_MATCHUPS = 4096
_SCHEMA = {"source": pl.String, "n": pl.Int64, "share": pl.Float64, "low": pl.Float64, "high": pl.Float64}


def _with_and_without(sums: Floats) -> Floats:
    """From sums by block: their total, then the total without each block in turn."""
    total = sums.sum(axis=0, keepdims=True)
    return np.concatenate([total, total - sums])


class _Groups:
    """Residuals summed by group and block."""

    def __init__(self) -> None:
        self._sums = np.zeros((2, 0))

    def add(self, groups: Ints, blocks: Ints, residuals: Floats) -> None:
        cells = (groups * FEW_BLOCKS + blocks[:, np.newaxis]).ravel()
        size = max(self._sums.shape[1], (int(groups.max()) + 1) * FEW_BLOCKS)
        self._sums = np.pad(self._sums, ((0, 0), (0, size - self._sums.shape[1])))
        self._sums += [np.bincount(cells, residuals.ravel(), size), np.bincount(cells, minlength=size)]

    def explained(self) -> Floats:
        """The sum of squares that the groups' true means explain, as `_with_and_without` orders it.

        A squared mean is estimated from products of different blocks only, so noise adds nothing on average.
        """
        sums, counts = self._sums.reshape(2, -1, FEW_BLOCKS).transpose(0, 2, 1)
        sums, counts = sums[:, counts.any(axis=0)], counts[:, counts.any(axis=0)]
        products, pairs = (_with_and_without(part) ** 2 - _with_and_without(part**2) for part in (sums, counts))
        return np.asarray((_with_and_without(counts) * products / np.where(pairs > 0, pairs, np.inf)).sum(axis=1))


def _codes(series: pl.Series, known: dict[object, int]) -> Ints:
    """Numbers the values in the order that they are first met."""
    series = series.cast(pl.String).fill_null("")
    for value in series.unique().sort():
        known.setdefault(value, len(known))
    return series.cast(pl.Enum(map(str, known))).to_physical().to_numpy().astype(np.intp)


def _draws(seats: pl.DataFrame, setup: Sequence[str], items: Mapping[str, Sequence[str]]) -> Iterator[pl.Series]:
    """The set-up's columns. One that holds lists gives a column for each of its `items`: whether that was drawn."""
    for column in setup:
        if column in items:
            yield from (seats[column].list.contains(item).alias(f"{column} {item}") for item in items[column])
        else:
            yield seats[column]


def _sums_of_squares(model: WinModel) -> tuple[int, Floats, Floats, Floats]:
    """The games used, and the whole sum of squares with the parts that the lineup and the set-up explain."""
    results, strengths, entries = model.results, model.fit.strengths, len(model.entries)
    schema = stored_columns(results)
    setup = ["seat", *results.game.setup_columns(list(schema))]
    items = {column: values_of(results, column, model.scenario) for column in setup if schema[column] == pl.List}
    lineup_terms = [0, *(place for place, column in enumerate(model.places, 1) if column == "bot")]
    squares, lineups, used = np.zeros((FEW_BLOCKS, 3)), _Groups(), 0
    setups: dict[str, _Groups] = defaultdict(_Groups)
    known: dict[str, dict[object, int]] = defaultdict(dict)
    for games in whole_games(results, model.scenario, [*model.values, *setup]):
        terms, wins, blocks = model.terms(games), games["win_share"], block_of(games.deals, FEW_BLOCKS)
        guesses = (1 / games.players, chances(strengths, terms[:, :, lineup_terms]), chances(strengths, terms))
        for place, guess in enumerate(guesses):
            squares[:, place] += np.bincount(blocks, ((wins - guess) ** 2).sum(axis=1), FEW_BLOCKS)
        residuals, lineup, size = wins - guesses[-1], terms[:, :, 0], entries
        if games.players == 2 and entries**2 <= MAX_MATCHUPS:
            lineup, size = lineup * entries + lineup[:, ::-1], entries**2
        lineups.add(lineup, blocks, residuals)
        for draw in _draws(games.seats, setup, items):
            codes = _codes(draw, known[draw.name]).reshape(wins.shape)
            setups[draw.name].add(codes * size + lineup, blocks, residuals)
        if (used := used + len(games)) >= MAX_GAMES:
            break
    whole, after_lineup, after_setup = _with_and_without(squares).T
    matchups = lineups.explained()
    suits = sum(groups.explained() - matchups for groups in setups.values())
    return used, whole, whole - after_lineup + matchups, after_lineup - after_setup + suits


def sources_of(model: WinModel) -> pl.DataFrame:
    """It has no rows if the deals are too few, or if the lineup always comes with the same seats."""
    unknown = pl.DataFrame(schema=_SCHEMA)
    seen = np.eye(len(model.fit.seats))[np.flatnonzero(model.fit.seats[: len(model.entries)])]
    if model.fit.deals < MIN_DEALS or not model.has_enough_games or not model.fit.is_known(seen - seen[0]).all():
        return unknown
    games, whole, lineup, setup = _sums_of_squares(model)
    if not whole.all():
        return unknown
    rows = []
    for source, part in zip(SOURCES, (lineup, setup, whole - lineup - setup), strict=True):
        share, *jackknife = part / whole
        half = t_quantile(FEW_BLOCKS) * np.std(jackknife) * np.sqrt(FEW_BLOCKS - 1)
        rows.append((source, games, *np.clip([share, share - half, share + half], 0, 1).tolist()))
    return pl.DataFrame(rows, schema=_SCHEMA, orient="row")


def result_sources(results: Results) -> pl.DataFrame:
    """The `share` of the variance in who wins that comes from each `source`, over `n` games, with a 95% interval.

    The lineup is who sits at the table; the set-up is the seats and what chance lays out before the first move; play
    is the rest, luck during the game included. A scenario in which they cannot be told apart has no rows.
    """
    results = opened(results)
    results.game.require_rivals("A share of the result")
    return by_scenario({name: sources_of(WinModel(results, number)) for number, name in played(results)})
