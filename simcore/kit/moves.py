"""A move is a kind and a target in one number, and an author declares what each kind is."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import EnumMeta, IntEnum
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Any

from ..errors import EvenkeelError
from ..jit.primitives import jit
from ..jit.records import I64, MAX_SEATS, Record
from .fields import SEATS

MAX_KINDS = 32
EVERYONE = -2
"""`list_moves` returns this when the seats choose at the same time."""
TARGET = "{}"

Declared = Mapping[Any, str | tuple[str, Any]]


class Chosen(Record):
    """Each seat has chosen this move at the same time as the others, or `NONE` if it had none."""

    moves: Annotated[list[I64], MAX_SEATS]


@jit
def move_of(kind: int, target: int) -> int:
    return kind + MAX_KINDS * target


@jit
def kind_of(move: int) -> int:
    return move % MAX_KINDS


@jit
def target_of(move: int) -> int:
    return move // MAX_KINDS


@dataclass(frozen=True)
class Kind:
    name: str
    words: str
    """They follow the name of the seat, and have `{}` for the target."""
    keys: Any
    """The target is one of this enum, or a plain number if it is None."""

    @property
    def names_component(self) -> bool:
        return self.keys is not None and self.keys is not SEATS


@dataclass(frozen=True)
class Kinds:
    """These are in the order of their numbers. A game that declares no moves has none."""

    each: tuple[Kind, ...] = ()
    actions: type[IntEnum] | None = None

    @classmethod
    def of(cls, declared: Declared) -> "Kinds":
        if not declared:
            return cls()
        actions = type(next(iter(declared)))
        if not issubclass(actions, IntEnum) or list(actions) != list(range(min(len(actions), MAX_KINDS))):
            raise EvenkeelError(f"the keys of `moves` must be an IntEnum's members, from 0 to at most {MAX_KINDS - 1}.")
        kinds = []
        for member in actions:
            given = declared.get(member)
            words, keys = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
            if not isinstance(words, str) or not (keys is None or (isinstance(keys, EnumMeta) and TARGET in words)):
                raise EvenkeelError(
                    f'`moves` needs the words for {member.name}, such as "passes", "bids {{}}" or ("buys {{}}", CARDS).'
                )
            kinds.append(Kind(member.name.lower(), words, keys))
        return cls(tuple(kinds), actions)

    @cached_property
    def widths(self) -> list[int]:
        """A seat's moves are counted by kind, and then for each kind by so many components."""
        return [len(kind.keys) if kind.names_component else 0 for kind in self.each]

    @cached_property
    def starts(self) -> list[int]:
        """Each kind's counts by component start here. One more number gives the end of the last."""
        return list(accumulate(self.widths, initial=len(self.each)))


def for_each_kind(numbers: list[int]) -> tuple[int, ...]:
    """Return a constant that a kernel can index by any move's kind."""
    return (*numbers, *[0] * MAX_KINDS)[:MAX_KINDS]
