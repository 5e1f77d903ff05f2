"""A unit as it takes part in one combat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from wargame_stats.crt.options import Help, check_fields
from wargame_stats.errors import InputError

TERRAINS = ("clear", "woods", "marsh", "swamp", "hill", "town")
CLOSE_TERRAINS = ("town", "hill", "swamp")
"""They bar the Mobile table."""
ASSAULT, MOBILE = SEQUENCES = ("assault", "mobile")
WEATHERS = ("clear", "cloudy", "rain")
ARMOR, MOTORIZED, ANTI_TANK, ARTILLERY, AIR = "armor", "motorized", "anti-tank", "artillery", "air"
KINDS = ("infantry", ARMOR, MOTORIZED, ANTI_TANK, "cavalry", ARTILLERY, AIR)
STRENGTHS, RATINGS, POINTS = (0, 9999), (1, 10), (0, 9)


@dataclass(frozen=True)
class Unit:
    strength: Annotated[int, Help("Its attack, defense or support value.", span=STRENGTHS)]
    kind: Annotated[str, Help("Heavy anti-air counts as anti-tank.", choices=KINDS)] = "infantry"
    er: Annotated[int | None, Help("Its efficiency rating.", span=RATINGS)] = None
    steps: Annotated[int, Help("Those that it has left.", span=(1, 9))] = 2
    lead: Annotated[bool, Help("It is the lead unit of its arm. By default the most efficient is.")] = False
    disrupted: Annotated[bool, Help("It is disrupted.")] = False
    unsupplied: Annotated[bool, Help("It is out of supply.")] = False
    halved: Annotated[bool, Help("An attacker or a gun that some other rule halves.")] = False
    river: Annotated[bool, Help("It attacks across a river.")] = False
    engineer: Annotated[bool, Help("It gives the bonus against a stream, strongpoint or town.")] = False
    inactive: Annotated[bool, Help("It is not of the active formation.")] = False
    red_box: Annotated[bool, Help("Its movement allowance is in a red box.")] = False
    reacting: Annotated[bool, Help("A defender nearby that tries to join.")] = False
    points: Annotated[int, Help("Command points for its reaction.", span=POINTS)] = 0

    def __post_init__(self) -> None:
        check_fields(self)
        if self.reacting and (self.disrupted or self.unsupplied or self.lead or not self.is_ground):
            raise InputError("reacting: is for a supplied, undisrupted ground unit that does not lead. Change one.")
        if not self.is_ground and (self.river or self.engineer or (self.halved and self.kind == AIR)):
            raise InputError("river and engineer are for ground units, and halved for guns too. Leave it out.")
        if self.points and not self.reacting:
            raise InputError("points: are for a unit's reaction. Give other checks' points as options.")

    @property
    def is_ground(self) -> bool:
        return self.kind not in (ARTILLERY, AIR)

    @property
    def efficiency(self) -> int:
        """Its rating less 2 if it is disrupted, and less 1 if it is out of supply."""
        return (self.er or 0) - 2 * self.disrupted - self.unsupplied


def lead_of(name: str, units: Sequence[Unit]) -> Unit:
    named = [unit for unit in units if unit.lead]
    if len(named) > 1:
        raise InputError(f"{name}: more than one is the lead unit. Keep one.")
    return max(named or units, key=_merit)


def _merit(unit: Unit) -> tuple[bool, int, int]:
    """Disruption and supply count only on the ground. Among equals, the printed rating makes the better checks."""
    return unit.er is not None, unit.efficiency * unit.is_ground, unit.er or 0
