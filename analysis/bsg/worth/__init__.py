"""Measures what a card is worth to a deck, and finds swaps that improve one. docs/bsg/guide.md explains both."""

from .improve import ImprovementAnswer, improve_deck
from .values import DeckValueAnswer, deck_value

__all__ = ["DeckValueAnswer", "ImprovementAnswer", "deck_value", "improve_deck"]
