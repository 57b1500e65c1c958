"""What a card is worth to a deck, and the swaps that improve one. docs/card-value.md explains both."""

from .improve import improve_deck
from .values import deck_value

__all__ = ["deck_value", "improve_deck"]
