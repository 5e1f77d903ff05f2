"""Marks the functions that run both under NumPy and in compiled code, without importing the compiler.

A mechanic is written once, with `where` in place of `if`. It then broadcasts over arrays in Python and runs on
scalars in the game loop. Other marked functions are ordinary loops. None may allocate an array.
"""

from collections.abc import Callable
from functools import cache, singledispatch
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Values: TypeAlias = Any
"""A scalar, or an array of them."""
Record: TypeAlias = Any
"""One element of a record array. Its fields are attributes, and writing one writes into the array."""
Records: TypeAlias = Any
"""A record array."""
Array: TypeAlias = NDArray[Any]

Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])

RULES: list[Callable[..., Any]] = []
GAME_RULES: list[Any] = []
INLINED: set[Callable[..., Any]] = set()
VIEWS: set[Callable[..., Any]] = set()
read: Callable[[Record, str], Any] = np.void.__getitem__
"""A field of a record, for Python that runs on every turn. It is several times quicker than the record's own way."""


def rule(function: Function) -> Function:
    """Let compiled code call this function. In Python it is unchanged."""
    RULES.append(function)
    return function


def inlined_rule(function: Function) -> Function:
    """A rule that a hot loop calls for every hex. It is compiled into each of its callers."""
    INLINED.add(function)
    return rule(function)


def view_rule(function: Function) -> Function:
    """A rule that returns part of an array. Numba allows that only with reference counting, which it alone gets."""
    VIEWS.add(function)
    return inlined_rule(function)


def game_rule(function: Function) -> Function:
    """A rule that each game gives for itself, with `provides`. The class of its first argument says whose is called."""
    GAME_RULES.append(singledispatch(function))
    return cast(Function, GAME_RULES[-1])


def provides(generic: Any, state_class: type) -> Callable[[Function], Function]:
    """Mark a rule as one game's form of a `game_rule`."""
    return lambda function: generic.register(state_class)(rule(function))


def where(condition: Values, chosen: Values, otherwise: Values) -> Values:
    """`np.where`, which compiles to a plain conditional."""
    return np.asarray(np.where(condition, chosen, otherwise))[()]


def by_reference(value: Value) -> Value:
    """In compiled code, a reference to a named tuple, which is cheap to pass on.

    The caller must only pass it on: it dies with the caller, and Numba may drop the caller's own writes through it.
    """
    return value


def overwrite(record: Record, other: Record) -> None:
    """Give a record all the values of another of its type."""
    for name in record.dtype.names:
        record[name] = other[name]


def overwrite_all(array: Array, other: Array) -> None:
    """Give a contiguous array all the values of another of its type and size."""
    np.frombuffer(array.data, np.uint8)[:] = np.frombuffer(other.data, np.uint8)


@rule
def clamp(value: Values, low: Values, high: Values) -> Values:
    return np.minimum(np.maximum(value, low), high)


@rule
def divide_up(value: Values, divisor: Values) -> Values:
    """Divide, rounding fractions up."""
    return (value + divisor - 1) // divisor


@cache
def record_type(fields: Any) -> "np.dtype[np.void]":
    """From a tuple of fields, or a type. It is made once, since Numba is quickest with one that it has met."""
    return np.dtype((np.record, np.dtype(list(fields) if isinstance(fields, tuple) else fields, align=True)))


def records(count: int | tuple[int, ...], fields: Any) -> Records:
    """A record array of zeros."""
    return np.zeros(count, record_type(tuple(fields) if isinstance(fields, list) else fields)).view(np.recarray)


def unfilled(count: int, fields: Any) -> Records:
    """A record array for scratch. It takes memory only as it is written."""
    return np.empty(count, record_type(tuple(fields))).view(np.recarray)


def one_record(fields: Any) -> Record:
    """A record of zeros, made more quickly than by way of `records`."""
    return np.zeros(1, record_type(tuple(fields)))[0]


def copied_record(record: Record) -> Record:
    return np.frombuffer(bytearray(record.tobytes()), record.dtype)[0]


def copied(array: Records) -> Records:
    """A copy of a record array, made by the byte: NumPy's own goes field by field, many times slower."""
    return np.frombuffer(bytearray(np.asarray(array).view(np.uint8)), array.dtype).view(np.recarray)
