"""Derives the rules record from the components, for an author who writes no `pack_rules`."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

from ..errors import EvenkeelError
from ..game.parameters import Part
from ..jit.records import I32, Array, Flag, Layout, Nested, Record, fields_of
from .tables import keys_of, number_in


def _items(value: Any) -> list[Any]:
    return list(value.values() if isinstance(value, dict) else value)


def _parts_in(value: Any) -> Iterator[Part]:
    if isinstance(value, Part):
        yield value
        value = vars(value)
    for item in _items(value) if isinstance(value, dict | list) else ():
        yield from _parts_in(item)


@cache
def _record(part: Any, hints: tuple[tuple[str, Any], ...]) -> type[Record]:
    """It is cached, so that two games with one set of functions have one record."""
    return type(part.__name__, (Record,), {"__annotations__": dict(hints or [("unused", I32)])})


class RuleRecords:
    """Each `Part` has a record with its numbers, flags and ids. Its tables and lists are as long as the baseline's."""

    def __init__(self, baseline: Part) -> None:
        self._parts = list(_parts_in(baseline))
        self.by_part = {type(part): self._record_for(type(part)) for part in self._parts}

    def _record_for(self, part: type[Part]) -> type[Record]:
        hints = []
        for name, field in part.model_fields.items():
            values = [getattr(one, name) for one in self._parts if type(one) is part]
            if hint := self._hint(values, keys_of(field) is not None, f"{part.__name__}.{name}"):
                hints.append((name, hint))
        return _record(part, tuple(hints))

    def _hint(self, values: list[Any], names_one: bool, name: str) -> Any:
        """Return None for text, which kernel code does without."""
        kinds = {type(value) for value in values}
        if kinds <= {str}:
            return I32 if names_one else None
        if kinds in ({bool}, {int}):
            return Flag if kinds == {bool} else I32
        if len(kinds) == 1 and isinstance(values[0], Part):
            return self._record_for(type(values[0]))
        if kinds <= {dict, list}:
            item = self._hint([item for value in values for item in _items(value)], names_one, name)
            if not item or len(set(map(len, values))) == 1:
                return item and Annotated[list[item], len(values[0])]  # type: ignore[valid-type]
        raise EvenkeelError(
            f"{name} must be a whole number, true or false, text, a Part, or a table or list of those that is always "
            "as long. For anything else, write `pack_rules`."
        )

    def pack(self, components: Part) -> Record:
        """Raises `ValueError` for a value that the record has no room for."""
        packed: Record = _packed(components, Nested(self.by_part[type(components)]), None, "")
        return packed


def _packed(value: Any, layout: Layout, keys: Any, path: str) -> Any:
    if isinstance(layout, Nested):
        own = type(value).model_fields
        fields = {name: field for name, field in fields_of(layout.record).items() if name in own}
        return layout.record(
            **{
                name: _packed(getattr(value, name), one, keys_of(own[name]), f"{path}{name}.")
                for name, one in fields.items()
            }
        )
    if isinstance(layout, Array):
        if len(value) != layout.length:
            raise ValueError(f"{path[:-1]} must have {layout.length} items, as the game's own data has")
        names = value if isinstance(value, dict) else range(1, len(value) + 1)
        return [
            _packed(item, layout.item, keys, f"{path}{name}.") for name, item in zip(names, _items(value), strict=True)
        ]
    try:
        return number_in(keys, value) if isinstance(value, str) else value
    except ValueError as error:
        raise ValueError(f"{path[:-1]}: {error}") from None
