"""A bot in training draws its moves by their logits, and leaves a sample of each position that it judges."""

from ..jit.primitives import jit
from ..jit.streams import Stream
from ..model.choices import drawn_index, to_odds
from ..model.forward_model import Moves
from .records import MAX_INPUTS, MAX_MOVE_INPUTS, SAMPLED_MOVES, Sample, Workspace

TAKEN = -1.0


@jit
def add_sample(samples: list[Sample], work: Workspace, game: int, seat: int, value: float, move_count: int) -> None:
    """Record the position that was last looked at."""
    sample = samples[work.recorded]
    work.recorded += 1
    for place in range(MAX_INPUTS):
        sample.observation[place] = work.observation[place]
    sample.game, sample.seat, sample.move_count = game, seat, move_count
    sample.value, sample.standing = value, work.standing


@jit
def explore(samples: list[Sample], work: Workspace, game: int, value: float, moves: Moves, stream: Stream) -> int:
    """Draw one of the rescored moves, record the decision, and return the move."""
    total = to_odds(moves)
    drawn = kept = drawn_index(moves, stream, total)
    sample, count = samples[work.recorded], min(moves.count, SAMPLED_MOVES)
    add_sample(samples, work, game, moves.seat, value, count)
    for slot in range(count):
        for place in range(MAX_MOVE_INPUTS):
            sample.moves[slot][place] = work.moves[kept][place]
        sample.chances[slot], moves.scores[kept] = moves.scores[kept] / total, TAKEN
        for index in range(moves.count):
            kept = index if moves.scores[index] > moves.scores[kept] else kept
    return moves.items[drawn]
