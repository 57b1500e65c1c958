"""Plays any number of versions of decks against the field, all on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from evenkeel.simcore.bsg.data.components import Components, DeckTable
from evenkeel.simcore.bsg.decks import NamedDeck
from evenkeel.simcore.bsg.limits import MAX_DECKS
from evenkeel.simcore.study.resolved import ResolvedStudy

from ...session.journal import Arrays
from ...session.session import Session
from ...stats.intervals import Floats
from ...tables.counted_seats import counted_seats

USAGE_COLUMNS = ("cards_drawn", "cards_played", "cards_made_resource")
WHOLE_WIN = 60
"""Every share of a win is a whole number of sixtieths, and so is kept in a byte."""
UNFINISHED = -1
MAX_TRIAL_GAMES = 20_000
"""The journal records a trial in pieces of this many games, so a kill loses no more."""


@dataclass(frozen=True)
class Version:
    deck: DeckTable
    like: DeckTable
    """The version is shuffled like this deck: a new card takes the place of a missing one."""
    name: str = ""
    """The version has the pilot of the study's deck of this name, if there is one."""
    watched: Sequence[str] = ()
    """The usage of these cards is recorded."""


@dataclass(frozen=True)
class Played:
    wins: Floats
    """It is NaN where the game did not finish."""
    drawn: NDArray[np.bool_]
    """Like the next two, it has a row for each watched card."""
    played: NDArray[np.bool_]
    made_resource: NDArray[np.bool_]


class DeckTrials:
    """`cost` is what one of its games counts for in the budget."""

    def __init__(self, session: Session, study: ResolvedStudy, components: Components, cost: int = 1) -> None:
        assert study.lineup is not None
        self._session, self._study, self._lineup, self.cost = session, study, study.lineup, cost
        self._components, self._data = components, components.model_dump(mode="json", by_alias=True)
        self._is_compiled = False
        self._field = {name: self._data["decks"][name] for name, _ in self._lineup.field}
        self.games = self.unfinished = self._next_deal = 0

    @property
    def seed(self) -> int:
        return self._study.seed

    @property
    def spent(self) -> int:
        return self._session.spent

    @property
    def left(self) -> int:
        return self._session.left

    @property
    def warnings(self) -> list[str]:
        text = f"{self.unfinished:,} of {self.games:,} games did not finish, and their deals are left out."
        return [text] if self.unfinished else []

    def note(self, message: str) -> None:
        self._session.note(message)

    def new_deals(self, count: int) -> range:
        """Return deals that it has not handed out before."""
        self._next_deal += count
        return range(self._next_deal - count, self._next_deal)

    def face(self, field: Sequence[tuple[NamedDeck, float]]) -> None:
        """From now on the field is these decks as they stand, with these weights."""
        self._field, self._data = {named.name: named.deck for named, _ in field}, self._data | {"swaps": {}}
        weights = [(named.name, weight) for named, weight in field]
        self._lineup = self._lineup.model_copy(update={"field": weights, "lists": self._field})

    def play(self, versions: Sequence[Version], deals: range) -> list[Played]:
        room = MAX_DECKS - len(self._lineup.field)
        groups = [versions[first : first + room] for first in range(0, len(versions), room)]
        return [played for group in groups for played in self._play_group(group, deals)]

    def _play_group(self, versions: Sequence[Version], deals: range) -> list[Played]:
        study, step = self._study_of(versions), max(1, MAX_TRIAL_GAMES // (len(versions) * self.cost))
        if not self._is_compiled:  # or that would count as play
            self._session.job(study)
            self._is_compiled = True
        field = [self._field, self._lineup.field, study.scenarios[0].changes]
        trials = [
            self._session.journal.recall(
                [versions, part, study.seed, study.bots, study.bot_weights, self.cost, field],
                len(versions) * len(part) * self.cost,
                partial(self._trial, study, versions, part),
            )
            for part in (deals[first : first + step] for first in range(0, len(deals), step))
        ]
        wins, usage = (np.concatenate([trial[name] for trial in trials], axis=-1) for name in ("wins", "fates"))
        self.games += wins.size
        self.unfinished += int((wins == UNFINISHED).sum())
        shares = np.where(wins == UNFINISHED, np.nan, wins / WHOLE_WIN)
        ends = np.cumsum([len(version.watched) for version in versions])
        return [Played(row, *own) for row, own in zip(shares, np.split(usage, ends[:-1], axis=1), strict=True)]

    def _study_of(self, versions: Sequence[Version]) -> ResolvedStudy:
        """Only the decks differ from one to the next, so the cards are packed once."""
        named = {f"\t{number}": version for number, version in enumerate(versions)}  # no user's deck has such a name
        field, pilots = [name for name, _ in self._lineup.field], self._lineup.pilots
        lineup = self._lineup.model_copy(
            update={
                "contenders": list(named),
                "pilots": pilots | {name: pilots[one.name] for name, one in named.items() if one.name in pilots},
                "lists": {name: one.like for name, one in named.items()} | {n: self._lineup.lists[n] for n in field},
            }
        )
        decks = {name: one.deck for name, one in named.items()} | self._field
        scenario = self._study.scenarios[0].model_copy(update={"components": self._data | {"decks": decks}})
        return self._study.model_copy(update={"lineup": lineup, "scenarios": [scenario]})

    def _trial(self, study: ResolvedStudy, versions: Sequence[Version], deals: range) -> Arrays:
        count = len(versions)
        lots = self._session.seats(study, range(deals.start * count, deals.stop * count), cost=self.cost)
        seats = pl.concat(counted_seats(study).of(lot).select("win_share", *USAGE_COLUMNS) for lot in lots)
        wins = (seats["win_share"] * WHOLE_WIN).round().fill_null(UNFINISHED).to_numpy().astype(np.int8)
        usage = [np.zeros((len(USAGE_COLUMNS), 0, len(deals)), np.bool_)]
        for number, version in enumerate(versions):
            if names := [self._components.cards[key].name for key in version.watched]:
                own = seats.gather_every(count, number)
                usage.append(np.array([_holds(own[column], names) for column in USAGE_COLUMNS]))
        return {"wins": wins.reshape(len(deals), count).T, "fates": np.concatenate(usage, axis=1)}


def _holds(lists: pl.Series, names: Sequence[str]) -> list[NDArray[np.bool_]]:
    return [lists.list.contains(pl.lit(name)).to_numpy() for name in names]
