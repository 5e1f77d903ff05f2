"""The movement phase (10, 12.5, 12.6.2)."""

from wargame_stats.board.grid import OFF_MAP
from wargame_stats.board.memory import forget
from wargame_stats.board.reach import Mover, trace
from wargame_stats.chance.streams import roll
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, has_bit, is_on_map
from wargame_stats.games.seven_days.mechanics.attrition import heliborne_lost
from wargame_stats.games.seven_days.rules.arrivals import make_drops
from wargame_stats.games.seven_days.rules.pieces import eliminate, pick_up, set_down
from wargame_stats.games.seven_days.rules.reach import (
    ENEMY,
    ZONE,
    find_reach,
    is_pinned,
    lay_out,
    mark_hex,
    may_exit,
    may_use_column,
    mover_for,
)
from wargame_stats.games.seven_days.rules.state import CITY, Move, Roll, State, Stream, dice, enemy_has_air
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.attacks import survey_targets
from wargame_stats.players.regular.faults import overlooks
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.moves import (
    choose_hex,
    leeway_for,
    take_post,
    wants_only_to_march,
    wants_to_exit,
    wants_to_go_further,
)
from wargame_stats.players.regular.order import line_up, next_to_move
from wargame_stats.players.regular.survey import find_posts, survey

MOVES_A_LOOK = 48
"""The player looks again for open posts after so many moves."""


@rule
def movement_phase(state: State, mind: Mind) -> None:
    field = state.field
    survey(field, mind)
    survey_targets(field, mind)
    for unit in field.units:
        unit.done = is_pinned(state, unit)
        if unit.done and unit.side == mind.side:
            take_post(field, mind, unit)
    make_drops(state, mind)
    line_up(field, mind)
    state.game.mobility, moves = -1, 0
    while True:
        u = next_to_move(field, mind)
        if u < 0:
            break
        unit = field.units[u]
        if moves % MOVES_A_LOOK == 0:
            find_posts(field, mind)
            forget(state.memory)  # long moves are guided by the way to the posts
        if unit.mobility != state.game.mobility:
            lay_out(state, mind.side, unit.mobility + 0)
        if not (is_pinned(state, unit) or (is_on_map(unit) and overlooks(mind))):  # a friend may have brought it EW
            _move(state, mind, u)
        unit.done, moves = True, moves + 1
        if is_on_map(unit):
            take_post(field, mind, unit)


@rule
def _move(state: State, mind: Mind, u: int) -> None:
    """Let the player choose among a unit's legal moves, and make the one chosen."""
    field = state.field
    unit = field.units[u]
    origin, flight_limit = unit.hex, 0
    pick_up(field, u)
    if unit.flies and unit.jammed:
        flight_limit = roll(dice(state, Stream.FLIGHT), 2, 6)  # 6.3
        note(state.log, Event.ROLL, unit.side, u, origin, Roll.JAMMED_FLIGHT.value, flight_limit)
    move = chosen_move = Move.HELIBORNE.value if unit.flies else Move.NORMAL.value
    if may_use_column(state, unit, origin) and wants_only_to_march(mind, unit, origin):
        move = Move.COLUMN.value
    length, best, exits = 0, 0.0, False
    while True:
        mover = mover_for(state, unit, move, flight_limit)
        find_reach(state, unit, origin, mover, 0 if move == Move.NORMAL else leeway_for(field, mind, unit, origin))
        if unit.flies:
            _weigh_flight(state, mind)
        end, worth = _choose_exit(state, mind, unit, mover), 0.0
        exits = end != OFF_MAP
        if not exits:
            end, worth = choose_hex(field, mind, unit, origin, 0.0)
        if end != OFF_MAP and (length == 0 or exits or worth >= best + (0.0 if mind.plan.random else 1e-6)):
            length, best, chosen_move = trace(field.reach, end, state.path), worth, move
        if exits or move != Move.NORMAL or not may_use_column(state, unit, origin):
            break
        if not wants_to_go_further(field, mind, origin, end, worth):
            break
        move = Move.COLUMN.value
    if length:
        _travel(state, mind, u, origin, chosen_move, length, exits)


@rule
def _choose_exit(state: State, mind: Mind, unit: Record, mover: Mover) -> int:
    field = state.field
    chosen = OFF_MAP
    for g in range(len(field.goals)):
        if field.goals[g].is_exit and field.goals[g].side == unit.side and (mind.plan.random or mind.plan.aim == g):
            for i in range(field.reach.progress.reached):
                here = field.reach.reached[i]
                if has_bit(field.ground[here].goals, g) and may_exit(state, unit, mover, here):
                    if wants_to_exit(mind, g, mind.outlook[here].overflight if unit.flies else 0.0):
                        chosen = here
                    break
    return chosen


@rule
def _loss_chance(enemy_air: bool, near_enemy: bool, lands_in_city: bool) -> float:
    faces = 0
    for die in range(1, 7):
        faces += heliborne_lost(enemy_air, near_enemy, lands_in_city, die)
    return faces / 6


@rule
def _weigh_flight(state: State, mind: Mind) -> None:
    """Tell the player the chance of being lost by landing in each hex (`risk`), or by flying over it (`overflight`)."""
    field, outlook, enemy_air = state.field, mind.outlook, enemy_has_air(state, mind.side)
    hazard = _loss_chance(enemy_air, True, False)
    for i in range(field.reach.progress.reached):
        here = field.reach.reached[i]
        node, view = field.reach.nodes[here], outlook[here]
        before = 0.0 if node.came_from == OFF_MAP else outlook[node.came_from].overflight
        near_enemy = node.spent > 0 and node.marks & (ENEMY | ZONE) > 0
        view.risk = view.overflight = before + (1 - before) * hazard * near_enemy
        if node.spent > 0 and field.ground[here].terrain_type == CITY:
            view.risk = before + (1 - before) * _loss_chance(enemy_air, near_enemy, True)


@rule
def _travel(state: State, mind: Mind, u: int, origin: int, move: int, length: int, exits: bool) -> None:
    """Walk `State.path`, which runs from the end back to the start."""
    field, end = state.field, state.path[0]
    unit = field.units[u]
    steps, survives = length if origin == OFF_MAP else length - 1, True
    if steps or exits:
        note(state.log, Event.MOVE, unit.side, u, origin, move, 0)
    for i in range(steps - 1, -1, -1):
        here = state.path[i]
        note(state.log, Event.STEP, unit.side, u, here, move, 0)
        if not unit.flies:
            take_control(state.field.stacks, state.log, unit.side, here)
            mark_hex(state, unit.side, here)
            mind.outlook[here].capture_worth = 0.0
        elif _shot_down(state, unit.side, here, i == 0 and not exits):
            eliminate(state, u, here)
            survives = False
            break
    if survives and exits:
        note(state.log, Event.EXIT, unit.side, u, end, NA, 0)
        unit.status = Status.EXITED
        for g in range(len(field.goals)):
            field.goals[g].count += field.goals[g].is_exit and has_bit(field.ground[end].goals, g)
    elif survives:
        set_down(state, u, end)
        mark_hex(state, unit.side, end)
    if origin != OFF_MAP:
        mark_hex(state, unit.side, origin)


@rule
def _shot_down(state: State, side: int, here: int, lands: bool) -> bool:
    near_enemy = state.field.reach.nodes[here].marks & (ENEMY | ZONE) > 0
    lands_in_city = lands and state.field.ground[here].terrain_type == CITY
    if not (near_enemy or lands_in_city):
        return False
    die = roll(dice(state, Stream.FLIGHT), 1, 6)
    return bool(heliborne_lost(enemy_has_air(state, side), near_enemy, lands_in_city, die))
