"""Builds the best deck that it can against a field.

Hill climbing seldom leaves the resources that its deck began with. So many drafts race within each family of
resources, the best of the leading families get a short search each, and the winner of those heats gets the rest.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evenkeel.simcore.bsg.data.components import Components, DeckTable
from evenkeel.simcore.bsg.decks.model import RESOURCES

from .choices import Choices, payable
from .deck_trials import DeckTrials, Version
from .limits import Limits
from .races import deals_for, games_until, leaders, learn_speed, share_spent
from .search import Search
from .starts import Family, drafts, families

# Shares of one construction's games
DRAFT_SHARE, FAMILY_SHARE, HEAT_SHARE, FINAL_SHARE = 0.08, 0.02, 0.5, 0.04
DRAFT_GAMES, MAX_DRAFTS = 300, 32
"""A family has a draft for every so many of its games, up to this many."""
HEAT_GAMES = 50_000
"""There is a heat for every so many games, as a shorter one says little of where a search would lead."""
MIN_TUNING_GAMES = 2000
"""With fewer games of the second bot than this, the deck is not tuned for it."""
CHOICE_SHARE = 0.06
"""This share of the tuning's games decides whether the tuned deck is kept."""


@dataclass(frozen=True)
class Stage:
    """Holds a deck that was the best of its kind at some point, with the resources that it was drafted for."""

    name: str
    family: Family
    deck: DeckTable


def family_text(family: Family) -> str:
    return " and ".join(resource for resource in RESOURCES if resource in family)


def _best(trials: DeckTrials, decks: Sequence[DeckTable], games: float, keep: int = 1) -> list[int]:
    return leaders(trials, [Version(deck, deck) for deck in decks], games, keep)


class Construction:
    def __init__(self, trials: DeckTrials, components: Components, limits: Limits, seed: int) -> None:
        self._trials, self._components, self._limits = trials, components, limits
        self._rng = np.random.default_rng(seed)
        self.stages: list[Stage] = []
        """They end with the best deck."""
        self.is_tuned = False

    @property
    def deck(self) -> DeckTable:
        return self.stages[-1].deck

    def _drafts(self, family: Family, count: int) -> list[DeckTable]:
        return list(drafts(self._components, self._limits, family, count, self._rng))

    def _champions(self, known: Sequence[DeckTable], share: float) -> dict[Family, DeckTable]:
        """Find the best of each family's drafts and `known` decks."""
        kinds, entrants = families(self._components, self._limits), defaultdict[Family, list[DeckTable]](list)
        (first,) = self._drafts(kinds[0], 1)
        learn_speed(self._trials, Version(first, first))
        games = deals_for(self._trials, share, len(kinds))
        for family in kinds:
            entrants[family] = self._drafts(family, int(np.clip(games // DRAFT_GAMES, 1, MAX_DRAFTS)))
        for deck in known:
            entrants[frozenset(payable(self._components, deck))].append(deck)
        return {family: decks[_best(self._trials, decks, games)[0]] for family, decks in entrants.items()}

    def _heat(self, family: Family, deck: DeckTable, until: float) -> Search:
        choices, seed = Choices.of(self._components, deck, self._limits), int(self._rng.integers(1 << 32))
        search = Search(self._trials, choices, "", seed, until, is_quiet=True)
        search.run()
        self.stages += [Stage("draft", family, deck), Stage("heat", family, search.deck)]
        return search

    def run(self, until: float, known: Sequence[DeckTable] = (), *, is_quiet: bool = False) -> None:
        """Play until that share of the whole budget is spent. The `known` decks compete with the drafts."""
        trials, span = self._trials, max(0.0, until - share_spent(self._trials))
        note = (lambda message: None) if is_quiet else trials.note
        champions = list(self._champions(known, DRAFT_SHARE * span).items())
        count = max(1, deals_for(trials, HEAT_SHARE * span) // HEAT_GAMES)
        places = _best(trials, [deck for _, deck in champions], deals_for(trials, FAMILY_SHARE * span), count)
        heats, start = [champions[place] for place in places], share_spent(trials)
        searches = []
        for number, (family, deck) in enumerate(heats, 1):
            note(f"Trying a deck that pays in {family_text(family)} ({number} of {len(heats)}).")
            end = until if len(heats) == 1 else start + HEAT_SHARE * span * number / len(heats)
            searches.append(self._heat(family, deck, end))
        # A deck that its heat could not improve, as one of a settled mix, would only waste the long search.
        rising = [place for place, search in enumerate(searches) if search.deck != heats[place][1]]
        rising = rising or list(range(len(searches)))
        (place,) = _best(trials, [searches[one].deck for one in rising], deals_for(trials, FINAL_SHARE * span))
        winner = rising[place]
        self._search, family = searches[winner], heats[winner][0]
        if len(heats) > 1:
            note(f"Going on with {family_text(family)}.")
            self._search.go_on(trials, until, is_quiet=is_quiet)
        self.stages.append(Stage("search", family, self._search.deck))

    def tune(self, second: DeckTrials, bots: str, until: float) -> None:
        """Search on with other bots, as a deck that is built with one bot alone learns to exploit its habits.

        The tuned deck is kept if the lower of its two win rates is no lower than the other deck's.
        """
        if games_until(second, until) < MIN_TUNING_GAMES:
            self._search.go_on(self._trials, until)
            self.stages[-1] = Stage("search", self.stages[-1].family, self._search.deck)
            return
        second.note(f"Tuning the deck with {bots} bots.")
        share = CHOICE_SHARE * (until - share_spent(second))
        self._search.go_on(second, until - share)
        deals = deals_for(self._trials, share, 2 * (1 + second.cost))
        versions = [Version(deck, self.deck) for deck in (self.deck, self._search.deck)]
        results = [trials.play(versions, trials.new_deals(deals)) for trials in (self._trials, second)]
        before, after = np.min([[np.nansum(played.wins) for played in both] for both in results], axis=0)
        self.is_tuned = True
        if after >= before:
            self.stages.append(Stage("tuning", self.stages[-1].family, self._search.deck))
