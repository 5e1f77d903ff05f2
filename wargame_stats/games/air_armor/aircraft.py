"""SAM, flak and hit checks (27.0)."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage, no_roll, one_roll
from wargame_stats.crt.charts import Changes, Crt, known_so_far
from wargame_stats.crt.options import Help, mechanic, whole_numbers
from wargame_stats.errors import InputError
from wargame_stats.games.air_armor.charts import CHARTS, Tables
from wargame_stats.games.air_armor.units import AIR, FLYING, HELICOPTER, LONGEST_FLIGHT, MOST_FLAK
from wargame_stats.jit.rules import Values

Steps = Annotated[int, Help("The unit's steps.", span=(1, 9))]
Defense = Annotated[int, Help("The defense of its profile.", span=(1, 99))]
Cautious = Annotated[bool, Help("It aborts when it may, rather than risk a hit check.")]


class Flight(NamedTuple):
    """A longer state may begin with these fields, and be flown by the same stages."""

    aloft: Values = 0
    """Its steps."""
    on_mission: Values = True
    reached: Values = 0
    checked: Values = False
    firing: Values = 0
    """The steps that it had over the target."""


class Sortie(NamedTuple):
    steps_firing: Values
    steps_lost: Values


class Hit(NamedTuple):
    step_lost: Values


class Flak(NamedTuple):
    strength: Values


class Landed(NamedTuple):
    landed: Values


def is_hit(defense: Values, roll: Values) -> Values:
    return roll >= defense


def flying(tables: Tables, path: Sequence[Values], defense: Values, cautious: Values) -> list[Stage]:
    """In through each hex of the path, and out again the same way, where only the mandatory result counts (27.3.2)."""

    def inward(at: int) -> Stage:
        def play(state: Any, roll: Values) -> Any:
            either, both = (each & state.on_mission for each in tables.anti_aircraft(roll, path[at]))
            return state._replace(
                on_mission=state.on_mission & ~both & ~(either & cautious),
                reached=np.where(state.on_mission, at, state.reached),
                checked=both | (either & np.logical_not(cautious)),
            )

        return Stage(play)

    def outward(at: int) -> Stage:
        return Stage(lambda s, roll: s._replace(checked=tables.anti_aircraft(roll, path[at])[1] & (at < s.reached)))

    def check(state: Any, roll: Values) -> Any:
        aloft = np.maximum(state.aloft - (state.checked & is_hit(defense, roll)), 0)
        return state._replace(aloft=aloft, checked=np.zeros_like(state.checked))

    arrive = Stage(lambda state, _: state._replace(firing=state.aloft * state.on_mission), 1)
    way_in = [stage for at in range(len(path)) for stage in (inward(at), Stage(check))]
    return [*way_in, arrive, *(stage for at in range(len(path) - 1) for stage in (outward(at), Stage(check)))]


def _sortie(tables: Tables, steps: Values, path: Sequence[Values], defense: Values, cautious: Values) -> Procedure:
    with known_so_far(added_to_each_roll=np.transpose(path).tolist()):
        tables.anti_aircraft(1, 0)
    take_off = Stage(lambda state, _: state._replace(aloft=state.aloft + steps), 1)
    stages = [take_off, *flying(tables, path, defense, cautious)]
    return Procedure(Flight(), stages, lambda state: Sortie(state.firing, steps - state.aloft))


@mechanic
def hit_check(defense: Defense) -> Procedure:
    """Whether a hit check costs a step (27.3.1)."""
    return one_roll(lambda roll: Hit(is_hit(defense, roll)))


@mechanic
def sam(
    strength: Annotated[int, Help("The scenario's SAM strength.", span=(0, 20))],
    steps: Steps,
    defense: Defense,
    stand_off: Annotated[bool, Help("It uses a stand-off profile.")] = False,
    cautious: Cautious = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """The steps with which an air unit that flies high gets to strike, and those that it loses (27.1)."""
    return _sortie(Tables(CHARTS.open(crt, changes)), steps, [strength - 2 * stand_off], defense, cautious)


@mechanic
def flak(
    path: Annotated[str, Help("The flak strength in each hex within range, such as 0,1,3. An air unit meets one.")],
    steps: Steps,
    defense: Defense,
    cautious: Cautious = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """The steps with which a low flight gets to fire, and those that it loses there and back (27.2)."""
    strengths = whole_numbers("path", path, MOST_FLAK, LONGEST_FLIGHT)
    if not strengths:
        raise InputError("path: is empty. Give the flak strength in each hex within range, such as 0,1,3.")
    return _sortie(Tables(CHARTS.open(crt, changes)), steps, strengths, defense, cautious)


@mechanic
def flak_strength(
    steps: Annotated[str, Help("The ground steps at a range of 0, 1 and 2, such as 0,4,9.")],
    halved: Annotated[str, Help("Those of them in smoke or gas, or contaminated or disrupted.")] = "0,0,0",
    target: Annotated[str, Help("What flies.", choices=FLYING)] = HELICOPTER,
    night: Annotated[bool, Help("It is a night turn.")] = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """The total flak strength in one hex (27.2.1). No die is rolled."""
    charts = CHARTS.open(crt, changes)
    whole, half = whole_numbers("steps", steps, 99, 3), whole_numbers("halved", halved, 99, 3)
    if len(whole) != 3 or len(half) != 3 or any(np.less(whole, half)):
        raise InputError("steps, halved: give three numbers each, with no more halved than there are.")
    if target == AIR and np.any(night):
        raise InputError("night: no air unit flies then (32.1). Leave it out.")

    def total(key: str) -> int:
        sixths = {hexes: int(charts.at_range(f"flak_sixths.{key}", hexes)) for hexes in range(3) if whole[hexes]}
        if any(each < 0 for each in sixths.values()):
            raise InputError(f"flak_sixths.{key} is under 0. Mend the charts.")
        return sum(each * (2 * whole[hexes] - half[hexes]) for hexes, each in sixths.items()) // 12

    return no_roll(Flak(np.where(night, total("helicopter_at_night"), 0 if np.all(night) else total(target))))


@mechanic
def paradrop(
    units: Annotated[int, Help("The units that drop.", span=(1, 12))] = 1,
    strength: Annotated[int | None, Help("The flak on each, if any enemy is in range.", span=(0, MOST_FLAK))] = None,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """How many units survive a drop: any result of flak kills one, and so does a roll of 1 (29.5.1)."""
    tables = Tables(CHARTS.open(crt, changes))

    def drop(unit: int) -> Stage:
        def play(state: Landed, rolls: Values) -> Landed:
            fired, scatter = (rolls - 1) // 10 + 1, (rolls - 1) % 10 + 1
            shot = strength is not None and np.logical_or(*tables.anti_aircraft(fired, strength))
            return Landed(state.landed + ((unit < units) & np.logical_not(shot) & (scatter > 1)))

        return Stage(play, 100)

    return Procedure(Landed(0), [drop(unit) for unit in range(np.max(units, initial=0))])
