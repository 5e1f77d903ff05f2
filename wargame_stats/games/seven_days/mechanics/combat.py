"""Strengths, the chart, and losses (11.6, 11.7, 11.9, 13.1)."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.dice import D6
from wargame_stats.chance.streams import Rng, die_at, draw_key
from wargame_stats.crt.ratios import ratio_step
from wargame_stats.errors import InputError
from wargame_stats.games.seven_days.chart import HIGHEST_ROLL, HIGHEST_STEP, LOWEST_ROLL, LOWEST_STEP, Chart, chart
from wargame_stats.games.seven_days.mechanics.retreat import converted
from wargame_stats.games.seven_days.terms import Result, Side
from wargame_stats.jit.rules import Array, Values, divide_up, rule, where

COMPILE_FROM = 2_000_000
"""From this many fights, loading the compiled rule costs less than it saves."""
MAX_DRM = 1000
_BLOCK = 32_768
_CONTIGUOUS: Any = ("readonly", "contig")


class Fights(NamedTuple):
    result: Values
    roll: Values
    """The die, before modifiers."""


class Losses(NamedTuple):
    attackers: Values
    defenders: Values
    cleared: Values
    """Whether the hex is left without defenders."""


@rule
def unit_strength(factor: Values, across_river: Values) -> Values:
    """A unit that attacks across a river is halved, rounding up (11.7)."""
    return where(across_river, divide_up(factor, 2), factor)


@rule
def _place(value: Values, low: int, high: int) -> Values:
    """The value, held between two ends and counted from the lower. Comparisons would compile to costly branches."""
    return (np.abs(value - low) - np.abs(value - high) + high - low) >> 1


@rule
def chart_result(chart: Chart, step: Values, modified_roll: Values, attacker: Values) -> Values:
    """Read the chart, or take the automatic result beyond either end (13.1)."""
    row = _place(modified_roll, LOWEST_ROLL, HIGHEST_ROLL)
    column = _place(step, LOWEST_STEP - 1, HIGHEST_STEP + 1)
    return chart.cells[np.uint64(attacker), np.uint64(row), np.uint64(column)]  # unsigned, so nothing wraps around


@rule
def resolve(chart: Chart, attack: Values, defense: Values, drm: Values, attacker: Values, die: Values) -> Values:
    """The result of one attack (11.6)."""
    return chart_result(chart, ratio_step(attack, defense), die + drm, attacker)


@rule
def units_lost(chart: Chart, result: Values, attackers: Values, defenders: Values, static: Values) -> Losses:
    """What a converted result costs (11.9). Static units die when the rest retreat (11.0)."""
    retreats = result == Result.DR
    fallen = where(retreats, static, np.minimum(chart.defender_loses[result], defenders))
    return Losses(np.minimum(chart.attacker_loses[result], attackers), fallen, retreats | (fallen == defenders))


def combat(
    attack: ArrayLike,
    defense: ArrayLike,
    drm: ArrayLike = 0,
    *,
    attacker: ArrayLike = Side.PACT,
    rng: Rng = None,
) -> Fights:
    """Roll a die for each attack and read the chart. `retreat` then converts the results."""
    unchecked = _many_integers(attack, defense, drm, attacker)
    situation = unchecked or _situation(attack, defense, drm, attacker)
    shape, count = situation[0].shape, situation[0].size
    results, dice = np.empty(count, np.int8), np.empty(count, np.int8)
    fights, key = Fights(results, dice), draw_key(rng)
    if count < COMPILE_FROM:
        _fight_range(_fight_block, situation, key, fights, (0, count))
    elif not _fight_on_all_cores(situation, key, fights, inputs.LARGEST if unchecked else inputs.LARGEST_SCALED):
        _situation(attack, defense, drm, attacker)  # which names the value that is out of range
    return Fights(results.reshape(shape)[()], dice.reshape(shape)[()])


def _many_integers(attack: Any, defense: Any, drm: Any, attacker: ArrayLike) -> tuple[Array, ...]:
    """The situation, if the compiled loop can check its ranges as it fights. That saves a second trip to memory."""
    given = {"attack": attack, "defense": defense, "drm": drm}
    arrays = {name: np.asarray(each) for name, each in given.items() if isinstance(each, np.ndarray | int)}
    if [each.dtype for each in arrays.values()] != [np.int64] * 3 or max(map(np.size, arrays.values())) < COMPILE_FROM:
        return ()
    situation = inputs.together(**arrays, attacker=inputs.members("attacker", attacker, Side, 2))
    return situation if situation[0].size else ()


def _fight_on_all_cores(situation: tuple[Array, ...], key: np.uint64, fights: Fights, strongest: int) -> bool:
    """Each die is found from its position, so the shares give the same fights on any number of cores."""
    from wargame_stats.jit.compiler import compiled

    shares = pairwise(np.linspace(0, len(fights.roll), (os.cpu_count() or 1) + 1, dtype=np.int64).tolist())
    fight = partial(compiled(_fight_each), strongest)
    with ThreadPoolExecutor() as cores:
        in_range = cores.map(partial(_fight_range, fight, situation, key, fights), shares)
    return all(map(all, in_range))


def _fight_range(
    fight: Callable[..., Any], situation: tuple[Array, ...], key: np.uint64, fights: Fights, share: tuple[int, int]
) -> list[Any]:
    """Gives what `fight` says of each block."""
    flags: Any = ("external_loop", "buffered", "zerosize_ok", "ranged")
    blocks: Any = np.nditer(situation, flags, [_CONTIGUOUS] * len(situation), order="C", buffersize=_BLOCK)
    blocks.iterrange, start, answers = share, share[0], []
    for block in blocks:
        part = slice(start, start + len(block[0]))
        answers.append(fight(chart(), tuple(block), key, start, Fights(fights.result[part], fights.roll[part])))
        start = part.stop
    return answers


def _fight_block(chart: Chart, situation: tuple[Array, ...], key: np.uint64, start: int, fights: Fights) -> None:
    attack, defense, drm, attacker = situation
    fights.roll[:] = die = die_at(key, np.arange(start, start + len(attack)), 6)
    fights.result[:] = resolve(chart, attack, defense, drm, attacker, die)


def _fight_each(
    strongest: int, chart: Chart, situation: tuple[Array, ...], key: np.uint64, start: int, fights: Fights
) -> bool:
    """It stops, and gives False, at a value that is out of range."""
    attack, defense, drm, attacker = situation
    for i in range(len(attack)):
        if not (1 <= attack[i] <= strongest and 1 <= defense[i] <= strongest and -MAX_DRM <= drm[i] <= MAX_DRM):
            return False
        fights.roll[i] = die = die_at(key, start + i, 6)
        fights.result[i] = resolve(chart, attack[i], defense[i], drm[i], attacker[i], die)
    return True


def _situation(
    attack: ArrayLike, defense: ArrayLike, drm: ArrayLike, attacker: ArrayLike, **others: Array
) -> tuple[Array, ...]:
    attack, defense = inputs.strengths(attack, defense)
    return inputs.together(
        attack=attack,
        defense=defense,
        drm=inputs.whole("drm", drm, -MAX_DRM, MAX_DRM),
        attacker=inputs.members("attacker", attacker, Side, 2),
        **others,
    )


def combat_chances(
    attack: ArrayLike,
    defense: ArrayLike,
    drm: ArrayLike = 0,
    *,
    attacker: ArrayLike = Side.PACT,
    in_city: ArrayLike = False,
    can_retreat: ArrayLike = True,
) -> Array:
    """The chance of each converted `Result`, along a new last axis, from every face of the die."""
    ground = {"in_city": inputs.flags("in_city", in_city), "can_retreat": inputs.flags("can_retreat", can_retreat)}
    return chances_on(chart(), *_situation(attack, defense, drm, attacker, **ground))


def chances_on(
    chart: Chart, attack: Array, defense: Array, drm: Array, attacker: Array, in_city: Array, can_retreat: Array
) -> Array:
    ways = np.zeros((*attack.shape, len(Result)))
    for die, count in D6.ways().items():
        result = converted(resolve(chart, attack, defense, drm, attacker, die), in_city, can_retreat)
        ways += count * np.equal.outer(result, list(Result))
    return ways / D6.faces


def attack_strength(factors: ArrayLike, across_river: ArrayLike = False) -> Values:
    """The total of the units along the last axis, each halved if it attacks across a river."""
    units = inputs.together(
        factors=inputs.whole("factors", factors), across_river=inputs.flags("across_river", across_river)
    )
    return np.atleast_1d(unit_strength(*units)).sum(axis=-1)


def losses(result: ArrayLike, attackers: ArrayLike, defenders: ArrayLike, static: ArrayLike = 0) -> Losses:
    """Units lost to a result that `retreat` has converted. `static` of the defenders are static units."""
    result, attackers, defenders, static = inputs.together(
        result=inputs.members("result", result, Result),
        attackers=inputs.whole("attackers", attackers, 1),
        defenders=inputs.whole("defenders", defenders, 1),
        static=inputs.whole("static", static),
    )
    if (static > defenders).any():
        raise InputError("static is more than defenders. Count the static units among the defenders.")
    return units_lost(chart(), result, attackers, defenders, static)
