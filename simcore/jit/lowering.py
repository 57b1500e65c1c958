"""Short LLVM code for what kernels do most: calling each other, and reaching into records and arrays.

numba's general code for these is several times as long, and would take a third of a compile to write and to tidy.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, compiler_machinery, lowering, typed_passes
from numba.core import ir as numba_ir
from numba.np import arrayobj


class _Lower(lowering.Lower):  # type: ignore[misc]
    def _lower_call_normal(self, called: Any, expression: Any, signature: Any) -> Any:
        """An error is passed on by its code alone, as the callee describes it where our own caller will look."""
        is_kernel = isinstance(called, types.Dispatcher) and not isinstance(signature.return_type, types.Optional)
        if not is_kernel or hasattr(self.builder, "_in_try_block"):
            return super()._lower_call_normal(called, expression, signature)
        builder, compiled = self.builder, called.dispatcher.overloads[signature.args]
        self.context.add_linking_libs([compiled.library])
        callee = self.context.declare_function(builder.module, compiled.fndesc)
        given = self.fold_call_args(called, signature, expression.args, expression.vararg, expression.kws)
        arguments = self.context.get_arg_packer(signature.args).as_arguments(builder, given)
        with builder.goto_entry_block():
            result = builder.alloca(callee.args[0].type.pointee)
        code = builder.call(callee, [result, self.call_conv._get_excinfo_argument(builder.function), *arguments])
        with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, code)):
            builder.ret(code)
        return self.context.get_returned_value(builder, signature.return_type, builder.load(result))

    def lower_inst(self, statement: Any) -> None:
        """Where indices are checked, so is a float that goes into a whole number, which numba would round down."""
        is_store = isinstance(statement, numba_ir.SetAttr | numba_ir.SetItem | numba_ir.StaticSetItem)
        if is_store and self.context.enable_boundscheck and isinstance(self.typeof(statement.value.name), types.Float):
            owner, builder = self.typeof(statement.target.name), self.builder
            field = owner.typeof(statement.attr) if isinstance(statement, numba_ir.SetAttr) else owner.dtype
            if isinstance(field, types.Integer):
                value = self.loadvar(statement.value.name)
                whole = builder.sitofp(builder.fptosi(value, cgutils.intp_t), value.type)
                with cgutils.if_unlikely(builder, builder.fcmp_unordered("!=", value, whole)):
                    self.return_exception(OverflowError, ("a fraction does not fit a field of whole numbers",))
        super().lower_inst(statement)

    def lower_expr(self, kind: Any, expression: Any) -> Any:
        """All but the address of an array in a record is constant."""
        if expression.op != "getattr" or not isinstance(kind, types.NestedArray):
            return super().lower_expr(kind, expression)
        record, model = self.typeof(expression.value.name), self.context.data_model_manager[kind]
        if not isinstance(record, types.Record):
            return super().lower_expr(kind, expression)
        item, owner = self.context.get_data_type(kind.dtype), self.loadvar(expression.value.name)
        known = {"nitems": kind.nitems, "itemsize": kind.size, "shape": kind.shape, "strides": kind.strides}
        array = ir.Constant(model.get_value_type(), [known.get(name) for name in model._fields])
        address = cgutils.get_record_member(self.builder, owner, record.offset(expression.attr), item)
        return model.set(self.builder, array, address, "data")

    def _address(self, array: Any, index: Any) -> Any:
        """Return None unless this is a plain item of a plain array, and its index is not to be checked."""
        kind, number = self.typeof(array.name), self.typeof(index.name)
        is_plain = isinstance(kind, types.Array) and (kind.ndim, kind.layout) == (1, "C")
        if self.context.enable_boundscheck or not is_plain or not isinstance(number, types.Integer):
            return None
        items = self.context.data_model_manager[kind].get(self.builder, self.loadvar(array.name), "data")
        return self.builder.gep(items, [self._cast_var(index, types.intp)])

    def lower_getitem(self, kind: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        if (address := self._address(array, index)) is None:
            return super().lower_getitem(kind, expression, array, index, signature)
        item = arrayobj.load_item(self.context, self.builder, self.typeof(array.name), address)
        return self.context.cast(self.builder, item, signature.return_type, kind)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> None:
        is_number = isinstance(self.typeof(value.name), types.Number | types.Boolean)
        if not is_number or (address := self._address(array, index)) is None:
            super().lower_setitem(array, index, value, signature)
        else:
            kind = self.typeof(array.name)
            arrayobj.store_item(self.context, self.builder, kind, self._cast_var(value, kind.dtype), address)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class KernelLowering(typed_passes.BaseNativeLowering):  # type: ignore[misc]
    _name = "kernel_lowering"
    lowering_class = _Lower
