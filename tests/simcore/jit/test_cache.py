"""The compile cache's key and its bound. Nothing here compiles."""

import os
import runpy
import sys
from types import ModuleType

import pytest
from filelock import FileLock

from evenkeel.simcore.jit import cache
from evenkeel.simcore.jit.cache import CACHE_VARIABLE, CHECKSUM_BYTES, CacheFile
from evenkeel.simcore.jit.cache_key import fingerprint, source_digest

KERNEL = '''
import math
from enum import IntEnum
from types import ModuleType
import numpy as np
from evenkeel.simcore.jit.primitives import jit, lowest, size
from evenkeel.simcore.jit.records import I8, I64, Record

STEP, PAIRS, TABLE, MESSAGE, UNUSED = 1, ((1, 2), (3, 4)), np.arange(2000), "odd", 5
limits = ModuleType("limits")
limits.MOST, limits.OTHER = 9, 8

class Coin(IntEnum):
    GOLD = 7

class Lid(Record):
    hinge: I8

class Box(Record):
    """A box."""
    lid: Lid
    total: I64

def loader():
    return "uncompiled"

@jit
def up(number: int) -> int:
    """Go up."""
    return number + STEP + 10

@jit
def down(number: int) -> int:
    def inner(value):
        return value - Coin.GOLD
    return inner(number)

first, second = up, down

@jit
def entry(box: Box) -> None:
    assert box.total, MESSAGE
    box.total = first(PAIRS[0][1]) * second(TABLE[1000]) + size(limits.MOST) + math.floor(2.5)
'''
COMPILER = '''"""A compiler."""
from math import pi as NUMBER
class Pass:
    def run(self):
        """Run."""
        return NUMBER + 1
'''


@pytest.fixture
def key(tmp_path):
    def key(old="", new="", module="toy"):
        assert not old or KERNEL.count(old) == 1
        (file := tmp_path / f"{module}.py").write_text(KERNEL.replace(old, new))
        return fingerprint(runpy.run_path(file, run_name=module)["entry"], None)

    return key


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Go up.", "Rise."),
        ("A box.", "A crate."),
        ("    assert box", '    """Play."""\n    assert box'),
        ("    return number + STEP", "    # A comment.\n\n    return number + STEP"),
        ("import math", "\n\n\nimport math"),
        ('"uncompiled"', '"edited"'),
        ('"odd", 5', '"odd", 6'),
        ("= 9, 8", "= 9, 7"),
        ("first, second =", "total = 3\nfirst, second ="),
    ],
)
def test_an_edit_or_a_move_that_is_not_compiled_in_keeps_the_key(key, old, new):
    assert key(old, new, module="moved") == key()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("+ STEP", "- STEP"),
        ("+ 10", "+ 11"),
        ("+ 10", "+ 10.0"),
        ("= 1, (", "= 2, ("),
        ("= 1, (", "= True, ("),
        ("(3, 4)", "(3, 5)"),
        ("np.arange(2000)", "np.where(np.arange(2000) == 1000, 0, np.arange(2000))"),
        ('"odd"', '"even"'),
        ("= 9, 8", "= 10, 8"),
        ("GOLD = 7", "GOLD = 8"),
        ("value - Coin", "value + Coin"),
        ("hinge: I8", "hinge: I64"),
        ("    lid: Lid\n    total: I64", "    total: I64\n    lid: Lid"),
        ("up(number: int)", "up(number: float)"),
        ("up(number: int) -> int", "up(number: int) -> float"),
        ("= up, down", "= down, up"),
        ("lowest, size", "lowest as size"),
        ("math.floor", "math.ceil"),
    ],
)
def test_an_edit_that_is_compiled_in_changes_the_key(key, old, new):
    assert key(old, new) != key()


def test_constants_and_globals_are_followed_past_the_reach_of_one_byte(key):
    def long(last_constant, last_global):
        names = "".join(f"G{number} = " for number in range(299)) + f"0\nG299 = {last_global}\n"
        lines = "".join(f"    number += G{number} + {number}\n" for number in range(300))
        head = "@jit\ndef up(number: int) -> int:\n"
        return key(head, f"{names}{head}{lines}    number += {last_constant}\n")

    assert len({long(1000, 1), long(1001, 1), long(1000, 2)}) == 3


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("A compiler.", "The compiler.", True),
        ('"""Run."""', "# Run it.\n", True),
        ("from math", "from cmath", True),
        ("import pi", "import e", False),
        ("+ 1", "+ 2", False),
    ],
)
def test_only_the_compilers_statements_and_numbers_count(tmp_path, monkeypatch, old, new, is_same):
    def digest(name, source):
        module = ModuleType(name)
        module.__file__ = str(file := tmp_path / f"{name}.py")
        file.write_text(source)
        monkeypatch.setitem(sys.modules, name, module)
        exec(source, vars(module))
        return source_digest(module)

    assert (digest("before", COMPILER) == digest("after", COMPILER.replace(old, new))) == is_same


def test_the_least_recently_used_kernels_go_with_their_locks_and_nothing_else_does(tmp_path, monkeypatch):
    def store(label, time):
        with CacheFile(label).turn_to_write(waiting=lambda: None):
            CacheFile(label).write(bytes(100))
        for file in tmp_path.glob(f"{label}.*"):
            os.utime(file, (time, time))

    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path))
    killed, reread, held, stale, recent, new = labels = [f"toy_{number:020}" for number in range(6)]
    others = {"notes.txt", "poetry.lock", "module.function-12.py311.1.nbc", f"{stale}.nbc.copy"}
    for name in (*others, f"{killed}.lock"):
        (tmp_path / name).write_bytes(b"" if name.endswith(".lock") else bytes(1000))
        os.utime(tmp_path / name, (0, 0))
    for time, label in enumerate(labels[1:-1], 1):
        store(label, time)
    assert CacheFile(reread).read() == bytes(100)

    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 3 * (100 + CHECKSUM_BYTES))
    with FileLock(tmp_path / f"{held}.lock"):
        store(new, 9)
    left = {file.name for file in tmp_path.iterdir()}
    assert left >= others
    assert {name.partition(".")[0] for name in left - others} == {reread, held, recent, new}
    assert all(CacheFile(label).read() for label in (reread, held, recent, new))
