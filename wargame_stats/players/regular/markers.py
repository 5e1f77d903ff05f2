"""Where markers that help or hinder would do most good."""

import math

from wargame_stats.board.grid import OFF_MAP, SIDES, hexes_apart
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.chance.streams import uniform
from wargame_stats.engine.position import stands_for_stack
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import NO_AIM, Field, Mind
from wargame_stats.players.regular.survey import count_forces

FADE = 0.75
"""The share of a stack's interest that is left after each marker on it."""


@rule
def rate_stacks(field: Field, mind: Mind, own_share: float) -> None:
    """Fill `interest`: strong enemy stacks in or near a fight, and its own under threat, the front most of all."""
    outlook = mind.outlook
    for view in outlook:
        view.interest, view.marked = 0.0, False
    if mind.plan.random:
        for here in range(len(outlook)):
            if field.stacks[here].units:
                outlook[here].interest = uniform(mind.rng)
        return
    count_forces(field, mind)
    lead, most = 0, outlook[0].friends
    for here in range(len(outlook)):
        if outlook[here].friends > most:
            lead, most = here, outlook[here].friends
    for unit in field.units:
        if stands_for_stack(unit):
            outlook[unit.hex].interest = _interest(field, mind, unit.hex, lead, own_share)
    if mind.plan.aim != NO_AIM:
        _favour_the_front(field, mind)


@rule
def _interest(field: Field, mind: Mind, here: int, lead: int, own_share: float) -> float:
    """The side's strength is greatest around the `lead`."""
    view, stack = mind.outlook[here], field.stacks[here]
    if holds_enemy(stack, mind.side):
        contact = 2.0 if stack.zones[mind.side] else 1.0
        far = hexes_apart(field.ground[here], field.ground[lead]) / 8.0
        return float(stack.value * contact * (0.2 / (1.0 + far * far) + view.friends / (view.friends + 30.0)))
    contact = 2.0 if stack.zones[1 - mind.side] else 1.0
    return float(own_share * stack.value * contact * view.threat / (view.threat + 30.0))


@rule
def _favour_the_front(field: Field, mind: Mind) -> None:
    front, outlook = math.inf, mind.outlook
    for unit in field.units:
        if stands_for_stack(unit) and unit.side != mind.side and outlook[unit.hex].friends > 20:
            front = min(front, outlook[unit.hex].way)
    for unit in field.units:
        if stands_for_stack(unit) and outlook[unit.hex].way > front:
            outlook[unit.hex].interest /= 1.0 + (outlook[unit.hex].way - front) / 15.0


@rule
def interest_around(field: Field, mind: Mind, here: int) -> float:
    """The interest of a hex and the six around it."""
    total = mind.outlook[here].interest
    for way in range(SIDES):
        if field.neighbours[here, way] != OFF_MAP:
            total += mind.outlook[field.neighbours[here, way]].interest
    return float(total)


@rule
def best_patch(field: Field, mind: Mind) -> int:
    """The unmarked hex with the most interest in and around it, or `OFF_MAP`."""
    best, chosen = 0.0, OFF_MAP
    for unit in field.units:
        if unit.hex == OFF_MAP or unit.next != NOBODY or mind.outlook[unit.hex].interest * (SIDES + 1) <= best:
            continue
        for way in range(SIDES + 1):
            here = unit.hex if way == SIDES else field.neighbours[unit.hex, way]
            if here != OFF_MAP and not mind.outlook[here].marked:
                interest = interest_around(field, mind, here)
                if interest > best:
                    best, chosen = interest, here
    return chosen


@rule
def fade_around(field: Field, mind: Mind, here: int) -> None:
    mind.outlook[here].interest *= FADE
    for way in range(SIDES):
        if field.neighbours[here, way] != OFF_MAP:
            mind.outlook[field.neighbours[here, way]].interest *= FADE


@rule
def best_enemy_stack(field: Field, mind: Mind) -> int:
    """The enemy stack of most interest, or `OFF_MAP`."""
    best, chosen = 0.0, OFF_MAP
    for unit in field.units:
        if unit.side != mind.side and unit.hex != OFF_MAP and mind.outlook[unit.hex].interest > best:
            best, chosen = mind.outlook[unit.hex].interest, unit.hex
    return chosen
