"""Holds what an author has declared, once it is looked up, for the modules that each build a part of the game."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..game.parameters import Part
from ..jit.records import F64, Record
from .fields import SEATS, Field, ids_of
from .moves import Kinds


class Nothing(Record):
    """This stands in for the weights and inputs that a game does without."""

    unused: F64


@dataclass(frozen=True, eq=False)
class Design:
    functions: Mapping[str, Any]
    records: Mapping[str, type[Record]]
    """These two are the author's, by their names in `code.SIGNATURES`."""
    fields: Sequence[Field]
    kinds: Kinds
    most: int
    """The game has at most so many players."""
    teams: int
    factors: Mapping[str, Field]
    columns: Mapping[str, Field]
    move_text: Callable[[Any, Any, int], str] | None

    @property
    def is_cooperative(self) -> bool:
        return self.teams == 1

    @cached_property
    def tables(self) -> list[Any]:
        """List the enums of the components that moves name or piles hold."""
        named = [kind.keys for kind in self.kinds.each if kind.names_component]
        return list(dict.fromkeys([*named, *(field.keys for field in self.fields if field.is_pile)]))

    @cached_property
    def trial_names(self) -> dict[tuple[int, int], str]:
        """By table and place: a component's id, after its table's name if another table has that id too."""
        counts = Counter(key for keys in self.tables for key in ids_of(keys))
        return {
            (table, card): key if counts[key] == 1 else f"{keys.__name__.lower()}.{key}"
            for table, keys in enumerate(self.tables)
            for card, key in enumerate(ids_of(keys))
        }


def names_of(keys: Any, components: Part) -> list[str]:
    """Return what a reader calls each member of an enum: a component's `name` if it has one."""
    if keys is SEATS:
        return [f"Seat {seat}" for seat in ids_of(keys)]
    parts = getattr(components, keys.__name__, None)
    parts = parts if isinstance(parts, dict) else {}
    return [getattr(parts.get(key), "name", "") or key.replace("_", " ") for key in ids_of(keys)]
