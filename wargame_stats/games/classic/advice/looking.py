"""What these rules add to a player's survey.

A side presses on as far as it has points to take, and guards as far as it holds them.
"""

import math

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.reach import FAR
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.engine.decisions import NONE, Stage
from wargame_stats.engine.position import MP, has_bit, is_on_map
from wargame_stats.games.classic.advice.aide import Aide
from wargame_stats.games.classic.rules.movement import exit_points
from wargame_stats.games.classic.rules.state import LINES, State
from wargame_stats.games.classic.rules.supply import is_supplied_at, trace_lines
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.attacks import survey_targets
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.moves import take_post
from wargame_stats.players.regular.survey import STRIKE_DISTANCE, find_posts, survey

POORER, TAKEN = 4 * MP, 30 * MP
"""How much further off a goal hex counts if it scores next to nothing, and if it is held already."""


@rule
def look_around(state: State, aide: Aide, mind: Mind) -> None:
    """Fill a side's outlook."""
    field, plan, side = aide.field, mind.plan, mind.side
    aide.notes.has_looked[side] = True
    if plan.random:
        return
    if state.scratch.laid_out != LINES or state.decision.stage != Stage.MOVE.value:
        trace_lines(state, side)
    to_take = _rank_goal_hexes(state, side)
    plan.advance = aide.notes.usual[side, 0] * to_take
    plan.block = aide.notes.usual[side, 1] * (1.01 - to_take)
    survey(field, mind)
    late = 1.0 + plan.endgame * (field.clock.turn / field.clock.turns) ** 6
    for here in range(len(field.ground)):
        view, points = mind.outlook[here], field.ground[here].points
        if points:
            view.keep *= plan.vigilance + 1.0 / (1.0 + (view.near / STRIKE_DISTANCE) ** 2)
            view.capture_worth = plan.capture * points * late * (field.stacks[here].control != side)
        if not state.rules.sides[side].has_goal:
            view.way = view.near
        aide.is_cut_off[here] = state.rules.sides[side].has_sources and field.reach.nodes[here].spent == FAR
        view.penalty = plan.isolation * aide.is_cut_off[here]
    aide.notes.line = side
    survey_targets(field, mind)
    _shun_bad_battles(state, mind)
    find_posts(field, mind)


@rule
def heed_line(state: State, aide: Aide, mind: Mind, line: int) -> None:
    """Shun the hexes that one line of supply does not reach, in place of those that the last did not."""
    if line in (NONE, aide.notes.line) or mind.plan.random:
        return
    trace_lines(state, line)
    for here in range(len(aide.is_cut_off)):
        is_cut_off = not is_supplied_at(state, mind.side, here)
        mind.outlook[here].penalty += mind.plan.isolation * (int(is_cut_off) - int(aide.is_cut_off[here]))
        aide.is_cut_off[here] = is_cut_off
    aide.notes.line = line


@rule
def look_from_its_posts(state: State, aide: Aide, mind: Mind) -> None:
    """With each of its units counted as staying where it is."""
    look_around(state, aide, mind)
    for unit in aide.field.units:
        if unit.side == mind.side and is_on_map(unit):
            take_post(aide.field, mind, unit)


@rule
def _rank_goal_hexes(state: State, side: int) -> float:
    """Gives the share of the stakes that the side has yet to take. With nothing at stake, it seeks battle."""
    field, sides = state.position, state.rules.sides
    best = held = to_take = 0.0
    for ground in field.ground:
        best = max(best, ground.points)
    for here in range(len(field.ground)):
        points, stack = field.ground[here].points, field.stacks[here]
        stack.lag = 0
        if points and not has_bit(field.ground[here].exits, side):
            stack.lag = TAKEN if stack.control == side else int(POORER * (1.0 - points / best))
        held, to_take = held + points * (stack.control == side), to_take + points * (stack.control != side)
    for unit in field.units:
        leaving = exit_worth(state, unit.side + 0, unit.steps - unit.lost, unit.attack + 0) * is_on_map(unit)
        held, to_take = held + leaving * (unit.side != side), to_take + leaving * (unit.side == side)
    if held + to_take == 0:
        return 0.0 if sides[1 - side].has_goal and not sides[side].has_goal else 1.0
    return math.sqrt(to_take / (held + to_take))


@rule
def exit_worth(state: State, side: int, steps: int, attack: int) -> float:
    """To the players, in units."""
    return float(
        state.rules.settings.worth * exit_points(state, side, steps, attack) + state.rules.sides[side].exit_worth
    )


@rule
def _shun_bad_battles(state: State, mind: Mind) -> None:
    """Where it must attack, or could not leave again, it shuns the zones of stacks that it could not well attack."""
    field, settings = state.position, state.rules.settings
    penalty = mind.plan.entanglement * (settings.compulsory + 0.25 * settings.lock)
    for here in range(len(field.ground) if penalty else 0):
        if holds_enemy(field.stacks[here], mind.side):
            for there in state.rules.ways.touching[here]:
                if there != OFF_MAP:
                    mind.outlook[there].penalty += penalty * (1.0 if mind.outlook[here].prize <= 0 else 0.25)
