"""Who holds each hex. In a game whose rules know no control, the pages show by it who was last there."""

from wargame_stats.engine.log import NA, Event, Log, note
from wargame_stats.jit.rules import Records, rule


@rule
def take_control(stacks: Records, log: Log, side: int, here: int) -> None:
    """Give a hex to a side, and log it if that is a change."""
    if stacks[here].control != side:
        stacks[here].control = side
        note(log, Event.CONTROL, side, NA, here, NA, 0)
