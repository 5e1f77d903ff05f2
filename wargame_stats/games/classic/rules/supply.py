"""Lines of supply, and attrition."""

from wargame_stats.board.grid import SIDES
from wargame_stats.board.reach import CLOSED, FAR, Mover, begin, expand, seed
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.engine.log import Event, note
from wargame_stats.engine.position import has_bit, is_on_map
from wargame_stats.games.classic.rules.pieces import lose_steps
from wargame_stats.games.classic.rules.state import LINES, NONE, Declare, State
from wargame_stats.jit.rules import Record, rule

_ENEMY, _CUT = 1, 2


@rule
def _lay_out(state: State, number: int) -> None:
    position, settings, side = state.position, state.rules.settings, state.rules.lines[number].side
    reach, passable = position.reach, state.rules.ways.passable
    begin(reach)
    for here in range(len(reach.nodes)):
        node, stack = reach.nodes[here], position.stacks[here]
        is_negated = settings.friends_negate and stack.side == side
        cut = settings.block_supply and in_enemy_zone(stack, side) and not is_negated
        node.marks, node.toll = _ENEMY * holds_enemy(stack, side) | _CUT * cut, 0
        for way in range(SIDES):
            node.costs[way] = passable[here, way]
        if has_bit(position.ground[here].sources, number) and not holds_enemy(stack, side):
            seed(reach, here, 1)


@rule
def _flood(state: State, hexes: int) -> None:
    reach = state.position.reach
    expand(reach, state.position.stacks, Mover(hexes + 1, _ENEMY + 0, _CUT + 0, 0, 0, 0, 0), reach.nodes, 0, None)


@rule
def _follow_routes(state: State, number: int) -> None:
    """Make a source of each hex that the line reaches along its routes."""
    line, reach, ways = state.rules.lines[number], state.position.reach, state.rules.ways
    for here in range(len(reach.nodes)):
        for way in range(SIDES):
            if not ways.hexsides[here, way].routes & line.routes:
                reach.nodes[here].costs[way] = CLOSED
    _flood(state, FAR + 0)
    for here in range(len(reach.nodes)):
        node = reach.nodes[here]
        node.marks |= _CUT * (line.keeps and node.spent == FAR and has_bit(state.position.ground[here].network, number))
        for way in range(SIDES):
            node.costs[way] = ways.passable[here, way]
    count = reach.progress.reached
    begin(reach)
    for here in reach.reached[:count]:
        seed(reach, here, 1)


@rule
def trace_lines(state: State, number: int) -> None:
    """Leave the hexes that a line of supply reaches in `Position.reach`. A side's own has the side's number."""
    line, position = state.rules.lines[number], state.position
    if not line.exists:
        return
    state.scratch.laid_out = LINES if number == state.decision.phasing else NONE
    _lay_out(state, number)
    for u in range(0 if line.from_units == NONE else len(position.units)):
        unit = position.units[u]
        if state.rules.chosen[line.from_units, u] and unit.side == line.side and is_on_map(unit):
            position.reach.nodes[unit.hex].marks = 0
            seed(position.reach, unit.hex, 1)
    if line.routes:
        _follow_routes(state, number)
    _flood(state, line.length)


@rule
def is_supplied_at(state: State, side: int, here: int) -> bool:
    """By the line that was traced last."""
    return bool(
        state.position.reach.nodes[here].spent < FAR or has_bit(state.position.ground[here].needs_no_supply, side)
    )


@rule
def _judge(state: State, u: int, unit: Record) -> None:
    if unit.supplied != is_supplied_at(state, unit.side + 0, unit.hex):
        unit.supplied, unit.hunger = not unit.supplied, 0
        what = Declare.IN_SUPPLY.value if unit.supplied else Declare.OUT_OF_SUPPLY.value
        note(state.log, Event.DECLARE, unit.side, u, unit.hex, what, 0)


@rule
def trace_supply(state: State, side: int) -> None:
    """Trace each of a side's lines, its own last, and judge the units that use it."""
    units = state.position.units
    for number in range(len(state.rules.lines) - 1, -1, -1):
        if state.rules.lines[number].side == side and state.rules.lines[number].exists:
            trace_lines(state, number)
            for u in range(len(units)):
                if units[u].line == number and is_on_map(units[u]):
                    _judge(state, u, units[u])


@rule
def wither(state: State, side: int) -> None:
    """Each unit that has been out of supply for long enough loses a step."""
    for u in range(len(state.position.units)):
        unit = state.position.units[u]
        if unit.side == side and is_on_map(unit) and not unit.supplied:
            unit.hunger += 1
            if unit.hunger > state.rules.settings.patience:
                lose_steps(state, u, 1, unit.hex)
