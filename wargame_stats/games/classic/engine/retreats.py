"""Retreats and advances after combat."""

import math

from wargame_stats.board.grid import OFF_MAP, SIDES, hexes_apart
from wargame_stats.board.reach import CLOSED, FAR, begin, include, trace
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.engine.pieces import has_place, lose_steps, pick_up, set_down
from wargame_stats.games.classic.state import MAX_STEPS, NONE, Choice, State
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.moves import step_worth

_STEP_LOST = 1000.0


@rule
def zone_hinders(state: State, stack: Record, side: int) -> bool:
    """A retreat into this hex."""
    settings = state.rules.settings
    negated = settings.friends_negate and stack.side == side
    return bool(settings.retreat != Choice.FREE and in_enemy_zone(stack, side) and not negated)


@rule
def _find_ways_back(state: State, unit: Record, hexes: int) -> None:
    """Each hex is further from where it stands, and awaits no battle. A node's `spent` is the zones on the way."""
    field, reach, origin = state.field, state.field.reach, state.field.ground[unit.hex]
    begin(reach)
    include(reach, unit.hex, 0, OFF_MAP + 0)
    i = 0
    while i < reach.progress.reached:
        here, i = reach.reached[i], i + 1
        gone = hexes_apart(field.ground[here], origin)
        for way in range(SIDES if gone < hexes else 0):
            there = field.neighbours[here, way]
            if (
                state.rules.costs[unit.mobility, here, way] == CLOSED
                or hexes_apart(field.ground[there], origin) <= gone
            ):
                continue
            stack = field.stacks[there]
            hindered = zone_hinders(state, stack, unit.side + 0)
            if (
                holds_enemy(stack, unit.side)
                or stack.battle != NONE
                or (hindered and state.rules.settings.retreat == Choice.BLOCKED)
            ):
                continue
            zones = min(reach.nodes[here].spent + hindered, FAR - 1)
            include(reach, there, zones, here)
            if zones < reach.nodes[there].spent:
                reach.nodes[there].spent, reach.nodes[there].came_from = zones, here


@rule
def retreat(state: State, mind: Mind, u: int, hexes: int) -> None:
    """It must go the whole way, and end within the stacking limit. A unit that cannot move cannot retreat."""
    field, unit = state.field, state.field.units[u]
    _find_ways_back(state, unit, hexes if unit.move else 0)
    best, end = -math.inf, OFF_MAP
    for here in field.reach.reached[: field.reach.progress.reached]:
        if hexes_apart(field.ground[here], field.ground[unit.hex]) == hexes and has_place(state, unit, here):
            worth = step_worth(field, mind, unit, here) - _STEP_LOST * field.reach.nodes[here].spent
            if worth > best:
                best, end = worth, here
    if end == OFF_MAP:
        fate = state.rules.settings.no_retreat
        if fate != Choice.STAYS:
            lose_steps(state, u, MAX_STEPS if fate == Choice.ELIMINATED else 1, unit.hex)
        return
    pick_up(state, u)
    for i in range(trace(field.reach, end, state.path) - 2, -1, -1):
        here = state.path[i]
        note(state.log, Event.RETREAT, mind.side, u, here, NONE + 0, 0)
        take_control(state.field.stacks, state.log, mind.side, here)
        if zone_hinders(state, field.stacks[here], mind.side):
            lose_steps(state, u, 1, here)
            if not is_on_map(unit):
                return
    set_down(state, u, end)


@rule
def advance(state: State, mind: Mind, attackers: int, target: int) -> None:
    """The keenest of `Field.force` that have yet to advance go into an emptied hex."""
    field, rule_of_advance = state.field, state.rules.settings.advance
    while rule_of_advance != Choice.NO_ADVANCE:
        must = rule_of_advance == Choice.COMPULSORY and field.stacks[target].units == 0
        best, chosen = -math.inf if must else 0.0, NONE
        for u in field.force[:attackers]:
            unit = field.units[u]
            if is_on_map(unit) and unit.battle != NONE and unit.move and has_place(state, unit, target):
                worth = step_worth(field, mind, unit, target)
                if worth > best:
                    best, chosen = worth, u
        if chosen == NONE:
            return
        note(state.log, Event.ADVANCE, mind.side, chosen, target, 0, 0)
        set_down(state, chosen, target)
        field.units[chosen].battle, mind.outlook[target].capture_worth = NONE, 0.0
