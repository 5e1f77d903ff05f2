"""What friction costs, in the veteran's eyes. It reads only what both players can see."""

import numpy as np

from wargame_stats.board.stacks import NOBODY
from wargame_stats.games.central_front.rules.pieces import room_for_friction
from wargame_stats.games.central_front.rules.state import State
from wargame_stats.games.central_front.terms import DESTROYED
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.field import Mind

WORN = np.array([0.0, 0.02, 0.1, 0.22, 0.38, 0.6, 1.2])
"""The share of a unit's value that is gone at each level. The first point comes back free, and the sixth never."""
LAST_TURN = 0.5
"""Wear short of destruction matters this much when there is no next turn."""


@rule
def cost_of_wear(state: State, unit: Record, points: int) -> float:
    level = DESTROYED - room_for_friction(unit)
    scale = LAST_TURN if state.field.clock.turn == state.field.clock.turns else 1.0
    after = WORN[DESTROYED] if level + points >= DESTROYED else scale * WORN[level + points]
    return float(unit.value * (after - scale * WORN[level]))


@rule
def cost_to_stack(state: State, here: int, points: int) -> float:
    cost, u = 0.0, state.field.stacks[here].first
    while u != NOBODY:
        cost += cost_of_wear(state, state.field.units[u], points)
        u = state.field.units[u].next
    return cost


@rule
def price_of_acting(state: State, mind: Mind) -> float:
    """The cost of the point that the party will gain, unless it is already bound to."""
    price = 0.0
    if not state.party.begun:
        for i in range(state.party.count):
            unit = state.field.units[state.party.units[i]]
            price += cost_of_wear(state, unit, 1) * mind.plan.fatigue ** (unit.friction - 2.0)
    return float(mind.plan.friction * price)


@rule
def worth_of_ground(mind: Mind, here: int) -> float:
    """What a defender gives up with each hex of a retreat."""
    return float(mind.plan.give_ground * (1.0 + mind.outlook[here].keep))
