"""What this game adds to a player's survey: which goal hexes are still worth making for, and which stacks to attack."""

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.engine.position import MP, is_on_map
from wargame_stats.games.central_front.rules.judgement import cost_to_stack
from wargame_stats.games.central_front.rules.state import PACT, State
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import NO_AIM, Mind
from wargame_stats.players.regular.moves import take_post
from wargame_stats.players.regular.routes import find_way
from wargame_stats.players.regular.survey import find_posts, survey

POORER, TAKEN = 12 * MP, 150 * MP
"""How much further off a goal hex counts if it scores next to nothing, and if a friend stands on it."""
GOOD_ODDS = 4.0


@rule
def look_around(state: State, mind: Mind) -> None:
    field = state.field
    if mind.plan.random:
        return
    rank_goal_hexes(state)
    survey(field, mind)
    for unit in field.units:
        if is_on_map(unit) and unit.side == mind.side and unit.done and not unit.range:
            take_post(field, mind, unit)
    for here in range(len(field.ground)):
        view = mind.outlook[here]
        view.prize = 0.0
        if holds_enemy(field.stacks[here], mind.side):
            view.prize = cost_to_stack(state, here, 2) + view.keep + view.opening
            view.needed = field.stacks[here].defense * (GOOD_ODDS - field.ground[here].drm)
            for there in field.neighbours[here]:
                if there != OFF_MAP:
                    mind.outlook[there].in_contact = True
    find_posts(field, mind)


@rule
def rank_goal_hexes(state: State) -> None:
    field, turn = state.field, max(state.field.clock.turn, 1)
    best_exit, best_points = 1, 1.0
    for multiplier in state.rules.multipliers[:, turn]:
        best_exit = max(best_exit, multiplier)
    for ground in field.ground:
        best_points = max(best_points, ground.points)
    for here in range(len(field.ground)):
        ground, stack = field.ground[here], field.stacks[here]
        if ground.exit:
            share = state.rules.multipliers[ground.exit, turn] / best_exit * (0.5 if ground.halves_exit else 1.0)
            stack.lag = int(POORER * (1.0 - share))
        elif ground.points:
            stack.lag = TAKEN if stack.side == PACT else int(POORER * (1.0 - ground.points / best_points))


@rule
def note_post(state: State, mind: Mind, u: int) -> None:
    """A unit has finished. If it has taken an objective, the others make for the next."""
    field, unit = state.field, state.field.units[u]
    if mind.plan.random or unit.range:
        return
    take_post(field, mind, unit)
    if mind.plan.aim != NO_AIM and field.ground[unit.hex].points and field.stacks[unit.hex].lag != TAKEN:
        field.stacks[unit.hex].lag = TAKEN
        find_way(field, mind)
    if mind.plan.aim != NO_AIM and field.ground[unit.hex].points:
        mind.outlook[unit.hex].keep = 0.0
