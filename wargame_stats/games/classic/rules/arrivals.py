"""How units come onto the map, and go from port to port."""

from wargame_stats.board.reach import FAR
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import has_bit, is_on_map
from wargame_stats.games.classic.rules.pieces import has_place, pick_up, send_back
from wargame_stats.games.classic.rules.state import Mark, State, require
from wargame_stats.jit.rules import Record, rule


@rule
def open_gates(state: State) -> None:
    """As a side's moves begin: close the ports that it does not hold."""
    position, side = state.position, state.decision.phasing
    for here in position.gates:
        stack = position.stacks[here]
        holder = stack.side if state.rules.settings.garrison else stack.control
        stack.entered, stack.is_closed = 0, has_bit(position.ground[here].ports, side) and holder != side


@rule
def entry_cost(state: State, unit: Record, here: int) -> int:
    """`FAR` if a reinforcement may not enter there. A drop counts one part of a point, which is given back."""
    ground, stack, settings = state.position.ground[here], state.position.stacks[here], state.rules.settings
    if not (ground.entries & unit.entry and ground.areas & unit.areas) or holds_enemy(stack, unit.side + 0):
        return FAR
    if unit.drops:
        return 1 if has_place(state, unit, here) else FAR
    in_zone = in_enemy_zone(stack, unit.side + 0)
    if stack.is_closed or (in_zone and not settings.enter_in_zone) or (stack.units and settings.enter_empty):
        return FAR
    return int(min(ground.entering[unit.mobility] * (1 + stack.entered) + settings.enter * in_zone, FAR))


@rule
def may_sail(state: State, unit: Record) -> bool:
    """Of a unit that may move."""
    if not (state.rules.settings.by_sea and is_on_map(unit)) or unit.spent or state.game.layer:
        return False
    return (
        has_bit(state.position.ground[unit.hex].ports, unit.side + 0) and not state.position.stacks[unit.hex].is_closed
    )


@rule
def sail(state: State, u: int) -> None:
    """Put to sea."""
    unit = state.position.units[u]
    require(not unit.done and may_sail(state, unit))
    note(state.log, Event.DECLARE, unit.side, u, unit.hex, Mark.SAILED.value, 0)
    note(state.log, Event.EXIT, unit.side, u, unit.hex, NA, 0)
    pick_up(state, u)
    send_back(state, unit, state.rules.sides[unit.side].port_entry, state.position.clock.turn + 1)
    unit.done = True
