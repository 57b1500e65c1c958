"""The state of one search."""

from typing import Annotated

from ..jit.records import F64, I8, I16, I32, I64, MAX_SEATS, Flag, Record
from ..jit.streams import Stream
from ..model.forward_model import MAX_MOVES, Moves, Outcome
from ..model.search_support import Features, SearchConfig

MAX_DEPTH = 64
"""Of the tree, in decisions that have more than one candidate."""


class Candidate(Record):
    """One of the moves between which the search chooses."""

    move: I64
    gap: F64
    """How far its prior score is below the best."""
    total: F64
    """Of its values in the worlds that are complete."""
    latest: F64
    estimate: F64


class Node(Record):
    """A move after a history, in a hash table. The total is of the values to the seat that made it."""

    key: I64
    visits: I32
    total: F64


class Search(Record):
    # The decision
    in_simulation: Flag
    seat: I8
    bot: I8
    config: SearchConfig
    key: I64
    horizon: I32
    """The clock at which a position is evaluated, or 0."""
    slots: I32
    """How much of the table of nodes is in use: a power of two."""

    # The race between its candidates
    candidate_count: I16
    survivors: I16
    candidates: Annotated[list[Candidate], MAX_MOVES]
    worlds: I32
    """The guesses at all that is hidden in which every running candidate has been tried."""
    place: I16
    """Of the candidate that is being tried."""
    simulations_done: I32
    squares: F64
    freedom: I32
    """The residuals of the values, when moves and worlds are accounted for, have this sum of squares and freedom."""

    # The simulation
    needs_simulation: Flag
    """One is to start."""
    has_forced_move: Flag
    forced_move: I64
    """The next move, in the simulation or in the game, if that is settled."""
    steps: I32
    stream: Stream
    in_tree: Flag
    history: I64
    depth: I8
    path: Annotated[list[I32], MAX_DEPTH]
    movers: Annotated[list[I8], MAX_DEPTH]
    values: Annotated[list[F64], MAX_SEATS]

    # Scratch space
    shortlist: Moves
    strengths: Annotated[list[F64], MAX_SEATS]
    features: Features
    outcome: Outcome
