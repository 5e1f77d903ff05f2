"""One fire or operation as it is declared."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Any

from wargame_stats.crt.charts import Changes, Charts, Crt
from wargame_stats.crt.options import Help, check_fields
from wargame_stats.crt.situations import read_units
from wargame_stats.errors import InputError
from wargame_stats.games.air_armor.charts import CHARTS
from wargame_stats.games.air_armor.terms import FIRES, HOLD, OPERATIONS, PACT, RETREATS, SIDES, TERRAINS
from wargame_stats.games.air_armor.units import FLYING, GUNS, SUPPORT, Unit, counter

BARE_STEPS, MOST_ROUNDS = 4, 5
_OF_A_HEX = ("terrain", "smoke", "mined", "upslope", "downslope", "river", "bridge")


@dataclass(frozen=True)
class Declaration:
    attackers: Any
    defenders: Any
    fire: Annotated[str | None, Help("One fire at the defenders. By default offensive.", choices=FIRES)] = None
    operation: Annotated[str | None, Help("A whole operation, in place of one fire.", choices=OPERATIONS)] = None
    attacker: Annotated[str, Help("Whose operation it is.", choices=SIDES)] = PACT
    terrain: Annotated[str, Help("Of the defenders' hex.", choices=TERRAINS)] = "clear"
    improved: Annotated[bool, Help("It is an improved position.")] = False
    smoke: Annotated[bool, Help("It has smoke.")] = False
    mines: Annotated[bool, Help("It is a minefield.")] = False
    obstacle: Annotated[bool, Help("It is an obstacle.")] = False
    gas: Annotated[bool, Help("It is in a gas zone.")] = False
    night: Annotated[bool, Help("It is a night turn.")] = False
    retreat: Annotated[
        str, Help("Never; if that saves a step; only to survive; or whenever allowed.", choices=RETREATS)
    ] = HOLD
    retreat_terrain: Annotated[str, Help("Of the hex that they retreat to.", choices=TERRAINS)] = "clear"
    jam: Annotated[bool, Help("The attacker tries to jam.")] = False
    out_of_command: Annotated[bool, Help("The defenders are beyond the range of any superior HQ.")] = False
    counterattack: Annotated[bool, Help("A West German hasty attack is declared a Gegenangriff.")] = False
    adjacent: Annotated[bool, Help("An overrun starts beside the objective.")] = False
    rounds: Annotated[int, Help("The most rounds at point blank. 1 charges through.", span=(1, 5))] = MOST_ROUNDS
    withdraw_at: Annotated[int, Help("A close attack ends when it is down to so many steps.", span=(0, 99))] = 0
    defender_withdraws_at: Annotated[int, Help("Likewise for its defenders.", span=(0, 99))] = 0
    crt: Crt = None
    changes: Changes = None

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def action(self) -> str:
        """The operation, or else the one fire."""
        return self.operation or self.fire or "offensive"

    @cached_property
    def charts(self) -> Charts:
        return CHARTS.open(self.crt, self.changes)

    @cached_property
    def ours(self) -> list[Unit]:
        """Guns and helicopters in an operation are support, and each attacker has all that is said of its hex."""
        units = list(read_units("attackers", self.attackers, Unit, partial(counter, "attack")))
        if self.operation is None:
            return units
        units = [replace(u, role=u.role or SUPPORT) if u.kind in (*GUNS, *FLYING) else u for u in units]
        return [replace(unit, **dict(_of_hex(units, unit.hex))) if unit.role is None else unit for unit in units]

    @cached_property
    def theirs(self) -> list[Unit]:
        units = read_units("defenders", self.defenders, Unit, partial(counter, "defense"))
        units = tuple(replace(unit, role=unit.role or SUPPORT) if unit.kind in FLYING else unit for unit in units)
        return [self._in_objective(unit) if unit.is_inside else unit for unit in units]

    def _in_objective(self, unit: Unit) -> Unit:
        if unit.kind is None:
            return replace(unit, steps=unit.steps or BARE_STEPS)
        if unit.terrain or any(getattr(unit, key) for key in (*_OF_A_HEX, "improved")):
            raise InputError(
                "defenders: their hex is described by the options, and its sides by the attackers. Move it."
            )
        return replace(unit, terrain=self.terrain, smoke=self.smoke, mined=self.mines, gassed=unit.gassed or self.gas)

    @property
    def hexes(self) -> list[int]:
        """Those that the attack comes from."""
        return sorted({unit.hex for unit in self.ours if unit.role is None})


def _of_hex(units: list[Unit], number: int) -> Iterator[tuple[str, Any]]:
    for key in _OF_A_HEX:
        values = {getattr(unit, key) for unit in units if unit.role is None and unit.hex == number} - {None, False}
        if len(values) > 1:
            raise InputError(f"attackers: those in hex {number} differ in {key}. Give each hex its own number.")
        yield from ((key, value) for value in values)
