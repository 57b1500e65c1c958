"""How close games are: margins of victory, changes of lead and comebacks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from evenkeel.simcore.store.deals import one_pass
from evenkeel.simcore.store.results import Results, ResultSet, opened

from ..stats.intervals import Floats, Ints
from ..stats.sums import MOMENTS, ClusterSums
from .columns import counts, figure
from .selection import by_scenario, played, stored_columns
from .whole_games import WholeGames

NOBODY = -1
MEANS = ("margin", "lead_changes")
SHARES = ("shared_win", "wire_to_wire", "comeback", "from_last")
_LOWEST = np.iinfo(np.int32).min

Seats = NDArray[np.int8]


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


def _alone(is_at_end: NDArray[np.bool_], is_played: NDArray[np.bool_]) -> Seats:
    """Of flags by seat, the one seat that has the flag, or nobody."""
    flags = is_at_end.view(np.int8)
    seats = sum(np.int8(seat) * flag for seat, flag in enumerate(flags))
    return np.where(is_played & (sum(flags) == 1), seats, np.int8(NOBODY))


def _standings(games: WholeGames, standings: pl.Expr) -> tuple[Seats, Seats, Ints]:
    """By stage and game, the seat that is first on its own and the one that is last; and each game's stages."""
    lists = games.seats.select(standings).to_series()
    lengths = lists.list.len().fill_null(0).to_numpy().astype(np.int32)
    scores = np.zeros((len(lists), max(1, lengths.max())), np.int32)
    numbers = np.arange(scores.shape[1], dtype=np.int32)
    scores[numbers < lengths[:, np.newaxis]] = lists.explode(empty_as_null=False).to_numpy()
    by_seat = np.ascontiguousarray(scores.reshape(len(games), games.players, -1).transpose(1, 2, 0))
    stages = np.ascontiguousarray(lengths.reshape(-1, games.players).T).min(axis=0)
    is_played = numbers[:, np.newaxis] < stages
    return _alone(by_seat == by_seat.max(axis=0), is_played), _alone(by_seat == by_seat.min(axis=0), is_played), stages


def _share_of(wins: Floats, seats: Seats, counts: NDArray[np.bool_]) -> Floats:
    """From wins by seat and game, each game's share of one seat. It is NaN for nobody, or if it does not count."""
    shares, games = np.full(len(seats), np.nan), np.flatnonzero(counts & (seats != NOBODY))
    shares[games] = wins[seats[games], games]
    return shares


def _measure(games: WholeGames, standings: pl.Expr | None) -> dict[str | int, Floats]:
    """For each game; NaN where it does not apply. A number keys the leader's win share after that stage."""
    wins, scores = (np.ascontiguousarray(games[column].T) for column in ("win_share", "score"))
    winner, each_game = _alone(wins == 1, np.array(True)), np.arange(len(games))
    margin = scores[winner, each_game] - np.where(wins > 0, _LOWEST, scores).max(axis=0).astype(np.float64)
    found: dict[str | int, Floats] = {
        "margin": np.where(winner == NOBODY, 0, margin),
        "shared_win": (winner == NOBODY).astype(np.float64),
    }
    if standings is None:
        return found
    first, last, stages = _standings(games, standings)
    changes, leader = np.zeros(len(games), np.int32), np.full(len(games), NOBODY, np.int8)
    for now in (*first, winner):
        changes += (now != leader) & (now != NOBODY) & (leader != NOBODY)
        leader = np.where(now == NOBODY, leader, now)
    halfway = (stages - 1) // 2, each_game
    found |= {
        "lead_changes": changes.astype(np.float64),
        "wire_to_wire": 1.0 * (changes == 0),
        "comeback": 1 - _share_of(wins, first[halfway], stages > 1),
        "from_last": _share_of(wins, last[halfway], stages > 1),
    }
    for stage in range(1, len(first)):
        found[stage] = _share_of(wins, first[stage - 1], stages > stage)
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


class ClosenessSums:
    def __init__(self, results: ResultSet) -> None:
        self._standings, self._players = results.game.standings(list(stored_columns(results))), results.study.players
        self._totals: dict[str | int, ClusterSums] = defaultdict(ClusterSums.zeros)
        self._histograms = {name: _Histogram() for name in MEANS}
        self.columns = ["win_share", "score", *([] if self._standings is None else self._standings.meta.root_names())]

    def add(self, seats: pl.DataFrame) -> None:
        if not (games := WholeGames.finished(seats, self._players)):
            return
        deals = np.cumsum(np.diff(games.deals, prepend=games.deals[0]) != 0)
        for name, values in _measure(games, self._standings).items():
            counted = ~np.isnan(values)
            w, n = (np.bincount(deals[counted], part).astype(np.float64) for part in (values[counted], None))
            self._totals[name] += ClusterSums.of(w, n)
            if name in MEANS:
                self._histograms[str(name)].add(deals, values)

    def tables(self) -> Closeness:
        totals = self._totals
        names = [name for name in (*MEANS, *SHARES) if name in totals]
        stages = sorted(key for key, sums in totals.items() if isinstance(key, int) and sums.clusters)
        sums, leaders = _stacked([totals[name] for name in names]), _stacked([totals[stage] for stage in stages])
        interval = np.where(np.isin(names, MEANS), sums.means.interval(), sums.interval())
        summary = {
            "measure": pl.Series(names, dtype=pl.String),
            "n": counts(sums.n),
            **figure("mean", sums.mean, *interval),
        }
        margins, lead_changes = (self._histograms[name].table() for name in MEANS)
        return Closeness(pl.DataFrame(summary), margins, lead_changes, _shares(stages, leaders.n, leaders))


def closeness_of(results: ResultSet, scenario: int) -> Closeness:
    one_pass(results, scenario, [sums := ClosenessSums(results)])
    return sums.tables()


def closeness(results: Results) -> pl.DataFrame:
    """How close each scenario's games are: the `mean` of each `measure` over `n` games, with a 95% interval.

    `margin` is the winner's score less the best of the others', and `lead_changes` counts new sole leaders. The rest
    are shares of games: `shared_win`; `wire_to_wire`, with no change of lead; `comeback`, in which the sole leader at
    halfway does not win; and `from_last`, in which the player who was last at halfway does.
    """
    results = opened(results)
    results.game.require_rivals("A margin of victory")
    return by_scenario({name: closeness_of(results, number).summary for number, name in played(results)})
