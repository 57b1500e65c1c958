"""The short ways to change a card, spelt out as changes to its own values."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...errors import InputError, folded, quoted
from ...files.sheets import whole_number_in
from ...files.text import plain
from ...game.parameters import Change
from ..data.components import Card
from ..decks.model import RESOURCES, resources_paid
from ..decks.names import Names
from .paths import CARDS, LIKE, REPLACED_BY, REPLACES, find_face

_LISTS = ("traits", "keywords")
_OPTIONAL_TEXTS = ("effect", "red_effect", "resolve", "resource", REPLACED_BY)
_NOTHING = ("", "none", "off", "false")
_WORDS = ("type", "resource", "rarity")
_BY_INITIAL = {resource[0]: resource for resource in RESOURCES}
_COST_PART = re.compile(r"([0-9]{1,3}) ?([a-z]+)[ +,;]*")
_ITEM = re.compile(r"(?:[^,;/\s(\"']| ?\([^()]*\))+")
"""A trait or keyword, with whatever it has in brackets."""


def _paid_in(card: Card, path: str, earlier: Mapping[str, object]) -> frozenset[str]:
    """The resources of a card's cost after the earlier changes, which may be what gave a new card one."""
    amounts = {resource: earlier.get(f"{path}.{resource}", getattr(card.cost, resource)) for resource in RESOURCES}
    paid = frozenset(resource for resource, amount in amounts.items() if whole_number_in(str(amount)) != 0)
    return paid or resources_paid(card)


def _cost(card: Card, paid: frozenset[str], change: Change) -> dict[str, int]:
    """Read a cost such as `2L+1S`, or a bare number for a card that is paid for in one resource."""
    text, amounts = folded(str(change.value)), dict.fromkeys(RESOURCES, 0)
    number = whole_number_in(text)
    if number == 0 or (number is not None and len(paid) == 1):
        return amounts | dict.fromkeys(paid, number)
    parts = [(_BY_INITIAL.get(word, word), int(amount)) for amount, word in _COST_PART.findall(text)]
    if not parts or _COST_PART.sub("", text) or len(dict(parts).keys() & amounts) < len(parts):
        raise InputError(
            f"{change.origin}: {quoted(change.value)} does not say what {card.name} costs in each resource. "
            "Write it as in 3S or 2L+1P, for security, logistics and persuasion."
        )
    return amounts | dict(parts)


def _tidied(field: str, value: object) -> object:
    if not isinstance(value, str | bool):
        return value
    word = folded(str(value))
    if field in _LISTS:
        text = plain(str(value)).strip("[] ")
        if text.count("(") != text.count(")"):
            return [text]
        return [] if word in _NOTHING else _ITEM.findall(text)
    if field in _OPTIONAL_TEXTS and word in _NOTHING:
        return ""
    if field in _WORDS:
        return _BY_INITIAL.get(word, word) if field == "resource" else word
    return value


def spelt_out(
    names: Sequence[Names], table: str, key: str, field: str, change: Change, earlier: Mapping[str, object]
) -> Iterator[Change]:
    """What a change to one card or base comes to, with ids in its paths. `earlier` has the values set so far."""
    if field == REPLACES:
        if folded(str(change.value)) not in _NOTHING:
            for text in change.value if isinstance(change.value, list) else [change.value]:
                old = find_face(names, table, str(text).strip(), change.origin)
                yield Change(f"{table}.{old}.{REPLACED_BY}", key, change.origin)
    elif field == "cost" and table == CARDS:
        card, path = names[0].components.cards[key], f"{table}.{key}.cost"
        for resource, amount in _cost(card, _paid_in(card, path, earlier), change).items():
            yield Change(f"{path}.{resource}", amount, change.origin)
    elif field != LIKE:  # the copy was made when the card was added
        yield replace(change, path=f"{table}.{key}.{field}".rstrip("."), value=_tidied(field, change.value))
