"""What a game declares further if its players bring decks."""

from abc import abstractmethod
from collections.abc import Sequence

from .game import Game
from .lineup import DeckRequest, Lineup
from .parameters import Change, P


class DeckGame(Game[P]):
    @abstractmethod
    def built_in_decks(self) -> list[str]:
        """The names that a study can give in place of a deck file."""

    @abstractmethod
    def choose_lineup(self, request: DeckRequest, scenarios: Sequence[Sequence[Change]]) -> Lineup:
        """The study's decks. A deck may hold what one of the scenarios adds."""

    @abstractmethod
    def with_lineup(self, lineup: Lineup, bots: Sequence[str]) -> "DeckGame[P]":
        """The game as one study plays it, whose baseline has the lineup's decks. `bots` has one for each seat."""
