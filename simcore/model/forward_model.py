"""A `ForwardModel` is the interface between a game's rules and the code that plays any game."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from ..jit.primitives import first_numbers, jit
from ..jit.records import F64, I8, I16, I32, I64, MAX_SEATS, Flag, Packed, Record
from .network_support import NetworkSupport
from .search_support import SearchSupport
from .strategy import MAX_RULES

MAX_MOVES = 1024


class Ending(IntEnum):
    FINISHED = 0
    UNFINISHED = 1
    """The game reached the cap on moves."""
    FAULT = 2
    """One of the fixed-size tables was full."""


class Moves(Record):
    """These are the legal moves of one decision. With none, the game is over."""

    seat: I8
    count: I32
    overflowed: Flag
    items: Annotated[list[I64], MAX_MOVES]
    scores: Annotated[list[F64], MAX_MOVES]


class Outcome(Record):
    """Every game reports this much, whatever its rules."""

    deal: I64
    shares_draws: Flag
    """If set, the bots make the same random draws in every game of the deal, so that equal lineups play alike."""
    ending: I8
    decisions: I32
    bots: Annotated[list[I8], MAX_SEATS]
    """Each seat's bot is given by its place in the study's list."""
    scores: Annotated[list[I32], MAX_SEATS]
    ranks: Annotated[list[I8], MAX_SEATS]
    """Ranks count from 1, and seats that tie share the better one. Players who lose together have no rank 1."""
    mates: Annotated[list[I8], MAX_SEATS]
    """Each is the mask of the other seats in that seat's team."""
    forced: Annotated[list[I8], MAX_SEATS]
    """Each seat has made so many moves of its opening."""
    fired: Annotated[list[Annotated[list[I16], MAX_RULES]], MAX_SEATS]
    """Each of a seat's rules has narrowed its choice so many times."""


@jit
def share_of(outcome: Outcome, seat: int) -> float:
    """Return a seat's share of the win. Teams that tie share it, and each member has the whole of its team's share."""
    teams = 0
    for other in range(MAX_SEATS):
        teams += outcome.ranks[other] == 1 and outcome.mates[other] & first_numbers(other) == 0
    return 1.0 / teams if outcome.ranks[seat] == 1 else 0.0


def win_shares(outcomes: Packed) -> NDArray[np.float64]:
    """Return `share_of` for every game and seat."""
    won: NDArray[np.bool_] = outcomes["ranks"] == 1
    is_first_of_team = outcomes["mates"] & ((1 << np.arange(MAX_SEATS, dtype=np.int8)) - 1) == 0
    return np.asarray(won / (won & is_first_of_team).sum(axis=1, keepdims=True).clip(min=1))


@jit
def offer(moves: Moves, move: int) -> None:
    count = moves.count
    if count == MAX_MOVES:
        moves.overflowed = True
    else:
        moves.items[count] = move
        moves.count = count + 1


@jit
def offer_if(moves: Moves, move: int, is_legal: bool) -> None:
    """Offer the move if it is legal. That is seldom predictable, so this takes no branch on it."""
    count = moves.count
    if count == MAX_MOVES:
        moves.overflowed |= is_legal
    else:
        moves.items[count] = move
        moves.count = count + is_legal


@dataclass(frozen=True)
class ForwardModel:
    """A game is five record classes, six kernel functions, and whatever it offers its bots."""

    name: str
    state: type[Record]
    rules: type[Record]
    """This holds every number of the game, and is read-only."""
    plan: type[Record]
    """This holds the study's seating plan, and is read-only."""
    weights: type[Record]
    """This holds what the heuristic bot has learnt, and is read-only."""
    notes: type[Record]
    """This is the heuristic bot's scratch space. It is forgotten when a game starts, and may only save work: no score
    may depend on what an earlier decision left in it."""

    set_up: Callable[[Any, Any, Any, int, int, Outcome], None]
    """(state, rules, plan, key, game, outcome): start a blank state, and note the deal and the bots."""
    advance: Callable[[Any, Any, Moves], None]
    """(state, rules, moves): run on to the next choice, and list who makes it and the legal moves. Calling it again
    lists the same moves."""
    apply: Callable[[Any, Any, int], None]
    """(state, rules, move): make one of the moves that `advance` listed."""
    conclude: Callable[[Any, Any, Outcome], None]
    """(state, rules, outcome): note the scores and ranks, or a fault."""
    determinize: Callable[[Any, int, int], None]
    """(state, seat, key): draw anew all that the seat cannot know."""
    check: Callable[[Any, Any], None]
    """(state, rules): assert the game's invariants."""
    copy_state: Callable[[Any, Any], None] | None = None
    """(target, source): copy the parts of a state that are in use. By default, all."""
    summary: type[Record] | None = None
    """This holds all that the result set needs of a final state. By default it is the state."""
    summarise: Callable[[Any, Any], None] | None = None
    """(summary, state): fill in a blank summary."""
    score_moves: Callable[[Any, Any, Any, Any, Moves], None] | None = None
    """(state, rules, weights, notes, moves): give each listed move the heuristic's score, which is a search's prior.
    The list may lack any moves that the bot's rules have taken off it."""
    score_by_student: Callable[[Any, Any, Any, Any, Any, bool, Moves], bool] | None = None
    """(state, rules, weights, notes, student, is_thorough, moves): give each listed move the score of a `Student`, or
    return False to leave that to `score_moves`."""
    forget: Callable[[Any], None] | None = None
    """(notes): drop what may not hold in another game, or for other weights, under these rules. By default, all."""
    actions: type[IntEnum] | None = None
    """A bot's rules can prefer or avoid any of these kinds of action."""
    actions_of: Callable[[Any, Any, int], int] | None = None
    """(state, rules, move): return the mask of the kinds that a move is of."""
    count_for: Callable[[Any, Any, int, int], int] | None = None
    """(state, rules, seat, count): return one of the numbers that a rule's condition can test."""
    holds: Callable[[Any, Any, int, int, int], bool] | None = None
    """(state, rules, seat, family, number): tell whether the seat holds a component."""
    involves: Callable[[Any, Any, int, int, int, int], bool] | None = None
    """(state, rules, seat, move, family, number): tell whether a listed move is about a component."""
    search_support: SearchSupport | None = None
    network_support: NetworkSupport | None = None
    branch_counts: Path | None = None
    """This file advises the compiler; see `jit/branch_counts.py`."""
    move_text: Callable[[Any, Any, Any, int, int], str] = lambda components, rules, state, seat, move: str(move)
    """(components, rules, state, seat, move): put a listed move in words. It is not compiled."""
    explain: Callable[[Any, Any, int, int, list[int], Exception], None] = lambda *_: None
    """(rules, plan, key, game, moves, error): after a compiled game has failed at the last of these moves, raise
    `EvenkeelError` if the fault is in code that the user wrote."""

    @property
    def stored(self) -> type[Record]:
        """Return the record that a batch holds for each game."""
        return self.summary or self.state
