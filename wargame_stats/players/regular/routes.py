"""How far each hex is from a goal, and from the enemy."""

import numpy as np

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.reach import CLOSED, FAR, begin_with, seed, spread
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.engine.position import MP, has_bit, is_due, is_on_map, stands_for_stack
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import Field, Mind

HELD_ALREADY = 8 * MP
"""A goal hex in hand counts as this much further off than one still to take."""
HORIZON = 60 * MP
QUEUE = 8.0
"""In movement points: a friend this near the enemy may be held up."""
IN_A_ZONE = 4 * MP
"""The detour that the enemy is expected to make to avoid a zone."""


@rule
def _search_from_goal(field: Field, g: int) -> None:
    goal, routes = field.goals[g], field.routes
    for here in field.goal_hexes:
        if has_bit(field.ground[here].goals, g):
            held = not goal.is_exit and field.stacks[here].control == goal.side
            seed(routes, here, routes.nodes[here].toll + field.stacks[here].lag + (HELD_ALREADY if held else 0))
    spread(routes, field.stacks, FAR)


@rule
def find_way(field: Field, mind: Mind) -> None:
    """Fill `way`: how far each hex is from the aim, when enemy stacks, zones and queues are worth a detour."""
    begin_with(field.routes, field.costs_back[mind.side])
    nodes, stacks, ground, outlook = field.routes.nodes, field.stacks, field.ground, mind.outlook
    plan, side, south = mind.plan, mind.side, mind.plan.south
    for here in range(len(nodes)):
        stack = stacks[here]
        toll = plan.zone_toll if in_enemy_zone(stack, side) else 0.0
        if in_enemy_zone(stack, side) and has_bit(ground[here].goals, plan.aim):
            toll += plan.guard_toll
        if holds_enemy(stack, side):
            toll += plan.stack_toll * stack.defense * (1 - 0.3 * ground[here].drm)
        elif stack.side == side and outlook[here].near < QUEUE:
            toll += plan.crowd_toll
        if south:
            toll += 2.0 * south * (ground[here].northing - (south < 0))
        nodes[here].toll = min(max(int(toll * MP + 0.5), 0), CLOSED)
    _search_from_goal(field, plan.aim)
    for here in range(len(nodes)):
        # A unit beside an enemy stack has yet to pay for it, and one that takes the hex has paid.
        outlook[here].way = (nodes[here].spent - nodes[here].toll) / MP


@rule
def find_gaps(field: Field, mind: Mind, g: int, belief: float) -> None:
    """Fill `gap` along each enemy stack's easiest way to a goal. A way counts less for each zone that it meets."""
    begin_with(field.routes, field.costs_back[1 - mind.side])
    nodes = field.routes.nodes
    for unit in field.units:
        if unit.side == mind.side and is_on_map(unit):
            nodes[unit.hex].toll = 3 * IN_A_ZONE
            for there in nodes[unit.hex].neighbours:
                nodes[there].toll = max(nodes[there].toll, IN_A_ZONE * unit.exerts_zone)
    _search_from_goal(field, g)
    for unit in field.units:
        if unit.side != mind.side and stands_for_stack(unit) and nodes[unit.hex].spent < FAR:
            here, zones = nodes[unit.hex].came_from, 0
            while here != OFF_MAP:
                here, zones = nodes[here].came_from, zones + nodes[here].toll // IN_A_ZONE
            here = nodes[unit.hex].came_from
            while here != OFF_MAP:
                mind.outlook[here].gap = max(mind.outlook[here].gap, belief / (1.0 + 0.5 * zones))
                here = nodes[here].came_from


@rule
def due_entries(field: Field, side: int, turn: int) -> int:
    """The bits of the entries that have units due."""
    entries = 0
    for unit in field.units:
        if unit.side == side and is_due(unit, turn):
            entries |= unit.entry
    return entries


@rule
def find_enemy(field: Field, mind: Mind) -> None:
    """Fill `near` and `source`, counting the edges over which the enemy is about to enter."""
    begin_with(field.routes, field.costs[1 - mind.side])
    routes, outlook = field.routes, mind.outlook
    entries = due_entries(field, 1 - mind.side, field.clock.turn + 1)
    for unit in field.units:
        if unit.side != mind.side and is_on_map(unit) and not unit.flies:
            seed(routes, unit.hex, 0)
    for here in range(len(outlook)):
        outlook[here].near, outlook[here].source = HORIZON / MP, OFF_MAP
    for here in field.gates:
        if field.ground[here].entries & entries:
            seed(routes, here, MP)
    spread(routes, field.stacks, HORIZON if mind.plan.block else HORIZON // 5)
    nodes = routes.nodes
    for here in routes.reached[: routes.progress.reached]:
        node, view = nodes[np.uint32(here)], outlook[np.uint32(here)]
        view.near = node.spent / MP
        view.source = here if node.came_from == OFF_MAP else outlook[np.uint32(node.came_from)].source


@rule
def measure_goals(field: Field) -> None:
    """Fill `Field.distances` and each goal's `start`, over the empty map. Done once, before the set-up."""
    for g in range(len(field.goals)):
        goal = field.goals[g]
        begin_with(field.routes, field.costs_back[goal.side])
        _search_from_goal(field, g)
        entries, goal.start = due_entries(field, goal.side + 0, field.clock.turns), FAR
        for here in range(len(field.ground)):
            field.distances[g, here] = field.routes.nodes[here].spent / MP
            if field.ground[here].entries & entries:
                goal.start = min(goal.start, field.distances[g, here])
