"""Finds the card or base that a name or an id means, and the likely ones when it means none."""

import difflib
import re
from collections import defaultdict

from ...errors import MAX_LISTED, MAX_QUOTED, quoted
from ...files.text import plain
from ..data.components import Base, Card, Components

_BETWEEN_NUMBERS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_PUNCTUATION = re.compile(r"[^\w\0]|_")
_AFTER_TITLE = re.compile(r"[,:(—]| - ")
_EDGE_WORDS = (
    re.compile(r"\W*(?P<id>\w[\w-]*)[^\w-]+(?P<name>.+)"),
    re.compile(r"(?P<name>.+)[^\w-](?P<id>\w[\w-]*)\W*"),
)
MIN_SIMILARITY = 0.8
"""A text at least this similar to a card's name is taken for a misspelling of it."""


def key_of(text: str) -> str:
    """A name without its letter case, spaces and punctuation. Two numbers never run together into a third."""
    return _PUNCTUATION.sub("", _BETWEEN_NUMBERS.sub("\0", plain(text).casefold().replace("\0", "")))


class Names:
    """The cards and bases of one set of components."""

    def __init__(self, components: Components) -> None:
        self.faces: dict[str, Base | Card] = {**components.bases, **components.cards}
        self.components = components
        self._ids: dict[str, list[str]] = defaultdict(list)
        self._names: dict[str, list[str]] = defaultdict(list)
        self._titles: dict[str, list[str]] = defaultdict(list)
        for key, face in self.faces.items():
            self._ids[key_of(key)].append(key)
            self._names[key_of(face.name)].append(key)
            if isinstance(face, Card) and face.subtitle:
                self._titles[key_of(face.title)].append(key)

    def find(self, text: str) -> list[str]:
        """The ids of what the text names in full: by id, by name, or by both if they agree."""
        if text in self.faces:
            return [text]
        if not (key := key_of(text)):
            return []
        if found := self._ids.get(key) or self._names.get(key):
            return [one for one in found if self.faces[one].name.casefold() == text.casefold()] or found
        return [one for one, name in self._with_id(text) if self.is_called(one, name)]

    def is_called(self, key: str, text: str) -> bool:
        """Whether the text will do as a name beside this id."""
        return key_of(text) in (key_of(self.faces[key].name), key_of(self.faces[key].title))

    def titled(self, text: str) -> list[str]:
        """The cards that have this title, and a subtitle."""
        return self._titles.get(key_of(text), [])

    def resembles_card(self, text: str) -> bool:
        """Whether the text may be a deck card's name, misspelt or cut short. Decks are often named after bases."""
        key, (title, *_) = key_of(text)[:MAX_QUOTED], _AFTER_TITLE.split(text)
        cards = [name for name, found in self._names.items() if found[-1] in self.components.cards]
        titles = [name for name in self._titles if name not in self._names]
        return bool(
            self._with_id(text)
            or self.titled(title)
            or (key and " " in text and any(name.startswith(key) for name in cards))
            or difflib.get_close_matches(key, cards + titles, 1, MIN_SIMILARITY)
        )

    def resembles_subtitle(self, title: str, text: str) -> bool:
        """Whether the text may be a misspelt subtitle of a card with this title."""
        subtitles = [key_of(self.components.cards[key].subtitle) for key in self.titled(title)]
        return bool(difflib.get_close_matches(key_of(text), subtitles, 1))

    def listed(self, keys: list[str]) -> str:
        return " or ".join(f'"{self.faces[key].name}" ({key})' for key in keys[:MAX_LISTED])

    def likely(self, text: str) -> list[str]:
        """Suggest the cards of that title; else close misspellings; else names that hold the text; else near ones."""
        key = key_of(text)[:MAX_QUOTED]
        if not key:
            return []
        known = {**self._ids, **self._titles, **self._names}
        holding = [name for name in self._names if key in name] if len(key) > 2 else []
        near = (
            difflib.get_close_matches(key, known, 3, MIN_SIMILARITY)
            or holding
            or difflib.get_close_matches(key, known, 3)
        )
        return self.titled(text) or list(dict.fromkeys(one for name in near for one in known[name]))

    def why_not_found(self, text: str) -> str:
        if found := self.find(text) or self.titled(text):
            return f"{quoted(text)} could be {self.listed(found)}. Write the full name or the id."
        for key, name in self._with_id(text):
            return f'{key} is "{self.faces[key].name}", not {quoted(name.strip(" ()[]"))}. Correct one of them.'
        likely = self.likely(text)
        hint = f"Did you mean {self.listed(likely)}?" if likely else "`evenkeel cards` lists them all."
        return f"there is no card {quoted(text)}. {hint}"

    def _with_id(self, text: str) -> list[tuple[str, str]]:
        """Split the text into an id at either end and the rest, in each possible way."""
        matches = (pattern.fullmatch(text) for pattern in _EDGE_WORDS)
        return [(key, match["name"]) for match in matches if match for key in self._ids.get(key_of(match["id"]), [])]
