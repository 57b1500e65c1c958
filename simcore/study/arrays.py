"""Turns a kernel's numbers and masks into Arrow columns of names."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

MASK_BITS = 64


def named(numbers: NDArray[Any], names: Mapping[int, str]) -> Any:
    """The name of each number; null for a number that has none."""
    places = np.full(max([*names, numbers.max(initial=0)]) + 2, -1, np.int32)  # the spare last one is for -1
    places[list(names)] = np.arange(len(names))
    indices = places[numbers]
    return pa.DictionaryArray.from_arrays(masked(indices, indices >= 0), pa.array(list(names.values()), pa.string()))


def masked(values: NDArray[Any], present: NDArray[np.bool_]) -> Any:
    """The values, null where they are not present."""
    return pa.array(np.ascontiguousarray(values), mask=None if present.all() else ~present)


def bits_of(masks: NDArray[Any], width: int = MASK_BITS) -> NDArray[np.bool_]:
    """Each mask as a last axis of `width` flags."""
    octets = np.ascontiguousarray(masks, "<i8")[..., np.newaxis].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=width, bitorder="little").view(np.bool_)


def lists_of(values: Any, lengths: NDArray[Any]) -> Any:
    """Consecutive runs of the values, of these lengths."""
    return pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32), values)


def leading(rows: NDArray[Any], lengths: NDArray[Any]) -> Any:
    """The first so many values of each row, as lists."""
    kept = np.arange(rows.shape[1]) < lengths[:, np.newaxis]
    return lists_of(rows[kept], kept.sum(axis=1))


def name_lists(flags: NDArray[np.bool_], names: Mapping[int, str]) -> Any:
    """For each row of flags, the list of the names of those that are set."""
    rows, width = flags.shape
    places = np.flatnonzero(flags)
    offsets = np.searchsorted(places, np.arange(rows + 1) * width).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, named(places % width, names))
