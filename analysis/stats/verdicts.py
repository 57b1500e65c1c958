"""Every verdict that Evenkeel gives, and the rules that give them."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .intervals import Estimates, Floats
from .sums import ClusterSums


class Words(NamedTuple):
    """The verdicts for an interval that lies above the band, below it and within it."""

    above: str
    below: str
    within: str


UNDECIDED = "undecided"
ASSOCIATION = "association"
"""It stands in place of a verdict on what players chose or achieved."""
DEPENDS_ON_SKILL = "depends on skill"
"""It stands in place of a verdict on which `expert` and the study's own bot disagree."""
NEW, GONE = "new", "gone"
"""They stand in place of a verdict on a change in something that only one side has."""
# The words differ from table to table because users' programs read them from its `verdict` column.
TOO_STRONG, TOO_WEAK, BALANCED = WIN_RATE = Words("too strong", "too weak", "balanced")
TOO_EASY, TOO_HARD, ON_TARGET = DIFFICULTY = Words("too easy", "too hard", "on target")
OUTSIDE_BAND, WITHIN_BAND = (TOO_STRONG, TOO_WEAK, TOO_EASY, TOO_HARD), (BALANCED, ON_TARGET)
STRONGER, WEAKER, LITTLE_CHANGE = RATE_CHANGE = Words("stronger", "weaker", "little change")
UP, DOWN, NO_CLEAR_CHANGE = MEAN_CHANGE = Words("up", "down", "no clear change")
BALANCE_CHANGE = Words("less balanced", "more balanced", NO_CLEAR_CHANGE)
HIGHER, LOWER, SMALL = GAP = Words("higher", "lower", "small")
FAVOURS, HURTS, NO_MATTER = TILE_EFFECT = Words("favours", "hurts", "no matter")
SELDOM_CHOSEN = "seldom chosen"
HELPS, _, _ = CARD_VALUE = Words("helps", HURTS, "little effect")
TOO_CHEAP, TOO_DEAR, _ = CARD_PRICE = Words("too cheap", "too dear", "fair price")


class Gap(NamedTuple):
    """Says how far something is from fair, in the finding's direction."""

    size: float
    reach: float
    """It is half the width of the 95% interval."""

    def exceeds(self, other: "Gap", by: float = 0) -> bool:
        """Say whether this gap is significantly the larger, and by its estimate at least `by` larger."""
        return self.size - other.size > max(by, math.hypot(self.reach, other.reach))

    def is_gone_in(self, other: "Gap", band: float) -> bool:
        """Say whether another bot's gap is within the band, or the other way, and surely less than this one."""
        return other.size < band and self.exceeds(other)

    @property
    def is_sure(self) -> bool:
        return self.size > self.reach


def band_verdicts(
    low: Floats, high: Floats, centre: Floats | float, band: float, words: Words = WIN_RATE
) -> NDArray[Any]:
    """Where each interval lies against the band either side of the centre. Across its edge, it is undecided."""
    inside = (low >= centre - band) & (high <= centre + band)
    return np.select([low > centre + band, high < centre - band, inside], words, UNDECIDED)


def verdicts(
    sums: ClusterSums, fair: float, band: float, comparisons: int = 0, words: Words = WIN_RATE
) -> NDArray[Any]:
    """The verdict on each win rate, once widened for their number, or for `comparisons` if that is more."""
    return band_verdicts(*sums.interval(max(comparisons, len(sums.n))), fair, band, words)


def direction_verdicts(low: Any, high: Any, words: Words) -> NDArray[Any]:
    """Whether each change is surely above zero or surely below it."""
    return np.select([low > 0, high < 0], [words.above, words.below], words.within)


def change_verdicts(changes: Estimates, band: float) -> NDArray[Any]:
    """A change in a win rate counts if it is surely there, and not surely within the band."""
    low, high = changes.interval(len(changes.values))
    direction = direction_verdicts(low, high, RATE_CHANGE._replace(within=UNDECIDED))
    return np.where((low >= -band) & (high <= band), LITTLE_CHANGE, direction)
