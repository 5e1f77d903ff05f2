"""95% intervals for sampled figures."""

import math
from statistics import NormalDist
from typing import NamedTuple

from wargame_stats.errors import InputError

TAIL = 0.025
Z = NormalDist().inv_cdf(1 - TAIL)
_LEAST_MEANS = (0.0, 0.0513, 0.3554, 0.8177)
"""For a count of 0 to 3, the mean of a Poisson distribution that gives so many or more one time in 20."""


class Share(NamedTuple):
    share: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2


def z_for(among: int) -> float:
    """The standard errors of 95% intervals that hold for so many figures at once (Bonferroni)."""
    return NormalDist().inv_cdf(1 - TAIL / max(among, 1))


def wilson(count: float, trials: float) -> Share:
    """The score interval of Wilson (1927), which holds up on a lopsided record."""
    if trials < 1:
        raise InputError("There are no games, so there is no share to estimate. Give at least one.")
    return Share(count / trials, _low_end(count, trials), 1 - _low_end(trials - count, trials))


def _low_end(count: float, trials: float) -> float:
    """Wilson's is too high for the smallest counts, and is lowered there as Brown, Cai and DasGupta (2001) advise."""
    low = (count + Z**2 / 2 - Z * math.sqrt(count * (1 - count / trials) + Z**2 / 4)) / (trials + Z**2)
    is_small = count < (3 if trials <= 50 else 4)
    return max(min(low, _LEAST_MEANS[int(count)] / trials), 0.0) if is_small else low


def trials_needed(share: float, margin: float) -> int:
    """About how many trials give this margin, if the share stays as it is."""
    spread = share * (1 - share)
    return math.ceil(Z**2 * (spread + math.sqrt(spread**2 + margin**2)) / (2 * margin**2) - Z**2)
