"""A side's look at the map before it moves: what each hex is worth, and what could strike it."""

import math

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import CLOSED, begin, seed, spread
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.chance.rules import rule
from wargame_stats.play.field import LAND, MP, NO_AIM, Field, Mind, has_bit, is_due, is_on_map
from wargame_stats.play.tactics.routes import find_enemy, find_way, lay_routes
from wargame_stats.play.tactics.threats import weigh_threats

STRIKE_RANGE = 5
"""In hexes: how far off a unit can be and still join an attack after its move."""
STRIKE_DISTANCE = 6.0
"""The same in movement points."""
REAR = 24.0
"""Further than this from the enemy, it cannot tell from which sides a hex would be attacked."""
NOTICED = 0.01
"""A post worth less is none."""


@rule
def survey(field: Field, mind: Mind) -> None:
    if mind.plan.random:
        return
    for view in mind.outlook:
        view.keep = view.duty = view.need = view.posted = view.posted_value = view.massed = view.leak = 0.0
        view.open, view.in_contact, view.on_call = 1.0, False, False
    find_enemy(field, mind)
    if mind.plan.aim != NO_AIM:
        find_way(field, mind)
    count_forces(field, mind)
    typical = typical_stack(field, 1 - mind.side)
    weigh_threats(field, mind, typical)
    for here in range(len(field.ground)):
        if field.ground[here].areas & LAND:
            _weigh_hex(field, mind, here, typical)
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
    for view in mind.outlook:
        view.threat = view.friends = 0.0
    entry, gate = 0, OFF_MAP
    for unit in field.units:
        own = unit.side == mind.side
        if is_on_map(unit):
            if unit.next == NOBODY:
                _add_around(field, mind, unit.hex, field.stacks[unit.hex].attack, own)
        elif is_due(unit, field.clock.turn + (0 if own else 1)):
            if unit.entry != entry:
                entry, gate = unit.entry, _likely_gate(field, mind, unit.entry, own)
            _add_around(field, mind, gate, unit.attack, own)
    threat = friends = np.float32(0)
    for view in mind.outlook:
        threat, friends = threat + view.threat, friends + view.friends
        view.threat, view.friends = threat, friends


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
def _add_around(field: Field, mind: Mind, centre: int, strength: int, own: bool) -> None:
    """Only where each row of the area begins and ends. A running sum then fills it."""
    ground, outlook = field.ground, mind.outlook
    columns = len(ground) // (ground[-1].row - ground[0].row + 1)
    row, column = divmod(centre, columns)
    for north in range(max(-STRIKE_RANGE, -row), min(STRIKE_RANGE + 1, len(ground) // columns - row)):
        start = (row + north) * columns
        skew = ground[centre].axial - ground[start + column].axial
        west = column + skew + max(-STRIKE_RANGE, -STRIKE_RANGE - north)
        east = column + skew + min(STRIKE_RANGE, STRIKE_RANGE - north)
        first, beyond = start + max(west, 0), start + min(east + 1, columns)
        for here, change in ((first, strength + 0), (beyond, -strength)):
            if here < len(outlook):
                outlook[here].friends += change * own
                outlook[here].threat += change * (not own)


@rule
def _weigh_hex(field: Field, mind: Mind, here: int, typical: float) -> None:
    view, ground = mind.outlook[here], field.ground[here]
    view.exposure = view.loot = view.opening = 0.0
    if view.near < STRIKE_DISTANCE + 2.0:
        outmatched = view.threat / (view.threat + mind.plan.solidarity * view.friends + 1e-3)
        view.exposure = min((STRIKE_DISTANCE + 2.0 - view.near) / 3.0, 1.0) * outmatched * outmatched
    view.need *= (1.0 + mind.plan.plug * view.leak) * (1.0 + mind.plan.south * (1.0 - 2.0 * ground.northing))
    if ground.goals:
        _weigh_goal_hex(field, mind, here)
    if view.exposure > 0 or view.need + view.keep + view.duty > NOTICED:
        _expect_assault(field, mind, here, typical)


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
            view.loot += plan.capture * late


@rule
def _expect_assault(field: Field, mind: Mind, here: int, typical: float) -> None:
    """A full enemy stack in each of the nearer hexes, halved across a river, as far as the enemy has them."""
    view, ground, fronts, halved = mind.outlook[here], field.ground[here], 0, 0
    if view.near < REAR:
        around, costs, outlook = field.routes.nodes[here].neighbours, field.costs[1 - mind.side, here], mind.outlook
        for way in range(SIDES):  # with no branch to mispredict
            faces = (costs[way] != CLOSED) & (outlook[np.uint32(around[way])].near <= view.near)
            fronts, halved = fronts + faces, halved + (faces & has_bit(ground.halving, way))
    share = (fronts - 0.5 * halved) / fronts if halved else 1.0
    view.need *= 1.0 - mind.plan.cover * ground.drm + mind.plan.river * (1.0 - share) * 2.0
    strength = typical * min(max(fronts, 2), 3)
    if view.exposure > 0:
        strength = min(strength, view.threat * 0.7)
    view.assault = strength * share
    flanks = min(max(fronts, 1), 1 + int(strength / (typical + 1.0)))
    view.assault_drm = ground.drm + (flanks - 1) * field.clock.flank_drm + 1 - mind.plan.support_hope


@rule
def find_posts(field: Field, mind: Mind) -> None:
    """Fill `pull` from the posts that are still open, so that a unit far from any knows which way to march."""
    plan, outlook, routes = mind.plan, mind.outlook, field.routes
    if plan.random or plan.pull == 0:
        return
    best = NOTICED
    for here in range(len(outlook)):
        view = outlook[here]
        vacant = view.posted == 0 and not holds_enemy(field.stacks[here], mind.side)
        view.pull = view.need * view.open + view.keep if vacant else 0.0
        best = max(best, view.pull)
    lay_routes(field, field.costs_back[mind.side])
    begin(routes)
    scale, nodes, stacks, side = plan.pull_range * MP, routes.nodes, field.stacks, mind.side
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
