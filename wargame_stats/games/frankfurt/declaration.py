"""One declared attack: its units, its options, and what follows from them before any die is rolled."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from wargame_stats.crt.charts import Changes, Charts, Crt, Term
from wargame_stats.crt.options import Help, check_fields
from wargame_stats.crt.situations import read_units
from wargame_stats.errors import InputError
from wargame_stats.games.frankfurt import ground
from wargame_stats.games.frankfurt.charts import CHARTS
from wargame_stats.games.frankfurt.support import Force
from wargame_stats.games.frankfurt.units import (
    ATTACK_TYPES,
    COMBAT,
    HASTY,
    HELICOPTER,
    NATO,
    SIDES,
    SOVIET,
    SUPPORT,
    TERRAINS,
    US,
    WEST_GERMAN,
    Unit,
    side_of,
)

_SUPPORT, _EXTRA = (0, 99), (-ground.MOST_DRM, ground.MOST_DRM)


@dataclass(frozen=True)
class Declaration:
    attackers: Any
    defenders: Any
    attack_type: Annotated[str | None, Help("Without it, no modifier is counted for it.", choices=ATTACK_TYPES)] = None
    terrain: Annotated[str, Help("The defender's.", choices=TERRAINS)] = "clear"
    attacker: Annotated[str, Help("Who attacks.", choices=SIDES)] = SOVIET
    nato: Annotated[str, Help("Who the NATO units are.", choices=(US, WEST_GERMAN))] = US
    kind: Annotated[str | None, Help("What the attackers are, where they do not say.", choices=COMBAT)] = None
    river: Annotated[bool, Help("All attack across a major river.")] = False
    minor_river: Annotated[bool, Help("All attack across a minor river.")] = False
    from_clear: Annotated[bool, Help("All attack from clear terrain.")] = False
    artillery: Annotated[int, Help("The modifiers of the attacker's guns, added up.", span=_SUPPORT)] = 0
    defending_artillery: Annotated[int, Help("Likewise the defender's.", span=_SUPPORT)] = 0
    helicopters: Annotated[int, Help("The values of the attacker's helicopters that arrive.", span=_SUPPORT)] = 0
    defending_helicopters: Annotated[int, Help("Likewise the defender's.", span=_SUPPORT)] = 0
    air: Annotated[int, Help("The attacker's air strikes.", span=_SUPPORT)] = 0
    defending_air: Annotated[int, Help("Likewise the defender's.", span=_SUPPORT)] = 0
    attacker_jammed: Annotated[bool, Help("All the attackers are area-jammed or disrupted.")] = False
    defender_jammed: Annotated[bool, Help("Likewise the defenders.")] = False
    attacker_blocked: Annotated[bool, Help("The attackers could not retreat a hex.")] = False
    no_retreat: Annotated[bool, Help("The defenders could not retreat two.")] = False
    shift: Annotated[int, Help("Columns to the right. The rules have none.", span=_EXTRA)] = 0
    drm: Annotated[int, Help("Added to the roll, on top of what the other options imply.", span=_EXTRA)] = 0
    crt: Crt = None
    changes: Changes = None

    def __post_init__(self) -> None:
        check_fields(self)
        for force in self.forces:
            force.check(self.attack_type)
        if self.minor_river and any(unit.river for unit in self.forces[0].fighting):
            raise InputError("minor_river: is for when all attack across one, but a unit crosses a major. Keep one.")
        for unit in self.forces[0].fighting:
            if (self.terrain == "urban" or unit.from_clear) and self.attack_type != HASTY:
                if unit.kind is None:
                    raise InputError("kind: decides whether an attacker is halved here (6.1). Give it.")
                if self.attack_type is None and not self.is_exposed(unit):
                    raise InputError("attack_type: decides whether infantry is halved here (6.1). Give it.")

    @cached_property
    def charts(self) -> Charts:
        return CHARTS.open(self.crt, self.changes)

    @cached_property
    def forces(self) -> tuple[Force, Force]:
        ours, theirs = (SOVIET, self.nato) if self.attacker == SOVIET else (self.nato, SOVIET)
        shared = {"river": self.river, "from_clear": self.from_clear, "jammed": self.attacker_jammed, "kind": self.kind}
        attackers = _units("attackers", self.attackers, self.helicopters, shared)
        defenders = _units("defenders", self.defenders, self.defending_helicopters, {"jammed": self.defender_jammed})
        return (
            Force("attackers", ours, attackers, self.artillery, self.air),
            Force("defenders", theirs, defenders, self.defending_artillery, self.defending_air),
        )

    def is_exposed(self, unit: Unit) -> bool:
        return bool(ground.is_exposed(unit.arm, self.attack_type == HASTY))

    def halvings(self, unit: Unit) -> int:
        """Of an attacker."""
        in_the_open = unit.from_clear and self.is_exposed(unit)
        from_clear = in_the_open and bool(self.charts.need(f"halved_from_clear.{self.terrain}")[0])
        return int(
            ground.halvings(unit.arm, self.attack_type == HASTY, self.terrain == "urban", unit.river, from_clear)
        )

    @cached_property
    def terms(self) -> dict[str, Term]:
        """Each modifier but the bonus for air with a helicopter, which depends on its arriving."""
        ours, theirs = self.forces
        terms = {str(self.attack_type): Term(f"attack_type.{self.attack_type}", 1)} if self.attack_type else {}
        return terms | {
            self.terrain: Term(f"terrain.{self.terrain}", 1),
            "minor river": Term("modifiers.minor_river", self.minor_river),
            "major river": Term("modifiers.major_river", all(unit.river for unit in ours.fighting)),
            "from clear": Term("modifiers.from_clear", any(u.from_clear and self.is_exposed(u) for u in ours.fighting)),
            "attacker jammed": Term("modifiers.attacker_jammed", ours.jammed),
            "defender jammed": Term("modifiers.defender_jammed", theirs.jammed),
            "artillery": Term(None, ours.guns_modifier(self.attack_type)),
            "defending artillery": Term(None, -theirs.guns_modifier(self.attack_type)),
            "air": Term(f"air.{side_of(ours.nationality)}_attack", ours.air),
            "defending air": Term(f"air.{side_of(theirs.nationality)}_defense", theirs.air),
            "other": Term(None, self.drm),
        }

    @property
    def pairing_bonus(self) -> int:
        """For air with a US helicopter, on whichever side that is (6.4)."""
        return 1 if self.attacker == NATO else -1


def _units(name: str, given: object, helicopters: int, shared: dict[str, Any]) -> tuple[Unit, ...]:
    """With what the options say of all those in the combat."""
    units = []
    for unit in read_units(name, given, Unit):
        keys = shared if unit.is_combat else ["jammed"] * (unit.stacked or unit.kind == SUPPORT)
        units.append(unit.but(**{key: getattr(unit, key) or shared[key] for key in keys}))
    return (*units, *[Unit(helicopters, HELICOPTER)] * (helicopters > 0))
