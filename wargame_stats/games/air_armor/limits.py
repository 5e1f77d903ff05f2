"""What the rules forbid in a fire or an operation, and what would be given for nothing."""

from collections.abc import Iterator
from dataclasses import fields

from wargame_stats.games.air_armor.declaration import Declaration
from wargame_stats.games.air_armor.terms import ASSAULT, CLOSE, CLOSE_ATTACK, HASTY, NATO, OVERRUN, PACT, terrain_of
from wargame_stats.games.air_armor.units import (
    AIR,
    ARMOR,
    BLOCKING,
    ENGINEER,
    FLANK,
    FLYING,
    GUNS,
    HELICOPTER,
    HQ,
    INFANTRY,
    MANEUVER,
    REACTING,
    ROCKET,
    SUPPORT,
    TUBES,
    Unit,
)

STACKING = {PACT: 9, NATO: 4}
ONE_FORCE = {PACT: 9, NATO: 7}
"""The most maneuver steps of a regiment, and of a task force, which is the 2/11 ACR's (41.1.1)."""
_NO_ATTACK = "attack: a unit that fires has none. Give attack and defense, as in '3x4-2 artillery'."
_SERVES = {
    "retreat": (HASTY, ASSAULT, "offensive"),
    "improved": (HASTY, ASSAULT, OVERRUN, CLOSE_ATTACK, "offensive", "strike"),
    **dict.fromkeys(("retreat_terrain", "jam", "out_of_command", "mines", "obstacle"), (HASTY, ASSAULT)),
    "gas": (HASTY, ASSAULT, OVERRUN, CLOSE_ATTACK),
    "attacker": (HASTY, ASSAULT, OVERRUN, CLOSE_ATTACK),
    "counterattack": (HASTY,),
    "adjacent": (OVERRUN,),
    "rounds": (OVERRUN, CLOSE_ATTACK),
    **dict.fromkeys(("withdraw_at", "defender_withdraws_at"), (CLOSE_ATTACK,)),
}
"""The fires and operations that each option has a place in."""


def breaches(declared: Declaration) -> Iterator[str]:
    action, theirs = declared.action, declared.theirs
    if declared.operation and declared.fire:
        yield "fire: is for one fire by itself. Give it or an operation, not both."
    for each in fields(declared):
        if action not in _SERVES.get(each.name, (action,)) and getattr(declared, each.name) != each.default:
            yield f"{each.name}: has no place in {action}, only in: {', '.join(_SERVES[each.name])}. Leave it out."
    if declared.night and any(unit.kind in FLYING and not unit.thermal for unit in declared.ours + theirs):
        yield "night: only the AH-64, which is thermal, flies then (32.1). Leave the others out."
    if any(unit.defense is None for unit in theirs if unit.is_inside):
        yield "defenders: a unit has no defense strength. Give it, as in '4x4-3 mech'."
    if all(unit.role for unit in theirs):
        yield "defenders: none is in the objective. Give one with no role."
    if all(unit.masked for unit in theirs if unit.role is None):
        yield "masked: every unit in the objective is, but one set never is (14.4). Unmask those in front."
    if declared.out_of_command and not declared.jam:
        yield "out_of_command: counts only against jamming (39.2). Give jam too, or leave it out."
    yield from _in_operation(declared) if declared.operation else _in_fire(declared)


def _count(units: list[Unit], *kinds: str | None) -> int:
    return sum(unit.kind in kinds for unit in units)


def _maneuver_steps(units: list[Unit]) -> int:
    return sum(unit.size for unit in units if unit.kind in MANEUVER and not unit.masked)


def _in_fire(declared: Declaration) -> Iterator[str]:
    ours, theirs, fire = declared.ours, declared.theirs, declared.action
    guns, helicopters = _count(ours, *GUNS), _count(ours, HELICOPTER)
    called = [unit for unit in ours if unit.kind in GUNS and is_indirect(unit, fire)]
    is_close, in_passing = terrain_of(declared.terrain) >= CLOSE, fire in ("infiltration", "retreat")
    changes_fire = is_close or declared.smoke or declared.night
    changes_defense = declared.terrain != "clear" or declared.improved
    if (_count(ours, None) and changes_fire) or (_count(theirs, None) and changes_defense):
        yield (
            "kind: a bare strength is taken as modified already, so terrain, improved, smoke and night would not "
            "reach it. Give kinds, as in '4x9-9 armor', or leave those out."
        )
    if any(unit.role for unit in theirs) or any(unit.role not in (None, SUPPORT) for unit in ours):
        yield "role: in one fire the only role is support, for the firers' guns. Leave it out."
    if fire == "strike":
        by_guns = guns + helicopters + _count(ours, None) == len(ours) and guns <= 2 and helicopters <= 1
        if not (by_guns or _count(ours, AIR) == len(ours) == 1):
            yield "attackers: a strike is by up to two guns and a helicopter, or by one air unit (23.1). Change them."
    elif not all(u.fires_directly or u.kind == HELICOPTER or (u in called and u.kind != ROCKET) for u in ours):
        yield "attackers: HQs and masked units do not fire, nor rockets or air but in a strike (18.1.4). Remove them."
    if in_passing and (called or (helicopters and fire == "infiltration")):
        yield "attackers: no support may be called for this fire (21.2.2). Leave it out."
    if len(called) > 2 or helicopters > 1:
        yield "attackers: at most two guns and a helicopter may be called (13.4). Give fewer."
    if any(unit.disrupted for unit in (ours if fire == "offensive" else called)):
        yield "attackers: a disrupted unit can neither attack nor fire indirectly (23.3.1). Leave it out."
    if in_passing and is_close and helicopters < len(ours):
        yield "terrain: no ground unit's zone reaches into Close Terrain, so there is no such fire (15.0)."
    if any(unit.kind and not unit.attack for unit in ours):
        yield _NO_ATTACK


def is_indirect(unit: Unit, fire: str) -> bool:
    """In one fire. A gun never fires directly in offensive fire or a strike (22.1)."""
    return unit.role == SUPPORT or fire in ("offensive", "strike")


def _in_operation(declared: Declaration) -> Iterator[str]:
    ours, theirs, operation = declared.ours, declared.theirs, declared.operation
    attacking = [unit for unit in ours if unit.role is None]
    defender = NATO if declared.attacker == PACT else PACT
    yield from _taking_part(declared, attacking)
    stacks = [(declared.attacker, [unit for unit in attacking if unit.hex == at]) for at in declared.hexes]
    for side, stack in [*stacks, (defender, [unit for unit in theirs if unit.is_inside])]:
        if _maneuver_steps(stack) > STACKING[side]:
            yield (
                f"A hex holds more than {STACKING[side]} maneuver steps of {side} (14.0). Give attackers each a hex, "
                "mask some defenders, or say who the attacker is."
            )
    yield from _support("attackers", ours, declared, operation == ASSAULT)
    yield from _support("defenders", theirs, declared, operation == ASSAULT and defender == NATO)
    if operation in (OVERRUN, CLOSE_ATTACK):
        yield from _at_point_blank(declared, attacking)


def _taking_part(declared: Declaration, attacking: list[Unit]) -> Iterator[str]:
    ours, theirs, is_hasty = declared.ours, declared.theirs, declared.operation == HASTY
    if _count(ours + theirs, None):
        yield "kind: an operation needs each unit's kind. Give it, as in '4x9-9 armor'."
    if not attacking or any(unit.defense is None for unit in attacking):
        yield "attackers: none takes part, or one lacks a defense. Give such as '9x6-6 armor'."
    if any(not unit.attack for unit in ours + theirs if unit.kind not in (HQ, ROCKET)):
        yield _NO_ATTACK
    if not _count(attacking, *MANEUVER):
        yield "attackers: engineers cannot attack without a maneuver unit (13.5). Add one."
    if is_hasty and _maneuver_steps(attacking) > ONE_FORCE[declared.attacker]:
        yield "attackers: a hasty attack is by one regiment or task force (13.3). Give fewer, or make it an assault."
    if any((unit.upslope and unit.downslope) or (unit.bridge and not unit.river) for unit in attacking):
        yield "attackers: a hex cannot be both upslope and downslope, nor have a bridge and no river. Change it."
    if any(unit.sitting_duck and not _covers_both(unit, declared) for unit in ours):
        yield "sitting_duck: needs a zone on the objective and the hex of retreat (17.8). Give covers, or leave it out."
    if any(unit.kind not in (*MANEUVER, ENGINEER) or unit.disrupted or unit.masked for unit in attacking):
        yield "attackers: only undisrupted, unmasked maneuver units and engineers attack. Remove the rest."
    if any(unit.role in (FLANK, REACTING) for unit in ours) or any(unit.role == BLOCKING for unit in theirs):
        yield "role: flank and reacting are for defenders, and blocking for attackers. Change it."
    if is_hasty and _count(attacking, "leg", "motorized"):
        yield "attackers: leg and motorized infantry cannot make a hasty attack (13.3.1). Make it an assault."
    if declared.counterattack and declared.attacker != NATO:
        yield "counterattack: is West German (41.4). Make NATO the attacker."
    if any(unit.target not in (None, *declared.hexes) for unit in theirs):
        yield "target: names a hex that no attacker is in. Change it."
    has_mask = any(unit.masked for unit in theirs if unit.role != FLANK)
    if any(unit.kind not in MANEUVER or unit.disrupted or has_mask for unit in theirs if unit.role == REACTING):
        yield "defenders: only undisrupted maneuver units react, and not to a hex with a masked unit (19.0)."


def _covers_both(unit: Unit, declared: Declaration) -> bool:
    """Only a helicopter's zone reaches into Close Terrain (15.0)."""
    beside = unit.covers or unit.hunting or unit.role == BLOCKING
    return beside and (unit.kind == HELICOPTER or terrain_of(declared.terrain) < CLOSE)


def _support(name: str, units: list[Unit], declared: Declaration, in_full: bool) -> Iterator[str]:
    """13.3, 13.4 and 22.4.1."""
    called = [unit for unit in units if unit.role == SUPPORT]
    guns, helicopters = (0, 0) if declared.operation in (OVERRUN, CLOSE_ATTACK) else (2, 1) if in_full else (1, 0)
    if any(unit.kind not in (*TUBES, HELICOPTER) or unit.disrupted for unit in called) or any(
        unit.kind in FLYING and unit.role != SUPPORT for unit in units
    ):
        yield f"{name}: only undisrupted tube artillery and helicopters support an operation. Remove the rest."
    if _count(called, *TUBES) > guns or _count(called, HELICOPTER) > helicopters:
        yield f"{name}: this operation allows them to call artillery: {guns}, helicopters: {helicopters}. Give fewer."


def _at_point_blank(declared: Declaration, attacking: list[Unit]) -> Iterator[str]:
    overrun, terrain = declared.operation == OVERRUN, terrain_of(declared.terrain)
    if overrun and (terrain or len(declared.hexes) > 1 or _count(attacking, ARMOR, "mech") < len(attacking)):
        yield "An overrun is by armor and mech from one hex, on clear terrain (42.0). Change them."
    if not overrun and (terrain < CLOSE or _count(attacking, *INFANTRY, ENGINEER) < len(attacking)):
        yield "A close attack is by infantry and engineers, on Close Terrain (43.0). Change them."
    if any(unit.mined or unit.river or unit.upslope for unit in attacking):
        yield "attackers: cannot enter from a minefield, over a river or up a slope (42.1, 43.1). Change them."
    roles = {unit.role for unit in declared.ours + declared.theirs}
    if roles & {REACTING, BLOCKING} or (FLANK in roles and (declared.adjacent or not overrun)):
        yield "role: nobody reacts or blocks here, and a flank fires only as an overrun approaches. Remove them."
    if _maneuver_steps(attacking) > STACKING[declared.attacker]:
        yield "attackers: are more than one regiment or task force (43.0). Give fewer."
