"""The arithmetic of a network, in integers, so that it gives the same result on every processor.

A number is held in 16 bits as a multiple of 1/64, and a weight as a multiple of 1/4096. Sums wrap at 32 bits.
`vector_intrinsics.py` has the compiled twins, which use the processor's vector instructions.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .records import Record, values_of

NUMBER_BITS, WEIGHT_BITS = 6, 12
NUMBER_SCALE, WEIGHT_SCALE = 1 << NUMBER_BITS, 1 << WEIGHT_BITS
LARGEST = (1 << 15) - 1
RECTIFIED, LINEAR = 0, -LARGEST
"""These are the floors of the two kinds of layer."""
PAIR = 2
"""A layer's weights are laid out by pair of inputs, then by output, then by the input within the pair."""


def _flat(values: Any) -> Iterator[float]:
    for value in values:
        if isinstance(value, float):
            yield value
        else:
            yield from _flat(value)


def quantise(target: list[int], source: Record) -> None:
    """Write a record of floats, in order, to the start of `target`. Each is cut to a multiple of 1/64 that fits."""
    scaled = np.array(list(_flat(values_of(source)))) * NUMBER_SCALE
    target[: len(scaled)] = np.fmin(np.fmax(scaled, -LARGEST), LARGEST).astype(np.int16).tolist()


def put(target: list[int], start: int, counts: tuple[int, ...]) -> None:
    """Write whole numbers to `target` from this place on. Each wraps at 16 bits."""
    for place, count in enumerate(np.array(counts, np.int64).astype(np.int16).tolist(), start):
        target[place] = count


def _apply(target: list[int], offsets: list[int], weights: list[int], inputs: list[int], floor: int, bits: int) -> None:
    by_pair, pairs = np.reshape(weights, (-1, len(target), PAIR)), np.reshape(inputs, (-1, PAIR))
    used = pairs.any(axis=1)
    sums = np.einsum("pok,pk->o", by_pair[used], pairs[used], dtype=np.int64) + (1 << bits - 1)
    put(target, 0, np.clip((sums.astype(np.int32) >> bits) + offsets, floor, LARGEST))


def apply_layer(target: list[int], offsets: list[int], weights: list[int], inputs: list[int], floor: int) -> None:
    """Set `target` to the offsets plus the weighted sums of the inputs, or to `floor` where that is more."""
    _apply(target, offsets, weights, inputs, floor, WEIGHT_BITS)


def apply_to_counts(target: list[int], offsets: list[int], weights: list[int], counts: list[int], floor: int) -> None:
    """Do as `apply_layer` does, for inputs that are whole numbers and not multiples of 1/64."""
    _apply(target, offsets, weights, counts, floor, WEIGHT_BITS - NUMBER_BITS)


def dot(left: list[int], right: list[int]) -> int:
    return int(np.dot(np.array(left, np.int64), np.array(right, np.int64)).astype(np.int32))
