from itertools import product

import numpy as np
import pytest

from wargame_stats.board.grid import Layout
from wargame_stats.board.terrain_rows import laid_out, text_rows
from wargame_stats.errors import Mistakes
from wargame_stats.report import board


def grid_of(layout, rows=(1, 2, 3, 4)):
    letters = {".": "clear"}
    return laid_out(text_rows([("", f"{row} . . . . .") for row in rows], letters), letters, layout, Mistakes())[0]


def around(grid, number):
    return " ".join(sorted(grid.number(there) for there in grid.neighbours[grid.index(number, "")] if there >= 0))


def test_the_commonest_printed_grid():
    grid = grid_of(Layout(upright=True, column_first=True))
    assert around(grid, "0202") == "0102 0103 0201 0203 0302 0303"
    assert around(grid, "0302") == "0201 0202 0301 0303 0401 0402"


@pytest.mark.parametrize(
    ("upright", "column_first", "northward", "odd_shifted"), list(product((False, True), repeat=4))
)
def test_each_layout_is_drawn_as_it_is_described(upright, column_first, northward, odd_shifted):
    grid = grid_of(Layout(upright, column_first, False, odd_shifted), (4, 3, 2, 1) if northward else (1, 2, 3, 4))
    at = board.centres(grid)

    def centre(row, column):
        return at[grid.index("{:02d}{:02d}".format(*(row, column)[:: -1 if column_first else 1]), "")]

    assert centre(1, 3)[0] > centre(1, 1)[0]
    assert (centre(3, 1)[1] < centre(1, 1)[1]) == northward
    shift = centre(1, 1)[1] - centre(1, 2)[1] if upright else centre(1, 1)[0] - centre(2, 1)[0]
    assert shift == pytest.approx(10 if odd_shifted else -10)
    for here, side in np.argwhere(grid.neighbours >= 0):
        middle = at[here] + board.corners(grid)[side : side + 2].mean(0)
        assert middle == pytest.approx((at[here] + at[grid.neighbours[here, side]]) / 2, abs=0.2)
