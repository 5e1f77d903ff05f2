"""What many runs, each with other assumed values, say about those values and about the verdict."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from wargame_stats.analysis.wins import EVEN
from wargame_stats.chance.intervals import Z
from wargame_stats.chance.rules import Array

TAIL = 0.05


class Spread(NamedTuple):
    """Of the true win rate over the settings, once the dice's part is taken out."""

    low: float
    high: float
    """Nine settings in ten lie between."""
    ahead: float
    """The share of the settings in which it is over a half."""


def effects(positions: Array, means: Array) -> pd.DataFrame:
    """By least squares: what each value adds on its way from its lowest (0) to its highest (1), with a 95% margin."""
    design = np.column_stack([np.ones(len(positions)), positions])
    inverse = np.linalg.pinv(design.T @ design)
    slopes = inverse @ design.T @ means
    variance = np.sum((means - design @ slopes) ** 2) / (len(design) - design.shape[1])
    return pd.DataFrame({"effect": slopes[1:], "margin": Z * np.sqrt(variance * np.diag(inverse)[1:])})


def spread_of(results: Array) -> Spread:
    """From results by setting and game. The settings' means are drawn in until only their true variance is left."""
    means, noise = results.mean(1), results.var(1, ddof=1).mean() / results.shape[1]
    kept = np.sqrt(max(1 - noise / means.var(ddof=1), 0)) if means.var() else 0
    true = means.mean() + kept * (means - means.mean())
    low, high = np.quantile(true, [TAIL, 1 - TAIL])
    return Spread(float(low), float(high), float((true > 0.5).mean()))


def survives(rate: float, spread: Spread) -> bool:
    """An even scenario must stay even, and any other must keep its leader."""
    if 1 - EVEN <= rate <= EVEN:
        return spread.low >= 1 - EVEN and spread.high <= EVEN
    return spread.low > 0.5 if rate > 0.5 else spread.high < 0.5
