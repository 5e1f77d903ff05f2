"""Attrition of artillery, helicopters and heliborne units; resupply; refugees (4.7, 4.8, 10.6.1, 10.10)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.dice import D6, Dice
from wargame_stats.chance.streams import Rng, generator
from wargame_stats.games.seven_days.mechanics.modifiers import UNLIMITED
from wargame_stats.games.seven_days.terms import Nationality, Side, side_of
from wargame_stats.jit.rules import Values, divide_up, rule, where

REFUGEE_DICE, FIRST_REFUGEE_TURN = 2, 3


class Guns(NamedTuple):
    markers_lost: Values
    carried: Values
    """Eliminated units left in the pile for the next turn."""


@rule
def guns_lost(pile: Values, nationality: Values) -> Guns:
    """One artillery marker for so many eliminated units of a nationality (4.7)."""
    hard_hit = (side_of(nationality) == Side.PACT) | (nationality == Nationality.BELGIAN)
    rate = where(nationality == Nationality.DANISH, 1, where(hard_hit, 3, 4))
    return Guns(pile // rate, pile % rate)


@rule
def helicopter_lost(die: Values) -> Values:
    """Rolled for each helicopter marker used this turn (4.7.1)."""
    return die == 6


@rule
def resupply_turns(side: Values, die: Values) -> Values:
    """Turns until the artillery that a side fired is back (4.8)."""
    return where(side == Side.NATO, divide_up(die, 2), die)


@rule
def heliborne_lost(enemy_air: Values, near_enemy: Values, lands_in_city: Values, die: Values) -> Values:
    """Rolled on entering a hex that the enemy holds or has a zone in, and on landing in a city (10.6.1)."""
    drm = where(enemy_air, 2, 0) + where(near_enemy, 1, 0) + where(lands_in_city, 2, 0)
    return (near_enemy | lands_in_city) & (die + drm >= 6)


@rule
def refugee_markers(turn: Values, dice: Values) -> Values:
    """Placed at the end of a turn (10.10)."""
    return where(turn >= FIRST_REFUGEE_TURN, dice, 0)


def artillery_attrition(
    eliminated: ArrayLike, nationality: ArrayLike, carried: ArrayLike = 0, markers: ArrayLike = inputs.LARGEST
) -> Guns:
    """Markers lost for this turn's `eliminated` units and the pile `carried` from the last.

    Leave static, V and W units out of the count. Give `markers`, those on hand or yet to arrive, to lose no more.
    """
    eliminated, nationality, carried, markers = inputs.together(
        eliminated=inputs.whole("eliminated", eliminated),
        nationality=inputs.members("nationality", nationality, Nationality),
        carried=inputs.whole("carried", carried),
        markers=inputs.whole("markers", markers),
    )
    guns = guns_lost(eliminated + carried, nationality)
    return Guns(np.minimum(guns.markers_lost, markers), guns.carried)


def helicopter_attrition(used: ArrayLike, rng: Rng = None) -> Values:
    """How many of the helicopter markers `used` this turn are lost."""
    used, rng = inputs.whole("used", used, 0, UNLIMITED), generator(rng)
    lost = np.zeros(used.shape, np.int64)
    for marker in range(used.max(initial=0)):
        lost += (marker < used) & helicopter_lost(D6.roll(used.shape, rng))
    return lost[()]


def resupply(side: ArrayLike, rng: Rng = None) -> Values:
    """Turns until the artillery that `side` fired this turn can fire again."""
    side = inputs.members("side", side, Side, 2)
    return resupply_turns(side, D6.roll(side.shape, rng))


def heliborne_attrition(
    near_enemy: ArrayLike, lands_in_city: ArrayLike = False, enemy_air: ArrayLike = False, rng: Rng = None
) -> Values:
    """Whether a heliborne unit is lost in one hex. `near_enemy`: the hex holds enemy units or their zone."""
    enemy_air, near_enemy, lands_in_city = inputs.together(
        enemy_air=inputs.flags("enemy_air", enemy_air),
        near_enemy=inputs.flags("near_enemy", near_enemy),
        lands_in_city=inputs.flags("lands_in_city", lands_in_city),
    )
    return heliborne_lost(enemy_air, near_enemy, lands_in_city, D6.roll(enemy_air.shape, rng))


def refugees(turn: ArrayLike, rng: Rng = None) -> Values:
    """The refugee markers placed at the end of `turn`."""
    turn = inputs.whole("turn", turn, 1)
    return refugee_markers(turn, Dice(REFUGEE_DICE).roll(turn.shape, rng))
