"""A search keeps all its state in records, so that the loop can leave it between any two simulations."""

from typing import Annotated

from ..jit.records import F64, I8, I16, I32, I64, MAX_SEATS, Flag, Record
from ..jit.streams import Stream
from ..model.forward_model import MAX_MOVES, Moves, Outcome
from ..model.search_support import Features, SearchConfig

MAX_DEPTH = 64
"""The tree is at most this deep, counted in decisions that have more than one candidate."""


class Candidate(Record):
    """A candidate is one of the moves at the root between which the search chooses."""

    move: I64
    prior_gap: F64
    """Its prior score is this far below the best."""
    total: F64
    """This is the sum of its values in the worlds that are complete."""
    latest: F64
    estimate: F64


class Node(Record):
    """A node of the tree is a move after a history. Its total is of the values to the seat that made the move."""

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
    """A simulation is evaluated when the game's clock comes to this. With 0 it is played out."""
    slots: I32
    """This much of the hash table of nodes is in use. It is a power of two."""

    # Sequential halving
    candidate_count: I16
    survivors: I16
    candidates: Annotated[list[Candidate], MAX_MOVES]
    worlds: I32
    """Every survivor has been tried in this many guesses at all that is hidden."""
    current: I16
    """This is the place in `candidates` of the one that is being tried."""
    simulations_done: I32
    residual_squares: F64
    residual_df: I32
    """These two estimate the noise that is left in the values once moves and worlds are accounted for."""

    # The simulation
    needs_simulation: Flag
    """The loop must start a simulation before it makes another move."""
    has_forced_move: Flag
    forced_move: I64
    """If `has_forced_move`, the loop makes this move next, in the simulation or the game, and asks no bot."""
    steps: I32
    mover: I8
    turns: I16
    """The move has passed from one seat to another this many times, and lastly to `mover`."""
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
