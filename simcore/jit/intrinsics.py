"""Compiled twins of the operations in `primitives.py`.

Constants are imported by name, which is how the compile cache's key sees their values.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from .primitives import (
    LOW_63_BITS,
    clear,
    copy_fields,
    copy_into,
    highest,
    is_same,
    lowest,
    members,
    size,
    wrapping_product,
)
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
    """`each(numbers)` has this type: the set's words, the last to look at, the one reached, and its bits left."""

    def __init__(self) -> None:
        super().__init__("evenkeel_each", types.int64)


def _each_model(manager: Any, kind: Any) -> Any:
    cell = types.EphemeralPointer(types.int64)
    fields = [("words", types.CPointer(types.int64)), ("last", types.int64), ("word", cell), ("left", cell)]
    return models.StructModel(manager, kind, fields)


def _reach_word(builder: Any, iterator: Any, word: Any) -> None:
    builder.store(word, iterator.word)
    builder.store(builder.load(builder.gep(iterator.words, [word])), iterator.left)


def _next_of_each(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], value=args[0])
    test, found, empty, reload, done = map(builder.append_basic_block, ("test", "found", "empty", "reload", "done"))
    builder.branch(test)
    with builder.goto_block(test):
        mask, word = builder.load(iterator.left), builder.load(iterator.word)
        builder.cbranch(builder.icmp_unsigned("!=", mask, mask.type(0)), found, empty)
    with builder.goto_block(found):
        result.set_valid(True)
        result.yield_(builder.or_(builder.shl(word, word.type(WORD_BITS)), builder.cttz(mask, cgutils.true_bit)))
        builder.store(builder.and_(mask, builder.sub(mask, mask.type(1))), iterator.left)
        builder.branch(done)
    with builder.goto_block(empty):
        result.set_valid(False)
        builder.cbranch(builder.icmp_unsigned("==", word, iterator.last), done, reload)
    with builder.goto_block(reload):
        _reach_word(builder, iterator, builder.add(word, word.type(1)))
        builder.branch(test)
    builder.position_at_end(done)


register_model(_Each)(_each_model)
lower_builtin("iternext", _Each)(iternext_impl(RefType.UNTRACKED)(_next_of_each))


def _new_each(context: Any, builder: Any, numbers: Any, first: Any, words: int) -> Any:
    iterator = context.make_helper(builder, _Each())
    iterator.words, iterator.last = (
        builder.bitcast(numbers, first.type.as_pointer()),
        builder.add(first, first.type(words - 1)),
    )
    iterator.word, iterator.left = (cgutils.alloca_once(builder, first.type) for _ in range(2))
    _reach_word(builder, iterator, first)
    return iterator._getvalue()


def _each(typing_context: Any, numbers: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _new_each(context, builder, args[0], context.get_constant(types.int64, 0), WORDS)

    return _Each()(numbers), emit


def _each_of(typing_context: Any, numbers: Any, seat: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _new_each(context, builder, args[0], builder.mul(args[1], args[1].type(SEAT_WORDS)), SEAT_WORDS)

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
