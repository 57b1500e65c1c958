"""The ids and names behind the kernel's face numbers."""

from dataclasses import dataclass

from .components import Components


@dataclass(frozen=True)
class Ids:
    ids: tuple[str, ...]
    """The id of each face number: an empty one, the bases, then the deck cards, each in their table's order."""
    names: tuple[str, ...]
    faces: dict[str, int]
    """The face number of each id."""


def ids_of(components: Components) -> Ids:
    ids = ("", *components.bases, *components.cards)
    names = ("", *(base.name for base in components.bases.values()), *(card.name for card in components.cards.values()))
    return Ids(ids, names, {key: face for face, key in enumerate(ids) if face})
