"""Ground combat (6.0). Each function broadcasts; where it takes units, they lie along the last axis."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.streams import Rng, generator
from wargame_stats.crt.charts import Charts
from wargame_stats.crt.lookups import Lookup, Result
from wargame_stats.games.frankfurt.charts import AUTOMATIC, CHARTS, read_result
from wargame_stats.games.frankfurt.units import Kind
from wargame_stats.jit.rules import Array, Values

BELOW = -1
"""The column of an attack at under 1:2."""
MOST_DRM = 99


class Aftermath(NamedTuple):
    attacker_losses: Values
    defender_losses: Values
    attacker_retreats: Values
    retreats: Values
    clears_hex: Values
    takes_hex: Values


def is_exposed(kind: Values, hasty: Values) -> Values:
    """Armor and cavalry, and infantry that attacks mounted (6.1)."""
    return (kind <= Kind.CAVALRY) | hasty


def halvings(kind: Values, hasty: Values, urban: Values, river: Values, from_clear: Values) -> Values:
    """`from_clear` is where the charts halve a unit for it."""
    return is_exposed(kind, hasty) * (urban + 0 + from_clear) + river


def attack_strength(
    strength: ArrayLike,
    kind: ArrayLike,
    hasty: ArrayLike = False,
    urban: ArrayLike = False,
    river: ArrayLike = False,
    from_clear: ArrayLike = False,
) -> Array:
    """The total of some units after their halvings, with fractions kept (6.1)."""
    flags = {"hasty": hasty, "urban": urban, "river": river, "from_clear": from_clear}
    values, *rest = inputs.together(
        strength=inputs.whole("strength", strength),
        kind=inputs.members("kind", kind, Kind),
        **{name: inputs.flags(name, given) for name, given in flags.items()},
    )
    return np.asarray(np.atleast_1d(values / 2 ** halvings(*rest)).sum(axis=-1))


def column_of(charts: Charts, attack: Values, defense: Values, shift: Values = 0) -> Array:
    """Of whole strengths, rounded for the defender. Odds past 8:1 are 8:1 (6.1)."""
    table: Lookup = charts.table("combat")
    column, below = table.reached(np.minimum(attack, 8 * defense), defense), 2 * attack < defense
    if ((column < 0) & ~below).any():
        raise charts.missing("the combat table at 1:2")
    return np.where(below, BELOW, np.clip(column + shift, 0, len(table.labels) - 1))


def is_known_column(ratio: Fraction) -> bool:
    """Whether the rules settle the column of these odds: the table's ends, and the example of 6.5."""
    return 2 * ratio <= 1 or 2 <= ratio <= Fraction(15, 7) or ratio >= 8


def labels(charts: Charts, column: Values) -> Values:
    return np.append(charts.table("combat").labels, "<1:2")[column]


def cell_of(charts: Charts, column: Values, roll: Values) -> Array:
    """The place of a modified roll's result among the table's."""
    table: Lookup = charts.table("combat")
    return np.where(column == BELOW, BELOW, table.read(charts, column, roll, column != BELOW))


def result_of(charts: Charts, cell: Values) -> Result:
    printed = charts.table("combat").does(cell, Result)
    return Result(*(np.where(cell == BELOW, *pair) for pair in zip(read_result(AUTOMATIC)[1], printed, strict=True)))


def code_of(charts: Charts, cell: Values) -> Values:
    return np.append(charts.table("combat").results[:-1], AUTOMATIC)[cell]


def combat(
    attack: ArrayLike, defense: ArrayLike, drm: ArrayLike = 0, *, crt: str | Path | None = None, rng: Rng = None
) -> Result:
    """The table's result for each pair of strengths, on a random roll."""
    ours, theirs = inputs.strengths(attack, defense)
    ours, theirs, net = inputs.together(attack=ours, defense=theirs, drm=inputs.whole("drm", drm, -MOST_DRM, MOST_DRM))
    charts, rolls = CHARTS.open(crt), generator(rng).integers(10, size=net.shape)
    return result_of(charts, cell_of(charts, column_of(charts, ours, theirs), rolls + net))


def spread_losses(steps: ArrayLike, losses: ArrayLike) -> Array:
    """The steps that each unit loses: every one loses one before any loses two (6.1).

    Among equals the owner spares a unit's last step if he can, and otherwise takes the first in order.
    """
    left, due = np.atleast_1d(inputs.whole("steps", steps, 0, 3)), inputs.whole("losses", losses)[..., None]
    lost = np.zeros(np.broadcast_shapes(left.shape, due.shape), int)
    for round_ in range(1, 4):
        for able in (left > round_, left == round_):
            lost += able & (np.cumsum(able, axis=-1) <= due - lost.sum(axis=-1, keepdims=True))
    return lost


def may_retreat_into(enemy_zone: ArrayLike, friendly: ArrayLike, closed: ArrayLike = False) -> Array:
    """Whether a retreat may enter a hex (6.6).

    friendly: it holds a friendly unit with a defense above 0. closed: it is impassable, or holds such an enemy.
    """
    flags = {"enemy_zone": enemy_zone, "friendly": friendly, "closed": closed}
    zone, held, barred = inputs.together(**{name: inputs.flags(name, given) for name, given in flags.items()})
    return np.asarray(~barred & (~zone | held))


def is_blocked(open_hexes: ArrayLike, defending: ArrayLike = True) -> Array:
    """Whether the longest open path is too short: an attacker needs one hex, and a defender two (6.6)."""
    hexes, defends = inputs.together(
        open_hexes=inputs.whole("open_hexes", open_hexes), defending=inputs.flags("defending", defending)
    )
    return np.asarray(hexes < 1 + defends)


def aftermath(
    result: Result, attackers: Values, defenders: Values, attacker_blocked: Values = False, blocked: Values = False
) -> Aftermath:
    """What a result does to sides of so many steps. One that must retreat and is blocked is eliminated (6.6)."""
    attackers, defenders = inputs.whole("attackers", attackers, 1), inputs.whole("defenders", defenders, 1)
    attacker_blocked, blocked = inputs.flags("attacker_blocked", attacker_blocked), inputs.flags("blocked", blocked)
    sides = {"attackers": attackers, "defenders": defenders, "attacker_blocked": attacker_blocked, "blocked": blocked}
    inputs.together(**inputs.fields("result", result, Result), **sides)
    ours = np.minimum(
        np.where(result.attacker_retreats & attacker_blocked, attackers, result.attacker_losses), attackers
    )
    theirs = np.minimum(np.where(result.defender_retreats & blocked, defenders, result.defender_losses), defenders)
    clears = result.defender_retreats | (theirs == defenders)
    return Aftermath(
        ours,
        theirs,
        result.attacker_retreats & (ours < attackers),
        result.defender_retreats & (theirs < defenders),
        clears,
        clears & (ours < attackers) & np.logical_not(result.attacker_retreats),
    )
