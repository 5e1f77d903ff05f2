"""What many runs, each with other assumed values, say about those values and about the verdict."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betainc, betaln

from wargame_stats.analysis.series import PADDING, t_for
from wargame_stats.analysis.wins import EVEN
from wargame_stats.jit.rules import Array

TAIL, DOUBT = 0.05, 0.05
"""The share of the settings that may lie past each end of a span; and the chance that `survives` may leave open."""
SPARE = 0.015
"""Taken off each tail of a span, since the settings that were played are only a sample of those that there are."""
CENTRES, WIDTHS, DRAWS = 21, 60, 100
"""The beta distributions that are weighed, and how many are drawn from them to stand for all."""


class Spread(NamedTuple):
    """Of the true win rate over the settings, once the dice's part is taken out."""

    low: float
    high: float
    """In whole points. Nine settings in ten, or more, lie between."""
    ahead: float
    """The share of the settings in which it is over a half."""


def effects(positions: Array, means: Array, step: float = 0) -> pd.DataFrame:
    """By least squares: what each value adds on its way from its lowest (0) to its highest (1).

    The 95% margins hold for all the values at once, since the largest effect will be picked out. `step` is what one
    game can move a mean by, so that a run that one side always wins is not taken for exact.
    """
    design = np.column_stack([np.ones(len(positions)), positions])
    inverse, freedom = np.linalg.pinv(design.T @ design), len(design) - design.shape[1]
    slopes = inverse @ design.T @ means
    variance = (np.sum((means - design @ slopes) ** 2) + PADDING * step**2) / freedom
    margins = t_for(freedom, positions.shape[1]) * np.sqrt(variance * np.diag(inverse)[1:])
    return pd.DataFrame({"effect": slopes[1:], "margin": margins})


class TrueRates:
    """What results, by setting and game, say of the settings' true win rates.

    The rates are taken to come from a beta distribution, and every one that fits the games has its say. Each setting's
    own games then correct it, so that with many games the shape is that of the results (Shen and Louis, 1998).
    """

    def __init__(self, results: Array) -> None:
        means = results.mean(1)
        # Draws vary less than wins and losses, so a game with draws counts for more.
        each = results.shape[1] * (np.sum(means * (1 - means)) + 0.25) / (results.var(1).sum() + 0.25)
        seen, self._settings = np.unique(means, return_counts=True)
        wins, losses = each * seen, each * (1 - seen)
        a, b = _candidates(means, each)
        fit = (betaln(a + wins, b + losses) - betaln(a, b)) @ self._settings
        weights = np.cumsum(np.exp(fit - fit.max()))
        drawn = np.searchsorted(weights, weights[-1] * (np.arange(DRAWS) + 0.5) / DRAWS)
        self._a, self._b = a[drawn] + wins, b[drawn] + losses

    def under(self, rate: float) -> Array:
        """The share of the settings that are under a rate, by each of the distributions that were drawn."""
        return np.asarray(betainc(self._a, self._b, rate) @ self._settings / self._settings.sum())

    def spread(self) -> Spread:
        """Its ends are rounded outward."""

        def under(points: int) -> float:
            return float(self.under(points / 100).mean())

        low = bisect_right(range(101), TAIL - SPARE, key=under) - 1
        return Spread(low / 100, bisect_left(range(101), 1 - TAIL + SPARE, key=under) / 100, 1 - under(50))


def _candidates(means: Array, each: float) -> tuple[Array, Array]:
    """Columns of the beta distributions' two parameters, evenly spaced in their means and in their deviations."""
    error = np.sqrt(means.var() / len(means)) + 1 / (each * len(means))
    ends = np.clip(means.mean() + 4 * error * np.array([-1, 1]), 0, 1)
    centres = _midpoints(ends[0], ends[1], CENTRES)
    # As a share of the most that it could be, which is that of rates that are all 0 or 1.
    widest = np.sqrt((means.var() + error / each) / np.min(centres * (1 - centres)))
    centre, width = (part.reshape(-1, 1) for part in np.meshgrid(centres, _midpoints(0, min(1.5 * widest, 1), WIDTHS)))
    strength = 1 / width**2 - 1
    return centre * strength, (1 - centre) * strength


def _midpoints(low: float, high: float, count: int) -> Array:
    return low + (high - low) * (np.arange(count) + 0.5) / count


def spread_of(results: Array) -> Spread:
    """From results by setting and game. Where the games are too few to show how narrow it is, it is wide."""
    return TrueRates(results).spread()


def survives(rate: float, results: Array) -> bool | None:
    """An even scenario must stay even, and any other must keep its leader. None if the games are too few to tell.

    It fails only under every distribution that was drawn, since few games make a wide spread look likely.
    """
    least, most = (1 - EVEN, EVEN) if 1 - EVEN <= rate <= EVEN else (0.5, 1) if rate > 0.5 else (0, 0.5)
    rates = TrueRates(results)
    holds = float(np.mean((rates.under(least) <= TAIL) & (rates.under(most) >= 1 - TAIL)))
    low, high, _ = rates.spread()
    if round(least, 2) <= low and high <= most:
        return True if holds >= 1 - DOUBT else None
    return None if holds else False
