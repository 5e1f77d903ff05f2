"""Fire strength, hits and their absorbing (18.2 to 18.4, 23.2). Each broadcasts, with units along the last axis."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.streams import Rng, generator
from wargame_stats.errors import unknown
from wargame_stats.games.air_armor.charts import CHARTS, MOST_HITS, Tables
from wargame_stats.games.air_armor.terms import CLOSE, Arm, Fire, Terrain
from wargame_stats.jit.rules import Array, Values

PARTS = 2**10
"""A fire strength is whole in these parts, after any halvings."""
IMPROVED = 2


class Effects(NamedTuple):
    """All that can change one unit's fire."""

    arm: Values
    fire: Values = Fire.OFFENSIVE
    target: Values = Terrain.CLEAR
    terrain: Values = Terrain.CLEAR
    target_smoke: Values = False
    smoke: Values = False
    upslope: Values = False
    river: Values = False
    sitting_duck: Values = False
    disrupted: Values = False
    mined: Values = False
    gassed: Values = False
    objective: Values = False
    point_blank: Values = False
    hunting: Values = False
    unobserved: Values = False
    night: Values = False
    thermal: Values = False


class Strength(NamedTuple):
    modified: Values
    """Of each unit."""
    total: Values
    effective: Values

    @property
    def stands_for(self) -> dict[str, Values]:
        """What it means when it is given whole as a `strength`."""
        return {"strength": self.total}


class Struck(NamedTuple):
    hits: Values
    lost: Values
    """By each unit."""


def doublings(effects: Effects) -> Values:
    """The times that a unit is doubled, less those that it is halved; at most 1 (18.2.1, 18.2.2)."""
    e = Effects(*map(np.asarray, effects))
    ground, sighted = e.arm <= Arm.INDIRECT, e.arm <= Arm.DIRECT
    passing = (e.fire == Fire.INFILTRATION) | (e.fire == Fire.RETREAT)
    duck, vehicle = e.sitting_duck & passing, (e.arm == Arm.ARMOR) | (e.arm == Arm.DIRECT)
    halved = (
        e.arm == Arm.DIRECT,
        vehicle & ((e.target >= CLOSE) | (e.terrain >= CLOSE)),
        (e.arm == Arm.AIR) & (e.target >= CLOSE) & ~e.hunting,
        ~e.thermal & (e.target_smoke | (sighted & e.smoke)),
        sighted & e.upslope,
        sighted & e.river & ~duck,
        ground & e.disrupted,
        ground & e.mined,
        ground & e.gassed,
        (e.arm == Arm.INDIRECT) & e.unobserved,
    )
    doubled = (
        passing & (e.target == Terrain.CLEAR),
        duck,
        (e.fire == Fire.DEFENSIVE) & (e.arm == Arm.INFANTRY) & e.objective & (e.terrain >= CLOSE),
        e.point_blank,
        ground & e.night & e.thermal,
    )
    return np.minimum(sum(doubled) - sum(halved), 1)


def in_parts(attack: Values, effects: Effects) -> Array:
    """The modified fire strength of one step."""
    return np.asarray(np.floor(attack * PARTS * 2.0 ** doublings(effects))).astype(np.int64)


def effective(parts: Values) -> Values:
    """The standard division by two, made once on the total (18.2.3)."""
    return parts // (2 * PARTS)


def fire_strength(attack: ArrayLike, steps: ArrayLike, arm: ArrayLike, **effects: Any) -> Strength:
    """The strength of one fire. The effects are the other fields of `Effects`; enums may be given by name."""
    kinds: dict[str, Any] = {"fire": Fire, "target": Terrain, "terrain": Terrain}
    for name in set(effects) - set(Effects._fields[1:]):
        raise unknown("effect", name, Effects._fields[1:])
    given = {
        name: inputs.members(name, value, kinds[name]) if name in kinds else inputs.flags(name, value)
        for name, value in effects.items()
    }
    values, sizes, arms, *_ = inputs.together(
        attack=np.atleast_1d(inputs.whole("attack", attack, 0, 9999)),
        steps=inputs.whole("steps", steps, 0, 99),
        arm=inputs.members("arm", arm, Arm),
        **given,
    )
    parts = sizes * in_parts(values, Effects(arms, **given))
    return Strength(parts / PARTS, parts.sum(axis=-1) // PARTS, effective(parts.sum(axis=-1)))


def hits_of(tables: Tables, strength: Values, roll: Values) -> Values:
    """From an effective strength, which rolls even at 0 (18.2.4)."""
    return np.maximum(strength + tables.hit_modifier(roll), 0)


def lost_to(hits: Values, defense: Values, steps: Values, priority: Values) -> Array:
    """The steps that each unit loses, in order of priority. One that survives shields all after it (18.3.3)."""
    shape = np.broadcast_shapes((*np.shape(hits), 1), np.shape(defense), np.shape(steps), np.shape(priority))
    order, lost = np.argsort(-np.asarray(priority), axis=-1, kind="stable"), np.zeros(shape, int)
    defense, steps = np.broadcast_to(defense, shape), np.broadcast_to(steps, shape)
    rows = (...,) if order.ndim == 1 else np.indices(shape[:-1], sparse=True)
    for turn in range(shape[-1]):
        at = (*rows, order[..., turn])
        taken = lost[at] = np.minimum(hits // defense[at], steps[at])
        hits = (hits - taken * defense[at]) * (taken == steps[at])
    return lost


def priority_of(defense: Values, attack: Values = 0, masked: Values = False, strike: Values = False) -> Values:
    """Strongest first and masked last; under a strike weakest first. Among equals the firer picks the best attack."""
    return np.where(strike, -defense, defense - 1000 * np.asarray(masked)) * 1000 + np.minimum(attack, 999)


def lost_in_retreat(hits: Values, defense: Values, steps: Values, attack: Values = 0) -> Array:
    """The covering unit's defense comes off the hits, and it takes the first losses (18.4).

    Among equals the defender picks the worst attack to cover.
    """
    rank = np.where(steps > 0, defense * 1000 - np.minimum(attack, 999), -1)
    covers = np.arange(rank.shape[-1]) == np.argmax(rank, axis=-1)[..., None]
    left = np.maximum(hits - (defense * covers).sum(axis=-1), 0)
    return lost_to(left, defense, steps, priority_of(defense, attack) + 10**6 * covers)


def absorb(
    hits: ArrayLike,
    defense: ArrayLike,
    steps: ArrayLike,
    *,
    masked: ArrayLike = False,
    strike: bool = False,
    retreat: bool = False,
) -> Array:
    """The steps that each unit loses, from its adjusted defense. Among equals the first in order is hit."""
    total = inputs.whole("hits", hits)
    strike, retreat = bool(inputs.one_whole("strike", strike, 0, 1)), bool(inputs.one_whole("retreat", retreat, 0, 1))
    _, defenses, sizes, hidden = inputs.together(
        hits=total[..., None],
        defense=inputs.whole("defense", defense, 1, 999),
        steps=inputs.whole("steps", steps, 0, 99),
        masked=inputs.flags("masked", masked),
    )
    holding = lost_to(total, defenses, sizes, priority_of(defenses, 0, hidden, strike))
    if not retreat or strike:
        return holding
    return np.where(
        (hidden & (sizes > 0)).any(axis=-1, keepdims=True), holding, lost_in_retreat(total, defenses, sizes)
    )


def combat(
    strength: ArrayLike, defense: ArrayLike, steps: ArrayLike = 9, *, crt: str | Path | None = None, rng: Rng = None
) -> Struck:
    """One fire of each total fire strength at a lone unit that holds, on a random roll."""
    totals, defenses, sizes = inputs.together(
        strength=inputs.whole("strength", strength),
        defense=inputs.whole("defense", defense, 1, 999),
        steps=inputs.whole("steps", steps, 0, 99),
    )
    hits = hits_of(Tables(CHARTS.open(crt)), effective(totals * PARTS), generator(rng).integers(1, 11, totals.shape))
    return Struck(hits, lost_to(hits, defenses[..., None], sizes[..., None], [0])[..., 0])


def loss_bounds(strength: ArrayLike, defense: ArrayLike, steps: ArrayLike = 9) -> tuple[Array, Array]:
    """The least and the most steps that a lone unit loses to a total fire strength, whatever the table holds."""
    half = effective(inputs.whole("strength", strength) * PARTS)
    lone = inputs.whole("defense", defense, 1, 999)[..., None], inputs.whole("steps", steps, 0, 99)[..., None]
    least, most = (absorb(np.maximum(half + modifier, 0), *lone)[..., 0] for modifier in (-MOST_HITS, MOST_HITS))
    return least, most
