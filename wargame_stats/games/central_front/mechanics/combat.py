"""The chart, its column shifts, and what a result does (8.2 to 8.9, 15.2, 21.62)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.dice import D6
from wargame_stats.chance.streams import Rng
from wargame_stats.crt.ratios import ratio_step
from wargame_stats.errors import InputError
from wargame_stats.games.central_front.chart import COLUMNS, Chart, chart
from wargame_stats.games.central_front.terms import DESTROYED, SPENT, AttackType, River, Terrain
from wargame_stats.jit.rules import Array, Values, clamp, rule, where

MAX_SHIFT, MAX_RESULT = 100, 6


class Result(NamedTuple):
    """In friction points."""

    attacker: Values
    defender: Values


class Situation(NamedTuple):
    terrain: Values
    town: Values
    river: Values
    engineer: Values
    surrounded: Values
    hexes: Values
    overrun: Values
    obscured: Values
    """By smoke or ground fog."""
    chemicals: Values
    defending_chemicals: Values
    surprise: Values
    unready: Values


class Shifts(NamedTuple):
    """Each column shift by name, to the right if positive. `sum` of them is the attack's."""

    town: Values
    river: Values
    surrounded: Values
    hexes: Values
    smoke_or_fog: Values
    chemicals: Values
    defending_chemicals: Values
    surprise: Values
    unready: Values

    @property
    def stands_for(self) -> dict[str, Values]:
        """What it means when it is given whole as a `shift`."""
        return {"shift": sum(self)}


class Outcome(NamedTuple):
    attacker: Values
    """Friction points gained."""
    defender: Values
    retreat: Values
    """Hexes."""
    eliminated: Values
    advance: Values
    """The most hexes that the attacker may advance."""
    overrun: Values
    """Whether it was an overrun, and succeeded."""


@rule
def shifts_for(situation: Situation) -> Shifts:
    river = where(situation.river == River.NONE, 0, where(situation.engineer, -1, -2 * situation.river))
    return Shifts(
        town=where(situation.town, -1, 0),
        river=river,
        surrounded=where(situation.surrounded & (situation.terrain != Terrain.CITY), 1, 0),
        hexes=situation.hexes - 1,
        smoke_or_fog=where(situation.overrun & situation.obscured, 1, 0),
        chemicals=situation.chemicals + 0,
        defending_chemicals=-situation.defending_chemicals,
        surprise=where(situation.overrun, 0, situation.surprise),
        unready=where(situation.unready, 1, 0),
    )


@rule
def chart_row(terrain: Values, engineer: Values) -> Values:
    """With an engineer, a city is attacked as rough."""
    return where(engineer & (terrain == Terrain.CITY), Terrain.ROUGH, terrain)


@rule
def is_allowed(chart: Chart, step: Values, row: Values) -> Values:
    """No attack may be declared under the lowest ratio of its terrain, whatever the shifts (8.22)."""
    return step >= chart.lowest[row]


@rule
def column_of(chart: Chart, step: Values, row: Values, shift: Values) -> Values:
    """Counted from 0. The ratio is found in its terrain, and shifts then run across the whole chart (8.41, 8.42)."""
    unshifted = chart.first[row] + clamp(step, chart.lowest[row], chart.highest[row]) - chart.lowest[row]
    return clamp(unshifted + shift, 0, COLUMNS - 1)


@rule
def read_chart(chart: Chart, column: Values, attack_type: Values, die: Values) -> Result:
    return Result(chart.attacker[die - 1 + attack_type, column], chart.defender[die - 1 + attack_type, column])


@rule
def shortest_retreat(result: Values, friction: Values) -> Values:
    """The fewest hexes that defenders may retreat: enough to survive (8.82)."""
    return np.maximum(friction + result - SPENT, 1)


@rule
def gives_way(result: Values) -> Values:
    """Whether the defender's result lets an overrun succeed, or is enough to retreat from (8.74, 8.8)."""
    return result >= 2


@rule
def defenders_gain(result: Values, retreat: Values, overrun: Values) -> Values:
    """Their points, less one for each hex of retreat or for an overrun (8.73, 8.8)."""
    return np.maximum(result - retreat - where(overrun, 1, 0), 0)


@rule
def attackers_gain(result: Values, spared: Values) -> Values:
    """Their points, less one if the defenders retreat or cannot take all of theirs (8.88)."""
    return np.maximum(result - where(spared, 1, 0), 0)


@rule
def longest_retreat(result: Values, friction: Values, soft: Values, overrun: Values, room: Values) -> Values:
    """The most hexes that defenders may trade for friction, or 0 if even so they would die (8.8, 8.82, 8.87)."""
    hexes = np.maximum(np.minimum(result - where(soft, 2, 1), room), 0)
    return where(overrun | (hexes < shortest_retreat(result, friction)), 0, hexes)


@rule
def settled(result: Result, friction: Values, retreat: Values, overrun: Values) -> Outcome:
    """What a result comes to, for defenders at a friction level who retreat so far (8.73, 8.74, 8.88, 8.91, 8.92)."""
    gained = defenders_gain(result.defender, retreat, overrun)
    unfulfilled = np.maximum(friction + gained - DESTROYED, 0)
    return Outcome(
        attacker=attackers_gain(result.attacker, (retreat > 0) | (unfulfilled > 0)),
        defender=gained - unfulfilled,
        retreat=retreat + 0,
        eliminated=friction + gained >= DESTROYED,
        advance=where(overrun, 0, retreat + unfulfilled),
        overrun=overrun & gives_way(result.defender),
    )


def shifts(
    *,
    terrain: ArrayLike = Terrain.FLAT,
    town: ArrayLike = False,
    river: ArrayLike = River.NONE,
    engineer: ArrayLike = False,
    surrounded: ArrayLike = False,
    hexes: ArrayLike = 1,
    overrun: ArrayLike = False,
    obscured: ArrayLike = False,
    chemicals: ArrayLike = 0,
    defending_chemicals: ArrayLike = 0,
    surprise: ArrayLike = 0,
    unready: ArrayLike = False,
) -> Shifts:
    """Every column shift by name.

    obscured: by smoke or ground fog. chemicals: the scenario's shifts for them. surprise: the hexes east of a Soviet
    unit that NATO attacks from (15.2). unready: the defenders are US units under the restrictions of 21.6.
    """
    situation = Situation(
        *inputs.together(
            terrain=inputs.members("terrain", terrain, Terrain),
            town=inputs.flags("town", town),
            river=inputs.members("river", river, River),
            engineer=inputs.flags("engineer", engineer),
            surrounded=inputs.flags("surrounded", surrounded),
            hexes=inputs.whole("hexes", hexes, 1, 6),
            overrun=inputs.flags("overrun", overrun),
            obscured=inputs.flags("obscured", obscured),
            chemicals=inputs.whole("chemicals", chemicals, 0, COLUMNS),
            defending_chemicals=inputs.whole("defending_chemicals", defending_chemicals, 0, COLUMNS),
            surprise=inputs.whole("surprise", surprise, 0, 3),
            unready=inputs.flags("unready", unready),
        )
    )
    if np.any(situation.overrun & (situation.terrain == Terrain.CITY)):
        raise InputError("overrun: may not be made on a city (8.7). Make a normal attack.")
    if np.any(situation.surprise > situation.hexes):
        raise InputError("surprise: counts attacking hexes (15.2), and is more than there are. Raise hexes.")
    return shifts_for(situation)


def _columns(
    attack: ArrayLike,
    defense: ArrayLike,
    terrain: ArrayLike,
    attack_type: ArrayLike,
    shift: ArrayLike,
    engineer: ArrayLike,
) -> tuple[Array, Array]:
    attack, defense = inputs.strengths(attack, defense)
    attack, defense, terrain, attack_type, shift, engineer = inputs.together(
        attack=attack,
        defense=defense,
        terrain=inputs.members("terrain", terrain, Terrain),
        attack_type=inputs.members("attack_type", attack_type, AttackType),
        shift=inputs.whole("shift", shift, -MAX_SHIFT, MAX_SHIFT),
        engineer=inputs.flags("engineer", engineer),
    )
    step, row = ratio_step(attack, defense), chart_row(terrain, engineer)
    if not np.all(allowed := is_allowed(chart(), step, row)):
        place = f"attack{np.argwhere(~allowed)[0].tolist()}" if np.ndim(allowed) else "attack"
        raise InputError(f"{place} is under the lowest ratio of its terrain (8.22). Leave it out; see may_attack.")
    return np.asarray(column_of(chart(), step, row, shift)), attack_type


def may_attack(
    attack: ArrayLike, defense: ArrayLike, terrain: ArrayLike = Terrain.FLAT, engineer: ArrayLike = False
) -> Values:
    attack, defense = inputs.strengths(attack, defense)
    attack, defense, terrain, engineer = inputs.together(
        attack=attack,
        defense=defense,
        terrain=inputs.members("terrain", terrain, Terrain),
        engineer=inputs.flags("engineer", engineer),
    )
    return is_allowed(chart(), ratio_step(attack, defense), chart_row(terrain, engineer))


def combat(
    attack: ArrayLike,
    defense: ArrayLike,
    terrain: ArrayLike = Terrain.FLAT,
    attack_type: ArrayLike = AttackType.PREPARED,
    shift: ArrayLike = 0,
    *,
    engineer: ArrayLike = False,
    rng: Rng = None,
) -> Result:
    """Roll for each attack. The results are as printed; `settle` then applies retreats and overruns."""
    column, attack_type = _columns(attack, defense, terrain, attack_type, shift, engineer)
    return read_chart(chart(), column, attack_type, D6.roll(column.shape, rng))


def combat_faces(
    attack: ArrayLike,
    defense: ArrayLike,
    terrain: ArrayLike = Terrain.FLAT,
    attack_type: ArrayLike = AttackType.PREPARED,
    shift: ArrayLike = 0,
    *,
    engineer: ArrayLike = False,
) -> Result:
    """The result of every face of the die, along a new last axis. A mean over it is exact."""
    column, attack_type = _columns(attack, defense, terrain, attack_type, shift, engineer)
    return read_chart(chart(), column[..., None], attack_type[..., None], np.arange(1, 7))


def settle(
    result: tuple[ArrayLike, ArrayLike],
    friction: ArrayLike = 0,
    retreat: ArrayLike = 0,
    *,
    soft: ArrayLike = False,
    overrun: ArrayLike = False,
) -> Outcome:
    """Apply results to defenders at a `friction` level, who retreat as far as they may, up to `retreat` hexes."""
    try:
        ours, theirs = result
    except (TypeError, ValueError):
        raise InputError("result: is not a pair. Give the attacker's points and the defender's: (1, 3).") from None
    attacker, defender, friction, retreat, soft, overrun = inputs.together(
        attacker=inputs.whole("the attacker's result", ours, 0, MAX_RESULT),
        defender=inputs.whole("the defender's result", theirs, 0, MAX_RESULT),
        friction=inputs.whole("friction", friction, 0, SPENT),
        retreat=inputs.whole("retreat", retreat),
        soft=inputs.flags("soft", soft),
        overrun=inputs.flags("overrun", overrun),
    )
    return settled(
        Result(attacker, defender), friction, longest_retreat(defender, friction, soft, overrun, retreat), overrun
    )
