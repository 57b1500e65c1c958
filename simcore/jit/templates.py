"""Kernel code that is written once for every game, and bound to one game's records and functions.

A game's functions are bound as globals, because a kernel function calls others only by their bare names.
"""

from collections.abc import Mapping, Sequence
from types import FunctionType
from typing import Any

from .primitives import is_kernel, jit


def bind(templates: dict[str, Any], functions: Mapping[str, Any], types: Mapping[str, Any]) -> dict[str, Any]:
    """Copy the globals of a module of templates, so that its kernel functions serve one game.

    The copies call each other, and each of `functions` that is not None in place of the global of its name. An
    argument that is annotated `Any` takes the type that `types` gives for its name.
    """
    bound = dict(templates)
    for name, template in templates.items():
        if is_kernel(template) and template.__globals__ is templates:
            bound[name] = copy = jit(FunctionType(template.__code__, bound))
            hints = template.__annotations__
            copy.__annotations__ = {key: types[key] if hint is Any else hint for key, hint in hints.items()}
    bound.update({name: function for name, function in functions.items() if function})
    return bound


def written(name: str, signature: Mapping[str, Any], lines: Sequence[str], names: dict[str, Any]) -> Any:
    """Make a kernel function from its body and its globals, for code that follows a record's layout."""
    arguments, made = ", ".join(key for key in signature if key != "return"), dict[str, Any]()
    source = "\n    ".join([f"def {name}({arguments}):", *lines, "pass"])
    exec(compile(source, f"<{name}>", "exec"), names, made)
    made[name].__annotations__ = dict(signature)
    return jit(made[name])
