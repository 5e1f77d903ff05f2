"""Hands the marked rules to Numba, and has the machine code kept under a hash of their sources."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from wargame_stats.jit import references, vectors  # noqa: F401
from wargame_stats.jit.code_cache import CodeCache
from wargame_stats.jit.linking import EntryCompiler, RuleCompiler
from wargame_stats.jit.rules import GAME_RULES, INLINED, RULES, VIEWS, Function, overwrite, overwrite_all, where

SHARED_LAYERS = ("jit", "chance", "crt", "board", "engine", "players")
# Rules allocate nothing, so they need no reference counting, which otherwise costs more than their work.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_registered: set[Callable[..., Any]] = set()


@overload(where, jit_options=OPTIONS)
def _scalar_where(condition, chosen, otherwise):  # type: ignore[no-untyped-def]
    # Adding 0 makes a plain integer of an enum member.
    return lambda condition, chosen, otherwise: chosen + 0 if condition else otherwise + 0


@intrinsic
def _copy_bytes(typing_context, record, other):  # type: ignore[no-untyped-def]
    def copy(context, builder, signature, pointers):  # type: ignore[no-untyped-def]
        cgutils.raw_memcpy(builder, *pointers, cgutils.intp_t(record.size), 1)

    return (numba.void(record, other), copy) if record == other else None


@overload(overwrite, jit_options=OPTIONS)
def _overwrite(record, other):  # type: ignore[no-untyped-def]
    return lambda record, other: _copy_bytes(record, other)


@intrinsic
def _copy_array(typing_context, array, other):  # type: ignore[no-untyped-def]
    def copy(context, builder, signature, values):  # type: ignore[no-untyped-def]
        target, source = (context.make_array(array)(context, builder, each) for each in values)
        cgutils.raw_memcpy(builder, target.data, source.data, target.nitems, target.itemsize)

    return (numba.void(array, other), copy) if array == other and array.layout == "C" else None


@overload(overwrite_all, jit_options=OPTIONS)
def _overwrite_all(array, other):  # type: ignore[no-untyped-def]
    return lambda array, other: _copy_array(array, other)


def _register_game_rule(generic: Any) -> None:
    @overload(generic, jit_options=OPTIONS | {"pipeline_class": RuleCompiler}, strict=False)
    def _own_form(state, *others):  # type: ignore[no-untyped-def]
        own = generic.dispatch(state.target.instance_class)
        return lambda state, *others: own(state, *others)


@cache
def rules_hash(module: str) -> str:
    """Of the sources that a module's rules can call: the shared layers, and its own game."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256()
    for layer in (*SHARED_LAYERS, "/".join(module.split(".")[1:3])):
        for source in sorted((package / layer).rglob("*.py"), key=Path.as_posix):
            digest.update(source.read_text("utf-8").encode())
    return digest.hexdigest()[:16]


@cache
def _dispatcher(entry: Callable[..., Any]) -> Any:
    for function in set(RULES) - _registered:
        options = OPTIONS | {"_nrt": function in VIEWS, "forceinline": function in INLINED}
        register_jitable(pipeline_class=RuleCompiler, **options)(function)
        _registered.add(function)
    for generic in set(GAME_RULES) - _registered:
        _register_game_rule(generic)
        _registered.add(generic)
    dispatcher = numba.njit(nogil=True, pipeline_class=EntryCompiler, **OPTIONS)(entry)
    dispatcher._cache = CodeCache(f"{entry.__module__}.{entry.__qualname__} {rules_hash(entry.__module__)}")
    return dispatcher


def compiled(entry: Function) -> Function:
    """The compiled form of `entry`, which may call any marked rule."""
    return cast(Function, _dispatcher(entry))
