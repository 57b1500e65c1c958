"""What a card needs beside it in a deck to be of use, judged from its requirement and its effect."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ..data.components import Base, Card, Components
from ..limits import MAX_FACES

_DESCRIPTION = re.compile(r"(?:(\d+)\s*)?\b(unit|personnel|ship|card|mission)\b(?:\[([^\]]*)\])?")
_TITLE = re.compile(r"title\(\s*'([^']*)'\s*\)")
_OPPONENT = re.compile(r"vs\([^()]*\)")
_HELPS = re.compile(r"\b(?:ready|restore|grant)\(|\bpower\(.*,\s*(?:\+|count)")
_LINK = re.compile(r"Link\((personnel|ship)\)")
COPIES_FOR_FIRST, COPIES_FOR_EACH_MORE = 6, 3
"""This many copies in 60 cards are enough to have drawn the units by the middle of most games."""


@dataclass(frozen=True)
class Need:
    kind: str
    traits: tuple[tuple[str, ...], ...] = ()
    """A card must have one trait from each group."""
    without: tuple[str, ...] = ()
    title: str = ""
    units: int = 1
    """How many such units must be in play at once."""

    def is_filled_by(self, card: Card) -> bool:
        # A unit serves wherever any card would, and also stays in play.
        return (
            (card.is_unit if self.kind in ("unit", "card") else card.type == self.kind)
            and all(any(trait in card.traits for trait in group) for group in self.traits)
            and not any(trait in card.traits for trait in self.without)
            and self.title in ("", card.title)
        )

    def is_met(self, components: Components, cards: Mapping[str, int]) -> bool:
        fillers = [(components.cards[key], n) for key, n in cards.items() if self.is_filled_by(components.cards[key])]
        # Singular units of one title stack, and then fill one slot only (G8.1).
        titles = {card.title for card, _ in fillers if card.is_singular}
        at_once = len(titles) + sum(copies for card, copies in fillers if not card.is_singular)
        wanted = COPIES_FOR_EACH_MORE if self.title else COPIES_FOR_FIRST + COPIES_FOR_EACH_MORE * (self.units - 1)
        return at_once >= self.units and sum(copies for _, copies in fillers) >= wanted


def _need(match: re.Match[str]) -> Need:
    filters = [word.strip() for word in (match[3] or "").split(",")]
    title = _TITLE.search(match[3] or "")
    return Need(
        kind=match[2],
        traits=tuple(tuple(map(str.strip, word.split("/"))) for word in filters if word[:1].isupper()),
        without=tuple(word[1:] for word in filters if word[:1] == "!" and word[1:2].isupper()),
        title=title[1] if title else "",
        units=int(match[1] or 1),
    )


def _effect_needs(effect: str) -> Iterator[Need]:
    """The cards that a text calls its player's own, or helps. A deck need not hold those that the text harms."""
    for ability in _OPPONENT.sub("", effect).split("|"):
        for match in _DESCRIPTION.finditer(ability):
            filters = [word.strip() for word in (match[3] or "").split(",")]
            if "mine" in filters or ("!mine" not in filters and _HELPS.search(ability)):
                yield _need(match)


@lru_cache(MAX_FACES)
def _needs(effect: str, resolve: str = "", *keywords: str) -> tuple[Need, ...]:
    links = [Need(link[1]) for keyword in keywords if (link := _LINK.fullmatch(keyword))]
    return tuple(dict.fromkeys([*_effect_needs(effect), *map(_need, _DESCRIPTION.finditer(resolve)), *links]))


def needs_of(face: Base | Card) -> list[Need]:
    return list(_needs(face.effect, face.resolve, *face.keywords) if isinstance(face, Card) else _needs(face.effect))
