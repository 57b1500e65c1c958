"""Samples sequentially until the intervals have a given width.

Interim analyses come only at fixed numbers of deals, so the rows do not depend on the workers. An interval that rests
on few events is narrow just when its estimate is too low, so play also goes on until there are enough of them.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from evenkeel.simcore.errors import InputError
from evenkeel.simcore.files.limits import MAX_GAMES
from evenkeel.simcore.files.values import bounded
from evenkeel.simcore.study.study import Study

from ..tables.group_sums import GroupSums

PILOT_GAMES = 600
MIN_DEALS = 150
"""With fewer, a narrow interval may be luck."""
MIN_EVENTS = 40
"""Each rate needs this many events before its interval's width is believed."""
RARE_SHARE = 60
"""A rate with fewer events is taken as settled after this many games, divided by the precision."""
INTERIM_RATIO = 1.1
LONGEST_STEP = 8
"""A forecast from few games is rough, so the next analysis is at most this many times further."""
FINEST_PRECISION = 0.001
MAX_UNASKED = 20_000_000
"""A precision that needs more games than this is refused, unless the user gives a number of games as well."""


class Interim(NamedTuple):
    widest: float
    """It is half of the widest interval, as a fraction."""
    games_a_deal: int
    fewest_events: float = math.inf
    """A rate's events are its discordant pairs of games, or without a change the lesser of its wins and losses."""


@dataclass(frozen=True)
class Goal:
    """Says how much to play: a study's games, or else enough for a precision in points, up to any limit."""

    games: int
    precision: float | None
    max_games: int | None

    @classmethod
    def of(cls, study: Study, precision: float | None, max_games: int | None) -> "Goal":
        if precision is not None and not FINEST_PRECISION <= precision <= 50:
            raise InputError(
                f"precision is in points of win rate either way, from {FINEST_PRECISION} to 50, not {precision:g}."
            )
        most = None if max_games is None else bounded(max_games, "games", 1, MAX_GAMES)
        return cls(bounded(study.games, "games", 1, MAX_GAMES), precision, most)

    def reach(self, analyse: Callable[[int], Interim], say: Callable[[str], None]) -> int:
        return self.games if self.precision is None else play_until(self.precision / 100, analyse, self.max_games, say)


def interim_of_rates(tables: Iterable[GroupSums], games_a_deal: int) -> Interim:
    sums = [table.clustered()[table.sizes > 0] for table in tables]
    widths = np.concatenate([np.ptp(one.interval(), axis=0) / 2 for one in sums])
    events = np.concatenate([np.minimum(one.w, one.n - one.w) for one in sums])
    return Interim(float(widths.max(initial=0)), games_a_deal, float(events.min(initial=math.inf)))


def _next_interim(games: float, games_a_deal: int) -> int:
    steps = math.ceil(math.log(max(1, games / games_a_deal / MIN_DEALS), INTERIM_RATIO) - 1e-9)
    return math.ceil(MIN_DEALS * INTERIM_RATIO**steps) * games_a_deal


def _about(games: float) -> str:
    return f"{int(float(f'{games:.2g}')):,}"


def play_until(
    precision: float, analyse: Callable[[int], Interim], most: int | None, say: Callable[[str], None]
) -> int:
    """Call `analyse` with more and more games, up to `most`, until it is within `precision`. Return the last number."""
    games, told, goal = min(PILOT_GAMES, most or PILOT_GAMES), 0.0, f"±{100 * precision:g} points"
    while True:
        widest, games_a_deal, events = analyse(games)
        least = max(MIN_DEALS * games_a_deal, min(games * MIN_EVENTS / max(events, 1), RARE_SHARE / precision))
        if widest <= precision and (games >= least or games == most):
            say(f"Every interval is within {goal} after {games:,} games of each scenario.")
            return games
        if games == most:
            say(f"Warning: stopped at the limit of {most:,} games, with an interval of ±{100 * widest:.2g} points.")
            return games
        needed = max(games * (min(widest, 1) / precision) ** 2, least)
        if most is None and needed > MAX_UNASKED:
            raise InputError(
                f"{goal} would take about {_about(needed)} games of each scenario. The precision is in points, so 1 is "
                "one point of win rate. Ask for less, or give `max_games=` as the most that you want played."
            )
        if needed > 2 * told:
            say(f"Going by the first {games:,} games, {goal} takes about {_about(needed)} games of each scenario.")
            told = needed
        games = _next_interim(max(games + 1, min(needed, LONGEST_STEP * games)), games_a_deal)
        games = min(games, most or games)
