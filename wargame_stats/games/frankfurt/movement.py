"""The arithmetic of movement and stacking that bears on a combat. Each function broadcasts."""

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance.inputs import flags, whole
from wargame_stats.chance.rules import Array
from wargame_stats.games.frankfurt.units import ATTACK_TYPES

ATTACK_COSTS = (0, 1, 3)


def movement_allowance(printed: ArrayLike, jammed: ArrayLike = False, out_of_command: ArrayLike = False) -> Array:
    """Jamming or disruption takes 2 off, and then being out of command halves it (4.1)."""
    left = np.maximum(whole("printed", printed) - 2 * flags("jammed", jammed), 0)
    return np.asarray(left / (1 + flags("out_of_command", out_of_command)))


def may_stack(soviet: ArrayLike, regiments: ArrayLike = 0, battalions: ArrayLike = 0, guns: ArrayLike = 0) -> Array:
    """Whether so many combat and artillery units fit in a hex (4.3)."""
    large, artillery = whole("regiments", regiments), whole("guns", guns)
    combat = large + whole("battalions", battalions)
    return np.where(flags("soviet", soviet), (combat <= 2) & (large <= 1) & (artillery <= 1), combat + artillery <= 2)


def helicopter_radius(printed: ArrayLike, hasty_or_defending: ArrayLike = False) -> Array:
    """In whole hexes (5.2)."""
    return np.asarray(whole("printed", printed) // (1 + flags("hasty_or_defending", hasty_or_defending)))


def best_attack_type(points_left: ArrayLike) -> Array:
    """The best that units along the last axis can all pay for, once adjacent (6.1). Drop fractions of a point."""
    least = np.atleast_1d(whole("points_left", points_left)).min(axis=-1)
    return np.asarray(np.array(ATTACK_TYPES)[np.searchsorted(ATTACK_COSTS, least, side="right") - 1])


def advance(points: ArrayLike, cost: ArrayLike, zone_to_zone: ArrayLike = False) -> tuple[Array, Array]:
    """Whether a unit may advance into the vacated hex, which it need not afford; and the points left then (6.7)."""
    may = ~flags("zone_to_zone", zone_to_zone)
    left = may * np.maximum(whole("points", points) - whole("cost", cost), 0)
    return np.broadcast_to(may, left.shape), left


def hq_returns(eliminated_on: ArrayLike) -> Array:
    """The turn at whose end an HQ is replaced (11.0)."""
    return whole("eliminated_on", eliminated_on, 1, 8) + 1
