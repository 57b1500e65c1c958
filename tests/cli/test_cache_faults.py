"""Real processes that share a compile cache, find it damaged or cannot write to it. A toy kernel keeps this short."""

import os
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="uses POSIX limits")]

TOY = """
import resource, sys
from evenkeel.simcore.jit.compiler import compile_entry
from evenkeel.simcore.jit.primitives import jit
from evenkeel.simcore.jit.records import I64, Record, pack

class Box(Record):
    total: I64

@jit
def step(number: int) -> int:
    return 3 * number + 0x1122334455

@jit
def entry(box: Box) -> None:
    box.total = step(step(box.total))

def compiling(done, total):
    if done:
        return
    print("compiling" if total else "waiting", flush=True)
    if total:
        sys.stdin.read()

resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
box = pack(Box(total=2))
compile_entry(entry, "toy", False, compiling)(box[0])
print("right" if box["total"][0] == step(step(2)) else "wrong")
"""
COMPILED, LOADED = ["compiling", "right"], ["right"]


@pytest.fixture
def start(tmp_path):
    (tmp_path / "toy.py").write_text(TOY)

    def start(most_bytes=2**40, held=False):
        """A held process stops before it compiles, with the lock taken, until `words` closes its input."""
        command = [sys.executable, tmp_path / "toy.py", str(most_bytes)]
        environment = os.environ | {"EVENKEEL_CACHE": str(tmp_path / "cache")}
        stdin = subprocess.PIPE if held else subprocess.DEVNULL
        return subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, text=True, env=environment)

    return start


def words(process):
    return process.communicate(timeout=120)[0].split()


def test_of_two_that_need_a_kernel_one_compiles_and_the_other_waits_for_it(start):
    first = start(held=True)
    assert first.stdout.readline() == "compiling\n"
    second = start()
    assert second.stdout.readline() == "waiting\n"
    assert [words(first), words(second)] == [LOADED, LOADED]


def test_one_that_waits_compiles_for_itself_if_the_other_is_killed(start):
    first = start(held=True)
    assert first.stdout.readline() == "compiling\n"
    second = start()
    assert second.stdout.readline() == "waiting\n"
    first.kill()
    assert [words(first), words(second), words(start())] == [[], COMPILED, LOADED]


def test_two_that_find_the_cache_damaged_at_once_both_work(start, tmp_path):
    assert words(start()) == COMPILED
    [file] = (tmp_path / "cache").rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:500])
    assert [words(process)[-1] for process in [start(), start()]] == ["right"] * 2


def test_a_full_disk_costs_only_another_compile(start):
    assert [words(start(most_bytes=2000)), words(start()), words(start())] == [COMPILED, COMPILED, LOADED]


def test_a_cache_that_cannot_be_made_costs_only_a_compile(start, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert words(start()) == COMPILED
