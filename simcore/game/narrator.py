"""A narrator plays a plain state one step at a time, and says what happens."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from ..model.forward_model import Moves


class Narrator(ABC):
    """It can take up a game at any choice. If it has a viewer, it tells only what that seat may see."""

    @abstractmethod
    def set_up(self) -> Iterator[str]:
        """Tell a state that has just been set up."""

    @abstractmethod
    def until_choice(self, moves: Moves) -> Iterator[str]:
        """Run on to the next choice, and list its moves, as `ForwardModel.advance` does."""

    @abstractmethod
    def move(self, number: int, move: int, moves: Moves) -> Iterator[str]:
        """Make one of the listed moves. `number` counts the game's moves from 1."""

    @abstractmethod
    def result(self, moves: Moves) -> Iterator[str]:
        """Tell how the game has ended. If `moves` lists any, it was stopped."""

    def whole_game(self, played: Sequence[int]) -> Iterator[str]:
        moves = Moves()
        yield from self.set_up()
        yield from self.until_choice(moves)
        for number, move in enumerate(played, 1):
            yield from self.move(number, move, moves)
            yield from self.until_choice(moves)
        yield from self.result(moves)
