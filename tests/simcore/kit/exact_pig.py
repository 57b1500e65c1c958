"""Two-player Pig by dynamic programming. It shares no code with the example."""

from collections import defaultdict
from functools import cache

import numpy as np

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


@cache
def optimal(goal=GOAL, sides=SIDES):
    """Value iteration (Neller and Presser, 2004). By own score, other's score and turn total: the mover's chance of
    winning, and whether to hold. Scores never fall, so the positions are solved in order of their sum."""
    wins, holds = np.ones((goal, goal, 2 * goal + sides)), np.ones((goal, goal, goal), bool)
    for both in range(2 * goal - 2, -1, -1):
        own = np.arange(max(0, both - goal + 1), min(both, goal - 1) + 1)
        other, moved = both - own, 1.0
        while moved > 1e-10:
            before = wins[own, other, 0]
            rows, busted = wins[own, other], 1 - wins[other, own, 0]
            for total in range(goal - 1 - own[0], -1, -1):
                is_open = own + total < goal
                rolled = (busted + rows[:, total + 2 : total + sides + 1].sum(axis=1)) / sides
                held = 1 - wins[other, np.minimum(own + total, goal - 1), 0] if total else 0
                rows[:, total] = np.where(is_open, np.maximum(rolled, held), 1)
                holds[own, other, total] = ~is_open | (held > rolled)
            wins[own, other] = rows
            moved = np.abs(rows[:, 0] - before).max()
    return wins, holds
