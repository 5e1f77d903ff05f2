"""Levels of victory, for scenarios that are scored in points."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from wargame_stats.errors import InputError
from wargame_stats.jit.rules import Values

DRAW = "draw"


class VictoryLevel(NamedTuple):
    name: str
    least: float | None
    """The points that reach it; None for the lowest level."""
    winner: str


class Scoring(NamedTuple):
    """How a scenario is scored in the first side's points."""

    levels: tuple[VictoryLevel, ...]
    parts: Mapping[str, str]
    """The columns of the results that add up to `vp`, with their labels."""
    factors: Mapping[str, str]
    """Likewise, those that may tell its best games from its worst."""
    sudden: tuple[VictoryLevel, ...] = ()
    """Those that do not go by points. The results' column `sudden` names one or its winner, or holds ""."""

    @property
    def outcomes(self) -> tuple[VictoryLevel, ...]:
        return self.levels + self.sudden

    def reached(self, points: Values, sudden: Values = "") -> Values:
        """The index among the `outcomes`."""
        index = level_reached(self.levels, points)
        for field in ("winner", "name"):
            for number, level in reversed(list(enumerate(self.sudden, len(self.levels)))):
                index = np.where(sudden == getattr(level, field), number, index)
        return index


def levels_of(rows: Sequence[Any], place: str) -> tuple[VictoryLevel, ...]:
    """From a file's rows, each with the fields of a `VictoryLevel`."""
    lowest, *others = [row.least for row in rows]
    if lowest is not None or None in others or any(low >= high for low, high in pairwise(others)):
        raise InputError(f"{place}: are out of order. List them upward, each but the first with its least.")
    if len({row.name for row in rows}) < len(rows):
        raise InputError(f"{place}: two have one name. Give each its own.")
    if any(row.name.lstrip()[:1] in "=+-@" for row in rows):
        raise InputError(f"{place}: a name is empty, or would be a formula in a spreadsheet. Begin each with a letter.")
    return tuple(VictoryLevel(row.name, row.least, row.winner) for row in rows)


def level_reached(levels: Sequence[VictoryLevel], points: Values) -> Values:
    """The index of the level, in a list that runs from the lowest to the highest."""
    return np.searchsorted(np.array([level.least for level in levels[1:]], float), points, side="right")
