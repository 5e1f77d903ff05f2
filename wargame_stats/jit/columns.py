"""Record arrays that are stored field by field, so that a pass over one field does not drag the rest through the cache.

To NumPy and Numba they are ordinary records, which overlap: each starts one cell after the last, and its fields lie a
whole column apart. So read and write them only by field. A copy of whole records would be vast.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from wargame_stats.jit.rules import Records, record_type

CELL = 4
"""The most bytes that a field may have."""
HEIGHT, GREAT_HEIGHT = 10_000, 40_000
"""The most records. There are only two heights, since it is part of their type, and each type is compiled anew."""


@cache
def _column_type(fields: tuple[tuple[str, str], ...], height: int) -> "np.dtype[np.void]":
    names, formats = zip(*fields, strict=True)
    offsets = range(0, len(fields) * height * CELL, height * CELL)
    return record_type(np.dtype({"names": names, "formats": formats, "offsets": list(offsets)}, align=True))


def columns(count: int, fields: Sequence[tuple[str, str]]) -> Records:
    """Of zeros."""
    height = HEIGHT if count <= HEIGHT else GREAT_HEIGHT
    if count > height:
        raise AssertionError("there are too many records for a column")
    cells = np.empty((len(fields), height * CELL), np.uint8)
    cells[:, : count * CELL] = 0
    return np.ndarray.__new__(np.recarray, count, _column_type(tuple(fields), height), cells, strides=(CELL,))


def copy_columns(target: Records, source: Records) -> None:
    used = len(source) * CELL
    target.base[:, :used] = source.base[:, :used]
