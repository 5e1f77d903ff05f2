"""Teaches Numba to pass a named tuple of arrays by reference.

Numba passes a tuple as all its words, some 200 for a game's state, to every function that takes it. That slows each
call, and the compiler far more. A reference is one pointer, and reads as the tuple does.
"""
# mypy: allow-untyped-defs, allow-untyped-decorators, allow-subclassing-any, allow-untyped-calls

import operator
import zlib

from numba import types
from numba.core import cgutils
from numba.core.datamodel import default_manager
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, overload, register_model

from wargame_stats.jit.columns import CELL, HEIGHT
from wargame_stats.jit.rules import by_reference


class Reference(types.Type):
    def __init__(self, target):
        self.target = target
        super().__init__(f"Reference({target})")

    @property
    def mangling_args(self):
        """Keeps the names of compiled functions short."""
        return "Reference", (zlib.crc32(self.name.encode()),)


@register_model(Reference)
class _Model(models.PrimitiveModel):
    def __init__(self, manager, reference):
        super().__init__(manager, reference, manager.lookup(reference.target).get_value_type().as_pointer())


def _seen_as(member):
    """A tuple inside a reference is itself a reference."""
    return Reference(member) if isinstance(member, types.BaseTuple) else member


@infer_getattr
class _Members(AttributeTemplate):
    key = Reference

    def generic_resolve(self, reference, name):
        fields = getattr(reference.target, "fields", ())
        return _seen_as(reference.target[fields.index(name)]) if name in fields else None


def _is_in_columns(member):
    """Whether it comes from `jit.columns`."""
    strided = isinstance(member, types.Array) and member.ndim == 1 and member.layout == "A"
    return strided and isinstance(member.dtype, types.Record) and member.dtype.size > HEIGHT * CELL


def _member(builder, pointer, index, member):
    address = cgutils.gep_inbounds(builder, pointer, 0, index)
    if isinstance(member, types.BaseTuple):
        return address
    value = builder.load(address)
    if _is_in_columns(member):
        # With a constant stride, LLVM can turn a pass over a column into vector instructions.
        strides = default_manager.lookup(member).get_field_position("strides")
        return builder.insert_value(value, cgutils.intp_t(CELL), [strides, 0])
    return value


@lower_getattr_generic(Reference)
def _get_member(context, builder, reference, pointer, name):
    index = reference.target.fields.index(name)
    return _member(builder, pointer, index, reference.target[index])


@intrinsic
def _item(typing_context, reference, index):
    member = reference.target.dtype
    signature = _seen_as(member)(reference, types.intp)
    return signature, lambda context, builder, _, args: _member(builder, args[0], args[1], member)


@overload(operator.getitem, jit_options={"_nrt": False})
def _get_item(reference, index):
    if isinstance(reference, Reference) and isinstance(reference.target, types.UniTuple):
        return lambda reference, index: _item(reference, index)
    return None


@intrinsic
def _on_the_stack(typing_context, value):
    return Reference(value)(value), lambda context, builder, _, args: cgutils.alloca_once_value(builder, args[0])


@overload(by_reference, inline="always")  # inlined, so that the tuple lives as long as the caller
def _by_reference(value):
    return lambda value: _on_the_stack(value)
