"""Paths to the numbers of a game's components: listing them, and changing them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..errors import InputError, advice, quoted
from .limits import MAX_NESTING
from .textfiles import plain

WILDCARD = "*"
_TRUTHS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_WHOLE_NUMBER = re.compile(r"([+-]?(?:\d{1,30}|\d{1,3}(?:[,_ ]\d{3}){1,9}))(?:\.0{1,2})?")

_IN_QUOTES = re.compile("'[^']*'|\"[^\"]*\"")


class Part(BaseModel):
    """Base of the models of a game's components. A field with a description is a parameter."""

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
    """Whether it is an unused part of something, such as the credits of a reward that gives none."""


@dataclass(frozen=True)
class Change:
    """One setting as the user gave it. `origin` is the flag or file, for messages."""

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


def parameters_of(node: Any, path: str = "", meaning: str | None = None) -> Iterator[Parameter]:
    """Every parameter below a part. A list of plain values is one parameter."""
    for key, child, child_meaning, is_blank in _children(node, meaning):
        holds_parts = isinstance(child, list) and any(isinstance(item, Part) for item in child)
        if isinstance(child, Part | dict) or holds_parts:
            yield from parameters_of(child, f"{path}{key}.", child_meaning)
        elif child_meaning:
            yield Parameter(path + key, child, child_meaning, is_blank)


def flatten(table: Mapping[str, Any], origin: str, prefix: str = "", depth: int = 0) -> Iterator[Change]:
    """The settings of a table, whether its paths are written as nested tables or as dotted keys."""
    if depth > MAX_NESTING:
        raise InputError(f"{origin}: tables are nested more than {MAX_NESTING} deep.")
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from flatten(value, origin, f"{prefix}{key}.", depth + 1)
        else:
            yield Change(f"{prefix}{key}", value, origin)


def whole_number(value: Any) -> int:
    """A whole number however it was typed: 8, "8", 8.0 or "1,000"."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, str) and (match := _WHOLE_NUMBER.fullmatch(plain(value).strip())):
        return int(re.sub("[,_ ]", "", match[1]))
    raise ValueError("must be a whole number")


def _like(model: Any, value: Any) -> Any:
    """A typed value as the same type as `model`, the value that it replaces."""
    if isinstance(model, list):
        if isinstance(value, str):
            value = [item for item in plain(value).strip("[] ").split(",") if item.strip()]
        if not isinstance(value, list):
            raise ValueError("must be a list, such as [1, 2, 3]")
        return [_like(model[0] if model else "", item) for item in value]
    if isinstance(model, bool):
        if (truth := _TRUTHS.get(plain(str(value)).strip().casefold())) is None:
            raise ValueError("must be true or false")
        return truth
    if isinstance(model, int):
        return whole_number(value)
    if isinstance(value, list):
        raise ValueError("must be text in quotes")
    text = plain(str(value)).strip()
    return text[1:-1].strip() if _IN_QUOTES.fullmatch(text) else text


def _settable(components: Part) -> dict[str, Any]:
    """The value at each path. An item of a list has a path too, by its place from 1."""
    values = {}
    for found in parameters_of(components):
        values[found.path] = found.value
        if isinstance(found.value, list):
            values |= {f"{found.path}.{place}": item for place, item in enumerate(found.value, 1)}
    return values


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
    """A validation error's location as a path, less the tags that pydantic adds for unions."""
    keys = []
    for key in location:
        if isinstance(data, list) and isinstance(key, int):
            keys.append(str(key + 1))
            data = data[key]
        elif isinstance(data, dict) and key in data:
            keys.append(str(key))
            data = data[key]
    return ".".join(keys)


def with_changes(components: P, changes: list[Change]) -> P:
    """The components with each change applied in turn, every value checked against its limits."""
    if not changes:
        return components
    data, values = components.model_dump(by_alias=True), _settable(components)
    origins = {}
    for change in changes:
        for path in _matches(change, values):
            try:
                _store(data, path, _like(values[path], change.value))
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
        origin = origins.get(path) or origins.get(path.rpartition(".")[0]) or changes[-1].origin
        rule = re.sub(r"^(Input|List) should", "it must", first["msg"]).partition(" after validation")[0]
        raise InputError(f"{origin}: {path} cannot be {quoted(first['input'])}: {rule}.") from None


def differences(before: Part, after: Part) -> dict[str, tuple[Any, Any]]:
    """The paths whose values differ, each with its value before and after. A new path had None."""
    old = {found.path: found.value for found in parameters_of(before)}
    new = {found.path: found.value for found in parameters_of(after) if found.path in old or not found.is_blank}
    return {path: (old.get(path), value) for path, value in new.items() if old.get(path) != value}
