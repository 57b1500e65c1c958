"""Says in words what a parameter belongs to, and which values its field's annotation allows."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, get_args, get_origin

from .parameters import Part


def _bound(marks: Iterable[Any], name: str) -> Any:
    every = (inner for mark in marks for inner in getattr(mark, "metadata", [mark]))
    return next((getattr(mark, name) for mark in every if getattr(mark, name, None) is not None), None)


def _words(hint: Any, marks: Iterable[Any]) -> str:
    kind, parts = get_origin(hint), get_args(hint)
    if kind is Annotated:
        return _words(parts[0], [*marks, *parts[1:]])
    if kind is dict:
        return _words(parts[1], ())
    if kind is list:
        most = _bound(marks, "max_length")
        return f"a list{f' of at most {most}' if most else ''}, each {_words(parts[0], ())}"
    if kind is Literal:
        return " or ".join(str(part) or "empty" for part in parts)
    if parts:
        return " or ".join(dict.fromkeys(_words(part, marks) for part in parts))
    if hint not in (int, float):
        return "true or false" if hint is bool else "text"
    least, most = _bound(marks, "ge"), _bound(marks, "le")
    if least is not None and most is not None:
        return f"{least:,} to {most:,}"
    noun = "a whole number" if hint is int else "a number"
    return noun if least is most else f"{noun} from {least:,}" if most is None else f"{noun} up to {most:,}"


def _models(hint: Any) -> Iterator[type[Part]]:
    if isinstance(hint, type) and issubclass(hint, Part):
        yield hint
    for part in get_args(hint):
        yield from _models(part)


def component_at(components: Part, path: str) -> str:
    """Return the name of the card or other component that a listed path belongs to, if it has one."""
    node: Any = components
    name = ""
    for key in path.split(".")[:-1]:
        node = getattr(node, key) if isinstance(node, Part) else node[int(key) - 1 if isinstance(node, list) else key]
        name = getattr(node, "name", name)
    return str(name)


def limits_of(components: Part, path: str) -> str:
    """Return words such as `0 to 50`, for a path that `parameters_of` lists."""
    node: Any = components
    fields: list[Any] = []
    for key in path.split("."):
        if isinstance(node, Part):
            name, field = next(one for one in type(node).model_fields.items() if (one[1].alias or one[0]) == key)
            node, fields = getattr(node, name), [field, *fields]
        else:
            node = node[int(key) - 1 if isinstance(node, list) else key]
    kinds = [model.model_fields.get(name) for above in fields[1:2] for model in _models(above.annotation)]
    if get_origin(field.annotation) is Literal and len(kinds) > 1:  # It says which of several models this is.
        return " or ".join(_words(kind.annotation, ()) for kind in kinds if kind)
    return _words(field.annotation, field.metadata)
