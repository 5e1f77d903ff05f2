"""95% intervals for sampled figures."""

import math
from statistics import NormalDist
from typing import NamedTuple

from wargame_stats.errors import InputError

Z = NormalDist().inv_cdf(0.975)


class Share(NamedTuple):
    share: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2


def wilson(count: float, trials: float) -> Share:
    """The score interval of Wilson (1927), which holds up on a lopsided record."""
    if trials < 1:
        raise InputError("There are no games, so there is no share to estimate. Give at least one.")
    share = count / trials
    centre = (count + Z**2 / 2) / (trials + Z**2)
    half = Z * math.sqrt(trials * share * (1 - share) + Z**2 / 4) / (trials + Z**2)
    return Share(share, 0.0 if count == 0 else centre - half, 1.0 if count == trials else centre + half)


def trials_needed(share: float, margin: float) -> int:
    """About how many trials give this margin, if the share stays as it is."""
    spread = share * (1 - share)
    return math.ceil(Z**2 * (spread + math.sqrt(spread**2 + margin**2)) / (2 * margin**2) - Z**2)
