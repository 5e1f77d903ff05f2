import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra, shortest_path

from wargame_stats.board import reach
from wargame_stats.board.grid import PLACE, Grid, hexes_apart, opposite
from wargame_stats.jit.rules import records

GRID = Grid(first_row=10, rows=7, columns=8)


def graph(costs):
    here, side = np.nonzero((GRID.neighbours >= 0) & (costs != reach.CLOSED))
    return csr_array((costs[here, side], (here, GRID.neighbours[here, side])), (len(GRID), len(GRID)))


def around(number):
    return {GRID.number(there) for there in GRID.neighbours[GRID.index(number, "")] if there >= 0}


def test_odd_rows_sit_to_the_west():
    assert around("1304") == {"1303", "1305", "1203", "1204", "1403", "1404"}
    assert around("1204") == {"1203", "1205", "1104", "1105", "1304", "1305"}
    assert around("1001") == {"1002", "1101", "1102"}


def test_opposite_sides_lead_back():
    for here, side in np.argwhere(GRID.neighbours >= 0):
        assert GRID.neighbours[GRID.neighbours[here, side], opposite(side)] == here


def test_distance_is_the_fewest_steps():
    places = records(len(GRID), PLACE)
    places["row"], places["axial"] = GRID.row, GRID.axial
    steps = shortest_path(graph(np.ones((len(GRID), 6))))
    assert (hexes_apart(places[:, None], places) == steps).all()


@pytest.mark.parametrize("seed", range(5))
def test_search_agrees_with_scipy(seed):
    rng = np.random.default_rng(seed)
    costs = np.where(GRID.neighbours >= 0, rng.choice([1, 2, 4, 6, reach.CLOSED], (len(GRID), 6)), reach.CLOSED)
    search = reach.new_search(GRID.neighbours)
    search.nodes["costs"] = costs
    for start in rng.integers(len(GRID), size=3):
        reach.begin(search)
        reach.seed(search, start, 0)
        reach.spread(search, None, 12)
        expected = dijkstra(graph(costs), indices=start, limit=12)
        assert (search.nodes["spent"] == np.where(np.isinf(expected), reach.FAR, expected)).all()
