"""Compiled twins of the operations in `primitives.py`."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from . import primitives


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    """The type of `members(mask)`: a pointer to the bits that are left."""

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


def _lowest(typing_context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(args[0], cgutils.false_bit)


def _size(typing_context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _wrapping_product(typing_context: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.and_(builder.mul(*args), args[0].type(primitives.LOW_63_BITS))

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


TWINS: dict[Any, Any] = {
    primitives.members: intrinsic(_members),
    primitives.lowest: intrinsic(_lowest),
    primitives.size: intrinsic(_size),
    primitives.wrapping_product: intrinsic(_wrapping_product),
    primitives.clear: intrinsic(_clear),
    primitives.copy_into: intrinsic(_copy_into),
}
