"""Lists and changes the numbers of a game's components, by their paths."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..errors import InputError, advice, quoted
from ..files.limits import MAX_NESTING, MAX_PATH_LENGTH
from ..files.text import plain
from ..files.values import TABLES, typed_like

WILDCARD = "*"


class Part(BaseModel):
    """The models of a game's components derive from this. A field with a description is a parameter."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


P = TypeVar("P", bound=Part)


def parameter(meaning: str, **options: Any) -> Any:
    """Declare a field that scenarios can change. One with a default is listed only when it is set."""
    return Field(description=meaning, **options)


@dataclass(frozen=True)
class Parameter:
    path: str
    value: Any
    meaning: str
    is_blank: bool
    """It is true for an unused part of something, such as the credits of a reward that gives none."""


@dataclass(frozen=True)
class Change:
    """Holds one setting as the user gave it. `origin` is the flag or file, for messages."""

    path: str
    value: Any
    origin: str


def _children(node: Any, meaning: str | None) -> Iterator[tuple[str, Any, str | None, bool]]:
    if isinstance(node, Part):
        for name, field in type(node).model_fields.items():
            value = getattr(node, name)
            yield field.alias or name, value, field.description, value == field.default
    elif isinstance(node, dict):
        yield from ((key, value, meaning, False) for key, value in node.items())
    elif isinstance(node, list):
        yield from ((str(place), value, meaning, False) for place, value in enumerate(node, 1))


def _holds_parts(node: Any) -> bool:
    return isinstance(node, list) and any(isinstance(item, Part) for item in node)


def _lists_of_parts(node: Any, path: str = "") -> Iterator[str]:
    for key, child, _, _ in _children(node, None):
        if _holds_parts(child):
            yield path + key
        elif isinstance(child, Part | dict):
            yield from _lists_of_parts(child, f"{path}{key}.")


def parameters_of(node: Any, path: str = "", meaning: str | None = None) -> Iterator[Parameter]:
    for key, child, child_meaning, is_blank in _children(node, meaning):
        if isinstance(child, Part | dict) or _holds_parts(child):
            yield from parameters_of(child, f"{path}{key}.", child_meaning)
        elif child_meaning:
            yield Parameter(path + key, child, child_meaning, is_blank)


def flatten(table: Mapping[str, Any], origin: str, prefix: str = "", depth: int = 0) -> Iterator[Change]:
    """Yield the settings of a table, whether its paths are written as nested tables or as dotted keys."""
    if depth > MAX_NESTING:
        raise InputError(f"{origin}: tables are nested more than {MAX_NESTING} deep.")
    for key, value in table.items():
        if len(path := f"{prefix}{key}") > MAX_PATH_LENGTH:
            raise InputError(f"{origin}: a path has at most {MAX_PATH_LENGTH} characters: {quoted(path)}.")
        if isinstance(value, Mapping):
            yield from flatten(value, origin, f"{path}.", depth + 1)
        else:
            yield Change(path, value, origin)


def _settable(components: Part) -> dict[str, Any]:
    """Return the value at each path. An item of a list has a path too, by its place from 1."""
    values = {}
    for found in parameters_of(components):
        values[found.path] = found.value
        if isinstance(found.value, list):
            values |= {f"{found.path}.{place}": item for place, item in enumerate(found.value, 1)}
    return values | dict.fromkeys(_lists_of_parts(components), TABLES)


def _matches(change: Change, paths: Mapping[str, Any]) -> list[str]:
    keys = [key.strip().casefold() for key in plain(change.path).split(".")]
    pattern = re.compile(r"\.".join("[^.]+" if key == WILDCARD else re.escape(key) for key in keys), re.I)
    if matches := [path for path in paths if pattern.fullmatch(path)]:
        return matches
    # The likeliest slips are a level left out and a path that stops short; then a misspelling.
    fuller = [path for path in paths if set(keys) - {WILDCARD} <= set(path.casefold().split("."))]
    hint = f"Did you mean {' or '.join(fuller[:3])}?" if fuller else advice(change.path, paths)
    raise InputError(
        f"{change.origin}: there is no path {quoted(change.path)}. {hint} `evenkeel rules` lists the paths."
    )


def _store(data: Any, path: str, value: Any) -> None:
    *parents, last = path.split(".")
    for key in parents:
        data = data[int(key) - 1] if isinstance(data, list) else data[key]
    data[int(last) - 1 if isinstance(data, list) else last] = value


def _path_of(location: tuple[int | str, ...], data: Any) -> str:
    """Turn a validation error's location into a path, less the tags that pydantic adds for unions."""
    keys = []
    for key in location:
        if isinstance(data, list) and isinstance(key, int):
            keys.append(str(key + 1))
            data = data[key]
        elif isinstance(data, dict) and key in data:
            keys.append(str(key))
            data = data[key]
    return ".".join(keys)


def complaint_of(error: Mapping[str, Any]) -> str:
    """Return the words that follow a path whose value pydantic has refused."""
    rule = re.sub(r"^(Input|List|String) should", "it must", error["msg"]).partition(" after validation")[0]
    return f"cannot be {quoted(error['input'])}: {rule}."


def with_changes(components: P, changes: list[Change]) -> P:
    """Apply each change in turn, and check every value against its limits."""
    if not changes:
        return components
    data, values = components.model_dump(by_alias=True), _settable(components)
    origins = {}
    for change in changes:
        for path in _matches(change, values):
            try:
                _store(data, path, typed_like(values[path], change.value))
            except ValueError as error:
                raise InputError(f"{change.origin}: {path} {error}, not {quoted(change.value)}.") from None
            except IndexError:
                raise InputError(f"{change.origin}: an earlier change made the list too short for {path}.") from None
            origins[path] = change.origin
    try:
        return type(components).model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        path = _path_of(first["loc"], data)
        above = (origin for changed, origin in origins.items() if path.startswith(f"{changed}."))
        origin = origins.get(path) or next(above, changes[-1].origin)
        if first["type"] == "missing":
            raise InputError(f"{origin}: {path} also needs `{first['loc'][-1]}`.") from None
        if first["type"] == "extra_forbidden":
            raise InputError(
                f"{origin}: there is no path {quoted(path)}. `evenkeel rules --blanks` lists them."
            ) from None
        raise InputError(f"{origin}: {path} {complaint_of(first)}") from None


def _summary(node: Any) -> Any:
    """Return a whole component as it would be written in a scenario, without its unused parts."""
    if isinstance(node, Part):
        return node.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    if isinstance(node, dict):
        return {key: summary for key, value in node.items() if (summary := _summary(value)) != {}}
    return [_summary(item) for item in node] if isinstance(node, list) else node


def _differences(old: Any, new: Any, path: str, meaning: str | None) -> Iterator[tuple[str, tuple[Any, Any]]]:
    if old == new:
        return
    is_table = isinstance(old, Part | dict) or (_holds_parts(old) and len(old) == len(new or ()))
    if is_table and type(old) is type(new):
        sides = [{key: (child, text) for key, child, text, _ in _children(node, meaning)} for node in (old, new)]
        for key, (_, child_meaning) in (sides[0] | sides[1]).items():
            before, after = (side[key][0] if key in side else None for side in sides)
            yield from _differences(before, after, f"{path}.{key}" if path else key, child_meaning)
    elif meaning or any(_holds_parts(node) or isinstance(node, Part) for node in (old, new)):
        values = _summary(old), _summary(new)
        if values not in ((None, {}), ({}, None)):
            yield path, values


def differences(before: Part, after: Part) -> dict[str, tuple[Any, Any]]:
    """Return the paths whose values differ, each with its value before and after.

    A component that is added, removed or of another kind is one entry, with a table of its values. The side
    that lacks it has None.
    """
    return dict(_differences(before, after, "", None))


def idle_changes(
    changed: Callable[[list[Change]], Part], baseline: Sequence[Change], changes: Sequence[Change]
) -> list[Change]:
    """Select the changes that set a value which the baseline has already. `changed` is the game's method."""
    before, idle = changed([*baseline]), []
    for change in changes:
        with suppress(InputError):  # a part of something new, which makes no sense alone
            if not differences(before, changed([*baseline, change])):
                idle.append(change)
    return idle
