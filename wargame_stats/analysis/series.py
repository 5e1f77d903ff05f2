"""Means with their 95% margins.

A mean's usual margin is too narrow when most games end alike, since the sample may have missed the few that do not. So
the variance is padded with imagined games that differ from the mean, as Agresti and Coull's interval pads a share.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from wargame_stats.chance.intervals import TAIL

LEAST_FOR_INTERVAL = 30
"""With fewer games the interval of a mean is not to be trusted, and none is given."""
PADDING = 2
"""The imagined games."""


def t_for(freedom: Any, among: int = 1) -> Any:
    """Student's t for a 95% interval; or for intervals that hold for so many figures at once (Bonferroni)."""
    return stdtrit(freedom, 1 - TAIL / among)


def margin_of(games: Any, variance: Any, step: Any) -> Any:
    """Of the mean of so many games. `step` is how far from it the imagined ones lie. All may be arrays."""
    return t_for(games - 1) * np.sqrt((variance + PADDING * step**2 / (games - 1)) / games)


def furthest(values: "pd.Series[float]") -> float:
    """How far from their mean the furthest lies."""
    return float((values - values.mean()).abs().max())


def paired_margin(one: "pd.Series[float]", other: "pd.Series[float]", step: float | None = None) -> float:
    """Of the mean difference between games on the same dice, few of which may have differed at all.

    The imagined games differ by `step`; by default, by as much as any did, or else as games on unrelated dice would.
    """
    change = other - one
    step = step or max(furthest(change), float(np.sqrt(one.var() + other.var())))
    return float(margin_of(len(change), change.var(), step))


def with_means(sums: pd.DataFrame) -> pd.DataFrame:
    """Add `mean`, `deviation` and the mean's 95% `margin` to a table of counts' `games`, `sum` and `sum_of_squares`."""
    games, mean = sums["games"], sums["sum"] / sums["games"]
    variance = ((sums["sum_of_squares"] - mean * sums["sum"]) / (games - 1)).clip(lower=0)
    margin = margin_of(games, variance, np.maximum(np.sqrt(variance), 1)).where(games >= LEAST_FOR_INTERVAL)
    return sums.assign(mean=mean, deviation=np.sqrt(variance), margin=margin)
