"""Reads a deck in JSON: `baseId` and `deckCardIds`, or what `deck check` and `deck show` print."""

import json
import re
from typing import Any

from ...errors import InputError, quoted
from ...files.limits import MAX_NESTING
from ...files.sheets import whole_number_in
from ...files.text import plain
from ...files.values import flag_in
from .draft import BASE, MAX_ENTRY_LENGTH, Draft
from .names import key_of
from .sideboard import SPARE, names_spares

_ASIDE = re.compile(r"^[ \t]*(?:```|//|#).*", re.MULTILINE)
_FORM = 'Write it as {"baseId": "BSG1-004", "deckCardIds": ["BSG1-098", "BSG1-098", ...]}.'
_ROLES = {"baseid": BASE, "base": BASE} | dict.fromkeys(
    ("deckcardids", "cards", "main", "mainboard", "maindeck"), "cards"
)
_COUNTS = ("copies", "count", "quantity", "qty")


class _Pairs(tuple[tuple[str, Any], ...]):
    """A JSON object. A dict would silently drop all but the last of a repeated key."""


def is_json(text: str) -> bool:
    """Whether the text is meant as JSON, so that a fault in it is named as one."""
    return re.match(r'\{|\[\s*["{\[\]]', plain(_ASIDE.sub("", text)).lstrip()) is not None


def _is_too_deep(value: Any, room: int = MAX_NESTING) -> bool:
    if not isinstance(value, list | _Pairs):
        return False
    items = [item for _, item in value] if isinstance(value, _Pairs) else value
    return not room or any(_is_too_deep(item, room - 1) for item in items)


def _parse(draft: Draft, text: str) -> Any:
    problem = f" is nested more than {MAX_NESTING} deep"
    try:
        if not _is_too_deep(deck := json.loads(text, object_pairs_hook=_Pairs)):
            return deck
    except json.JSONDecodeError as error:
        problem = f", line {error.lineno}: this is not valid JSON ({error.msg})"
    except ValueError:
        problem = " holds too long a number"
    except RecursionError:
        pass
    raise InputError(f"{draft.path}{problem}. {_FORM}")


def _place(text: str, name: Any, otherwise: str) -> str:
    start = text.find(f'"{name}"') if isinstance(name, str) else -1
    return otherwise if start < 0 else "line " + str(text.count("\n", 0, start) + 1)


def _is_spare(row: _Pairs) -> bool:
    """Whether a row is spare, as with `"sideboard": true`, `"board": "maybe"` or `"categories": ["Maybeboard"]`."""
    for key, value in row:
        texts = [str(one)[:MAX_ENTRY_LENGTH] for one in (value if isinstance(value, list) else [value])]
        if names_spares(key[:MAX_ENTRY_LENGTH]) and any(map(flag_in, texts)):
            return True
        is_label = key_of(key) in ("board", "section", "zone", "category", "categories", "tags")
        if key != "name" and any(names_spares(text, surely=not is_label) for text in texts):
            return True
    return False


def _entry(item: Any, name: Any = None) -> tuple[Any, Any, bool]:
    """The card, its copies and whether it is spare. An item is an id, a row, or the copies of the card `name`."""
    if not isinstance(item, _Pairs) or len(row := dict(item)) < len(item):
        return (item, 1, False) if name is None else (name, item, False)
    name = name or " ".join(str(row[key]) for key in ("id", "name") if key in row) or None
    return name, next((row[key] for key in _COUNTS if key in row), None), _is_spare(item)


def _read_cards(draft: Draft, text: str, key: str, cards: Any, kind: str = "") -> None:
    if not isinstance(cards, list | _Pairs):
        raise InputError(f"{draft.path}: `{key}` must be a list, not {quoted(cards)}. {_FORM}")
    draft.check_length(len(cards))
    entries = (_entry(item, name) for name, item in cards) if isinstance(cards, _Pairs) else map(_entry, cards)
    for number, (name, count, is_spare) in enumerate(entries, 1):
        place = f"{key if kind else _place(text, name, key)}, item {number}"
        copies = whole_number_in(str(count)) if isinstance(count, int | float | str) else None
        if not isinstance(name, str):
            draft.fault(place, f"each card must be an id in quotes. {_FORM}")
        elif copies is None or copies < 0:
            draft.fault(place, f"the copies of {quoted(name)} must be a whole number, 0 or more.")
        else:
            draft.add_named(place, name.strip(), copies, SPARE if is_spare else kind)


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
        elif isinstance(value, list | _Pairs) and names_spares(re.sub("(?i)(card)?ids$", "", key[:MAX_ENTRY_LENGTH])):
            _read_cards(draft, text, key, value, SPARE)
        elif value and isinstance(value, list | _Pairs):
            draft.notes.append(f"{quoted(key)}: this is no part of a deck, and was left out.")
