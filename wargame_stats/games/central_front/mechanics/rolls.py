"""The rolls other than combat: air, initiative, EW, leaving a zone, airdrops, bridges and strikes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.dice import D6
from wargame_stats.chance.streams import Rng, generator
from wargame_stats.games.central_front.chart import Chart, chart
from wargame_stats.games.central_front.mechanics.combat import column_of, read_chart
from wargame_stats.games.central_front.terms import AttackType, Side, Terrain
from wargame_stats.jit.rules import Array, Values, rule, where

PACT_AIR, NATO_AIR = 8, 12
MOST_EW, MOST_NUCLEAR, PRE_EMPTIVE_POINTS = 4, 10, 8
AIRPOWER = np.array([Side.PACT, Side.NATO, Side.NONE, Side.PACT, Side.PACT, Side.NATO, Side.NATO, Side.NONE], np.int64)
AIRDROP = np.array([0, 1, 1, 1, 2, 2, 3], np.int64)
AIRDROP_TERRAIN = np.array([0, 2, 1, 3, 3, 5, 0, 0], np.int64)


class Sky(NamedTuple):
    side: Values
    points: Values
    fog: Values


@rule
def sky_on(turn: Values, pact_points: Values, nato_points: Values, die: Values) -> Sky:
    """Odd turns are mornings (10.7). On turn 1 the Pact has the air, and only the fog is rolled for (20.53)."""
    modified = die + where(turn % 2 == 1, 1, -1)
    side, fog = where(turn == 1, Side.PACT, AIRPOWER[modified]), modified >= 6
    nato = where(fog, nato_points // 3, nato_points)
    return Sky(side, where(side == Side.PACT, pact_points, where(side == Side.NATO, nato, 0)), fog)


@rule
def first_player(pact: Values, nato: Values) -> Values:
    """NATO wins a tie (4.0)."""
    return where(pact > nato, Side.PACT, Side.NATO)


@rule
def jams(points: Values, die: Values) -> Values:
    """Electronic warfare, which denies the defender all support (19.2)."""
    return die <= points


@rule
def gets_away(automatic: Values, die: Values) -> Values:
    """Leaving an enemy zone. It is `automatic` from a lone company's, or if a unit with a zone stays behind (6.2)."""
    return automatic | (die <= 3)


@rule
def drop_friction(terrain: Values, town: Values, river: Values, contested: Values, die: Values) -> Values:
    """17.5. The air is `contested` when neither side has superiority."""
    modifier = AIRDROP_TERRAIN[terrain] + where(town, 1, 0) + where(river, 1, 0) + where(contested, 1, 0)
    return AIRDROP[np.minimum(die + modifier, len(AIRDROP)) - 1]


@rule
def bridge_falls(die: Values) -> Values:
    """18.1."""
    return die <= 5


@rule
def strike_friction(chart: Chart, points: Values, halved: Values, die: Values) -> Values:
    """A prepared attack on flat ground at `points` to 1 (19.5). A pre-emptive strike is one of 8 (20.51, 21.55)."""
    strength = where(halved, points // 2, points)
    column = column_of(chart, strength - 1, Terrain.FLAT.value, 0)
    return where(strength > 0, read_chart(chart, column, AttackType.PREPARED.value, die).defender, 0)


def airpower(turn: ArrayLike, rng: Rng = None) -> Sky:
    """Air superiority, air points and ground fog, in The Battle for Fulda and Fifth Corps."""
    turn = inputs.whole("turn", turn, 1)
    return sky_on(turn, PACT_AIR, NATO_AIR, D6.roll(turn.shape, rng))


def initiative(count: int, rng: Rng = None) -> Values:
    """The first player of so many turns."""
    shape, rng = (inputs.one_whole("count", count),), generator(rng)
    return first_player(D6.roll(shape, rng), D6.roll(shape, rng))


def electronic_warfare(points: ArrayLike, rng: Rng = None) -> Values:
    points = inputs.whole("points", points, 0, MOST_EW)
    return jams(points, D6.roll(points.shape, rng))


def leave_zone(automatic: ArrayLike = False, rng: Rng = None) -> Values:
    automatic = inputs.flags("automatic", automatic)
    return gets_away(automatic, D6.roll(automatic.shape, rng))


def drop_ground(terrain: ArrayLike, town: ArrayLike, river: ArrayLike, contested: ArrayLike) -> tuple[Array, ...]:
    flags = {"town": town, "river": river, "contested": contested}
    checked = {name: inputs.flags(name, value) for name, value in flags.items()}
    return inputs.together(terrain=inputs.members("terrain", terrain, Terrain, Terrain.CITY), **checked)


def airdrop(
    terrain: ArrayLike = Terrain.FLAT,
    town: ArrayLike = False,
    river: ArrayLike = False,
    contested: ArrayLike = False,
    rng: Rng = None,
) -> Values:
    """The friction gained by a drop, which may not be on a city."""
    terrain, town, river, contested = drop_ground(terrain, town, river, contested)
    return drop_friction(terrain, town, river, contested, D6.roll(terrain.shape, rng))


def bridge_demolition(count: int, rng: Rng = None) -> Values:
    return bridge_falls(D6.roll((inputs.one_whole("count", count),), rng))


def strike(points: ArrayLike = PRE_EMPTIVE_POINTS, halved: ArrayLike = False, rng: Rng = None) -> Values:
    """The friction that each unit gains from a nuclear strike, or by default from a pre-emptive one."""
    points, halved = inputs.together(
        points=inputs.whole("points", points, 1, MOST_NUCLEAR), halved=inputs.flags("halved", halved)
    )
    return strike_friction(chart(), points, halved, D6.roll(points.shape, rng))
