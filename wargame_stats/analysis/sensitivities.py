"""What many runs, each with other assumed values, say about those values and about the verdict."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtri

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


def spread_of(results: Array, doubt: int = 0) -> Spread:
    """From results by setting and game. The settings' means are drawn in until only their true variance is left.

    That is itself uncertain. A `doubt` of 1 or -1 gives the widest or the narrowest spread that the games allow.
    """
    means, noise, freedom = results.mean(1), results.var(1, ddof=1).mean() / results.shape[1], len(results) - 1
    seen = means.var(ddof=1) * (freedom / chdtri(freedom, 0.5 + doubt * (0.5 - TAIL)) if doubt else 1)
    kept = np.sqrt(max(seen - noise, 0) / means.var(ddof=1)) if means.var() else 0
    true, error = means.mean() + kept * (means - means.mean()), doubt * Z * np.sqrt(noise / len(means))
    low, high = np.clip(np.quantile(true, [TAIL, 1 - TAIL]) + np.array([-error, error]), 0, 1)
    return Spread(float(low), float(high), float((true > 0.5).mean()))


def survives(rate: float, results: Array) -> bool | None:
    """An even scenario must stay even, and any other must keep its leader. None if the games are too few to tell."""
    least, most = (1 - EVEN, EVEN) if 1 - EVEN <= rate <= EVEN else (0.5, 1) if rate > 0.5 else (0, 0.5)
    widest, narrowest = (
        least <= low and high <= most for low, high, _ in (spread_of(results, each) for each in (1, -1))
    )
    return True if widest else None if narrowest else False
