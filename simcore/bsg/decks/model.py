"""A deck's table, and its parts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from ..data.components import BASE_KEY, Card, DeckTable, ResourceName, TypeName

Deck = Mapping[str, int | str]
RESOURCES: tuple[str, ...] = get_args(ResourceName)
TYPES: tuple[str, ...] = get_args(TypeName)


@dataclass(frozen=True)
class NamedDeck:
    name: str
    deck: DeckTable


@dataclass(frozen=True)
class Collection:
    cards: dict[str, int]
    """The copies of each deck card that somebody owns, by id."""
    bases: list[str]


def make_deck(base: str, cards: Mapping[str, int]) -> DeckTable:
    """Make a deck's table, in one order, so that equal decks give equal tables."""
    return {BASE_KEY: base, **{key: cards[key] for key in sorted(cards) if cards[key]}}


def base_of(deck: Deck) -> str:
    return str(deck.get(BASE_KEY, ""))


def cards_of(deck: Deck) -> dict[str, int]:
    """The copies of each card that the deck holds, by id."""
    return {key: copies for key, copies in sorted(deck.items()) if isinstance(copies, int) and copies}


def deck_json(deck: Deck) -> dict[str, Any]:
    return {"base": base_of(deck), "cards": cards_of(deck)}


def resources_paid(card: Card) -> frozenset[str]:
    return frozenset(resource for resource in RESOURCES if getattr(card.cost, resource))
