"""Applies a scenario's changes to the rules, cards and bases, which it can also add, ban and replace."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any

from ...errors import InputError, quoted
from ...game.parameters import WILDCARD, Change, with_changes
from ..data.components import BASE_KEY, Base, Card, Components
from ..decks.names import Names, key_of
from ..limits import MAX_FACES
from .blanks import card_or_blank, with_blank
from .paths import (
    BASES,
    CARDS,
    DECKS,
    LIKE,
    MODELS,
    REPLACED_BY,
    REQUIRED,
    face_and_field,
    find_face,
    is_deck_change,
    table_of,
)
from .shorthands import spelt_out

_EMOJI_JOINER = "\u200d"
_NEW_ID = re.compile(r"\w[\w ,'-]{0,79}")


def _how_to_add(table: str) -> str:
    return f" To add a new one, give its {', '.join(REQUIRED[table])}."


def _with_new_faces(components: Components, changes: Sequence[Change]) -> Components:
    """Add each unknown id that is given a title, as a placeholder or a copy. The changes will fill it in."""
    names, given = Names(components), dict[tuple[str, str], dict[str, Change]]()
    ids: dict[str, str] = {}
    for change in changes:
        table, rest = table_of(change)
        if table in MODELS:
            text, field = face_and_field(table, rest)
            if text != WILDCARD and not names.find(text):
                given.setdefault((table, ids.setdefault(key_of(text), text)), {})[field] = change
            elif field == LIKE:
                raise InputError(f"{change.origin}: {quoted(text)} is not new, so it cannot be `like` another.")
        elif table == WILDCARD:
            raise InputError(f"{change.origin}: a path cannot start with *. Start it with cards, bases or decks.")
    tables = {table: dict(getattr(components, table)) for table in MODELS}
    for (table, key), fields in given.items():
        if not fields.keys() & {"title", LIKE}:
            continue
        origin, values = (fields.get("title") or fields[LIKE]).origin, REQUIRED[table]
        missing = [field for field in values if field not in fields]
        if like := fields.get(LIKE):
            values = dict(tables[table][find_face([names], table, str(like.value).strip(), like.origin)])
            missing = [] if fields.keys() & {"title", "subtitle"} else ["title"]
        if missing:
            raise InputError(f"{origin}: {table}.{key} is new, so it also needs: {', '.join(missing)}.")
        if not _NEW_ID.fullmatch(key) or key.casefold() == BASE_KEY:
            raise InputError(f"{origin}: {quoted(key)} cannot be an id. Use letters, digits and dashes, as in NEW-1.")
        if sum(map(len, tables.values())) + 1 >= MAX_FACES:
            raise InputError(f"{origin}: the game can have at most {MAX_FACES - 1} cards and bases.")
        titles: dict[str, Any] = {field: str(fields[field].value) for field in ("title", "subtitle") if field in fields}
        tables[table][key] = MODELS[table].model_construct(None, **values | titles)
    return components.model_copy(update=tables)


def by_id(names: Sequence[Names], change: Change, earlier: Mapping[str, object] | None = None) -> Iterator[Change]:
    """Split a change into one for each card or base that it means, with the id in its path. Others pass through."""
    table, rest = table_of(change)
    if table not in MODELS:
        yield change
        return
    text, field = face_and_field(table, rest)
    every = getattr(names[0].components, table)
    for key in every if text == WILDCARD else [find_face(names, table, text, change.origin, _how_to_add(table))]:
        yield from spelt_out(names, table, key, field, change, earlier or {})


def _all_by_id(names: Names, changes: Sequence[Change]) -> Iterator[Change]:
    earlier: dict[str, object] = {}
    for change in changes:
        for one in by_id([names], change, earlier):
            earlier[one.path] = one.value
            yield one


def _holds(face: object, change: Change) -> bool:
    """Whether the face has this value already, as it has most of those in a sheet."""
    value = reduce(lambda part, name: getattr(part, name, None), change.path.split(".")[2:], face)
    return type(value) is type(change.value) and value == change.value


def _applied(
    baseline: Components, components: Components, changes: Sequence[Change]
) -> tuple[Components, list[Change]]:
    """The components with the changes, and those that did something. Each face is changed alone, for speed."""
    tables = {table: dict(getattr(components, table)) for table in MODELS}
    by_face, others, applied = defaultdict[tuple[str, str], list[Change]](list), list[Change](), list[Change]()
    touched = set[str]()
    for change in changes:
        table, key, field = (*change.path.split("."), "", "")[:3]
        if table not in MODELS:
            others.append(change)
        elif f"{key}.{field}" in touched or not _holds(getattr(baseline, table).get(key), change):
            touched.add(f"{key}.{field}")
            by_face[table, key].append(change)
        else:
            continue
        applied.append(change)
    bare = components.model_copy(update={BASES: {}, CARDS: {}, DECKS: {}})
    for (table, key), own in by_face.items():
        alone = with_changes(bare.model_copy(update={table: {key: tables[table][key]}}), own)
        tables[table][key] = getattr(alone, table)[key]
    return with_changes(components.model_copy(update=tables), others), applied


def _with_replacements(components: Components, names: Sequence[Names], changes: Sequence[Change]) -> Components:
    """Turn each `replaced_by` into an id, and add the blanks that they ask for."""
    origins = {change.path: change.origin for change in changes if change.path.endswith(f".{REPLACED_BY}")}
    for path, origin in origins.items():
        table, key = path.split(".")[:2]
        face = getattr(components, table)[key]
        if not face.replaced_by:
            continue
        if table == CARDS:
            other = card_or_blank(names, face.replaced_by, origin, key)
            components = with_blank(components, other, origin)
        else:
            other = find_face(names, table, face.replaced_by, origin)
        faces = getattr(components, table) | {key: face.model_copy(update={REPLACED_BY: other})}
        components = components.model_copy(update={table: faces})
    return components


def _check_names(components: Components, changes: Sequence[Change]) -> None:
    """Results and deck files know a card by its name, so two may not share one."""
    faces: dict[str, Base | Card] = {**components.bases, **components.cards}
    for change in changes:
        _, _, rest = change.path.partition(".")
        key, _, field = rest.partition(".")
        if field in ("title", "subtitle") and key in faces:
            name = faces[key].name
            if not name.replace(_EMOJI_JOINER, "").isprintable():
                raise InputError(f"{change.origin}: a name must be one line of text, not {quoted(name)}.")
            for other in (one for one in faces if one != key and faces[one].name.casefold() == name.casefold()):
                raise InputError(
                    f"{change.origin}: {key} and {other} are both called {quoted(name)}. "
                    f"Choose another name, or change {other} itself."
                )


def with_card_changes(baseline: Components, changes: Sequence[Change]) -> tuple[Components, list[Change]]:
    """The components with every change but those to decks; and those that did something, with ids in their paths."""
    changes = [change for change in changes if not is_deck_change(change)]
    if not changes:
        return baseline, []
    components = _with_new_faces(baseline, changes)
    names = Names(components)
    changes = list(_all_by_id(names, changes))
    components, applied = _applied(baseline, components, changes)
    _check_names(components, applied)
    return _with_replacements(components, [Names(components), names], applied), applied


def checked_card_changes(
    baseline: Components, changes: Sequence[Change], check: Callable[[Components], object]
) -> Components:
    """Apply `with_card_changes`, and trace an error from `check` by its path to the likeliest change."""
    components, applied = with_card_changes(baseline, changes)
    try:
        if applied:
            check(components)
    except InputError as error:
        exact = [change for change in applied if str(error).startswith(change.path)]
        near = [change for change in applied if str(error).startswith(".".join(change.path.split(".")[:2]) + ".")]
        raise InputError(f"{(exact or near or applied)[-1].origin}: {error}") from None
    return components
