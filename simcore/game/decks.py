"""Defines what else a game declares if its players bring decks."""

from abc import abstractmethod
from collections.abc import Sequence

from .game import Game
from .lineup import DeckRequest, Lineup
from .parameters import Change, P


class DeckGame(Game[P]):
    @abstractmethod
    def built_in_decks(self) -> list[str]:
        """Return the names that a study can give in place of a deck file."""

    @abstractmethod
    def choose_lineup(self, request: DeckRequest, scenarios: Sequence[Sequence[Change]]) -> Lineup:
        """Return the study's decks. A deck may hold what one of the scenarios adds."""

    @abstractmethod
    def with_lineup(self, lineup: Lineup, bots: Sequence[str]) -> "DeckGame[P]":
        """Return the game with the lineup's decks in its baseline. `bots` has one for each seat."""
