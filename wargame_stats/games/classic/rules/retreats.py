"""Retreats and advances after combat."""

from wargame_stats.board.grid import SIDES, hexes_apart
from wargame_stats.board.reach import CLOSED
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.crt.effects import ATTACKER
from wargame_stats.engine.control import take_control
from wargame_stats.engine.decisions import NONE, Kind, add_option
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.engine.routes import add_route, begin_routes, fewer_prizes, next_route
from wargame_stats.games.classic.rules.odds import way_to
from wargame_stats.games.classic.rules.pieces import has_place, is_prize, lose_steps, members_of, pick_up, set_down
from wargame_stats.games.classic.rules.state import MAX_STEPS, Advance, NoRetreat, State, ZoneRetreat, require
from wargame_stats.jit.rules import Array, Record, rule


@rule
def zone_hinders(state: State, stack: Record, side: int) -> bool:
    """A retreat into this hex."""
    settings = state.rules.settings
    negated = settings.friends_negate and stack.side == side
    return bool(settings.retreat != ZoneRetreat.FREE and in_enemy_zone(stack, side) and not negated)


@rule
def _may_fall_back(state: State, unit: Record, here: int, way: int) -> bool:
    """Each hex is further from where the unit stands, and awaits no battle."""
    if way == NONE or unit.move == 0 or state.rules.costs[unit.mobility, here, way] == CLOSED:
        return False
    ground, there = state.position.ground, state.position.neighbours[here, way]
    stack, origin = state.position.stacks[there], ground[unit.hex]
    if hexes_apart(ground[there], origin) <= hexes_apart(ground[here], origin) or stack.battle != NONE:
        return False
    blocked = state.rules.settings.retreat == ZoneRetreat.BLOCKED and zone_hinders(state, stack, unit.side + 0)
    return not (blocked or holds_enemy(stack, unit.side + 0))


@rule
def _find_ways_back(state: State, unit: Record, hexes: int, most_prizes: int) -> None:
    routes, side = state.routes, unit.side + 0
    begin_routes(routes, most_prizes)
    add_route(routes, NONE + 0, unit.hex, 0, 0, False)
    at = next_route(routes)
    while at != NONE:
        route = routes.found[at]
        for way in range(SIDES if route.spent < hexes else 0):
            if _may_fall_back(state, unit, route.hex + 0, way):
                there = state.position.neighbours[route.hex, way]
                losses = route.losses + zone_hinders(state, state.position.stacks[there], side)
                add_route(routes, at, there, route.spent + 1, losses + 0, is_prize(state, side, there))
        at = next_route(routes)


@rule
def offer_retreats(state: State, u: int, most_prizes: int) -> None:
    """It must go the whole way, and end within the stacking limit. One that cannot must stand."""
    unit, hexes, before = state.position.units[u], state.game.retreats[state.game.role], state.options.head.count
    while most_prizes != NONE:
        _find_ways_back(state, unit, hexes, most_prizes)
        most_prizes = fewer_prizes(state.routes)
    for at in range(state.routes.head.count):
        route = state.routes.found[at]
        if route.spent == hexes and has_place(state, unit, route.hex + 0):
            add_option(state.options, Kind.RETREAT.value, u, route.hex + 0).route = at
    if state.options.head.count == before:
        add_option(state.options, Kind.STAND.value, u, NONE + 0)


@rule
def must_retreat(state: State, u: int) -> bool:
    """Whether a unit has yet to retreat from the battle in hand."""
    for member in members_of(state, state.game.role):
        if member == u:
            return bool(is_on_map(state.position.units[u]) and not state.position.units[u].done)
    return False


@rule
def retreat(state: State, u: int, path: Array) -> None:
    """The path runs from its end back to where the unit stands."""
    position, unit = state.position, state.position.units[u]
    require(must_retreat(state, u) and len(path) == state.game.retreats[state.game.role] + 1)
    require(path[-1] == unit.hex and has_place(state, unit, path[0]))
    for i in range(1, len(path)):
        require(_may_fall_back(state, unit, path[i], way_to(position, path[i], path[i - 1])))
    unit.done = True
    pick_up(state, u)
    for i in range(len(path) - 2, -1, -1):
        note(state.log, Event.RETREAT, unit.side, u, path[i], NA, 0)
        take_control(position.stacks, state.log, unit.side + 0, path[i])
        if zone_hinders(state, position.stacks[path[i]], unit.side + 0):
            lose_steps(state, u, 1, path[i])
            if not is_on_map(unit):
                return
    set_down(state, u, path[0])


@rule
def stand(state: State, u: int) -> None:
    """Suffer the fate of a unit that cannot retreat."""
    unit, fate = state.position.units[u], state.rules.settings.no_retreat
    require(must_retreat(state, u))
    state.options.head.count = 0
    offer_retreats(state, u, 0)
    require(state.options.listed[0].kind == Kind.STAND.value)
    unit.done = True
    if fate != NoRetreat.STAYS:
        lose_steps(state, u, MAX_STEPS if fate == NoRetreat.ELIMINATED else 1, unit.hex)


@rule
def may_advance(state: State, unit: Record, here: int) -> bool:
    """Into a hex of the battle in hand, if it attacked in that and has not advanced yet."""
    is_free = is_on_map(unit) and unit.battle == state.game.battle and unit.move > 0
    return bool(is_free and has_place(state, unit, here))


@rule
def offer_advances(state: State) -> bool:
    """List them, and tell whether the side may do without."""
    battle, may_end = state.battles[state.game.battle], True
    for i in range(battle.count):
        here = battle.hexes[i]
        for u in members_of(state, ATTACKER + 0):
            if may_advance(state, state.position.units[u], here):
                add_option(state.options, Kind.ADVANCE.value, u, here)
                may_end &= state.rules.settings.advance != Advance.COMPULSORY or state.position.stacks[here].units > 0
    return may_end


@rule
def advance(state: State, u: int, here: int) -> None:
    """Into a hex that the enemy has left."""
    unit, battle, in_battle = state.position.units[u], state.battles[state.game.battle], False
    for i in range(battle.count):
        in_battle |= battle.hexes[i] == here
    require(in_battle and may_advance(state, unit, here))
    note(state.log, Event.ADVANCE, unit.side, u, here, 0, 0)
    set_down(state, u, here)
    unit.battle = NONE
