"""The keys that a unit takes in each part that it can play. Any other would do nothing, and is refused."""

from collections.abc import Iterator
from dataclasses import fields

from wargame_stats.games.air_armor.declaration import Declaration
from wargame_stats.games.air_armor.limits import is_indirect
from wargame_stats.games.air_armor.terms import ASSAULT, HASTY
from wargame_stats.games.air_armor.units import BLOCKING, FLANK, FLYING, HELICOPTER, SUPPORT, TUBES, Unit

_FIGURES = ("attack", "defense", "steps", "kind", "role", "thermal")
GROUND = (*_FIGURES, "disrupted", "masked", "gassed", "terrain", "smoke", "mined")
_FLIGHT = (*_FIGURES, "flak", "sam", "stand_off", "cautious", "hunting")
_HEXSIDE = ("upslope", "river")


def idle(unit: Unit, takes: tuple[str, ...]) -> list[str]:
    return [each.name for each in fields(unit) if each.name not in takes and getattr(unit, each.name) != each.default]


def idle_keys(declared: Declaration) -> Iterator[str]:
    sides = ("attackers", declared.ours, _of_attacker), ("defenders", declared.theirs, _of_defender)
    for name, units, takes in sides:
        for number, unit in enumerate(units, 1):
            for key in idle(unit, (_FLIGHT if unit.kind in FLYING else GROUND) + takes(unit, declared)):
                yield f"{name}, unit {number}: {key} does nothing for this unit in {declared.action}. Leave it out."


def _of_attacker(unit: Unit, declared: Declaration) -> tuple[str, ...]:
    if not declared.operation:
        return _of_firer(unit, declared.action)
    if unit.role == BLOCKING:
        return (*_HEXSIDE, "covers", "sitting_duck")
    if unit.role == SUPPORT:
        return ("covers", "sitting_duck") * (unit.kind == HELICOPTER)
    advances = declared.operation in (HASTY, ASSAULT)
    return ("hex", *_HEXSIDE, "downslope") + ("bridge", "stays", "covers", "sitting_duck") * advances


def _of_firer(unit: Unit, fire: str) -> tuple[str, ...]:
    direct = unit.has_zone and not (unit.kind in TUBES and is_indirect(unit, fire))
    ducks = ("sitting_duck",) * (fire in ("infiltration", "retreat"))
    return ducks + (_HEXSIDE + ("objective",) * (fire == "defensive")) * direct


def _of_defender(unit: Unit, declared: Declaration) -> tuple[str, ...]:
    return ("target",) * bool(declared.operation) + _HEXSIDE * (unit.role == FLANK)
