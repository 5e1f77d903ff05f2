"""Hands the marked rules to Numba, and has the machine code kept under a hash of their sources."""

import hashlib
import re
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

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (wargame_stats[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)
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


def _sources(module: str, found: dict[Path, str]) -> dict[Path, str]:
    """Add the text of one of the package's modules, and of all that it imports from the package."""
    stem = _ROOT.joinpath(*module.split("."))
    for path in (stem.with_suffix(".py"), stem / "__init__.py"):
        if path not in found and path.is_file():
            found[path] = path.read_text("utf-8")
            for home, names in _IMPORT.findall(found[path]):
                is_package = _ROOT.joinpath(*home.split(".")).is_dir()
                for each in (home, *(f"{home}.{name}" for name in re.findall(r"\w+", names * is_package))):
                    _sources(each, found)
    return found


@cache
def rules_hash(module: str) -> str:
    """Of the sources that a module's rules can call, and of the compiler's own."""
    sources = _sources(module, _sources(__name__, {}))
    return hashlib.sha256("".join(sources[path] for path in sorted(sources, key=Path.as_posix)).encode()).hexdigest()[
        :16
    ]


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
