"""The game's words."""

from enum import IntEnum

from wargame_stats.jit.rules import Values, rule, where

TURNS = 12


class Side(IntEnum):
    PACT = 0
    NATO = 1
    NONE = 2  # only as the outcome of a tie in electronic warfare


class Result(IntEnum):
    """From the attacker's worst to its best (11.9)."""

    AE = 0
    AL = 1
    ENG = 2
    DR = 3
    EX = 4
    DL = 5
    DE = 6


class Terrain(IntEnum):
    CLEAR = 0
    FOREST = 1
    MARSH = 2
    ROUGH = 3
    CITY = 4


class Nationality(IntEnum):
    """The Pact's come first (2.2)."""

    SOVIET = 0
    EAST_GERMAN = 1
    POLISH = 2
    CZECHOSLOVAKIAN = 3
    US = 4
    WEST_GERMAN = 5
    BRITISH = 6
    DUTCH = 7
    DANISH = 8
    BELGIAN = 9
    CANADIAN = 10
    FRENCH = 11


@rule
def side_of(nationality: Values) -> Values:
    return where(nationality < Nationality.US, Side.PACT, Side.NATO)


@rule
def is_night(turn: Values) -> Values:
    """Two day turns, then a night turn (4.6)."""
    return turn % 3 == 0
