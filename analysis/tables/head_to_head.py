"""Head to head: how often one company, officer or deck finishes ahead of another at the same table."""

from itertools import combinations, permutations
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.game.lineup import ROLE
from evenkeel.simcore.store.deals import one_pass
from evenkeel.simcore.store.results import Results, ResultSet, opened

from ..stats.intervals import Ints
from ..stats.sums import ClusterSums
from .counted_seats import CountedSeats, automas
from .rates import DEFAULT_BAND, as_association, checked_band, rate_columns
from .selection import Names, Selection, by_scenario, conditions, grouping_columns, played, values_of
from .whole_games import WholeGames

EVEN = 0.5
AGAINST = "against"
MAX_VALUES = 300


def _pair_sums(
    games: WholeGames, codes: Ints, size: int, tests: list[pl.Expr] | None, counted: CountedSeats
) -> ClusterSums:
    """`ClusterSums` for each pair of codes below `size`.

    A contender's meeting with the field counts from its own side. Any other needs both seats to count, and counts once,
    from the side of the lower code.
    """
    is_one_sided, counts = counted.column == ROLE, games.holds(counted.test)
    one, other = np.array(list((permutations if is_one_sided else combinations)(range(games.players), 2))).T
    mine, theirs, ranks = codes[:, one], codes[:, other], games["rank"]
    lead = np.sign(ranks[:, other] - ranks[:, one])
    if is_one_sided:
        first, last, ahead, kept = mine, theirs, EVEN + lead / 2, counts[:, one] & (np.maximum(mine, theirs) < size)
    else:
        first, last, ahead = (
            np.minimum(mine, theirs),
            np.maximum(mine, theirs),
            EVEN + lead * np.sign(theirs - mine) / 2,
        )
        kept = (first < last) & (last < size) & counts[:, one] & counts[:, other]
    if tests:
        kept &= games.holds(pl.all_horizontal(tests)).any(axis=1, keepdims=True)
    starts = np.flatnonzero(np.diff(games.deals, prepend=-1, append=-1)) * len(one)
    met = (kept * (ahead + 1j)).ravel()  # one complex sum gives both the wins and the meetings
    by_deal = sparse.csr_array((met, (kept * (first * size + last)).ravel(), starts), (len(starts) - 1, size**2))
    by_deal.sum_duplicates()
    return ClusterSums.of_cells(by_deal.indices, by_deal.data.real, by_deal.data.imag, size**2)


class HeadToHead:
    """A scenario's meetings between the values of one column, before any verdict."""

    def __init__(
        self, results: ResultSet, scenario: int, column: str, values: list[Any], tests: list[pl.Expr] | None = None
    ) -> None:
        """Only the games in which some seat passes all the `tests` count."""
        if len(values) > MAX_VALUES:
            raise InputError(f"`{column}` has {len(values):,} values; a head-to-head table takes {MAX_VALUES} at most.")
        self._column, self._values, self._tests = column, values, tests
        self._chosen = chosen = Selection(results, [column], tests or [])
        self._is_assigned, self.is_one_sided = chosen.is_assigned(scenario), chosen.counted.column == ROLE
        self._sums = ClusterSums.zeros(len(values) ** 2)
        self.columns = ["win_share", "rank", *chosen.named, *chosen.counted.columns]

    def add(self, seats: pl.DataFrame) -> None:
        if games := WholeGames.finished(seats, self._chosen.results.study.players):
            codes = games.codes(self._column, self._values)
            self._sums += _pair_sums(games, codes, len(self._values), self._tests, self._chosen.counted)

    def __len__(self) -> int:
        return int(np.count_nonzero(self._sums.clusters))

    def table(self, band: float, comparisons: int = 0) -> pl.DataFrame:
        """Each meeting from both sides, though it is one comparison. Against a field, only the contender has a side."""
        met = np.flatnonzero(self._sums.clusters)
        names = [pl.Series(self._values).gather(side) for side in np.divmod(met, max(1, len(self._values)))]
        sides = [(self._sums[met], names), (self._sums[met].complement(), names[::-1])]
        table = pl.concat(
            pl.DataFrame({self._column: own, AGAINST: other} | rate_columns(sums, EVEN, band, comparisons))
            for sums, (own, other) in sides[: 1 if self.is_one_sided else 2]
        )
        return as_association(table, self._is_assigned).sort(self._column, AGAINST)


def head_to_head(
    results: Results, *, by: Names = None, where: Names = None, band: float = DEFAULT_BAND
) -> pl.DataFrame:
    """For each two values of one column of `seats`, how often the first finishes ahead of the one it is `against`.

    That share is `win_rate`; a tie counts half, and `n` counts meetings. `by` is the game's first factor by default.
    `where` keeps the games in which some seat meets every condition.
    """
    results, band = opened(results), checked_band(band)
    results.game.require_rivals("A head-to-head table")
    example = next(iter(results.game.factors), "seat")
    columns = grouping_columns(results, by or example)
    in_seats = results.seats().collect_schema()
    if len(columns) != 1 or columns[0] in results.games().collect_schema() or in_seats[columns[0]] == pl.List:
        raise InputError(f"A head-to-head table needs one column in which each seat has one value, such as {example}.")
    tests = conditions(results, where)
    tables = {}
    for number, name in played(results):
        meetings = HeadToHead(results, number, columns[0], values_of(results, columns[0], number), tests)
        one_pass(results, number, [meetings])
        tables[name] = meetings.table(band)
    if not where and all(table.is_empty() for table in tables.values()) and automas(results.study):
        raise InputError('No two players meet in these games, and the Automa\'s seats do not count. Try `by="bot"`.')
    return by_scenario(tables, where)
