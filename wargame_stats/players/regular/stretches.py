"""One call to compiled code plays a stretch of turns: as many as both sides have given plans for.

A game's entry point calls `adopt`, plays a turn, and asks `goes_on`, for each.
"""

from wargame_stats.engine.log import SPARE
from wargame_stats.engine.position import NOT_PAUSED, note_course
from wargame_stats.jit.rules import Records, overwrite, rule
from wargame_stats.players.protocols import State


@rule
def adopt(state: State, first: Records, second: Records, i: int) -> None:
    """Give each side its own plan, and no sight of the other's."""
    overwrite(state.minds[0].plan, first[i])
    overwrite(state.minds[1].plan, second[i])


@rule
def goes_on(state: State) -> bool:
    """Note in `Field.course` where a turn has left the game, and tell whether the stretch may take in another."""
    field, course, turn = state.field, state.field.course, state.field.clock.turn
    note_course(course, field.units, turn, state.log.head.count)
    for g in range(len(field.goals)):
        course.counts[turn, g] = field.goals[g].count
    return bool(field.clock.paused_for == NOT_PAUSED and not field.clock.over and state.log.head.count <= SPARE)
