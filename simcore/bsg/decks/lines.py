"""Reads one typed line. Names hold commas and end in numbers, so every way to split it is tried."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...files.text import plain
from .draft import BASE
from .names import Names
from .printings import printing_of
from .sideboard import MAIN, SPARE, SPARE_WORDS, without_main_mark, without_mark

_KINDS = {
    r"(?:starting |home )?bases?(?: ?(?:cards?|id))?|ベース|基地": BASE,
    r"personnel|characters?": "personnel",
    r"ships?": "ship",
    r"events?": "event",
    r"missions?": "mission",
    SPARE_WORDS: SPARE,
    r"(?:main|draw)(?: ?(?:deck|board))?|deck(?: ?list)?|commanders?|leaders?|(?:メイン)?デッキ": MAIN,
    r"cards?|units?|other|(?:grand |sub)?total|合計"
    r"|(?:total|number of) cards|cards (?:in )?total|deck size|(?:qty|count|quantity|copies)\W+(?:card )?(?:name|card)"
    r"|(?:card )?(?:name|title|id)": "",
}
_TOTAL = r"\d+(?:[,.]\d{3})?(?: cards?)?"
# "12 Ships" is a heading and "60,Total" a total, but "4,,ship" is a row that has lost its name.
_HEADINGS = {
    re.compile(
        rf"\W*(?:\d+{' ' if kind not in ('', MAIN) else '[^A-Za-z0-9]+'})?(?:{words})(?: cards)?(?:\W+x?{_TOTAL})?\W*",
        re.I,
    ): kind
    for words, kind in _KINDS.items()
}
_COMMENT = re.compile(r"^\s*(?:#|//)|\s(?:#(?!\d)|//)")
_BULLET = re.compile(r"^(?:[-*+]\s+|[•・·]\s*)")
_LABEL = r"(?P<kind>(?:starting |home )?base(?: ?card| ?id)?|ベース|基地|personnel|ships?|events?|missions?)"
_LABELLED = (
    re.compile(rf"\W*{_LABEL}(?: ?\(\d+\))?[\s:=,;|*\]—-]+(?P<rest>.+)", re.I),
    re.compile(rf"(?P<rest>.+?) ?[(\[,;|:\t—-] ?{_LABEL}[)\]]?", re.I),
)
_COUNT = r"(?P<count>[0-9]{1,9})(?:\.0{1,2})?"
_TIMES = r"(?:[x×*]|枚|copies(?: of)?|copy(?: of)?)"
_COUNTED = tuple(
    re.compile(pattern, re.I)
    for pattern in (
        rf"{_COUNT} ?{_TIMES}[\s,;:|]+(?P<name>.+)",
        rf"[x×]? ?{_COUNT}(?:[\s,;:|]+|(?=[^\W\d]))(?P<name>.+)",
        rf"{_COUNT} ?{_TIMES}(?P<name>.+)",
        rf"[(\[]x?{_COUNT}x?[)\]](?P<name>.+)",
        rf"(?P<name>.+?)[\s,;:|]*[x×*] ?{_COUNT}",
        rf"(?P<name>.+?) ?[(\[][x×]?{_COUNT} ?{_TIMES}?[)\]]",
        rf"(?P<name>.+?)[\s,;:|]+{_COUNT} ?{_TIMES}",
        rf"(?P<name>.+?) ?[\t,;:|=]\s*{_COUNT}",
        r"(?P<name>.+) (?P<count>[0-9])",  # a longer number here is likelier part of a misspelt name
    )
)


@dataclass(frozen=True)
class Reading:
    name: str
    count: int | None = None
    kind: str = ""

    @property
    def copies(self) -> int:
        return 1 if self.count is None else self.count


def split_comment(line: str) -> tuple[str, str]:
    """What a line says, less its bullet, quotation marks and empty cells; and its comment."""
    text, *comment = _COMMENT.split(plain(line).replace('"', ""), maxsplit=1)
    text = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", text).strip(" \t,;|")
    return _BULLET.sub("", text), "".join(comment)


def heading_kind(text: str) -> str | None:
    """What stands below a heading such as `Ships (12)`. None if the text is no known heading."""
    return next((kind for pattern, kind in _HEADINGS.items() if pattern.fullmatch(text)), None)


def _counted(text: str, kind: str) -> Iterator[Reading]:
    for pattern in _COUNTED:
        if match := pattern.fullmatch(text):
            yield Reading(match["name"].strip(), int(match["count"]), kind)
    yield Reading(text, None, kind)


def readings(text: str) -> list[Reading]:
    """Every way to take a line as a name, perhaps with a count and a label; the likeliest first."""
    labelled = (match for pattern in _LABELLED if (match := pattern.fullmatch(text)))
    found = [one for match in labelled for one in _counted(match["rest"].strip(), heading_kind(match["kind"]) or "")]
    return [*found, *_counted(text, "")]


def _printed(names: Names, every: list[Reading]) -> dict[tuple[str, int], Reading]:
    """The readings that name a printing. On a line without a count, a wrong collector number rules one out."""
    found: dict[tuple[str, int], Reading] = {}
    for one in reversed(every):
        printing = printing_of(names, one.name)
        if one.count is not None or printing.is_numbered is not False:
            own = {(key, one.copies): replace(one, kind=SPARE) if printing.is_spare else one for key in printing.keys}
            if printing.is_numbered:
                return own
            found |= own
    return found


def meanings(names: Names, text: str) -> dict[tuple[str, int], Reading]:
    """The readings that name a card, by its id and copies. A line is understood if there is just one."""
    spare = [replace(one, kind=SPARE) for rest in without_mark(text) for one in readings(rest)]
    every = [*readings(without_main_mark(text)), *spare]
    named = {(key, one.copies): one for one in reversed(every) for key in names.find(one.name)}
    return named or _printed(names, every)
