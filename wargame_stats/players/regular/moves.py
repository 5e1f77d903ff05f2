"""Where to stand."""

import math
from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.position import MP, has_bit, may_stand
from wargame_stats.jit.rules import Record, Records, inlined_rule, rule
from wargame_stats.players.regular.field import NO_AIM, Field, Mind
from wargame_stats.players.regular.prospects import clearing_chance, prospect
from wargame_stats.players.regular.survey import NOTICED

INERTIA = 0.01
"""What a unit must gain to leave its hex."""


@rule
def caution(clock: Record, plan: Record) -> float:
    """The cost of a side's own losses, which falls as its time runs out."""
    return float(plan.caution * (1.0 - plan.urgency * clock.turn / clock.turns))


@inlined_rule
def post_worth(
    prospects: Records,
    plan: Record,
    fear: float,
    view: Record,
    terrain_type: int,
    unit: Record,
    beside: float,
    value: float,
) -> tuple[float, float]:
    """What a unit adds to the holding of a hex, and to the losses expected there, `beside` so much defense."""
    post = view.need * view.open + view.keep + view.duty
    if post < NOTICED and view.exposure == 0:
        return 0.0, 0.0
    enemy, assault, drm = 1 - unit.side, int(view.assault), round(view.assault_drm)
    after = prospect(prospects, enemy, terrain_type, False, assault, int(beside) + unit.defense, drm)
    holds = 1.0 - clearing_chance(after, beside == 0)
    loss = _expected_loss(after, unit.value, value + unit.value)
    if beside == 0:
        holds += plan.presence
    else:
        before = prospect(prospects, enemy, terrain_type, False, assault, int(beside), drm)
        holds -= 1.0 - clearing_chance(before, value < 1.5 * unit.value)
        loss -= _expected_loss(before, min(value, unit.value), value)
        holds = plan.stacking * (holds + 0.1)
    return post * holds, fear * view.exposure * loss


@rule
def _expected_loss(odds: Record, one: float, whole: float) -> float:
    """A fight that costs the enemy a unit as well is less to be feared."""
    return float(odds.defender_one * one + odds.defender_all * whole - 0.7 * odds.attacker_one)


@rule
def _strength_across(unit: Record, ground: Record, way: int) -> float:
    return float(unit.attack * (0.5 if has_bit(ground.halving, way) else 1.0))


@rule
def _joining_worth(plan: Record, target: Record, strength: float) -> float:
    """A unit's share in the prize of an attack."""
    if target.prize <= 0:
        return 0.0
    wanted = max(target.needed - target.massed, 0.0)
    share = min(strength, wanted) + 0.15 * max(strength - wanted, 0.0) * target.needed / (target.massed + target.needed)
    progress = min(target.massed / target.needed, 1.0)
    return float(plan.aggression * target.prize * share / target.needed * (1.0 + plan.focus * progress))


@rule
def _closing_worth(field: Field, mind: Mind, target: int, way: int) -> float:
    """Of a new side to an attack that friends have begun: more for each that stands across the target from it."""
    view = mind.outlook[target]
    if view.prize <= 0 or view.massed == 0:
        return 0.0
    across = 1
    for turn in (way + SIDES - 1, way, way + 1):
        there = field.neighbours[target, turn % SIDES]
        across += there != OFF_MAP and mind.outlook[there].posted > 0
    return float(0.5 * mind.plan.encircle * view.prize * across)


@rule
def _best_joining(field: Field, mind: Mind, unit: Record, here: int) -> float:
    """The most that a unit in a hex could add to an attack on a neighbour."""
    outlook, around, best = mind.outlook, field.reach.nodes[here].neighbours, 0.0
    for way in range(SIDES):
        there = around[way] + 0
        if outlook[there].prize > 0 and there != here and field.ground[there].areas & unit.areas:
            joining = _joining_worth(mind.plan, outlook[there], _strength_across(unit, field.ground[here], way))
            opens_a_side = mind.plan.encircle and outlook[here].posted == 0
            best = max(best, joining + (_closing_worth(field, mind, there, way) if opens_a_side else 0.0))
    return best


class _Temper(NamedTuple):
    """What a unit's choice of hex takes from the plan and the turn."""

    caution: float
    fear: float
    advance: float


@inlined_rule
def _less_risk(worth: float, view: Record, unit: Record, temper: _Temper) -> float:
    """A flier may be lost on its way to a hex."""
    return float(worth * (1.0 - view.risk) - view.risk * unit.value * temper.caution) if unit.flies else worth


@inlined_rule
def _gain(view: Record, temper: _Temper) -> float:
    return float(view.path_worth - temper.advance * view.way - view.penalty)


@rule
def _find_ceilings(field: Field, mind: Mind, unit: Record, temper: _Temper) -> None:
    """Fill `path_worth`, and `Field.ceilings` with about the most that each hex in reach is worth, attacks aside."""
    nodes, reached, ceilings, outlook = field.reach.nodes, field.reach.reached, field.ceilings, mind.outlook
    sturdiest = max(1.0 + mind.plan.presence, 1.1 * mind.plan.stacking)  # the most that `post_worth` makes of a post
    flies, marches = unit.flies, unit.allowance != 0
    for i in range(field.reach.progress.reached):
        here = np.uint32(reached[i])
        view, before = outlook[here], nodes[here].came_from
        view.path_worth = (
            view.capture_worth
            if before == OFF_MAP or flies
            else view.capture_worth + outlook[np.uint32(before)].path_worth
        )
        post = max((view.need * view.open + view.keep + view.duty) * sturdiest, view.pull if marches else 0.0)
        ceilings[i] = post + _gain(view, temper) + INERTIA + temper.fear * view.exposure


@rule
def _any_hex(field: Field, mind: Mind, unit: Record) -> tuple[int, float]:
    best, chosen, seen, limit = -math.inf, OFF_MAP, 0, field.clock.limits[mind.side]
    for here in field.reach.reached[: field.reach.progress.reached]:
        has_place = here == unit.hex or may_stand(field.ground[here], field.stacks[here], unit, limit)
        if has_place and not mind.outlook[here].shut:
            seen += 1
            if pick(mind.rng, seen) == 0:
                best, chosen = 0.0, here
    return chosen, best


@rule
def choose_hex(field: Field, mind: Mind, unit: Record, origin: int, price: float) -> tuple[int, float]:
    """The best hex of `field.reach`, or `OFF_MAP`, for a unit that starts from `origin`; and its worth.

    The `price` is what it costs to move at all.
    """
    plan, outlook, reached, ceilings = mind.plan, mind.outlook, field.reach.reached, field.ceilings
    if plan.random:
        return _any_hex(field, mind, unit)
    advance = 0.0 if plan.aim == NO_AIM or unit.flies else plan.advance * unit.value**plan.precedence
    temper = _Temper(caution(field.clock, plan), plan.wariness * caution(field.clock, plan), advance)
    _find_ceilings(field, mind, unit, temper)
    best, chosen, flies, attacks = -math.inf, OFF_MAP, unit.flies, unit.attack > 0
    limit = field.clock.limits[mind.side]
    for i in range(field.reach.progress.reached):
        here = np.uint32(reached[i])
        view, in_contact = outlook[here], attacks & outlook[here].in_contact
        if not (flies | in_contact | (ceilings[i] > best)):
            continue
        ground = field.ground[here]
        if view.shut or not (here == unit.hex or may_stand(ground, field.stacks[here], unit, limit)):
            continue
        joining = _best_joining(field, mind, unit, reached[i]) if in_contact else 0.0
        if _less_risk(ceilings[i] + joining, view, unit, temper) <= best and view.posted == 0:
            continue  # beside a friend the ceiling is not certain
        post, danger = post_worth(
            field.prospects, plan, temper.fear, view, ground.terrain_type, unit, view.posted, view.posted_value
        )
        worth = max(post, view.pull if unit.allowance else 0.0) + _gain(view, temper) - danger + joining
        worth = _less_risk(worth, view, unit, temper) + (INERTIA + price if here == origin else 0.0)
        if worth > best:
            best, chosen = worth, reached[i]
    return chosen, best


@rule
def is_on_call(mind: Mind, origin: int) -> bool:
    """Whether a unit must look at every hex that it could reach, since one may have to be held at all costs."""
    return bool(origin != OFF_MAP and mind.outlook[origin].on_call)


@rule
def leeway_for(field: Field, mind: Mind, unit: Record, origin: int) -> int:
    """How much of a long move a unit would waste. It saves searching in directions that it will not take."""
    if mind.plan.random or (unit.flies and mind.plan.aim != NO_AIM and field.goals[mind.plan.aim].is_exit):
        return 0
    return 0 if is_on_call(mind, origin) else 20 * MP if unit.flies else 6 * MP


@rule
def wants_only_to_march(mind: Mind, unit: Record, origin: int) -> bool:
    """Whether an attacker is so far from the enemy that it need look only at the faster way to march."""
    if mind.plan.random or mind.plan.aim == NO_AIM or origin == OFF_MAP:
        return False
    return bool(mind.outlook[origin].near > 10 and mind.outlook[origin].way > 2 * unit.allowance / MP)


@rule
def wants_to_go_further(field: Field, mind: Mind, origin: int, chosen: int, worth: float) -> bool:
    """Whether a unit that could reach `chosen` should look at a faster way to march, one that shuns the enemy."""
    if mind.plan.random:
        return pick(mind.rng, 2) == 0
    if chosen == OFF_MAP or is_on_call(mind, origin):
        return True
    if in_enemy_zone(field.stacks[chosen], mind.side):
        return False
    return bool(mind.plan.aim != NO_AIM or worth <= mind.outlook[chosen].pull + 0.5 * INERTIA)


@rule
def wants_to_exit(mind: Mind, goal: int, risk: float) -> bool:
    return pick(mind.rng, 2) == 0 if mind.plan.random else bool(mind.plan.aim == goal and risk < mind.plan.daring)


@rule
def take_post(field: Field, mind: Mind, unit: Record) -> None:
    """Note that a unit will stay where it is: it covers its neighbours, and counts toward one attack."""
    here, outlook, plan = unit.hex, mind.outlook, mind.plan
    view = outlook[here]
    first = view.posted == 0
    view.posted += unit.defense
    view.posted_value += unit.value
    view.capture_worth = 0.0
    best, target, brings = 0.0, OFF_MAP, 0.0
    for way in range(SIDES):
        there = field.neighbours[here, way]
        if there == OFF_MAP:
            continue
        if first and unit.exerts_zone:
            outlook[there].open *= plan.spacing
            for turn in (way, (way + 1) % SIDES):  # the ring beyond
                if field.neighbours[there, turn] != OFF_MAP:
                    outlook[field.neighbours[there, turn]].open *= plan.wider_spacing
        if holds_enemy(field.stacks[there], mind.side):
            strength = _strength_across(unit, field.ground[here], way)
            worth = _joining_worth(plan, outlook[there], strength)
            if worth > best:
                best, target, brings = worth, there, strength
    if target != OFF_MAP:
        outlook[target].massed += brings


@rule
def step_worth(field: Field, mind: Mind, unit: Record, there: int) -> float:
    """What a unit gains by going to the next hex outside its move: an advance, a probe or a retreat."""
    if mind.plan.random:
        return uniform(mind.rng) - 0.5
    gain = _stand_worth(field, mind, unit, there) - _stand_worth(field, mind, unit, unit.hex)
    return float(gain + mind.outlook[there].capture_worth)


@rule
def _stand_worth(field: Field, mind: Mind, unit: Record, here: int) -> float:
    view, stack, plan = mind.outlook[here], field.stacks[here], mind.plan
    beside, value = float(stack.defense), float(stack.value)
    if here == unit.hex:
        beside, value = beside - unit.defense, value - unit.value
    fear = plan.wariness * caution(field.clock, plan)
    post, danger = post_worth(field.prospects, plan, fear, view, field.ground[here].terrain_type, unit, beside, value)
    return float(post - danger - view.penalty - (0.0 if plan.aim == NO_AIM else plan.advance * view.way))
