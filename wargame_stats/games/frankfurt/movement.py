"""The arithmetic of movement and stacking that bears on a combat. Each function broadcasts."""

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance.inputs import flags, together, whole
from wargame_stats.games.frankfurt.units import ATTACK_TYPES
from wargame_stats.jit.rules import Array

ATTACK_COSTS = (0, 1, 3)


def movement_allowance(printed: ArrayLike, jammed: ArrayLike = False, out_of_command: ArrayLike = False) -> Array:
    """Jamming or disruption takes 2 off, and then being out of command halves it (4.1)."""
    points, slowed, halved = together(
        printed=whole("printed", printed),
        jammed=flags("jammed", jammed),
        out_of_command=flags("out_of_command", out_of_command),
    )
    return np.asarray(np.maximum(points - 2 * slowed, 0) / (1 + halved))


def may_stack(soviet: ArrayLike, regiments: ArrayLike = 0, battalions: ArrayLike = 0, guns: ArrayLike = 0) -> Array:
    """Whether so many combat and artillery units fit in a hex (4.3)."""
    pact, large, small, artillery = together(
        soviet=flags("soviet", soviet),
        regiments=whole("regiments", regiments),
        battalions=whole("battalions", battalions),
        guns=whole("guns", guns),
    )
    combat = large + small
    return np.where(pact, (combat <= 2) & (large <= 1) & (artillery <= 1), combat + artillery <= 2)


def helicopter_radius(printed: ArrayLike, hasty_or_defending: ArrayLike = False) -> Array:
    """In whole hexes (5.2)."""
    radius, halved = together(
        printed=whole("printed", printed), hasty_or_defending=flags("hasty_or_defending", hasty_or_defending)
    )
    return np.asarray(radius // (1 + halved))


def best_attack_type(points_left: ArrayLike) -> Array:
    """The best that units along the last axis can all pay for, once adjacent (6.1). Drop fractions of a point."""
    least = np.atleast_1d(whole("points_left", points_left)).min(axis=-1, initial=ATTACK_COSTS[-1])
    return np.asarray(np.array(ATTACK_TYPES)[np.searchsorted(ATTACK_COSTS, least, side="right") - 1])


def advance(points: ArrayLike, cost: ArrayLike, zone_to_zone: ArrayLike = False) -> tuple[Array, Array]:
    """Whether a unit may advance into the vacated hex, which it need not afford; and the points left then (6.7)."""
    held, spent, barred = together(
        points=whole("points", points), cost=whole("cost", cost), zone_to_zone=flags("zone_to_zone", zone_to_zone)
    )
    return np.asarray(~barred), ~barred * np.maximum(held - spent, 0)


def hq_returns(eliminated_on: ArrayLike) -> Array:
    """The turn at whose end an HQ is replaced (11.0)."""
    return whole("eliminated_on", eliminated_on, 1, 8) + 1
