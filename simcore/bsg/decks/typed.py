"""Reads a typed list: entries, headings, comments and a title."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from ...errors import quoted
from ..limits import MAX_DECK_SIZE
from .draft import BASE, LENGTH_LIMIT, MAX_ENTRY_LENGTH, Draft
from .lines import heading_kind, meanings, readings, split_comment
from .sideboard import MAIN, SPARE, heads_spares, names_spares, without_mark

Line = tuple[str, str]
"""A place in the file, and the text there."""

_OWN_HEADING = re.compile(r"\D[^:]*:|\[\D+\]|[=*~-]{2,}\D+[=*~-]{2,}")
_REMARK = re.compile(
    r"(?:deck ?name|deck|name|title|author|by|player|designer|date|version|format|game|source|exported|created|"
    r"notes?|description|comments?|deck type|tags|layout \w+)\s*[:=]|sep=|```|about$",
    re.I,
)
_COUNT_FIRST = re.compile(r"\d+x? (?!cards)")
_TITLE_WORD = re.compile(r"\b(?:deck|list|decklist)\b|デッキ|^name ", re.I)


class Titles(Enum):
    """Which unknown lines above the first entry may be titles."""

    NONE = auto()
    SET_APART = auto()
    ANY = auto()
    """Any line above a sheet's header may be a title."""


def _has_count(text: str) -> bool:
    return any(one.count is not None and one.count <= MAX_DECK_SIZE for one in readings(text))


class _TypedList:
    def __init__(self, draft: Draft, lines: Sequence[Line], titles: Titles) -> None:
        self._draft, self._names, self._titles = draft, draft.names, titles
        self._lines = [(place, *split_comment(line)) for place, line in lines]
        self._section = ""
        self._started = False
        """Whether an entry has been met. Only what stands above the first can be a title."""

    def read(self) -> None:
        for index, (place, text, comment) in enumerate(self._lines):
            if not any(map(str.isalnum, text)):
                self._read_comment(comment.strip()[:MAX_ENTRY_LENGTH])
            elif len(text) > MAX_ENTRY_LENGTH:
                if not _REMARK.match(text):
                    fix = "Write each card on a line of its own."
                    self._draft.fault(place, f"{quoted(text)} is too long. {LENGTH_LIMIT} {fix}")
            elif not self._read_entry(place, text, comment):
                self._read_other(index, place, text)

    def _open(self, kind: str, text: str) -> None:
        self._section = "" if kind in (MAIN, SPARE) else kind
        self._draft.heading(kind, text)

    def _read_comment(self, comment: str) -> None:
        """Read a line without an entry. Some programs write their headings as comments."""
        if (kind := heading_kind(comment)) is not None:
            self._open(kind, comment)
        elif self._draft.size and heads_spares(comment, is_heading=comment.endswith(":")):
            self._open(SPARE, comment)
        elif not any(map(str.isalnum, comment)):
            self._draft.blank_line()

    def _read_entry(self, place: str, text: str, comment: str) -> bool:
        found = meanings(self._names, text)
        if len(found) > 1:
            choices = " or ".join(f"{copies} of {self._names.listed([key])}" for key, copies in found)
            self._draft.fault(place, f"{quoted(text)} could be {choices}. Write the count and the id.")
        elif found:
            (((key, copies), reading),) = found.items()
            # People often list the cards straight after the base, under no new heading.
            section = "" if self._section == BASE and key in self._names.components.cards else self._section
            self._section = section
            is_tagged = names_spares(comment[:MAX_ENTRY_LENGTH], surely=True)
            self._draft.add(place, key, copies, SPARE if is_tagged else reading.kind or section)
        self._started |= bool(found)
        return bool(found)

    def _heads_spares(self, text: str) -> bool:
        """Whether a line starts the sideboard. `Sideboard (vs control):` does; `SB: 2 Shutle` is a misspelt entry."""
        is_heading = _OWN_HEADING.fullmatch(text) is not None
        rests = [] if is_heading else without_mark(text)
        is_entry = any(_COUNT_FIRST.match(rest) or self._names.resembles_card(rest) for rest in rests)
        return not is_entry and heads_spares(text, is_heading=is_heading)

    def _read_other(self, index: int, place: str, text: str) -> None:
        every = readings(text)
        if (kind := heading_kind(text)) is not None:
            self._open(kind, text)
        elif self._heads_spares(text):
            if self._draft.size or _OWN_HEADING.fullmatch(text):  # above the deck, `Sideboard: none` is a remark
                self._open(SPARE, text)
        elif _OWN_HEADING.fullmatch(text) and (text.endswith(":") or not self._names.resembles_card(text)):
            self._open("", text)
        elif self._draft.in_spares and every[0].count is not None:
            self._draft.leave_out(place, every[0].count)
        elif _REMARK.match(text) and not self._lists_cards(text):
            return
        elif not self._started and not self._section and not every[0].kind and self._is_title(index, text):
            self._draft.skip_title(place, text)
        else:
            best = next((one for one in every if self._names.titled(one.name)), every[0])
            message = self._names.why_not_found(best.name)
            hint = " If the line is not a card, put # before it." if best.count is None and not best.kind else ""
            self._draft.fault(place, message + hint)

    def _lists_cards(self, remark: str) -> bool:
        """Whether what looks like a remark holds an entry, as `Deck: 4 Shuttle` does."""
        label, _, rest = remark.partition(":")
        rest = rest.strip()
        return heading_kind(label) is not None and _has_count(rest) and bool(meanings(self._names, rest))

    def _is_title(self, index: int, text: str) -> bool:
        """Whether an unknown line above the first entry is unlike the entries, and unlike any card."""
        if self._titles is Titles.NONE or any(self._names.resembles_card(one.name) for one in readings(text)):
            return False
        if self._titles is Titles.ANY or _TITLE_WORD.search(text):
            return True
        if _has_count(text):
            return False
        below = [line[:MAX_ENTRY_LENGTH] for _, line, _ in self._lines[index + 1 : index + 12]]
        if not below or not any(map(str.isalnum, below[0])) or heading_kind(below[0]) is not None:
            return True
        entries = [(key, one) for line in below for (key, _), one in meanings(self._names, line).items()]
        return bool(entries) and (entries[0][0] in self._names.components.bases or entries[0][1].count is not None)


def read_typed(draft: Draft, lines: Sequence[Line], titles: Titles = Titles.SET_APART) -> None:
    _TypedList(draft, lines, titles).read()
