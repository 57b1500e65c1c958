"""Decks: reading them, checking them, describing them and building them. None of these names is public.

A deck is a table as in `data/decks.toml`: its base, and the copies of each card by id.
"""

from .builder import random_deck
from .catalogue import card_table
from .description import deck_cards, deck_list, deck_summary, deck_text
from .files import read_collection, read_deck
from .legality import check_deck, reasons_illegal
from .model import Deck, NamedDeck, base_of, cards_of, deck_json, make_deck
from .sources import load_deck

__all__ = [
    "Deck",
    "NamedDeck",
    "base_of",
    "card_table",
    "cards_of",
    "check_deck",
    "deck_cards",
    "deck_json",
    "deck_list",
    "deck_summary",
    "deck_text",
    "load_deck",
    "make_deck",
    "random_deck",
    "read_collection",
    "read_deck",
    "reasons_illegal",
]
