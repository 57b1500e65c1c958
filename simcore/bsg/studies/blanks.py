"""A card's blank: it has the card's icon, mystic value and threat, and can never be played."""

import re
from collections.abc import Sequence

from ...errors import InputError, folded
from ..data.components import Card, Components
from ..decks.names import Names
from ..limits import MAX_FACES
from .paths import CARDS, find_face

BLANK = "blank"
NEVER_PLAYED = "play if(during(ready_phase),during(cylon_phase)): gain(you,0)"
"""The condition of this text never holds, and its step is worth nothing to a bot."""
_BLANK_OF = re.compile(rf"{BLANK}[ :-]+(.+)", re.IGNORECASE)
_MAX_TITLE_LENGTH = 80


def blank_id(key: str) -> str:
    return f"{BLANK}-{key}"


def card_or_blank(names: Sequence[Names], text: str, origin: str, in_place_of: str = "") -> str:
    """The id of a card, which may be `blank NAME`; or just `blank`, for that of the card whose place it takes."""
    if not any(known.find(text) for known in names):
        if in_place_of and folded(text) == BLANK:
            return blank_id(in_place_of)
        if match := _BLANK_OF.fullmatch(text):
            return blank_id(find_face(names, CARDS, match[1], origin))
    return find_face(names, CARDS, text, origin)


def with_blank(components: Components, key: str, origin: str) -> Components:
    """The components with this card, which is made if it is a blank that they lack."""
    if key in components.cards:
        return components
    if len(components.bases) + len(components.cards) + 1 >= MAX_FACES:
        raise InputError(f"{origin}: the game can have at most {MAX_FACES - 1} cards and bases, blanks among them.")
    card = components.cards[key.removeprefix(blank_id(""))]
    blank = Card(
        title=f"{BLANK.title()} {card.name}"[:_MAX_TITLE_LENGTH],
        type="event",
        resource=card.resource,
        mystic=card.mystic,
        cylon_threat=card.cylon_threat,
        effect=NEVER_PLAYED,
    )
    return components.model_copy(update={CARDS: components.cards | {key: blank}})
