"""Where compiled kernels are kept, under a key that changes whenever their code would."""

import hashlib
import os
import re
import sys
import typing
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import EnumMeta
from pathlib import Path
from types import FunctionType
from typing import Any

import platformdirs
from filelock import FileLock, Timeout

from .primitives import is_kernel
from .records import Record, dtype_of

CACHE_VARIABLE = "EVENKEEL_CACHE"
CHECKSUM_BYTES = hashlib.sha256().digest_size
_MACOS_RELEASE = re.compile(r"(?<=-apple-darwin)[\d.]+")
"""LLVM names a Mac as arm64-apple-darwin24.1.0. A system update moves the number, and the machine code stays valid."""


def names_used(function: FunctionType) -> dict[str, Any]:
    """The globals and closure variables that a function may refer to."""
    code, known = function.__code__, function.__globals__
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return {name: known[name] for name in code.co_names if name in known} | dict(
        zip(code.co_freevars, cells, strict=True)
    )


def reachable(entry: FunctionType) -> list[FunctionType]:
    """Every kernel function that an entry point can call, and the entry point itself."""
    found, known = [entry], {entry}
    for function in found:
        for callee in names_used(function).values():
            if is_kernel(callee) and callee not in known:
                found.append(callee)
                known.add(callee)
    return found


def _records_in(hint: Any) -> Iterator[type[Record]]:
    if isinstance(hint, type) and issubclass(hint, Record):
        yield hint
    for argument in typing.get_args(hint):
        yield from _records_in(argument)


def fingerprint(entry: FunctionType, settings: object) -> str:
    """A hash of all that is compiled into an entry point.

    numba's own cache is not used. It looks only at the entry point's file, so it would serve stale code after a
    change to a callee, a constant or a record's layout.
    """
    digest = hashlib.sha256(_MACOS_RELEASE.sub("", repr((settings, sys.version_info[:2]))).encode())
    files = dict.fromkeys(map(str, sorted(Path(__file__).parent.glob("*.py"))))
    records: dict[type[Record], None] = {}
    for function in reachable(entry):
        files[function.__code__.co_filename] = None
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
        digest.update(Path(file).read_bytes())
    for record in records:
        digest.update(repr(dtype_of(record).descr).encode())
    return digest.hexdigest()[:20]


class CacheFile:
    """One compiled kernel, behind its checksum: damaged machine code would load, and play wrongly without a sign."""

    def __init__(self, label: str) -> None:
        folder = os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("evenkeel")
        self._path = Path(os.path.expanduser(folder), f"{label}.nbc")  # noqa: PTH111 (pathlib's may raise)

    def read(self) -> bytes | None:
        """None if it is missing or damaged."""
        try:
            stored = self._path.read_bytes()
        except OSError:
            return None
        checksum, content = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
        return content if hashlib.sha256(content).digest() == checksum else None

    def write(self, content: bytes) -> None:
        """A failure, as on a full disk, costs only another compile."""
        with suppress(OSError):
            self._path.write_bytes(hashlib.sha256(content).digest() + content)

    @contextmanager
    def turn_to_write(self, waiting: Callable[[], None]) -> Iterator[None]:
        """Wait until no other process is compiling this kernel. Where files cannot be locked, nobody waits."""
        lock = FileLock(self._path.with_suffix(".lock"))
        with ExitStack() as held:
            with suppress(OSError, NotImplementedError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    held.enter_context(lock.acquire(timeout=0))
                except Timeout:
                    waiting()
                    held.enter_context(lock.acquire())
            yield
