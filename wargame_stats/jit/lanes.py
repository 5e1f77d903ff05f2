"""Arithmetic on 32 numbers at once, and on the bits of a word. `jit.vectors` compiles each to a few instructions.

Every lane is rounded by itself and sums have a fixed order, so every processor gives the same bits.
"""

from typing import Any, TypeAlias

import numpy as np

from wargame_stats.jit.rules import Array

WIDTH = 32
Lanes: TypeAlias = Any
"""`WIDTH` numbers of 32 bits, which compiled code keeps in registers."""
_WORD = 2**64 - 1


def load(table: Array, row: int) -> Lanes:
    """One row of a contiguous table that is `WIDTH` wide."""
    return table[row].copy()


def store(table: Array, row: int, lanes: Lanes) -> None:
    """Write one."""
    table[row] = lanes


def plus(one: Lanes, other: Lanes) -> Lanes:
    """Lane by lane."""
    return one + other


def times(lanes: Lanes, factor: float) -> Lanes:
    """Each lane by one number."""
    return lanes * np.float32(factor)


def where_positive(lanes: Lanes, gates: Lanes) -> Lanes:
    """With 0 in each lane whose gate is not above 0."""
    return np.where(gates > 0, lanes, np.float32(0))


def dot(one: Lanes, other: Lanes) -> float:
    """The sum of the products, taken half against half."""
    products = one * other
    while len(products) > 1:
        products = products[: len(products) // 2] + products[len(products) // 2 :]
    return float(products[0])


def lowest_bit(word: int) -> int:
    """Its place, in a word that is not 0."""
    return (int(word) & -int(word)).bit_length() - 1


def count_bits(word: int) -> int:
    """Those that are set."""
    return (int(word) & _WORD).bit_count()


def funnel(high: int, low: int, shift: int) -> int:
    """The 64 bits from a place in `low` on, running into `high`."""
    both = (int(high) & _WORD) << 64 | int(low) & _WORD
    return int(np.uint64(both >> int(shift) % 64 & _WORD).astype(np.int64))
