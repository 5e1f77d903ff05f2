"""95% intervals for games that fall into a few groups, each with a bias of its own, as each pair of players has.

The groups' means are taken for a sample, whose margin is Student's. A share's interval is then Wilson's, for the number
of unrelated games that would give that margin (Korn and Graubard, 1998), and never for more games than there are.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtri, stdtrit

from wargame_stats.chance.intervals import TAIL, Share, Z, wilson

LEAST_EACH = 5
"""With fewer games in each group, the dice outweigh any likely bias, and the groups are passed over."""


def _variances(values: ArrayLike, groups: ArrayLike | None) -> tuple[float, float, int]:
    """Of the mean: as the groups show it, and as it would be by the dice alone; and the first's degrees of freedom."""
    values = np.asarray(values, float)
    names, places = np.unique(np.zeros(len(values)) if groups is None else groups, return_inverse=True)
    if len(names) < 2 or len(values) < LEAST_EACH * len(names) or np.ptp(values) == 0:
        return 0.0, 0.0, 1
    misses, freedom = np.bincount(places, values - values.mean()) / len(values), len(names) - 1
    return float(np.sum(misses**2)) * len(names) / freedom, float(values.var()) / len(values), freedom


def group_margin(values: ArrayLike, groups: ArrayLike | None) -> float:
    """Of the mean, from the groups' means alone. It is 0 where they say nothing."""
    shown, _, freedom = _variances(values, groups)
    return float(stdtrit(freedom, 1 - TAIL) * np.sqrt(shown))


def worth_of_each(values: ArrayLike, groups: ArrayLike | None) -> float:
    """What one game counts for, where an unrelated game counts for 1. All of them count for at least one."""
    by_dice, by_groups = Z * np.sqrt(_variances(values, groups)[1]), group_margin(values, groups)
    return 1.0 if by_groups <= by_dice else max(float(by_dice / by_groups) ** 2, 1.001 / np.size(values))


def grouped_share(flags: ArrayLike, groups: ArrayLike | None) -> Share:
    """The share of the games that are flagged."""
    count, trials, worth = int(np.count_nonzero(flags)), np.size(flags), worth_of_each(flags, groups)
    return wilson(count * worth, trials * worth)._replace(share=count / trials)


def disagreement(values: ArrayLike, groups: ArrayLike | None) -> float:
    """The margin that no number of games would remove. It is 0 if the dice could account for how the groups differ."""
    shown, by_dice, freedom = _variances(values, groups)
    if shown * freedom <= by_dice * chdtri(freedom, TAIL):
        return 0.0
    return float(stdtrit(freedom, 1 - TAIL) * np.sqrt(shown - by_dice))
