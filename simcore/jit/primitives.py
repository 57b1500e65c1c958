"""The `jit` mark, and the few operations that kernels get as single machine instructions.

This module does not import numba. A kernel function stays an ordinary Python function that works on
plain records; `compiler.py` builds its compiled twin, and `intrinsics.py` has the twins of the
primitives below.
"""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from .records import R, Record, fields_of, values_of

F = TypeVar("F", bound=Callable[..., Any])
LOW_63_BITS = (1 << 63) - 1


def jit(function: F) -> F:
    """Mark a function as kernel code. Its annotations are its one compiled signature.

    Kernel code cannot allocate or recurse, and calls other kernel functions by their bare names.
    """
    vars(function)["is_kernel"] = True
    return function


def is_kernel(value: object) -> bool:
    return getattr(value, "is_kernel", False) is True


def guard(function: Callable[..., Any]) -> None:
    """Have a kernel function check its indices and divisors in every build, and count and loop over enums."""
    vars(function)["is_guarded"] = True


def is_guarded(function: object) -> bool:
    return getattr(function, "is_guarded", False) is True


def members(mask: int) -> Iterator[int]:
    """Yield the numbers in a mask, in rising order."""
    while mask:
        yield lowest(mask)
        mask &= mask - 1


def lowest(mask: int) -> int:
    """Return the smallest number in a mask that is not empty."""
    return int(mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    """Return the largest number in a mask that is not empty."""
    return mask.bit_length() - 1


def size(mask: int) -> int:
    """Count the numbers in a mask."""
    return mask.bit_count()


def wrapping_product(left: int, right: int) -> int:
    """Return the low 63 bits of a product. A plain `*` must never overflow: the compiler assumes that it cannot."""
    return left * right & LOW_63_BITS


def clear(record: Record) -> None:
    """Set every field to zero."""
    Record.__init__(record)


def copy_into(target: R, source: R) -> None:
    """Give `target` the values of `source`."""
    copy_fields(target, source, len(fields_of(type(source))))


def copy_fields(target: R, source: R, count: int) -> None:
    """Give `target` the values of the first fields of `source`. Their count must be a constant."""
    for name in list(fields_of(type(source)))[:count]:
        setattr(target, name, getattr(source, name))


def is_same(one: R, other: R) -> bool:
    return bool(values_of(one) == values_of(other))


@jit
def bit(number: int) -> int:
    """Return the mask that holds just this number."""
    return 1 << number


@jit
def has(mask: int, number: int) -> bool:
    return mask >> number & 1 != 0


@jit
def first_numbers(count: int) -> int:
    """Return the mask of 0 to count - 1."""
    return (1 << count) - 1
