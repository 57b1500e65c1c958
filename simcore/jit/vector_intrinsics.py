"""Compiled twins of the operations in `vectors.py`, in LLVM's vector types, which it fits to each processor."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .vectors import LARGEST, NUMBER_SCALE, PAIR, WEIGHT_BITS, WEIGHT_SCALE, apply_layer, dot, quantise

LANES = 8
"""This many 32-bit sums fill a 256-bit register."""
BLOCK = 64
"""This many sums stay in registers while a layer's inputs are read. The pairs of inputs are scanned as many at once."""
FLOAT_BYTES = 8
_SHORT, _INT, _LONG, _DOUBLE = ir.IntType(16), ir.IntType(32), ir.IntType(64), ir.DoubleType()


def _splat(item: Any, count: int, value: float) -> Any:
    return ir.Constant(ir.VectorType(item, count), [value] * count)


def _places(numbers: range | list[int]) -> Any:
    return ir.Constant(ir.VectorType(_INT, len(numbers)), list(numbers))


def _broadcast(builder: Any, value: Any, count: int) -> Any:
    first = builder.insert_element(ir.Constant(ir.VectorType(value.type, count), ir.Undefined), value, _INT(0))
    return builder.shuffle_vector(first, first, _places([0] * count))


def _address(builder: Any, start: Any, item: Any, index: Any, count: int) -> Any:
    place = builder.gep(builder.bitcast(start, item.as_pointer()), [_LONG(index) if type(index) is int else index])
    return builder.bitcast(place, ir.VectorType(item, count).as_pointer())


def _load(builder: Any, start: Any, item: Any, index: Any, count: int) -> Any:
    return builder.load(_address(builder, start, item, index, count), align=1)


def _starts(context: Any, builder: Any, kinds: Any, arrays: Any) -> list[Any]:
    return [context.make_array(kind)(context, builder, array).data for kind, array in zip(kinds, arrays, strict=True)]


def _pair_products(builder: Any, left: Any, right: Any) -> Any:
    """Multiply 16-bit numbers and add each two neighbours, in the pattern that x86 has one instruction for."""
    count = left.type.count
    products = builder.mul(*(builder.sext(side, ir.VectorType(_INT, count)) for side in (left, right)))
    halves = (builder.shuffle_vector(products, products, _places(range(first, count, PAIR))) for first in range(PAIR))
    return builder.add(*halves)


def _quantise(typing_context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (start,), total = _starts(context, builder, [target], args[:1]), source.size // FLOAT_BYTES
        for first in range(0, total, LANES):
            count = min(LANES, total - first)
            scaled = builder.fmul(_load(builder, args[1], _DOUBLE, first, count), _splat(_DOUBLE, count, NUMBER_SCALE))
            for test, limit in ((">", -LARGEST), ("<", LARGEST)):
                bound = _splat(_DOUBLE, count, limit)
                scaled = builder.select(builder.fcmp_ordered(test, scaled, bound), scaled, bound)
            whole = builder.fptosi(scaled, ir.VectorType(_SHORT, count))
            builder.store(whole, _address(builder, start, _SHORT, first, count), align=1)
        return context.get_dummy_value()

    return types.none(target, source), emit


def _add_used_pairs(builder: Any, sums: list[Any], weights: Any, inputs: Any, first_pair: Any, width: int) -> None:
    """Add the products of a block of pairs of inputs to the sums. Most pairs are zero, and are skipped."""
    is_used = builder.icmp_unsigned("!=", _load(builder, inputs, _INT, first_pair, BLOCK), _splat(_INT, BLOCK, 0))
    left = cgutils.alloca_once_value(builder, builder.bitcast(is_used, _LONG))
    test, body, done = (builder.append_basic_block(name) for name in ("test", "body", "done"))
    builder.branch(test)
    builder.position_at_end(test)
    mask = builder.load(left)
    builder.cbranch(builder.icmp_unsigned("!=", mask, _LONG(0)), body, done)
    builder.position_at_end(body)
    pair = builder.add(first_pair, builder.cttz(mask, cgutils.true_bit))
    both = builder.load(builder.gep(builder.bitcast(inputs, _INT.as_pointer()), [pair]), align=1)
    repeated = builder.bitcast(_broadcast(builder, both, LANES), ir.VectorType(_SHORT, PAIR * LANES))
    row = builder.gep(weights, [builder.mul(pair, _LONG(PAIR * width))])
    for place, total in enumerate(sums):
        part = _load(builder, row, _SHORT, place * PAIR * LANES, PAIR * LANES)
        builder.store(builder.add(builder.load(total), _pair_products(builder, part, repeated)), total)
    builder.store(builder.and_(mask, builder.sub(mask, _LONG(1))), left)
    builder.branch(test)
    builder.position_at_end(done)


def _apply_layer(typing_context: Any, target: Any, offsets: Any, weights: Any, inputs: Any, floor: Any) -> Any:
    (width,), count = target.shape, weights.shape[0] // target.shape[0]
    if width % BLOCK or count % (PAIR * BLOCK) or offsets.shape != (width,):
        raise TypeError(f"a layer of {count} inputs and {width} outputs does not fit its blocks or its offsets")

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        to, added, matrix, source = _starts(context, builder, signature.args[:-1], args[:-1])
        bounds = (">", _broadcast(builder, builder.trunc(args[-1], _INT), LANES)), ("<", _splat(_INT, LANES, LARGEST))
        for first in range(0, width, BLOCK):
            half = _splat(_INT, LANES, WEIGHT_SCALE // 2)
            sums = [cgutils.alloca_once_value(builder, half) for _ in range(BLOCK // LANES)]
            columns = builder.gep(matrix, [_LONG(PAIR * first)])
            with cgutils.for_range_slice(builder, _LONG(0), _LONG(count // PAIR), _LONG(BLOCK)) as (pair, _):
                _add_used_pairs(builder, sums, columns, source, pair, width)
            for place, total in zip(range(first, first + BLOCK, LANES), sums, strict=True):
                offset = builder.sext(_load(builder, added, _SHORT, place, LANES), half.type)
                value = builder.add(builder.ashr(builder.load(total), _splat(_INT, LANES, WEIGHT_BITS)), offset)
                for test, bound in bounds:
                    value = builder.select(builder.icmp_signed(test, value, bound), value, bound)
                narrow = builder.trunc(value, ir.VectorType(_SHORT, LANES))
                builder.store(narrow, _address(builder, to, _SHORT, place, LANES), align=1)
        return context.get_dummy_value()

    return types.none(target, offsets, weights, inputs, types.int64), emit


def _dot(typing_context: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        starts, sums, total = _starts(context, builder, signature.args, args), _splat(_INT, LANES, 0), _INT(0)
        for first in range(0, left.shape[0], PAIR * LANES):
            sides = (_load(builder, start, _SHORT, first, PAIR * LANES) for start in starts)
            sums = builder.add(sums, _pair_products(builder, *sides))
        for lane in range(LANES):
            total = builder.add(total, builder.extract_element(sums, _INT(lane)))
        return builder.sext(total, _LONG)

    return types.int64(left, right), emit


TWINS: dict[Any, Any] = {quantise: intrinsic(_quantise), apply_layer: intrinsic(_apply_layer), dot: intrinsic(_dot)}
