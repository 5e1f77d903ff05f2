"""What the rules forbid in a fire or an operation, and what would be given for nothing."""

from collections.abc import Iterator, Mapping
from dataclasses import fields

from wargame_stats.games.air_armor.declaration import Declaration
from wargame_stats.games.air_armor.terms import (
    ASSAULT,
    CLOSE,
    CLOSE_ATTACK,
    HASTY,
    NATO,
    OVERRUN,
    PACT,
    terrain_of,
)
from wargame_stats.games.air_armor.units import (
    AIR,
    ARMOR,
    BLOCKING,
    ENGINEER,
    FLANK,
    FLYING,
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
    what = declared.operation or declared.fire or "offensive"
    if declared.operation and declared.fire:
        yield "fire: is for one fire by itself. Give it or an operation, not both."
    for each in fields(declared):
        if what not in _SERVES.get(each.name, (what,)) and getattr(declared, each.name) != each.default:
            yield f"{each.name}: has no place in {what}, only in: {', '.join(_SERVES[each.name])}. Leave it out."
    everyone = declared.ours + declared.theirs
    yield from _holding(
        {
            "night: only the AH-64, which is thermal, flies then (32.1). Leave the others out.": declared.night
            and any(unit.kind in FLYING and not unit.thermal for unit in everyone),
            "defenders: a unit has no defense strength. Give it, as in '4x4-3 mech'.": any(
                unit.defense is None for unit in declared.theirs if unit.role in (None, REACTING)
            ),
            "defenders: none is in the objective. Give one with no role.": all(unit.role for unit in declared.theirs),
            "masked: every unit in the objective is, but one set never is (14.4). Unmask those in front.": all(
                unit.masked for unit in declared.theirs if unit.role is None
            ),
            "out_of_command: counts only against jamming (39.2). Give jam too, or leave it out.": (
                declared.out_of_command and not declared.jam
            ),
        }
    )
    yield from _in_operation(declared) if declared.operation else _in_fire(declared, what)


def _holding(rules: Mapping[str, object]) -> Iterator[str]:
    return (message for message, broken in rules.items() if broken)


def _count(units: list[Unit], *kinds: str) -> int:
    return sum(unit.kind in kinds for unit in units)


def _in_fire(declared: Declaration, fire: str) -> Iterator[str]:
    ours, theirs = declared.ours, declared.theirs
    guns, helicopters, air = _count(ours, *TUBES, ROCKET), _count(ours, HELICOPTER), _count(ours, AIR)
    called = [unit for unit in ours if unit.kind in (*TUBES, ROCKET) and is_indirect(unit, fire)]
    bare = [any(unit.kind is None for unit in side) for side in (ours, theirs)]
    yield from _holding(
        {
            "kind: a bare strength is taken as modified already, so terrain, improved, smoke and night would not "
            "reach it. Give kinds, as in '4x9-9 armor', or leave those out.": (
                bare[0] and (terrain_of(declared.terrain) >= CLOSE or declared.smoke or declared.night)
            )
            or (bare[1] and (declared.terrain != "clear" or declared.improved)),
            "role: in one fire the only role is support, for the firers' guns. Leave it out.": any(
                unit.role for unit in theirs
            )
            or any(unit.role not in (None, SUPPORT) for unit in ours),
            "attackers: a strike is by up to two guns and a helicopter, or by one air unit (23.1). Change them.": fire
            == "strike"
            and not (
                (air == len(ours) == 1)
                or (
                    guns + helicopters + sum(u.kind is None for u in ours) == len(ours) and guns <= 2 >= 2 * helicopters
                )
            ),
            "attackers: HQs and masked units do not fire, nor rockets or air but in a strike (18.1.4). Remove them.": (
                fire != "strike"
                and any(
                    not (u.fires_directly or u.kind == HELICOPTER or (u in called and u.kind != ROCKET)) for u in ours
                )
            ),
            "attackers: no support may be called for this fire (21.2.2). Leave it out.": (
                fire in ("infiltration", "retreat") and (called or (helicopters and fire == "infiltration"))
            ),
            "attackers: at most two guns and a helicopter may be called (13.4). Give fewer.": len(called) > 2
            or helicopters > 1,
            "attackers: a disrupted unit can neither attack nor fire indirectly (23.3.1). Leave it out.": any(
                unit.disrupted for unit in (ours if fire == "offensive" else called)
            ),
            "terrain: no ground unit's zone reaches into Close Terrain, so there is no such fire (15.0).": (
                fire in ("infiltration", "retreat")
                and terrain_of(declared.terrain) >= CLOSE
                and helicopters < len(ours)
            ),
            _NO_ATTACK: any(unit.kind and not unit.attack for unit in ours),
        }
    )


def is_indirect(unit: Unit, fire: str) -> bool:
    """In one fire. A gun never fires directly in offensive fire or a strike (22.1)."""
    return unit.role == SUPPORT or fire in ("offensive", "strike")


def _in_operation(declared: Declaration) -> Iterator[str]:
    ours, theirs, operation = declared.ours, declared.theirs, declared.operation
    attacking = [unit for unit in ours if unit.role is None]
    defender = NATO if declared.attacker == PACT else PACT
    yield from _holding(
        {
            "kind: an operation needs each unit's kind. Give it, as in '4x9-9 armor'.": any(
                unit.kind is None for unit in ours + theirs
            ),
            "attackers: none takes part, or one lacks a defense. Give such as '9x6-6 armor'.": not attacking
            or any(unit.defense is None for unit in attacking),
            _NO_ATTACK: any(not unit.attack for unit in ours + theirs if unit.kind not in (HQ, ROCKET)),
            "attackers: engineers cannot attack without a maneuver unit (13.5). Add one.": not _count(
                attacking, *MANEUVER
            ),
            "attackers: a hasty attack is by one regiment or task force (13.3). Give fewer, or make it an assault.": (
                operation == HASTY
                and sum(unit.size for unit in attacking if unit.kind in MANEUVER) > ONE_FORCE[declared.attacker]
            ),
            "attackers: a hex cannot be both upslope and downslope, nor have a bridge and no river. Change it.": any(
                (unit.upslope and unit.downslope) or (unit.bridge and not unit.river) for unit in attacking
            ),
            "sitting_duck: needs a zone on the hex of retreat and on the objective (17.8). Give covers, or leave it "
            "out.": any(unit.sitting_duck and not _covers_both(unit, declared) for unit in ours),
            "attackers: only undisrupted, unmasked maneuver units and engineers attack. Remove the rest.": any(
                unit.kind not in (*MANEUVER, ENGINEER) or unit.disrupted or unit.masked for unit in attacking
            ),
            "role: flank and reacting are for defenders, and blocking for attackers. Change it.": any(
                unit.role in (FLANK, REACTING) for unit in ours
            )
            or any(unit.role == BLOCKING for unit in theirs),
            "attackers: leg and motorized infantry cannot make a hasty attack (13.3.1). Make it an assault.": (
                operation == HASTY and _count(attacking, "leg", "motorized")
            ),
            "counterattack: is West German (41.4). Make NATO the attacker.": declared.counterattack
            and declared.attacker != NATO,
            "target: names a hex that no attacker is in. Change it.": any(
                unit.target not in (None, *declared.hexes) for unit in theirs
            ),
            "defenders: only undisrupted maneuver units react, and not to a hex with a masked unit (19.0).": any(
                unit.role == REACTING
                and (unit.kind not in MANEUVER or unit.disrupted or any(u.masked for u in theirs if u.role != FLANK))
                for unit in theirs
            ),
        }
    )
    stacks = [(declared.attacker, [unit for unit in attacking if unit.hex == at]) for at in declared.hexes]
    for side, stack in [*stacks, (defender, [unit for unit in theirs if unit.role in (None, REACTING)])]:
        if sum(unit.size for unit in stack if unit.kind in MANEUVER and not unit.masked) > STACKING[side]:
            yield (
                f"A hex holds more than {STACKING[side]} maneuver steps of {side} (14.0). Give attackers each a hex, "
                "mask some defenders, or say who the attacker is."
            )
    yield from _support("attackers", ours, declared, operation == ASSAULT)
    yield from _support("defenders", theirs, declared, operation == ASSAULT and defender == NATO)
    if operation in (OVERRUN, CLOSE_ATTACK):
        yield from _at_point_blank(declared, attacking)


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
    yield from _holding(
        {
            "An overrun is by armor and mech from one hex, on clear terrain (42.0). Change them.": overrun
            and (terrain or len(declared.hexes) > 1 or _count(attacking, ARMOR, "mech") < len(attacking)),
            "A close attack is by infantry and engineers, on Close Terrain (43.0). Change them.": not overrun
            and (terrain < CLOSE or _count(attacking, *INFANTRY, ENGINEER) < len(attacking)),
            "attackers: cannot enter from a minefield, over a river or up a slope (42.1, 43.1). Change them.": any(
                unit.mined or unit.river or unit.upslope for unit in attacking
            ),
            "role: nobody reacts or blocks here, and a flank fires only as an overrun approaches. Remove them.": any(
                unit.role in (REACTING, BLOCKING) or (unit.role == FLANK and (declared.adjacent or not overrun))
                for unit in declared.ours + declared.theirs
            ),
            "attackers: are more than one regiment or task force (43.0). Give fewer.": sum(
                unit.size for unit in attacking if unit.kind in MANEUVER
            )
            > STACKING[declared.attacker],
        }
    )
