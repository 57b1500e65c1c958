"""numba's compiler pipeline, cut down so that a kernel is optimised and emitted once, as a whole program.

By itself, numba links, optimises and emits the whole call tree of each function that it compiles. Here an inner
function stops at its LLVM module, and only the entry point becomes machine code.
"""

from collections.abc import Callable
from types import CodeType
from typing import Any

from llvmlite.binding import Linkage, PipelineTuningOptions, create_pass_builder
from numba.core import codegen, compiler, config, typed_passes, untyped_passes

from .lowering import KernelLowering

# These serve features that kernels do without, or free reference-counted memory, of which kernels have none.
_NEEDLESS_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.RewriteSemanticConstants,
    untyped_passes.DeadBranchPrune,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.NopythonRewrites,
    typed_passes.IRLegalization,
    typed_passes.AnnotateTypes,
)


REWRITE = "rewrite"
"""A function that is compiled has this attribute, which is called with the LLVM function that it has become."""


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    rewrite: Callable[[Any], None] | None = None

    def add_ir_module(self, module: Any) -> None:
        """The first module holds the function itself, and an entry point's second its wrapper for Python."""
        if self.rewrite:
            self.rewrite(next(function for function in module.functions if not function.is_declaration))
            self.rewrite = None
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        """Leave this to the passes over the whole program."""


class _InnerLibrary(_Library):
    """An inner function stays an LLVM module. It has no machine code, and so no address for numba to use."""

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> "_InnerLibrary":
        return self

    def set_env(self, name: str, environment: Any) -> None:
        pass

    def _get_module_for_linking(self) -> Any:
        """Link one copy of each function in the call tree into a new module."""
        inner, helpers = [self], list[Any]()
        for library in inner:
            for callee in library._linking_libraries:
                found = inner if isinstance(callee, _InnerLibrary) else helpers
                if callee not in found:
                    found.append(callee)
        whole, *modules = [library._final_module.clone() for library in inner]
        while modules:  # A link takes as long as its target is large, so they are joined in pairs.
            whole.link_in(modules[0])
            whole, *modules = *modules[1:], whole
        for library in helpers:  # These are numba's own, such as `min`, and it has linked them already.
            whole.link_in(library._get_module_for_linking(), preserve=True)
        for function in whole.functions:
            if not function.is_declaration and function.linkage == Linkage.external:
                function.linkage = Linkage.linkonce_odr
        return whole


class _EntryLibrary(_Library):
    def _optimize_final_module(self) -> None:
        """Make the inner functions private, so that LLVM sees all their callers, and optimise the program."""
        for function in self.get_defined_functions():
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        tuning = PipelineTuningOptions(speed_level=int(config.OPT))
        tuning.loop_unrolling = tuning.loop_vectorization = False  # A game's loops are too short to gain from either.
        builder = create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


class KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    """This is the `pipeline_class` of every kernel function. The entry point is the one that Python can call."""

    def define_pipelines(self) -> list[Any]:
        state = self.state
        library = _InnerLibrary if state.flags.no_cpython_wrapper else _EntryLibrary
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.rewrite = vars(state.func_id.func)[REWRITE]
        state.library.enable_object_caching()
        (manager,) = super().define_pipelines()
        lowerings = (typed_passes.NativeLowering, typed_passes.NativeParforLowering)
        manager.passes = [(KernelLowering if step in lowerings else step, name) for step, name in manager.passes]
        has_nested_function = any(isinstance(constant, CodeType) for constant in state.func_id.code.co_consts)
        if not has_nested_function:
            manager.passes = [step for step in manager.passes if step[0] not in _NEEDLESS_PASSES]
            manager._ENFORCING = False  # It would analyse the function again after each pass.
        return [manager]
