"""Mines (37.5), bridges (38.0) and gas (44.0)."""

from typing import Annotated, NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage, one_roll
from wargame_stats.crt.chart_values import key_of
from wargame_stats.crt.charts import Changes, Charts, Crt
from wargame_stats.crt.options import Help, mechanic
from wargame_stats.errors import InputError
from wargame_stats.games.air_armor.charts import CHARTS
from wargame_stats.jit.rules import Values

CONTAMINATES_TO, GAS_KILLS_ON = 5, 1
_STEPS = (0, 30)


class Mined(NamedTuple):
    steps_lost: Values = 0
    engineers_lost: Values = 0


class Destroyed(NamedTuple):
    destroyed: Values


class Gassed(NamedTuple):
    contaminated: Values
    steps_lost: Values = 0


class Contaminated(NamedTuple):
    contaminated: Values


def hits_mine(charts: Charts, roll: Values, engineer: Values, in_zone: Values, deliberate: Values = False) -> Values:
    """Whether one step is lost."""
    return charts.need("mines.lost")[0].hold(roll + engineer + deliberate - in_zone)


@mechanic
def mine_attack(
    steps: Annotated[int, Help("The steps that move, other than engineers.", span=_STEPS)],
    engineers: Annotated[int, Help("The engineer steps that move with them.", span=_STEPS)] = 0,
    engineer_present: Annotated[bool, Help("An engineer is already in the minefield.")] = False,
    enemy_zone: Annotated[bool, Help("The minefield is in an enemy zone of control.")] = False,
    deliberate: Annotated[bool, Help("It is a deliberate exit.")] = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """The steps lost on entering or leaving a minefield. Engineers roll first (37.5)."""
    charts = CHARTS.open(crt, changes)

    def step(field: str, moves: Values) -> Stage:
        def play(state: Mined, roll: Values) -> Mined:
            helped = engineer_present | (state.engineers_lost < engineers)
            lost = moves & hits_mine(charts, roll, helped, enemy_zone, deliberate)
            return state._replace(**{field: getattr(state, field) + lost})

        return Stage(play)

    first = [step("engineers_lost", n < engineers) for n in range(np.max(engineers, initial=0))]
    return Procedure(Mined(), [*first, *(step("steps_lost", n < steps) for n in range(np.max(steps, initial=0)))])


@mechanic
def demolition(
    charges: Annotated[str, Help("NATO's set charges, or an engineer's.", choices=("set", "engineer"))] = "set",
    bridge: Annotated[str, Help("A civil bridge.", choices=("road", "autobahn"))] = "road",
    enemy_adjacent: Annotated[bool, Help("A Pact unit is beside it, which hinders set charges.")] = False,
    attempts: Annotated[int, Help("The turns on which an engineer tries.", span=(1, 12))] = 1,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """Whether a civil bridge is blown (38.1, 38.2)."""
    if np.any(attempts > 1 if charges == "set" else enemy_adjacent):
        raise InputError(
            "charges: set charges have one attempt, and an engineer none with the enemy across. Change it."
        )
    (needed,) = CHARTS.open(crt, changes).need(f"demolition.{charges}_{bridge}")

    def attempt(n: int) -> Stage:
        return Stage(lambda s, roll: Destroyed(s.destroyed | ((n < attempts) & needed.hold(roll - 2 * enemy_adjacent))))

    return Procedure(Destroyed(False), [attempt(n) for n in range(np.max(attempts, initial=0))])


@mechanic
def bridge_strike(
    strength: Annotated[int, Help("Attack times steps, for those that fire.", span=(1, 999))],
    by: Annotated[str, Help("What strikes.", choices=("artillery", "low-air", "high-air"))],
    bridge: Annotated[str, Help("Guns may strike only a military one.", choices=("military", "road", "autobahn"))],
    smoke: Annotated[bool, Help("There is smoke on either bank.")] = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """Whether a fire strike destroys a bridge (38.4)."""
    if by == "artillery" and bridge != "military":
        raise InputError("by: artillery may strike only a military bridge (38.4.2). Use an air unit.")
    factor, halvings = CHARTS.open(crt, changes).need(f"bridge_factor.{bridge}", key_of(f"bridge_halvings.{by}"))
    if factor < 1 or halvings < 0:
        raise InputError("bridge_factor is under 1, or bridge_halvings under 0. Mend the charts.")
    return one_roll(lambda roll: Destroyed(roll <= strength // (factor * 2.0 ** (halvings + 0 + smoke))))


@mechanic
def gas_strike(
    steps: Annotated[int, Help("The steps of a stack that is not yet contaminated.", span=_STEPS)],
    adjacent: Annotated[bool, Help("It is beside the target hex, not in it.")] = False,
    in_zone: Annotated[bool, Help("It was already in a gas zone.")] = False,
) -> Procedure:
    """Whether a gas strike contaminates a stack, and the steps that it kills (44.4, 44.5)."""

    def step(n: int) -> Stage:
        exposed = (n < steps) & ~in_zone
        return Stage(lambda s, roll: Gassed(s[0], s.steps_lost + (s.contaminated & exposed & (roll == GAS_KILLS_ON))))

    check = Stage(lambda state, roll: state._replace(contaminated=~adjacent | (roll <= CONTAMINATES_TO)))
    return Procedure(Gassed(False), [check, *(step(n) for n in range(np.max(steps, initial=0)))])


@mechanic
def contamination(
    checks: Annotated[int, Help("Hexes of a gas zone entered, and one for ending there.", span=(1, 12))] = 1,
) -> Procedure:
    """Whether a force in a gas zone is contaminated (44.4.1)."""

    def check(n: int) -> Stage:
        return Stage(lambda state, roll: Contaminated(state[0] | ((n < checks) & (roll <= CONTAMINATES_TO))))

    return Procedure(Contaminated(False), [check(n) for n in range(np.max(checks, initial=0))])
