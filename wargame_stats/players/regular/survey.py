"""A side's look at the map before it moves: what each hex is worth, and what could strike it."""

import math

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import CLOSED, begin_with, seed, spread
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.engine.position import LAND, MP, has_bit, is_due, is_on_map, stands_for_stack
from wargame_stats.jit.rules import Array, Record, Records, inlined_rule, rule
from wargame_stats.players.regular.field import NO_AIM, Field, Mind
from wargame_stats.players.regular.routes import find_enemy, find_way
from wargame_stats.players.regular.threats import weigh_threats

STRIKE_DISTANCE = 6.0
"""In movement points: how far off a unit can be and still join an attack after its move."""
REAR = 24.0
"""Further than this from the enemy, it cannot tell from which sides a hex would be attacked."""
NOTICED = 0.01
"""A post worth less is none."""


@rule
def survey(field: Field, mind: Mind) -> None:
    if mind.plan.random:
        return
    for view in mind.outlook:
        view.keep = view.duty = view.need = view.posted = view.posted_value = view.massed = view.gap = 0.0
        view.open = 1.0
    for view in mind.outlook:  # apart, so that the loop above can go by vectors
        view.in_contact = view.on_call = False
    find_enemy(field, mind)
    if mind.plan.aim != NO_AIM:
        find_way(field, mind)
    count_forces(field, mind)
    typical = typical_stack(field, 1 - mind.side)
    weigh_threats(field, mind, typical)
    _weigh_hexes(field, mind, typical)
    if mind.plan.breach:
        _weigh_openings(field, mind)


@rule
def _weigh_openings(field: Field, mind: Mind) -> None:
    """Fill `opening`: most for the enemy that bars its spearhead, or that is the enemy's own spearhead."""
    front = math.inf
    for unit in field.units:
        if is_on_map(unit) and not unit.flies and (unit.side == mind.side) == (mind.plan.aim != NO_AIM):
            front = min(front, _to_go(field, mind, unit.hex))
    for unit in field.units:
        if is_on_map(unit) and unit.side != mind.side:
            behind = max(_to_go(field, mind, unit.hex) - front, 0.0)
            mind.outlook[unit.hex].opening = mind.plan.breach / (1.0 + behind / STRIKE_DISTANCE)


@rule
def _to_go(field: Field, mind: Mind, here: int) -> float:
    """To its own aim; or, for a side with none, to the enemy's nearest goal."""
    if mind.plan.aim != NO_AIM:
        return float(mind.outlook[here].way)
    nearest = math.inf
    for g in range(len(field.goals)):
        nearest = min(nearest, field.distances[g, here])
    return nearest


@rule
def typical_stack(field: Field, side: int) -> float:
    """The strength of a full stack of a side's average units."""
    strength, count = 0.0, 0
    for unit in field.units:
        if unit.side == side and unit.attack > 0 and not unit.flies:
            strength, count = strength + unit.attack, count + 1
    return float(field.clock.limits[side] * strength / max(count, 1))


@rule
def count_forces(field: Field, mind: Mind) -> None:
    """Fill `threat` and `friends`. Units about to enter count from the entry hex that suits them best."""
    rises, outlook = field.rises, mind.outlook
    friendly, hostile = rises[mind.side], rises[1 - mind.side]
    for here in range(len(friendly)):
        friendly[here] = hostile[here] = 0
    entry, gate = 0, OFF_MAP
    for unit in field.units:
        own = unit.side == mind.side
        if stands_for_stack(unit):
            _add_around(rises[unit.side], field.in_range[unit.hex], field.stacks[unit.hex].attack)
        elif is_due(unit, field.clock.turn + (0 if own else 1)):
            if unit.entry != entry:
                entry, gate = unit.entry, _likely_gate(field, mind, unit.entry, own)
            _add_around(rises[unit.side], field.in_range[gate], unit.attack)
    threat = friends = 0
    for here in range(len(outlook)):
        threat, friends = threat + hostile[here], friends + friendly[here]
        outlook[here].threat, outlook[here].friends = threat, friends


@rule
def _likely_gate(field: Field, mind: Mind, entry: int, own: bool) -> int:
    best, gate = -math.inf, 0
    for here in field.gates:
        if field.ground[here].entries & entry:
            liking = -mind.outlook[here].way if own else -field.distances[0, here] - field.distances[-1, here]
            if liking > best:
                best, gate = liking, here
    return gate


@rule
def _add_around(rises: Array, runs: Array, strength: int) -> None:
    """Only where each row of the area begins and ends. A running sum then fills it."""
    for row in range(len(runs)):
        rises[runs[row, 0]] += strength
        rises[runs[row, 1]] -= strength


@rule
def _weigh_hexes(field: Field, mind: Mind, typical: float) -> None:
    outlook, ground, plan, solidarity = mind.outlook, field.ground, mind.plan, mind.plan.solidarity
    nodes, costs, flank_drm = field.routes.nodes, field.costs[1 - mind.side], field.clock.flank_drm
    for view in outlook:
        view.exposure, view.capture_worth, view.opening = _exposure(view, solidarity), 0.0, 0.0
    for here in field.goal_hexes:
        if ground[here].areas & LAND:
            _weigh_goal_hex(field, mind, here)
    for here in range(len(outlook)):
        view, place = outlook[here], ground[here]
        if (view.exposure == 0) & (view.need == 0) & (view.keep + view.duty == 0):
            continue
        if not place.areas & LAND:
            view.exposure = 0.0
            continue
        view.need *= (1.0 + plan.plug * view.gap) * (1.0 + plan.south * (1.0 - 2.0 * place.northing))
        if view.exposure > 0 or view.need + view.keep + view.duty > NOTICED:
            fronts, halved = _fronts(outlook, view.near, nodes[here].neighbours, costs[here], place.halving)
            _expect_assault(plan, view, place, fronts, halved, typical, flank_drm)


@inlined_rule
def _exposure(view: Record, solidarity: float) -> float:
    outmatched = view.threat / (view.threat + solidarity * view.friends + 1e-3)
    return float(min(max(STRIKE_DISTANCE + 2.0 - view.near, 0.0) / 3.0, 1.0) * outmatched * outmatched)


@rule
def _weigh_goal_hex(field: Field, mind: Mind, here: int) -> None:
    view, plan = mind.outlook[here], mind.plan
    view.keep += plan.objective * field.ground[here].points * (field.clock.turn / field.clock.turns) ** plan.patience
    for g in range(len(field.goals)):
        goal = field.goals[g]
        if goal.is_exit or not has_bit(field.ground[here].goals, g):
            continue
        late = 1.0 + plan.endgame * (field.clock.turn / field.clock.turns) ** 6
        if g == plan.aim:
            view.keep += plan.garrison * late / (1.0 + (view.near / STRIKE_DISTANCE) ** 2)
        if (g == plan.aim or goal.side != mind.side) and field.stacks[here].control != mind.side:
            view.capture_worth += plan.capture * late


@inlined_rule
def _fronts(outlook: Records, near: float, around: Array, costs: Array, halving: int) -> tuple[int, int]:
    """The sides of a hex that face the enemy, and those of them that halve an attack."""
    fronts = halved = 0
    if near < REAR:
        for way in range(SIDES):  # with no branch to mispredict
            faces = (costs[way] != CLOSED) & (outlook[np.uint16(around[way])].near <= near)
            fronts, halved = fronts + faces, halved + (faces & has_bit(halving, way))
    return fronts, halved


@inlined_rule
def _expect_assault(
    plan: Record, view: Record, ground: Record, fronts: int, halved: int, typical: float, flank_drm: int
) -> None:
    """A full enemy stack in each of the nearer hexes, halved across a river, as far as the enemy has them."""
    share = (fronts - 0.5 * halved) / fronts if halved else 1.0
    view.need *= 1.0 - plan.cover * ground.drm + plan.river * (1.0 - share) * 2.0
    strength = typical * min(max(fronts, 2), 3)
    if view.exposure > 0:
        strength = min(strength, view.threat * 0.7)
    view.assault = strength * share
    flanks = min(max(fronts, 1), 1 + int(strength / (typical + 1.0)))
    view.assault_drm = ground.drm + (flanks - 1) * flank_drm + 1 - plan.support_hope


@rule
def find_posts(field: Field, mind: Mind) -> None:
    """Fill `pull` from the posts that are still open, so that a unit far from any knows which way to march."""
    plan, outlook, routes = mind.plan, mind.outlook, field.routes
    if plan.random or plan.pull == 0:
        return
    best, stacks, side = NOTICED, field.stacks, mind.side
    for here in range(len(outlook)):
        view = outlook[here]
        vacant = (view.posted == 0) & (not holds_enemy(stacks[here], side))
        view.pull = view.need * view.open + view.keep if vacant else 0.0
        best = max(best, view.pull)
    begin_with(routes, field.costs_back[mind.side])
    scale, nodes = plan.pull_range * MP, routes.nodes
    for here in range(len(outlook)):
        stack = stacks[here]
        if stack.zones[np.uint8(1 - side)]:
            nodes[here].toll = 4 * MP if stack.side == NOBODY or stack.side == side else 20 * MP
        if outlook[here].pull > 0.1 * best:
            seed(routes, here, int(scale * math.log(best / outlook[here].pull)))
    spread(routes, field.stacks, int(10 * scale))
    most = plan.pull * plan.presence * best
    for here in range(len(outlook)):
        # Close to exp(-x) near a post, and never quite flat far from one.
        x = nodes[here].spent / scale
        outlook[here].pull = most / (1.0 + x + 0.5 * x * x)
