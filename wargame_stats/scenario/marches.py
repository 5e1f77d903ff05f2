"""Where units could get to in a whole game, on an empty map and with no point of movement wasted."""

import numpy as np

from wargame_stats.board.reach import CLOSED
from wargame_stats.jit.rules import Array

NOT_THERE = -1.0


def within_march(neighbours: Array, costs: Array, left: Array) -> Array:
    """Whether each hex is reached, as by `left_after_march`."""
    return np.asarray(left_after_march(neighbours, costs, left) >= 0)


def left_after_march(neighbours: Array, costs: Array, left: Array) -> Array:
    """`costs` are by hex and side. `left` is the most that a unit which starts in each hex has to spend."""
    here, way = np.nonzero(costs != CLOSED)
    left, before = left.copy(), left - 1
    while not np.array_equal(left, before):
        before = left.copy()
        np.maximum.at(left, neighbours[here, way], left[here] - costs[here, way])
    return left


def in_turns(turns: int) -> str:
    return f"in {turns} turn{'s' * (turns > 1)}, even unopposed. Move it, open a way, or lengthen the game."
