"""Finding a target (20.2), and counter-battery fire (23.4)."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, NamedTuple

import numpy as np

from wargame_stats.chance.stages import Procedure, Stage, one_roll
from wargame_stats.crt.chart_values import key_of
from wargame_stats.crt.charts import Changes, Charts, Crt, known_so_far
from wargame_stats.crt.options import Help, mechanic
from wargame_stats.crt.situations import read_units
from wargame_stats.errors import InputError
from wargame_stats.games.air_armor.charts import CHARTS, FACES, Tables
from wargame_stats.games.air_armor.firing import Effects, effective, hits_of, in_parts, lost_to
from wargame_stats.games.air_armor.keys import GROUND, idle
from wargame_stats.games.air_armor.protection import Cover
from wargame_stats.games.air_armor.terms import TERRAINS, Arm, Fire, terrain_of
from wargame_stats.games.air_armor.units import ROCKET, Unit, counter
from wargame_stats.jit.rules import Values

EMPTY, BRIDGE = "empty", "military-bridge"
COLUMNS = {"towed": "towed", "artillery": "self_propelled", ROCKET: "rocket"}


class Acquired(NamedTuple):
    acquired: Values


class Duel(NamedTuple):
    own_losses: Values = 0
    enemy_losses: Values = 0
    own_disrupted: Values = 0
    enemy_disrupted: Values = 0
    """Units that survive disrupted."""


@mechanic
def reconnaissance(
    terrain: Annotated[str, Help("The target's.", choices=(*TERRAINS, EMPTY, BRIDGE))],
    hexes: Annotated[int, Help("The range from the spotter.", span=(1, 99))],
    night: Annotated[bool, Help("It is a night turn.")] = False,
    fog: Annotated[bool, Help("There is fog.")] = False,
    smoke: Annotated[bool, Help("The hex has smoke.")] = False,
    improved: Annotated[bool, Help("It is an improved position.")] = False,
    obstacle: Annotated[bool, Help("It is an obstacle.")] = False,
    mines: Annotated[bool, Help("It is a minefield.")] = False,
    cavalry: Annotated[bool, Help("It holds only cavalry of the 2/11 ACR.")] = False,
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """Whether a hex is acquired (20.2)."""
    weather, signs = -2 * night - fog - 2 * smoke, -2 * improved + obstacle + 2 * mines - 2 * cavalry
    drm = weather * (terrain != EMPTY) + signs * (terrain not in (EMPTY, BRIDGE))
    charts, key = CHARTS.open(crt, changes), key_of(f"reconnaissance.{EMPTY if terrain == BRIDGE else terrain}")
    with known_so_far(modifier=np.asarray(drm).tolist()):
        charts.at_range(key, hexes, bool)
    return one_roll(lambda roll: Acquired(charts.at_range(key, hexes, lambda rolls: rolls.hold(roll + drm)) > 0))


def is_disrupted(defense: Values, hits: Values, steps_left: Values) -> Values:
    """By a strike's hits before any are absorbed (23.3)."""
    return (defense <= hits) & (steps_left > 0)


class _Side(NamedTuple):
    name: str
    fresh: list[Unit]
    fired: list[Unit]
    """And not yet fired on."""
    table: str
    hexes: int

    def acquires(self, charts: Charts, target: Unit, roll: Values) -> Values:
        key = f"counter_battery.{self.table}_{COLUMNS[str(target.kind)]}"
        return charts.at_range(key, self.hexes, lambda rolls: rolls.hold(roll)) > 0


def _shots(charts: Charts, sides: list[_Side]) -> Iterator[tuple[_Side, Unit, _Side, Unit]]:
    """The sides alternate until both pass. Each fires its next gun at the first that it may (23.4.1)."""
    passes = 0
    while passes < 2:
        firing, struck = sides
        open_to = (gun for gun in struck.fired if firing.fresh and firing.acquires(charts, gun, FACES).any())
        target = next(open_to, None)
        passes = 0 if target else passes + 1
        if target:
            struck.fired.remove(target)
            firing.fired.append(firing.fresh.pop(0))
            yield firing, firing.fired[-1], struck, target
        sides = sides[::-1]


def _shot(charts: Charts, firing: _Side, gun: Unit, struck: _Side, target: Unit) -> Stage:
    """Two dice: to acquire, and on the combat table."""
    effects = Effects(Arm.INDIRECT, Fire.STRIKE, target_smoke=target.smoke, mined=gun.mined, gassed=gun.gassed)
    strength = effective(gun.size * in_parts(gun.attack, effects))
    defense = Cover(charts, [target], terrain_of(target.terrain), target.improved).adjusted()

    def play(state: Duel, rolls: Values) -> Duel:
        found, roll = firing.acquires(charts, target, (rolls - 1) // 10 + 1), (rolls - 1) % 10 + 1
        hits = found * hits_of(Tables(charts), strength, roll)
        lost = lost_to(hits, defense, target.size, [0])[..., 0]
        shaken = is_disrupted(defense[0], hits, target.size - lost)
        gained = {f"{struck.name}_losses": lost, f"{struck.name}_disrupted": shaken}
        return state._replace(**{name: getattr(state, name) + more for name, more in gained.items()})

    return Stage(play, 100)


def _guns(name: str, given: object, may_fire: bool) -> list[Unit]:
    guns = list(read_units(name, given, Unit, partial(counter, "attack"))) if given else []
    if len(guns) > 6 or any(gun.kind not in COLUMNS or gun.defense is None or not gun.attack for gun in guns):
        raise InputError(f"{name}: give up to 6 guns, each as '3x4-2 artillery', or towed or rocket.")
    for key in (key for gun in guns for key in idle(gun, (*GROUND, "improved"))):
        raise InputError(f"{name}: {key} does nothing in counter-battery fire. Leave it out.")
    if may_fire and any(gun.disrupted for gun in guns):
        raise InputError(f"{name}: a disrupted gun cannot fire indirectly (23.3.1). Leave it out.")
    return guns


@mechanic
def counter_battery(
    fired: Annotated[str, Help("Your guns that have just fired, such as '3x4-2 artillery + 2x5-2 rocket'.")],
    enemy: Annotated[str, Help("The enemy's that may answer, in the order that they will.")],
    enemy_range: Annotated[int, Help("The hexes from his spotter to your guns.", span=(1, 99))],
    reserve: Annotated[str, Help("Yours that may answer those.")] = "",
    own_range: Annotated[int | None, Help("Likewise from your spotter. By default the same.", span=(1, 99))] = None,
    us: Annotated[str, Help("Which side has the US table.", choices=("neither", "own", "enemy"))] = "neither",
    crt: Crt = None,
    changes: Changes = None,
) -> Procedure:
    """The steps lost and the guns disrupted in a cycle of counter-battery fire (23.4)."""
    if np.ndim(enemy_range) or np.ndim(0 if own_range is None else own_range):
        raise InputError("enemy_range, own_range: decide who fires at whom. Give one value of each.")
    targets, answering = _guns("fired", fired, False), _guns("enemy", enemy, True)
    if not targets or not answering:
        raise InputError("fired, enemy: a duel needs a gun on each side. Give such as '3x4-2 artillery'.")
    charts, tables = CHARTS.open(crt, changes), {side: "us" if us == side else "other" for side in ("own", "enemy")}
    theirs = _Side("enemy", answering, [], tables["enemy"], enemy_range)
    ours = _Side("own", _guns("reserve", reserve, True), targets, tables["own"], own_range or enemy_range)
    return Procedure(Duel(), [_shot(charts, *shot) for shot in _shots(charts, [theirs, ours])])
