"""Checks on the arrays that users give to a mechanic. Each returns a type that the mechanic cannot overflow."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.jit.rules import Array

LARGEST = 1_000_000
DECIMALS = 6
LARGEST_SCALED = LARGEST * 10**DECIMALS
_BLOCK = 32_768
_STRENGTH = f"a strength above 0 and up to {LARGEST:,}, with at most {DECIMALS} decimal places"


def _refuse(name: str, values: Array, bad: Array, wanted: str) -> InputError:
    at = np.unravel_index(np.argmax(bad), values.shape)
    place = f"{name}[{', '.join(map(str, at))}]" if at else name
    return InputError(f"{place} is {values[at]}. Give {wanted}.")


def _part_meant(name: str, given: Any) -> Any:
    """A mechanic's whole result stands for its field of that name, or for what its `stands_for` gives that name."""
    if not hasattr(given, "_fields"):
        holds_results = isinstance(given, list | tuple) and given and hasattr(given[0], "_fields")
        return [_part_meant(name, each) for each in given] if holds_results else given
    parts = given._asdict() | getattr(given, "stands_for", {})
    if name not in parts and type(given).__module__.startswith("wargame_stats."):
        fields = ", ".join(f".{field}" for field in given._fields)
        raise InputError(f"{name} is a whole {type(given).__name__}, not an array. Give one of its parts: {fields}.")
    return parts.get(name, given)


def _numbers(name: str, given: ArrayLike, wanted: str) -> Array:
    given = _part_meant(name, given)
    try:
        values = np.asarray(given)
        if values.dtype == object:
            values = values.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} is not a number or an array of numbers. Give {wanted}.") from None
    if values.dtype.kind not in "biuf":
        raise InputError(f"{name} holds {values.dtype.name.rstrip('0123456789')} values. Give {wanted}.")
    return values


def _check_range(name: str, values: Array, low: float, high: float, wanted: str) -> None:
    # In blocks, so that a large array is fetched from memory once. NaN fails both comparisons.
    for block in np.nditer(values, ["external_loop", "buffered", "zerosize_ok"], buffersize=_BLOCK):
        if not (float(np.min(block)) >= low and float(np.max(block)) <= high):
            raise _refuse(name, values, ~((values >= low) & (values <= high)), wanted)


def whole(name: str, given: ArrayLike, low: int = 0, high: int = LARGEST) -> Array:
    """Whole numbers from `low` to `high`."""
    wanted = f"a whole number from {low:,} to {high:,}"
    values = _numbers(name, given, wanted)
    _check_range(name, values, low, high, wanted)
    if values.dtype.kind == "f" and (values % 1).any():
        raise _refuse(name, values, values % 1 != 0, wanted)
    return values.astype(np.int64, copy=False)


def one_whole(name: str, given: ArrayLike, low: int = 0, high: int = LARGEST) -> int:
    """A single whole number from `low` to `high`."""
    value = whole(name, given, low, high)
    if value.ndim:
        raise InputError(f"{name} is an array. Give one number.")
    return int(value)


def flags(name: str, given: ArrayLike) -> Array:
    values = _numbers(name, given, "True or False")
    if values.dtype != bool and not np.isin(values, (0, 1)).all():
        raise _refuse(name, values, ~np.isin(values, (0, 1)), "True or False")
    return values.astype(bool, copy=False)


def members(name: str, given: ArrayLike, kind: type[IntEnum], count: int | None = None) -> Array:
    """Values of the first `count` members of an enum that is numbered from 0, given as such or by name."""
    known = {spelled(member.name): member.value for member in list(kind)[:count]}
    given = _part_meant(name, given)
    values = np.asarray(given, dtype=object) if isinstance(given, list | tuple) else np.asarray(given)
    if values.dtype.kind in "UO" and any(isinstance(value, str) for value in values.flat):
        return _by_name(name, values.astype(str), known)
    return whole(name, given, 0, len(known) - 1)


def _by_name(name: str, values: Array, known: Mapping[str, int]) -> Array:
    names, which = np.unique(values, return_inverse=True)
    return np.asarray(np.array([look_up(name, each, known) for each in names])[which]).reshape(values.shape)


def strengths(attack: ArrayLike, defense: ArrayLike) -> tuple[Array, Array]:
    """Both strengths as whole numbers in the same ratio. In floats, 3.3 against 1.1 would fall short of 3:1."""
    attack, defense = _numbers("attack", attack, _STRENGTH), _numbers("defense", defense, _STRENGTH)
    if "f" in (attack.dtype.kind, defense.dtype.kind):
        return scaled_strength("attack", attack), scaled_strength("defense", defense)
    _check_range("attack", attack, 1, LARGEST, _STRENGTH)
    _check_range("defense", defense, 1, LARGEST, _STRENGTH)
    return attack.astype(np.int64, copy=False), defense.astype(np.int64, copy=False)


def scaled_strength(name: str, given: ArrayLike) -> Array:
    """A strength in millionths."""
    values = _numbers(name, given, _STRENGTH)
    if values.dtype in (np.float16, np.float32):  # it stands for the decimal that it prints as
        values = values.astype(str).astype(float)
    _check_range(name, values, 10.0**-DECIMALS, LARGEST, _STRENGTH)
    scaled = values.astype(float) * 10**DECIMALS
    inexact = np.abs(scaled - np.rint(scaled)) > 1e-3
    if inexact.any():
        raise _refuse(name, values, inexact, _STRENGTH)
    return np.asarray(np.rint(scaled)).astype(np.int64)


def numbers(name: str, given: ArrayLike) -> Array:
    """Any finite numbers."""
    values = _numbers(name, given, "a number")
    if not np.isfinite(values).all():
        raise _refuse(name, values, ~np.isfinite(values), "a number")
    return values


def fields(name: str, given: Any, kind: type[Any]) -> dict[str, Array]:
    """The arrays of a named tuple that must be of a `kind`."""
    if not all(hasattr(given, field) for field in kind._fields):
        raise InputError(f"{name} lacks {', '.join(kind._fields)}. Give the whole of what combat returned.")
    return {f"{name}.{field}": np.asarray(getattr(given, field)) for field in kind._fields}


def together(**arrays: Array) -> tuple[Array, ...]:
    """The arrays, broadcast to one shape."""
    try:
        return np.broadcast_arrays(*arrays.values())
    except ValueError:
        shapes = ", ".join(f"{name} has shape {array.shape}" for name, array in arrays.items() if array.ndim)
        raise InputError(f"The arrays do not broadcast: {shapes}. Make each axis the same length, or 1.") from None
