"""Applies a scenario: first what it adds, replaces or gives another kind, then its values, then its removals.

Each file of a scenario, and `--set`, takes that order in turn, so the order of the lines within one does not matter.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import filterfalse, groupby
from typing import Any

from ...errors import InputError, advice, choose, quoted
from ...files.text import plain
from ...files.values import inline_value, truth_of
from ...game.parameters import WILDCARD, Change, flatten, with_changes
from . import editing, map_editing
from .components import Components
from .expansion import hint_for, is_switch, starting_point
from .kinds import KINDS
from .tables import TABLES, TRIGGERING, Table
from .triggers import read_triggers

REMOVED, REPLACES, LIKE, TRIGGERS = "removed", "replaces", "like", "triggers"


@dataclass(frozen=True)
class _Edit:
    """A change to a component in one of the tables. `key` is the rest of its path."""

    change: Change
    table: Table
    name: str
    key: str


@dataclass
class _Missing:
    """The values that a new component or kind has yet to be given. It needs one path from each tuple."""

    origin: str
    needs: list[tuple[str, ...]] = field(default_factory=list)
    hint: str = ""


_AllMissing = dict[tuple[str, str], _Missing]


@contextmanager
def _naming_origin(change: Change) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{change.origin}: {change.path}: {error}") from None
    except ValueError as error:
        raise InputError(f"{change.origin}: {change.path} {error}, not {quoted(change.value)}.") from None


def _split_table(change: Change) -> list[Change]:
    """Split a table that was typed as one value into a change for each of its settings."""
    value = change.value
    if change.path.casefold().endswith(f".{TRIGGERS}"):
        return [change]
    if isinstance(value, str) and plain(value).strip().startswith("{"):
        with _naming_origin(change):
            value = inline_value(value)
    return list(flatten(value, change.origin, f"{change.path}.")) if value and isinstance(value, Mapping) else [change]


def _edits(change: Change) -> list[_Edit]:
    """An edit for each table that the change's path leads into."""
    keys, found = [key.strip() for key in plain(change.path).split(".")], []
    for table in TABLES:
        own = table.path.split(".")
        leads_in = keys[0].casefold() == own[0] and len(keys) > len(own)
        if leads_in and (len(own) == 1 or keys[1].casefold() in (own[1], WILDCARD)):
            found.append(_Edit(change, table, keys[len(own)], ".".join(keys[len(own) + 1 :]).casefold()))
    return found


def _sets_triggers(edit: _Edit) -> bool:
    return edit.key == TRIGGERS and edit.table in TRIGGERING


def _is_structural(edit: _Edit) -> bool:
    kinds = KINDS.get(edit.table.path)
    return edit.key in (REMOVED, REPLACES, LIKE) or _sets_triggers(edit) or bool(kinds and kinds.is_named_by(edit.key))


def _matching_names(data: editing.Data, edit: _Edit) -> list[str]:
    names = edit.table.within(data)
    return [name for name in names if edit.name == WILDCARD or editing.find(edit.name, [name])]


def _add(data: editing.Data, edits: list[_Edit], all_missing: _AllMissing) -> None:
    """Add the component that these edits describe, under an id that the table lacks."""
    first = edits[0]
    table, others = first.table, dict[str, str]()
    entries = table.within(data)
    elsewhere = hint_for(data, table, first.name)
    suggestion = elsewhere or advice(first.name, entries)
    hint = f" {suggestion}" if elsewhere or suggestion.startswith("Did") else ""
    if not any(edit.key.partition(".")[0] in (*table.blank, LIKE, REPLACES) for edit in edits):
        raise InputError(
            f"{first.change.origin}: {first.change.path}: there is no {table.noun} {quoted(first.name)}. {suggestion}"
        )
    for edit in (edit for edit in edits if edit.key in (LIKE, REPLACES)):
        with _naming_origin(edit.change):
            others[edit.key] = choose(plain(str(edit.change.value)).strip(" \"'"), entries, table.noun)
    with _naming_origin(first.change):
        name = editing.add(data, table, first.name, others.get(LIKE), others.get(REPLACES))
    all_missing.pop((table.path, others.get(REPLACES, "")), None)
    needs: list[tuple[str, ...]] = [(key,) for key in table.blank if LIKE not in others or key == "name"]
    all_missing[table.path, name] = _Missing(first.change.origin, needs, hint)


def _add_all(data: editing.Data, edits: list[_Edit], all_missing: _AllMissing) -> None:
    new: dict[tuple[str, str], list[_Edit]] = {}
    for edit in edits:
        if not _matching_names(data, edit) and edit.name != WILDCARD:
            new.setdefault((edit.table.path, edit.name.casefold()), []).append(edit)
        elif edit.key in (LIKE, REPLACES):
            raise InputError(
                f"{edit.change.origin}: {edit.change.path}: only a new {edit.table.noun} can have `{edit.key}`. "
                "Give it an id that is not in the game."
            )
    for own in new.values():
        _add(data, own, all_missing)


def _switch_kinds(data: editing.Data, edits: list[_Edit], all_missing: _AllMissing) -> None:
    for edit in edits:
        if (kinds := KINDS.get(edit.table.path)) and kinds.is_named_by(edit.key):
            with _naming_origin(edit.change):
                kind = kinds.chosen(edit.change.value)
            for name in _matching_names(data, edit):
                missing = all_missing.setdefault((edit.table.path, name), _Missing(edit.change.origin))
                missing.needs = [need for need in missing.needs if need != (kinds.holder or kinds.key,)]
                if (needs := kinds.switch(edit.table.within(data)[name], kind)) is not None:
                    missing.needs = [need for need in missing.needs if need[0] in edit.table.blank] + needs


def _set_triggers(data: editing.Data, edits: list[_Edit], all_missing: _AllMissing) -> None:
    """A new component that has triggers needs no other ability."""
    for edit in edits:
        for name in _matching_names(data, edit) if edit.key.partition(".")[0] == TRIGGERS else ():
            entry, path = edit.table.within(data)[name], f"{edit.change.origin}: {edit.change.path}"
            if _sets_triggers(edit):
                entry[TRIGGERS] = read_triggers(edit.change.value, path)
                if missing := all_missing.get((edit.table.path, name)):
                    missing.needs = [need for need in missing.needs if need != (KINDS[edit.table.path].holder,)]
            elif edit.table in TRIGGERING and not edit.key.split(".")[1].replace(WILDCARD, "1").isdigit():
                raise InputError(f"{path}: triggers are a list. Write [{{ ... }}], or in a file [[...{TRIGGERS}]].")


def _strike_given(data: editing.Data, edits: list[_Edit], all_missing: _AllMissing) -> None:
    """Strike off what the edits give. A new component that lacks a kind cannot take that kind's numbers."""
    for edit in edits:
        kinds = KINDS.get(edit.table.path)
        for name in _matching_names(data, edit):
            if missing := all_missing.get((edit.table.path, name)):
                given = [need for need in missing.needs if any(f"{edit.key}.".startswith(f"{one}.") for one in need)]
                if kinds and (kinds.holder,) in given:
                    raise _missing_error(edit.table.path, name, missing)
                missing.needs = [need for need in missing.needs if need not in given]


def _missing_error(path: str, name: str, missing: _Missing) -> InputError:
    kinds = KINDS.get(path)
    keys = [
        f"{kinds.holder}.{kinds.key}" if kinds and need == (kinds.holder,) else " or ".join(need)
        for need in missing.needs
    ]
    return InputError(
        f"{missing.origin}: {path}.{name} is new or of a new kind, so it also needs: {', '.join(keys)}.{missing.hint}"
    )


def _remove_all(data: editing.Data, edits: list[_Edit], all_missing: _AllMissing) -> None:
    removals: dict[tuple[str, str], tuple[Table, bool]] = {}
    for edit in edits:
        with _naming_origin(edit.change):
            truth = truth_of(edit.change.value)
        removals |= {(edit.table.path, name): (edit.table, truth) for name in _matching_names(data, edit)}
    for (path, name), (table, is_removed) in removals.items():
        if is_removed:
            editing.remove(data, table, name)
            all_missing.pop((path, name), None)


def _edits_in(data: editing.Data, changes: Sequence[Change]) -> Iterator[_Edit]:
    """Yield the changes' edits. Where `*` stands for a table, an id means the component that has it."""
    for change in changes:
        edits = _edits(change)
        if edits and not edits[0].key:
            raise InputError(
                f"{change.origin}: {change.path} is a whole {edits[0].table.noun}. "
                f"Set one of its values, or {change.path}.{REMOVED} = true."
            )
        known = [edit for edit in edits if _matching_names(data, edit)] if len(edits) > 1 else edits
        if edits and not known:
            raise InputError(f"{change.origin}: {change.path}: there is no component {quoted(edits[0].name)}.")
        yield from known


def _apply(components: Components, changes: list[Change], all_missing: _AllMissing) -> Components:
    data: dict[str, Any] = components.model_dump(by_alias=True)
    edits = list(_edits_in(data, changes))
    map_editing.add_all(data, on_map := list(map_editing.map_edits(changes)))
    _add_all(data, edits, all_missing)
    for edit in (edit for edit in edits if edit.name != WILDCARD and not _matching_names(data, edit)):
        raise InputError(
            f"{edit.change.origin}: {edit.change.path}: {edit.name} is also replaced. Drop one of the two."
        )
    _switch_kinds(data, edits, all_missing)
    _strike_given(data, edits, all_missing)
    _set_triggers(data, edits, all_missing)
    structural = {id(edit.change) for edit in edits if _is_structural(edit)}
    structural |= {id(edit.change) for edit in on_map if edit.is_structural}
    values = [change for change in changes if id(change) not in structural]
    components = with_changes(Components.model_validate(data), values)
    if (removals := [edit for edit in edits if edit.key == REMOVED]) or any(edit.is_structural for edit in on_map):
        data = components.model_dump(by_alias=True)
        _remove_all(data, removals, all_missing)
        map_editing.remove_all(data, on_map)
        return Components.model_validate(data)
    return components


def changed(baseline: Components, changes: Sequence[Change]) -> Components:
    """The components under a scenario. Raises `InputError`, with its origin, for a change that makes no sense."""
    changes = [one for change in changes for one in _split_table(change)]
    components, all_missing = starting_point(baseline, changes), _AllMissing()
    for _, group in groupby(filterfalse(is_switch, changes), lambda change: change.origin):
        components = _apply(components, list(group), all_missing)
    for (path, name), missing in all_missing.items():
        if missing.needs:
            raise _missing_error(path, name, missing)
    return components
