"""Counter-based random streams.

A key names a stream, and `derive` names the streams below it, so no draw depends on how many were made
elsewhere. The arithmetic is modulo 2**63, where Python's integers and compiled ones agree.
"""

from .primitives import LOW_63_BITS, jit, members, wrapping_product
from .records import I64, Record

# These are the constants of SplitMix64 (Steele, Lea and Flood, 2014), less their top bit.
GOLDEN = 0x9E3779B97F4A7C15 & LOW_63_BITS
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9 & LOW_63_BITS
SECOND_MULTIPLIER = 0x94D049BB133111EB & LOW_63_BITS
FIRST_SHIFT, SECOND_SHIFT, LAST_SHIFT = 30, 27, 31
KEY_BITS, DRAW_BITS = 63, 32
"""A draw scales the top bits of a key to its range, which needs no division."""


class Stream(Record):
    key: I64
    drawn: I64


@jit
def _mix(value: int) -> int:
    value = wrapping_product(value ^ value >> FIRST_SHIFT, FIRST_MULTIPLIER)
    value = wrapping_product(value ^ value >> SECOND_SHIFT, SECOND_MULTIPLIER)
    return value ^ value >> LAST_SHIFT


@jit
def derive(key: int, number: int) -> int:
    """Return a new key, independent of those derived with other numbers."""
    return _mix(key ^ _mix(wrapping_product(number + 1, GOLDEN)))


@jit
def fold(key: int, number: int) -> int:
    """Hash a key and a number quickly. That is good for telling positions apart, but not for drawing."""
    key = wrapping_product(key, GOLDEN)
    return key ^ key >> LAST_SHIFT ^ number


@jit
def below(stream: Stream, count: int) -> int:
    """Draw the stream's next number, uniform from 0 to count - 1."""
    stream.drawn += 1
    return (derive(stream.key, stream.drawn) >> KEY_BITS - DRAW_BITS) * count >> DRAW_BITS


@jit
def top_of(key: int, pile: int) -> int:
    """Return the top item of a pile (a mask) in the shuffle that the key names, or -1 if the pile is empty.

    Each item's place depends on the key and that item alone, so adding or removing one leaves the
    order of the others as it was.
    """
    top, highest = -1, -1
    for item in members(pile):
        place = derive(key, item)
        if place > highest:
            top, highest = item, place
    return top


@jit
def nth_of(key: int, pile: int, depth: int) -> int:
    """Return the item that lies `depth` below the top in the shuffle that the key names."""
    for _ in range(depth):
        pile ^= 1 << top_of(key, pile)
    return top_of(key, pile)
