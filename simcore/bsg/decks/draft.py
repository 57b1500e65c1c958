"""Gathers the entries of a deck file, of any form, and everything that is wrong with them."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from ...errors import InputError, quoted
from ...files.notices import counted, tell
from ..limits import MAX_DECK_SIZE
from .legality import bullets, rules_broken
from .model import TYPES, NamedDeck, make_deck
from .names import Names
from .printings import printing_of
from .sideboard import MAIN, SPARE

BASE = "base"
MAX_FAULTS = 20
MAX_TITLES = 12
MAX_LINES = 2000
MAX_ENTRY_LENGTH = 300
LENGTH_LIMIT = f"The limit is {MAX_ENTRY_LENGTH} characters."
_MATCHUP = re.compile(r"\W*(?:vs|versus|against)\b", re.I)


@dataclass
class _Sections:
    """Where a reader is among a file's headings and blank lines."""

    in_spares: bool = False
    has_own_cards: bool = False
    """Whether cards stand straight below the sideboard's heading. If not, the headings that follow divide it."""
    is_divided: bool = False
    opening: str | None = None
    """The kind of the heading since the last card, which is empty for a blank line."""
    unmarked: tuple[str, int] | None = None
    """The last block's place and the cards before it, unless a heading says that the block is in the deck."""
    entries: int = 0
    blocks: int = 0


class Draft:
    """A deck while its file is being read. A `place` is where in the file, such as `line 3`."""

    what = "deck"
    is_collection = False
    """Whether it lists the cards that somebody owns. Those are any number, under any heading, and need no base."""

    def __init__(self, names: Names, path: Path) -> None:
        self.names, self.path = names, path
        self.cards = Counter[str]()
        self.notes: list[str] = []
        self._bases: list[tuple[str, str, bool]] = []
        """The place and id of each base met, and whether the file calls it the base."""
        self._titles: list[tuple[str, str]] = []
        self._faults: list[str] = []
        self._spares = 0
        self._first_spare = ""
        self._sections = _Sections()

    @property
    def size(self) -> int:
        return self.cards.total()

    def fault(self, place: str, message: str) -> None:
        self._faults.append(f"{place}: {message}")
        if len(self._faults) == MAX_FAULTS:
            self._refuse([*self._faults, f"Reading stopped after these {MAX_FAULTS} mistakes."])

    def check_length(self, lines: int) -> None:
        if lines > MAX_LINES:
            raise InputError(f"{self.path} has {lines:,} lines; the limit for a {self.what} file is {MAX_LINES:,}.")

    def skip_title(self, place: str, text: str) -> None:
        if len(self._titles) < MAX_TITLES:
            self._titles.append((place, text))
        else:
            self.fault(place, f"{quoted(text)} is no card, and there are too many lines above the deck for a title.")

    @property
    def in_spares(self) -> bool:
        return self._sections.in_spares and not self.is_collection

    def blank_line(self) -> None:
        self._sections.opening = self._sections.opening or ""

    def heading(self, kind: str, text: str = "") -> None:
        """Start a section. Below the spares' heading, another may divide them or go back to the deck."""
        sections, general = self._sections, self.names.components.general
        sections.opening = kind
        if kind in (SPARE, MAIN):
            sections.in_spares, sections.has_own_cards, sections.is_divided = kind == SPARE, False, False
        elif sections.in_spares and not sections.is_divided and not _MATCHUP.match(text):
            is_missing = kind in TYPES and all(self.names.components.cards[key].type != kind for key in self.cards)
            sections.is_divided = not sections.has_own_cards
            sections.in_spares = sections.is_divided or (self.size >= general.min_deck_size and not is_missing)

    def leave_out(self, place: str, copies: int) -> None:
        """Count spare cards, which need not be known ones."""
        self._spares += copies
        self._first_spare = self._first_spare or place
        self._sections.has_own_cards = True

    def add_named(self, place: str, text: str, copies: int, kind: str = "") -> None:
        if len(text) > MAX_ENTRY_LENGTH:
            self.fault(place, f"{quoted(text)} is too long to be a card's name. {LENGTH_LIMIT}")
        elif len(found := self.names.find(text)) == 1:
            self.add(place, found[0], copies, kind)
        elif not found and len((printing := printing_of(self.names, text)).keys) == 1:
            self.add(place, printing.keys[0], copies, SPARE if printing.is_spare else kind)
        elif self.in_spares or (kind == SPARE and not self.is_collection):
            self.leave_out(place, copies)
        else:
            self.fault(place, self.names.why_not_found(text))

    def add(self, place: str, key: str, copies: int, kind: str = "") -> None:
        """Add an entry. `kind` is what the file says that it is: the base, a type of card, spare, or nothing."""
        if not copies:
            return
        if self.is_collection:
            self.cards[key] += copies
        elif kind == SPARE or (self.in_spares and (kind != BASE or self._bases)):
            self.leave_out(place, copies)
        elif key in self.names.components.bases:
            self._add_base(place, key, copies, kind)
        elif kind == BASE:
            self.fault(place, f"{self.names.listed([key])} is not a base. `evenkeel cards base` lists them.")
        else:
            self._add_card(place, key, copies)

    def _add_card(self, place: str, key: str, copies: int) -> None:
        sections = self._sections
        if sections.opening is not None:
            sections.unmarked = None if sections.opening in (MAIN, *TYPES) else (place, self.size)
            sections.opening, sections.blocks = None, sections.blocks + 1
        sections.entries += 1
        self.cards[key] += copies
        if self.size > MAX_DECK_SIZE:
            raise InputError(
                f"{self.path}, {place}: this takes the deck to {self.size:,} cards; the limit is {MAX_DECK_SIZE}."
            )

    def _add_base(self, place: str, key: str, copies: int, kind: str) -> None:
        name = self.names.faces[key].name
        namesakes = self.names.titled(name)
        if kind and any(self.names.components.cards[one].type == kind for one in namesakes):
            ships = self.names.listed(namesakes)
            self.fault(place, f'"{name}" could be {ships}, or the base. Write the full name, or "Base: {name}".')
        elif copies > 1:
            self.fault(place, f'"{name}" is a base, and a deck has one base, not {copies}.{self._or_ship(key)}')
        elif kind != BASE or not any(key == other and labelled for _, other, labelled in self._bases):
            self._bases.append((place, key, kind == BASE))
            if len(self._bases) > MAX_FAULTS:
                self._refuse(self._faults + self._base_faults())

    def _or_ship(self, base: str) -> str:
        namesakes = self.names.titled(self.names.faces[base].name)
        return f" Did you mean {self.names.listed(namesakes)}?" if namesakes else ""

    def _base_faults(self) -> list[str]:
        if not self._bases:
            hints = [
                f"{place}: {quoted(text)} was taken for a title. Did you mean {self.names.listed(likely)}?"
                for place, text in self._titles
                if (likely := [key for key in self.names.likely(text) if key in self.names.components.bases])
            ]
            return [*hints, 'It names no base. Add a line such as "Base: Galactica"; `evenkeel cards base` lists them.']
        (first_place, first, _), *others = sorted(self._bases, key=lambda base: not base[2])
        return [
            f'{place}: "{self.names.faces[key].name}" is a second base, besides "{self.names.faces[first].name}" '
            f"({first_place}). A deck has one.{self._or_ship(key) or self._or_ship(first)}"
            for place, key, _ in others
        ]

    def _refuse(self, faults: list[str]) -> NoReturn:
        raise InputError(f"{self.path} cannot be read as a {self.what}:{bullets(faults)}")

    def _check_last_block(self) -> None:
        """Refuse an unlabelled last block after a complete deck: it may be a sideboard, or a part of the deck."""
        sections = self._sections
        is_double_spaced = sections.entries > 2 and sections.blocks >= sections.entries - 1
        if sections.unmarked and not is_double_spaced:
            place, before = sections.unmarked
            if before >= max(1, self.names.components.general.min_deck_size):
                self.fault(
                    place,
                    f"the deck is complete with {before} cards before this last block of {self.size - before}, which "
                    'may be spare. Write "Sideboard:" on the line above it to leave it out, or "Deck:" to play it.',
                )

    def check_entries(self) -> None:
        """Refuse the file with all its mistakes, or tell what was passed over."""
        self._check_last_block()
        if self._faults:  # the base may be on a line that could not be read
            self._refuse(self._faults + (self._base_faults() if self._bases else []))
        if self._spares:
            spares = counted(self._spares, "spare card")
            self.notes.append(f"{self._first_spare}: left out {spares}, as only the main deck is played.")
        titles = [f"{place}: {quoted(text)} was taken for a title, not a card." for place, text in self._titles]
        for note in titles + self.notes:
            tell(self.path, f"{self.path}, {note}")
        if not self.cards:
            raise InputError(f'{self.path} lists no cards. Write one on each line, as in "4 Apollo, Ace Pilot".')

    def finish(self) -> NamedDeck:
        self.check_entries()
        if faults := self._base_faults():
            self._refuse(faults + rules_broken(self.names.components, self.cards))
        return NamedDeck(self.path.stem, make_deck(self._bases[0][1], self.cards))


class CollectionDraft(Draft):
    what, is_collection = "collection", True
