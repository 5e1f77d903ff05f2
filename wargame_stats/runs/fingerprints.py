"""What can be seen of a user's own player without playing it: its attributes, its code and that code's constants."""

import dis
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from wargame_stats.runs.own_code import is_users

_CONSTANT = (type(None), bool, int, float, str, bytes)
_WRAPPED = ("__wrapped__", "__func__", "fget", "func")


def fingerprint(value: Any, seen: dict[int, Any] | None = None) -> Any:
    """Lists of plain values, the same in any process. Comments and line numbers do not count."""
    seen = {} if seen is None else seen
    if isinstance(value, _CONSTANT):
        return value
    if isinstance(value, set | frozenset):
        return sorted(repr(each) for each in value if isinstance(each, _CONSTANT))
    if not isinstance(value, tuple):
        if id(value) in seen:
            return "again"
        seen[id(value)] = value
    return [fingerprint(part, seen) for part in _parts(value)]


def _parts(value: Any) -> list[Any]:
    if isinstance(value, tuple | list):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, np.ndarray | np.generic):
        return [value.tolist()]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if isinstance(value, FunctionType) and is_users(value.__module__):
        return _of_function(value)
    if isinstance(value, ModuleType):
        return _shared(vars(value)) if is_users(value.__name__) else []
    if isinstance(value, type):
        return [*value.__bases__, *_shared(vars(value), True)] if is_users(value.__module__) else []
    if is_users(type(value).__module__):
        return [type(value), getattr(value, "__dict__", None)]
    return [getattr(value, name) for name in _WRAPPED if name in dir(value)]


def _of_function(function: FunctionType) -> list[Any]:
    code = function.__code__
    used = {name: function.__globals__.get(name) for name in _globals_of(code)}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            used[name] = cell.cell_contents
    return [code, *_shared(used), *_shared(dict(enumerate(function.__defaults__ or ())), True)]


def _globals_of(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL":
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _globals_of(step.argval)


def _shared(members: Mapping[Any, Any], in_any_case: bool = False) -> list[Any]:
    """Code, and constants that are named in capitals. Other shared values may be tallies that play changes."""

    def counts(name: str, value: Any) -> bool:
        if isinstance(value, (*_CONSTANT, tuple)):
            return name.isupper() or (in_any_case and not name.startswith("__"))
        return callable(value) or isinstance(value, ModuleType | classmethod | property)

    return [(name, value) for name, value in members.items() if counts(str(name), value)]
