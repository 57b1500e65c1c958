"""A scenario's model of who wins: a strength for each lineup entry, seat, bot and thing dealt to a seat."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from evenkeel.simcore.game.lineup import ROLE
from evenkeel.simcore.store.results import ResultSet

from ..stats.intervals import MANY_DEALS, Ints
from ..stats.logit import Contests, Fit, fit_logit
from .counted_seats import BOT, counted_seats
from .selection import stored_columns, values_in
from .whole_games import WholeGames, whole_games


def dealt_columns(results: ResultSet) -> list[str]:
    """The set-up columns that differ between seats, other than who goes first.

    That is either the seat, or follows from the lineup and so is part of its strength.
    """
    in_seats = results.seats().collect_schema()
    setup = results.game.setup_columns(list(stored_columns(results)))
    return [column for column in setup if column in in_seats and column != "went_first"]


@dataclass(frozen=True)
class WinModel:
    """An entry is one combination of the game's factors: a company with an officer, or a deck."""

    results: ResultSet
    scenario: int
    pools_field: bool = False
    """Whether the field's seats share one strength, whatever their decks, as those that have no entry do."""

    @cached_property
    def of_contenders(self) -> "WinModel":
        """The model that rates what counts: with a field, each contender against the field as a whole."""
        return replace(self, pools_field=True) if self.results.study.has_field else self

    @cached_property
    def factors(self) -> tuple[str, ...]:
        return self.results.game.factors

    @cached_property
    def values(self) -> dict[str, list[Any]]:
        """Those of the factors, and of each other column that is adjusted for."""
        study = self.results.study
        is_piloted = self.pools_field and study.lineup and study.lineup.pilots  # a pilot is then part of its deck
        bot = [BOT] if len(study.bot_weights) > 1 and not is_piloted else []
        columns = [*self.factors, "seat", *bot, *dealt_columns(self.results)]
        return values_in(self.results, columns, self.scenario)

    @cached_property
    def entries(self) -> list[tuple[Any, ...]]:
        """In the order of their strengths, which come first. None stands for a seat that has no such thing."""
        return list(product(*([*self.values[factor], None] for factor in self.factors)))

    @cached_property
    def places(self) -> dict[str, range]:
        """Where each other column's strengths are. The last is for seats with no value."""
        places, start = {}, len(self.entries)
        for column in list(self.values)[len(self.factors) :]:
            places[column] = range(start, start + len(self.values[column]) + 1)
            start = places[column].stop
        return places

    def _codes(self, games: WholeGames, column: str) -> Ints:
        """An Automa's seat has only its bot's strength, and a pooled field's seat has no entry."""
        codes, counted = games.codes(column, self.values[column]), counted_seats(self.results.study, [column])
        is_pooled = counted.column == BOT or (self.pools_field and column in self.factors)
        return np.where(games.holds(counted.test), codes, len(self.values[column])) if is_pooled else codes

    def terms(self, games: WholeGames) -> Ints:
        """By game and seat: the entry's strength, then those of `places`."""
        entry = np.zeros((len(games), games.players), np.intp)
        for factor in self.factors:
            entry = entry * (len(self.values[factor]) + 1) + self._codes(games, factor)
        others = [self._codes(games, column) + places.start for column, places in self.places.items()]
        return np.stack([entry, *others], axis=2)

    def _contests(self) -> Iterator[Contests]:
        for games in whole_games(self.results, self.scenario, [*self.values, *([ROLE] if self.pools_field else [])]):
            yield Contests(self.terms(games), games["win_share"], games.deals)

    @cached_property
    def fit(self) -> Fit:
        return fit_logit(self._contests, max(places.stop for places in self.places.values()))

    @property
    def has_enough_games(self) -> bool:
        """Whether there are many deals, and at least one for each strength that rates the seats that count."""
        fit = self.of_contenders.fit
        return fit.deals >= max(MANY_DEALS, int(np.count_nonzero(fit.seats)))
