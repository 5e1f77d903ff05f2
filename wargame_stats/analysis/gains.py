"""How much better one player does than another, in games that share their dice."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from wargame_stats.analysis.margins import with_margin
from wargame_stats.analysis.series import paired_margin

POINTS, WINS = "points", "points of win rate"


class Gain(NamedTuple):
    mean: float
    error: float
    """The standard error."""
    margin: float
    """Of its 95% interval, which allows for there being few games, or few that differ."""

    @property
    def is_clear(self) -> bool:
        """Whether its whole interval is above 0."""
        return self.mean > self.margin

    @property
    def is_clear_loss(self) -> bool:
        return self.mean < -self.margin

    def __str__(self) -> str:
        return with_margin(self.mean, self.margin)


def unit_of(games: pd.DataFrame) -> str:
    return POINTS if "vp" in games else WINS


def worth(games: pd.DataFrame, sides: Sequence[str], side: str, unit: str | None = None) -> "pd.Series[float]":
    """Each game's worth to a side, by the game's number: the points, if there are any; or else 100 for a win."""
    games = games.set_index("game")
    if (unit or unit_of(games)) == WINS:
        return 100.0 * (games["winner"] == side)
    return games["vp"] * (1.0 if side == sides[0] else -1.0)


def gain_of(better: "pd.Series[float]", base: "pd.Series[float]", unit: str) -> Gain:
    """From the worth of the games that both played."""
    better, base = better.align(base, join="inner")
    change, margin = better - base, paired_margin(base, better, 100 if unit == WINS else None)
    return Gain(float(change.mean()), float(change.std()) / math.sqrt(len(change)), margin)


def gain(better: pd.DataFrame, base: pd.DataFrame, sides: Sequence[str], side: str, unit: str | None = None) -> Gain:
    unit = unit or unit_of(base)
    return gain_of(worth(better, sides, side, unit), worth(base, sides, side, unit), unit)
