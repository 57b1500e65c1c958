"""Decides which swaps are allowed, from the cards that are locked or owned and the limit on their number."""

from dataclasses import dataclass

import numpy as np

from evenkeel.simcore.bsg.data.components import Components, DeckTable
from evenkeel.simcore.bsg.decks import base_of, cards_of, make_deck
from evenkeel.simcore.bsg.decks.model import RESOURCES, resources_paid
from evenkeel.simcore.bsg.decks.needs import needs_of

from ...stats.intervals import Floats, Ints
from .limits import Limits

MIN_ICONS = 6
"""With fewer of a resource that its base does not yield, a deck cannot count on paying in it."""


def payable(components: Components, deck: DeckTable) -> set[str]:
    cards = [(components.cards[key], copies) for key, copies in cards_of(deck).items()]
    icons = {resource: sum(copies for card, copies in cards if card.resource == resource) for resource in RESOURCES}
    return {components.bases[base_of(deck)].resource, *(one for one in RESOURCES if icons[one] >= MIN_ICONS)}


@dataclass(frozen=True)
class Choices:
    """A deck is here an array: its copies of each of the `keys`. Its size never changes."""

    components: Components
    bases: list[str]
    """The first is the starting deck's."""
    keys: list[str]
    start: Ints
    least: Ints
    most: Ints
    swaps: int

    @classmethod
    def of(cls, components: Components, deck: DeckTable, limits: Limits) -> "Choices":
        """The deck's own base and cards count as owned."""
        held, paid = cards_of(deck), payable(components, deck)
        keys = sorted({*held, *(key for key in limits.stock if resources_paid(components.cards[key]) <= paid)})
        start, least, most = (
            np.array([one.get(key, 0) for key in keys]) for one in (held, limits.locked, limits.stock)
        )
        bases = list(dict.fromkeys([base_of(deck), *limits.bases]))
        return cls(components, bases, keys, start, least, np.maximum(start, most), limits.swaps or int(start.sum()))

    @property
    def can_swap(self) -> bool:
        cuts, adds = np.flatnonzero(self.start > self.least), np.flatnonzero(self.start < self.most)
        return any(cut != add for cut in cuts for add in adds)

    def deck(self, copies: Ints, base: str = "") -> DeckTable:
        return make_deck(base or self.bases[0], dict(zip(self.keys, copies.tolist(), strict=True)))

    def changed(self, copies: Ints) -> int:
        return int((copies - self.start).clip(min=0).sum())

    def ceiling(self, copies: Ints) -> Ints:
        """Return `most`, without the new events and missions for which this deck lacks the units."""
        held, cards = cards_of(self.deck(copies)), [self.components.cards[key] for key in self.keys]
        is_usable = [
            card.is_unit or all(need.is_met(self.components, held) for need in needs_of(card)) for card in cards
        ]
        return np.where(is_usable, self.most, np.maximum(copies, self.start))

    def best_swaps(self, copies: Ints, worths: Floats, count: int, ceiling: Ints) -> Ints:
        """Make the `count` best swaps of one copy, or as many as gain, taking each copy to have its card's worth."""
        copies = copies.copy()
        for _ in range(count):
            cuts, adds = np.where(copies > self.least, -worths, -np.inf), np.where(copies < ceiling, worths, -np.inf)
            options = [(cuts, adds)]
            if self.changed(copies) >= self.swaps:  # so a new card must go, or an old one come back
                new, old = np.where(copies > self.start, cuts, -np.inf), np.where(copies < self.start, adds, -np.inf)
                options = [(new, adds), (cuts, old)]
            cuts, adds = max(options, key=lambda option: option[0].max() + option[1].max())
            if cuts.max() + adds.max() <= 0:
                break
            copies[cuts.argmax()] -= 1
            copies[adds.argmax()] += 1
        return copies
