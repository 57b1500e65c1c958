"""Reads a deck in JSON: `baseId` and `deckCardIds`, or what `deck check` and `deck show` print."""

import json
import re
from typing import Any

from ...errors import InputError, quoted
from ...study.sheets import whole_number_in
from ...study.textfiles import plain
from .draft import BASE, Draft
from .names import key_of

_ASIDE = re.compile(r"^[ \t]*(?:```|//|#).*", re.MULTILINE)
_LAST_COMMA = re.compile(r",(?=\s*[\]}])")
_FORM = 'Write it as {"baseId": "BSG1-004", "deckCardIds": ["BSG1-098", "BSG1-098", ...]}.'
_ROLES = {"baseid": BASE, "base": BASE, "deckcardids": "cards", "cards": "cards"}


class _Pairs(tuple[tuple[str, Any], ...]):
    """A JSON object. A dict would silently drop all but the last of a repeated key."""


def is_json(text: str) -> bool:
    return re.match(r'\{|\[\s*["{\[\]]', plain(_ASIDE.sub("", text)).lstrip()) is not None


def _parse(draft: Draft, text: str) -> Any:
    text = _ASIDE.sub("", text)
    for attempt in (text, _LAST_COMMA.sub("", plain(text))):
        try:
            return json.loads(attempt, object_pairs_hook=_Pairs)
        except json.JSONDecodeError as error:
            problem = f", line {error.lineno}: this is not valid JSON ({error.msg})"
        except (ValueError, RecursionError):
            problem = " is nested too deeply, or holds too long a number"
    raise InputError(f"{draft.path}{problem}. {_FORM}")


def _place(text: str, name: Any, otherwise: str) -> str:
    start = text.find(f'"{name}"') if isinstance(name, str) else -1
    return otherwise if start < 0 else "line " + str(text.count("\n", 0, start) + 1)


def _entry(item: Any) -> tuple[Any, Any]:
    """The card and the copies in an item of a list: an id, or a row with `id` and `copies`."""
    if isinstance(item, _Pairs) and len(row := dict(item)) == len(item) and {"id", "copies"} <= row.keys():
        return f"{row['id']} {row.get('name', '')}", row["copies"]
    return item, 1


def _read_cards(draft: Draft, text: str, key: str, cards: Any) -> None:
    if not isinstance(cards, list | _Pairs):
        raise InputError(f"{draft.path}: `{key}` must be a list, not {quoted(cards)}. {_FORM}")
    draft.check_length(len(cards))
    pairs = cards if isinstance(cards, _Pairs) else map(_entry, cards)
    for number, (name, count) in enumerate(pairs, 1):
        place = f"{_place(text, name, key)}, item {number}"
        copies = whole_number_in(str(count)) if isinstance(count, int | float | str) else None
        if not isinstance(name, str):
            draft.fault(place, f"each card must be an id in quotes. {_FORM}")
        elif copies is None or copies < 0:
            draft.fault(place, f"the copies of {quoted(name)} must be a whole number, 0 or more.")
        else:
            draft.add_named(place, name.strip(), copies)


def read_json(draft: Draft, text: str) -> None:
    deck = _parse(draft, text)
    if isinstance(deck, list):
        _read_cards(draft, text, "the list", deck)
        return
    roles = [_ROLES.get(key_of(key)) for key, _ in deck] if isinstance(deck, _Pairs) else []
    if roles.count("cards") != 1 or roles.count(BASE) > 1:
        raise InputError(f"{draft.path} must give one base and one list of cards. {_FORM}")
    for role, (key, value) in zip(roles, deck, strict=True):
        if role == "cards":
            _read_cards(draft, text, key, value)
        elif role == BASE and isinstance(value, str):
            draft.add_named(_place(text, value, key), value.strip(), 1, BASE)
        elif role == BASE:
            draft.fault(key, f"the base must be an id in quotes. {_FORM}")
        elif value and isinstance(value, list | _Pairs):
            draft.notes.append(f"{quoted(key)}: this is no part of a deck, and was left out.")
