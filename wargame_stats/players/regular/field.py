"""The battlefield as arrays: all that the computer players see of a game. It holds no dice and no secrets.

A game may add fields of its own to the records.
"""

from typing import Any, NamedTuple

import numpy as np

from wargame_stats.board.discs import discs
from wargame_stats.board.grid import Grid
from wargame_stats.board.reach import Search, copied_search, new_search
from wargame_stats.board.stacks import empty
from wargame_stats.engine.position import CLOCK, NOT_PAUSED, Course, has_bit, new_course
from wargame_stats.jit.rules import Array, Record, Records, copied, copied_record, read, records, rule

FOR_EXITS, FOR_HEXES, FOR_BOTH_SIDES = 1, 2, 4
NO_AIM = -1
STRIKE_RANGE = 5
"""In hexes: how far off a unit can be and still join an attack after its move."""


GOAL = [
    ("side", "i1"),
    ("is_exit", "?"),  # otherwise the hexes are to be held
    ("earns", "i1"),  # points, by `FOR_EXITS`, `FOR_HEXES`, both, or `FOR_BOTH_SIDES`; nothing is then `needed`
    ("start", "f4"),  # its distance from the nearest of the side's entries
    ("hexes", "i4"),
    ("needed", "i2"),
    ("count", "i4"),  # units exited, or hexes held
]

# One side's estimate of each hex. Distances are in movement points, and worth is in units of `UNIT.value`.
OUTLOOK = [
    (name, "f4")
    for name in (
        "way",  # to the side's aim
        "near",  # from the nearest enemy
        "need",  # the worth of blocking the enemy here
        "keep",  # the worth of garrisoning it
        "duty",  # likewise, but only for units that are already near
        "open",  # the share of `need` that no neighbour covers yet
        "pull",  # the worth of the best post to be marched to from here
        "capture_worth",  # the worth of passing through
        "penalty",  # what the game's own rules make it cost to stop here
        "overflight",  # the chance that the unit now moving is lost by flying over it
        "path_worth",  # the `capture_worth` along the way of the unit now moving
        "risk",  # the chance that the unit now moving is lost on the way here
        "exposure",  # the chance that the enemy attacks it next turn
        "assault",  # the strength that it would bring
        "assault_drm",
        "posted",  # the defense of the units that have chosen to stand here
        "posted_value",
        "threat",  # enemy strength within a move
        "friends",
        "source_threat",  # the `threat` where the nearest enemy stands
        "source_to_go",  # its distance from the goal in hand
        "bonus",  # the modifiers of an attack on it that markers and the turn give
        "prize",  # the worth of attacking its enemy stack
        "needed",  # the strength for that
        "massed",  # the strength gathered so far
        "opening",  # the further worth of clearing it of the enemy
        "gap",  # how open to the enemy the way through it is
        "interest",  # the worth of a marker here
    )
] + [
    ("source", "i4"),  # where the nearest enemy stands
    ("in_contact", "?"),  # it is next to a stack that could be attacked
    ("on_call", "?"),  # a unit here is near enough to take up a `duty`
    ("shut", "?"),  # the unit now moving may pass, but not stop
    ("marked", "?"),  # a marker of the kind in hand is here
]


LINE_UP = [("place", "f8"), ("unit", "i8")]


class Field(NamedTuple):
    neighbours: Array
    in_range: Array
    """The hexes within `STRIKE_RANGE` of each, as `board.discs` gives them."""
    ground: Records
    gates: Array
    """The hexes that have `entries`."""
    goal_hexes: Array
    """Those that have `goals`."""
    costs: Array
    """By mobility, hex and side. A side's ordinary units have the side's own number as their mobility."""
    costs_back: Array
    """Likewise for searches that run from a goal. It may be `costs`, where the way back costs much the same."""
    goals: Records
    distances: Array
    """By goal and hex, over the empty map."""
    prospects: Records
    units: Records
    stacks: Records
    clock: Record
    reach: Search
    """Filled by the game with the hexes that the unit now moving may go to."""
    routes: Search
    """The players' own."""
    force: Array
    """The units of the attack in hand."""
    ceilings: Array
    """One for each hex of `reach`, in its order."""
    line_up: Records
    """A heap of the units that have yet to move."""
    rises: Array
    """By side and hex: how much more strength is in range of it than of the hex before."""
    course: Course


class Mind(NamedTuple):
    """What one side's player alone knows."""

    side: int
    plan: Record
    outlook: Records
    rng: Record
    """A random stream, for the random player."""


def new_field(
    grid: Grid,
    ground: Records,
    costs: Array,
    goals: Records,
    prospects: Records,
    units: Records,
    stack_fields: list[Any],
    control: Array,
) -> Field:
    """A battlefield with no unit on it yet."""
    stacks, clock = records(len(grid), stack_fields), records(1, CLOCK)[0]
    empty(stacks)
    ground["northing"] = grid.northing
    stacks["control"], clock.turn, clock.paused_for = control, -1, NOT_PAUSED
    searches = new_search(grid.neighbours), new_search(grid.neighbours)
    force = np.zeros(len(units), np.int64)
    distances = np.zeros((len(goals), len(grid)), np.float32)
    gates = np.flatnonzero(ground["entries"])
    return Field(
        grid.neighbours,
        discs(grid, STRIKE_RANGE),
        ground,
        gates,
        np.flatnonzero(ground["goals"]),
        costs,
        costs,
        goals,
        distances,
        prospects,
        units,
        stacks,
        clock,
        *searches,
        force,
        np.zeros(len(grid)),
        records(len(units), LINE_UP),
        np.zeros((2, len(grid) + 1), np.int32),
        new_course(0, len(units), len(goals)),
    )


def fresh(field: Field) -> Field:
    """A copy to play on. What never changes is shared."""
    return field._replace(
        goals=copied(field.goals),
        distances=field.distances.copy(),
        units=copied(field.units),
        stacks=copied(field.stacks),
        clock=copied_record(field.clock),
        reach=copied_search(field.reach),
        routes=copied_search(field.routes),
        force=field.force.copy(),
        ceilings=np.empty_like(field.ceilings),
        line_up=np.empty_like(field.line_up),
        rises=np.empty_like(field.rises),
        course=new_course(read(field.clock, "turns"), len(field.units), len(field.goals)),
    )


@rule
def count_held(field: Field) -> None:
    """Bring `count` up to date for the goals that are to be held."""
    for g in range(len(field.goals)):
        goal = field.goals[g]
        if not goal.is_exit:
            goal.count = 0
            for here in field.goal_hexes:
                goal.count += has_bit(field.ground[here].goals, g) and field.stacks[here].control == goal.side


@rule
def pauses_for(field: Field, mind: Mind) -> bool:
    """Whether the turn must wait for a side's new plan, before its phase. Asked again, it goes on."""
    pauses = mind.plan.ponders and field.clock.paused_for == NOT_PAUSED
    field.clock.paused_for = mind.side if pauses else NOT_PAUSED + 0
    return bool(pauses)


def unit_values(strengths: Array) -> Array:
    """Half of a unit's value is in being there at all, and half is in its strength."""
    return np.asarray(0.5 + 0.5 * strengths / strengths.mean())
