"""Retreats after combat, and the displacement of friends."""

from typing import NamedTuple

from wargame_stats.board.grid import SIDES, hexes_apart
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import NOBODY, holds_enemy, in_enemy_zone, put
from wargame_stats.engine.decisions import NONE, Kind, Stage, add_option, wait_for
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.engine.routes import add_route, begin_routes, fewer_prizes, next_route
from wargame_stats.games.classic.rules.advances import leave_trail, root_at
from wargame_stats.games.classic.rules.bridges import enter_hex
from wargame_stats.games.classic.rules.odds import way_to
from wargame_stats.games.classic.rules.pieces import has_place, is_prize, lose_steps, members_of, pick_up
from wargame_stats.games.classic.rules.state import GUNS, Mark, State, effects_on, require
from wargame_stats.games.classic.rules.tables import MAX_STEPS, NoRetreat, ZoneRetreat
from wargame_stats.jit.lanes import lowest_bit
from wargame_stats.jit.rules import Array, Record, rule

MOST_FURTHER, A_HEX = 6, 1024
"""A retreat's burden is the steps that it loses, and where it may bend, `A_HEX` for each that it enters."""
_APART, _A_PATH = 3, A_HEX * A_HEX
"""A bending path may not cross itself, so none stands for another. Those of so few hexes have a burden each."""


class Length(NamedTuple):
    """Of a unit's retreat, in hexes."""

    least: int
    most: int
    displaces: bool


@rule
def zone_hinders(state: State, stack: Record, side: int) -> bool:
    """A retreat into this hex."""
    settings = state.rules.settings
    negated = settings.friends_cover and stack.side == side
    return bool(settings.retreat != ZoneRetreat.FREE and in_enemy_zone(stack, side) and not negated)


@rule
def _may_fall_back(state: State, unit: Record, here: int, way: int, is_displaced: bool) -> bool:
    """Each hex is further from where the unit stands, unless retreats may bend, and awaits no battle."""
    ways, settings = state.rules.ways, state.rules.settings
    if way == NONE or unit.move == 0 or ways.costs[unit.mobility, here, way] == CLOSED:
        return False
    ground, there = state.position.ground, state.position.neighbours[here, way]
    stack, origin = state.position.stacks[there], ground[unit.hex]
    if not settings.bends and hexes_apart(ground[there], origin) <= hexes_apart(ground[here], origin):
        return False
    if (
        stack.battle != NONE
        or ways.hexsides[here, way].bars_retreat
        or (is_displaced and root_at(state, there) != NONE)
    ):
        return False
    blocked = settings.retreat == ZoneRetreat.BLOCKED and zone_hinders(state, stack, unit.side + 0)
    return not (blocked or holds_enemy(stack, unit.side + 0))


@rule
def _has_passed(state: State, at: int, here: int) -> bool:
    while at != NONE and state.routes.found[at].hex != here:
        at = state.routes.found[at].before + 0
    return at != NONE


@rule
def _find_ways_back(state: State, u: int, hexes: int, most_prizes: int) -> None:
    unit, routes, bends = state.position.units[u], state.routes, state.rules.settings.bends
    begin_routes(routes, most_prizes)
    add_route(routes, NONE + 0, unit.hex, 0, 0, False)
    at, side = next_route(routes), unit.side + 0
    while at != NONE:
        route = routes.found[at]
        for way in range(SIDES if route.spent < hexes else 0):
            there = state.position.neighbours[route.hex, way]
            may_go = _may_fall_back(state, unit, route.hex + 0, way, u == state.game.displaced)
            if may_go and not (bends and _has_passed(state, at, there)):
                burden = route.burden % _A_PATH + zone_hinders(state, state.position.stacks[there], side)
                burden += bends * (A_HEX + _A_PATH * routes.head.count * (route.spent < _APART))
                add_route(routes, at, there, route.spent + 1, burden + 0, is_prize(state, side, there))
        at = next_route(routes)


@rule
def _is_in_the_battle(state: State, u: int) -> bool:
    found = False
    for role in range(GUNS + 1):
        for member in members_of(state, role):
            found |= member == u
    return found


@rule
def _displaced_by(state: State, unit: Record, here: int) -> int:
    """The friend that would have to leave a full hex, or `NONE`."""
    position, chosen = state.position, NONE
    u, over = (
        position.stacks[here].first,
        position.stacks[here].stacking + unit.stacking - position.clock.limits[unit.side],
    )
    while u != NOBODY:
        friend = position.units[u]
        is_able = friend.move > 0 and friend.stacking >= over and not friend.in_chain
        if is_able and (chosen == NONE or u < chosen) and not _is_in_the_battle(state, u):
            chosen = u
        u = friend.next
    return chosen


@rule
def _could_make_room(state: State, unit: Record, here: int) -> bool:
    """Whether some chain of displacements from a full hex would end with room."""
    units, queue, count, taken, found = state.position.units, state.mustered[0], 0, 0, False
    first = _displaced_by(state, unit, here)
    if first != NONE:
        queue[0], count, units[first].is_seen = first, 1, True
    while taken < count and not found:
        friend, taken = units[queue[taken]], taken + 1
        for way in range(SIDES):
            if _may_fall_back(state, friend, friend.hex, way, True):
                there = state.position.neighbours[friend.hex, way]
                found |= has_place(state, friend, there)
                other = NONE if found else _displaced_by(state, friend, there)
                if other != NONE and not units[other].is_seen:
                    queue[count], count, units[other].is_seen = other, count + 1, True
    for u in queue[:count]:
        units[u].is_seen = False
    return found


@rule
def _may_end(state: State, unit: Record, length: Length, here: int, hexes: int) -> bool:
    if not max(length.least, 1) <= hexes <= length.most:
        return False
    return _could_make_room(state, unit, here) if length.displaces else has_place(state, unit, here)


@rule
def _has_way(state: State, u: int, length: Length) -> bool:
    _find_ways_back(state, u, length.most, 0)
    found = False
    for route in state.routes.found[: state.routes.head.count]:
        found = found or _may_end(state, state.position.units[u], length, route.hex + 0, route.spent + 0)
    return found


@rule
def _shortening(state: State, unit: Record) -> int:
    ground, hexes = state.position.ground[unit.hex], 0
    effects = effects_on(state, unit) & ground.effects & state.rules.terrain[ground.terrain].effects
    while effects:
        hexes, effects = max(hexes, state.rules.effects[lowest_bit(effects)].shorter_retreat), effects & effects - 1
    return hexes


@rule
def length_of(state: State, u: int) -> Length:
    """It goes further, or displaces a friend, only if it has no other way."""
    game, settings, is_displaced = state.game, state.rules.settings, u == state.game.displaced
    most = 1 if is_displaced else game.retreats[game.role]
    least = (
        1 if is_displaced else 0 if game.role == GUNS else max(most - _shortening(state, state.position.units[u]), 0)
    )
    usual = Length(least, most, False)
    if not (least and (settings.further or settings.displace)) or _has_way(state, u, usual):
        return usual
    for hexes in range(most + 1, most + 1 + MOST_FURTHER * (settings.further and not is_displaced)):
        if _has_way(state, u, Length(hexes, hexes, False)):
            return Length(hexes, hexes, False)
    return Length(least, most, settings.displace)


@rule
def _is_offered(state: State, first: int, route: Record) -> bool:
    """Whether an option from the `first` on has the same effect, as another way of bending may."""
    for i in range(first, state.options.head.count * state.rules.settings.bends):
        other = state.routes.found[state.options.listed[i].route]
        if other.hex == route.hex and other.prizes == route.prizes and (other.burden - route.burden) % A_HEX == 0:
            return True
    return False


@rule
def offer_retreats(state: State, u: int, most_prizes: int) -> None:
    """It must go the whole way, and end within the stacking limit. One that cannot must stand."""
    unit, length, before = state.position.units[u], length_of(state, u), state.options.head.count
    while most_prizes != NONE:
        _find_ways_back(state, u, length.most, most_prizes)
        most_prizes = fewer_prizes(state.routes)
    for at in range(state.routes.head.count):
        route = state.routes.found[at]
        if _may_end(state, unit, length, route.hex + 0, route.spent + 0) and not _is_offered(state, before, route):
            add_option(state.options, Kind.RETREAT.value, u, route.hex + 0).route = at
    if state.options.head.count == before or length.least == 0:
        add_option(state.options, Kind.STAND.value, u, NONE + 0)


@rule
def must_retreat(state: State, u: int) -> bool:
    """Whether a unit has yet to retreat from the battle in hand. One that has been displaced goes first."""
    return bool(state.position.units[u].must_retreat and state.game.displaced in (NONE, u))


@rule
def awaits_a_retreat(state: State) -> bool:
    """Whether any unit of the role in hand has yet to."""
    game, decision = state.game, state.decision
    decision.unit = game.displaced
    for u in members_of(state, game.role):
        if decision.unit == NONE and state.position.units[u].must_retreat:
            decision.unit = u
    steers = state.rules.settings.enemy_steers and game.role != GUNS
    wait_for(decision, Stage.RETREAT.value, decision.phasing ^ game.role % GUNS ^ steers)
    return bool(decision.unit != NONE)


@rule
def _check_path(state: State, u: int, path: Array, length: Length) -> None:
    unit = state.position.units[u]
    require(path[-1] == unit.hex and _may_end(state, unit, length, path[0], len(path) - 1))
    for i in range(1, len(path)):
        way = way_to(state.position, path[i], path[i - 1])
        require(_may_fall_back(state, unit, path[i], way, u == state.game.displaced))
        for later in path[: i * state.rules.settings.bends]:
            require(later != path[i])


@rule
def _end_chain(state: State) -> None:
    for unit in state.position.units[: len(state.position.units) * (state.game.displaced != NONE)]:
        unit.in_chain = False
    state.game.displaced = NONE


@rule
def _displace(state: State, u: int) -> None:
    unit = state.position.units[u]
    note(state.log, Event.DECLARE, unit.side, u, unit.hex, Mark.DISPLACED.value, 0)
    unit.must_retreat, unit.was_displaced, unit.in_chain, state.game.displaced = True, True, True, u
    unit.battle = unit.battle if unit.battle == state.game.battle else NONE


@rule
def retreat(state: State, u: int, path: Array) -> None:
    """The path runs from its end back to where the unit stands."""
    position, unit = state.position, state.position.units[u]
    require(must_retreat(state, u) and len(path) > 1)
    length = length_of(state, u)
    _check_path(state, u, path, length)
    friend, unit.must_retreat = _displaced_by(state, unit, path[0]) if length.displaces else NONE, False
    leave_trail(state, path)
    pick_up(state, u)
    for i in range(len(path) - 2, -1, -1):
        if is_on_map(unit):
            note(state.log, Event.RETREAT, unit.side, u, path[i], NA, 0)
            enter_hex(state, unit.side + 0, path[i])
            if zone_hinders(state, position.stacks[path[i]], unit.side + 0):
                lose_steps(state, u, 1, path[i])
    if is_on_map(unit):
        put(state.rules.ways.touching, position.stacks, position.units, u, path[0])
    if is_on_map(unit) and friend != NONE:
        _displace(state, friend)
    else:
        _end_chain(state)


@rule
def stand(state: State, u: int) -> None:
    """Stay, if it need not retreat; or suffer the fate of a unit that cannot."""
    unit, fate = state.position.units[u], state.rules.settings.no_retreat
    require(must_retreat(state, u))
    length, is_displaced = length_of(state, u), u == state.game.displaced
    require(length.least == 0 or not _has_way(state, u, length))
    unit.must_retreat = False
    if length.least and (fate != NoRetreat.STAYS or is_displaced):
        lose_steps(state, u, MAX_STEPS if fate == NoRetreat.ELIMINATED or is_displaced else 1, unit.hex)
    _end_chain(state)
