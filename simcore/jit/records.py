"""Fixed-size records, declared once as annotated classes.

A record has two forms. The plain form is a Python object that refuses what compiled code would get
wrong silently: a value too large for its field, or an index out of range. The packed form is a numpy
structured record with the same fields, which is what compiled code receives.
"""

import typing
from collections.abc import Callable
from dataclasses import dataclass
from dataclasses import field as attribute
from enum import EnumMeta
from functools import cache, cached_property
from typing import Annotated, Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

# All signed: numba turns arithmetic that mixes signed and unsigned integers into floats.
I8 = Annotated[int, "i1"]
I16 = Annotated[int, "i2"]
I32 = Annotated[int, "i4"]
I64 = Annotated[int, "i8"]
F64 = Annotated[float, "f8"]
Flag = Annotated[bool, "?"]
Mask = I64
"""A mask is a set of the numbers 0 to 62, with one bit for each."""

CACHE_LINE = 64
MAX_SEATS = 6
"""An array with an item for each seat has this length, whatever the number of players."""

Packed: TypeAlias = NDArray[np.void]
"""Compiled code receives its records in numpy arrays of this type."""


class Record:
    """Every record is a subclass of this. Its fields start at zero.

    An array field is `Annotated[list[ITEM], LENGTH]`, where the length is a number or an enum.
    """

    def __init__(self, **values: Any) -> None:
        fields, own = fields_of(type(self)), vars(self)
        own.update(_zeros_of(type(self)))
        for name in _compounds_of(type(self)):
            if name not in values:
                own[name] = fields[name].blank()
        for name, value in values.items():
            own[name] = fields[name].admit(value)

    # Hidden from mypy, which would otherwise accept a store to any misspelt field.
    if not typing.TYPE_CHECKING:

        def __setattr__(self, name, value):
            vars(self)[name] = fields_of(type(self))[name].admit(value)


R = TypeVar("R", bound=Record)
T = TypeVar("T")


@dataclass(frozen=True)
class Number:
    """A numeric field has a Python type for its plain form, and a numpy type for its packed form."""

    kind: type
    dtype: np.dtype[Any]
    marks: tuple[Any, ...] = attribute(default=(), compare=False)
    """These are whatever else the field's annotation holds. The kit reads them."""

    @cached_property
    def _limit(self) -> int:
        return 1 << (8 * self.dtype.itemsize - 1)

    def blank(self) -> Any:
        return self.kind()

    def admit(self, value: Any) -> Any:
        held = self.kind(value)
        if self.kind is int and (held != value or not -self._limit <= held < self._limit):
            raise OverflowError(f"{value} does not fit a field of type {self.dtype}")
        return held


@dataclass(frozen=True)
class Array:
    """An array field has a fixed length. `keys` is the enum that indexes it, if one does."""

    item: "Layout"
    length: int
    keys: Any = None
    marks: tuple[Any, ...] = attribute(default=(), compare=False)

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype((self.item.dtype.base, (self.length, *self.item.dtype.shape)))

    def blank(self) -> "Row":
        return Row(self.item, self._blanks(self.length))

    def _blanks(self, count: int) -> list[Any]:
        item = self.item
        return [item.blank()] * count if type(item) is Number else [item.blank() for _ in range(count)]

    def admit(self, values: Any) -> "Row":
        """Take up to `length` values; the rest of the array is blank."""
        is_checked = type(values) is Row and values.item is self.item and type(self.item) is Number
        items = values if is_checked else [self.item.admit(value) for value in values]
        if len(items) > self.length:
            raise IndexError(f"{len(items)} values do not fit an array of {self.length}")
        return Row(self.item, items + self._blanks(self.length - len(items)))


@dataclass(frozen=True)
class Nested:
    """A field may itself be a record, which is held by value."""

    record: type[Record]
    marks: tuple[Any, ...] = attribute(default=(), compare=False)

    @property
    def dtype(self) -> np.dtype[Any]:
        return dtype_of(self.record)

    def blank(self) -> Record:
        return self.record()

    def admit(self, value: Any) -> Record:
        """Store by value, as compiled code does. `value` may be plain or packed."""
        if type(value) is self.record:  # its numbers were checked when they were stored
            copy: Record = object.__new__(self.record)
            layouts = fields_of(self.record)
            vars(copy).update(vars(value))
            for name in _compounds_of(self.record):
                vars(copy)[name] = layouts[name].admit(getattr(value, name))
            return copy
        fields = value if isinstance(value, np.void) else vars(value)
        return self.record(**{name: fields[name] for name in fields_of(self.record)})


Layout: TypeAlias = Number | Array | Nested


class Row(list[Any]):
    """The plain form of an array field refuses a negative index, and an item that does not fit."""

    __slots__ = ("item",)

    def __init__(self, item: Layout, values: list[Any]) -> None:
        self += values
        self.item = item

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice) and index < 0:
            raise IndexError(f"negative index {index}")
        return list.__getitem__(self, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        if index < 0:
            raise IndexError(f"negative index {index}")
        list.__setitem__(self, index, self.item.admit(value))


def _once_a_class(function: Callable[[type[Record]], T]) -> Callable[[type[Record]], T]:
    """Apply `functools.cache`, whose own type hints refuse a class as the argument."""
    return typing.cast(Callable[[type[Record]], T], cache(function))


def _layout_of(hint: Any) -> Layout:
    kind, *marks = typing.get_args(hint) if typing.get_origin(hint) is Annotated else [hint]
    if isinstance(kind, EnumMeta):
        return _layout_of(Annotated[I32, kind, *marks])
    if kind in (int, float, bool) and marks and isinstance(marks[0], str):
        return Number(kind, np.dtype(marks[0]), tuple(marks[1:]))
    if typing.get_origin(kind) is not list or not marks:
        return Nested(kind, tuple(marks))
    item, (length, *marks) = _layout_of(typing.get_args(kind)[0]), marks
    keys = length if isinstance(length, EnumMeta) else None
    return Array(item, len(keys) if keys else length, keys, tuple(marks))


@_once_a_class
def fields_of(record: type[Record]) -> dict[str, Layout]:
    """Return the layout of each field of a record class, in order."""
    hints = typing.get_type_hints(record, include_extras=True)
    return {name: _layout_of(hint) for name, hint in hints.items()}


@_once_a_class
def _zeros_of(record: type[Record]) -> dict[str, Any]:
    """Return every field in order, with the numbers blank and None for the others."""
    return {name: field.blank() if isinstance(field, Number) else None for name, field in fields_of(record).items()}


@_once_a_class
def _compounds_of(record: type[Record]) -> list[str]:
    """List the fields that are arrays or records, of which each record needs its own."""
    return [name for name, field in fields_of(record).items() if not isinstance(field, Number)]


@_once_a_class
def dtype_of(record: type[Record]) -> np.dtype[np.void]:
    """Return the numpy type of a record's packed form."""
    return np.dtype([(name, field.dtype) for name, field in fields_of(record).items()], align=True)


def values_of(value: Any) -> Any:
    """Return a plain record as nested tuples and lists, which is the form in which to compare two."""
    if isinstance(value, Record):
        values = dict(vars(value))
        for name in _compounds_of(type(value)):
            values[name] = values_of(values[name])
        return tuple(values.values())
    if type(value) is Row and type(value.item) is Number:
        return value.copy()
    return [values_of(item) for item in value] if isinstance(value, list) else value


def pack(*records: Record) -> Packed:
    """Return an array that holds the packed form of each plain record."""
    return np.array([values_of(record) for record in records], dtype_of(type(records[0])))


def unpack(record: type[R], packed: np.void) -> R:
    """Return the plain form of a packed record."""
    return typing.cast(R, Nested(record).admit(packed))


class View:
    """This reads and writes a packed record, or an array in one, as if it were plain. It copies nothing."""

    __slots__ = ("_packed",)
    _packed: Any

    def __init__(self, packed: Any) -> None:
        object.__setattr__(self, "_packed", packed)

    def __getitem__(self, key: Any) -> Any:
        part = self._packed[key]
        if part.dtype.names or (part.ndim and not isinstance(key, slice)):
            return View(part)
        return part.tolist()

    def __setitem__(self, key: Any, value: Any) -> None:
        self._packed[key] = value

    def __len__(self) -> int:
        return len(self._packed)

    __getattr__, __setattr__ = __getitem__, __setitem__


def blanks(record: type[Record], count: int) -> Packed:
    """Return an array of packed records, all zero. It starts on a cache line, where vectors load fastest."""
    length = count * dtype_of(record).itemsize
    if not length:
        return np.zeros(count, dtype_of(record))
    space = np.zeros(length + CACHE_LINE, np.uint8)
    return space[-space.ctypes.data % CACHE_LINE :][:length].view(dtype_of(record))


def concatenated(parts: list[Packed]) -> Packed:
    """Join arrays of one record class as bytes, which is many times faster than numpy's copy field by field."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)
