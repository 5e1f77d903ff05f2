"""The records of a game on a map: its units, its ground and its clock. A game may add fields of its own to them."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import PLACE
from wargame_stats.board.reach import Search
from wargame_stats.board.stacks import NOBODY, has_room, holds_enemy
from wargame_stats.jit.rules import Array, Record, Records, rule

MP = 2
"""Costs are kept in halves of a movement point."""
NOT_PAUSED = -1
LAND = 1
"""The bit of `areas` that every hex but water has."""
MAX_BITS = 62


class Status(IntEnum):
    WAITING = 0
    ON_MAP = 1
    ELIMINATED = 2
    EXITED = 3
    OFF_MAP = 4  # in play, but never on the map


UNIT = [
    ("formations", "i8"),  # bits; units stack if they share one
    ("entry", "i8"),  # its bit in `GROUND.entries`, or 0
    ("hex", "i8"),
    ("side", "i8"),
    ("next", "i8"),
    ("attack", "i4"),
    ("defense", "i4"),
    ("value", "f4"),  # what its loss costs, about 1
    ("arrives", "i2"),
    ("allowance", "i2"),
    ("range", "i2"),  # of a unit that fires from behind the line, in hexes
    ("status", "i1"),
    ("stacking", "i1"),
    ("mobility", "i1"),  # its row of `Field.costs`
    ("areas", "i1"),  # it may stand in and attack only hexes that have one of these bits
    ("team", "i1"),  # only units of one team attack together
    ("armor", "i1"),  # its modifier against a stack without armor
    ("exerts_zone", "?"),
    ("flies", "?"),
    ("done", "?"),  # has acted in this phase
]

GROUND = [
    *PLACE,
    ("entries", "i8"),  # bits
    ("goals", "i8"),  # a bit for each of `Field.goals`
    ("northing", "f8"),  # from 0 on the map's south edge to 1 on its north
    ("points", "f4"),  # for standing on it at the end
    ("areas", "i1"),
    ("drm", "i1"),
    ("terrain_type", "i1"),  # its kind of ground in `Field.prospects`
    ("halving", "u1"),  # a bit for each side that halves an attack across it
]

CLOCK = [
    ("turn", "i8"),
    ("turns", "i8"),
    ("limits", "i8", 2),  # stacking, by side
    ("flank_drm", "i8"),  # for each attacking hex after the first
    ("pace", "f8"),  # the most movement points a turn that a side can keep up
    ("last_stand", "f8"),  # an enemy this near a goal still threatens it on the last turn
    ("paused_for", "i8"),  # the side whose new plan the turn waits for
    ("winner", "i8"),
    ("over", "?"),
]


class Course(NamedTuple):
    """By turn, as each ended."""

    hexes: Array
    """Of each unit."""
    counts: Array
    """Of each goal."""
    logged: Array
    """The events then in the log."""


class Position(NamedTuple):
    """Where everything stands."""

    neighbours: Array
    ground: Records
    gates: Array
    """The hexes that have `entries`."""
    units: Records
    stacks: Records
    clock: Record
    reach: Search
    course: Course


def new_course(turns: int, units: int, goals: int) -> Course:
    """Of a game that has not begun."""
    return Course(*(np.zeros((turns + 1, *each), np.int64) for each in ([units], [goals], [])))


@rule
def is_on_map(unit: Record) -> bool:
    return bool(unit.status == Status.ON_MAP)


@rule
def stands_for_stack(unit: Record) -> bool:
    """True of one unit in each stack."""
    return bool((unit.status == Status.ON_MAP) & (unit.next == NOBODY))


@rule
def is_due(unit: Record, turn: int) -> bool:
    """Whether a unit waits to enter over an edge, and may by this turn."""
    return bool(unit.status == Status.WAITING and unit.entry != 0 and unit.arrives <= turn)


@rule
def has_bit(bits: int, index: int) -> bool:
    return bits >> index & 1 == 1


@rule
def may_stand(ground: Record, stack: Record, unit: Record, limit: int) -> bool:
    return bool(
        ground.areas & unit.areas != 0
        and not holds_enemy(stack, unit.side)
        and has_room(stack, unit.formations, unit.stacking, limit)
    )


@rule
def note_course(course: Course, units: Records, turn: int, logged: int) -> None:
    """As a turn ends."""
    for u in range(len(units)):
        course.hexes[turn, u] = units[u].hex
    course.logged[turn] = logged
