"""Hands the marked rules to Numba, and has the machine code kept under a hash of their sources."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from wargame_stats.jit.code_cache import CodeCache
from wargame_stats.jit.linking import EntryCompiler, RuleCompiler
from wargame_stats.jit.rules import INLINED, RULES, Function, overwrite, where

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
        register_jitable(forceinline=function in INLINED, pipeline_class=RuleCompiler, **OPTIONS)(function)
        _registered.add(function)
    dispatcher = numba.njit(nogil=True, pipeline_class=EntryCompiler, **OPTIONS)(entry)
    dispatcher._cache = CodeCache(f"{entry.__module__}.{entry.__qualname__} {rules_hash(entry.__module__)}")
    return dispatcher


def compiled(entry: Function) -> Function:
    """The compiled form of `entry`, which may call any marked rule."""
    return cast(Function, _dispatcher(entry))
