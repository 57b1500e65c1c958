"""Builds the compiled twin of a kernel function and of everything that it calls.

A twin shares the function's bytecode but has globals of its own, in which each kernel function is
replaced by its twin. So one process can run the same source plain, compiled and bounds-checked, and
each function is compiled for exactly one signature.
"""

import dis
import shutil
import typing
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import EnumMeta
from functools import cache
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

import numba
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.cpython import slicing

from .cache import cache_folder, fingerprint, reachable
from .intrinsics import TWINS
from .primitives import is_kernel
from .records import dtype_of

Compiling = Callable[[int, int], None]
"""Told how many functions are compiled and how many there are. Not called when the cache serves."""

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.none}
# Without numba's runtime, an allocation in a kernel is a compile error.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def _numba_type(hint: Any) -> Any:
    if hint in _SCALARS:
        return _SCALARS[hint]
    items = [_numba_type(item) for item in typing.get_args(hint)]
    if typing.get_origin(hint) is tuple:
        return types.Tuple(items)
    if typing.get_origin(hint) is list:
        return types.Array(items[0], 1, "C")
    return numba.from_dtype(dtype_of(hint))


def _signature(function: FunctionType) -> Any:
    hints = dict(function.__annotations__)
    return _numba_type(hints.pop("return"))(*map(_numba_type, hints.values()))


@contextmanager
def _kernel_settings() -> Iterator[None]:
    """Change two of numba's habits while a kernel compiles. Its own lock keeps other code out meanwhile.

    An index of -1 no longer means the last item, so the bounds checks catch it and the fast build is smaller.
    Loops are not vectorised, as a game's are too short to gain.
    """
    with global_compiler_lock:
        usual = slicing.fix_index, numba.config.LOOP_VECTORIZE
        slicing.fix_index, numba.config.LOOP_VECTORIZE = lambda builder, index, size: index, 0
        try:
            yield
        finally:
            slicing.fix_index, numba.config.LOOP_VECTORIZE = usual


@cache
def _called_once(entry: FunctionType) -> set[FunctionType]:
    """The functions with one call site. Inlining them adds no code, but LLVM cannot see that they have no other."""
    calls = Counter(
        callee
        for caller in reachable(entry)
        for step in dis.get_instructions(caller)
        if step.opname == "LOAD_GLOBAL" and is_kernel(callee := caller.__globals__.get(step.argval))
    )
    return {function for function, count in calls.items() if function and count == 1}


class _Globals(dict[str, Any]):
    """A twin's globals. They are filled on demand, so that a cache hit compiles nothing."""

    def __init__(self, function: FunctionType, twin_of: Callable[[Any], Any]) -> None:
        super().__init__(__name__=function.__module__, __builtins__=function.__globals__["__builtins__"])
        self._plain, self._twin_of = function.__globals__, twin_of

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._twin_of(self._plain[name]))


class _Build:
    """One compilation of an entry point."""

    def __init__(self, entry: FunctionType, label: str, checked: bool, compiling: Compiling) -> None:
        self._entry, self._label, self._compiling = entry, label, compiling
        self._options = _OPTIONS | {"boundscheck": checked}
        self._twins: dict[Any, Any] = dict(TWINS)
        self._done, self._total = 0, len(reachable(entry))
        self.started = False

    def load_or_compile(self, folder: Path | None) -> Any:
        # numba reads its cache folder from this setting when caching is switched on for a function.
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
        try:
            entry = numba.njit(cache=folder is not None, nogil=True, **self._options)(self._copy(self._entry))
        finally:
            numba.config.CACHE_DIR = usual
        signature = _signature(self._entry).args
        try:
            with _kernel_settings():
                entry.compile(signature)
        except OSError:
            if not entry.signatures:  # otherwise only saving failed, as on a full disk
                raise
        entry.disable_compile()
        return entry

    def _copy(self, function: FunctionType) -> FunctionType:
        cells = tuple(CellType(self._twin_of(cell.cell_contents)) for cell in function.__closure__ or ())
        copy = FunctionType(function.__code__, _Globals(function, self._twin_of), closure=cells)
        # Symbols are named after this. Two cached kernels with a name in common would, once loaded
        # into one process, silently run each other's code.
        copy.__qualname__ = f"{function.__name__}_{self._label}"
        return copy

    def _twin_of(self, value: Any) -> Any:
        if not isinstance(value, FunctionType | EnumMeta):
            return value
        if value not in self._twins:
            if isinstance(value, EnumMeta):  # numba folds a module's attributes into plain constants
                self._twins[value] = ModuleType(value.__name__)
                members: Any = value.__members__
                vars(self._twins[value]).update({name: int(member) for name, member in members.items()})
            else:
                self._twins[value] = self._compile(value)
        return self._twins[value]

    def _compile(self, function: FunctionType) -> Any:
        if not is_kernel(function):
            raise TypeError(f"kernel code calls {function.__qualname__}, which is not marked @jit")
        self.started = True
        self._compiling(self._done, self._total)
        twin = numba.njit(
            _signature(function),
            no_cpython_wrapper=True,
            forceinline=function in _called_once(self._entry),
            **self._options,
        )(self._copy(function))
        self._done += 1
        return twin


def compile_entry(entry: Any, name: str, checked: bool, compiling: Compiling) -> Callable[..., None]:
    """The compiled twin of an entry point, from the cache if it is there. It releases the GIL.

    `checked` switches bounds checks on. The entry point must not be a closure, which numba cannot cache.
    """
    key = fingerprint(entry, (numba.__version__, checked, numba.config.BOUNDSCHECK, int(numba.config.OPT)))
    label = f"{name}_{key}"
    folder = cache_folder(label)
    build = _Build(entry, label, checked, compiling)
    try:
        compiled = build.load_or_compile(folder)
    except Exception:
        if build.started or folder is None:
            raise
        shutil.rmtree(folder, ignore_errors=True)  # a damaged cache can fail in any way while it is unpickled
        compiled = build.load_or_compile(cache_folder(label))
    return typing.cast(Callable[..., None], compiled)
