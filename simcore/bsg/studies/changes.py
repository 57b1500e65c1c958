"""Applies a scenario's changes: a card's name may stand for its id, and cards, bases and decks' cards can be added."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...errors import InputError, advice, quoted
from ...study.parameters import WILDCARD, Change, whole_number, with_changes
from ...study.textfiles import plain
from ..data.components import BASE_KEY, Base, Card, Components, DeckTable
from ..decks.names import Names, key_of
from ..limits import MAX_DECK_SIZE, MAX_FACES

DECKS = "decks"
_MODELS: dict[str, type[Base] | type[Card]] = {"bases": Base, "cards": Card}
_BLANKS: dict[str, dict[str, Any]] = {
    "bases": {"title": "?", "resource": "security", "power": 0, "starting_influence": 1, "hand_size": 0},
    "cards": {"title": "?", "type": "event", "mystic": 0, "cylon_threat": 0},
}
"""The values that a new base or card must be given, each with a stand-in."""
_NEW_ID = re.compile(r"\w[\w ,'-]{0,79}")


def _table_of(change: Change) -> tuple[str, str]:
    """The first key of a change's path, and the rest."""
    table, _, rest = plain(change.path).partition(".")
    return table.strip().casefold(), rest


def is_deck_change(change: Change) -> bool:
    return _table_of(change)[0] == DECKS


def _face_and_field(table: str, rest: str) -> tuple[str, str]:
    """The rest of a path as a card and its field. A name may hold dots, as Mr. Gaeta's does."""
    keys = rest.split(".")
    fields = (at for at in range(1, len(keys)) if keys[at].strip().casefold() in _MODELS[table].model_fields)
    start = next(fields, max(1, len(keys) - 1))
    return ".".join(keys[:start]).strip(" \"'"), ".".join(keys[start:]).strip().casefold()


def _find(names: Sequence[Names], table: str, text: str, origin: str, hint: str = "") -> str:
    """The id of the one card or base that the text means, by the first of the `names` that knows it."""
    found = next(filter(None, (known.find(text) for known in names)), [])
    fitting = [key for key in found if key in getattr(names[0].components, table)]
    if len(fitting) == 1:
        return fitting[0]
    if found and not fitting:
        kind = "a base, not a deck card" if table == "cards" else "a deck card, not a base"
        raise InputError(f"{origin}: {names[0].listed(found)} is {kind}.")
    raise InputError(f"{origin}: {names[0].why_not_found(text)}{hint}")


def _how_to_add(table: str) -> str:
    return f" To add a new one, give its {', '.join(_BLANKS[table])}."


def _with_new_faces(components: Components, changes: Sequence[Change]) -> Components:
    """Add a blank for each unknown id that is given a title. The changes will fill it in."""
    names, given = Names(components), dict[tuple[str, str], dict[str, Change]]()
    ids: dict[str, str] = {}
    for change in changes:
        table, rest = _table_of(change)
        if table in _MODELS:
            text, field = _face_and_field(table, rest)
            if text != WILDCARD and not names.find(text):
                given.setdefault((table, ids.setdefault(key_of(text), text)), {})[field] = change
    tables = {table: dict(getattr(components, table)) for table in _MODELS}
    for (table, key), fields in given.items():
        if "title" not in fields:
            continue
        origin = fields["title"].origin
        if missing := [field for field in _BLANKS[table] if field not in fields]:
            raise InputError(f"{origin}: {table}.{key} is new, so it also needs: {', '.join(missing)}.")
        if not _NEW_ID.fullmatch(key) or key.casefold() == BASE_KEY:
            raise InputError(f"{origin}: {quoted(key)} cannot be an id. Use letters, digits and dashes, as in NEW-1.")
        if sum(map(len, tables.values())) + 1 >= MAX_FACES:
            raise InputError(f"{origin}: the game can have at most {MAX_FACES - 1} cards and bases.")
        titles: dict[str, Any] = {field: str(fields[field].value) for field in ("title", "subtitle") if field in fields}
        tables[table][key] = _MODELS[table].model_construct(None, **_BLANKS[table] | titles)
    return components.model_copy(update=tables)


def _by_id(names: Names, change: Change) -> Change:
    table, rest = _table_of(change)
    if table not in _MODELS:
        return change
    text, field = _face_and_field(table, rest)
    key = text if text == WILDCARD else _find([names], table, text, change.origin, _how_to_add(table))
    return replace(change, path=f"{table}.{key}.{field}".rstrip("."))


def _check_names(components: Components, changes: Sequence[Change]) -> None:
    """Results and deck files know a card by its name, so two may not share one."""
    faces: dict[str, Base | Card] = {**components.bases, **components.cards}
    for change in changes:
        _, _, rest = change.path.partition(".")
        key, _, field = rest.partition(".")
        for renamed in (faces if key == WILDCARD else [key]) if field in ("title", "subtitle") else ():
            name = faces[renamed].name
            if not name.isprintable():
                raise InputError(f"{change.origin}: a name must be one line of text, not {quoted(name)}.")
            for other in (one for one in faces if one != renamed and faces[one].name.casefold() == name.casefold()):
                raise InputError(
                    f"{change.origin}: {renamed} and {other} are both called {quoted(name)}. "
                    f"Choose another name, or change {other} itself."
                )


def with_card_changes(baseline: Components, changes: Sequence[Change]) -> tuple[Components, list[Change]]:
    """The components with every change but those to decks; and those changes, with ids in their paths."""
    changes = [change for change in changes if not is_deck_change(change)]
    if not changes:
        return baseline, []
    components = _with_new_faces(baseline, changes)
    names = Names(components)
    changes = [_by_id(names, change) for change in changes]
    components = with_changes(components, changes)
    _check_names(components, changes)
    return components, changes


def decks_meant(decks: Sequence[str], change: Change) -> tuple[list[str], str]:
    """The decks that a change names, if any, and the rest of its path. A deck's name may hold dots."""
    keys = _table_of(change)[1].split(".")
    for end in range(len(keys), 0, -1):
        typed = ".".join(keys[:end]).strip()
        exact = [name for name in decks if typed in (plain(name), WILDCARD)]
        if found := exact or [name for name in decks if plain(name).casefold() == typed.casefold()][:1]:
            return found, ".".join(keys[end:]).strip(" \"'")
    return [], keys[0]


def _copies(change: Change) -> int:
    try:
        copies = whole_number(change.value)
    except ValueError:
        copies = -1
    if not 0 <= copies <= MAX_DECK_SIZE:
        raise InputError(
            f"{change.origin}: {change.path} must be a number of copies from 0 to {MAX_DECK_SIZE}, "
            f"not {quoted(change.value)}."
        )
    return copies


def _change_deck(deck: DeckTable, names: Sequence[Names], entry: str, change: Change) -> None:
    if not entry:
        raise InputError(f"{change.origin}: {change.path} is a whole deck. Write {change.path}.CARD = COPIES.")
    if entry.casefold() == BASE_KEY:
        deck[BASE_KEY] = _find(names, "bases", str(change.value).strip(), change.origin)
    elif entry == WILDCARD:
        deck |= {key: _copies(change) for key in deck if key != BASE_KEY}
    else:
        key, copies = _find(names, "cards", entry, change.origin), _copies(change)
        if copies or key in deck:
            deck[key] = copies


def with_deck_changes(baseline: Components, components: Components, changes: Sequence[Change]) -> Components:
    """The components with the changes to decks. A renamed card answers to its name in the baseline too."""
    changes = [change for change in changes if is_deck_change(change)]
    if not changes:
        return components
    decks, names = {name: dict(deck) for name, deck in components.decks.items()}, [Names(components), Names(baseline)]
    for change in changes:
        meant, entry = decks_meant(list(decks), change)
        if not meant:
            raise InputError(
                f"{change.origin}: there is no deck {quoted(entry)}. {advice(entry, decks)} "
                "A deck of your own is given with --deck, and then has a path."
            )
        for name in meant:
            _change_deck(decks[name], names, entry, change)
    return components.model_copy(update={DECKS: decks})
