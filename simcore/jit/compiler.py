"""The compiler builds the compiled twin of a kernel function and of everything that it calls.

A twin shares the function's bytecode but has globals of its own, in which each kernel function is
replaced by its twin. So one process can run the same source plain, compiled and bounds-checked, and
each function is compiled for exactly one signature.
"""

import gc
import json
import pickle
import sys
import typing
from collections import namedtuple
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import EnumMeta
from functools import cache, partial
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
from numba import types
from numba.core import event, postproc, serialize, transforms
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.cpython import slicing

from . import branch_counts, intrinsics, lowering, pipeline, vector_intrinsics
from .branch_counts import Rewrite
from .cache import CacheFile
from .cache_key import fingerprint, reachable, source_digest
from .primitives import is_guarded, is_kernel
from .records import dtype_of
from .shipped import SHIPPED, Processor, baseline_of, meets_baseline

Compiling = Callable[[int, int], None]
"""This is told how many functions are compiled, of how many, or 0 of 0 if another process is compiling them.

Once all are, LLVM makes the machine code."""

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.none}
# Without numba's runtime, an allocation in a kernel is a compile error.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "pipeline_class": pipeline.KernelCompiler}
_GUARDS = {"boundscheck": True, "error_model": "python"}
_ALLOCATIONS_PER_COLLECTION = 100_000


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


def _remembering(resolve: Callable[..., Any]) -> Callable[..., Any]:
    """Make numba resolve a call once for each list of argument types. A constant index comes as itself, not a type."""
    resolve_once = cache(lambda function, *args: resolve(function, args, {}))

    def resolve_call(function: Any, args: Any, keywords: Any) -> Any:
        if keywords or not all(isinstance(argument, types.Type) for argument in args):
            return resolve(function, args, keywords)
        return resolve_once(function, *args)

    return resolve_call


def _without_liveness(run: Callable[..., None]) -> Callable[..., None]:
    def run_briefly(processor: Any, emit_dels: bool = False, extend_lifetimes: bool = False) -> None:
        function = processor.func_ir
        if function.is_generator:
            run(processor, emit_dels, extend_lifetimes)
            return
        function.blocks, function.generator_info = transforms.canonicalize_cfg(function.blocks), None
        function.variable_lifetime = postproc.VariableLifetime(function.blocks)
        if emit_dels:
            processor._insert_var_dels(extend_lifetimes=extend_lifetimes)

    return run_briefly


@contextmanager
def _kernel_settings() -> Iterator[None]:
    """Change some of numba's habits while a kernel compiles. Its own lock keeps other code out meanwhile."""
    typing_context, target_context = cpu_target.typing_context, cpu_target.target_context
    changes = [
        # An index of -1 no longer means the last item, so the bounds checks catch it and the fast build is smaller.
        (slicing, "fix_index", lambda builder, index, size: index),
        # numba works out again and again which variables are live in each block, which only generators need.
        (postproc.PostProcessor, "run", _without_liveness(postproc.PostProcessor.run)),
        # numba spells out every argument's whole layout before each pass, for a log that nobody reads.
        (types.Record, "__repr__", types.Type.__repr__),
        # numba searches all the overloads of an operator at each use.
        (typing_context, "resolve_function_type", _remembering(typing_context.resolve_function_type)),
        # It asks LLVM for the size of every variable, for debugging information that is not written.
        (target_context, "get_abi_sizeof", cache(target_context.get_abi_sizeof)),
        # It announces each call to LLVM, and nobody listens.
        (event, "broadcast", lambda news: None),
    ]
    with global_compiler_lock, ExitStack() as undo:
        for owner, name, value in changes:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)
        undo.callback(gc.set_threshold, *gc.get_threshold())
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        yield


class _Globals(dict[str, Any]):
    """A twin's globals are filled on demand, so that a cache hit compiles nothing."""

    def __init__(self, function: FunctionType, twin_of: Callable[[Any], Any]) -> None:
        # Loading a cached kernel imports the module that is named here, and the function may have moved since.
        super().__init__(__name__="evenkeel", __builtins__=function.__globals__["__builtins__"])
        self._plain, self._twin_of = function.__globals__, twin_of

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._twin_of(self._plain[name]))


class _Build:
    """A build holds the twins of one entry point, which it either compiles or loads."""

    def __init__(self, entry: FunctionType, label: str, checked: bool, compiling: Compiling, rewrite: Rewrite) -> None:
        self._entry, self._label, self._compiling, self._rewrite = entry, label, compiling, rewrite
        self._options = _OPTIONS | {"boundscheck": checked}
        self._twins: dict[Any, Any] = intrinsics.TWINS | vector_intrinsics.TWINS
        self._done = self._total = 0
        self.dispatcher = numba.njit(nogil=True, **self._options)(self._copy(entry))

    def load(self, saved: bytes) -> None:
        with global_compiler_lock:
            self.dispatcher.add_overload(CompileResult._rebuild(cpu_target.target_context, *pickle.loads(saved)))

    def compile(self) -> bytes:
        """Compile the entry point, and return its machine code in the form that `load` takes."""
        self._total = len(reachable(self._entry))
        self._compiling(0, self._total)
        with _kernel_settings():
            self.dispatcher.compile(_signature(self._entry).args)
            (result,) = self.dispatcher.overloads.values()
            if result.library.has_dynamic_globals:
                raise TypeError("kernel code refers to an object by its address, which another process cannot share")
            for environment in result._find_referenced_environments():  # An inner function needs its own to print.
                result.codegen.set_env(environment.env_name, environment)
            del vars(self.dispatcher.py_func)[pipeline.REWRITE]
            return bytes(serialize.dumps(result._reduce()))

    def _copy(self, function: FunctionType) -> FunctionType:
        twin_of = self._guarded_twin_of if is_guarded(function) else self._twin_of
        cells = tuple(CellType(twin_of(cell.cell_contents)) for cell in function.__closure__ or ())
        copy = FunctionType(function.__code__, _Globals(function, twin_of), closure=cells)
        # Symbols are named after this. Two cached kernels with a name in common would, once loaded
        # into one process, silently run each other's code.
        copy.__qualname__ = f"{function.__name__}_{self._label}"
        vars(copy)[pipeline.REWRITE] = partial(self._rewritten, function)
        return copy

    def _rewritten(self, function: FunctionType, lowered: Any) -> None:
        self._rewrite(function, lowered)
        self._done += 1
        self._compiling(self._done, self._total)

    def _guarded_twin_of(self, value: Any) -> Any:
        return _as_tuple(value) if isinstance(value, EnumMeta) else self._twin_of(value)

    def _twin_of(self, value: Any) -> Any:
        if not isinstance(value, FunctionType | EnumMeta):
            return value
        if value not in self._twins:
            self._twins[value] = _as_module(value) if isinstance(value, EnumMeta) else self._compile(value)
        return self._twins[value]

    def _compile(self, function: FunctionType) -> Any:
        if not is_kernel(function):
            raise TypeError(f"kernel code calls {function.__qualname__}, which is not marked @jit")
        options = self._options | (_GUARDS if is_guarded(function) else {})
        return numba.njit(_signature(function), no_cpython_wrapper=True, **options)(self._copy(function))


@cache
def _as_tuple(keys: Any) -> Any:
    """A named tuple has an enum's members as attributes, as a module has, and its length and order too."""
    if len(keys) < len(keys.__members__):  # one member has two names
        return _as_module(keys)
    make: Any = namedtuple
    return make("Members", list(keys.__members__), rename=True)(*map(int, keys))


def _as_module(keys: Any) -> ModuleType:
    """numba folds a module's attributes into plain constants."""
    module = ModuleType(keys.__name__)
    vars(module).update({name: int(member) for name, member in keys.__members__.items()})
    return module


@cache
def _toolchain() -> tuple[object, ...]:
    """Return what decides the machine code, apart from the kernel, the processor and numba's settings."""
    modules = sys.modules[__name__], intrinsics, vector_intrinsics, pipeline, lowering, branch_counts
    return numba.__version__, llvmlite.__version__, *map(source_digest, modules)


def this_processor() -> Processor:
    with global_compiler_lock:
        return typing.cast(Processor, cpu_target.target_context.codegen().magic_tuple())


def compile_entry(
    entry: Any, name: str, checked: bool, compiling: Compiling, counts: Path | None = None
) -> Callable[..., None]:
    """Return the compiled twin of an entry point, from the wheel or the cache if it is there. It releases the GIL.

    `checked` switches bounds checks on, and `counts` is a file of branch counts. Of several processes that need the
    same kernel, one compiles it.
    """
    counted, here = counts.read_text(encoding="utf-8") if counts and not checked else "{}", this_processor()

    def label_for(processor: Processor) -> str:
        settings = _toolchain(), processor, checked, numba.config.BOUNDSCHECK, int(numba.config.OPT), counted
        return f"{name}_{fingerprint(entry, settings)}"

    saved = None
    if SHIPPED.is_dir() and meets_baseline(here):
        saved = CacheFile(label := label_for(baseline_of(here)), SHIPPED).read()
    if not saved:
        saved = CacheFile(label := label_for(here)).read()
    build = _Build(entry, label, checked, compiling, branch_counts.advising(json.loads(counted), entry))
    if not saved:
        with (file := CacheFile(label)).turn_to_write(waiting=lambda: compiling(0, 0)):
            saved = file.read()
            if not saved:
                file.write(build.compile())
    if saved:
        build.load(saved)
    build.dispatcher.disable_compile()
    return typing.cast(Callable[..., None], build.dispatcher)


def compile_rewritten(entry: Any, rewrite: Rewrite) -> Callable[..., None]:
    """Compile an entry point with a change to each of its functions, for this process alone."""
    build = _Build(entry, "rewritten", False, lambda done, total: None, rewrite)
    build.compile()
    return typing.cast(Callable[..., None], build.dispatcher)
