"""A network's weights, the space in which it is worked out, and the samples that it learns from.

The observation gives the hidden layer. From that come the position's value, and a context and a gate for its moves.
A move's logit is its own layer, offset by the context, times the gate; to that is added the heuristic's opinion.
"""

from typing import Annotated

from ..jit.records import F64, I8, I16, I32, Record
from ..model.forward_model import MAX_MOVES

MAX_INPUTS = 512
MAX_MOVE_INPUTS = 128
HIDDEN = 128
NARROW = 64
SAMPLED_MOVES = 6
"""A sample holds the move that was made, and the likeliest of the others."""
GAME_OVER = -1

Inputs = Annotated[list[I16], MAX_INPUTS]
MoveInputs = Annotated[list[I16], MAX_MOVE_INPUTS]
Hidden = Annotated[list[I16], HIDDEN]
Narrow = Annotated[list[I16], NARROW]
FromHidden = Annotated[list[I16], HIDDEN * NARROW]


class Network(Record):
    hidden_weights: Annotated[list[I16], MAX_INPUTS * HIDDEN]
    context_weights: FromHidden
    gate_weights: FromHidden
    critic_weights: FromHidden
    move_weights: Annotated[list[I16], MAX_MOVE_INPUTS * NARROW]
    hidden_bias: Hidden
    context_bias: Narrow
    gate_bias: Narrow
    critic_bias: Narrow
    value_weights: Narrow
    value_bias: Annotated[list[I16], 1]
    prior_weights: Annotated[list[I16], 1]


class Workspace(Record):
    observation: Inputs
    hidden: Hidden
    context: Narrow
    gate: Narrow
    critic: Narrow
    move: Narrow
    moves: Annotated[list[MoveInputs], MAX_MOVES]
    standing: F64
    """This is the part of the value that the seat's present lead accounts for."""
    recorded: I32


class Sample(Record):
    """This is a position as one seat saw it, in a game that is played for training."""

    observation: Inputs
    moves: Annotated[list[MoveInputs], SAMPLED_MOVES]
    """The first is the move that was made."""
    chances: Annotated[list[F64], SAMPLED_MOVES]
    value: F64
    """This is the network's estimate of the seat's reward, or at the end the reward itself."""
    standing: F64
    """At the end, this is the seat's lead in points."""
    game: I32
    seat: I8
    move_count: I8
    """It is 0 just after the seat's turn, and `GAME_OVER` at the end."""
