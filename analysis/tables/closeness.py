"""How close games are: margins of victory, changes of lead and comebacks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from evenkeel.simcore.store.results import Results, ResultSet, opened

from ..stats.intervals import Floats, Ints
from ..stats.sums import MOMENTS, ClusterSums
from .columns import counts, figure
from .selection import by_scenario, played, stored_columns
from .whole_games import WholeGames, whole_games

NOBODY = -1
MEANS = ("margin", "lead_changes")
SHARES = ("shared_win", "wire_to_wire", "comeback", "from_last")
_LOWEST = np.iinfo(np.int32).min


@dataclass(frozen=True)
class Closeness:
    summary: pl.DataFrame
    """`measure`, `n`, `mean`, `low` and `high`."""
    margins: pl.DataFrame
    """The `share` of games won by each `value`, from `low` to `high`, and their `count`."""
    lead_changes: pl.DataFrame
    """Likewise."""
    leaders: pl.DataFrame
    """The `share` of wins that go to the sole leader after each round or turn (`value`), of the `count` that go on."""


def _standings(games: WholeGames, standings: pl.Expr) -> tuple[Ints, Ints, Ints]:
    """By game and stage, the seat that is first on its own and the one that is last; and each game's stages."""
    lists = games.seats.select(standings).to_series()
    lengths = lists.list.len().fill_null(0).to_numpy().astype(np.intp)
    scores = np.zeros((len(lists), max(1, lengths.max())), np.int32)
    scores[np.arange(scores.shape[1]) < lengths[:, np.newaxis]] = lists.explode(empty_as_null=False).to_numpy()
    by_seat = np.ascontiguousarray(scores.reshape(len(games), games.players, -1).transpose(1, 0, 2))
    stages = lengths.reshape(-1, games.players).min(axis=1)
    is_played = np.arange(scores.shape[1]) < stages[:, np.newaxis]
    first, last = (
        np.where(is_played & (ends.sum(axis=0) == 1), sum(seat * end for seat, end in enumerate(ends)), NOBODY)
        for ends in (by_seat == by_seat.max(axis=0), by_seat == by_seat.min(axis=0))
    )
    return first, last, stages


def _share_of(wins: Floats, seats: Ints) -> Floats:
    """Each game's win share of one seat, or NaN for nobody."""
    return np.where(seats == NOBODY, np.nan, wins[np.arange(len(wins)), seats])


def _measure(games: WholeGames, standings: pl.Expr | None) -> dict[str | int, Floats]:
    """For each game; NaN where it does not apply. A number keys the leader's win share after that stage."""
    wins, scores = games["win_share"], games["score"]
    winner = np.where(wins.max(axis=1) == 1, wins.argmax(axis=1), NOBODY)
    margin = scores[np.arange(len(wins)), winner] - np.where(wins > 0, _LOWEST, scores).max(axis=1).astype(float)
    found: dict[str | int, Floats] = {
        "margin": np.where(winner == NOBODY, 0, margin),
        "shared_win": 1.0 * (winner == NOBODY),
    }
    if standings is None:
        return found
    first, last, stages = _standings(games, standings)
    changes, leader = np.zeros(len(wins)), np.full(len(wins), NOBODY)
    for now in (*first.T, winner):
        changes += (now != leader) & (now != NOBODY) & (leader != NOBODY)
        leader = np.where(now == NOBODY, leader, now)
    halfway = np.arange(len(wins)), (stages - 1) // 2
    found |= {
        "lead_changes": changes,
        "wire_to_wire": 1.0 * (changes == 0),
        "comeback": 1 - _share_of(wins, np.where(stages > 1, first[halfway], NOBODY)),
        "from_last": _share_of(wins, np.where(stages > 1, last[halfway], NOBODY)),
    }
    for stage in range(1, first.shape[1]):
        found[stage] = _share_of(wins, np.where(stages > stage, first[:, stage - 1], NOBODY))
    return found


def _shares(values: list[int], totals: Floats, sums: ClusterSums) -> pl.DataFrame:
    columns = {"value": pl.Series(values, dtype=pl.Int64), "count": counts(totals)}
    return pl.DataFrame(columns | figure("share", sums.mean, *sums.interval()))


def _stacked(sums: Sequence[ClusterSums]) -> ClusterSums:
    return ClusterSums(*np.array([list(one) for one in sums]).reshape(-1, len(MOMENTS)).T)


class _Histogram:
    """How often each whole number occurs."""

    def __init__(self) -> None:
        self._values: dict[int, ClusterSums] = defaultdict(ClusterSums.zeros)
        self._games = ClusterSums.zeros()

    def add(self, deals: Ints, values: Floats) -> None:
        n, least = np.bincount(deals).astype(np.float64), int(values.min())
        cells, w = np.unique((values.astype(np.int64) - least) * len(n) + deals, return_counts=True)
        value, deal = np.divmod(cells, len(n))
        sums = ClusterSums.of_cells(value, w.astype(np.float64), n[deal], value[-1] + 1)
        for place in np.flatnonzero(sums.w).tolist():
            self._values[least + place] += sums[place]
        self._games += ClusterSums.of(n, n)

    def table(self) -> pl.DataFrame:
        """A deal in which a value did not occur still counts in its denominator."""
        values = sorted(self._values)
        sums, games = _stacked([self._values[value] for value in values]), _stacked([self._games] * len(values))
        return _shares(values, sums.w, replace(games, w=sums.w, ww=sums.ww, wn=sums.wn))


def closeness_of(results: ResultSet, scenario: int) -> Closeness:
    standings = results.game.standings(list(stored_columns(results)))
    totals: dict[str | int, ClusterSums] = defaultdict(ClusterSums.zeros)
    histograms = {name: _Histogram() for name in MEANS}
    for games in whole_games(results, scenario, ["score", *([] if standings is None else standings.meta.root_names())]):
        deals = np.cumsum(np.diff(games.deals, prepend=games.deals[0]) != 0)
        for name, values in _measure(games, standings).items():
            totals[name] += ClusterSums.of(
                *np.array([np.bincount(deals, part) for part in (np.nan_to_num(values), ~np.isnan(values))])
            )
            if name in MEANS:
                histograms[str(name)].add(deals, values)
    names = [name for name in (*MEANS, *SHARES) if name in totals]
    stages = sorted(key for key, sums in totals.items() if isinstance(key, int) and sums.clusters)
    sums, leaders = _stacked([totals[name] for name in names]), _stacked([totals[stage] for stage in stages])
    interval = np.where(np.isin(names, MEANS), sums.means.interval(), sums.interval())
    summary = {
        "measure": pl.Series(names, dtype=pl.String),
        "n": counts(sums.n),
        **figure("mean", sums.mean, *interval),
    }
    margins, lead_changes = (histograms[name].table() for name in MEANS)
    return Closeness(pl.DataFrame(summary), margins, lead_changes, _shares(stages, leaders.n, leaders))


def closeness(results: Results) -> pl.DataFrame:
    """How close each scenario's games are: the `mean` of each `measure` over `n` games, with a 95% interval.

    `margin` is the winner's score less the best of the others', and `lead_changes` counts new sole leaders. The rest
    are shares of games: `shared_win`; `wire_to_wire`, with no change of lead; `comeback`, in which the sole leader at
    halfway does not win; and `from_last`, in which the player who was last at halfway does.
    """
    results = opened(results)
    return by_scenario({name: closeness_of(results, number).summary for number, name in played(results)})
