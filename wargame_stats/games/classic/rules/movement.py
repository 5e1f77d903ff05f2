"""The movement phase."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import CLOSED, FAR, Mover, begin, expand, include, seed
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.engine.control import take_control
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, has_bit, is_due, is_on_map
from wargame_stats.engine.routes import add_route, begin_routes, fewer_prizes, next_route
from wargame_stats.games.classic.rules.odds import way_to
from wargame_stats.games.classic.rules.pieces import has_place, is_prize, multiplied, pick_up, set_down
from wargame_stats.games.classic.rules.state import LINES, MAX_EVENTS, ExitPer, Part, State, outcome_for, require
from wargame_stats.jit.rules import Array, Record, inlined_rule, rule

_ENEMY, _ZONE = 1, 2


@rule
def begin_moves(state: State) -> None:
    """Mark as `done` every unit that may not move in this phase."""
    side, delayed = state.decision.phasing, False
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, side)
        delayed |= outcome != NONE and state.rules.outcomes[outcome].delay
    for unit in state.position.units:
        unit.done = unit.side != side or (_is_pinned(state, unit) if is_on_map(unit) else delayed)


@rule
def _is_pinned(state: State, unit: Record) -> bool:
    locked = state.rules.settings.lock and in_enemy_zone(state.position.stacks[unit.hex], unit.side + 0)
    return bool(unit.move == 0 or locked)


@rule
def may_move(state: State, unit: Record) -> bool:
    """Whether it has yet to move or enter."""
    return bool(not unit.done and (is_on_map(unit) or is_due(unit, state.position.clock.turn)))


@rule
def allowance(state: State, unit: Record, supplied: bool, with_events: bool) -> int:
    """In parts of a movement point."""
    settings = state.rules.settings
    top, bottom = (1, 1) if supplied else (settings.supply_move[0], settings.supply_move[1])
    for event in range(MAX_EVENTS if with_events else 0):
        outcome = outcome_for(state, event, unit.side + 0)
        if outcome != NONE:
            move = state.rules.outcomes[outcome].move
            top, bottom = top * move[0], bottom * move[1]
    return multiplied(state, unit.move, top, bottom, settings.per_point)


@rule
def budget_of(state: State, unit: Record) -> int:
    """Its `allowance` now."""
    return allowance(state, unit, unit.supplied, state.position.clock.turn > 0)


@inlined_rule
def _step_cost(state: State, unit: Record, here: int, way: int, has_moved: bool) -> int:
    """`FAR` if the step may not be taken."""
    settings, stacks, cost = state.rules.settings, state.position.stacks, state.rules.costs[unit.mobility, here, way]
    if cost == CLOSED:
        return FAR
    beyond = stacks[state.position.neighbours[here, way]]
    leaves, enters = in_enemy_zone(stacks[here], unit.side + 0), in_enemy_zone(beyond, unit.side + 0)
    held = leaves and ((has_moved and (settings.stop or settings.lock)) or (enters and not settings.direct))
    if held or holds_enemy(beyond, unit.side + 0):
        return FAR
    return int(cost + settings.leave * leaves + settings.enter * enters)


@rule
def _entry_cost(state: State, unit: Record, here: int) -> int:
    """`FAR` if a reinforcement may not enter there."""
    ground, stack = state.position.ground[here], state.position.stacks[here]
    if not (ground.entries & unit.entry and ground.areas & unit.areas) or holds_enemy(stack, unit.side + 0):
        return FAR
    return int(ground.entering[unit.mobility] + state.rules.settings.enter * in_enemy_zone(stack, unit.side + 0))


@rule
def may_exit(state: State, unit: Record, here: int, left: int) -> bool:
    """From a hex, with so much of its move left."""
    is_exit = has_bit(state.position.ground[here].exits, unit.side + 0)
    can_pay = left >= state.rules.settings.per_point
    return is_exit and can_pay and not in_enemy_zone(state.position.stacks[here], unit.side + 0)


@rule
def _find_routes(state: State, unit: Record, budget: int, most_prizes: int) -> None:
    """A unit can always be placed in an entry hex. With `one_hex`, it can always go one hex."""
    position, routes, side = state.position, state.routes, unit.side + 0
    begin_routes(routes, most_prizes)
    for here in position.gates[: 0 if is_on_map(unit) else len(position.gates)]:
        if _entry_cost(state, unit, here) < FAR:
            add_route(routes, NONE + 0, here, _entry_cost(state, unit, here), 0, is_prize(state, side, here))
    if is_on_map(unit):
        add_route(routes, NONE + 0, unit.hex, 0, 0, False)
    at = next_route(routes)
    while at != NONE:
        here, spent = routes.found[at].hex + 0, routes.found[at].spent + 0
        most = FAR - 1 if spent == 0 and state.rules.settings.one_hex else budget
        for way in range(SIDES if spent < most else 0):
            total, there = spent + _step_cost(state, unit, here, way, spent > 0), position.neighbours[here, way]
            if total <= most:
                add_route(routes, at, there, total, 0, is_prize(state, side, there))
        at = next_route(routes)


@rule
def offer_moves(state: State, u: int, most_prizes: int, with_room: bool) -> None:
    """List a unit's moves and exits; or only those that end where it has room."""
    unit, routes = state.position.units[u], state.routes
    budget, has_end = budget_of(state, unit), is_on_map(unit)
    while most_prizes != NONE:
        _find_routes(state, unit, budget, most_prizes)
        most_prizes = fewer_prizes(routes)
    for at in range(routes.head.count):
        route = routes.found[at]
        if route.spent and (not with_room or has_place(state, unit, route.hex + 0)):
            add_option(state.options, Kind.MOVE.value, u, route.hex + 0).route, has_end = at, True
        if may_exit(state, unit, route.hex + 0, budget - route.spent):
            add_option(state.options, Kind.EXIT.value, u, route.hex + 0).route = at
    if with_room and not has_end:
        add_option(state.options, Kind.WAIT.value, u, NONE + 0)


@rule
def _has_end(state: State, unit: Record) -> bool:
    _find_routes(state, unit, budget_of(state, unit), 0)
    for route in state.routes.found[: state.routes.head.count]:  # noqa: SIM110 (Numba has no `any`)
        if has_place(state, unit, route.hex + 0):
            return True
    return False


@rule
def may_end_moves(state: State) -> bool:
    """Not while a reinforcement is due and has a place to end."""
    for unit in state.position.units:
        if may_move(state, unit) and not is_on_map(unit) and _has_end(state, unit):
            return False
    return True


@rule
def wait(state: State, u: int) -> None:
    """A reinforcement that has no place to end, as its go comes, waits for the next turn."""
    unit = state.position.units[u]
    require(may_move(state, unit) and not _has_end(state, unit))
    unit.done = True


@rule
def _is_legal(state: State, unit: Record, path: Array, exits: bool) -> bool:
    """The path runs from its end back to where the unit stands, or enters."""
    on_map, budget = is_on_map(unit), budget_of(state, unit)
    spent = (0 if path[-1] == unit.hex else FAR) if on_map else _entry_cost(state, unit, path[-1])
    for i in range(len(path) - 1, 0, -1):
        way = way_to(state.position, path[i], path[i - 1])
        spent += FAR if way == NONE else _step_cost(state, unit, path[i], way, spent > 0)
    if exits:
        return may_exit(state, unit, path[0], budget - spent)
    always = len(path) == 1 or (len(path) == 2 and on_map and state.rules.settings.one_hex)
    return bool(spent <= budget or (always and spent < FAR))


@rule
def move(state: State, u: int, path: Array, exits: bool) -> None:
    """Along a path, as `_is_legal` takes it. To go nowhere only marks the unit as moved."""
    unit = state.position.units[u]
    side, steps = unit.side + 0, len(path) - is_on_map(unit)
    require(may_move(state, unit) and len(path) > 0 and _is_legal(state, unit, path, exits))
    unit.done = True
    if state.scratch.laid_out == LINES:
        state.scratch.laid_out = NONE
    if steps or exits:
        note(state.log, Event.MOVE, side, u, unit.hex, 0, 0)
    for i in range(steps - 1, -1, -1):
        note(state.log, Event.STEP, side, u, path[i], 0, 0)
        take_control(state.position.stacks, state.log, side, path[i])
    if not exits:
        set_down(state, u, path[0])
        return
    note(state.log, Event.EXIT, side, u, path[0], NA, 0)
    pick_up(state, u)
    unit.status = Status.EXITED
    state.game.exits[side] += 1
    state.game.score[side, Part.EXITS.value] += exit_points(state, side, unit.steps - unit.lost, unit.attack + 0)


@rule
def exit_points(state: State, side: int, steps: int, attack: int) -> float:
    """For a unit that has so many steps and factors left."""
    given = state.rules.sides[side]
    times = 1 if given.exit_per == ExitPer.UNIT else steps if given.exit_per == ExitPer.STEP else attack
    return float(given.exit_points * times)


@rule
def _lay_out(state: State, side: int, mobility: int) -> None:
    position, settings, costs = state.position, state.rules.settings, state.rules.costs[mobility]
    state.scratch.laid_out = mobility
    for here in range(len(position.ground)):
        node, zone = position.reach.nodes[here], in_enemy_zone(position.stacks[here], side)
        node.marks, node.toll = _ENEMY * holds_enemy(position.stacks[here], side) | _ZONE * zone, settings.enter * zone
        for way in range(SIDES):
            node.costs[way] = costs[here, way] + (settings.leave * zone if costs[here, way] != CLOSED else 0)


@rule
def find_reach(state: State, unit: Record, budget: int) -> None:
    """Fill `Position.reach` with only the cheapest way to each hex, which is quicker than to list every option."""
    position, settings, reach = state.position, state.rules.settings, state.position.reach
    if state.scratch.laid_out != unit.mobility:
        _lay_out(state, unit.side + 0, unit.mobility + 0)
    mover = Mover(budget, _ENEMY + 0, _ZONE * (settings.stop or settings.lock), _ZONE * (not settings.direct), 0, 0, 0)
    begin(reach)
    if is_on_map(unit):
        seed(reach, unit.hex, 0)
    for here in position.gates[: 0 if is_on_map(unit) else len(position.gates)]:
        seed(reach, here, _entry_cost(state, unit, here))
    expand(reach, position.stacks, mover, reach.nodes, 0, None)
    for way in range(SIDES if settings.one_hex and unit.hex != OFF_MAP else 0):
        if _step_cost(state, unit, unit.hex, way, False) < FAR:
            include(reach, position.neighbours[unit.hex, way], budget + 1, unit.hex)
