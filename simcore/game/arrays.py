"""Turns a kernel's numbers and masks into Arrow columns of names.

They are made from buffers, as `pa.array` would import pandas, which takes longer than a short run's games.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

MASK_BITS = 64
KEPT_NAME_LISTS = 256


def _bitmap(flags: NDArray[np.bool_]) -> Any:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))


def masked(values: NDArray[Any], present: NDArray[np.bool_] | None = None) -> Any:
    """Make an Arrow column of numbers or flags, null where they are not present."""
    content = _bitmap(values) if values.dtype == np.bool_ else pa.py_buffer(np.ascontiguousarray(values))
    validity = None if present is None or present.all() else _bitmap(present)
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [validity, content])


def table_of(columns: Mapping[str, Any]) -> Any:
    arrays = [masked(values) if isinstance(values, np.ndarray) else values for values in columns.values()]
    return pa.Table.from_arrays(arrays, names=list(columns))


def _offsets(lengths: Any) -> NDArray[np.int32]:
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


@lru_cache(KEPT_NAME_LISTS)
def _dictionary(numbers: tuple[int, ...], names: tuple[str, ...]) -> tuple[NDArray[np.int32], Any]:
    places = np.full(max(numbers, default=0) + 2, -1, np.int32)
    places[list(numbers)] = np.arange(len(numbers))
    texts = [name.encode() for name in names]
    buffers = [None, pa.py_buffer(_offsets([len(text) for text in texts])), pa.py_buffer(b"".join(texts))]
    return places, pa.Array.from_buffers(pa.string(), len(texts), buffers)


def named(numbers: NDArray[Any], names: Mapping[int, str]) -> Any:
    """Look up the name of each number. It is null for -1, and for a number that has none."""
    places, texts = _dictionary(tuple(names), tuple(names.values()))
    indices = places.take(np.minimum(numbers, len(places) - 1, dtype=np.intp))
    return pa.DictionaryArray.from_arrays(masked(indices, indices >= 0), texts, safe=False)


def bits_of(masks: NDArray[Any], width: int = MASK_BITS) -> NDArray[np.bool_]:
    octets = np.ascontiguousarray(masks, "<i8")[..., np.newaxis].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=width, bitorder="little").view(np.bool_)


def lists_of(values: Any, lengths: NDArray[Any]) -> Any:
    return pa.ListArray.from_arrays(masked(_offsets(lengths)), values)


def leading(rows: NDArray[Any], lengths: NDArray[Any]) -> Any:
    """Make a list of the first so many values of each row."""
    lengths = lengths.clip(0, rows.shape[1])
    return lists_of(masked(rows[np.arange(rows.shape[1]) < lengths[:, np.newaxis]]), lengths)


def name_lists(flags: NDArray[np.bool_], names: Mapping[int, str]) -> Any:
    """For each row of flags, list the names of those that are set."""
    rows, width = flags.shape
    places = np.flatnonzero(flags)
    offsets = np.searchsorted(places, np.arange(rows + 1) * width).astype(np.int32)
    return pa.ListArray.from_arrays(masked(offsets), named(places % width, names))
