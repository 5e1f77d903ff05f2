"""The hexes within some distance of each hex, as a run of indexes in each row."""

import numpy as np

from wargame_stats.board.grid import Grid
from wargame_stats.jit.rules import Array


def discs(grid: Grid, radius: int) -> Array:
    """By hex and row: the first index of the run, and the one beyond its last. Off the map, the run is empty."""
    north = np.arange(-radius, radius + 1)
    row = (grid.row - grid.first_row)[:, None] + north
    start = row.clip(0, grid.rows - 1) * grid.columns
    column = grid.axial[:, None] - grid.axial[start]
    west = column - np.minimum(radius, radius + north)
    east = column + np.minimum(radius, radius - north)
    runs = start[..., None] + np.stack([west, east + 1], axis=-1).clip(0, grid.columns)
    return np.asarray(runs * ((row >= 0) & (row < grid.rows))[..., None], np.uint16)
