"""Air defense fire at a helicopter or an airmobile unit (5.3)."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.chance.stages import Procedure, Stage
from wargame_stats.crt.charts import Changes, Charts, Crt, known_so_far
from wargame_stats.crt.options import Help, mechanic, whole_numbers
from wargame_stats.errors import InputError
from wargame_stats.games.frankfurt.charts import CHARTS
from wargame_stats.games.frankfurt.units import NATO, SIDES, SOVIET
from wargame_stats.jit.rules import Array, Values

HOT_LANDING, LONGEST = 4, 30


class Flight(NamedTuple):
    arrives: Values
    killed: Values


class _Flying(NamedTuple):
    flying: Values = True
    """Still on its way out."""
    killed: Values = False
    reached: Values = 0
    """The last hex of its path that it entered."""


def air_defense_fires(adjacent: ArrayLike, over: ArrayLike = False) -> Array:
    """The fires on entering a hex: one from each adjacent enemy hex, and two if it holds the enemy itself."""
    hexes, overflown = inputs.together(
        adjacent=inputs.whole("adjacent", adjacent, 0, 6), over=inputs.flags("over", over)
    )
    return np.asarray(hexes + 2 * overflown)


def one_fire(charts: Charts, flier: str, roll: Values) -> tuple[Values, Values]:
    """Whether a modified roll of 0 or more stops the flight, and whether it kills."""
    enemy = NATO if flier == SOVIET else SOVIET
    aborts, kills = charts.need(f"air_defense.{enemy}_aborts", f"air_defense.{enemy}_kills")
    # A roll past the table, from a hot landing, is read as the highest that it lists.
    listed = np.flatnonzero(aborts.hold(range(14)) | kills.hold(range(14)))
    read = np.minimum(roll, max([9, *listed]))
    return aborts.hold(read) | kills.hold(read), kills.hold(read)


def _outward(charts: Charts, side: str, at: int, drm: Values) -> Stage:
    def play(state: _Flying, roll: Values) -> _Flying:
        stops, kills = one_fire(charts, side, roll - 1 + drm)
        return _Flying(
            state.flying & ~stops, state.killed | (state.flying & kills), np.where(state.flying, at, state.reached)
        )

    return Stage(play)


def _homeward(charts: Charts, side: str, at: int | None, after_arriving: Values) -> Stage:
    """Only a kill matters now. `at` is a hex of the outward path, or None for one of another way home."""

    def play(state: _Flying, roll: Values) -> _Flying:
        passes = np.where(state.flying, after_arriving, at is not None and at < state.reached)
        return state._replace(killed=state.killed | (passes & one_fire(charts, side, roll - 1)[1]))

    return Stage(play)


@mechanic
def air_defense(
    path: Annotated[str, Help("The enemy hexes adjacent to each hex that it enters, such as 1,1,2,3.")],
    over: Annotated[str, Help("Which hexes of the path hold the enemy, counted from 1: such as 2.")] = "",
    side: Annotated[str, Help("Who flies.", choices=SIDES)] = SOVIET,
    home: Annotated[int | None, Help("The fires on another way home. By default it retraces its path.")] = None,
    airmobile: Annotated[bool, Help("An airmobile unit, which stays if it arrives.")] = False,
    hot_landing: Annotated[bool, Help("It lands in an enemy zone.")] = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """Whether a flight reaches its target, and whether it is shot down there or back (5.3)."""
    adjacent = whole_numbers("path", path, 6, LONGEST)
    overflown = whole_numbers("over", over, len(adjacent), LONGEST)
    if not adjacent or 0 in overflown:
        raise InputError("path: is empty, or over has a 0. Give a number for each hex, and count the hexes from 1.")
    if np.any(airmobile) and (side != SOVIET or len(adjacent) in overflown):
        raise InputError("airmobile: only Soviet units move so, and they cannot land on the enemy (5.3). Change one.")
    if np.any(hot_landing & ~airmobile):
        raise InputError("hot_landing: is only for an airmobile unit. Give that too.")
    if np.any(hot_landing) and not adjacent[-1]:
        raise InputError("hot_landing: needs an enemy next to the last hex of the path. Count it there.")
    if home is not None and np.all(airmobile):
        raise InputError("home: an airmobile unit stays where it lands. Leave it out.")
    other_way = 0 if home is None else inputs.one_whole("home", home, 0, 8 * LONGEST)
    fires = air_defense_fires(adjacent, np.isin(range(1, len(adjacent) + 1), overflown))
    charts, hexes = CHARTS.open(crt, changes), np.repeat(range(len(fires)), fires).tolist()
    if hexes or other_way or np.any(airmobile):
        with known_so_far(fires_by_hex=fires.tolist(), fires_on_the_way_in=len(hexes) + int(np.any(airmobile))):
            one_fire(charts, side, 0)
    last = len(fires) - 1
    stages = [_interception(charts, airmobile)] if np.any(airmobile) else []
    stages += [_outward(charts, side, at, HOT_LANDING * (hot_landing & (at == last))) for at in hexes]
    stages += [_homeward(charts, side, at, ~airmobile & (home is None)) for at in hexes if at < last]
    stages += [_homeward(charts, side, None, ~airmobile)] * other_way
    return Procedure(_Flying(), stages, lambda state: Flight(state.flying, state.killed))


def _interception(charts: Charts, airmobile: Values) -> Stage:
    """NATO's free fire, as an airmobile move is announced."""

    def play(_: _Flying, roll: Values) -> _Flying:
        stops, kills = one_fire(charts, SOVIET, roll - 1)
        return _Flying(~(stops & airmobile), kills & airmobile, 0 * roll)

    return Stage(play)
