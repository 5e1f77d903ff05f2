"""A unit as it takes part in one combat."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Annotated, Any

from wargame_stats.crt.forces import number, read_strength
from wargame_stats.crt.options import Help, check_fields
from wargame_stats.errors import InputError

SOVIET, US, WEST_GERMAN, NATO = "soviet", "us", "west-german", "nato"
SIDES, NATIONALITIES = (SOVIET, NATO), (SOVIET, US, WEST_GERMAN)
TERRAINS = ("clear", "woods", "rough", "town", "urban")
HASTY, DELIBERATE, ASSAULT = ATTACK_TYPES = ("hasty", "deliberate", "assault")


class Kind(IntEnum):
    """The combat units."""

    ARMOR = 0
    CAVALRY = 1
    MECH = 2
    INFANTRY = 3


COMBAT = tuple(kind.name.lower() for kind in Kind)
ARTILLERY, HELICOPTER, SUPPORT = "artillery", "helicopter", "support"


@dataclass(frozen=True)
class Unit:
    strength: Annotated[Any, Help("Its attack value, or its defense value if it defends.")] = None
    kind: Annotated[str | None, Help("What it is.", choices=(*COMBAT, ARTILLERY, HELICOPTER, SUPPORT))] = None
    steps: Annotated[int | None, Help("Those that it has left.", span=(1, 3))] = None
    marker: Annotated[bool, Help("Its strength is on a marker that is still face down.")] = False
    river: Annotated[bool, Help("It attacks across a major river.")] = False
    from_clear: Annotated[bool, Help("It attacks from clear terrain.")] = False
    jammed: Annotated[bool, Help("It is area-jammed or disrupted.")] = False
    modifier: Annotated[int, Help("Artillery's modifier in a deliberate or assault attack.", span=(0, 9))] = 0
    hasty_modifier: Annotated[int, Help("Its modifier in defense or a hasty attack.", span=(0, 9))] = 0
    stacked: Annotated[bool, Help("Artillery that is stacked with a unit in the combat.")] = False
    other_formation: Annotated[bool, Help("Artillery of another brigade or Soviet division.")] = False
    fires: Annotated[int, Help("The air defense fires that a helicopter meets on its way in.", span=(0, 30))] = 0

    def __post_init__(self) -> None:
        check_fields(self)
        if self.kind != ARTILLERY and (self.modifier or self.hasty_modifier or self.stacked or self.other_formation):
            raise InputError("has keys that only artillery takes. Give it that kind, or leave them out.")
        if self.fires and self.kind != HELICOPTER:
            raise InputError("fires: are met only by a helicopter. Give it that kind, or leave them out.")
        if not self.is_combat and (self.river or self.from_clear or (self.steps or 1) > 1):
            raise InputError("river, from_clear and steps are for combat units. Leave them out.")
        if self.kind == ARTILLERY and not (self.modifier or self.hasty_modifier or self.stacked or self.strength):
            raise InputError("artillery: has no part in the combat. Give its modifier or hasty_modifier, or stacked.")
        if self.marker and (self.kind not in ("armor", "mech") or self.steps is None or self.strength is not None):
            raise InputError("marker: stands for the strength of armor or mech. Give its kind and steps, no strength.")
        if self.kind == ARTILLERY and self.strength is not None:
            raise InputError("strength: all artillery defends with 1 (2.1). Give its modifier or hasty_modifier.")
        if self.strength is None and not self.marker and self.kind != ARTILLERY:
            raise InputError("strength: is missing. Give it first, as in '8 armor'.")
        given = 1 if self.kind == ARTILLERY else self.strength or 0
        object.__setattr__(self, "strength", read_strength("strength", str(given)))

    @property
    def is_combat(self) -> bool:
        return self.kind is None or self.kind in COMBAT

    @property
    def arm(self) -> Kind:
        """Of a combat unit. One that gives no kind counts as mech."""
        return Kind[(self.kind or "mech").upper()]

    def but(self, **changes: Any) -> "Unit":
        strength = None if self.marker or self.kind == ARTILLERY else number(self.strength)
        return replace(self, strength=strength, **changes)

    def steps_of(self, nationality: str) -> int:
        """By default those of a whole Soviet regiment or NATO battalion (6.5)."""
        whole = 3 if nationality == SOVIET else 2
        return self.steps or (whole if self.kind in (None, "armor", "mech") else 1)


def side_of(nationality: str) -> str:
    return SOVIET if nationality == SOVIET else NATO
