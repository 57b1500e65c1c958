"""Keeps a match's log, so that each move is told once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..game.narrator import Narrator
from ..model.forward_model import Moves


@dataclass
class MatchLog:
    entries: list[list[str]] = field(default_factory=list)
    _narrator: Narrator | None = None
    _listed: Moves = field(default_factory=Moves)

    def cut(self, kept: int) -> "MatchLog":
        """Return the log of the first so many moves."""
        return MatchLog(self.entries[: kept + 1])

    def extended(
        self, moves: Sequence[int], narrator_after: Callable[[int | None], Narrator], is_over: bool
    ) -> list[list[str]]:
        """`narrator_after` takes up the game after so many moves, or with None just after its set-up."""
        while len(self.entries) <= len(moves):
            number, listed = len(self.entries), self._listed
            if self._narrator is None:
                self._narrator = narrator_after(number - 1 if number else None)
                for _ in self._narrator.until_choice(listed) if number else ():
                    pass  # That has been told, but it lists the moves.
            narrator = self._narrator
            lines = [*(narrator.move(number, moves[number - 1], listed) if number else narrator.set_up())]
            lines += narrator.until_choice(listed)
            self.entries.append([*lines, *(narrator.result(listed) if is_over and number == len(moves) else ())])
        return self.entries
