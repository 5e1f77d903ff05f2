"""The movement phase."""

from typing import NamedTuple

from wargame_stats.board.grid import SIDES
from wargame_stats.board.reach import CLOSED, FAR
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, has_bit, is_due, is_on_map
from wargame_stats.engine.routes import add_route, begin_routes, fewer_prizes, next_route
from wargame_stats.games.classic.rules.arrivals import entry_cost, may_sail, open_gates
from wargame_stats.games.classic.rules.bridges import enter_hex, is_by_untried_bridge
from wargame_stats.games.classic.rules.odds import way_to
from wargame_stats.games.classic.rules.pieces import has_place, is_prize, lose_steps, multiplied, pick_up, set_down
from wargame_stats.games.classic.rules.state import LINES, Part, State, effects_on, is_triggered, outcome_for, require
from wargame_stats.games.classic.rules.tables import MAX_EVENTS, MAX_STEPS, NO_LIMIT, Per
from wargame_stats.jit.lanes import lowest_bit
from wargame_stats.jit.rules import Array, Record, inlined_rule, rule

_HEX = 128
"""A move's burden is the bonus steps that it has used, and this much for each hex where those are limited."""


class Limits(NamedTuple):
    """Of the rest of a unit's move."""

    budget: int
    """In parts of a movement point."""
    hexes: int
    bonus: int
    one_hex: bool


@rule
def begin_moves(state: State) -> None:
    """Mark as `done` every unit that may not move in this phase."""
    side, delayed = state.decision.phasing, state.game.layer != 0
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, side)
        delayed |= outcome != NONE and state.rules.outcomes[outcome].delay
    for unit in state.position.units:
        is_held = is_pinned(state, unit) if is_on_map(unit) else delayed or not is_triggered(state, unit.trigger + 0)
        unit.done = not unit.is_active or is_held
    if not state.rules.settings.is_plain:
        open_gates(state)


@rule
def is_pinned(state: State, unit: Record) -> bool:
    """Whether a unit on the map cannot begin a move."""
    locked = state.rules.settings.lock and in_enemy_zone(state.position.stacks[unit.hex], unit.side + 0)
    return bool(unit.move == 0 or locked)


@rule
def may_move(state: State, unit: Record) -> bool:
    """Whether it has yet to move or enter."""
    return bool(not unit.done and (is_on_map(unit) or is_due(unit, state.position.clock.turn)))


@rule
def allowance(state: State, unit: Record, supplied: bool, with_events: bool, effects: int) -> int:
    """In parts of a movement point, under some effects."""
    settings, extra = state.rules.settings, 0
    top, bottom = (1, 1) if supplied else (settings.supply_move[0], settings.supply_move[1])
    for event in range(MAX_EVENTS if with_events else 0):
        outcome = outcome_for(state, event, unit.side + 0)
        if outcome != NONE:
            move = state.rules.outcomes[outcome].move
            top, bottom = top * move[0], bottom * move[1]
    while effects:
        effect, effects = state.rules.effects[lowest_bit(effects)], effects & effects - 1
        top, bottom, extra = top * effect.move[0], bottom * effect.move[1], extra + effect.extra_move
    parts = multiplied(state, unit.move, top, bottom, settings.per_point)
    return max(parts + extra * settings.per_point, 0) if parts else 0


@rule
def most_hexes(state: State, effects: int) -> int:
    """That a move may enter, under some effects."""
    hexes = NO_LIMIT
    while effects:
        hexes, effects = min(hexes, state.rules.effects[lowest_bit(effects)].most_hexes), effects & effects - 1
    return hexes


@rule
def limits_of(state: State, unit: Record) -> Limits:
    """As things now stand."""
    settings, effects = state.rules.settings, effects_on(state, unit)
    budget, hexes = (
        allowance(state, unit, unit.supplied, state.position.clock.turn > 0, effects),
        most_hexes(state, effects),
    )
    has_bonus = budget > 0 and settings.bonus_rows >> state.game.layer + unit.mobility & 1 == 1
    if unit.drops:
        budget = min(budget, settings.drop_move * settings.per_point) + 1
    one_hex = (settings.one_hex or hexes == 1) and unit.spent == 0 and unit.hexes_entered == 0
    bonus = (settings.bonus - unit.bonus_spent) * has_bonus
    return Limits(budget - unit.spent, hexes if hexes == NO_LIMIT else hexes - unit.hexes_entered, bonus, one_hex)


@inlined_rule
def step_cost(state: State, unit: Record, here: int, way: int, has_moved: bool) -> int:
    """`FAR` if the step may not be taken."""
    settings, stacks = state.rules.settings, state.position.stacks
    cost = state.rules.ways.costs[state.game.layer + unit.mobility, here, way]
    if cost == CLOSED:
        return FAR
    beyond = stacks[state.position.neighbours[here, way]]
    leaves, enters = in_enemy_zone(stacks[here], unit.side + 0), in_enemy_zone(beyond, unit.side + 0)
    held = leaves and ((has_moved and (settings.stop or settings.lock)) or (enters and not settings.direct))
    if held or holds_enemy(beyond, unit.side + 0):
        return FAR
    return int(cost + settings.leave * leaves + settings.enter * enters)


@rule
def _must_stop(state: State, side: int, here: int) -> bool:
    """For the ground's sake, once it has entered a hex."""
    return bool(state.position.ground[here].halts or is_by_untried_bridge(state, side, here))


@rule
def _step(
    state: State, unit: Record, limits: Limits, here: int, way: int, burden: int, is_first: bool
) -> tuple[int, int]:
    """Its cost by all the rules of movement, or `FAR`; and the burden after it."""
    cost = step_cost(state, unit, here, way, unit.has_moved or not is_first)
    if cost == FAR or burden // _HEX >= limits.hexes or (not is_first and _must_stop(state, unit.side + 0, here)):
        return FAR, burden
    ways = state.rules.ways
    if burden % _HEX < limits.bonus and ways.hexsides[here, way].routes & state.rules.settings.bonus_route:
        cost, burden = cost - ways.costs[state.game.layer + unit.mobility, here, way], burden + 1
    return cost, burden + _HEX * (limits.hexes != NO_LIMIT)


@rule
def may_exit(state: State, unit: Record, here: int, left: int) -> bool:
    """From a hex, with so much of its move left."""
    is_exit = has_bit(state.position.ground[here].exits, unit.side + 0)
    can_pay = left >= state.rules.settings.per_point
    return is_exit and can_pay and not in_enemy_zone(state.position.stacks[here], unit.side + 0)


@rule
def _is_outdone(state: State, at: int, prizes: int, there: int, spent: int, burden: int) -> bool:
    """Whether a route other than `at` gets to a hex with the same prizes, and no more of anything spent."""
    other = state.routes.first_to[there] + 0
    while other != NONE:
        route = state.routes.found[other]
        is_lighter = route.burden % _HEX <= burden % _HEX and route.burden // _HEX <= burden // _HEX
        if other != at and route.prizes == prizes and route.spent <= spent and is_lighter:
            return True
        other = route.other + 0
    return False


@rule
def _go_on_from(state: State, unit: Record, limits: Limits, at: int) -> None:
    """By all the rules of movement."""
    route, side = state.routes.found[at], unit.side + 0
    here, is_first = route.hex + 0, route.before == NONE and is_on_map(unit)
    for way in range(SIDES):
        cost, burden = _step(state, unit, limits, here, way, route.burden + 0, is_first)
        there, total = state.position.neighbours[here, way], route.spent + cost
        if cost < FAR and (total <= limits.budget or (is_first and limits.one_hex)):
            is_new = is_prize(state, side, there)
            if is_new or not _is_outdone(state, NONE + 0, route.prizes, there, total, burden):
                add_route(state.routes, at, there, total, burden, is_new)


@rule
def _entering_burden(limits: Limits, unit: Record) -> int:
    return _HEX * (limits.hexes != NO_LIMIT and not is_on_map(unit) and not unit.drops)


@rule
def _may_enter(state: State, unit: Record, limits: Limits, here: int) -> bool:
    cost = entry_cost(state, unit, here)
    return bool(cost < FAR and (cost <= limits.budget or not state.position.stacks[here].entered))


@rule
def find_routes(state: State, unit: Record, limits: Limits, most_prizes: int) -> None:
    """A unit can always be placed in an entry hex. With `one_hex`, it can always go one hex."""
    position, routes, side = state.position, state.routes, unit.side + 0
    begin_routes(routes, most_prizes)
    for here in position.gates[: 0 if is_on_map(unit) else len(position.gates)]:
        if _may_enter(state, unit, limits, here):
            cost, burden = entry_cost(state, unit, here), _entering_burden(limits, unit)
            add_route(routes, NONE + 0, here, cost, burden, is_prize(state, side, here))
    if is_on_map(unit):
        add_route(routes, NONE + 0, unit.hex, 0, 0, False)
    at, is_plain = next_route(routes), state.rules.settings.has_plain_moves
    while at != NONE:
        here, spent = routes.found[at].hex + 0, routes.found[at].spent + 0
        most = FAR - 1 if spent == 0 and limits.one_hex else limits.budget
        for way in range(SIDES if is_plain and spent < most else 0):
            total, there = spent + step_cost(state, unit, here, way, spent > 0), position.neighbours[here, way]
            if total <= most:
                add_route(routes, at, there, total, 0, is_prize(state, side, there))
        if not is_plain:
            _go_on_from(state, unit, limits, at)
        at = next_route(routes)


@rule
def is_cheapest(state: State, at: int) -> bool:
    """Of the routes that differ only in their burdens, just one is."""
    route, other = state.routes.found[at], state.routes.first_to[state.routes.found[at].hex] + 0
    while other != NONE:
        rival = state.routes.found[other]
        if rival.prizes == route.prizes and (rival.spent, other) < (route.spent, at):
            return False
        other = rival.other + 0
    return True


@rule
def _may_leave_by(
    state: State, unit: Record, limits: Limits, here: int, spent: int, burden: int, is_first: bool
) -> bool:
    if not may_exit(state, unit, here, limits.budget - spent):
        return False
    return burden // _HEX < limits.hexes and (is_first or not _must_stop(state, unit.side + 0, here))


@rule
def _is_way_out(state: State, unit: Record, limits: Limits, at: int) -> bool:
    """Whether a route is the cheapest with its prizes of those that may exit. A cheaper one may have no hex left."""
    routes, route = state.routes, state.routes.found[at]
    other, best = routes.first_to[route.hex] + 0, NONE + 0
    while other != NONE:
        rival, stays = routes.found[other], other == 0 and is_on_map(unit)
        is_better = best == NONE or (rival.spent, other) < (routes.found[best].spent, best)
        if rival.prizes == route.prizes and is_better:
            may_leave = _may_leave_by(state, unit, limits, rival.hex + 0, rival.spent + 0, rival.burden + 0, stays)
            best = other if may_leave else best
        other = rival.other + 0
    return bool(best == at)


@rule
def offer_moves(state: State, u: int, most_prizes: int, with_room: bool) -> None:
    """List a unit's moves and exits; or only those that end where it has room."""
    unit, routes = state.position.units[u], state.routes
    limits, has_end, is_plain = limits_of(state, unit), is_on_map(unit), state.rules.settings.has_plain_moves
    while most_prizes != NONE:
        find_routes(state, unit, limits, most_prizes)
        most_prizes = fewer_prizes(routes)
    for at in range(routes.head.count):
        route, stays = routes.found[at], at == 0 and is_on_map(unit)
        is_end = not stays and (is_plain or is_cheapest(state, at))
        if is_end and (not with_room or has_place(state, unit, route.hex + 0)):
            add_option(state.options, Kind.MOVE.value, u, route.hex + 0).route, has_end = at, True
        if state.position.ground[route.hex].exits and _is_way_out(state, unit, limits, at):
            add_option(state.options, Kind.EXIT.value, u, route.hex + 0).route = at
    if may_sail(state, unit):
        add_option(state.options, Kind.SAIL.value, u, unit.hex)
    if not has_end if with_room else unit.may_wait and not is_on_map(unit):
        add_option(state.options, Kind.WAIT.value, u, NONE + 0)


@rule
def _has_end(state: State, unit: Record) -> bool:
    find_routes(state, unit, limits_of(state, unit), 0)
    for route in state.routes.found[: state.routes.head.count]:  # noqa: SIM110 (Numba has no `any`)
        if has_place(state, unit, route.hex + 0):
            return True
    return False


@rule
def may_end_moves(state: State) -> bool:
    """Not while a reinforcement is due, may not wait, and has a place to end or would be lost for the lack of one."""
    for unit in state.position.units:
        if (
            may_move(state, unit)
            and not is_on_map(unit)
            and not unit.may_wait
            and (unit.drops or _has_end(state, unit))
        ):
            return False
    return True


@rule
def wait(state: State, u: int) -> None:
    """A reinforcement that has no place to end, as its go comes, waits for the next turn."""
    unit = state.position.units[u]
    require(may_move(state, unit) and not is_on_map(unit) and (unit.may_wait or not _has_end(state, unit)))
    unit.done = True
    if unit.drops and not unit.may_wait:
        lose_steps(state, u, MAX_STEPS + 0, NONE + 0)


@rule
def _toll(state: State, unit: Record, path: Array, exits: bool) -> tuple[int, int]:
    """What a path spends, or `FAR` if it is illegal; and its burden. It runs from its end back to its start."""
    on_map, limits = is_on_map(unit), limits_of(state, unit)
    is_start = path[-1] == unit.hex if on_map else _may_enter(state, unit, limits, path[-1])
    spent = FAR if not is_start else 0 if on_map else entry_cost(state, unit, path[-1])
    burden = _entering_burden(limits, unit)
    for i in range(len(path) - 1, 0, -1):
        way = way_to(state.position, path[i], path[i - 1])
        if way == NONE:
            return FAR, 0
        cost, burden = _step(state, unit, limits, path[i], way, burden, on_map and i == len(path) - 1)
        spent += cost
    if exits:
        is_legal = _may_leave_by(state, unit, limits, path[0], spent, burden, on_map and len(path) == 1)
    else:
        always = len(path) == 1 or (len(path) == 2 and on_map and limits.one_hex)
        is_legal = (spent <= limits.budget or always) and has_place(state, unit, path[0])
    return spent if is_legal else FAR, burden


@rule
def is_legal_move(state: State, unit: Record, path: Array, exits: bool) -> bool:
    """The path runs from its end back to where the unit stands, or enters."""
    return may_move(state, unit) and len(path) > 0 and _toll(state, unit, path, exits)[0] < FAR


@rule
def move(state: State, u: int, path: Array, exits: bool) -> None:
    """Along a path, as `is_legal_move` takes it. To go nowhere only marks the unit as moved."""
    unit = state.position.units[u]
    require(may_move(state, unit) and len(path) > 0)
    side, steps, (spent, burden) = unit.side + 0, len(path) - is_on_map(unit), _toll(state, unit, path, exits)
    require(spent < FAR)
    unit.done = not (steps and is_by_untried_bridge(state, side, path[0]) and not state.position.ground[path[0]].halts)
    unit.spent, unit.has_moved = unit.spent + spent, unit.has_moved or steps > 0
    unit.bonus_spent, unit.hexes_entered = unit.bonus_spent + burden % _HEX, unit.hexes_entered + burden // _HEX
    if state.rules.settings.queue and not is_on_map(unit) and not unit.drops:
        state.position.stacks[path[-1]].entered += 1
    if state.scratch.laid_out == LINES:
        state.scratch.laid_out = NONE
    if steps or exits:
        note(state.log, Event.MOVE, side, u, unit.hex, 0, 0)
    for i in range(steps - 1, -1, -1):
        note(state.log, Event.STEP, side, u, path[i], 0, 0)
        enter_hex(state, side, path[i])
    if exits:
        _exit(state, u, path[0])
    else:
        set_down(state, u, path[0])


@rule
def _exit(state: State, u: int, here: int) -> None:
    unit = state.position.units[u]
    note(state.log, Event.EXIT, unit.side, u, here, NA, 0)
    pick_up(state, u)
    unit.status = Status.EXITED
    state.game.exits[unit.side] += 1
    points = exit_points(state, unit.side + 0, unit.steps - unit.lost, unit.attack + 0)
    state.game.score[unit.side, Part.EXITS.value] += points


@rule
def exit_points(state: State, side: int, steps: int, attack: int) -> float:
    """For a unit that has so many steps and factors left."""
    given = state.rules.sides[side]
    times = 1 if given.exit_per == Per.UNIT else steps if given.exit_per == Per.STEP else attack
    return float(given.exit_points * times)
