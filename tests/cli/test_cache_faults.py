"""Real processes that share a compile cache, find it damaged or cannot write to it. A toy kernel keeps this short."""

import os
import subprocess
import sys

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="uses POSIX limits")]

TOY = """
import resource, sys
from evenkeel.simcore.kernel.compiler import compile_entry
from evenkeel.simcore.kernel.primitives import jit
from evenkeel.simcore.kernel.records import I64, Record, pack

class Box(Record):
    total: I64

@jit
def step(number: int) -> int:
    return 3 * number + 0x1122334455

@jit
def entry(box: Box) -> None:
    box.total = step(step(box.total))

def compiling(done, total):
    print("compiling", flush=True)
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

    def start(most_bytes=2**40):
        command = [sys.executable, tmp_path / "toy.py", str(most_bytes)]
        environment = os.environ | {"EVENKEEL_CACHE": str(tmp_path / "cache")}
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment)

    return start


def words(process):
    return process.communicate()[0].split()


def test_two_that_compile_at_once_both_work_and_leave_a_good_cache(start):
    both = [start(), start()]
    assert [process.stdout.readline() for process in both] == ["compiling\n"] * 2
    for process in both:
        process.stdin.close()
        process.stdin = None
    assert [words(process) for process in both] == [["right"]] * 2
    assert words(start()) == LOADED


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
