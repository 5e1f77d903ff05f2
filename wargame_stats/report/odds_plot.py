"""The odds table as a heat map."""

import textwrap
from collections.abc import Mapping

import numpy as np
import pandas as pd

from wargame_stats.chance.distribution import percent
from wargame_stats.report.figures import as_bytes, drawing


def heat_map(grid: pd.DataFrame, title: str, is_chance: bool, kind: str, titles: Mapping[str, str]) -> bytes:
    """`grid` has a row for each modifier and a column for each of the chart's, unless `titles` names its axes."""
    values = grid.astype(float).to_numpy()
    most = 1 if is_chance else max(np.nanmax(values), 1)
    with drawing(1.5 + 0.55 * grid.shape[1], 1.4 + 0.27 * grid.shape[0]) as figure:
        axes = figure.subplots()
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
        axes.set_title(textwrap.fill(title, 12 + 6 * grid.shape[1]))
        return as_bytes(figure, kind)
