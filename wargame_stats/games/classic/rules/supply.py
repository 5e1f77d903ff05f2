"""Lines of supply, attrition and replacements."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import FAR, Mover, begin, expand, seed
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.engine.log import Event, note
from wargame_stats.engine.position import Status, has_bit, is_on_map
from wargame_stats.games.classic.rules.pieces import lose_steps, set_steps
from wargame_stats.games.classic.rules.state import LINES, NONE, Declare, State, require
from wargame_stats.jit.rules import rule

_ENEMY, _CUT = 1, 2


@rule
def trace_lines(state: State, side: int) -> None:
    """Leave the hexes that a side's supply reaches in `Position.reach`."""
    position, settings = state.position, state.rules.settings
    if not state.rules.sides[side].has_sources:
        return
    reach, state.scratch.laid_out = position.reach, LINES if side == state.decision.phasing else NONE
    begin(reach)
    for here in range(len(reach.nodes)):
        node, stack = reach.nodes[here], position.stacks[here]
        cut = (
            settings.block_supply
            and in_enemy_zone(stack, side)
            and not (settings.friends_negate and stack.side == side)
        )
        node.marks, node.toll = _ENEMY * holds_enemy(stack, side) | _CUT * cut, 0
        for way in range(SIDES):
            node.costs[way] = state.rules.passable[here, way]
        if has_bit(position.ground[here].sources, side) and not holds_enemy(stack, side):
            seed(reach, here, 1)
    expand(
        reach,
        position.stacks,
        Mover(settings.supply_length + 1, _ENEMY + 0, _CUT + 0, 0, 0, 0, 0),
        reach.nodes,
        0,
        None,
    )


@rule
def trace_supply(state: State, side: int) -> None:
    """Trace the lines, and judge each of the side's units."""
    position, reach = state.position, state.position.reach
    trace_lines(state, side)
    for u in range(len(position.units) if state.rules.sides[side].has_sources else 0):
        unit = position.units[u]
        if unit.side == side and is_on_map(unit) and unit.supplied != (reach.nodes[unit.hex].spent < FAR):
            unit.supplied = not unit.supplied
            what = Declare.IN_SUPPLY.value if unit.supplied else Declare.OUT_OF_SUPPLY.value
            note(state.log, Event.DECLARE, side, u, unit.hex, what, 0)


@rule
def wither(state: State, side: int) -> None:
    """Each unit that is out of supply loses a step."""
    trace_supply(state, side)
    for u in range(len(state.position.units)):
        unit = state.position.units[u]
        if unit.side == side and is_on_map(unit) and not unit.supplied:
            lose_steps(state, u, 1, unit.hex)


@rule
def may_replace(state: State, u: int) -> bool:
    """A step goes to a reduced unit in supply and out of enemy zones, or brings back one that was eliminated."""
    unit = state.position.units[u]
    if unit.side != state.decision.phasing or not unit.lost:
        return False
    if is_on_map(unit):
        return bool(unit.supplied and not in_enemy_zone(state.position.stacks[unit.hex], unit.side + 0))
    return bool(unit.status == Status.ELIMINATED and _may_return(state, u, state.rules.sides[unit.side].rebuild_entry))


@rule
def replace_step(state: State, u: int) -> None:
    """Take one replacement."""
    unit = state.position.units[u]
    require(may_replace(state, u))
    if unit.status == Status.ELIMINATED:
        note(state.log, Event.DECLARE, unit.side, u, OFF_MAP, Declare.REBUILT.value, 0)
        unit.status, unit.entry = Status.WAITING, state.rules.sides[unit.side].rebuild_entry
        unit.arrives, unit.supplied = state.position.clock.turn, True
        for number in range(len(unit.states)):
            unit.states[number] = 0
    set_steps(state, u, unit.lost - 1, unit.hex)
    state.game.replacements -= 1


@rule
def _may_return(state: State, u: int, entry: int) -> bool:
    for here in state.position.gates:
        if (
            state.position.ground[here].entries & entry
            and state.position.ground[here].areas & state.position.units[u].areas
        ):
            return True
    return False
