"""The arithmetic of command, movement and counters that the rules work examples of. Each function broadcasts."""

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance.inputs import flags, members, one_whole, whole
from wargame_stats.errors import InputError
from wargame_stats.games.air_armor.terms import Terrain
from wargame_stats.jit.rules import Array, divide_up

FERRIED_STEPS, MINE_OR_GAS_STRENGTH = 3, 8


def _amount(name: str, given: ArrayLike) -> Array:
    values = np.asarray(given)
    if values.dtype.kind not in "iuf" or not (np.isfinite(values) & (values >= 0)).all():
        raise InputError(f"{name} is {given!r}. Give numbers from 0, which may have fractions.")
    return values


def die_value(face: ArrayLike) -> Array:
    """The 0 face counts 10 (2.6)."""
    return np.asarray((whole("face", face, 0, 9) - 1) % 10 + 1)


def activation_order(divisions: int, brigades: int, pact_first: bool = True) -> list[str]:
    """The sides alternate a division and a brigade, until one has none left (8.1)."""
    divisions, brigades = one_whole("divisions", divisions, 0, 99), one_whole("brigades", brigades, 0, 99)
    turns = [(n, not pact_first, "pact") for n in range(divisions)] + [(n, pact_first, "nato") for n in range(brigades)]
    return [side for *_, side in sorted(turns)]


def operation_cycles(regiments: ArrayLike, tank_battalions: ArrayLike = 0, bases: ArrayLike = 1) -> Array:
    """In one division's activation, if no regiments join in an assault (8.1)."""
    formations = whole("regiments", regiments) + whole("tank_battalions", tank_battalions)
    return np.asarray(formations + whole("bases", bases))


def real_units(steps: ArrayLike, most_steps: ArrayLike = 4) -> Array:
    """The fewest counters that hold so many steps (11.3.3)."""
    return np.asarray(divide_up(whole("steps", steps), whole("most_steps", most_steps, 1)))


def most_dummies(steps: ArrayLike, counters: ArrayLike, most_steps: ArrayLike = 4) -> Array:
    """The spare counters, but no more than there are real steps (11.3.3)."""
    return np.asarray(np.clip(whole("counters", counters) - real_units(steps, most_steps), 0, whole("steps", steps)))


def entry_cost(
    terrain: ArrayLike, upslope: ArrayLike = False, obstacle: ArrayLike = False, smoke: ArrayLike = False
) -> Array:
    """Off the roads (16.1.1)."""
    extras = flags("upslope", upslope) + 0 + flags("obstacle", obstacle) + flags("smoke", smoke)
    return np.asarray(1 + 2 * (members("terrain", terrain, Terrain) == Terrain.HEAVY_WOODS) + extras)


def queue_cost(cost: ArrayLike, stacks_ahead: ArrayLike) -> Array:
    """To enter the map behind other stacks (46.6.4)."""
    return np.asarray(_amount("cost", cost) * (1 + whole("stacks_ahead", stacks_ahead)))


def movement_points(allowance: ArrayLike, contaminated: ArrayLike = False, spent: ArrayLike = 0) -> Array:
    """Those left, which each part of a unit that splits then has (11.5.1, 44.4.4)."""
    full = whole("allowance", allowance) * (3 - flags("contaminated", contaminated)) / 3
    return np.asarray(np.maximum(full - _amount("spent", spent), 0))


def attack_from_march(contaminated: ArrayLike = False) -> Array:
    """The points of a Pact hasty attack that may be spent on roads: the first half (16.5)."""
    return movement_points(6, contaminated) / 2


def ferried(engineers: ArrayLike, bridging_points: ArrayLike) -> Array:
    """The steps that cross the Main (17.4)."""
    return np.asarray(
        FERRIED_STEPS * np.minimum(whole("engineers", engineers), whole("bridging_points", bridging_points))
    )


def lifted(helicopter_steps: ArrayLike, passengers: ArrayLike) -> Array:
    """Each step of utility helicopters lifts one, and may do so by itself (26.3)."""
    return np.asarray(np.minimum(whole("helicopter_steps", helicopter_steps), whole("passengers", passengers)))


def lays_mines_or_gas(strength: ArrayLike = 0, air_steps: ArrayLike = 0) -> Array:
    """Whether one gun's modified strength, or the steps of an air unit that gets through, are enough (23.5.3, 44.2)."""
    return np.asarray((_amount("strength", strength) >= MINE_OR_GAS_STRENGTH) | (whole("air_steps", air_steps) >= 2))


def hq_returns(eliminated_on: ArrayLike) -> Array:
    """The turn in whose reorganization an HQ comes back (30.4.1)."""
    return whole("eliminated_on", eliminated_on, 1) + 2
