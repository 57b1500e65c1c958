"""Takes a scenario's paths apart. In them a card's name may stand for its id."""

from collections.abc import Sequence
from typing import Any

from ...errors import InputError
from ...files.text import plain
from ...game.parameters import Change
from ..data.components import Base, Card
from ..decks.names import Names

BASES, CARDS, DECKS = "bases", "cards", "decks"
LIKE, REPLACES, REPLACED_BY = "like", "replaces", "replaced_by"
_OTHER_SPELLINGS = {"ability": "effect", "removed": "banned", "threat": "cylon_threat", "icon": "resource"}
MODELS: dict[str, type[Base] | type[Card]] = {BASES: Base, CARDS: Card}
REQUIRED: dict[str, dict[str, Any]] = {
    BASES: {"title": "?", "resource": "security", "power": 0, "starting_influence": 1, "hand_size": 0},
    CARDS: {"title": "?", "type": "event", "mystic": 0, "cylon_threat": 0},
}
"""The values that a new base or card must be given, each with a placeholder."""


def table_of(change: Change) -> tuple[str, str]:
    """The first key of a change's path, and the rest."""
    table, _, rest = plain(change.path).partition(".")
    return table.strip().casefold(), rest


def is_deck_change(change: Change) -> bool:
    return table_of(change)[0] == DECKS


def face_and_field(table: str, rest: str) -> tuple[str, str]:
    """The rest of a path as a card and its field. A name may hold dots, as Mr. Gaeta's does."""
    keys = rest.split(".")
    fields = (at for at in range(1, len(keys)) if keys[at].strip().casefold() in MODELS[table].model_fields)
    start = next(fields, max(1, len(keys) - 1))
    field = ".".join(key.strip() for key in keys[start:]).casefold()
    return ".".join(keys[:start]).strip(" \"'"), _OTHER_SPELLINGS.get(field, field)


def find_face(names: Sequence[Names], table: str, text: str, origin: str, hint: str = "") -> str:
    """The id of the one card or base that the text means, by the first of the `names` that knows it."""
    found = next(filter(None, (known.find(text) for known in names)), [])
    fitting = [key for key in found if key in getattr(names[0].components, table)]
    if len(fitting) == 1:
        return fitting[0]
    if found and not fitting:
        kind = "a base, not a deck card" if table == CARDS else "a deck card, not a base"
        raise InputError(f"{origin}: {names[0].listed(found)} is {kind}.")
    raise InputError(f"{origin}: {names[0].why_not_found(text)}{hint}")
