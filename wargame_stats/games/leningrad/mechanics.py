"""The rules of one combat. Each function broadcasts; where it takes units, they lie along the last axis."""

from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.stages import Procedure, one_roll
from wargame_stats.chance.streams import Rng, generator
from wargame_stats.crt.charts import Charts
from wargame_stats.crt.lookups import Lookup, Result
from wargame_stats.crt.options import Help, mechanic, one_of
from wargame_stats.crt.ratios import ratio_step
from wargame_stats.games.leningrad.charts import CHARTS
from wargame_stats.games.leningrad.units import ASSAULT, RATINGS, SEQUENCES, STRENGTHS
from wargame_stats.jit.rules import Array, Values

DRMS = (-99, 99)
NO_SUPPORT_FROM = 10

Er = Annotated[int, Help("The lead unit's efficiency rating.", span=RATINGS)]
Drm = Annotated[int, Help("Added to the roll, where low is good.", span=DRMS)]


class Passed(NamedTuple):
    passed: Values


class Support(NamedTuple):
    support: Values


class Aftermath(NamedTuple):
    attacker_losses: Values
    defender_losses: Values
    retreats: Values
    clears_hex: Values
    takes_hex: Values


def passes(er: Values, roll: Values) -> Values:
    """Deduced from the designer's Kasserine: a modified roll at or under the rating."""
    return roll <= er


@mechanic
def er_check(er: Er, drm: Drm = 0) -> Procedure:
    """Whether an efficiency check is passed."""
    return one_roll(lambda roll: Passed(passes(er, roll + drm)))


def attack_strength(strength: ArrayLike, halved: ArrayLike = False) -> Array:
    """Attackers are totalled, then halved, then rounded down."""
    values, half = inputs.together(
        strength=np.atleast_1d(inputs.whole("strength", strength)), halved=inputs.flags("halved", halved)
    )
    return np.asarray((values * ~half).sum(axis=-1) + (values * half).sum(axis=-1) // 2)


def artillery_strength(strength: ArrayLike, halvings: ArrayLike = 0) -> Array:
    """Guns are halved and rounded down one by one, never below 1, and then totalled."""
    values, times = inputs.together(
        strength=np.atleast_1d(inputs.whole("strength", strength)), halvings=inputs.whole("halvings", halvings, 0, 9)
    )
    return np.asarray(np.maximum(values >> times, values > 0).sum(axis=-1))


def support_given(full: Values, half: Values, er: Values, roll: Values, ground: Values) -> Values:
    """A failed check halves it, or on a modified 10 or more withholds it. It cannot pass the ground strength."""
    return np.minimum(np.where(passes(er, roll), full, half * (roll < NO_SUPPORT_FROM)), ground)


@mechanic
def artillery_support(
    strength: Annotated[int, Help("The support value of one unit.", span=STRENGTHS)],
    er: Er,
    ground: Annotated[int, Help("The ground strength that it supports.", span=STRENGTHS)] = STRENGTHS[1],
    halved: Annotated[bool, Help("It fires into swamp, or into marsh in rain.")] = False,
    drm: Drm = 0,
) -> Procedure:
    """The support that an artillery unit gives, after its coordination check."""
    gun, halvings = np.expand_dims(strength, -1), np.expand_dims(halved + 0, -1)
    full, half = artillery_strength(gun, halvings), artillery_strength(gun, halvings + 1)
    return one_roll(lambda roll: Support(support_given(full, half, er, roll + drm, ground)))


def column_of(table: Lookup, attack: Values, defense: Values, shift: Values = 0) -> Array:
    """Rounded for the defender. Odds beyond the table are read on its end column."""
    return np.asarray(np.clip(np.maximum(table.reached(attack, defense), 0) + shift, 0, len(table.labels) - 1))


def whole_odds(attack: Values, defense: Values, shift: Values = 0) -> Array:
    """Such as `3:1`, where the table's columns are not known."""
    steps, which = np.unique(ratio_step(attack, defense) + shift, return_inverse=True)
    return np.asarray(np.array([f"{step + 1}:1" if step >= 0 else f"1:{1 - step}" for step in steps])[which])


def limit_of(charts: Charts, which: str) -> int | None:
    """The sequence names no limit, so there is none unless the charts give one."""
    return None if charts.lacks(f"limits.{which}") else int(abs(charts.need(f"limits.{which}")[0]))


def limited(charts: Charts, which: str, modifier: Values) -> Values:
    limit = limit_of(charts, which)
    return modifier if limit is None else np.clip(modifier, -limit, limit)


def combat(
    attack: ArrayLike,
    defense: ArrayLike,
    drm: ArrayLike = 0,
    *,
    table: str = ASSAULT,
    crt: str | Path | None = None,
    rng: Rng = None,
) -> Result:
    """A table's result for each pair of final strengths, on a random roll."""
    ours, theirs = inputs.strengths(attack, defense)
    ours, theirs, net = inputs.together(attack=ours, defense=theirs, drm=inputs.whole("drm", drm, *DRMS))
    name = one_of("table", table, SEQUENCES)
    charts = CHARTS.open(crt, table=name)
    lookup, rolls = charts.table(name), generator(rng).integers(1, 11, net.shape) + limited(charts, "net_modifier", net)
    result: Result = lookup.does(lookup.read(charts, column_of(lookup, ours, theirs), rolls), Result)
    return result


def aftermath(result: Result, attackers: Values, defenders: Values, no_retreat: Values = False) -> Aftermath:
    """What a result does to sides of so many steps. Under No Retreat, an R costs a further step instead."""
    attackers, defenders = inputs.whole("attackers", attackers, 1), inputs.whole("defenders", defenders, 1)
    no_retreat = inputs.flags("no_retreat", no_retreat)
    inputs.together(
        **inputs.fields("result", result, Result), attackers=attackers, defenders=defenders, no_retreat=no_retreat
    )
    ours = np.minimum(result.attacker_losses, attackers)
    theirs = np.minimum(result.defender_losses + (result.defender_retreats & no_retreat), defenders)
    retreats = result.defender_retreats & np.logical_not(no_retreat) & (theirs < defenders)
    clears = retreats | (theirs == defenders)
    return Aftermath(ours, theirs, retreats, clears, clears & (ours < attackers) & ~result.attacker_retreats)
