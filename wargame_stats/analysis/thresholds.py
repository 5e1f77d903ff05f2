"""Where the levels of victory would have to lie, for a wanted mix of outcomes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wargame_stats.analysis.rates import exact_share
from wargame_stats.errors import InputError


def floors_for(points: "pd.Series[float]", mix: Sequence[float]) -> list[float]:
    """The least points of each level but the lowest. No bell curve is assumed: each is a total that some game had.

    They rise strictly, and together make the shares below them as near as they can be to those wanted.
    """
    totals, counts = np.unique(points, return_counts=True)
    if len(totals) < len(mix):
        raise InputError(f"The games ended on only {len(totals)} different totals, too few for {len(mix)} levels.")
    below = (np.cumsum(counts) / len(points))[:-1]
    misses = [np.abs(below - wanted) for wanted in np.cumsum(mix)[:-1] / sum(mix)]
    for level in range(1, len(misses)):
        misses[level] = misses[level] + np.append(np.inf, np.minimum.accumulate(misses[level - 1])[:-1])
    chosen = [len(below)]
    for miss in reversed(misses):
        chosen.insert(0, int(np.argmin(miss[: chosen[0]])))
    return [float(totals[at + 1]) for at in chosen[:-1]]


def level_shares(points: "pd.Series[float]", floors: Sequence[float]) -> pd.DataFrame:
    counts = np.bincount(np.searchsorted(floors, points, side="right"), minlength=len(floors) + 1)
    return pd.DataFrame([exact_share(int(count), len(points)) for count in counts])


def even_mix(winners: Sequence[str], draw: str) -> list[float]:
    """A tenth for draws, if there are any, and the rest alike for each side and among its levels."""
    each_side = (100 - 10 * (draw in winners)) / len(set(winners) - {draw})
    return [(10 if winner == draw else each_side) / winners.count(winner) for winner in winners]
