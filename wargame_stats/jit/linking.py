"""Has Numba link the rules together once, at their entry point.

Left to itself it links each function with all that it calls, and optimises and assembles the whole again at every
level above. That would be more than half of the wait for a game's first compile.
"""
# mypy: allow-untyped-defs, allow-subclassing-any, allow-untyped-calls

from itertools import count

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_serials = count()


class _RuleLibrary(JITCodeLibrary):
    """It only notes the rules that it calls."""

    def __init__(self, codegen, name):
        super().__init__(codegen, name)
        self.callees = set()
        self.serial = None

    def add_linking_library(self, library):
        if isinstance(library, _RuleLibrary):
            self.callees |= {library, *library.callees}
        else:
            super().add_linking_library(library)

    def finalize(self):
        self.serial = next(_serials)
        super().finalize()


class _EntryLibrary(_RuleLibrary):
    def finalize(self):
        # Callers come first, since the linker takes only the functions that are already wanted.
        for library in sorted(self.callees, key=lambda each: -each.serial):
            JITCodeLibrary.add_linking_library(self, library)
        super().finalize()

    def _optimize_final_module(self):
        """As its own, the rules can be optimised as a whole, and are not confused with the copies made on the way."""
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class RuleCompiler(Compiler):
    library_type = _RuleLibrary

    def compile_extra(self, function):
        self.state.library = self.library_type(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class EntryCompiler(RuleCompiler):
    library_type = _EntryLibrary
