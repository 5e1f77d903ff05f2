"""The cheapest way for a unit to each hex, which is all that `regular` weighs."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import CLOSED, FAR, Mover, begin, expand, include, seed, trace
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.engine.decisions import NONE
from wargame_stats.engine.position import is_on_map
from wargame_stats.engine.routes import trace_route
from wargame_stats.games.classic.rules.arrivals import entry_cost
from wargame_stats.games.classic.rules.movement import find_routes, is_cheapest, limits_of, step_cost
from wargame_stats.games.classic.rules.state import State
from wargame_stats.jit.rules import Record, rule

_ENEMY, _ZONE = 1, 2


@rule
def _lay_out(state: State, side: int, row: int) -> None:
    position, settings, costs = state.position, state.rules.settings, state.rules.ways.costs[row]
    state.scratch.laid_out = row
    for here in range(len(position.ground)):
        node, zone = position.reach.nodes[here], in_enemy_zone(position.stacks[here], side)
        node.marks, node.toll = _ENEMY * holds_enemy(position.stacks[here], side) | _ZONE * zone, settings.enter * zone
        for way in range(SIDES):
            node.costs[way] = costs[here, way] + (settings.leave * zone if costs[here, way] != CLOSED else 0)


@rule
def _take_from_routes(state: State, unit: Record) -> None:
    find_routes(state, unit, limits_of(state, unit), 0)
    found, state.scratch.laid_out = state.routes.found, NONE
    for at in range(state.routes.head.count):
        if is_cheapest(state, at):
            before = OFF_MAP if found[at].before == NONE else found[found[at].before].hex + 0
            include(state.position.reach, found[at].hex + 0, found[at].spent + 0, before)


@rule
def find_reach(state: State, unit: Record) -> None:
    """Fill `Position.reach`. Under the plain rules that is quicker than to list every option."""
    position, settings, reach = state.position, state.rules.settings, state.position.reach
    begin(reach)
    if not settings.is_plain:
        _take_from_routes(state, unit)
        return
    if state.scratch.laid_out != unit.mobility:
        _lay_out(state, unit.side + 0, unit.mobility + 0)
    budget = limits_of(state, unit).budget
    mover = Mover(budget, _ENEMY + 0, _ZONE * (settings.stop or settings.lock), _ZONE * (not settings.direct), 0, 0, 0)
    if is_on_map(unit):
        seed(reach, unit.hex, 0)
    for here in position.gates[: 0 if is_on_map(unit) else len(position.gates)]:
        seed(reach, here, entry_cost(state, unit, here))
    expand(reach, position.stacks, mover, reach.nodes, 0, None)
    for way in range(SIDES if settings.one_hex and unit.hex != OFF_MAP else 0):
        if step_cost(state, unit, unit.hex, way, False) < FAR:
            include(reach, position.neighbours[unit.hex, way], budget + 1, unit.hex)


@rule
def trace_reach(state: State, end: int) -> int:
    """Write the way to a hex into the state's `path`, and count its hexes."""
    if state.rules.settings.is_plain:
        return trace(state.position.reach, end, state.path)
    at = state.routes.first_to[end] + 0
    while not is_cheapest(state, at):
        at = state.routes.found[at].other + 0
    return trace_route(state.routes, at, state.path)
