"""Who stands in each hex, who controls it, and whose zones of control reach it."""

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.jit.rules import Array, Record, Records, rule

NOBODY = -1
ANY_FORMATION = -1

STACK = [
    ("formations", "i8"),  # the bits that all of its units share; a newcomer must share one too
    ("value", "f4"),
    ("least_value", "f4"),
    ("attack", "i4"),
    ("defense", "i4"),
    ("first", "i8"),  # the top unit; each names the `next`
    ("units", "i2"),
    ("stacking", "i2"),  # what counts against the stacking limit
    ("zones", "i2", 2),  # by side, the units whose zone reaches the hex
    ("lag", "i2"),  # how much further off it counts, as a goal hex worth less than the best
    ("side", "i1"),
    ("control", "i1"),
    ("armor", "?"),
]


def empty(stacks: Records) -> None:
    stacks["first"] = stacks["side"] = NOBODY
    stacks["formations"] = ANY_FORMATION


@rule
def has_room(stack: Record, formations: int, size: int, limit: int) -> bool:
    """Whether units that share these formations may join their friends in a hex."""
    return bool((stack.stacking + size <= limit) & (stack.formations & formations != 0))


@rule
def holds_enemy(stack: Record, side: int) -> bool:
    return bool(stack.side == 1 - side)


@rule
def in_enemy_zone(stack: Record, side: int) -> bool:
    return bool(stack.zones[np.uint8(1 - side)] > 0)


@rule
def units_in(stacks: Records, units: Records, here: int, into: Array) -> int:
    """List the units of a hex, from the top, and count them."""
    u, count = stacks[here].first, 0
    while u != NOBODY:
        into[count], count, u = u, count + 1, units[u].next
    return count


@rule
def put(neighbours: Array, stacks: Records, units: Records, u: int, here: int) -> None:
    """Set a unit that is in no hex on top of a stack."""
    unit, stack = units[u], stacks[here]
    unit.hex, unit.next, stack.first = here, stack.first, u
    recount(stack, units)
    _cast_zone(neighbours, stacks, unit, 1)


@rule
def lift(neighbours: Array, stacks: Records, units: Records, u: int) -> None:
    """Take a unit out of its hex."""
    unit = units[u]
    stack = stacks[unit.hex]
    if stack.first == u:
        stack.first = unit.next
    else:
        above = stack.first
        while units[above].next != u:
            above = units[above].next
        units[above].next = unit.next
    recount(stack, units)
    _cast_zone(neighbours, stacks, unit, -1)
    unit.hex = OFF_MAP


@rule
def _cast_zone(neighbours: Array, stacks: Records, unit: Record, change: int) -> None:
    if unit.exerts_zone:
        for side in range(SIDES):
            there = neighbours[unit.hex, side]
            if there != OFF_MAP:
                stacks[there].zones[unit.side] += change


@rule
def recount(stack: Record, units: Records) -> None:
    """Sum up its units again."""
    stack.side, stack.formations, stack.armor = NOBODY, ANY_FORMATION, False
    stack.units = stack.stacking = stack.attack = stack.defense = 0
    stack.value = stack.least_value = 0.0
    u = stack.first
    while u != NOBODY:
        unit = units[u]
        stack.least_value = unit.value if stack.units == 0 else min(stack.least_value, unit.value)
        stack.side = unit.side
        stack.formations &= unit.formations
        stack.armor |= unit.armor > 0
        stack.units += 1
        stack.stacking += unit.stacking
        stack.attack += unit.attack
        stack.defense += unit.defense
        stack.value += unit.value
        u = unit.next
