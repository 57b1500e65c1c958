"""Measures what cards are worth, improves and builds decks, and finds the metagame. docs/bsg/guide.md explains each."""

from .build import BuildAnswer, build_deck
from .improve import ImprovementAnswer, improve_deck
from .meta import MetaAnswer, deck_meta
from .values import DeckValueAnswer, deck_value

__all__ = [
    "BuildAnswer",
    "DeckValueAnswer",
    "ImprovementAnswer",
    "MetaAnswer",
    "build_deck",
    "deck_meta",
    "deck_value",
    "improve_deck",
]
