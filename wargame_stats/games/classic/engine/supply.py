"""Lines of supply, attrition and replacements."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import FAR, Mover, begin, expand, seed
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.chance.streams import uniform
from wargame_stats.engine.log import Event, note
from wargame_stats.engine.position import Status, has_bit, is_on_map
from wargame_stats.games.classic.engine.pieces import lose_steps, set_steps
from wargame_stats.games.classic.state import NONE, Declare, State
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import Mind

_ENEMY, _CUT = 1, 2


@rule
def trace_lines(state: State, side: int) -> None:
    """Leave the hexes that a side's supply reaches in `Field.reach`."""
    field, settings = state.field, state.rules.settings
    if not state.rules.sides[side].has_sources:
        return
    reach, state.game.mobility = field.reach, NONE
    begin(reach)
    for here in range(len(reach.nodes)):
        node, stack = reach.nodes[here], field.stacks[here]
        cut = (
            settings.block_supply
            and in_enemy_zone(stack, side)
            and not (settings.friends_negate and stack.side == side)
        )
        node.marks, node.toll = _ENEMY * holds_enemy(stack, side) | _CUT * cut, 0
        for way in range(SIDES):
            node.costs[way] = state.rules.passable[here, way]
        if has_bit(field.ground[here].sources, side) and not holds_enemy(stack, side):
            seed(reach, here, 1)
    expand(
        reach, field.stacks, Mover(settings.supply_length + 1, _ENEMY + 0, _CUT + 0, 0, 0, 0, 0), reach.nodes, 0, None
    )


@rule
def trace_supply(state: State, side: int) -> None:
    """Trace the lines, and judge each of the side's units."""
    field, reach = state.field, state.field.reach
    trace_lines(state, side)
    for u in range(len(field.units) if state.rules.sides[side].has_sources else 0):
        unit = field.units[u]
        if unit.side == side and is_on_map(unit) and unit.supplied != (reach.nodes[unit.hex].spent < FAR):
            unit.supplied = not unit.supplied
            what = Declare.IN_SUPPLY.value if unit.supplied else Declare.OUT_OF_SUPPLY.value
            note(state.log, Event.DECLARE, side, u, unit.hex, what, 0)


@rule
def wither(state: State, side: int) -> None:
    """Each unit that is out of supply loses a step."""
    trace_supply(state, side)
    for u in range(len(state.field.units)):
        unit = state.field.units[u]
        if unit.side == side and is_on_map(unit) and not unit.supplied:
            lose_steps(state, u, 1, unit.hex)


@rule
def replace_steps(state: State, mind: Mind) -> None:
    """Each goes to a reduced unit in supply and out of enemy zones, or brings back one that was eliminated."""
    field, side = state.field, mind.side
    entry = state.rules.sides[side].rebuild_entry
    for _ in range(state.rules.replacements[field.clock.turn, side]):
        best, chosen = 0.0, NONE
        for u in range(len(field.units)):
            unit = field.units[u]
            refits = is_on_map(unit) and unit.lost and unit.supplied and not in_enemy_zone(field.stacks[unit.hex], side)
            if unit.side == side and (refits or (unit.status == Status.ELIMINATED and _may_return(state, u, entry))):
                worth = (
                    0.1 + uniform(mind.rng) if mind.plan.random else unit.full_value / unit.steps * (1.0 + bool(refits))
                )
                if worth > best:
                    best, chosen = worth, u
        if chosen == NONE:
            return
        unit = field.units[chosen]
        if unit.status == Status.ELIMINATED:
            note(state.log, Event.DECLARE, side, chosen, OFF_MAP, Declare.REBUILT.value, 0)
            unit.status, unit.entry, unit.arrives, unit.supplied = Status.WAITING, entry, field.clock.turn, True
            for number in range(len(unit.states)):
                unit.states[number] = 0
        set_steps(state, chosen, unit.lost - 1, unit.hex)


@rule
def _may_return(state: State, u: int, entry: int) -> bool:
    for here in state.field.gates:
        if state.field.ground[here].entries & entry and state.field.ground[here].areas & state.field.units[u].areas:
            return True
    return False
