"""Where compiled kernels are kept, under a key that changes whenever their code would."""

import hashlib
import os
import sys
import tempfile
import typing
from collections.abc import Iterator
from enum import EnumMeta
from pathlib import Path
from types import FunctionType
from typing import Any

import platformdirs

from .primitives import is_kernel
from .records import Record, dtype_of

CACHE_VARIABLE = "EVENKEEL_CACHE"


def names_used(function: FunctionType) -> dict[str, Any]:
    """The globals and closure variables that a function may refer to."""
    code, known = function.__code__, function.__globals__
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return {name: known[name] for name in code.co_names if name in known} | dict(
        zip(code.co_freevars, cells, strict=True)
    )


def reachable(entry: FunctionType) -> list[FunctionType]:
    """Every kernel function that an entry point can call, and the entry point itself."""
    found = [entry]
    for function in found:
        found += [
            callee
            for callee in dict.fromkeys(value for value in names_used(function).values() if is_kernel(value))
            if callee not in found
        ]
    return found


def _records_in(hint: Any) -> Iterator[type[Record]]:
    if isinstance(hint, type) and issubclass(hint, Record):
        yield hint
    for argument in typing.get_args(hint):
        yield from _records_in(argument)


def fingerprint(entry: FunctionType, settings: object) -> str:
    """A hash of all that is compiled into an entry point.

    numba's own cache looks only at the entry point's file, so it would serve stale code after a change
    to a callee, a constant or a record's layout.
    """
    digest = hashlib.sha256(repr((settings, sys.version_info[:2])).encode())
    files = dict.fromkeys(sorted(Path(__file__).parent.glob("*.py")))
    records: dict[type[Record], None] = {}
    for function in reachable(entry):
        files[Path(function.__code__.co_filename)] = None
        for hint in function.__annotations__.values():
            records |= dict.fromkeys(_records_in(hint))
        for name, value in names_used(function).items():
            if isinstance(value, EnumMeta):
                digest.update(repr(list(value)).encode())
            elif isinstance(value, int | float | tuple):
                digest.update(repr((name, value)).encode())
            elif is_kernel(value):
                digest.update(f"{name}={value.__module__}.{value.__qualname__}".encode())
    for file in files:
        digest.update(file.read_bytes())
    for record in records:
        digest.update(repr(dtype_of(record).descr).encode())
    return digest.hexdigest()[:20]


def cache_folder(key: str) -> Path | None:
    """The folder for one compiled kernel, or None if it cannot be written."""
    folder = Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("evenkeel")) / key
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
