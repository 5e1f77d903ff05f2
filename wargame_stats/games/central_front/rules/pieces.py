"""Units put down, taken up, worn and destroyed; and the marks that they leave for the search (6.1, 7.3, 9, 16.1)."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import NOBODY, holds_enemy, lift, put
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import MP, Status, stands_for_stack
from wargame_stats.games.central_front.mechanics.friction import averaged
from wargame_stats.games.central_front.rules.costs import is_road, lay_hexsides
from wargame_stats.games.central_front.rules.state import NATO, NATO_GROUND, PACT, Arrival, Score, State
from wargame_stats.games.central_front.terms import DESTROYED, SPENT, Arm
from wargame_stats.jit.rules import Record, rule

BARRED, ZONE, FRIEND, FRIEND_ON_ROAD = 1, 2, 64, 128


@rule
def in_zone(state: State, side: int, here: int) -> bool:
    """Whether the enemy controls a hex. No zone reaches into a city (6.15)."""
    return bool(state.field.stacks[here].zones[1 - side] > 0 and not state.field.ground[here].city)


@rule
def is_line(unit: Record) -> bool:
    """Whether it is one of the units that share a stack's friction."""
    return bool(unit.arm == Arm.LINE and not unit.static)


@rule
def mark_hex(state: State, here: int) -> None:
    field, side = state.field, state.game.phasing
    stack, ground, node = field.stacks[here], field.ground[here], field.reach.nodes[here]
    barred = holds_enemy(stack, side) or (side == NATO and ground.areas & NATO_GROUND == 0)
    marks = BARRED * barred | ZONE * in_zone(state, side, here) | FRIEND * (stack.side == side)
    if ground.on_road:
        for way in range(SIDES):
            if is_road(state, here, way) and field.stacks[node.neighbours[way]].side == side:
                marks |= FRIEND_ON_ROAD
    node.marks = marks
    node.toll = max(6 - 2 * field.clock.turn, 0) * MP if stack.interdicted and side == NATO else 0  # 14.3


@rule
def mark_map(state: State) -> None:
    """For a new phase. Most hexes are far from any unit, and need only their bare marks."""
    field, shut = state.field, NATO_GROUND if state.game.phasing == NATO else 0
    for here in range(len(field.ground)):
        node, stack = field.reach.nodes[here], field.stacks[here]
        stack.queue, node.toll, node.marks = 0, 0, BARRED * (field.ground[here].areas & shut != shut)
        if stack.interdicted:
            mark_hex(state, here)
    for unit in field.units:
        if stands_for_stack(unit):
            _mark_near(state, unit.hex)


@rule
def _mark_near(state: State, here: int) -> None:
    mark_hex(state, here)
    for way in range(SIDES):
        mark_hex(state, state.field.reach.nodes[here].neighbours[way] + 0)


@rule
def _mark_around(state: State, unit: Record, here: int) -> None:
    _mark_near(state, here)
    if unit.engineer:
        lay_hexsides(state, here)


@rule
def set_down(state: State, u: int, here: int) -> None:
    field = state.field
    put(field.neighbours, field.stacks, field.units, u, here)
    field.units[u].status = Status.ON_MAP
    _mark_around(state, field.units[u], here)


@rule
def pick_up(state: State, u: int) -> None:
    field, here = state.field, state.field.units[u].hex
    if here != OFF_MAP:
        lift(field.neighbours, field.stacks, field.units, u)
        _mark_around(state, field.units[u], here)


@rule
def set_zone(state: State, u: int, exerts: bool) -> None:
    """Take a unit's zone away in an overrun, or give it back (6.16)."""
    unit = state.field.units[u]
    here = unit.hex
    pick_up(state, u)
    unit.exerts_zone, unit.overrun = exerts and unit.arm == Arm.LINE and not unit.engineer, not exerts
    set_down(state, u, here)


@rule
def finds_static(state: State, side: int, here: int) -> bool:
    found = False
    for way in range(SIDES):
        found |= state.stations[state.field.reach.nodes[here].neighbours[way]] != NOBODY
    return bool(found and side == PACT)


@rule
def reveal_statics(state: State, side: int, here: int) -> None:
    if finds_static(state, side, here):
        for way in range(SIDES):
            there = state.field.reach.nodes[here].neighbours[way] + 0
            u, state.stations[there] = state.stations[there], NOBODY
            if u != NOBODY:
                note(state.log, Event.PLACE, NATO, u, there, NA, 0)
                set_down(state, u, there)


@rule
def set_friction(state: State, u: int, level: int) -> None:
    unit = state.field.units[u]
    if level != unit.friction:
        unit.friction = level
        unit.flipped |= level == SPENT  # 9.34
        note(state.log, Event.WEAR, unit.side + 0, u, NA, NA, level)


@rule
def room_for_friction(unit: Record) -> int:
    """The points that destroy a unit. A static one falls at its fifth (16.23)."""
    return int(DESTROYED - unit.static - unit.friction)


@rule
def wear(state: State, u: int, points: int) -> None:
    unit = state.field.units[u]
    if unit.status == Status.ELIMINATED:
        return
    if points < room_for_friction(unit):
        set_friction(state, u, unit.friction + points)
    else:
        destroy(state, u)


@rule
def destroy(state: State, u: int) -> None:
    unit = state.field.units[u]
    here = state.attack.target if unit.hex == OFF_MAP else unit.hex  # a helicopter falls where it fought
    note(state.log, Event.ELIMINATED, unit.side + 0, u, here, NA, 0)
    pick_up(state, u)
    unit.status, unit.done, unit.overrun = Status.ELIMINATED, True, False
    state.game.score[Score.LOSSES.value if unit.side == PACT else Score.KILLS.value] += unit.points


@rule
def share_friction(state: State, here: int, newcomers: int) -> None:
    """Average a stack's level, once its top `newcomers` units have come to rest on the others (7.3)."""
    units, u = state.field.units, state.field.stacks[here].first
    come, were = NOBODY, NOBODY
    while u != NOBODY:
        if is_line(units[u]):
            come, were = (u, were) if newcomers > 0 else (come, u)
        u, newcomers = units[u].next, newcomers - 1
    if come == NOBODY or were == NOBODY:
        return
    flipped = int(units[come].flipped or units[were].flipped)
    level = averaged(max(units[come].friction, flipped), max(units[were].friction, flipped))
    u = state.field.stacks[here].first
    while u != NOBODY:
        if is_line(units[u]):
            units[u].flipped = flipped == 1
            set_friction(state, u, level)
        u = units[u].next


@rule
def is_unready(state: State, unit: Record) -> bool:
    return bool(state.field.clock.turn <= unit.unready)


@rule
def just_dropped(state: State, unit: Record) -> bool:
    return bool(state.game.initial and unit.arrival == Arrival.DROP and unit.slow == state.field.clock.turn)


@rule
def can_act(state: State, unit: Record) -> bool:
    """Whether it may spend operation points in this phase (5.2, 5.24, 16.22, 16.3, 21.61)."""
    held = unit.static or state.field.clock.turn <= unit.halted or is_unready(state, unit)
    return bool(not held and unit.friction < SPENT and (state.game.initial or unit.flipped))
