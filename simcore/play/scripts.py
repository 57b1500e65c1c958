"""A script gives seats their first moves by name. The loop returns to Python for each, so any game's words will do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..errors import folded

Namer = Callable[[Any, int, int], Sequence[str]]
"""(state, seat, move): list the texts that mean a legal move, the best first."""
KEPT_KEYS = 1 << 14


@lru_cache(KEPT_KEYS)
def key_of(text: str) -> str:
    """Letter case, spacing and a closing full stop do not tell moves apart."""
    return " ".join(folded(text).split()).rstrip(".")


@dataclass(frozen=True)
class Script:
    """A move is made as soon as it is legal. If the seat's next turn comes and it is not, the bot takes over."""

    moves: Mapping[int, Sequence[str]]
    """Seats are numbered from 0 here."""
    names: Namer
    begins_turn: Callable[[Any, int], bool]
    """(state, number of legal moves): tell a turn from a lesser choice, such as how to pay."""

    def answer(self, context: Any, state: Any, outcome: Any) -> None:
        """Force the seat's next move if it is listed, and otherwise leave this choice to the bot."""
        seat, legal = context.moves.seat, context.moves.items[: context.moves.count]
        own, made = self.moves[seat], outcome.forced[seat]
        wanted = key_of(own[made])
        move = next((move for move in legal if wanted in map(key_of, self.names(state, seat, move))), None)
        if move is not None:
            context.search.has_forced_move, context.search.forced_move, outcome.forced[seat] = True, move, made + 1
        if self.begins_turn(state, len(legal)) if move is None else made + 1 == len(own):
            context.scripted &= ~(1 << seat)


@dataclass
class Sighting:
    """This follows a script in one game until a seat has its first free choice, or has missed one of its moves."""

    script: Script
    seat: int
    lets_choose: bool = False
    """The game goes on for that one choice."""
    made: int = 0
    passed: list[str] = field(default_factory=list)
    """These were legal while the move that was missed was due."""
    legal: dict[int, str] = field(default_factory=dict)
    """These are the moves of the free choice, with their names."""
    state: Any = None

    @property
    def seats(self) -> set[int]:
        return {*self.script.moves, self.seat}

    def answer(self, context: Any, state: Any, outcome: Any) -> None:
        seat, own = context.moves.seat, self.script.moves.get(self.seat, ())
        if seat != self.seat:
            self.script.answer(context, state, outcome)
            return
        names = {move: self.script.names(state, seat, move)[0] for move in context.moves.items[: context.moves.count]}
        if self.made < len(own):
            self.script.answer(context, state, outcome)
            if outcome.forced[seat] > self.made:
                self.made, self.passed = self.made + 1, []
                context.scripted |= 1 << seat
            else:
                self.passed += names.values()
                context.max_moves = context.max_moves if context.scripted >> seat & 1 else context.logged
        elif len(names) > 1:
            self.legal, self.state, context.max_moves = names, state, context.logged + self.lets_choose
