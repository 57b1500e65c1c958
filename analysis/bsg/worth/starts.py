"""Drafts the decks that a search may start from, and mends those that a scenario has made illegal."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from evenkeel.simcore.bsg.data.components import Components, DeckTable
from evenkeel.simcore.bsg.decks import base_of, cards_of
from evenkeel.simcore.bsg.decks.builder import built_size, deck_around
from evenkeel.simcore.bsg.decks.model import RESOURCES, resources_paid

from .choices import payable
from .limits import Limits

Family = frozenset[str]
"""Decks are of one family if they pay in the same resources."""


def families(components: Components, limits: Limits) -> list[Family]:
    """List the choices of one or two resources, with those of the locked cards, that have a base and cards enough."""
    needed = frozenset().union(*(resources_paid(components.cards[key]) for key in limits.locked))
    yielded = {components.bases[key].resource for key in limits.bases}

    def can_fill(family: Family) -> bool:
        copies = sum(count for key, count in limits.stock.items() if resources_paid(components.cards[key]) <= family)
        return bool(family & yielded) and copies >= built_size(components)

    chosen = (needed.union(some) for count in (1, 2) for some in combinations(RESOURCES, count))
    narrow = [family for family in dict.fromkeys(chosen) if len(family) < len(RESOURCES) and can_fill(family)]
    return narrow or [frozenset(RESOURCES)]


def drafts(
    components: Components, limits: Limits, family: Family, count: int, rng: np.random.Generator
) -> Iterator[DeckTable]:
    """They take the family's bases in turn."""
    bases = rng.permutation([key for key in limits.bases if components.bases[key].resource in family]).tolist()
    for number, seed in enumerate(rng.integers(1 << 32, size=count).tolist()):
        yield deck_around(components, seed, bases[number % len(bases)], limits.locked, family, limits.stock)


def mended(components: Components, deck: DeckTable, limits: Limits) -> DeckTable:
    """Keep what the limits allow of a deck, and fill it up with cards that it can pay for."""
    base, resource = base_of(deck), components.bases[base_of(deck)].resource
    if base not in limits.bases:
        base = min(limits.bases, key=lambda key: components.bases[key].resource != resource)
    return deck_around(components, 0, base, cards_of(deck), payable(components, deck), limits.stock)
