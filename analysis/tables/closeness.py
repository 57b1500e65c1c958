"""How close games are: margins of victory, changes of lead and comebacks."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl

from evenkeel.simcore.store.results import Results, ResultSet, opened

from ..stats.intervals import DealSums, Floats
from .selection import by_scenario, played, stored_columns
from .whole_games import Codes, WholeGames, whole_games

NOBODY = -1
MEANS = ("margin", "lead_changes")
SHARES = ("shared_win", "wire_to_wire", "comeback", "from_last")
_SUMS = ("deals", "w", "n", "ww", "wn", "nn")
_LOWEST = np.iinfo(np.int32).min


@dataclass(frozen=True)
class Race:
    summary: pl.DataFrame
    """`measure`, `n`, `mean`, `low` and `high`."""
    margins: pl.DataFrame
    """The `share` of games won by each `value`, from `low` to `high`, and their `count`."""
    lead_changes: pl.DataFrame
    """Likewise."""
    leaders: pl.DataFrame
    """The `share` of wins that go to the sole leader after each round or turn (`value`), of the `count` that go on."""


def _standings(games: WholeGames, standings: pl.Expr) -> tuple[Codes, Codes, Codes]:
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


def _share_of(wins: Floats, seats: Codes) -> Floats:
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


def _sums(deals: Codes, values: Floats) -> Floats:
    is_known = ~np.isnan(values)
    w, n = np.bincount(deals, np.where(is_known, values, 0)), np.bincount(deals, is_known)
    return np.array([np.count_nonzero(n), *(part.sum() for part in (w, n, w * w, w * n, n * n))])


def _shares(values: list[int], counts: Floats, sums: DealSums) -> pl.DataFrame:
    low, high = sums.interval()
    columns = {"value": np.array(values, np.int64), "count": counts.astype(np.int64), "share": sums.rate}
    return pl.DataFrame(columns | {"low": low, "high": high})


class _Spread:
    """How often each whole number occurs."""

    def __init__(self) -> None:
        self._cells: dict[int, Floats] = defaultdict(lambda: np.zeros(3))
        self._sizes = np.zeros(3)

    def add(self, deals: Codes, values: Floats) -> None:
        n, least = np.bincount(deals), int(values.min())
        cells, w = np.unique((values.astype(np.int64) - least) * len(n) + deals, return_counts=True)
        value, deal = np.divmod(cells, len(n))
        sums = np.array([np.bincount(value, part) for part in (w, w * w, w * n[deal])])
        for place in np.flatnonzero(sums[0]).tolist():
            self._cells[least + place] += sums[:, place]
        self._sizes += [len(n), n.sum(), (n * n).sum()]

    def table(self) -> pl.DataFrame:
        values = sorted(self._cells)
        w, ww, wn = np.array([self._cells[value] for value in values]).reshape(-1, 3).T
        deals, n, nn = (np.full(len(values), size) for size in self._sizes)
        return _shares(values, w, DealSums(deals, w, n, ww, wn, nn))


def race_of(results: ResultSet, scenario: int) -> Race:
    standings = results.manifest.study.seated_game().standings(list(stored_columns(results)))
    totals: dict[str | int, Floats] = defaultdict(lambda: np.zeros(len(_SUMS)))
    spreads = {name: _Spread() for name in MEANS}
    for games in whole_games(results, scenario, ["score", *([] if standings is None else standings.meta.root_names())]):
        deals = np.cumsum(np.diff(games.deals, prepend=games.deals[0]) != 0)
        for name, values in _measure(games, standings).items():
            totals[name] += _sums(deals, values)
            if name in MEANS:
                spreads[str(name)].add(deals, values)

    def sums_of(keys: list[str] | list[int]) -> DealSums:
        return DealSums(*np.array([totals[key] for key in keys]).reshape(-1, len(_SUMS)).T)

    names = [name for name in (*MEANS, *SHARES) if name in totals]
    stages = sorted(key for key, sums in totals.items() if isinstance(key, int) and sums[0])
    sums, leaders = sums_of(names), sums_of(stages)
    low, high = np.where(np.isin(names, MEANS), sums.mean_interval(), sums.interval())
    summary = pl.DataFrame(
        {"n": sums.n.astype(np.int64), "mean": sums.rate, "low": low, "high": high}, nan_to_null=True
    )
    summary.insert_column(0, pl.Series("measure", names, pl.String))
    return Race(
        summary, spreads["margin"].table(), spreads["lead_changes"].table(), _shares(stages, leaders.n, leaders)
    )


def closeness(results: Results) -> pl.DataFrame:
    """How close each scenario's games are: the `mean` of each `measure` over `n` games, with a 95% interval.

    `margin` is the winner's score less the best of the others', and `lead_changes` counts new sole leaders. The rest
    are shares of games: `shared_win`; `wire_to_wire`, with no change of lead; `comeback`, in which the sole leader at
    halfway does not win; and `from_last`, in which the player who was last at halfway does.
    """
    results = opened(results)
    return by_scenario({name: race_of(results, number).summary for number, name in played(results)})
