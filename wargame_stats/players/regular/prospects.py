"""The exact odds of every attack, tabulated for the players."""

from collections.abc import Callable

import numpy as np

from wargame_stats.crt.ratios import ratio_step
from wargame_stats.jit.rules import Array, Record, Records, clamp, inlined_rule, records, rule

LEAST_STEP, MOST_STEP, MOST_DRM = -4, 15, 12

# Chances. "One" is the loss of a single unit, "all" of every unit.
PROSPECT = [(name, "f4") for name in ("attacker_one", "attacker_all", "defender_one", "defender_all", "retreat")]


def tabulate(terrain_types: int, chances: Callable[..., dict[str, Array]]) -> Records:
    """`chances(side, terrain_type, cut_off, attack, defense, drm)` broadcasts, and gives each field of `PROSPECT`."""
    axes = range(2), range(terrain_types), range(2), range(LEAST_STEP, MOST_STEP + 1), range(-MOST_DRM, MOST_DRM + 1)
    side, terrain_type, cut_off, step, drm = np.meshgrid(*axes, indexing="ij")
    table = records(side.shape, PROSPECT)
    for name, values in chances(side, terrain_type, cut_off, 1 + step.clip(0), 1 + (-step).clip(0), drm).items():
        table[name] = values
    return table


@inlined_rule
def prospect(
    table: Records, side: int, terrain_type: int, cut_off: bool, attack: int, defense: int, drm: int
) -> Record:
    """What `side` may expect of an attack."""
    step = clamp(ratio_step(max(attack, 1), max(defense, 1)), LEAST_STEP, MOST_STEP)
    row, column = step - LEAST_STEP, clamp(drm, -MOST_DRM, MOST_DRM) + MOST_DRM
    return table[np.uint64(side), np.uint64(terrain_type), np.uint64(cut_off), np.uint64(row), np.uint64(column)]


@rule
def clearing_chance(odds: Record, single: bool) -> float:
    """The chance that the hex is emptied, of one unit or of several."""
    return float(odds.defender_all + odds.retreat + (odds.defender_one if single else 0.0))
