"""Two-player Pig by dynamic programming. It shares no code with the example."""

from collections import defaultdict
from functools import cache

GOAL, SIDES = 100, 6


@cache
def turn_ends(target):
    """The chance of each total that a player banks who holds at this target. A bust banks 0."""
    reached, ends = defaultdict(float, {0: 1.0}), defaultdict(float)
    for total in range(target):
        ends[0] += reached[total] / SIDES
        for roll in range(2, SIDES + 1):
            (ends if total + roll >= target else reached)[total + roll] += reached[total] / SIDES
    return dict(ends)


@cache
def mover_wins(own, other, own_hold=20, other_hold=20):
    """The chance of whoever starts a turn. Two busts bring the same position back, which leaves a linear equation."""

    def turn(own, other, own_hold, other_hold):
        ends = turn_ends(min(own_hold, GOAL - own))
        scoring = (
            chance * (1 if own + total >= GOAL else 1 - mover_wins(other, own + total, other_hold, own_hold))
            for total, chance in ends.items()
            if total
        )
        return sum(scoring), ends[0]

    (scores, busts), (rival_scores, rival_busts) = (
        turn(own, other, own_hold, other_hold),
        turn(other, own, other_hold, own_hold),
    )
    return (scores + busts * (1 - rival_scores - rival_busts)) / (1 - busts * rival_busts)
