"""Compiled twins of the operations in `vectors.py`, in LLVM's vector types, which it fits to each processor."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .vectors import (
    LARGEST,
    NUMBER_BITS,
    NUMBER_SCALE,
    PAIR,
    WEIGHT_BITS,
    apply_layer,
    apply_to_counts,
    dot,
    put,
    quantise,
)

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


def _put(typing_context: Any, target: Any, start: Any, counts: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.gep(*_starts(context, builder, [target], args[:1]), [args[1]])
        for place, (kind, count) in enumerate(zip(counts, cgutils.unpack_tuple(builder, args[2]), strict=True)):
            builder.store(context.cast(builder, count, kind, types.int16), builder.gep(first, [_LONG(place)]))
        return context.get_dummy_value()

    return types.none(target, types.int64, counts), emit


def _add_pair(builder: Any, sums: list[Any], weights: Any, inputs: Any, pair: Any, width: int) -> None:
    both = builder.load(builder.gep(builder.bitcast(inputs, _INT.as_pointer()), [pair]), align=1)
    repeated = builder.bitcast(_broadcast(builder, both, LANES), ir.VectorType(_SHORT, PAIR * LANES))
    row = builder.gep(weights, [builder.mul(pair, _LONG(PAIR * width))])
    for place, total in enumerate(sums):
        part = _load(builder, row, _SHORT, place * PAIR * LANES, PAIR * LANES)
        builder.store(builder.add(builder.load(total), _pair_products(builder, part, repeated)), total)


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
    _add_pair(builder, sums, weights, inputs, builder.add(first_pair, builder.cttz(mask, cgutils.true_bit)), width)
    builder.store(builder.and_(mask, builder.sub(mask, _LONG(1))), left)
    builder.branch(test)
    builder.position_at_end(done)


def _add_pairs(builder: Any, sums: list[Any], weights: Any, inputs: Any, pairs: int, width: int) -> None:
    """In a layer with less than a block of pairs, skipping would cost more than it saves."""
    if pairs < BLOCK:
        for pair in range(pairs):
            _add_pair(builder, sums, weights, inputs, _LONG(pair), width)
        return
    with cgutils.for_range_slice(builder, _LONG(0), _LONG(pairs), _LONG(BLOCK)) as (pair, _):
        _add_used_pairs(builder, sums, weights, inputs, pair, width)


def _layer(bits: int) -> Any:
    def typed(typing_context: Any, target: Any, offsets: Any, weights: Any, inputs: Any, floor: Any) -> Any:
        (width,), pairs = target.shape, weights.shape[0] // target.shape[0] // PAIR
        block = min(width, BLOCK)
        if width % block or block % (PAIR * LANES) or pairs % min(pairs, BLOCK) or offsets.shape != (width,):
            raise TypeError(f"a layer of {pairs} pairs and {width} outputs does not fit its blocks or its offsets")

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            to, added, matrix, source = _starts(context, builder, signature.args[:-1], args[:-1])
            count, half = PAIR * LANES, _splat(_INT, LANES, 1 << bits - 1)
            least = _broadcast(builder, builder.trunc(args[-1], _SHORT), count)
            for first in range(0, width, block):
                sums = [cgutils.alloca_once_value(builder, half) for _ in range(block // LANES)]
                _add_pairs(builder, sums, builder.gep(matrix, [_LONG(PAIR * first)]), source, pairs, width)
                for place, low, high in zip(range(first, first + block, count), sums[::2], sums[1::2], strict=True):
                    value = builder.shuffle_vector(builder.load(low), builder.load(high), _places(range(count)))
                    value = builder.ashr(value, _splat(_INT, count, bits))
                    value = builder.add(value, builder.sext(_load(builder, added, _SHORT, place, count), value.type))
                    for test, bound in ((">", _splat(_INT, count, -LARGEST - 1)), ("<", _splat(_INT, count, LARGEST))):
                        value = builder.select(builder.icmp_signed(test, value, bound), value, bound)
                    narrow = builder.trunc(value, least.type)
                    narrow = builder.select(builder.icmp_signed(">", narrow, least), narrow, least)
                    builder.store(narrow, _address(builder, to, _SHORT, place, count), align=1)
            return context.get_dummy_value()

        return types.none(target, offsets, weights, inputs, types.int64), emit

    return intrinsic(typed)


def _dot(typing_context: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        starts, sums = _starts(context, builder, signature.args, args), _splat(_INT, LANES, 0)
        for first in range(0, left.shape[0], PAIR * LANES):
            sides = (_load(builder, start, _SHORT, first, PAIR * LANES) for start in starts)
            sums = builder.add(sums, _pair_products(builder, *sides))
        kind = ir.FunctionType(_INT, [sums.type])
        total = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{LANES}i32")
        return builder.sext(builder.call(total, [sums]), _LONG)

    return types.int64(left, right), emit


TWINS: dict[Any, Any] = {
    quantise: intrinsic(_quantise),
    put: intrinsic(_put),
    apply_layer: _layer(WEIGHT_BITS),
    apply_to_counts: _layer(WEIGHT_BITS - NUMBER_BITS),
    dot: intrinsic(_dot),
}
