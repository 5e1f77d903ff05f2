"""Which of its goals the enemy seems to be making for, and what it is worth to stand in its way."""

import math

import numpy as np

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.engine.position import Status, has_bit, is_on_map
from wargame_stats.jit.rules import Array, Record, Records, rule
from wargame_stats.players.regular.field import Field, Mind
from wargame_stats.players.regular.routes import find_gaps

RULED_OUT, LIKELY = 0.03, 0.5
"""It guards a goal that it believes in more than the first, and looks for gaps toward one past the second."""


@rule
def weigh_threats(field: Field, mind: Mind, typical: float) -> None:
    """Fill `need` and `keep`. The enemy's aim is secret, so each of its goals counts by how likely it looks."""
    beliefs = 0.0
    for g in range(len(field.goals)):
        if field.goals[g].side != mind.side:
            beliefs += _belief(field, mind, g)
    for g in range(len(field.goals)):
        if field.goals[g].side != mind.side:
            belief = _belief(field, mind, g) / beliefs
            _guard(field, mind, g, belief, typical)
            if mind.plan.plug and belief > LIKELY:
                find_gaps(field, mind, g, belief)


@rule
def _belief(field: Field, mind: Mind, g: int) -> float:
    """A goal looks unlikely once the enemy has come further toward another than toward it."""
    regret, strength = 0.0, 1e-6
    for unit in field.units:
        if unit.side != mind.side and is_on_map(unit) and not unit.flies:
            most = 0.0
            for other in range(len(field.goals)):
                if field.goals[other].side != mind.side:
                    most = max(most, field.goals[other].start - field.distances[other, unit.hex])
            weight = unit.attack * (1.0 + most)  # the spearhead tells most
            regret += weight * (most - max(field.goals[g].start - field.distances[g, unit.hex], 0.0))
            strength += weight
    return 0.02 + math.exp(-mind.plan.trust * regret / strength)


@rule
def _guard(field: Field, mind: Mind, g: int, belief: float, typical: float) -> None:
    """A hex is needed if it lies close ahead of a strong enemy that is near the goal, and little off its way."""
    goal, plan, outlook, distances = field.goals[g], mind.plan, mind.outlook, field.distances[g]
    reach = (field.clock.turns - field.clock.turn) * field.clock.pace + field.clock.last_stand
    # The fewer hexes that need be kept from the enemy, the more each is worth.
    keep = 0.0 if goal.is_exit else plan.garrison * belief * (goal.hexes - goal.needed + 1.0) ** -plan.scarcity
    if not goal.is_exit and _fliers(field, mind) + goal.count >= goal.needed:
        _guard_against_a_coup(field, mind, g)
    if belief < RULED_OUT or not _within_reach(field, mind, g, reach):
        return
    for here in field.goal_hexes:
        if has_bit(field.ground[here].goals, g):
            outlook[here].keep += keep * (plan.vigilance + 1.0 / (1.0 + outlook[here].near / plan.depth))
    for view in outlook:
        source = np.uint16(max(view.source, 0))
        view.source_to_go, view.source_threat = distances[source], outlook[source].threat
    _weigh_posts(outlook, distances, plan, plan.block * belief, reach, typical)


@rule
def _weigh_posts(outlook: Records, distances: Array, plan: Record, worth: float, reach: float, typical: float) -> None:
    """Add to `need`. It has no branch and reads each hex's own values only, so that it goes by vectors."""
    standoff, crowd = plan.standoff, plan.mass * typical
    per_width, per_depth, per_alarm = 1.0 / plan.width, 1.0 / plan.depth, 1.0 / plan.alarm
    for here in range(len(outlook)):
        view = outlook[here]
        ahead, menace = view.source_to_go - distances[here], view.source_threat + typical
        facing, detour = 0.5 * (view.near + 1.0 + ahead), (view.near - ahead) * per_width
        behind, remote = (view.near - standoff) * per_depth, view.source_to_go * per_alarm
        fading = (1.0 + detour * detour) * (1.0 + behind * behind) * (1.0 + remote * remote) * (view.near + 1.0) ** 2
        need = worth * facing * facing * menace / (max(menace + crowd, 1e-9) * fading)
        view.need += need if (view.source != OFF_MAP) & (view.source_to_go <= reach) else 0.0


@rule
def _within_reach(field: Field, mind: Mind, g: int, reach: float) -> bool:
    """Whether the enemy has anything left that could march to a goal in time."""
    for unit in field.units:
        marches = unit.side != mind.side and unit.status <= Status.ON_MAP and not unit.flies
        if marches and (field.distances[g, unit.hex] if is_on_map(unit) else field.goals[g].start) <= reach:
            return True
    return False


@rule
def _fliers(field: Field, mind: Mind) -> int:
    count = 0
    for unit in field.units:
        count += unit.side != mind.side and unit.status <= Status.ON_MAP and unit.flies
    return count


@rule
def _guard_against_a_coup(field: Field, mind: Mind, g: int) -> None:
    """Fliers could take this goal from anywhere, in one move. Standing on just enough of its hexes denies it."""
    goal = field.goals[g]
    wanted = goal.hexes - goal.needed + 1
    for here in range(len(mind.outlook)):
        mind.outlook[here].on_call |= field.distances[g, here] <= field.clock.pace
        if wanted and has_bit(field.ground[here].goals, g) and not holds_enemy(field.stacks[here], mind.side):
            mind.outlook[here].duty += mind.plan.coup * (1.0 + mind.plan.block)
            wanted -= 1
