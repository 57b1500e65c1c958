"""The key of a compiled kernel is a hash that changes whenever its machine code would, and only then."""

import ast
import dis
import hashlib
import inspect
import re
import sys
import typing
from collections.abc import Iterator
from enum import EnumMeta
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from .primitives import is_kernel
from .records import Record, dtype_of

KEY_DIGITS = 20
_MACOS_RELEASE = re.compile(r"(?<=-apple-darwin)[\d.]+")
"""LLVM names a Mac as arm64-apple-darwin24.1.0. A system update moves the number, and the machine code stays valid."""


def _arguments(code: CodeType, operations: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the place and the argument of each of these operations. `dis` would slow every start."""
    raw = code.co_code
    for found in re.finditer(b"[%s]" % re.escape(bytes(operations)), raw[::2]):
        place = start = 2 * found.start()
        while start and raw[start - 2] == dis.EXTENDED_ARG:
            start -= 2
        yield place, int.from_bytes(raw[start + 1 : place + 2 : 2])


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def names_used(function: FunctionType) -> dict[str, Any]:
    """Return the globals and closure variables that a function reads."""
    code, known = function.__code__, function.__globals__
    names = [
        part.co_names[argument >> 1]
        for part in _with_nested(code)
        for _, argument in _arguments(part, [dis.opmap["LOAD_GLOBAL"]])
    ]
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return {name: known[name] for name in names if name in known} | dict(zip(code.co_freevars, cells, strict=True))


def reachable(entry: FunctionType) -> list[FunctionType]:
    """List the entry point, and every kernel function that it can call."""
    found, known = [entry], {entry}
    for function in found:
        for callee in names_used(function).values():
            if is_kernel(callee) and callee not in known:
                found.append(callee)
                known.add(callee)
    return found


@cache
def _describe_type(hint: Any) -> str:
    if isinstance(hint, type) and issubclass(hint, Record):
        return hashlib.sha256(repr(dtype_of(hint).descr).encode()).hexdigest()
    if arguments := typing.get_args(hint):
        return repr((typing.get_origin(hint), [_describe_type(argument) for argument in arguments]))
    return repr(hint)


def _describe(value: Any) -> Any:
    """Return what the compiler sees of a constant or of a function's code, with no docstring, line, file or module."""
    match value:
        case int() | float() | str() | None:
            return value
        case tuple():
            return getattr(value, "_fields", ()), [_describe(item) for item in value]
        case frozenset():
            return sorted(map(repr, value))
        case EnumMeta():
            return {name: member.value for name, member in dict[str, Any](value.__members__).items()}
        case np.ndarray():
            return value.dtype, value.shape, value.tobytes()
        case FunctionType():
            return _describe(value.__code__)
        case CodeType():
            steps, constants = bytearray(value.co_code), []
            for place, argument in _arguments(value, dis.hasconst):
                steps[place + 1] = 0  # A docstring is a constant too, and shifts the numbers of the others.
                constants.append(_describe(value.co_consts[argument]))
            names = value.co_name, value.co_names, value.co_varnames, value.co_freevars
            return names, steps.hex(), constants, value.co_exceptiontable
    return value


def _describe_global(value: Any, attributes: tuple[str, ...]) -> Any:
    """Of a module, only the attributes that a function names are compiled in."""
    if isinstance(value, ModuleType):
        return {name: _describe(vars(value)[name]) for name in attributes if name in vars(value)}
    return _describe(value)


def source_digest(module: ModuleType) -> str:
    """Hash a module's statements and the numbers that it imports, but not its imports or docstrings."""
    tree = ast.parse(inspect.getsource(module))
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [
                statement
                for statement in node.body
                if not isinstance(statement, ast.Import | ast.ImportFrom)
                and not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
            ]
    numbers = sorted((name, value) for name, value in vars(module).items() if isinstance(value, int | float))
    return hashlib.sha256(repr((ast.dump(tree), numbers)).encode()).hexdigest()


def fingerprint(entry: FunctionType, settings: object) -> str:
    """Hash all that is compiled into an entry point, and nothing else.

    numba's own cache is not used. It looks only at the entry point's file, so it would serve stale code after a
    change to a callee, a constant or a record's layout.
    """
    digest = hashlib.sha256(_MACOS_RELEASE.sub("", repr((settings, sys.version_info[:2]))).encode())
    places = {function: place for place, function in enumerate(reachable(entry))}
    for function in places:
        attributes = tuple(name for part in _with_nested(function.__code__) for name in part.co_names)
        used = {
            name: ("kernel", places[value]) if is_kernel(value) else _describe_global(value, attributes)
            for name, value in names_used(function).items()
        }
        signature = {name: _describe_type(hint) for name, hint in function.__annotations__.items()}
        digest.update(repr((_describe(function), used, signature)).encode())
    return digest.hexdigest()[:KEY_DIGITS]
