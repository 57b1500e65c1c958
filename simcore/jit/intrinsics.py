"""Compiled twins of the operations in `primitives.py`.

Constants are imported by name, which is how the compile cache's key sees their values.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from .primitives import LOW_63_BITS, clear, copy_fields, copy_into, highest, is_same, lowest, members, size, wrapping_product
from .sets import SEAT_WORDS, WORD_BITS, WORD_SPAN, WORDS, each, each_of


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    """`members(mask)` has this type, which is a pointer to the bits that are left."""

    def __init__(self) -> None:
        super().__init__("evenkeel_members", types.int64)


def _members_model(manager: Any, kind: Any) -> Any:
    return models.StructModel(manager, kind, [("left", types.EphemeralPointer(types.int64))])


def _next_member(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    left = context.make_helper(builder, signature.args[0], value=args[0]).left
    mask = builder.load(left)
    found = builder.icmp_unsigned("!=", mask, mask.type(0))
    result.set_valid(found)
    with builder.if_then(found):
        result.yield_(builder.cttz(mask, cgutils.true_bit))
        builder.store(builder.and_(mask, builder.sub(mask, mask.type(1))), left)


register_model(_Members)(_members_model)
lower_builtin("iternext", _Members)(iternext_impl(RefType.UNTRACKED)(_next_member))


def _members(typing_context: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        iterator = context.make_helper(builder, signature.return_type)
        iterator.left = cgutils.alloca_once_value(builder, args[0])
        return iterator._getvalue()

    return _Members()(types.int64), emit


class _Each(types.SimpleIteratorType):  # type: ignore[misc]
    """`each(numbers)` has this type: the set's words, the one reached, its bits that are left, and those to come."""

    def __init__(self) -> None:
        super().__init__("evenkeel_each", types.int64)


def _each_model(manager: Any, kind: Any) -> Any:
    cell = types.EphemeralPointer(types.int64)
    fields = [("words", types.CPointer(types.int64)), ("word", cell), ("left", cell), ("to_come", cell)]
    return models.StructModel(manager, kind, fields)


def _without_lowest(builder: Any, mask: Any) -> Any:
    return builder.and_(mask, builder.sub(mask, mask.type(1)))


def _reach_word(builder: Any, iterator: Any, word: Any, to_come: Any) -> None:
    builder.store(word, iterator.word)
    builder.store(builder.load(builder.gep(iterator.words, [word])), iterator.left)
    builder.store(to_come, iterator.to_come)


def _next_of_each(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], value=args[0])
    test, reload, done = (builder.append_basic_block(name) for name in ("test", "reload", "done"))
    builder.branch(test)
    builder.position_at_end(test)
    mask, word, to_come = builder.load(iterator.left), builder.load(iterator.word), builder.load(iterator.to_come)
    found = builder.icmp_unsigned("!=", mask, mask.type(0))
    builder.cbranch(builder.or_(found, builder.icmp_unsigned("==", to_come, mask.type(0))), done, reload)
    builder.position_at_end(reload)
    _reach_word(builder, iterator, builder.cttz(to_come, cgutils.true_bit), _without_lowest(builder, to_come))
    builder.branch(test)
    builder.position_at_end(done)
    result.set_valid(found)
    with builder.if_then(found):
        start = builder.shl(word, word.type(WORD_BITS))
        result.yield_(builder.or_(start, builder.cttz(mask, cgutils.true_bit)))
        builder.store(_without_lowest(builder, mask), iterator.left)


register_model(_Each)(_each_model)
lower_builtin("iternext", _Each)(iternext_impl(RefType.UNTRACKED)(_next_of_each))


def _new_each(context: Any, builder: Any, numbers: Any) -> Any:
    iterator, number = context.make_helper(builder, _Each()), context.get_value_type(types.int64)
    iterator.words = builder.bitcast(numbers, number.as_pointer())
    iterator.word, iterator.left, iterator.to_come = (cgutils.alloca_once(builder, number) for _ in range(3))
    return iterator


def _in_use(builder: Any, iterator: Any, words: list[Any]) -> Any:
    """Return the mask of those of these words that are not empty. Most are empty, and this needs no branch."""
    zero = mask = words[0].type(0)
    for word in words:
        is_used = builder.icmp_unsigned("!=", builder.load(builder.gep(iterator.words, [word])), zero)
        mask = builder.or_(mask, builder.shl(builder.zext(is_used, zero.type), word))
    return mask


def _each(typing_context: Any, numbers: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        iterator = _new_each(context, builder, args[0])
        words = [context.get_constant(types.int64, word) for word in range(WORDS)]
        in_use = _in_use(builder, iterator, words)
        first = builder.cttz(builder.or_(in_use, in_use.type(1 << WORDS - 1)), cgutils.true_bit)
        _reach_word(builder, iterator, first, _without_lowest(builder, in_use))
        return iterator._getvalue()

    return _Each()(numbers), emit


def _each_of(typing_context: Any, numbers: Any, seat: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        iterator, first = _new_each(context, builder, args[0]), builder.mul(args[1], args[1].type(SEAT_WORDS))
        later = [builder.add(first, first.type(place)) for place in range(1, SEAT_WORDS)]
        _reach_word(builder, iterator, first, _in_use(builder, iterator, later))
        return iterator._getvalue()

    return _Each()(numbers, types.int64), emit


def _lowest(typing_context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(args[0], cgutils.false_bit)


def _highest(typing_context: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(WORD_SPAN - 1), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), emit


def _size(typing_context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _wrapping_product(typing_context: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.and_(builder.mul(*args), args[0].type(LOW_63_BITS))

    return types.int64(types.int64, types.int64), emit


def _clear(typing_context: Any, record: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], cgutils.intp_t(record.size), 0)
        return context.get_dummy_value()

    return types.none(record), emit


def _copy_into(typing_context: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memmove(builder, args[0], args[1], cgutils.intp_t(target.size), 1)
        return context.get_dummy_value()

    return types.none(target, target), emit


def _copy_fields(typing_context: Any, target: Any, source: Any, count: Any) -> Any:
    length = sorted(map(target.offset, target.fields))[count.literal_value]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.raw_memmove(builder, args[0], args[1], cgutils.intp_t(length), 1)
        return context.get_dummy_value()

    return types.none(target, target, count), emit


def _is_same(typing_context: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(cgutils.int32_t, [cgutils.voidptr_t, cgutils.voidptr_t, cgutils.intp_t])
        compare = cgutils.get_or_insert_function(builder.module, kind, "memcmp")
        starts = [builder.bitcast(record, cgutils.voidptr_t) for record in args]
        return cgutils.is_null(builder, builder.call(compare, [*starts, cgutils.intp_t(one.size)]))

    return types.boolean(one, one), emit


TWINS: dict[Any, Any] = {
    members: intrinsic(_members),
    each: intrinsic(_each),
    each_of: intrinsic(_each_of),
    lowest: intrinsic(_lowest),
    highest: intrinsic(_highest),
    size: intrinsic(_size),
    wrapping_product: intrinsic(_wrapping_product),
    clear: intrinsic(_clear),
    copy_into: intrinsic(_copy_into),
    copy_fields: intrinsic(prefer_literal=True)(_copy_fields),
    is_same: intrinsic(_is_same),
}
