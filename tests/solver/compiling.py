"""The same search under Numba, for scenarios that repay the wait."""

from functools import cache
from types import FunctionType

import numba
import numpy as np
from numba.extending import register_jitable

from . import battles, game, movement, results, search, state
from .rules import SIZE


@cache
def _compiled():
    """Copies of the functions share one namespace, so that the originals stay plain Python."""
    scope = {}
    for module in (state, movement, battles, results, game, search):
        scope |= vars(module)
    for name, function in list(scope.items()):
        if isinstance(function, FunctionType):
            compile = numba.njit if function is search.search else register_jitable
            copy = FunctionType(function.__code__, scope)
            copy.__module__ = function.__module__
            scope[name] = compile(copy)
    return scope["search"]


def _record(rules):
    values = vars(rules)
    record = np.zeros(1, [(key, "i8", (SIZE,) if isinstance(value, list) else ()) for key, value in values.items()])
    for key, value in values.items():
        record[key] = value + [0] * (SIZE - len(value)) if isinstance(value, list) else value
    return record[0]


def compiled_search(rules, start, alpha, beta, cap):
    """What `search` gives from an empty memory."""
    memory = numba.typed.Dict.empty(numba.int64, numba.types.UniTuple(numba.float64, 2))
    habits = np.zeros(search.HABITS, np.int64)
    return _compiled()(_record(rules), start, alpha, beta, memory, habits, cap)
