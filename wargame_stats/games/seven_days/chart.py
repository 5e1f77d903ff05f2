"""The combat results table (13.1), as the arrays that the rules read."""

from functools import cache
from typing import NamedTuple

import numpy as np

from wargame_stats.crt.legend import Legend
from wargame_stats.crt.ratios import step_ratio
from wargame_stats.crt.source import find_legend, open_table
from wargame_stats.crt.table import BUILT_IN, Table
from wargame_stats.errors import InputError, look_up, spelled
from wargame_stats.games.seven_days.terms import Result
from wargame_stats.jit.rules import Array

LOWEST_STEP, HIGHEST_STEP = -2, 12
LOWEST_ROLL, HIGHEST_ROLL = -5, 10
STEPS = range(LOWEST_STEP, HIGHEST_STEP + 1)
ROLLS = range(LOWEST_ROLL, HIGHEST_ROLL + 1)
PATH = BUILT_IN / "seven_days.csv"


class Chart(NamedTuple):
    cells: Array
    """Results, by attacking side, modified roll and column, with a column of automatic results at each end."""
    attacker_loses: Array
    """Units, by result."""
    defender_loses: Array


@cache
def printed_chart() -> tuple[Table, Legend]:
    legend = find_legend(PATH, None)
    return open_table(PATH, legend, None, None, None)[0], legend


@cache
def chart() -> Chart:
    return chart_of(*printed_chart())


def chart_of(table: Table, legend: Legend) -> Chart:
    if [span.low for span in table.headings[0].spans] != [step_ratio(step) for step in STEPS]:
        raise InputError(f"{PATH}: the labels have changed. Keep the columns 1:3 to 13:1.")
    results = {spelled(result.name): result for result in Result}
    found = ([table.look_up(column, roll)[0] for column in range(len(STEPS))] for roll in ROLLS)
    rows = [[look_up(f"{PATH}, {entry.address}", entry.result, results) for entry in row] for row in found]
    meanings = [legend.results[result.name] for result in Result]
    return Chart(
        np.array([[[low, *row, Result.DE] for row in rows] for low in (Result.AE, Result.AL)], np.int8),
        np.array([meaning.attacker_loses for meaning in meanings], np.int64),
        np.array([meaning.defender_loses for meaning in meanings], np.int64),
    )
