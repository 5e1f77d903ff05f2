import numpy as np
import pytest

from wargame_stats.board import reach, stacks
from wargame_stats.board.grid import Grid
from wargame_stats.board.memory import Terms, forget, new_memory, recall, remember
from wargame_stats.jit.rules import records

GRID = Grid(first_row=1, rows=5, columns=6)


def found(search):
    reached = search.reached[: search.progress.reached]
    return reached.tolist(), search.nodes["spent"].tolist(), search.nodes["came_from"][reached].tolist()


@pytest.mark.parametrize("seed", range(3))
def test_what_is_recalled_is_what_a_new_search_finds(seed):
    """While units leave the hexes that are searched from and fill others, and now and then the tolls change."""
    rng, search, memory = np.random.default_rng(seed), reach.new_search(GRID.neighbours), new_memory(2, len(GRID))
    search.nodes["costs"] = np.where(GRID.neighbours >= 0, rng.integers(1, 4, (len(GRID), 6)), reach.CLOSED)
    hexes, origin, recalled = records(len(GRID), stacks.STACK), 0, 0
    stacks.empty(hexes)
    for _ in range(300):
        origin = rng.choice([origin, 8, 9, 15], p=[0.7, 0.1, 0.1, 0.1])
        hexes["stacking"][origin] = 0
        hexes["stacking"][rng.integers(len(GRID))] += rng.random() < 0.2
        if rng.random() < 0.05:
            search.nodes["toll"] = rng.integers(2, size=len(GRID))
            forget(memory)
        kind, terms = rng.integers(2), Terms(origin, 0, 0)
        mover = reach.Mover(4 + 2 * kind + (rng.random() < 0.1), 0, 0, 0, 1, 1, 1)
        reach.begin(search)
        known = recall(memory, kind, search, hexes, mover, terms) and found(search)
        reach.begin(search)
        reach.seed(search, origin, 0)
        reach.expand(search, hexes, mover, search.nodes, 0, None)
        assert not known or known == found(search)
        if not known:
            remember(memory, kind, search, mover, terms)
        recalled += bool(known)
    assert recalled > 50
