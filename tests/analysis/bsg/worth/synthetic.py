"""A stand-in for `DeckTrials`, in which each copy of a card adds a known amount to the chance of winning."""

import numpy as np

from evenkeel.analysis.bsg.worth.deck_trials import Played
from evenkeel.simcore.bsg.data.components import shipped_components
from evenkeel.simcore.bsg.decks import cards_of

COMPONENTS = shipped_components()
POOL = sorted(COMPONENTS.cards)
RUSH = COMPONENTS.decks["rush"]
REDEALT = 0.3
"""The share of a changed deck's games that take another course."""


class SyntheticTrials:
    def __init__(self, worths, games, seed=0, idle=()):
        self.idle = idle
        self.worths, self.budget, self.spent = worths, games, 0
        self.rng, self.decks, self.notes = np.random.default_rng(seed), [], []
        self.luck = self.rng.random(games)

    @property
    def left(self):
        return max(0, self.budget - self.spent)

    def note(self, message):
        self.notes.append(message)

    def chance(self, deck):
        return 0.3 + sum(self.worths.get(key, 0) * copies for key, copies in cards_of(deck).items())

    def play(self, versions, deals):
        self.spent += len(versions) * len(deals)
        self.decks += [version.deck for version in versions]
        return [self._played(version, deals) for version in versions]

    def _played(self, version, deals):
        is_redealt = (self.rng.random(len(deals)) < REDEALT) & (version.deck != version.like)
        luck = np.where(is_redealt, self.rng.random(len(deals)), self.luck[deals.start : deals.stop])
        drawn = self.rng.random((len(version.watched), len(deals))) < 0.5
        played = drawn & ~np.isin(version.watched, self.idle)[:, None]
        return Played((luck < self.chance(version.deck)).astype(float), drawn, played, ~played)
