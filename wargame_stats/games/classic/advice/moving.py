"""How `regular` sets up, takes its replacements and moves."""

import math

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.reach import begin, include
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.decisions import EVERY_UNIT, NONE, Kind, Stage
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.classic.advice.aide import Aide
from wargame_stats.games.classic.advice.further import hex_behind_the_line, overruns, port_to_keep
from wargame_stats.games.classic.advice.looking import exit_worth, heed_line, look_around, look_from_its_posts
from wargame_stats.games.classic.advice.reach import find_reach, trace_reach
from wargame_stats.games.classic.rules.door import give, offer
from wargame_stats.games.classic.rules.movement import is_legal_move, limits_of, may_end_moves, may_exit
from wargame_stats.games.classic.rules.set_up import next_to_place, places_of
from wargame_stats.games.classic.rules.state import State
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.orders import take
from wargame_stats.players.regular.faults import overlooks
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.moves import choose_hex, take_post
from wargame_stats.players.regular.order import line_up, next_to_move
from wargame_stats.players.regular.survey import find_posts

LOOKS = 3
"""The player looks again for open posts about so often in a phase."""


@rule
def place_next(state: State, aide: Aide, mind: Mind) -> None:
    """Set up one unit."""
    field, u = aide.field, next_to_place(state)
    unit = field.units[u]
    if len(places_of(state, unit)) > 1 and not aide.notes.looked_to_place[mind.side]:
        look_from_its_posts(state, aide, mind)
        aide.notes.looked_to_place[mind.side] = True
    begin(field.reach)
    for here in places_of(state, unit):
        include(field.reach, here, 0, OFF_MAP + 0)
    give(state, Kind.PLACE.value, u, choose_hex(field, mind, unit, OFF_MAP + 0, 0.0)[0], 0)
    take_post(field, mind, unit)


@rule
def replace_one(state: State, aide: Aide, mind: Mind) -> None:
    """It restores its best unit, and one on the map before one that was eliminated, which goes nearest the goal."""
    units, options, best, chosen = state.position.units, state.options.listed, -math.inf, 0
    for i in range(offer(state, EVERY_UNIT + 0, 0) - 1):
        unit, here = units[options[i].unit], options[i].hex
        worth = unit.full_value / unit.steps * (1.0 + is_on_map(unit))
        if here != NONE:
            worth += state.position.ground[here].points - 0.01 * aide.field.distances[mind.side, here]
        worth = 0.1 + uniform(mind.rng) if mind.plan.random else worth
        if worth > best:
            best, chosen = worth, i
    take(state, chosen)


@rule
def make_moves(state: State, aide: Aide, mind: Mind) -> None:
    """All that are left of the phase."""
    field, movers, moves = aide.field, 0, 0
    look_around(state, aide, mind)
    for unit in field.units:
        movers += not unit.done
        if unit.done and unit.side == mind.side and is_on_map(unit):
            take_post(field, mind, unit)
    line_up(field, mind)
    u = next_to_move(field, mind)
    while u >= 0:
        unit, moves = field.units[u], moves + 1
        if not unit.done and not (is_on_map(unit) and overlooks(mind)):
            _move(state, aide, mind, u)
        if state.decision.stage != Stage.MOVE.value or (
            state.rules.settings.has_overruns and overruns(state, aide, mind)
        ):
            return
        if is_on_map(unit):
            take_post(field, mind, unit)
        if moves % (movers // LOOKS + 1) == 0:
            find_posts(field, mind)
        u = next_to_move(field, mind)
    if may_end_moves(state):
        give(state, Kind.DONE.value, NONE + 0, NONE + 0, 0)


@rule
def _move(state: State, aide: Aide, mind: Mind, u: int) -> None:
    field, unit = aide.field, aide.field.units[u]
    budget, kind = limits_of(state, unit).budget, Kind.MOVE.value
    heed_line(state, aide, mind, unit.line + 0)
    find_reach(state, unit)
    end, worth = choose_hex(field, mind, unit, unit.hex, 0.0)
    if end != OFF_MAP and not mind.plan.random and (unit.range or not unit.defense):
        end = hex_behind_the_line(state, aide, mind, u)
    port = OFF_MAP if mind.plan.random else port_to_keep(state, aide, u)
    end = end if port == OFF_MAP else port
    way_out = _way_out(state, unit, budget)
    if way_out != OFF_MAP and _wants_to_leave(state, mind, unit, worth):
        end, kind = way_out, Kind.EXIT.value
    if end == OFF_MAP:
        give(state, Kind.WAIT.value, u, NONE + 0, 0)
        return
    hexes = trace_reach(state, end)
    if kind == Kind.EXIT.value and not is_legal_move(state, unit, state.path[:hexes], True):
        kind, end = Kind.MOVE.value, choose_hex(field, mind, unit, unit.hex, 0.0)[0]
        if end == OFF_MAP:
            give(state, Kind.WAIT.value, u, NONE + 0, 0)
            return
        hexes = trace_reach(state, end)
    for here in state.path[: hexes - is_on_map(unit)]:
        mind.outlook[here].capture_worth = 0.0
    give(state, kind, u, end, hexes)


@rule
def _way_out(state: State, unit: Record, budget: int) -> int:
    """The nearest hex from which it may exit."""
    reach = state.position.reach
    for here in reach.reached[: reach.progress.reached]:
        if state.position.ground[here].exits and may_exit(state, unit, here, budget - reach.nodes[here].spent):
            return int(here)
    return OFF_MAP


@rule
def _wants_to_leave(state: State, mind: Mind, unit: Record, staying: float) -> bool:
    if mind.plan.random:
        return pick(mind.rng, 2) == 0
    worth = exit_worth(state, mind.side, unit.steps - unit.lost, unit.attack + 0)
    last = state.position.clock.turn == state.position.clock.turns
    return bool(worth > 0 and mind.plan.capture * worth * (1.0 + mind.plan.endgame * last) >= staying)
