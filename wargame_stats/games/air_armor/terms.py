"""The game's own words."""

from enum import IntEnum

from wargame_stats.errors import spelled

PACT, NATO = SIDES = ("pact", "nato")
HASTY, ASSAULT, OVERRUN, CLOSE_ATTACK = OPERATIONS = ("hasty", "assault", "overrun", "close-attack")
HOLD, SAVE, SURVIVE, ALWAYS = RETREATS = ("hold", "save", "survive", "always")


class Terrain(IntEnum):
    CLEAR = 0
    LIGHT_WOODS = 1
    HEAVY_WOODS = 2
    TOWN = 3
    CITY = 4


CLOSE = Terrain.HEAVY_WOODS
"""This and those after it are Close Terrain."""


class Arm(IntEnum):
    """The columns of the Fire Effects Chart."""

    INFANTRY = 0
    ARMOR = 1
    DIRECT = 2
    INDIRECT = 3
    AIR = 4


class Fire(IntEnum):
    OFFENSIVE = 0
    DEFENSIVE = 1
    INFILTRATION = 2
    RETREAT = 3
    STRIKE = 4


def words(kind: type[IntEnum]) -> tuple[str, ...]:
    return tuple(spelled(member.name) for member in kind)


TERRAINS, FIRES = words(Terrain), words(Fire)


def terrain_of(word: str | None) -> Terrain:
    return Terrain(TERRAINS.index(word or "clear"))
