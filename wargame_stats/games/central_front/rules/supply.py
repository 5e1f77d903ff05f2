"""Supply lines, and the removal of friction (9.2, 11, 17.41, 21.63)."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.engine.position import Status, has_bit
from wargame_stats.games.central_front.mechanics.friction import recovered
from wargame_stats.games.central_front.rules.costs import is_unbridged
from wargame_stats.games.central_front.rules.pieces import in_zone, is_unready, set_friction
from wargame_stats.games.central_front.rules.state import NATO, PACT, State
from wargame_stats.games.central_front.terms import SPENT, Arm, Terrain
from wargame_stats.jit.rules import rule


@rule
def recover(state: State, side: int) -> None:
    field = state.field
    _trace_supply(state, side)
    for u in range(len(field.units)):
        unit = field.units[u]
        if unit.side != side or (unit.status != Status.ON_MAP and unit.status != Status.OFF_MAP):
            continue
        if not unit.static and not is_unready(state, unit):
            supplied = (side == PACT and unit.arm != Arm.ARTILLERY) or field.stacks[unit.hex].supplied
            set_friction(state, u, recovered(unit.friction, unit.arm, supplied, unit.airborne))
        unit.flipped = unit.friction == SPENT


@rule
def _trace_supply(state: State, side: int) -> None:
    """Spread `supplied` from the sources. A line may end in a hex that it could not pass through."""
    field, queue, count, done = state.field, state.path, 0, 0
    for here in range(len(field.ground)):
        stack = field.stacks[here]
        stack.supplied = has_bit(field.ground[here].sources, side) and not (stack.closed and side == NATO)
        if stack.supplied:
            queue[count], count = here, count + 1
    while done < count:
        here, done = queue[done], done + 1
        if not _is_open(state, side, here):
            continue
        for way in range(SIDES):
            there = field.neighbours[here, way]
            if there != OFF_MAP and not field.stacks[there].supplied and not is_unbridged(state, here, way):
                field.stacks[there].supplied = True
                queue[count], count = there, count + 1


@rule
def _is_open(state: State, side: int, here: int) -> bool:
    ground, stack = state.field.ground[here], state.field.stacks[here]
    shut_to_nato = side == NATO and ground.east_germany and state.rules.settings.full_rules
    if (
        ground.areas == 0
        or shut_to_nato
        or holds_enemy(stack, side)
        or (ground.terrain == Terrain.MARSH and not ground.on_road)
    ):
        return False
    if not in_zone(state, side, here):
        return True
    u = stack.first
    while u != NOBODY and not state.field.units[u].exerts_zone:
        u = state.field.units[u].next
    return bool(u != NOBODY)
