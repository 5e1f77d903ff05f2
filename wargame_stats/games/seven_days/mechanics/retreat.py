"""What becomes of a DR result, and where the defenders may go (11.9)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.games.seven_days.terms import Result
from wargame_stats.jit.rules import Array, Values, rule, where

CLOSED, IN_ZONE, CLEAR = 0, 1, 2
PACT_STACK, NATO_STACK = 2, 3


class Retreat(NamedTuple):
    result: Values
    retreated: Values


@rule
def converted(result: Values, in_city: Values, can_retreat: Values) -> Values:
    """DR is EX in a city, and otherwise DE for defenders with nowhere to go."""
    instead = where(in_city, Result.EX, where(can_retreat, Result.DR, Result.DE))
    return where(result == Result.DR, instead, result)


@rule
def retreat_rank(enterable: Values, has_room: Values, in_enemy_zone: Values) -> Values:
    """How a hex ranks for a retreat. The defenders must take one of the highest rank, and never a closed one."""
    return where(enterable & has_room, where(in_enemy_zone, IN_ZONE, CLEAR), CLOSED)


def retreat(
    result: ArrayLike, in_city: ArrayLike = False, can_retreat: ArrayLike = True, static: ArrayLike = False
) -> Retreat:
    """Convert chart results. `static` says that every defender is static, and so cannot retreat (11.0)."""
    result, in_city, can_retreat, static = inputs.together(
        result=inputs.members("result", result, Result),
        in_city=inputs.flags("in_city", in_city),
        can_retreat=inputs.flags("can_retreat", can_retreat),
        static=inputs.flags("static", static),
    )
    after = converted(result, in_city, can_retreat & ~static).astype(np.int8)
    return Retreat(after, after == Result.DR)


def retreat_hexes(enterable: ArrayLike, room: ArrayLike, in_enemy_zone: ArrayLike, units: ArrayLike = 1) -> Array:
    """Which hexes along the last axis `units` defenders may retreat to, all together.

    `enterable` is false for water and enemy units. `room` is how many more of these defenders could stack in the
    hex: none if it holds another division.
    """
    enterable, room, in_enemy_zone, units = inputs.together(
        enterable=np.atleast_1d(inputs.flags("enterable", enterable)),
        room=inputs.whole("room", room, 0, NATO_STACK),
        in_enemy_zone=inputs.flags("in_enemy_zone", in_enemy_zone),
        units=inputs.whole("units", units, 1, NATO_STACK)[..., None],
    )
    rank = retreat_rank(enterable, room >= units, in_enemy_zone)
    return np.asarray((rank != CLOSED) & (rank == rank.max(axis=-1, keepdims=True, initial=CLOSED)))
