"""What a game declares so that people can write rules for its bots."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class StrategyWords:
    """The keys are members of the game's own enums, and a rule has their names in lower case."""

    kinds: Mapping[Any, str] = field(default_factory=dict)
    """These are the meanings of `ForwardModel.actions`."""
    counts: Mapping[Any, str] = field(default_factory=dict)
    """These are for `ForwardModel.count_for`."""
    in_moves: Mapping[Any, str] = field(default_factory=dict)
    """These families of components are for `ForwardModel.involves`."""
    held: Mapping[Any, str] = field(default_factory=dict)
    """These are for `ForwardModel.holds`."""
    find: Callable[[Any, Any, str], int] = lambda components, family, name: 0
    """(components, family, name): return the kernel's number. Raises `InputError` if there is no such component."""


def by_word(members: Iterable[Any]) -> dict[str, Any]:
    return {member.name.lower(): member for member in members}
