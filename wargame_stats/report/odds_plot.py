"""The odds table as a heat map."""

import math
import textwrap
from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wargame_stats.chance.distribution import percent
from wargame_stats.report.figures import as_bytes, drawing


def heat_map(
    grids: Mapping[str, pd.DataFrame], title: str, is_chance: bool, kind: str, titles: Mapping[str, str]
) -> bytes:
    """A panel for each grid, headed by its numbers of units if it has them.

    A grid has a row for each modifier and a column for each of the chart's, unless `titles` names its axes.
    """
    most = 1 if is_chance else max(np.nanmax([grid.astype(float).to_numpy() for grid in grids.values()]), 1)
    height, width = next(iter(grids.values())).shape
    across = 1 if len(grids) < 3 else 2
    down = math.ceil(len(grids) / across)
    with drawing(across * (1.5 + 0.55 * width), down * (1.4 + 0.27 * height)) as figure:
        for number, (case, grid) in enumerate(grids.items(), 1):
            axes = figure.add_subplot(down, across, number)
            _panel(axes, grid, most, is_chance, titles)
            axes.set_title(f"Units: {case}" if case else textwrap.fill(title, 12 + 6 * width))
        if "" not in grids:
            figure.suptitle(textwrap.fill(title, across * (12 + 6 * width)))
        return as_bytes(figure, kind)


def _panel(axes: Axes, grid: pd.DataFrame, most: float, is_chance: bool, titles: Mapping[str, str]) -> None:
    values = grid.astype(float).to_numpy()
    axes.imshow(values, cmap="YlGnBu", vmin=0, vmax=most, aspect="auto")
    for row, cells in enumerate(values):
        for column, value in enumerate(cells):
            text = "?" if np.isnan(value) else percent(value, 0) if is_chance else f"{value:.2f}"
            colour = "white" if value > 0.55 * most else "black"
            axes.text(column, row, text, ha="center", va="center", size=8, color=colour)
    axes.set_xticks(range(grid.shape[1]), grid.columns)
    axes.set_yticks(range(grid.shape[0]), [f"{row:+d}" if row and not titles else str(row) for row in grid.index])
    axes.set_xlabel(titles.get(str(grid.columns.name), "Column"))
    axes.set_ylabel(titles.get(str(grid.index.name), "Die roll modifier"))
