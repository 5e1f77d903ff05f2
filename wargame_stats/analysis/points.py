"""Victory points: their means, and what tells the best games from the worst."""

import math
from typing import NamedTuple

import pandas as pd

from wargame_stats.analysis.margins import with_margin
from wargame_stats.analysis.series import LEAST_FOR_INTERVAL
from wargame_stats.chance.intervals import Z

FIFTHS = 5


class Mean(NamedTuple):
    mean: float
    margin: float | None
    """Of its 95% interval; None with too few games to trust one."""

    def __str__(self) -> str:
        return f"{self.mean:.1f}" if self.margin is None else with_margin(self.mean, self.margin, sign="")


def mean_of(values: "pd.Series[float]") -> Mean:
    enough = len(values) >= LEAST_FOR_INTERVAL
    return Mean(float(values.mean()), Z * float(values.std()) / math.sqrt(len(values)) if enough else None)


def best_and_worst(games: pd.DataFrame, columns: list[str]) -> dict[str, tuple[Mean, Mean]]:
    """Each column's mean in the fifth of the games with the most points, and in the fifth with the fewest."""
    ranked, count = games.sort_values("vp", kind="stable"), max(len(games) // FIFTHS, 1)
    return {column: (mean_of(ranked[column].tail(count)), mean_of(ranked[column].head(count))) for column in columns}
