"""Friction averaged and recovered; the strength and the wear of artillery and helicopters (7.3, 9, 10)."""

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.errors import InputError
from wargame_stats.games.central_front.terms import DESTROYED, SPENT, Arm
from wargame_stats.jit.rules import Values, clamp, divide_up, rule, where


@rule
def averaged(one: Values, other: Values) -> Values:
    """The level of a new stack (7.31)."""
    return divide_up(one + other, 2)


@rule
def recovered(friction: Values, arm: Values, supplied: Values, airborne: Values) -> Values:
    """The level after the removal segment (9.2, 10.31, 10.55, 17.41)."""
    removed = where(supplied, where(arm == Arm.ARTILLERY, 2, 1), where(airborne, 1, 0))
    return np.maximum(friction - removed, 0)


@rule
def attacking_fire(strength: Values, overrun: Values, doubled: Values) -> Values:
    """What a gun or helicopter adds to an attack. Pact artillery is `doubled` in direct fire (10.11, 10.14)."""
    return where(overrun, 1, strength) * where(doubled, 2, 1)


@rule
def defending_fire(strength: Values, overrun: Values, exposed: Values, hard: Values) -> Values:
    """An artillery unit's defense. It is `exposed` with no line unit in its hex, or at 5 friction points (10.13)."""
    return where(overrun, 1, where(exposed, where(hard, clamp(strength, 1, 2), 1), strength))


@rule
def may_support(friction: Values, fires: Values, releases: Values) -> Values:
    """Firing and releasing chemicals cost a point each, and neither may take a unit past 5 (10.33)."""
    return friction + fires + releases <= SPENT


@rule
def support_wear(arm: Values, direct: Values, fires: Values, releases: Values, result: Values) -> Values:
    """The points that a supporting unit gains. Only direct fire and helicopters share the result (8.53, 10.32)."""
    return where(fires & (direct | (arm == Arm.HELICOPTER)), result, 0) + where(fires, 1, 0) + where(releases, 1, 0)


def average_friction(one: ArrayLike, other: ArrayLike) -> Values:
    return averaged(
        *inputs.together(one=inputs.whole("one", one, 0, SPENT), other=inputs.whole("other", other, 0, SPENT))
    )


def recover_friction(
    friction: ArrayLike, arm: ArrayLike = Arm.LINE, supplied: ArrayLike = True, airborne: ArrayLike = False
) -> Values:
    return recovered(
        *inputs.together(
            friction=inputs.whole("friction", friction, 0, SPENT),
            arm=inputs.members("arm", arm, Arm),
            supplied=inputs.flags("supplied", supplied),
            airborne=inputs.flags("airborne", airborne),
        )
    )


def fire_strength(strength: ArrayLike, overrun: ArrayLike = False, pact_direct: ArrayLike = False) -> Values:
    """What artillery or a helicopter adds to an attack."""
    return attacking_fire(
        *inputs.together(
            strength=inputs.whole("strength", strength),
            overrun=inputs.flags("overrun", overrun),
            pact_direct=inputs.flags("pact_direct", pact_direct),
        )
    )


def artillery_defense(
    strength: ArrayLike, overrun: ArrayLike = False, exposed: ArrayLike = False, hard: ArrayLike = False
) -> Values:
    """`exposed`: with no line unit in its hex, or at 5 friction points. `hard`: self-propelled, and no soft target."""
    flags = {"overrun": overrun, "exposed": exposed, "hard": hard}
    checked = {name: inputs.flags(name, value) for name, value in flags.items()}
    return defending_fire(*inputs.together(strength=inputs.whole("strength", strength), **checked))


def artillery_attrition(
    friction: ArrayLike,
    result: ArrayLike = 0,
    *,
    arm: ArrayLike = Arm.ARTILLERY,
    direct: ArrayLike = False,
    fires: ArrayLike = True,
    releases: ArrayLike = False,
) -> Values:
    """A supporting unit's level after one combat, in which its own side gained `result`. At 6 it is destroyed."""
    flags = {"direct": direct, "fires": fires, "releases": releases}
    friction, result, arm, direct, fires, releases = inputs.together(
        friction=inputs.whole("friction", friction, 0, SPENT),
        result=inputs.whole("result", result, 0, DESTROYED),
        arm=inputs.members("arm", arm, Arm),
        **{name: inputs.flags(name, value) for name, value in flags.items()},
    )
    if not np.all(may_support(friction, fires, releases)):
        raise InputError("friction: is too high for this support (10.33). At 4 a unit may do one thing, and at 5 none.")
    if np.any((arm == Arm.LINE) | (releases & (arm == Arm.HELICOPTER))):
        raise InputError("arm: only artillery releases chemicals, and a line unit gives no support (10.47). Change it.")
    return np.minimum(friction + support_wear(arm, direct, fires, releases, result), DESTROYED)
