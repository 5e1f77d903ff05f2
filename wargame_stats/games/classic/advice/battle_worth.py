"""What a battle is worth to its attacker, from the exact odds of each result."""

import math
from typing import NamedTuple

from wargame_stats.board.grid import SIDES
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.chance.streams import uniform
from wargame_stats.crt.legend import MATCH
from wargame_stats.games.classic.advice.aide import Aide
from wargame_stats.games.classic.rules.odds import bombards, column_of, muster_defenders, odds_of, units_around
from wargame_stats.games.classic.rules.retreats import zone_hinders
from wargame_stats.games.classic.rules.state import NONE, State
from wargame_stats.games.classic.rules.tables import Advance, Losses, NoRetreat, ZoneRetreat
from wargame_stats.jit.rules import Array, rule, view_rule
from wargame_stats.players.regular.faults import misjudged
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.moves import caution

NO_ATTACK = -math.inf
STATE_COST, RETREAT_COST = 0.2, 0.05
"""In shares of the units' value."""


class Force(NamedTuple):
    value: float
    size: int
    """In what the legend counts losses by."""
    factors: int
    steps: int
    trapped: float
    """The value that a retreat would cost it."""


@view_rule
def drafted(state: State, aide: Aide, side: int, number: int) -> Array:
    """The attackers of a battle in the draft."""
    into, count = aide.mustered[0], 0
    for u in into[: units_around(state.position, side, aide.battles[number].hexes[0], into)]:
        if aide.of_unit[u] == number and not bombards(state, state.position.units[u], aide.battles[number]):
            into[count], count = u, count + 1
    for u in range(len(aide.of_unit) * state.rules.settings.has_guns):
        if aide.of_unit[u] == number and bombards(state, state.position.units[u], aide.battles[number]):
            into[count], count = u, count + 1
    return into[:count]  # type: ignore[no-any-return]


@rule
def battle_worth(state: State, aide: Aide, mind: Mind, number: int) -> float:
    """Of one in the draft."""
    battle, meanings, faces = aide.battles[number], state.rules.chart.meanings, state.rules.chart.faces
    attackers = drafted(state, aide, mind.side, number)
    if len(attackers) == 0:
        return NO_ATTACK
    defenders = muster_defenders(state, battle, aide.mustered[1])
    odds = odds_of(state, mind.side, battle, attackers, defenders)
    if column_of(state, odds, 0)[0] == NONE:
        return NO_ATTACK
    if mind.plan.random:
        return uniform(mind.rng) - 0.4
    in_contact = 0
    for u in attackers:
        in_contact += not bombards(state, state.position.units[u], battle)
    ours, theirs = _force(state, attackers[:in_contact], True), _force(state, defenders, False)
    ground, own = 0.0, caution(state.position.clock, mind.plan)
    for i in range(battle.count if state.rules.settings.advance != Advance.NONE else 0):
        ground += mind.outlook[battle.hexes[i]].capture_worth
    ground += mind.plan.clearing + mind.outlook[battle.hexes[0]].opening
    row = column_of(state, odds, misjudged(aide.field, mind, battle.hexes[0]))
    worth, before = 0.0, 0
    for face in range(len(row) if row[0] != NONE else 0):
        meaning = meanings[row[face]]
        lost, killed = _share(meaning.loses[0], ours), _share(meaning.loses[1], theirs)
        if meaning.loses[0] == MATCH:
            lost = min(killed * theirs.factors / max(ours.factors, 1) + 0.5 / ours.steps, 1.0)
        if meaning.loses[1] == MATCH:
            killed = min(lost * ours.factors / theirs.factors + 0.5 / theirs.steps, 1.0)
        cleared = (killed == 1 or meaning.retreats[1] > 0) and lost < 1 and meaning.retreats[0] == 0
        gain = _cost(theirs, killed, meaning.retreats[1], meaning.state[1]) + ground * cleared
        worth += (faces[face].ways - before) * (gain - own * _cost(ours, lost, meaning.retreats[0], meaning.state[0]))
        before = faces[face].ways
    return float(worth / max(before, 1))


@rule
def _share(loss: int, force: Force) -> float:
    return 0.0 if loss <= 0 else min(max(loss / max(force.size, 1), 1.0 / force.steps), 1.0)


@rule
def _cost(force: Force, share: float, retreats: int, put_in_state: int) -> float:
    further = (retreats > 0) * (force.trapped + RETREAT_COST * force.value)
    further += (put_in_state != NONE) * STATE_COST * force.value
    return share * force.value + (1.0 - share) * min(further, force.value)


@rule
def _force(state: State, members: Array, attacking: bool) -> Force:
    value, factors, steps, trapped, settings = 0.0, 0, 0, 0.0, state.rules.settings
    for u in members:
        unit = state.position.units[u]
        left = unit.steps - unit.lost
        value, factors, steps = value + unit.value, factors + (unit.attack if attacking else unit.defense), steps + left
        if settings.no_retreat != NoRetreat.STAYS and _seems_trapped(state, u):
            whole = settings.no_retreat == NoRetreat.ELIMINATED and settings.retreat != ZoneRetreat.LOSES_STEP
            trapped += unit.value / (1 if whole else left)
    size = len(members) if settings.losses == Losses.UNITS else factors if settings.losses == Losses.FACTORS else steps
    return Force(value, size, factors, max(steps, 1), trapped)


@rule
def _seems_trapped(state: State, u: int) -> bool:
    """Whether it has no free hex beside it."""
    field, unit = state.position, state.position.units[u]
    for way in range(SIDES if unit.move else 0):
        if state.rules.ways.costs[unit.mobility, unit.hex, way] != CLOSED:
            stack = field.stacks[field.neighbours[unit.hex, way]]
            has_room = stack.stacking + unit.stacking <= field.clock.limits[unit.side]
            if has_room and not holds_enemy(stack, unit.side) and not zone_hinders(state, stack, unit.side + 0):
                return False
    return True
