"""An author's kernel functions are refused here if they would not compile or would go stale, and hashed if not."""

import dis
import hashlib
import inspect
import linecache
import math
import re
import typing
from collections.abc import Iterable, Mapping
from enum import EnumMeta
from pathlib import Path
from types import FunctionType, NoneType
from typing import Any

from ..errors import EvenkeelError
from ..jit.cache_key import reachable
from ..jit.primitives import guard, is_kernel
from ..jit.records import Array, Nested, Record, fields_of
from ..jit.streams import Stream
from ..model.forward_model import Moves
from .faults import field_fault
from .moves import Chosen

SIGNATURES: dict[str, dict[str, Any]] = {
    "set_up": {"state": "State", "rules": "Rules", "players": int, "chance": Stream, "return": None},
    "list_moves": {"state": "State", "rules": "Rules", "moves": Moves, "return": int},
    "apply": {"state": "State", "rules": "Rules", "move": int, "chance": Stream, "return": None},
    "score": {"state": "State", "rules": "Rules", "seat": int, "return": int},
    "list_choices": {"state": "State", "rules": "Rules", "seat": int, "moves": Moves, "return": None},
    "apply_choices": {"state": "State", "rules": "Rules", "chosen": Chosen, "chance": Stream, "return": None},
    "won": {"state": "State", "rules": "Rules", "return": bool},
    "team_of": {"state": "State", "rules": "Rules", "seat": int, "return": int},
    "rank_by": {"state": "State", "rules": "Rules", "seat": int, "return": int},
    "redeal": {"state": "State", "seat": int, "chance": Stream, "return": None},
    "check": {"state": "State", "rules": "Rules", "return": None},
    "heuristic": {"state": "State", "rules": "Rules", "weights": "Weights", "move": int, "return": float},
    "inputs": {"state": "State", "rules": "Rules", "seat": int, "inputs": "Inputs", "return": None},
}
"""A name in quotes stands for one of the author's own records."""
SEATED_HEURISTIC: dict[str, Any] = {
    "state": "State",
    "rules": "Rules",
    "weights": "Weights",
    "seat": int,
    "move": int,
    "return": float,
}
MAX_LINES, EXCERPT_LINES = 2, 5
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
_UNKNOWN = re.compile(r"(?:Unknown attribute|name) '(\w+)' (?:of type|is not defined)")
_MAKING = ("BUILD_LIST", "BUILD_MAP", "BUILD_SET", "BUILD_STRING")
_SIMCORE = Path(__file__).parent.parent


def _fault(function: FunctionType, problem: str, name: object = None, line: int | None = None) -> EvenkeelError:
    """Point at the line that first uses this name, or else at the given one or the function's own."""
    code, steps = function.__code__, dis.get_instructions(function)
    lines = (step.positions.lineno for step in steps if name and step.argval == name and step.positions)
    return EvenkeelError(
        f"{code.co_filename}, line {next(lines, line or code.co_firstlineno)}: {function.__name__} {problem}"
    )


def _own_functions(given: Iterable[Any]) -> list[FunctionType]:
    """List these functions and all that they call, but for Evenkeel's."""
    every = dict.fromkeys(function for entry in given for function in reachable(entry))
    return [function for function in every if _SIMCORE not in Path(function.__code__.co_filename).parents]


def _globals_of(function: FunctionType) -> dict[str, Any]:
    loaded = [step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"]
    known = {name: function.__globals__[name] for name in loaded if name in function.__globals__}
    return known | dict(inspect.getclosurevars(function).nonlocals)


def _is_constant(value: Any) -> bool:
    return all(map(_is_constant, value)) if isinstance(value, tuple) else isinstance(value, int | float | EnumMeta)


def _check_globals(function: FunctionType) -> None:
    """The compile cache follows constants and kernel functions by name, so it would miss a change to anything else."""
    for name, value in _globals_of(function).items():
        if isinstance(value, FunctionType) and not is_kernel(value):
            raise _fault(function, f"calls {name}, which is not marked @jit.", name)
        if is_kernel(value) and function in reachable(value):
            raise _fault(function, "comes to call itself. Write it as a loop.")
        if not (is_kernel(value) or _is_constant(value) or value is math or inspect.isbuiltin(value)):
            raise _fault(
                function,
                f"uses {name}, a {type(value).__name__}. Kernel code can use numbers, tuples, enums and @jit "
                "functions, each imported by its own name, and `math`.",
                name,
            )


def _check_text(function: FunctionType) -> None:
    """A number that is compared with text compiles, and is never equal to it."""
    spans = [(step, step.positions) for step in dis.get_instructions(function) if step.positions]
    spans = [(step, span) for step, span in spans if None not in span]
    ends = [(step, (span.lineno, span.col_offset), (span.end_lineno, span.end_col_offset)) for step, span in spans]
    tests = [(start, end) for step, start, end in ends if step.opname in ("COMPARE_OP", "CONTAINS_OP")]
    for step, start, _ in ends:
        values = step.argval if isinstance(step.argval, tuple | frozenset) else [step.argval]
        texts = [value for value in values if isinstance(value, str) and step.opname == "LOAD_CONST"]
        if texts and any(first <= start < last for first, last in tests):
            problem = f"compares with the text {texts[0]!r}, but sees only numbers. Use a table's or IntEnum's member"
            raise _fault(function, f"{problem}, as in KINDS.{texts[0].upper()}.", step.argval)


def _settle_annotations(function: FunctionType, packed: Mapping[Any, type[Record]]) -> None:
    """The compiler takes them as they stand, so those that are text become classes here, and parts their records."""
    hints = typing.get_type_hints(function)
    hints = {name: int if isinstance(hint, EnumMeta) else packed.get(hint, hint) for name, hint in hints.items()}
    names = [*inspect.signature(function).parameters, "return"]
    if missing := [name for name in names if name not in hints]:
        raise _fault(function, f"needs a type annotation for `{missing[0]}`.")
    function.__annotations__ = {name: None if hints[name] is NoneType else hints[name] for name in names}


def signature_of(role: str, function: FunctionType) -> Mapping[str, Any]:
    """A heuristic may ask for the seat, which the state does not name when several choose at once."""
    takes_seat = role == "heuristic" and len(function.__annotations__) >= len(SEATED_HEURISTIC)
    return SEATED_HEURISTIC if takes_seat else SIGNATURES[role]


def _signature_text(signature: Mapping[str, Any]) -> str:
    *arguments, (_, result) = [(name, getattr(hint, "__name__", hint)) for name, hint in signature.items()]
    return f"({', '.join(f'{name}: {hint}' for name, hint in arguments)}) -> {result}"


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Record)


def records_of(functions: Mapping[str, Any], packed: Mapping[Any, type[Record]]) -> dict[str, type[Record]]:
    """Return the author's records by their names in `SIGNATURES`. `packed` has the record that stands for each `Part`.

    Raises `EvenkeelError` unless each function fits its role.
    """
    for role, function in functions.items():
        if not is_kernel(function):
            raise EvenkeelError(f"`{role}` must be a function that is marked @jit.")
    for function in _own_functions(functions.values()):
        _settle_annotations(function, packed)
        guard(function)
        _check_globals(function)
        _check_text(function)
    records: dict[str, type[Record]] = {}
    for role, function in functions.items():
        signature = signature_of(role, function)
        wanted, given = list(signature.values()), list(function.__annotations__.values())
        for name, hint in zip(wanted, given, strict=False):
            if isinstance(name, str) and _is_record(hint):
                records.setdefault(name, hint)
        if given != [records.get(hint, hint) for hint in wanted]:
            raise _fault(function, f"is the game's `{role}`, so it must be {_signature_text(signature)}.")
    for record in records.values():
        _check_layout(record)
    return records


def _check_layout(record: type[Record]) -> None:
    if not fields_of(record):
        raise EvenkeelError(f"{record.__name__} needs one field or more.")
    for name, layout in fields_of(record).items():
        while isinstance(layout, Array):
            layout = layout.item
        if isinstance(layout, Nested):
            if not _is_record(layout.record):
                raise field_fault(
                    record, name, "must be an I32, F64, Flag or Record, or an Annotated[list[...], LENGTH]."
                )
            _check_layout(layout.record)


def _complaint(error: Exception, file: str) -> str:
    """Return the start of what the compiler says, and the line of this file that it points at."""
    text = _COLOUR.sub("", str(error))
    text = text.replace("NRT required but not enabled", "It makes a list, an array or text, which needs memory.")
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith(("Failed in", "During:"))]
    place = next((number for number, line in enumerate(lines) if f'{file}", line' in line), len(lines))
    return "\n".join([*lines[: min(place, MAX_LINES)], *lines[place : place + EXCERPT_LINES]])


def compile_each(functions: Iterable[Any], label: str) -> None:
    """Raise `EvenkeelError` for the first that fails, callees first. In a whole kernel, numba may blame a caller."""
    from ..jit.compiler import compile_entry  # numba is slow to import

    linecache.checkcache()  # numba quotes the source, which the author may have edited since.
    for function in sorted(_own_functions(functions), key=lambda function: len(reachable(function))):
        try:
            compile_entry(function, label, checked=False, compiling=lambda done, total: None)
        except Exception as error:
            file, unknown = Path(function.__code__.co_filename).name, _UNKNOWN.search(_COLOUR.sub("", str(error)))
            if name := error.args[0] if isinstance(error, KeyError) else unknown and unknown[1]:
                problem = (
                    f"does not compile. It uses the name {name!r}, which its record, table or module does not have."
                )
                raise _fault(function, problem, name) from error
            problem = f"does not compile. docs/guide/own-game.md says what it may do.\n{_complaint(error, file)}"
            lists = (step.positions for step in dis.get_instructions(function) if step.opname in _MAKING)
            raise _fault(function, problem, line=next((one.lineno for one in lists if one), None)) from error


def digest_of(functions: Iterable[Any], others: Iterable[Any]) -> str:
    """Hash the kernel functions' constants, and the packages that define them and the `others`."""
    own, digest, files = _own_functions(functions), hashlib.sha256(), dict[Path, None]()
    for module in map(inspect.getmodule, (*own, *others)):
        if module and (file := getattr(module, "__file__", None)):
            files |= dict.fromkeys(sorted(Path(file).parent.glob("*.py")) if module.__package__ else [Path(file)])
    for path in files:
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    for function in own:
        constants = [value for value in _globals_of(function).values() if _is_constant(value)]
        digest.update(repr([list(value) if isinstance(value, EnumMeta) else value for value in constants]).encode())
    return digest.hexdigest()
