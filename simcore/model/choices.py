"""These functions choose among moves that have been scored."""

from ..jit.primitives import jit
from ..jit.streams import Stream, below
from .forward_model import Moves

MISTAKE_CHOICES = 3
"""A mistake is one of this many next-best moves."""
CHANCE_GRAIN = 1 << 30
ANY_GAP = float("inf")
SQUARINGS = 8


@jit
def odds_of(shortfall: float) -> float:
    """Approximate e to the power of minus the shortfall, by operations that are the same on every processor."""
    odds = max(0.0, 1.0 - shortfall / (1 << SQUARINGS))
    for _ in range(SQUARINGS):
        odds *= odds
    return odds


@jit
def to_odds(moves: Moves) -> float:
    """Replace each logit with its odds against the best move, and return their sum."""
    best, total = moves.scores[0], 0.0
    for index in range(moves.count):
        best = max(best, moves.scores[index])
    for index in range(moves.count):
        moves.scores[index] = odds_of(best - moves.scores[index])
        total += moves.scores[index]
    return total


@jit
def drawn_index(moves: Moves, stream: Stream, total: float) -> int:
    """Draw a move whose scores are odds, which add up to `total`."""
    left, drawn = total * below(stream, CHANCE_GRAIN) / CHANCE_GRAIN, 0
    for index in range(moves.count):
        drawn = index if left >= 0.0 and moves.scores[index] > 0.0 else drawn
        left -= moves.scores[index]
    return drawn


@jit
def drawn_move(moves: Moves, stream: Stream, temperature: float) -> int:
    """Draw a move whose scores are logits, by their softmax at this temperature."""
    for index in range(moves.count):
        moves.scores[index] /= temperature
    return moves.items[drawn_index(moves, stream, to_odds(moves))]


@jit
def _best_index(moves: Moves, stream: Stream) -> int:
    """Ties are broken at random, or low seats and sites would be favoured."""
    highest, best, ties = moves.scores[0], 0, 0
    for index in range(moves.count):
        score = moves.scores[index]
        is_higher = score > highest
        best = index if is_higher else best
        ties = (0 if is_higher else ties) + (score >= highest)
        highest = max(highest, score)
    if ties > 1:
        for _ in range(below(stream, ties)):
            best += 1
            while moves.scores[best] != highest:
                best += 1
    return best


@jit
def best_move(moves: Moves, stream: Stream) -> int:
    """Return the move with the highest score."""
    return moves.items[_best_index(moves, stream)]


@jit
def list_best(moves: Moves, stream: Stream, most: int, window: float, merges_ties: bool, listed: Moves) -> None:
    """List `best_move`, and after it the next best in order, as far as `window` below its score."""
    first = _best_index(moves, stream)
    listed.count, listed.items[0], listed.scores[0] = 1, moves.items[first], moves.scores[first]
    for step in range(first + 1, first + moves.count):
        index = step if step < moves.count else step - moves.count
        score, place = moves.scores[index], listed.count
        if not listed.scores[0] - score <= window:
            continue
        while place > 1 and listed.scores[place - 1] < score:
            place -= 1
        if place >= most or (merges_ties and listed.scores[place - 1] == score):
            continue
        listed.count = min(listed.count + 1, most)
        for later in range(listed.count - 1, place, -1):
            listed.items[later], listed.scores[later] = listed.items[later - 1], listed.scores[later - 1]
        listed.items[place], listed.scores[place] = moves.items[index], score


@jit
def makes_mistake(stream: Stream, rate: float) -> bool:
    """Draw whether this decision is a mistake. A bot that makes none draws nothing."""
    return rate > 0.0 and below(stream, CHANCE_GRAIN) < rate * CHANCE_GRAIN


@jit
def foresees_mistake(stream: Stream, rate: float) -> bool:
    """Tell what `makes_mistake` will draw next."""
    drawn = stream.drawn
    is_mistake, stream.drawn = makes_mistake(stream, rate), drawn
    return is_mistake


@jit
def mistaken_move(moves: Moves, stream: Stream, listed: Moves) -> int:
    """Return one of the best few moves that score below the best, or any move if all score the same."""
    list_best(moves, stream, MISTAKE_CHOICES + 1, ANY_GAP, True, listed)
    return listed.items[1 + below(stream, listed.count - 1) if listed.count > 1 else 0]
