"""How much better one player does than another, in games that share their dice."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from wargame_stats.analysis.margins import with_margin
from wargame_stats.chance.intervals import Z

POINTS, WINS = "points", "points of win rate"


class Gain(NamedTuple):
    mean: float
    error: float
    """The standard error."""

    @property
    def margin(self) -> float:
        """Of its 95% interval."""
        return Z * self.error

    @property
    def is_clear(self) -> bool:
        """Whether it is above 0 by two standard errors."""
        return self.mean > 2 * self.error

    @property
    def is_clear_loss(self) -> bool:
        return self.mean < -2 * self.error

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


def gain_of(differences: "pd.Series[float]") -> Gain:
    """From the games that both played."""
    paired = differences.dropna()
    return Gain(float(paired.mean()), float(paired.std()) / math.sqrt(len(paired)))


def gain(better: pd.DataFrame, base: pd.DataFrame, sides: Sequence[str], side: str, unit: str | None = None) -> Gain:
    return gain_of(worth(better, sides, side, unit) - worth(base, sides, side, unit))
