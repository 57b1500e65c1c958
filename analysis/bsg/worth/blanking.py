"""Measures cards by ablation: each deck plays the same deals whole and with one card blanked at a time."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from evenkeel.simcore.bsg.data.components import Components
from evenkeel.simcore.bsg.decks import NamedDeck, base_of, cards_of, make_deck, random_deck
from evenkeel.simcore.bsg.studies.blanks import blank_id, with_blank

from ...stats.blocks import BLOCKS
from ...stats.intervals import Ints
from .card_sums import CardUsage, Pairs, blocks_of
from .deck_trials import DeckTrials, Version

FIRST_DEALS = 4
LAST_SHARE = 0.01
"""Less than this share of a budget is not worth another step."""
MIN_REPLICATES, USUAL_REPLICATES = 2, 10
MAX_REPLICATE_DEALS = 64
"""Decks differ, so more decks tell more than more deals of one. But building them takes time too."""
VERSIONS_A_CARD = 1.25
"""A replicate plays about this many decks for each card: its blanked one, and its share of the whole ones."""

Sample = tuple[NamedDeck, list[str]]


def with_blanks(components: Components, keys: Sequence[str]) -> tuple[Components, dict[str, str]]:
    """Add these cards' blanks to the components, and return each one's id too. Cards share a blank where they can."""
    firsts: dict[tuple[str, int, int], str] = {}
    blanks = {}
    for key in keys:
        card = components.cards[key]
        blanks[key] = firsts.setdefault((card.resource, card.mystic, card.cylon_threat), blank_id(key))
        components = with_blank(components, blanks[key], "deck value")
    return components, blanks


def covering_decks(components: Components, pool: Sequence[str], rng: np.random.Generator) -> list[Sample]:
    """Build random decks in which each card of the pool is measured once. Each is built on an unmeasured card."""
    components = components.model_copy(update={"cards": {key: components.cards[key] for key in pool}})
    wanted, samples = set(pool), []
    for place in rng.permutation(len(pool)).tolist():
        if pool[place] in wanted:
            deck = random_deck(components, int(rng.integers(1 << 32)) * len(pool) + place)
            samples.append((NamedDeck("", deck), [key for key in cards_of(deck) if key in wanted]))
            wanted -= deck.keys()
    return samples


class Blanking:
    def __init__(self, trials: DeckTrials, components: Components, blanks: Mapping[str, str]) -> None:
        self._trials, self._components, self._blanks = trials, components, blanks
        self.pairs, self.usage = Pairs(list(blanks)), CardUsage(list(blanks))
        self.decks, self.copies = Counter[str](), Counter[str]()
        self.deck_count = 0
        self._leader = ""

    def _blanked(self, named: NamedDeck, key: str) -> Version:
        cards = Counter(cards_of(named.deck))
        cards[self._blanks[key]] += cards.pop(key)
        return Version(make_deck(base_of(named.deck), cards), named.deck, named.name)

    def _count(self, samples: Sequence[Sample]) -> None:
        self.deck_count += len(samples)
        for named, keys in samples:
            self.decks.update(keys)
            self.copies.update({key: int(named.deck[key]) for key in keys})

    def _play(self, samples: Sequence[Sample], deals: range, blocks: Ints) -> None:
        versions = []
        for named, keys in samples:
            versions += [
                Version(named.deck, named.deck, named.name, keys),
                *(self._blanked(named, key) for key in keys),
            ]
        results = iter(self._trials.play(versions, deals))
        for named, keys in samples:
            whole = next(results)
            self.usage.add(keys, blocks, whole)
            for key in keys:
                self.pairs.add(key, blocks, next(results).wins, whole.wins, int(named.deck[key]))
        self._name_leader()

    def _name_leader(self) -> None:
        gains = self.pairs.gains
        row = int(np.nan_to_num(gains.values, nan=-np.inf).argmax())
        name = self._components.cards[list(self._blanks)[row]].name
        if name != self._leader and gains.values[row] > gains.reach(len(self._blanks))[row]:
            self._leader = name
            self._trials.note(f"Worth most so far: {name}, at {100 * gains.values[row]:+.1f} points a copy.")

    def of_decks(self, decks: Sequence[NamedDeck]) -> None:
        """Each step doubles the deals, so a budget in minutes learns the speed before it is spent."""
        trials = self._trials
        samples = [(named, [key for key in cards_of(named.deck) if key in self._blanks]) for named in decks]
        self._count(samples)
        versions, done, step = len(samples) + self.decks.total(), 0, FIRST_DEALS
        while step and (not done or trials.left > LAST_SHARE * trials.spent):
            deals = range(done, done + step)
            self._play(samples, deals, blocks_of(deals))
            done, step = deals.stop, min(deals.stop, trials.left // versions)

    def of_pool(self, seed: int) -> None:
        """A replicate measures every card once, in new decks and on new deals, so it is one block of an interval."""
        trials, pool, rng = self._trials, list(self._blanks), np.random.default_rng(seed)
        samples, done, replicates = covering_decks(self._components, pool, rng), 0, 0
        while True:
            usual = (trials.spent + trials.left) / (USUAL_REPLICATES * VERSIONS_A_CARD * len(pool))
            deals = range(done, done + max(1, min(MAX_REPLICATE_DEALS, int(usual))))
            if replicates >= MIN_REPLICATES and trials.left < len(deals) * (len(pool) + len(samples)):
                return
            self._count(samples)
            self._play(samples, deals, np.full(len(deals), replicates % BLOCKS))
            samples, done, replicates = covering_decks(self._components, pool, rng), deals.stop, replicates + 1
