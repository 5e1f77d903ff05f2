"""The order in which a side's units move. Call `line_up`, and then `next_to_move` until it gives `NOBODY`."""

import math

from wargame_stats.board.stacks import NOBODY
from wargame_stats.chance.streams import uniform
from wargame_stats.engine.position import is_due, is_on_map
from wargame_stats.jit.rules import Record, Records, rule
from wargame_stats.players.regular.field import NO_AIM, Field, Mind

ENTERING, BY_MOBILITY = 1e4, 1e5
"""Units on the map go before those that enter it, and those of one mobility go together."""


@rule
def line_up(field: Field, mind: Mind) -> None:
    """The front moves first, so that those behind find room and know where they are needed."""
    heap = field.line_up
    for u in range(len(heap)):
        unit, place = field.units[u], math.inf
        if _is_to_move(field, mind, unit):
            place = ENTERING
            if is_on_map(unit):
                place = mind.outlook[unit.hex].near if mind.plan.aim == NO_AIM else mind.outlook[unit.hex].way
        heap[u].place, heap[u].unit = place + BY_MOBILITY * unit.mobility, u
    for i in range(len(heap) // 2 - 1, -1, -1):
        _sink(heap, i)


@rule
def next_to_move(field: Field, mind: Mind) -> int:
    if mind.plan.random:
        return _draw_lots(field, mind)
    first = field.line_up[0]
    if first.place == math.inf:
        return NOBODY
    u, first.place = first.unit, math.inf
    _sink(field.line_up, 0)
    return int(u)


@rule
def _is_to_move(field: Field, mind: Mind, unit: Record) -> bool:
    return bool(not unit.done and unit.side == mind.side and (is_on_map(unit) or is_due(unit, field.clock.turn)))


@rule
def _draw_lots(field: Field, mind: Mind) -> int:
    best, first = math.inf, NOBODY
    for u in range(len(field.units)):
        if _is_to_move(field, mind, field.units[u]):
            place = uniform(mind.rng) + BY_MOBILITY * field.units[u].mobility
            if place < best:
                best, first = place, u
    return first


@rule
def _sink(heap: Records, i: int) -> None:
    """Move an entry down to where it belongs."""
    while 2 * i + 1 < len(heap):
        left, right = 2 * i + 1, min(2 * i + 2, len(heap) - 1)
        child = left + _goes_before(heap[right], heap[left])
        upper, lower = heap[i], heap[child]
        if not _goes_before(lower, upper):
            return
        upper.place, upper.unit, lower.place, lower.unit = lower.place, lower.unit, upper.place, upper.unit
        i = child


@rule
def _goes_before(one: Record, other: Record) -> bool:
    return bool((one.place < other.place) | ((one.place == other.place) & (one.unit < other.unit)))
