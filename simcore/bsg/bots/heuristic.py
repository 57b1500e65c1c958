"""The heuristic bot: give each legal move a worth in influence."""

from ...kernel.machine import Moves
from ...kernel.primitives import jit
from ..moves import Move, parts_of
from ..rules import Rules
from ..state import State
from .notes import Notes
from .weights import Weights


@jit
def score_moves(state: State, rules: Rules, weights: Weights, notes: Notes, moves: Moves) -> None:
    for index in range(moves.count):
        kind = parts_of(moves.items[index])[0]
        moves.scores[index] = 0.0
        if kind == Move.CHALLENGE:
            moves.scores[index] = weights.challenge
        elif kind == Move.PLAY or kind == Move.RESOLVE or kind == Move.SUPPLY or kind == Move.KEEP:
            moves.scores[index] = weights.play
        elif kind == Move.USE or kind == Move.SHED or kind == Move.RAISE:
            moves.scores[index] = -weights.play
