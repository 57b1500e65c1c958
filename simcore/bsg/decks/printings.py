"""Reads what deck builders write round a card's name: its set, collector number, finish and categories."""

import re
from dataclasses import dataclass

from .names import Names, key_of
from .sideboard import names_spares

_SETS = {"bsg": "bsg1", "baseset": "bsg1", "btr": "bsg2", "betrayal": "bsg2"}
"""The codes that are printed on the cards, and the sets' names, with how their ids begin."""
_KNOWN = r"(?P<set>(?i:bsg[12]?p?|btr|base set|betrayal))"
_CODE = r"(?P<set>(?![xX]?\d+[xX]?\b)(?:[A-Z0-9]{2,5}|[a-z]+\d[a-z0-9]{0,3}))"
_NUMBER = r"#?(?P<number>[0-9]{1,4})(?:[a-z★]|/[0-9]{1,4})?"
_PRINTINGS = tuple(
    re.compile(pattern)
    for pattern in (
        *(rf"(?P<name>.+?) ?[(\[]{code}(?:[ :#,-]+{_NUMBER})?[)\]]" for code in (_KNOWN, _CODE)),
        *(rf"[(\[]{code}(?:[ :#,-]+{_NUMBER})?[)\]] ?(?P<name>.+)" for code in (_KNOWN, _CODE)),
        rf"(?P<name>.+?) ?[(\[](?P<set>\w{{2,5}}|(?i:base set|betrayal))[)\]] ?{_NUMBER}",
        rf"(?P<name>.+?)[\s,;|-]+{_KNOWN}(?:[\s,;]+{_NUMBER})?",
        rf"(?P<name>[^|]+)\|{_CODE}(?:\|\[?[0-9]+\]?)?",  # Forge, whose number picks the picture
        r"(?P<name>.+?) (?:#|(?=[0-9]+/))(?P<number>[0-9]{1,4})(?:/[0-9]{1,4})?",
    )
)
_EXTRA = re.compile(r"(?P<name>.+?) ?(?:\*[A-Z]{1,4}\*|\^[^^]*\^|<[^<>]*>|\((?i:f|foil)\)|\[(?P<tags>[^\d\[\]]*)\])")


@dataclass(frozen=True)
class Printing:
    """The cards that a name with a set or number may mean."""

    keys: list[str]
    is_spare: bool = False
    is_numbered: bool | None = None
    """Whether the collector number is that of the card, or None if there is no number."""


def _narrowed(names: Names, name: str, code: str, number: str | None, is_spare: bool) -> Printing:
    """The set and the number choose among the cards of one title. Otherwise the name decides, as for a reprint."""
    named, code = names.find(name), _SETS.get(key_of(code), key_of(code))
    places = {key: key.casefold().partition("-") for key in (*named, *names.titled(name))}
    in_set = [key for key, (start, _, _) in places.items() if code in (start, "")]
    numbered = [key for key in in_set if number and places[key][2].lstrip("0") == number.lstrip("0")]
    keys = numbered or [key for key in named if key in in_set] or (in_set if code else []) or named
    return Printing(keys, is_spare, bool(numbered) if number else None)


def printing_of(names: Names, text: str, is_spare: bool = False) -> Printing:
    """Reads a name such as `Shuttle (BSG2) 165 *F* [Ships]`, `[BSG2] Shuttle` or `Shuttle|BSG2|1`."""
    extra = _EXTRA.fullmatch(text)
    tags = extra["tags"] or "" if extra else ""
    is_spare |= names_spares(tags)
    for match in filter(None, (pattern.fullmatch(text) for pattern in _PRINTINGS)):
        parts = match.groupdict()
        code = parts.get("set", "")
        found = _narrowed(names, parts["name"].strip(), code, parts.get("number"), is_spare or names_spares(code))
        if found.keys:
            return found
    if not extra or names.resembles_subtitle(extra["name"], tags):
        return Printing([])
    keys = names.find(extra["name"])
    return Printing(keys, is_spare) if keys else printing_of(names, extra["name"], is_spare)
