"""Who holds each hex. In a game whose rules know no control, the pages show by it who was last there."""

from wargame_stats.chance.rules import rule
from wargame_stats.play.engine import State
from wargame_stats.play.log import NA, Event, note


@rule
def take_control(state: State, side: int, here: int) -> None:
    if state.field.stacks[here].control != side:
        state.field.stacks[here].control = side
        note(state.log, Event.CONTROL, side, NA, here, NA, 0)
