"""Counter-based random streams.

A key names a stream, and `derive` names the streams below it, so no draw depends on how many were made
elsewhere. The arithmetic is modulo 2**63, where Python's integers and compiled ones agree.
"""

from .primitives import LOW_63_BITS, jit, members, wrapping_product
from .records import I64, Record

# SplitMix64's constants, less their top bit.
GOLDEN = 0x9E3779B97F4A7C15 & LOW_63_BITS
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9 & LOW_63_BITS
SECOND_MULTIPLIER = 0x94D049BB133111EB & LOW_63_BITS


class Stream(Record):
    key: I64
    drawn: I64


@jit
def _mix(value: int) -> int:
    value = wrapping_product(value ^ value >> 30, FIRST_MULTIPLIER)
    value = wrapping_product(value ^ value >> 27, SECOND_MULTIPLIER)
    return value ^ value >> 31


@jit
def derive(key: int, number: int) -> int:
    """A new key, independent of those derived with other numbers."""
    return _mix(key ^ _mix(wrapping_product(number + 1, GOLDEN)))


@jit
def fold(key: int, number: int) -> int:
    """A quick hash of a key and a number: good for telling positions apart, but not for drawing."""
    key = wrapping_product(key, GOLDEN)
    return key ^ key >> 31 ^ number


@jit
def below(stream: Stream, count: int) -> int:
    """The stream's next number, uniform from 0 to count - 1."""
    stream.drawn += 1
    return (derive(stream.key, stream.drawn) >> 31) * count >> 32


@jit
def top_of(key: int, pile: int) -> int:
    """The top item of a pile (a mask) in the shuffle that the key names; -1 if the pile is empty.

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
    """The item that lies `depth` below the top in the shuffle that the key names."""
    for _ in range(depth):
        pile ^= 1 << top_of(key, pile)
    return top_of(key, pile)
