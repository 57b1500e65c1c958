"""Profile-guided optimisation: how often each branch of a kernel went each way, as advice to LLVM.

The counts decide only how the code is laid out and what is inlined, never what it does. A function whose branches no
longer match its counts is compiled without them. `tools/count_branches.py` counts anew.
"""

from collections.abc import Callable
from itertools import accumulate
from types import FunctionType
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numpy.typing import NDArray

Counts = dict[str, list[int]]
"""For each function, this has its calls, and then for each branch the times that it was taken and was not."""
Rewrite = Callable[[FunctionType, Any], None]
"""This may change the LLVM function that a kernel function has become."""

HOT_SHARES = (900_000, 990_000, 999_999)
"""LLVM asks for the least count among the blocks that make up these millionths of all."""
_LONG, _INT = ir.IntType(64), ir.IntType(32)

# By itself LLVM inlines so much hot code that a compile takes a sixth longer, for no gain. Only counted code is hot.
binding.set_option("evenkeel", "-inline-enable-cost-benefit-analysis=false")
binding.set_option("evenkeel", "-hot-callsite-threshold=1200")


def _name_of(function: FunctionType) -> str:
    return f"{function.__module__.removeprefix('evenkeel.simcore.')}.{function.__name__}"


def _branches(lowered: Any) -> list[Any]:
    return [block.terminator for block in lowered.blocks if isinstance(block.terminator, ir.ConditionalBranch)]


def counting(counters: dict[str, NDArray[np.int64]]) -> Rewrite:
    """Make the code count into arrays that join `counters`. It holds their addresses, so it cannot be cached."""

    def add(builder: Any, array: NDArray[np.int64], place: Any) -> None:
        counter = builder.gep(builder.inttoptr(_LONG(array.ctypes.data), _LONG.as_pointer()), [place])
        builder.store(builder.add(builder.load(counter), _LONG(1)), counter)

    def rewrite(function: FunctionType, lowered: Any) -> None:
        builder, branches = ir.IRBuilder(), _branches(lowered)
        array = counters[_name_of(function)] = np.zeros(1 + 2 * len(branches), np.int64)
        builder.position_before(lowered.blocks[0].terminator)
        add(builder, array, _LONG(0))
        for number, branch in enumerate(branches):
            builder.position_before(branch)
            add(builder, array, builder.select(branch.operands[0], _LONG(2 * number + 1), _LONG(2 * number + 2)))

    return rewrite


def _summary(module: Any, counts: Counts) -> Any:
    """Return the module flag by which LLVM tells hot code from cold."""
    ordered = sorted((count for row in counts.values() for count in row), reverse=True)
    totals = list(accumulate(ordered))
    places = np.searchsorted(totals, [totals[-1] * share // 10**6 for share in HOT_SHARES]).tolist()
    shares = [[_INT(share), _LONG(ordered[at]), _INT(at + 1)] for share, at in zip(HOT_SHARES, places, strict=True)]
    fields = {
        "ProfileFormat": "InstrProf",
        "TotalCount": _LONG(totals[-1]),
        **dict.fromkeys(("MaxCount", "MaxInternalCount", "MaxFunctionCount"), _LONG(ordered[0])),
        "NumCounts": _LONG(len(ordered)),
        "NumFunctions": _LONG(len(counts)),
        "DetailedSummary": module.add_metadata(shares),
    }
    return [_INT(1), "ProfileSummary", module.add_metadata([list(field) for field in fields.items()])]


def advising(counts: Counts, entry: FunctionType) -> Rewrite:
    def rewrite(function: FunctionType, lowered: Any) -> None:
        (calls, *ways), branches, module = counts.get(_name_of(function), [0]), _branches(lowered), lowered.module
        if _name_of(function) in counts and len(ways) == 2 * len(branches):
            lowered.set_metadata("prof", module.add_metadata(["function_entry_count", _LONG(calls)]))
            for branch, taken, passed in zip(branches, ways[::2], ways[1::2], strict=True):
                if taken or passed:
                    branch.set_weights([taken + 1, passed + 1])
        if function is entry and counts:
            module.add_named_metadata("llvm.module.flags", _summary(module, counts))

    return rewrite
