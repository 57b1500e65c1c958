"""Sets too wide for one mask: two masks for each seat.

A number is `seat * SEAT_SPAN + index`, where the index is not 63 or 127. `intrinsics.py` has the
compiled twins of the two iterators.
"""

from collections.abc import Iterator
from typing import Annotated

from .primitives import jit, members, size
from .records import MAX_SEATS, Mask, Record

WORD_BITS = 6
WORD_SPAN = 1 << WORD_BITS
SEAT_WORDS = 2
SEAT_BITS = WORD_BITS + 1
SEAT_SPAN = 1 << SEAT_BITS
WORDS = SEAT_WORDS * MAX_SEATS


class WideSet(Record):
    words: Annotated[list[Mask], WORDS]


def _each(numbers: WideSet, start: int, stop: int) -> Iterator[int]:
    for word in range(start, stop):
        for place in members(numbers.words[word]):
            yield word * WORD_SPAN + place


def each(numbers: WideSet) -> Iterator[int]:
    """Yield the numbers in rising order. A loop may remove the number that it has reached, but must add none."""
    return _each(numbers, 0, WORDS)


def each_of(numbers: WideSet, seat: int) -> Iterator[int]:
    """Yield one seat's numbers in rising order."""
    return _each(numbers, seat * SEAT_WORDS, (seat + 1) * SEAT_WORDS)


@jit
def include(numbers: WideSet, number: int) -> None:
    numbers.words[number >> WORD_BITS] |= 1 << (number & WORD_SPAN - 1)


@jit
def set_member(numbers: WideSet, number: int, is_in: bool) -> None:
    """Include or exclude a number, without a branch."""
    word, place = number >> WORD_BITS, number & WORD_SPAN - 1
    numbers.words[word] = numbers.words[word] & ~(1 << place) | is_in << place


@jit
def exclude(numbers: WideSet, number: int) -> None:
    numbers.words[number >> WORD_BITS] &= ~(1 << (number & WORD_SPAN - 1))


@jit
def contains(numbers: WideSet, number: int) -> bool:
    return numbers.words[number >> WORD_BITS] >> (number & WORD_SPAN - 1) & 1 != 0


@jit
def count_of(numbers: WideSet, seat: int) -> int:
    return size(numbers.words[seat * SEAT_WORDS]) + size(numbers.words[seat * SEAT_WORDS + 1])


@jit
def count_all(numbers: WideSet) -> int:
    total = 0
    for word in range(WORDS):
        total += size(numbers.words[word])
    return total
