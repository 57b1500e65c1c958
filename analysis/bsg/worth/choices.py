"""Decides which swaps are allowed, from the cards that are locked or owned and the limit on their number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from evenkeel.simcore.bsg.data.components import Components, DeckTable
from evenkeel.simcore.bsg.decks import NamedDeck, base_of, cards_of, make_deck
from evenkeel.simcore.bsg.decks.model import RESOURCES, resources_paid
from evenkeel.simcore.bsg.decks.names import Names
from evenkeel.simcore.bsg.decks.needs import needs_of
from evenkeel.simcore.errors import InputError

from ...stats.intervals import Floats, Ints

MIN_ICONS = 6
"""With fewer of a resource that its base does not yield, a deck cannot count on paying in it."""


def locked_cards(components: Components, named: NamedDeck, typed: Sequence[str]) -> list[str]:
    """Return the ids of the named cards. The base may be named too, as it always stays."""
    names, locked = Names(components), set()
    for text in map(str.strip, typed):
        found = names.find(text)
        if len(found) != 1:
            raise InputError(f"`lock=`: {names.why_not_found(text)}")
        if found[0] not in (base_of(named.deck), *cards_of(named.deck)):
            raise InputError(
                f"`lock=`: {names.listed(found)} is not in deck {named.name}. Put it in, or drop the lock."
            )
        locked.add(found[0])
    return sorted(locked & components.cards.keys())


def _payable(components: Components, deck: DeckTable) -> set[str]:
    cards = [(components.cards[key], copies) for key, copies in cards_of(deck).items()]
    icons = {resource: sum(copies for card, copies in cards if card.resource == resource) for resource in RESOURCES}
    return {components.bases[base_of(deck)].resource, *(one for one in RESOURCES if icons[one] >= MIN_ICONS)}


@dataclass(frozen=True)
class Choices:
    """A deck is here an array: its copies of each of the `keys`. Its base and size never change."""

    components: Components
    base: str
    keys: list[str]
    start: Ints
    least: Ints
    most: Ints
    swaps: int

    @classmethod
    def of(
        cls,
        components: Components,
        deck: DeckTable,
        pool: Sequence[str],
        locked: Sequence[str] = (),
        owned: Mapping[str, int] | None = None,
        swaps: int | None = None,
    ) -> "Choices":
        """The deck's own cards count as owned. Raises `InputError` if no swap is possible."""
        held, payable, limit = cards_of(deck), _payable(components, deck), components.general.max_copies
        allowed = {
            key: limit if owned is None else min(limit, owned.get(key, 0))
            for key in pool
            if key in held or resources_paid(components.cards[key]) <= payable
        }
        keys = sorted({*held, *(key for key, copies in allowed.items() if copies)})
        start = np.array([held.get(key, 0) for key in keys])
        least, most = start * np.isin(keys, locked), np.maximum(start, [allowed.get(key, 0) for key in keys])
        cuts, adds = np.flatnonzero(start > least), np.flatnonzero(start < most)
        if not len(cuts):
            raise InputError("Every card of the deck is locked, so none can be swapped out. Name fewer in `lock=`.")
        if not any(cut != add for cut in cuts for add in adds):
            spare = "There is no spare card" if owned is None else "`owned=` lists no spare card"
            raise InputError(
                f"{spare} that the deck could take. It pays in {' and '.join(sorted(payable))}, "
                f"and may hold {limit} copies of a card."
            )
        return cls(components, base_of(deck), keys, start, least, most, swaps or int(start.sum()))

    def deck(self, copies: Ints) -> DeckTable:
        return make_deck(self.base, dict(zip(self.keys, copies.tolist(), strict=True)))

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
