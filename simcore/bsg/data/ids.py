"""The ids and names behind the kernel's face numbers."""

from dataclasses import dataclass

from .components import Components


@dataclass(frozen=True)
class Ids:
    ids: tuple[str, ...]
    """By face number: nothing, the bases, then the deck cards, each in the order of their table."""
    names: tuple[str, ...]
    faces: dict[str, int]
    """By id."""


def ids_of(components: Components) -> Ids:
    ids = ("", *components.bases, *components.cards)
    names = ("", *(base.name for base in components.bases.values()), *(card.name for card in components.cards.values()))
    return Ids(ids, names, {key: face for face, key in enumerate(ids) if face})
