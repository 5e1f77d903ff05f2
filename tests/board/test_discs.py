import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

from wargame_stats.board.discs import discs
from wargame_stats.board.grid import Grid, Layout


@pytest.mark.parametrize("radius", [1, 5])
@pytest.mark.parametrize("layout", [Layout(), Layout(odd_shifted=True), Layout(upright=True)])
@pytest.mark.parametrize(("rows", "columns"), [(13, 14), (2, 3), (9, 1)])
def test_a_disc_holds_the_hexes_within_so_many_steps(rows, columns, layout, radius):
    grid = Grid(3, rows, columns, layout=layout)
    here, side = (grid.neighbours >= 0).nonzero()
    steps = shortest_path(csr_array((side * 0 + 1, (here, grid.neighbours[here, side]))), unweighted=True)
    for centre, runs in enumerate(discs(grid, radius).tolist()):
        assert [each for run in runs for each in range(*run)] == (steps[centre] <= radius).nonzero()[0].tolist()
