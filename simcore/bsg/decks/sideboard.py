"""The words that mark spare cards: a sideboard, a maybeboard and the like, which are not played."""

import re

SPARE, MAIN = "spare", "main"
"""These are kinds of heading and of entry, besides the base and the types of card."""
_SURE = (
    r"side[ _-]?(?:board|deck)s?|maybe[ _-]?boards?|considering|wish ?(?:list|board)|spares?|サイド(?:ボード|デッキ)?"
)
SPARE_WORDS = (
    rf"{_SURE}|sb|side|may ?be|maybes|reserves?|extras?|extra deck|cuts?|swaps?|bench|tokens?|ideas|candidates"
    r"|alternat(?:iv)?es|scratchpad|acquire|excluded|unused|no ?deck|not in (?:the )?deck|outside the game"
)
_TAIL = r"(?: cards)?(?: ?[^\w\s'].*| (?:vs|versus|against|for|options?|plan)\b.*)?"
_LABEL = re.compile(
    rf"\W*(?:(?:(?:is|in)[ _]?)?(?:{SPARE_WORDS})(?:[ _](?:cards?|qty|quantity|count|copies))?\W*|(?:{_SURE}){_TAIL})",
    re.I,
)
_SURE_LABEL = re.compile(rf"\W*(?:{_SURE}|sb)\W*", re.I)
_SURE_START = re.compile(rf"\W*(?:my |the )?(?:(?:{_SURE}){_TAIL}|(?:side|maybe) ?board\b.*)", re.I)
_IN_HEADING = re.compile(
    rf"\W*(?:{SPARE_WORDS}){_TAIL}|(?!.*\b(?:main|no|with|without|and|plus)\b.*(?:{_SURE})).*\b(?:{_SURE})\b.*", re.I
)
_MARKED = (
    re.compile(rf"[(\[]?(?:{SPARE_WORDS})(?: ?\(\d+\))? ?[:=,;|\t)\]—-]\s*(?P<rest>.+)", re.I),
    re.compile(rf"(?:{_SURE}|sb) (?P<rest>.+)", re.I),
    re.compile(rf"(?P<rest>.+?) ?(?:[,;|:\t—-] ?|[(\[*])(?:{SPARE_WORDS})[)\]*]?", re.I),
)


def names_spares(labels: str, *, surely: bool = False) -> bool:
    """Whether a column's name, or one of a card's categories or tags, means spare cards.

    `surely` is for text that may be a remark, where `maybe` or `cut` says nothing about the card's place.
    """
    pattern = _SURE_LABEL if surely else _LABEL
    return any(pattern.fullmatch(label) for label in re.split(r"[,;|/{}#]", labels))


def without_main_mark(text: str) -> str:
    """The rest of a line such as `MB: 2 Shuttle`."""
    return re.sub(r"^(?:mb|md) ?: ?", "", text, flags=re.I)


def heads_spares(text: str, *, is_heading: bool) -> bool:
    """Whether a line such as `Sideboard vs control` starts the spare cards. A heading is matched more loosely."""
    return (_IN_HEADING if is_heading else _SURE_START).fullmatch(text) is not None


def without_mark(text: str) -> list[str]:
    """The rest of a line such as `SB: 2 Shuttle` or `2 Shuttle (maybe)`, in each way that it may be marked."""
    return [match["rest"].strip() for pattern in _MARKED if (match := pattern.fullmatch(text))]
