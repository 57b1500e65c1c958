"""An author's kernel functions are refused here if they would not compile or would go stale, and hashed if not."""

import dis
import hashlib
import inspect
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
MAX_LINES, EXCERPT_LINES = 2, 5
_COLOUR = re.compile("\x1b\\[[0-9;]*m")
_UNKNOWN = re.compile(r"(?:Unknown attribute|name) '(\w+)' (?:of type|is not defined)")
_SIMCORE = Path(__file__).parent.parent


def _fault(function: FunctionType, problem: str, name: object = None) -> EvenkeelError:
    """Point at the line that first uses this name, or else at the function's own."""
    code, steps = function.__code__, dis.get_instructions(function)
    lines = (step.positions.lineno for step in steps if name and step.argval == name and step.positions)
    return EvenkeelError(f"{code.co_filename}, line {next(lines, code.co_firstlineno)}: {function.__name__} {problem}")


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


def _settle_annotations(function: FunctionType, packed: Mapping[Any, type[Record]]) -> None:
    """The compiler takes them as they stand, so those that are text become classes here, and parts their records."""
    hints = typing.get_type_hints(function)
    hints = {name: int if isinstance(hint, EnumMeta) else packed.get(hint, hint) for name, hint in hints.items()}
    names = [*inspect.signature(function).parameters, "return"]
    if missing := [name for name in names if name not in hints]:
        raise _fault(function, f"needs a type annotation for `{missing[0]}`.")
    function.__annotations__ = {name: None if hints[name] is NoneType else hints[name] for name in names}


def _signature_text(role: str) -> str:
    *arguments, (_, result) = [(name, getattr(hint, "__name__", hint)) for name, hint in SIGNATURES[role].items()]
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
    records: dict[str, type[Record]] = {}
    for role, function in functions.items():
        wanted, given = list(SIGNATURES[role].values()), list(function.__annotations__.values())
        for name, hint in zip(wanted, given, strict=False):
            if isinstance(name, str) and _is_record(hint):
                records.setdefault(name, hint)
        if given != [records.get(hint, hint) for hint in wanted]:
            raise _fault(function, f"is the game's `{role}`, so it must be {_signature_text(role)}.")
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
                raise EvenkeelError(
                    f"{record.__name__}.{name} must be an I32, F64, Flag or Record, or an Annotated[list[...], LENGTH]."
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
            raise _fault(function, problem) from error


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
