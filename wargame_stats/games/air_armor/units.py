"""A unit as it takes part in a fire combat, a strike or an operation."""

import re
from dataclasses import dataclass, fields
from typing import Annotated, Any

from wargame_stats.crt.forces import number, read_strength
from wargame_stats.crt.options import Help, check_fields, whole_numbers
from wargame_stats.errors import InputError
from wargame_stats.games.air_armor.terms import TERRAINS, Arm

ARMOR, ENGINEER, ROCKET, HELICOPTER, AIR, HQ = "armor", "engineer", "rocket", "helicopter", "air", "hq"
INFANTRY = ("mech", "motorized", "leg")
MANEUVER, TUBES, FLYING = (ARMOR, *INFANTRY), ("artillery", "towed"), (HELICOPTER, AIR)
GUNS = (*TUBES, ROCKET)
KINDS = (*MANEUVER, ENGINEER, *GUNS, *FLYING, HQ)
SUPPORT, FLANK, REACTING, BLOCKING = ROLES = ("support", "flank", "reacting", "blocking")
MOST_FLAK, LONGEST_FLIGHT = 99, 12
MOST_STEPS: dict[str | None, int] = {AIR: 3, HELICOPTER: 6}


@dataclass(frozen=True)
class Unit:
    attack: Annotated[Any, Help("Its attack strength; with no kind, a fire strength that is already modified.")] = 0
    defense: Annotated[int | None, Help("Its defense strength; with no kind, as adjusted.", span=(1, 99))] = None
    steps: Annotated[int | None, Help("Those that it has.", span=(1, 9))] = None
    kind: Annotated[str | None, Help("Artillery is self-propelled.", choices=KINDS)] = None
    role: Annotated[str | None, Help("If it is neither attacking nor in the objective.", choices=ROLES)] = None
    hex: Annotated[int, Help("A number for the hex that an attacker is in.", span=(1, 6))] = 1
    target: Annotated[int | None, Help("The hex that a defender fires on.", span=(1, 6))] = None
    terrain: Annotated[str | None, Help("Of its hex, outside the objective.", choices=TERRAINS)] = None
    thermal: Annotated[bool, Help("It has thermal sights.")] = False
    disrupted: Annotated[bool, Help("It is disrupted.")] = False
    masked: Annotated[bool, Help("It is masked.")] = False
    gassed: Annotated[bool, Help("It is contaminated, or in a gas zone.")] = False
    smoke: Annotated[bool, Help("Its hex has smoke.")] = False
    mined: Annotated[bool, Help("Its hex is a minefield.")] = False
    improved: Annotated[bool, Help("A gun under counter-battery fire is in an improved position.")] = False
    upslope: Annotated[bool, Help("It fires up a slope.")] = False
    downslope: Annotated[bool, Help("An attacker that the objective fires up at.")] = False
    river: Annotated[bool, Help("It fires across the Main.")] = False
    bridge: Annotated[bool, Help("An attacker that could advance over a bridge there.")] = False
    stays: Annotated[bool, Help("An attacker that does not advance.")] = False
    covers: Annotated[bool, Help("An attacker that is adjacent to the hex of retreat.")] = False
    sitting_duck: Annotated[bool, Help("Its zone covers both banks, as the target crosses the Main.")] = False
    objective: Annotated[bool, Help("In one defensive fire: it is in the objective.")] = False
    hunting: Annotated[bool, Help("A helicopter in its target's hex.")] = False
    flak: Annotated[str, Help("The flak strength in each hex that it enters, such as 0,1,3.")] = ""
    sam: Annotated[int | None, Help("The SAM strength against an air unit that flies high.", span=(0, 20))] = None
    stand_off: Annotated[bool, Help("That air unit stands off.")] = False
    cautious: Annotated[bool, Help("It aborts when it may, rather than risk a hit check.")] = False

    def __post_init__(self) -> None:
        check_fields(self)
        object.__setattr__(self, "attack", number(read_strength("attack", str(self.attack))))
        if self.attack > (99 if self.kind else 9999):
            raise InputError(f"attack is {self.attack}. Give up to 99 for a unit, or 9,999 for a total.")
        if self.steps is None and self.kind not in (None, ENGINEER, HQ):
            raise InputError("steps: is missing. Give it first, as in '4x9-9 armor'.")
        if self.kind is None and any(getattr(self, each.name) != each.default for each in fields(self)[3:]):
            raise InputError("kind: is missing, and decides what the other keys do. Give it, as in '4x9-9 armor'.")
        if (self.flak or self.sam is not None or self.hunting or self.cautious) and self.kind not in FLYING:
            raise InputError("has keys that only a helicopter or an air unit takes. Leave them out.")
        if self.sam is not None and (self.kind != AIR or self.flak):
            raise InputError("sam: fires only at an air unit that flies high, where no flak does (27.1). Keep one.")
        if self.kind == AIR and (len(self.path) > 1 or self.hunting):
            raise InputError("an air unit meets flak in one hex only, and cannot hunt. Change it.")
        if self.thermal and self.kind not in (ARMOR, "mech", HELICOPTER):
            raise InputError("thermal: only armor, mech and helicopters have such sights (32.2). Leave it out.")
        if self.size > MOST_STEPS.get(self.kind, self.size):
            raise InputError(f"steps: {self.kind} has at most {MOST_STEPS[self.kind]} (24.2, 25.1). Give fewer.")
        if self.stand_off and self.sam is None:
            raise InputError("stand_off: counts only against SAM (27.1). Give sam too, or leave it out.")
        if self.path and self.defense is None:
            raise InputError("defense: is missing, and a hit check needs it. Give it, as in '3x8-6 helicopter'.")

    @property
    def size(self) -> int:
        return self.steps or 1

    @property
    def path(self) -> list[int]:
        """What is added to each anti-aircraft roll on the way in."""
        if self.sam is not None:
            return [self.sam - 2 * self.stand_off]
        return whole_numbers("flak", self.flak, MOST_FLAK, LONGEST_FLIGHT)

    @property
    def is_inside(self) -> bool:
        """Of a defender: whether it is in the objective, or reacts into it."""
        return self.role in (None, REACTING)

    @property
    def has_zone(self) -> bool:
        """On the ground (15.0)."""
        return self.kind not in (ROCKET, HQ, *FLYING)

    @property
    def fires_directly(self) -> bool:
        """Whether it may fire into an adjacent hex (18.1.4)."""
        return self.has_zone and not self.masked

    def arm(self, indirect: bool) -> Arm:
        if self.kind in GUNS:
            return Arm.INDIRECT if indirect else Arm.DIRECT
        return Arm.AIR if self.kind in FLYING else Arm.ARMOR if self.kind == ARMOR else Arm.INFANTRY


def counter(alone: str, text: str) -> dict[str, str]:
    """`4x9-9` is four steps of attack 9 and defense 9. A gun's range may stand between. One figure is `alone`."""
    found = re.fullmatch(r"(?:(\d+)[x×])?([\d.]+)(?:(?:-\d+)?-(\d+))?", text.lower().replace("\u2013", "-"))
    if not found:
        raise InputError(f"'{text}' is not a counter. Give steps, attack and defense, such as 4x9-9.")
    steps, first, last = found.groups()
    figures = {"attack": first, "defense": last} if last else {alone: first}
    return figures | ({"steps": steps} if steps else {})
