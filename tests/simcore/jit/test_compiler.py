"""The compiler and its cache, on toy kernels. These pin every detail of numba that `compiler.py` relies on."""

import gc
import importlib.util
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import numba
import numpy as np
import pytest
from llvmlite.binding import ModulePassManager
from numba.core import codegen, event, postproc
from numba.core.registry import cpu_target

from evenkeel.simcore.jit import cache_key, compiler
from evenkeel.simcore.jit.branch_counts import counting
from evenkeel.simcore.jit.cache import CACHE_VARIABLE
from evenkeel.simcore.jit.cache_key import fingerprint
from evenkeel.simcore.jit.compiler import compile_entry, compile_rewritten
from evenkeel.simcore.jit.records import pack, unpack, values_of

HEADER = """
from enum import IntEnum
from typing import Annotated
import numpy as np
from evenkeel.simcore.jit.primitives import *
from evenkeel.simcore.jit.records import *
from evenkeel.simcore.jit.streams import derive, top_of

class Box(Record):
    small: I8
    total: I64
    items: Annotated[list[I64], 4]
"""
ADDER = """
from toy_callee import bonus
class Coin(IntEnum):
    GOLD = {gold}
@jit
def entry(box: Box) -> None:
    box.total = bonus(box.small) + bonus(box.total) + bonus(3) + Coin.GOLD
"""
CALLEE = """
from toy_constants import STEP
@jit
def bonus(number: int) -> int:
    return {factor} * number + STEP
"""
# Long enough that LLVM keeps `grind` as a function of its own, under its symbol.
GRINDER = """
@jit
def grind(value: int) -> int:
{body}
    return value
@jit
def entry(box: Box) -> None:
    box.total = grind(grind(box.total) + box.small) + grind(box.small)
"""
CALLERS = """
LIMIT, PAIR = 3, (4, 1.5)
@jit
def add(left: int, right: int) -> int:
    return left + right
@jit
def twice(number: int) -> int:
    return add(number, number)
@jit
def entry(box: Box) -> None:
    {lines}
"""
LANDMARK = 0x1122334455
HASWELL = "+avx,+avx2,-avx512f,+bmi,+bmi2,+cx16,+f16c,+fma,+lzcnt,+movbe,+popcnt,+sahf,+sse4.2,+xsave"


def grinding(salt):
    return "\n".join(f"    value = (value * {salt} + {n}) % (1009 + value % 7)" for n in range(60))


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(name, source):
        path = tmp_path / f"{name}.py"
        path.write_text(HEADER + source)
        module = importlib.util.module_from_spec(importlib.util.spec_from_file_location(name, path))
        monkeypatch.setitem(sys.modules, name, module)
        module.__spec__.loader.exec_module(module)
        return module

    return load


@pytest.fixture
def adder(load):
    def total_and_compiles(step=1, factor=2, gold=100):
        load("toy_constants", f"STEP = {step}")
        load("toy_callee", CALLEE.format(factor=factor))
        toy, compiles = load("toy", ADDER.format(gold=gold)), []
        box = pack(toy.Box(small=1, total=2))
        compile_entry(toy.entry, "toy", False, lambda *progress: compiles.append(progress))(box[0])
        assert compiles in ([], [(0, 2), (1, 2), (2, 2)]), "it tells of each of the two functions"
        return box["total"][0], int(bool(compiles))

    return total_and_compiles


def compiled(toy, checked=False):
    return compile_entry(toy.entry, "toy", checked, lambda *_: None)


def test_a_function_is_compiled_once_for_any_arguments_and_then_comes_from_the_cache(adder):
    assert adder() == (115, 1)
    assert adder() == (115, 0)


@pytest.mark.parametrize(("change", "total"), [({"factor": 3}, 121), ({"step": 2}, 118), ({"gold": 200}, 215)])
def test_a_change_to_a_callee_a_constant_or_an_enum_is_never_served_stale(adder, change, total):
    adder()
    assert adder(**change) == (total, 1)


def test_a_kernel_comes_from_the_cache_after_its_module_has_moved(load, tmp_path, monkeypatch):
    source, compiles = CALLERS.format(lines="box.total = twice(4)"), []
    compiled(load("toy", source))
    monkeypatch.delitem(sys.modules, "toy")
    (tmp_path / "toy.py").unlink()
    moved = load("moved", "\n\n" + source)
    box = pack(moved.Box())
    compile_entry(moved.entry, "toy", False, lambda *progress: compiles.append(progress))(box[0])
    assert (box["total"][0], compiles) == (8, [])


def test_an_update_of_macos_keeps_the_key_and_another_processor_does_not(load):
    entry = load("toy", "@jit\ndef entry(box: Box) -> None:\n    box.total = 1\n").entry
    before, after, other = (
        fingerprint(entry, ("0.68.0", (f"arm64-apple-darwin{release}", processor, ""), False))
        for release, processor in [("23.6.0", "apple-m1"), ("24.1.0", "apple-m1"), ("24.1.0", "apple-m2")]
    )
    assert before == after != other


def with_a_bit_flipped(content):
    """In a constant of the machine code, so that the file would still load."""
    place = content.index(LANDMARK.to_bytes(5, "little"))
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


@pytest.mark.parametrize("damaged", [lambda content: content[:40], lambda content: b"", with_a_bit_flipped])
def test_a_damaged_cache_is_rebuilt(adder, tmp_path, damaged):
    adder(step=0, gold=LANDMARK - 6)
    (file,) = (tmp_path / "cache").glob("*.nbc")
    file.write_bytes(damaged(file.read_bytes()))
    assert adder(step=0, gold=LANDMARK - 6) == (LANDMARK + 6, 1)
    assert adder(step=0, gold=LANDMARK - 6) == (LANDMARK + 6, 0)


@pytest.fixture
def shipped(adder, tmp_path, monkeypatch):
    """The kernel's file in a wheel's folder, on a processor that meets the baseline, and an empty cache."""
    system = "x86_64-unknown-linux-gnu"
    monkeypatch.setattr(compiler, "this_processor", lambda: (system, "x86-64-v3", ""))
    adder(step=0, gold=LANDMARK - 6)
    monkeypatch.setattr(compiler, "SHIPPED", (tmp_path / "cache").rename(tmp_path / "kernels"))
    monkeypatch.setattr(compiler, "this_processor", lambda: (system, "znver3", HASWELL))
    return next(compiler.SHIPPED.glob("*.nbc"))


def test_a_shipped_kernel_is_used_where_it_fits(adder, shipped):
    assert adder(step=0, gold=LANDMARK - 6) == (LANDMARK + 6, 0)


@pytest.mark.parametrize("misfit", ["processor", "system", "numba", "python", "source", "damage"])
def test_a_shipped_kernel_that_does_not_fit_is_compiled_anew(adder, shipped, monkeypatch, misfit):
    system, name, _ = compiler.this_processor()
    if misfit == "processor":
        monkeypatch.setattr(compiler, "this_processor", lambda: (system, name, HASWELL.replace("+avx2", "-avx2")))
    elif misfit == "system":
        monkeypatch.setattr(compiler, "this_processor", lambda: ("x86_64-pc-windows-msvc", name, HASWELL))
    elif misfit == "numba":
        monkeypatch.setattr(numba, "__version__", "0.1")
        monkeypatch.setattr(compiler, "_toolchain", compiler._toolchain.__wrapped__)
    elif misfit == "python":
        monkeypatch.setattr(cache_key, "sys", SimpleNamespace(**vars(sys) | {"version_info": (3, 99)}))
    elif misfit == "damage":
        shipped.write_bytes(with_a_bit_flipped(shipped.read_bytes()))
    step = int(misfit == "source")
    assert adder(step=step, gold=LANDMARK - 6) == (LANDMARK + 6 + 3 * step, 1)


def test_branches_are_counted_and_their_counts_reach_llvm_and_change_no_result(load, tmp_path):
    toy = load(
        "toy",
        "@jit\ndef entry(box: Box) -> None:\n    if box.small > 2:\n        print(box.small)\n    box.total += 1\n",
    )
    counters, boxes = {}, pack(*(toy.Box(small=number) for number in range(10)))
    counted = compile_rewritten(toy.entry, counting(counters))
    for box in boxes:
        counted(box)
    calls, taken, passed, *others = counters["toy.entry"].tolist()
    assert (calls, taken, passed) == (10, 7, 3)
    for row, is_advised in [([calls, taken, passed, *others], True), ([calls], False)]:
        (file := tmp_path / "counts.json").write_text(json.dumps({"toy.entry": row}))
        advised = compile_entry(toy.entry, "toy", False, lambda *_: None, file)
        advised(boxes[0])
        assert ('"function_entry_count", i64 10' in next(iter(advised.inspect_llvm().values()))) == is_advised
    assert boxes["total"].tolist() == [3] + [1] * 9


def test_with_nowhere_to_cache_it_compiles_every_time(adder, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert [adder(), adder()] == [(115, 1), (115, 1)]


def test_primitives_and_streams_give_the_same_compiled_as_plain(load):
    toy = load(
        "toy",
        """
@jit
def entry(box: Box) -> None:
    mask = derive(box.total, 7)
    for number in members(mask):
        box.items[0] += number
    box.items[1], box.items[2], box.items[3] = lowest(mask), size(mask), top_of(box.total, mask)
    box.total = wrapping_product(mask, mask) ^ highest(mask)
""",
    )
    entry = compiled(toy)
    for key in (0, 1, 2**63 - 1):
        plain, packed = toy.Box(total=key), pack(toy.Box(total=key))
        toy.entry(plain)
        entry(packed[0])
        assert values_of(unpack(toy.Box, packed[0])) == values_of(plain)


def test_records_are_copied_in_part_and_compared_the_same_compiled_as_plain(load):
    toy = load(
        "toy",
        """
class Pair(Record):
    one: Box
    other: Box
    sameness: I64
@jit
def entry(pair: Pair) -> None:
    copy_fields(pair.one, pair.other, 2)
    pair.sameness = 1 + is_same(pair.one, pair.other)
""",
    )
    for last, sameness in [(0, 2), (5, 1)]:
        plain = toy.Pair(other=toy.Box(small=3, total=4, items=[0, 0, 0, last]))
        packed = pack(plain)
        toy.entry(plain)
        compiled(toy)(packed[0])
        assert values_of(unpack(toy.Pair, packed[0])) == values_of(plain)
        assert (plain.one.total, plain.one.items[3], plain.sameness) == (4, 0, sameness)


def test_a_wide_set_is_gone_through_the_same_compiled_as_plain(load):
    toy = load(
        "toy",
        """
from evenkeel.simcore.jit.sets import WideSet, each, each_of, exclude
class Bag(Record):
    numbers: WideSet
    trail: I64
@jit
def entry(bag: Bag) -> None:
    for seat in range(6):
        for number in each_of(bag.numbers, seat):
            bag.trail = derive(bag.trail, number)
    for number in each(bag.numbers):
        bag.trail = derive(bag.trail, number)
        exclude(bag.numbers, number)
""",
    )
    entry = compiled(toy)
    for words in ([], [1], [0, 6], [0] * 11 + [1 << 62], [5, 0, 0, 9, 3], list(range(1, 13))):
        plain = toy.Bag(numbers=toy.WideSet(words=words))
        packed = pack(plain)
        toy.entry(plain)
        entry(packed[0])
        assert values_of(unpack(toy.Bag, packed[0])) == values_of(plain)
        assert (plain.trail != 0, any(plain.numbers.words)) == (any(words), False)


@pytest.mark.parametrize("index", [-1, 4])
def test_the_checked_build_catches_an_index_out_of_range_even_after_a_fast_one_is_cached(load, index):
    toy = load("toy", "@jit\ndef entry(box: Box) -> None:\n    box.total = box.items[box.small]\n")
    compiled(toy)
    with pytest.raises(IndexError):
        compiled(toy, checked=True)(pack(toy.Box(small=index))[0])


def test_other_numba_code_is_left_as_it_was(adder):
    def habits():
        resolve = cpu_target.typing_context.resolve_function_type
        return postproc.PostProcessor.run, numba.types.Record.__repr__, resolve, gc.get_threshold(), event.broadcast

    usual = habits()
    adder()
    assert habits() == usual
    assert numba.njit(lambda items, index: items[index])(np.arange(5), -1) == 4


def spy_on(monkeypatch, owner, name):
    """The arguments of each call from now on."""
    calls, usual = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **options: calls.append(args) or usual(*args, **options))
    return calls


def test_only_the_entry_point_is_optimised_and_emitted_and_it_exports_no_inner_function(load, monkeypatch):
    compiled(load("toy", GRINDER.format(body="    value %= 7")))  # numba compiles its own helpers the first time.
    emitted = spy_on(monkeypatch, codegen.JITCodeLibrary, "_finalize_specific")
    module_passes = spy_on(monkeypatch, ModulePassManager, "run")
    function_passes = spy_on(monkeypatch, codegen.CPUCodegen, "_function_pass_manager")
    (result,) = compiled(load("toy", GRINDER.format(body=grinding(3)))).overloads.values()
    assert (len(emitted), len(module_passes), len(function_passes)) == (1, 1, 0)
    inner = [function for function in result.library.get_defined_functions() if "grind" in function.name]
    assert [function.linkage.name for function in inner] == ["internal"]


def test_the_front_end_does_not_repeat_its_work(load, monkeypatch):
    source = "@jit\ndef entry(box: Box) -> None:\n" + "    box.total ^= box.total\n" * 5
    layouts = spy_on(monkeypatch, numba.types.Record, "__repr__")
    resolved = spy_on(monkeypatch, cpu_target.typing_context, "resolve_function_type")
    checks = spy_on(monkeypatch, numba.core.compiler_machinery, "legalize_single_scope")
    compiled(load("toy", source + "    box.small = 1"))  # numba compiles its own helpers the first time.
    for calls in (layouts, resolved, checks):
        calls.clear()
    (result,) = compiled(load("toy", source)).overloads.values()
    assert (layouts, checks) == ([], [])
    assert sum("ixor" in str(function) for function, *_ in resolved) == 1
    assert not any("dead_branch" in name for name in result.metadata["pipeline_times"]["nopython"])


@pytest.mark.parametrize(
    "lines",
    [
        "box.total = twice(number=box.small) + min(box.small, 2) + abs(-box.small) + max(1, 2, box.small)",
        "box.total = twice(1) if LIMIT > 2 else 7",
        "low, share = PAIR; box.total = int(low * share) + len(PAIR) + PAIR[0] + (3, 4, 5, 6)[box.small]",
        "box.total = sum(box.items[1:]) + len(PAIR[1:]) + PAIR[-2]",
        "for place, item in enumerate(box.items): box.total += place + item + len(box.items)",
        "while True:\n        box.total += 1\n        if box.total in (4, 9): break",
        "def more(number): return twice(number) + box.small\n    box.total = more(2)",
        "for number in map(twice, range(4)): box.total += number",
    ],
)
def test_the_shortened_pipeline_compiles_what_plain_python_does(load, lines):
    toy = load("toy", CALLERS.format(lines=lines))
    plain = toy.Box(small=3)
    packed = pack(plain)
    toy.entry(plain)
    compiled(toy)(packed[0])
    assert packed["total"][0] == plain.total != 0


def test_an_inner_function_can_print_and_raise_when_new_and_when_cached(load, capsys):
    inner = "@jit\ndef show(box: Box) -> None:\n    print('total', box.total)\n    assert box.total == 0, 'not zero'\n"
    toy = load("toy", inner + "@jit\ndef entry(box: Box) -> None:\n    show(box)\n")
    for _ in range(2):
        with pytest.raises(AssertionError, match="not zero"):
            compiled(toy)(pack(toy.Box(total=5))[0])
        assert capsys.readouterr().out == "total 5\n"


def test_an_allocation_is_a_compile_error(load):
    toy = load("toy", "@jit\ndef entry(box: Box) -> None:\n    box.total = len(np.zeros(box.small))\n")
    with pytest.raises(Exception, match="zeros"):
        compiled(toy)


def test_a_call_to_an_unmarked_function_is_named(load):
    toy = load(
        "toy", "def stray() -> int:\n    return 1\n@jit\ndef entry(box: Box) -> None:\n    box.total = stray()\n"
    )
    with pytest.raises(TypeError, match=r"stray, which is not marked @jit"):
        compiled(toy)


def test_two_kernels_with_the_same_names_keep_their_own_code_in_one_process(tmp_path):
    for folder, salt in (("a", 3), ("b", 5)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "toy.py").write_text(HEADER + GRINDER.format(body=grinding(salt)))
    script = """
import runpy, sys
from evenkeel.simcore.jit.compiler import compile_entry
for folder in sys.argv[1:]:
    toy = runpy.run_path(f"{folder}/toy.py", run_name="__main__")
    plain = toy["Box"](small=2, total=9)
    packed = toy["pack"](plain)
    toy["entry"](plain)
    compile_entry(toy["entry"], "toy", False, lambda done, total: done or print("compiling"))(packed[0])
    print(packed["total"][0] == plain.total)
"""

    def run(*folders):
        command = [sys.executable, "-c", script, *folders]
        return subprocess.run(command, cwd=tmp_path, env=os.environ, capture_output=True, text=True).stdout.split()

    assert run("a") == run("b") == ["compiling", "True"]
    assert run("a", "b") == ["True", "True"]
