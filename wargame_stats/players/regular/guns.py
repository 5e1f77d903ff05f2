"""Where guns stand: in range of the enemy, behind friends, and out of its reach."""

import math

from wargame_stats.board.grid import OFF_MAP, hexes_apart
from wargame_stats.board.stacks import NOBODY
from wargame_stats.chance.streams import uniform
from wargame_stats.engine.position import may_stand
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.field import NO_AIM, Field, Mind
from wargame_stats.players.regular.moves import INERTIA


@rule
def choose_gun_hex(field: Field, mind: Mind, unit: Record, origin: int, price: float) -> int:
    """As `choose_hex`, for a unit that has a `range`."""
    best, chosen = -math.inf, OFF_MAP
    for i in range(field.reach.progress.reached):
        here = field.reach.reached[i]
        limit = field.clock.limits[mind.side]
        if mind.outlook[here].shut or not may_stand(field.ground[here], field.stacks[here], unit, limit):
            continue
        worth = uniform(mind.rng) if mind.plan.random else _gun_worth(field, mind, unit, here)
        if here == origin and not mind.plan.random:
            worth += INERTIA + price
        if worth > best:
            best, chosen = worth, here
    return chosen


@rule
def _gun_worth(field: Field, mind: Mind, unit: Record, here: int) -> float:
    view, plan = mind.outlook[here], mind.plan
    worth = -plan.shelter * 0.2 * (field.stacks[here].first != NOBODY)
    if plan.aim != NO_AIM:
        worth -= plan.advance * view.way
    if view.source == OFF_MAP:
        return float(worth)
    apart = hexes_apart(field.ground[here], field.ground[view.source])
    worth -= plan.shelter * (0.5 * view.exposure + 2.0 / (apart * apart + 1.0))
    if plan.aim != NO_AIM:
        return float(worth + plan.fire * (apart <= unit.range))
    # The enemy will come on, and should meet the line before the guns.
    behind = field.distances[0, view.source] - field.distances[0, here]
    out_of_range = max(apart - unit.range, 0)
    return float(worth + plan.fire * (0.5 * behind / (view.near + 1.0) - 0.1 * out_of_range + (out_of_range == 0)))
