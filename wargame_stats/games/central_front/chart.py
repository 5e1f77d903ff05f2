"""The integrated combat results table (8.6), as the arrays that the rules read."""

from functools import cache
from typing import NamedTuple

import numpy as np

from wargame_stats.crt.legend import Legend
from wargame_stats.crt.ratios import ratio_step, step_ratio
from wargame_stats.crt.source import find_legend, open_table, pick_heading
from wargame_stats.crt.table import BUILT_IN, Table
from wargame_stats.errors import InputError
from wargame_stats.games.central_front.terms import Terrain
from wargame_stats.jit.rules import Array

ROWS, COLUMNS = 8, 15
PATH = BUILT_IN / "central_front.csv"


class Chart(NamedTuple):
    attacker: Array
    """Friction points, by row and column."""
    defender: Array
    lowest: Array
    """By terrain: the step of its lowest ratio, that of its highest, and the column of its lowest."""
    highest: Array
    first: Array


@cache
def printed_chart() -> tuple[Table, Legend]:
    legend = find_legend(PATH, None)
    return open_table(PATH, legend, None, None, None)[0], legend


@cache
def chart() -> Chart:
    return chart_of(*printed_chart())


def chart_of(table: Table, legend: Legend) -> Chart:
    headings = [pick_heading(table, terrain.name) for terrain in Terrain]
    lowest = [int(ratio_step(*heading.spans[0].low.as_integer_ratio())) for heading in headings]
    for heading, step in zip(headings, lowest, strict=True):
        whole_steps = [step_ratio(step + i) for i in range(len(heading.spans))]
        if [span.low for span in heading.spans] != whole_steps or len(table.columns) != COLUMNS:
            raise InputError(f"{PATH}: the labels have changed. Keep {COLUMNS} columns of whole odds.")
    cells = [[legend.results[table.look_up(c, row + 1)[0].result] for c in range(COLUMNS)] for row in range(ROWS)]
    return Chart(
        np.array([[cell.attacker_loses for cell in row] for row in cells], np.int64),
        np.array([[cell.defender_loses for cell in row] for row in cells], np.int64),
        np.array(lowest, np.int64),
        np.array([step + len(heading.spans) - 1 for heading, step in zip(headings, lowest, strict=True)], np.int64),
        np.array([heading.first for heading in headings], np.int64),
    )
