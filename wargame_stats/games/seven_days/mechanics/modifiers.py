"""Die roll modifiers and the limits on support (11.4, 11.8, 12.3, 13.2)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wargame_stats.chance import inputs
from wargame_stats.errors import InputError
from wargame_stats.games.seven_days.mechanics.superiority import MAX_EW_MARKERS
from wargame_stats.games.seven_days.terms import Nationality, Side, Terrain, side_of
from wargame_stats.jit.rules import Values, rule, where

TERRAIN_DRM = np.array([0, -1, 0, -2, -3], np.int64)
UNLIMITED = 100
AIR_IN_RANGE = 7  # one marker a hex, on the defender's and the six around it (5.1, 5.2)
_LESSER_ARMOR = (Nationality.EAST_GERMAN, Nationality.DUTCH, Nationality.CZECHOSLOVAKIAN, Nationality.FRENCH)
ARMOR_DRM = np.array([1 if nationality in _LESSER_ARMOR else 2 for nationality in Nationality], np.int64)


class Situation(NamedTuple):
    attacker: Values
    soviet: Values
    terrain_drm: Values
    hexes: Values
    armor: Values
    """The best `ARMOR_DRM` among the attacking armor, or 0."""
    defending_armor: Values
    air: Values
    defending_air: Values
    ew: Values
    defending_ew: Values
    refugees: Values
    night: Values
    first_turn: Values


class Support(NamedTuple):
    artillery: Values
    helicopters: Values


class Modifiers(NamedTuple):
    """Each modifier by name. `sum` of them is the attack's."""

    terrain: Values
    hexes: Values
    armor: Values
    air: Values
    defending_air: Values
    ew: Values
    defending_ew: Values
    artillery: Values
    defending_artillery: Values
    helicopters: Values
    defending_helicopters: Values
    refugees: Values
    night: Values
    first_turn: Values

    @property
    def stands_for(self) -> dict[str, Values]:
        """What it means when it is given whole as a `drm`."""
        return {"drm": sum(self)}


@rule
def modifiers_for(situation: Situation, attacking: Support, defending: Support) -> Modifiers:
    nato = situation.attacker == Side.NATO
    return Modifiers(
        terrain=situation.terrain_drm,
        hexes=situation.hexes - 1,
        armor=where(situation.defending_armor, 0, situation.armor),
        air=situation.air,
        defending_air=-situation.defending_air,
        ew=situation.ew,
        defending_ew=-situation.defending_ew,
        artillery=attacking.artillery,
        defending_artillery=-defending.artillery,
        helicopters=attacking.helicopters,
        defending_helicopters=-defending.helicopters,
        refugees=where(nato & situation.refugees, -1, 0),
        night=where(situation.night, -1, 0),
        first_turn=where(situation.first_turn, where(nato, -1, where(situation.soviet, 1, 0)), 0),
    )


@rule
def most_support(prepared: Values, pact_attacks_city: Values, enemy_air: Values) -> Support:
    """The markers that one side may commit to one combat (11.4, 11.4.1)."""
    return Support(where(pact_attacks_city, 6, where(prepared, 3, 1)), where(enemy_air > 0, 0, UNLIMITED))


def support_limits(prepared: ArrayLike, pact_attacks_city: ArrayLike = False, enemy_air: ArrayLike = 0) -> Support:
    """The most artillery and helicopter markers allowed. A side is `prepared` if it fights before it moves."""
    return most_support(
        *inputs.together(
            prepared=inputs.flags("prepared", prepared),
            pact_attacks_city=inputs.flags("pact_attacks_city", pact_attacks_city),
            enemy_air=inputs.whole("enemy_air", enemy_air, 0, AIR_IN_RANGE),
        )
    )


def modifiers(
    *,
    nationality: ArrayLike = Nationality.SOVIET,
    terrain: ArrayLike = Terrain.CLEAR,
    hexes: ArrayLike = 1,
    armor: ArrayLike = False,
    defending_armor: ArrayLike = False,
    air: ArrayLike = 0,
    defending_air: ArrayLike = 0,
    ew: ArrayLike = 0,
    defending_ew: ArrayLike = 0,
    artillery: ArrayLike = 0,
    defending_artillery: ArrayLike = 0,
    helicopters: ArrayLike = 0,
    defending_helicopters: ArrayLike = 0,
    prepared: ArrayLike = True,
    defender_prepared: ArrayLike = True,
    refugees: ArrayLike = False,
    night: ArrayLike = False,
    first_turn: ArrayLike = False,
) -> Modifiers:
    """Every modifier of an attack by units of one `nationality`. Support beyond the limits is refused.

    Markers are the attacker's unless named `defending_`: `ew` counts the attacker's markers, which lie on the defender.
    """
    checked = {
        "nationality": inputs.members("nationality", nationality, Nationality),
        "terrain": inputs.members("terrain", terrain, Terrain),
        "hexes": inputs.whole("hexes", hexes, 1, 6),
        "armor": inputs.flags("armor", armor),
        "defending_armor": inputs.flags("defending_armor", defending_armor),
        "air": inputs.whole("air", air, 0, AIR_IN_RANGE),
        "defending_air": inputs.whole("defending_air", defending_air, 0, AIR_IN_RANGE),
        "ew": inputs.whole("ew", ew, 0, MAX_EW_MARKERS),
        "defending_ew": inputs.whole("defending_ew", defending_ew, 0, 2 * MAX_EW_MARKERS),  # stacks may split (6.2)
        "artillery": inputs.whole("artillery", artillery, 0, UNLIMITED),
        "defending_artillery": inputs.whole("defending_artillery", defending_artillery, 0, UNLIMITED),
        "helicopters": inputs.whole("helicopters", helicopters, 0, UNLIMITED),
        "defending_helicopters": inputs.whole("defending_helicopters", defending_helicopters, 0, UNLIMITED),
        "prepared": inputs.flags("prepared", prepared),
        "defender_prepared": inputs.flags("defender_prepared", defender_prepared),
        "refugees": inputs.flags("refugees", refugees),
        "night": inputs.flags("night", night),
        "first_turn": inputs.flags("first_turn", first_turn),
    }
    given = dict(zip(checked, inputs.together(**checked), strict=True))
    given["attacker"] = side_of(given["nationality"])
    given["soviet"] = given["nationality"] == Nationality.SOVIET
    given["armor"] = given["armor"] * ARMOR_DRM[given["nationality"]]
    given["terrain_drm"] = np.asarray(TERRAIN_DRM[given["terrain"]])
    situation = Situation(*(given[name][()] for name in Situation._fields))
    attacking = Support(given["artillery"][()], given["helicopters"][()])
    defending = Support(given["defending_artillery"][()], given["defending_helicopters"][()])
    _check_markers(situation)
    pact_attacks_city = (situation.attacker == Side.PACT) & (given["terrain"] == Terrain.CITY)
    _check_support("", attacking, most_support(given["prepared"], pact_attacks_city, situation.defending_air))
    _check_support("defending_", defending, most_support(given["defender_prepared"], False, situation.air))
    return modifiers_for(situation, attacking, defending)


def _check_markers(situation: Situation) -> None:
    for name, section in (("air", "5.0"), ("ew", "6.1")):
        if np.any(getattr(situation, name) * getattr(situation, f"defending_{name}")):
            raise InputError(f"{name} and defending_{name}: only one side has such markers ({section}). Drop one.")


def _check_support(whose: str, committed: Support, most: Support) -> None:
    if np.any(committed.artillery > most.artillery):
        raise InputError(
            f"{whose}artillery: too many markers (11.4). Commit at most 1 when moving first, 3 when fighting first, "
            "or 6 in a Pact attack on a city."
        )
    if np.any(committed.helicopters > most.helicopters):
        raise InputError(f"{whose}helicopters: cannot be committed in range of enemy airpower (11.4). Drop them.")
