"""Where a unit may move (5.3, 6.3, 7.1, 8.1, 10). Each function leaves its answer in `Field.reach`."""

from wargame_stats.board.grid import OFF_MAP, SIDES, opposite
from wargame_stats.board.memory import Terms, forget, recall, remember
from wargame_stats.board.reach import CLOSED, FAR, Mover, begin, copy_costs, expand, include, seed
from wargame_stats.board.stacks import has_room, holds_enemy, in_enemy_zone
from wargame_stats.engine.position import MP, has_bit, is_on_map
from wargame_stats.games.seven_days.rules.pieces import jamming
from wargame_stats.games.seven_days.rules.state import CITY, FLYING, LANDJUT, WEST_GERMANY, Move, State, enemy_has_air
from wargame_stats.games.seven_days.terms import Side, is_night
from wargame_stats.jit.rules import Record, divide_up, inlined_rule, rule
from wargame_stats.players.regular.field import Field

ENEMY, ZONE, AIR, JAMMED, ENEMY_CITY, BEYOND_LANDJUT = 1, 2, 4, 8, 16, 32
HAZARD = 40 * MP
"""The detour that a flight with no limit makes to avoid one roll for attrition."""


@inlined_rule
def _marks_of(stack: Record, ground: Record, side: int, under_air: bool) -> int:
    """All but `JAMMED`."""
    return int(
        ENEMY * holds_enemy(stack, side)
        | ZONE * in_enemy_zone(stack, side)
        | AIR * ((stack.air > 0) & under_air)
        | ENEMY_CITY * ((ground.terrain_type == CITY) & (stack.control != side))
        | BEYOND_LANDJUT * (ground.areas & LANDJUT == 0)
    )


@rule
def mark_hex(state: State, side: int, here: int) -> None:
    field = state.field
    marks = _marks_of(field.stacks[here], field.ground[here], side, enemy_has_air(state, side))
    marks |= JAMMED * (jamming(field, here) > 0)
    if marks != field.reach.nodes[here].marks:
        field.reach.nodes[here].marks = marks
        forget(state.memory)


@rule
def _mark_map(state: State, side: int) -> None:
    field, under_air = state.field, enemy_has_air(state, side)
    nodes, stacks, ground = field.reach.nodes, field.stacks, field.ground
    for here in range(len(nodes)):
        nodes[here].marks = _marks_of(stacks[here], ground[here], side, under_air)
    for unit in field.units:
        if unit.jammed and is_on_map(unit):
            mark_hex(state, side, unit.hex)


@rule
def lay_out(state: State, side: int, mobility: int) -> None:
    """Write this phase's costs into the search, for units of one mobility."""
    field = state.field
    nodes, costs, stacks = field.reach.nodes, field.costs[mobility], field.stacks
    if state.game.mobility < 0:  # later in the phase, the moves have kept the marks up to date
        _mark_map(state, side)
    state.game.mobility = mobility
    forget(state.memory)
    for here in range(len(nodes)):
        node = nodes[here]
        copy_costs(node, costs[here])
        refugees = (side == Side.NATO) & stacks[here].refugees
        node.toll = MP * (int(node.marks & ZONE > 0) + int(node.marks & AIR > 0) + int(refugees))
    if mobility == FLYING:
        return
    for here in range(len(nodes)):
        if nodes[here].marks & (ZONE | AIR):
            _charge_around(field, here)
    if side == Side.PACT and field.clock.turn == 1:
        _charge_for_the_border(field)


@rule
def _charge(node: Record, way: int, applies: bool) -> None:
    node.costs[way] += MP * (applies & (node.costs[way] != CLOSED))


@rule
def _charge_around(field: Field, here: int) -> None:
    """A point for leaving an enemy zone, and one for crossing a river into a hex under enemy airpower."""
    nodes = field.reach.nodes
    node = nodes[here]
    for way in range(SIDES):
        _charge(node, way, node.marks & ZONE > 0)
        there = field.neighbours[here, way]
        if node.marks & AIR and there != OFF_MAP:
            _charge(nodes[there], opposite(way), has_bit(field.ground[there].halving, opposite(way)))


@rule
def _charge_for_the_border(field: Field) -> None:
    nodes, ground = field.reach.nodes, field.ground
    for here in range(len(nodes)):
        for way in range(0 if ground[here].areas & WEST_GERMANY else SIDES):
            _charge(nodes[here], way, ground[nodes[here].neighbours[way]].areas & WEST_GERMANY > 0)


@rule
def is_pinned(state: State, unit: Record) -> bool:
    """Static, jammed twice, or held in an enemy zone by daylight."""
    if unit.hex == OFF_MAP:
        return False
    held = in_enemy_zone(state.field.stacks[unit.hex], unit.side) and not (unit.recon or unit.flies)
    return bool(unit.allowance == 0 or unit.jammed > 1 or (held and not is_night(state.field.clock.turn)))


@rule
def may_use_column(state: State, unit: Record, origin: int) -> bool:
    if unit.flies or unit.jammed:
        return False
    return bool(origin == OFF_MAP or state.field.reach.nodes[origin].marks & (ZONE | AIR) == 0)


@rule
def mover_for(state: State, unit: Record, move: int, flight_limit: int) -> Mover:
    """`flight_limit` is the hexes that a jammed heliborne unit rolled, or 0."""
    outside = BEYOND_LANDJUT if unit.areas == LANDJUT else 0
    if move == Move.HELIBORNE:
        return Mover(flight_limit * MP if flight_limit else FAR, AIR | JAMMED | outside, 0, 0, 0, 0, 0)
    formations, stacking, limit = 0, 0, 0
    if unit.side == Side.PACT:  # 7.1
        formations, stacking, limit = unit.formations, unit.stacking + 0, state.field.clock.limits[unit.side]
    if move == Move.COLUMN:
        barred = ENEMY | ZONE | AIR | JAMMED | ENEMY_CITY | outside
        return Mover(2 * unit.allowance, barred, 0, 0, formations, stacking, limit)
    budget = divide_up(unit.allowance // MP, 2) * MP if unit.jammed else unit.allowance + 0
    halts = JAMMED if unit.recon else JAMMED | ZONE
    return Mover(budget, ENEMY | outside, halts, ZONE, formations, stacking, limit)


@rule
def find_reach(state: State, unit: Record, origin: int, mover: Mover, leeway: int) -> None:
    """The hexes in reach of a unit that is lifted from `origin`, or that enters the map.

    A player that gives a `leeway` asks only for those near the way that it has last searched for itself.
    """
    field = state.field
    reach = field.reach
    kind = Move.HELIBORNE.value if unit.flies else Move.NORMAL.value if mover.apart else Move.COLUMN.value
    terms = Terms(origin, unit.entry if origin == OFF_MAP else 0, leeway)
    begin(reach)
    if not recall(state.memory, kind, reach, field.stacks, mover, terms):
        _search(state, unit, origin, mover, leeway)
        remember(state.memory, kind, reach, mover, terms)
    if unit.recon and mover.apart:
        _slip(state, mover)


@rule
def _search(state: State, unit: Record, origin: int, mover: Mover, leeway: int) -> None:
    field = state.field
    if unit.flies:
        for node in field.reach.nodes:
            node.toll = HAZARD if mover.budget == FAR and node.marks & (ENEMY | ZONE) else 0
    if origin == OFF_MAP:
        _seed_entry(state, unit, mover)
    else:
        seed(field.reach, origin, 0)
    expand(field.reach, field.stacks, mover, field.routes.nodes, leeway, None)


@rule
def _seed_entry(state: State, unit: Record, mover: Mover) -> None:
    """A unit pays for its entry hex as for any other (12.5)."""
    field = state.field
    for here in field.gates:
        if field.ground[here].entries & unit.entry:
            node = field.reach.nodes[here]
            cost = node.toll + (MP if unit.mobility >= FLYING else field.ground[here].entering)
            if field.clock.turn == 1 and unit.side == Side.PACT and field.ground[here].areas & WEST_GERMANY:
                cost += MP
            if cost <= mover.budget and _may_enter(state, mover, here):
                seed(field.reach, here, cost)


@rule
def _may_enter(state: State, mover: Mover, here: int) -> bool:
    if state.field.reach.nodes[here].marks & mover.barred:
        return False
    return not mover.limit or has_room(state.field.stacks[here], mover.formations, mover.stacking, mover.limit)


@rule
def _slip(state: State, mover: Mover) -> None:
    """A recon unit may go straight from one enemy zone into another, and then ends its move (8.1)."""
    reach = state.field.reach
    for i in range(reach.progress.reached):
        here = reach.reached[i]
        node = reach.nodes[here]
        if node.marks & ZONE and not (node.spent and node.marks & mover.halts):
            for way in range(SIDES):
                there = node.neighbours[way] + 0
                if node.costs[way] != CLOSED and reach.nodes[there].marks & ZONE:
                    spent = node.spent + 0 + node.costs[way] + reach.nodes[there].toll
                    if spent <= mover.budget and _may_enter(state, mover, there):
                        include(reach, there, spent, here)


@rule
def may_exit(state: State, unit: Record, mover: Mover, here: int) -> bool:
    """Whether a unit could leave the map from an exit hex that it has searched (12.6.2)."""
    nodes = state.field.reach.nodes
    node = nodes[here]
    if node.spent == FAR or (node.spent and node.marks & mover.halts):
        return False
    if unit.flies:
        return bool(not state.game.grounded_exits and node.spent + MP <= mover.budget)
    if node.came_from != OFF_MAP and node.marks & nodes[node.came_from].marks & ZONE:
        return False
    leaves_zone = MP if node.marks & ZONE else 0
    return bool(node.spent + state.field.ground[here].exit_cost + leaves_zone <= mover.budget)
