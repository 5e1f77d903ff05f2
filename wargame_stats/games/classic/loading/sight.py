"""Which hexes can be seen from each."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from wargame_stats.board.grid import OFF_MAP, STEPS, Grid
from wargame_stats.jit.rules import Array

NUDGE = 1e-6


def _centre(rows: float, axial: float) -> complex:
    return complex(axial + rows / 2, rows * 3**0.5 / 2)


def _walk(rows: int, axial: int, nudge: float) -> Iterator[tuple[int, int, int]]:
    """Each hex that a line from the origin leaves on its way to another, with the side by which it does."""
    ahead, at = _centre(rows, axial), (0, 0)
    start = ahead * nudge * 1j

    def crossed_at(way: int) -> float:
        out = _centre(*STEPS[way])
        speed = (ahead * out.conjugate()).real
        return ((_centre(*at) + out / 2 - start) * out.conjugate()).real / speed if speed > 1e-9 else np.inf

    while at != (rows, axial):
        way = min(range(len(STEPS)), key=crossed_at)
        yield *at, way
        at = at[0] + STEPS[way][0], at[1] + STEPS[way][1]


def sight_of(grid: Grid, hexes: Array, hexsides: Array, far: int) -> Array:
    """`Rules.sight`, out to a range, from whether each hex and each hexside blocks it."""
    rows, axial = grid.row - grid.row.min() + far, grid.axial - grid.axial.min() + far
    index = np.full((rows.max() + far + 2, axial.max() + far + 2), OFF_MAP)
    index[rows, axial] = np.arange(len(grid))
    blocks, bars = np.append(hexes, False), np.vstack([hexsides, np.zeros_like(hexsides[:1])])  # for `OFF_MAP`
    seen = np.zeros((len(grid), 2 * far + 1, 2 * far + 1), bool)
    for north, east in product(range(-far, far + 1), repeat=2):
        for nudge in (NUDGE, -NUDGE) if abs(north + east) <= far else ():
            is_clear = np.ones(len(grid), bool)
            for number, (row, column, way) in enumerate(_walk(north, east, nudge)):
                here = index[rows + row, axial + column]
                is_clear &= ~bars[here, way] & ~(blocks[here] & (number > 0))
            seen[:, north + far, east + far] |= is_clear
    return seen
