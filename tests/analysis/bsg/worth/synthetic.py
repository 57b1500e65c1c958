"""Stand-ins for real games, in which the chance of winning is known."""

import numpy as np

from evenkeel.analysis.bsg.worth.deck_trials import WHOLE_WIN, DeckTrials, Played
from evenkeel.analysis.bsg.worth.limits import Limits
from evenkeel.simcore.bsg.data.components import shipped_components
from evenkeel.simcore.bsg.decks import base_of, cards_of

COMPONENTS = shipped_components()
POOL = sorted(COMPONENTS.cards)
RUSH = COMPONENTS.decks["rush"]
REDEALT = 0.3
"""The share of a changed deck's games that take another course."""


def limits_of(pool, locked=(), owned=None, swaps=None, bases=()):
    stock = {key: 4 if owned is None else min(4, owned[key]) for key in pool if owned is None or key in owned}
    return Limits(stock, bases, {key: RUSH[key] for key in locked}, swaps)


def plant(monkeypatch, chance):
    """Decide every game by `chance(deck, opponent, bot)`. Returns a list that gains each deck and seed played."""
    seen = []

    def trial(trials, study, versions, deals):
        rng, decks = np.random.default_rng([study.seed, deals.start]), study.scenarios[0].components["decks"]
        field = study.lineup.field
        chances = [[chance(one.deck, decks[name], study.bots[0]) for name, _ in field] for one in versions]
        chances = np.average(chances, axis=1, weights=[weight for _, weight in field])
        seen.extend((one.deck, study.seed) for one in versions)
        wins = WHOLE_WIN * (rng.random(len(deals)) < chances[:, np.newaxis])
        return {"wins": wins, "fates": np.ones((3, sum(len(one.watched) for one in versions), len(deals)), bool)}

    monkeypatch.setattr(DeckTrials, "_trial", trial)
    return seen


class SyntheticTrials:
    """Each copy of a card, and the base, adds a known amount to the chance of winning."""

    cost = 1

    def __init__(self, worths, games, seed=0, idle=()):
        self.idle = idle
        self.worths, self.budget, self.spent = worths, games, 0
        self.dealt = 0
        self.rng, self.decks, self.notes = np.random.default_rng(seed), [], []
        self.luck = self.rng.random(games)

    @property
    def left(self):
        return max(0, self.budget - self.spent)

    def note(self, message):
        self.notes.append(message)

    def new_deals(self, count):
        self.dealt += count
        return range(self.dealt - count, self.dealt)

    def chance(self, deck):
        held = cards_of(deck) | {base_of(deck): 1}
        return 0.3 + sum(self.worths.get(key, 0) * copies for key, copies in held.items())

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
