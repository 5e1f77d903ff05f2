"""One declared attack: its units, its options, and what follows from them before any die is rolled."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from wargame_stats.crt.charts import Changes, Charts, Crt
from wargame_stats.crt.options import Help, check_fields
from wargame_stats.crt.situations import read_units
from wargame_stats.errors import InputError
from wargame_stats.games.leningrad.charts import CHARTS
from wargame_stats.games.leningrad.mechanics import DRMS
from wargame_stats.games.leningrad.units import (
    AIR,
    ARMOR,
    ARTILLERY,
    ASSAULT,
    CLOSE_TERRAINS,
    MOBILE,
    POINTS,
    RATINGS,
    SEQUENCES,
    STRENGTHS,
    TERRAINS,
    WEATHERS,
    Unit,
    lead_of,
)

AIMS = ("takes-hex", "net-losses")


class Force(NamedTuple):
    name: str
    ground: list[Unit]
    reacting: list[Unit]
    artillery: list[Unit]
    air: list[Unit]

    @property
    def units(self) -> list[Unit]:
        return [*self.ground, *self.reacting, *self.artillery, *self.air]

    @property
    def lead(self) -> Unit:
        return lead_of(self.name, self.ground)


@dataclass(frozen=True)
class Declaration:
    attackers: Any
    defenders: Any
    sequence: Annotated[str | None, Help("Without it, no check is modified for it.", choices=SEQUENCES)] = None
    use_table: Annotated[str, Help("The table to roll on. Assault is always allowed.", choices=SEQUENCES)] = ASSAULT
    terrain: Annotated[str, Help("The defender's.", choices=TERRAINS)] = "clear"
    strongpoint: Annotated[bool, Help("The defender's hex has one.")] = False
    stream: Annotated[bool, Help("All attack across a stream.")] = False
    weather: Annotated[str, Help("The turn's.", choices=WEATHERS)] = "clear"
    hexes: Annotated[int, Help("The hexes that the attack comes from.", span=(1, 6))] = 1
    er: Annotated[int | None, Help("The rating of attackers that give none.", span=RATINGS)] = None
    defending_er: Annotated[int | None, Help("Likewise of defenders.", span=RATINGS)] = None
    artillery: Annotated[int, Help("The support value of one more gun, with that rating.", span=STRENGTHS)] = 0
    defending_artillery: Annotated[int, Help("Likewise for the defender.", span=STRENGTHS)] = 0
    refusal: Annotated[bool, Help("The defenders try combat refusal.")] = False
    no_retreat: Annotated[bool, Help("They try for No Retreat.")] = False
    air_points: Annotated[int, Help("Command points for the attacker's air check.", span=POINTS)] = 0
    artillery_points: Annotated[int, Help("Those for his artillery check.", span=POINTS)] = 0
    ground_points: Annotated[int, Help("Those for his ground check.", span=POINTS)] = 0
    defending_air_points: Annotated[int, Help("Those for the defender's air check.", span=POINTS)] = 0
    defending_artillery_points: Annotated[int, Help("Those for his artillery check.", span=POINTS)] = 0
    no_retreat_points: Annotated[int, Help("Those for his No Retreat check.", span=POINTS)] = 0
    command_points: Annotated[int, Help("Ask where so many more would do the attacker most good.", span=POINTS)] = 0
    defending_command_points: Annotated[int, Help("Or ask that for the defender.", span=POINTS)] = 0
    aim: Annotated[str, Help("What that advice goes by.", choices=AIMS)] = AIMS[0]
    shift: Annotated[int, Help("Columns to the right. The sequence has none.", span=DRMS)] = 0
    drm: Annotated[int, Help("Added to the combat roll, where low is good for the attacker.", span=DRMS)] = 0
    crt: Crt = None
    changes: Changes = None

    def __post_init__(self) -> None:
        check_fields(self)
        self._check_attackers()
        self._check_defenders()
        self._check_points()
        if self.use_table == MOBILE and self.bars_to_mobile:
            raise InputError(f"use_table: the Mobile table is not allowed {self.bars_to_mobile[0]}. Use assault.")
        if (self.ours.lead.er is None) != (self.theirs.lead.er is None):
            raise InputError("er: only one side's lead unit has a rating, and the two are compared. Give both.")
        if self.command_points and self.defending_command_points:
            raise InputError("command_points: advice is for one side at a time. Place the other side's points.")

    @cached_property
    def charts(self) -> Charts:
        return CHARTS.open(self.crt, self.changes, self.use_table)

    @cached_property
    def ours(self) -> Force:
        return _force("attackers", self.attackers, self.er, self.artillery)

    @cached_property
    def theirs(self) -> Force:
        return _force("defenders", self.defenders, self.defending_er, self.defending_artillery)

    @property
    def across_river(self) -> bool:
        return all(unit.river for unit in self.ours.ground)

    @property
    def must_coordinate(self) -> bool:
        return self.hexes > 1 or any(unit.disrupted for unit in self.ours.ground)

    @property
    def bars_to_mobile(self) -> list[str]:
        bars = {
            "outside a Mobile sequence": self.sequence != MOBILE,
            "in rain": self.weather == "rain",
            "without attacking armor": not any(unit.kind == ARMOR for unit in self.ours.ground),
            f"against {self.terrain}": self.terrain in CLOSE_TERRAINS,
            "against a strongpoint": self.strongpoint,
            "when all attack across a river": self.across_river,
        }
        return [reason for reason, holds in bars.items() if holds]

    def _check_attackers(self) -> None:
        ground, inactive = self.ours.ground, sum(unit.inactive for unit in self.ours.ground)
        if self.ours.reacting:
            raise InputError("attackers: only defenders react. Leave that out.")
        if self.stream and any(unit.river for unit in ground):
            raise InputError("stream: is for when all attack across one, but a unit crosses a river. Keep one.")
        if any(unit.inactive for unit in self.ours.units) and self.sequence != ASSAULT:
            raise InputError("attackers: an inactive formation may join only in an Assault sequence. Name that.")
        if 2 * inactive >= len(ground) and any(
            (self.air_points, self.artillery_points, self.ground_points, self.command_points)
        ):
            raise InputError("attackers: command points need more than half the units to be active. Leave them out.")

    def _check_defenders(self) -> None:
        ground = self.theirs.ground
        if any(unit.halved or unit.river or unit.engineer for unit in ground + self.theirs.reacting):
            raise InputError("defenders: halved, river and engineer are for attackers. Leave them out.")
        if any(unit.inactive for unit in self.theirs.units):
            raise InputError("defenders: inactive is for attackers. Leave it out.")
        if self.refusal and not all((unit.red_box or unit.kind == "cavalry") and not unit.disrupted for unit in ground):
            raise InputError("refusal: needs every defender to be undisrupted, and red_box or cavalry. Mark them so.")
        steps = sum(unit.steps for unit in ground + self.theirs.reacting)
        if self.no_retreat and not (self.strongpoint and steps >= 2):
            raise InputError("no_retreat: needs a strongpoint and two steps. Give them, or leave it out.")

    def _check_points(self) -> None:
        made = {
            "air_points": self.ours.air,
            "artillery_points": self.ours.artillery,
            "ground_points": self.must_coordinate,
            "defending_air_points": self.theirs.air,
            "defending_artillery_points": self.theirs.artillery,
            "no_retreat_points": self.no_retreat,
        }
        for name, is_made in made.items():
            if getattr(self, name) and not is_made:
                raise InputError(f"{name}: no such check is made in this attack. Leave them out.")


def _force(name: str, given: object, er: int | None, artillery: int) -> Force:
    listed = [*read_units(name, given, Unit), *[Unit(artillery, ARTILLERY)] * (artillery > 0)]
    units = [replace(unit, er=unit.er or er) for unit in listed]
    ground = [unit for unit in units if unit.is_ground and not unit.reacting]
    if not sum(unit.strength for unit in ground):
        raise InputError(f"{name}: have no unit in the combat with a strength above 0. Give one.")
    guns, air = ([unit for unit in units if unit.kind == kind] for kind in (ARTILLERY, AIR))
    return Force(name, ground, [unit for unit in units if unit.reacting], guns, air)
