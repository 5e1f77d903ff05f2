"""The set-up and the movement phase."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.reach import CLOSED, Mover, begin, expand, include, seed, trace
from wargame_stats.board.stacks import holds_enemy, in_enemy_zone
from wargame_stats.chance.streams import pick
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, has_bit, is_on_map
from wargame_stats.games.classic.engine.looking import exit_points, exit_worth
from wargame_stats.games.classic.engine.pieces import multiplied, pick_up, set_down
from wargame_stats.games.classic.state import MAX_EVENTS, NONE, Part, State, outcome_for
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.faults import overlooks
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.moves import choose_hex, take_post
from wargame_stats.players.regular.order import line_up, next_to_move
from wargame_stats.players.regular.survey import find_posts

ENEMY, ZONE = 1, 2
LOOKS = 3
"""The player looks again for open posts about so often in a phase."""


@rule
def set_up_unit(state: State, mind: Mind, u: int) -> None:
    field, unit = state.field, state.field.units[u]
    begin(field.reach)
    for here in state.rules.places[unit.first_place : unit.last_place]:
        include(field.reach, here, 0, OFF_MAP + 0)
    here, _ = choose_hex(field, mind, unit, OFF_MAP + 0, 0.0)
    if here == OFF_MAP:
        raise AssertionError("a unit has no hex to set up in")
    note(state.log, Event.PLACE, mind.side, u, here, NA, 0)
    set_down(state, u, here)
    take_post(field, mind, unit)


@rule
def movement_phase(state: State, mind: Mind) -> None:
    field, delayed, movers = state.field, False, 0
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, mind.side)
        delayed |= outcome != NONE and state.rules.outcomes[outcome].delay
    for unit in field.units:
        unit.done = unit.side != mind.side or (_is_pinned(state, unit) if is_on_map(unit) else delayed)
        movers += not unit.done
        if unit.done and unit.side == mind.side and is_on_map(unit):
            take_post(field, mind, unit)
    line_up(field, mind)
    state.game.mobility, moves = NONE, 0
    while True:
        u = next_to_move(field, mind)
        if u < 0:
            return
        unit = field.units[u]
        if unit.mobility != state.game.mobility:
            _lay_out(state, mind.side, unit.mobility + 0)
        if not (is_on_map(unit) and overlooks(mind)):
            _move(state, mind, u)
        unit.done, moves = True, moves + 1
        if is_on_map(unit):
            take_post(field, mind, unit)
        if moves % (movers // LOOKS + 1) == 0:
            find_posts(field, mind)


@rule
def _allowance(state: State, unit: Record) -> int:
    """In parts of a movement point."""
    settings = state.rules.settings
    top, bottom = (1, 1) if unit.supplied else (settings.supply_move[0], settings.supply_move[1])
    for event in range(MAX_EVENTS):
        outcome = outcome_for(state, event, unit.side + 0)
        if outcome != NONE:
            move = state.rules.outcomes[outcome].move
            top, bottom = top * move[0], bottom * move[1]
    return multiplied(state, unit.move, top, bottom, settings.per_point)


@rule
def _is_pinned(state: State, unit: Record) -> bool:
    return bool(
        unit.move == 0 or (state.rules.settings.lock and in_enemy_zone(state.field.stacks[unit.hex], unit.side))
    )


@rule
def _lay_out(state: State, side: int, mobility: int) -> None:
    """Write this phase's costs into the search, for units of one class."""
    field, settings, costs = state.field, state.rules.settings, state.rules.costs[mobility]
    state.game.mobility = mobility
    for here in range(len(field.ground)):
        node, zone = field.reach.nodes[here], in_enemy_zone(field.stacks[here], side)
        node.marks, node.toll = ENEMY * holds_enemy(field.stacks[here], side) | ZONE * zone, settings.enter * zone
        for way in range(SIDES):
            node.costs[way] = costs[here, way] + (settings.leave * zone if costs[here, way] != CLOSED else 0)


@rule
def _find_reach(state: State, unit: Record, origin: int, budget: int) -> None:
    """A unit can always be placed in an entry hex. With `one_hex`, it can always go one hex."""
    field, settings, reach = state.field, state.rules.settings, state.field.reach
    mover = Mover(budget, ENEMY + 0, ZONE * (settings.stop or settings.lock), ZONE * (not settings.direct), 0, 0, 0)
    begin(reach)
    if origin != OFF_MAP:
        seed(reach, origin, 0)
    for here in field.gates[: len(field.gates) if origin == OFF_MAP else 0]:
        ground, node = field.ground[here], reach.nodes[here]
        if ground.entries & unit.entry and ground.areas & unit.areas and not node.marks & ENEMY:
            seed(reach, here, ground.entering[unit.mobility] + 0 + node.toll)
    expand(reach, field.stacks, mover, reach.nodes, 0, None)
    for way in range(SIDES if settings.one_hex and origin != OFF_MAP else 0):
        node, there = reach.nodes[origin], field.neighbours[origin, way]
        if node.costs[way] != CLOSED and not reach.nodes[there].marks & (ENEMY | (node.marks & mover.apart)):
            include(reach, there, budget + 1, origin)


@rule
def _move(state: State, mind: Mind, u: int) -> None:
    field, unit = state.field, state.field.units[u]
    origin, budget = unit.hex, _allowance(state, unit)
    pick_up(state, u)
    _find_reach(state, unit, origin, budget)
    end, worth = choose_hex(field, mind, unit, origin, 0.0)
    way_out = _way_out(state, mind.side, budget)
    if way_out != OFF_MAP and _wants_to_leave(state, mind, unit, worth):
        _travel(state, mind, u, origin, way_out, True)
    elif end != OFF_MAP:
        _travel(state, mind, u, origin, end, False)


@rule
def _way_out(state: State, side: int, budget: int) -> int:
    """The nearest exit hex with a point left to leave it. No unit leaves from an enemy zone."""
    field = state.field
    for here in field.reach.reached[: field.reach.progress.reached]:
        node = field.reach.nodes[here]
        can_pay = node.spent + state.rules.settings.per_point <= budget
        if has_bit(field.ground[here].exits, side) and not node.marks & ZONE and can_pay:
            return int(here)
    return OFF_MAP


@rule
def _wants_to_leave(state: State, mind: Mind, unit: Record, staying: float) -> bool:
    if mind.plan.random:
        return pick(mind.rng, 2) == 0
    worth = exit_worth(state, mind.side, unit.steps - unit.lost, unit.attack + 0)
    last = state.field.clock.turn == state.field.clock.turns
    return bool(worth > 0 and mind.plan.capture * worth * (1.0 + mind.plan.endgame * last) >= staying)


@rule
def _travel(state: State, mind: Mind, u: int, origin: int, end: int, exits: bool) -> None:
    unit, side = state.field.units[u], mind.side
    steps = trace(state.field.reach, end, state.path) - (origin != OFF_MAP)
    if steps or exits:
        note(state.log, Event.MOVE, side, u, origin, 0, 0)
    for i in range(steps - 1, -1, -1):
        note(state.log, Event.STEP, side, u, state.path[i], 0, 0)
        take_control(state.field.stacks, state.log, side, state.path[i])
        mind.outlook[state.path[i]].capture_worth = 0.0
    if not exits:
        set_down(state, u, end)
        return
    note(state.log, Event.EXIT, side, u, end, NA, 0)
    unit.status = Status.EXITED
    state.game.exits[side] += 1
    state.game.score[side, Part.EXITS.value] += exit_points(state, side, unit.steps - unit.lost, unit.attack + 0)
