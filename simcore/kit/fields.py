"""The marks that an author puts in the state's annotations, and the state as a flat list of its numbers and piles."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, EnumMeta, IntEnum
from itertools import product
from typing import Annotated, Any, TypeVar

from ..jit.records import I32, MAX_SEATS, Array, Layout, Nested, Number, Record, fields_of
from .piles import Pile

T = TypeVar("T")


def enum_of(name: str, members: Sequence[str]) -> Any:
    make: Any = IntEnum
    return make(name, members, start=0)


def keys_for(table: str, ids: Iterable[str]) -> Any:
    """Return the enum that numbers a table's components. Its members are the ids in capitals."""
    ids = list(ids)
    keys = enum_of(table, [key.upper() for key in ids])
    keys.ids = ids
    return keys


def ids_of(keys: Any) -> list[str]:
    return getattr(keys, "ids", None) or [member.name.lower() for member in keys]


SEATS = keys_for("seats", (str(seat + 1) for seat in range(MAX_SEATS)))
Seat = Annotated[I32, SEATS]
BySeat = Annotated[list[T], SEATS]


class SeenBy(Enum):
    """This says who may see a field. Its owner is the seat at its place in a `BySeat`."""

    ALL = "all"
    OWNER = "owner"
    OTHERS = "others"
    NOBODY = "nobody"


@dataclass(frozen=True)
class Says:
    """A replay tells a change of the field in this sentence, or not at all if it is empty."""

    sentence: str


@dataclass(frozen=True)
class Field:
    """A field is a number or a pile, or one for each place in the arrays that lie on the way to it."""

    steps: tuple[str | Array, ...]
    layout: Number | Nested
    marks: tuple[Any, ...]
    """Its own come first, and then those of what holds it."""

    @property
    def path(self) -> list[str]:
        return [step for step in self.steps if isinstance(step, str)]

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def axes(self) -> list[Array]:
        return [step for step in self.steps if isinstance(step, Array)]

    @property
    def owner_axis(self) -> int | None:
        return next((place for place, axis in enumerate(self.axes) if axis.keys is SEATS), None)

    @property
    def is_pile(self) -> bool:
        return isinstance(self.layout, Nested)

    @property
    def keys(self) -> Any:
        """Return the enum of the things that it holds, or None for a plain number."""
        return next((mark for mark in self.layout.marks if isinstance(mark, EnumMeta)), None)

    @property
    def seen_by(self) -> SeenBy:
        return next((mark for mark in self.marks if isinstance(mark, SeenBy)), SeenBy.ALL)

    @property
    def says(self) -> str | None:
        return next((mark.sentence for mark in self.marks if isinstance(mark, Says)), None)

    def lengths(self, players: int) -> list[int]:
        return [players if axis.keys is SEATS else axis.length for axis in self.axes]

    def places(self, players: int) -> Iterator[tuple[int, ...]]:
        return product(*map(range, self.lengths(players)))

    def owner(self, place: Sequence[int]) -> int | None:
        return None if self.owner_axis is None else place[self.owner_axis]

    def viewers(self, place: Sequence[int]) -> int:
        """Return the mask of the seats that may see it."""
        everybody, owner = (1 << MAX_SEATS) - 1, 1 << (self.owner(place) or 0)
        return {SeenBy.ALL: everybody, SeenBy.OWNER: owner, SeenBy.OTHERS: everybody ^ owner}.get(self.seen_by, 0)

    def value(self, record: Any, place: Sequence[int]) -> Any:
        indices = iter(place)
        for step in self.steps:
            record = getattr(record, step) if isinstance(step, str) else record[next(indices)]
        return record

    def source(self, record: str, place: Iterable[object]) -> str:
        """Write the code that `value` runs."""
        indices = iter(place)
        return record + "".join(f".{step}" if isinstance(step, str) else f"[{next(indices)}]" for step in self.steps)


def _walk(layout: Layout, steps: tuple[str | Array, ...], marks: tuple[Any, ...]) -> Iterator[Field]:
    marks = (*layout.marks, *marks)
    if isinstance(layout, Array):
        yield from _walk(layout.item, (*steps, layout), marks)
    elif isinstance(layout, Nested) and layout.record is not Pile:
        for name, inner in fields_of(layout.record).items():
            yield from _walk(inner, (*steps, name), marks)
    else:
        yield Field(steps, layout, marks)


def fields_in(record: type[Record]) -> list[Field]:
    return list(_walk(Nested(record), (), ()))


def find_field(fields: Sequence[Field], name: str) -> Field | None:
    """A field goes by its whole dotted name, or by the last part of that if no other does."""
    found = [one for one in fields if one.name == name] or [one for one in fields if one.path[-1] == name]
    return found[0] if len(found) == 1 else None


def as_declared(fields: Sequence[Field], stored: Iterable[str], factors: Mapping[str, Any], most: int) -> list[Field]:
    """A stored array that is as long as the seats are many is by seat, and a factor holds one of its table."""
    declared = {field.name: field for field in fields}
    for name in (*factors, *stored):
        if (field := find_field(fields, name)) is None:
            continue
        first = next(iter(field.axes), None)
        if first and not first.keys and first.length in (most, MAX_SEATS) and field.owner_axis is None:
            steps = list(field.steps)
            steps[steps.index(first)] = replace(first, keys=SEATS)
            field = replace(field, steps=tuple(steps))
        if name in factors and not field.keys:
            field = replace(field, layout=replace(field.layout, marks=(factors[name],)))
        declared[field.name] = field
    return list(declared.values())
