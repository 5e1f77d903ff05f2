"""Retreat and advance after combat (8.8, 8.9, 15.11, 15.3, 16.22)."""

import math

from wargame_stats.board.grid import OFF_MAP, SIDES, hexes_apart
from wargame_stats.board.stacks import NOBODY, has_room, holds_enemy
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import MP
from wargame_stats.games.central_front.rules.costs import Link, follows_doctrine, is_road, is_westward, link_at
from wargame_stats.games.central_front.rules.movement import extend_route
from wargame_stats.games.central_front.rules.party import lift_party, set_party_down
from wargame_stats.games.central_front.rules.pieces import (
    destroy,
    finds_static,
    in_zone,
    pick_up,
    reveal_statics,
    set_down,
    share_friction,
)
from wargame_stats.games.central_front.rules.state import NATO, NATO_GROUND, PACT, State
from wargame_stats.games.central_front.terms import Arm
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import NO_AIM, Mind


@rule
def _may_enter(state: State, side: int, here: int) -> bool:
    areas = state.field.ground[here].areas
    return bool(areas & NATO_GROUND != 0 if side == NATO else areas != 0)


@rule
def find_retreat(state: State, mind: Mind, most: int) -> int:
    """Write the defenders' way back into `State.path`, after their own hex, and give its length."""
    path = state.path
    path[0], u = state.attack.target, state.field.stacks[state.attack.target].first
    while u != NOBODY:
        if state.field.units[u].arm == Arm.HELICOPTER:
            return 0
        u = state.field.units[u].next
    if state.field.stacks[path[0]].stacking == 0:  # static units alone
        return 0
    for length in range(most):
        path[length + 1] = _step_back(state, mind, path[length], length + 1)
        if path[length + 1] == OFF_MAP or (mind.side == PACT and state.stations[path[length + 1]] != NOBODY):
            return length
    return most


@rule
def _step_back(state: State, mind: Mind, here: int, apart: int) -> int:
    """An empty hex before an occupied one, then a road, then the cheapest (8.83). The player settles ties."""
    field, side, start = state.field, mind.side, state.attack.target
    stack, best, chosen = field.stacks[start], math.inf, OFF_MAP
    for way in range(SIDES):
        there = field.neighbours[here, way]
        lacks_intact_bridge = link_at(state, here, way) >= Link.RIVER
        if there == OFF_MAP or not _may_enter(state, side, there) or lacks_intact_bridge:
            continue
        beyond, ground = field.stacks[there], field.ground[there]
        if holds_enemy(beyond, side) or hexes_apart(ground, field.ground[start]) != apart:
            continue
        vacant = beyond.first == NOBODY
        room = has_room(beyond, stack.formations, stack.stacking + 0, field.clock.limits[side])
        if in_zone(state, side, there) if vacant else not room:
            continue
        cost = MP if link_at(state, here, way) == Link.ACCESS and vacant else ground.entering + 0
        if side == PACT and ground.city and not ground.east_germany:
            cost = 2 * MP
        liking = uniform(mind.rng) if mind.plan.random else field.distances[0, there] / 1e4
        rank = 100 * (not vacant) + (0 if is_road(state, here, way) else cost) + liking
        if rank < best:
            best, chosen = rank, there
    return chosen


@rule
def retreat(state: State, side: int, hexes: int) -> None:
    field, start, moved = state.field, state.attack.target, 0
    while field.stacks[start].first != NOBODY:
        u = field.stacks[start].first
        if field.units[u].static:
            destroy(state, u)
            continue
        for i in range(1, hexes + 1):
            note(state.log, Event.RETREAT, side, u, state.path[i], NA, 0)
        pick_up(state, u)
        set_down(state, u, state.path[hexes])
        moved += 1
    if moved:
        share_friction(state, state.path[hexes], moved)
        take_control(state.field.stacks, state.log, side, state.path[hexes])
        for i in range(1, hexes + 1):
            reveal_statics(state, side, state.path[i])


@rule
def advance(state: State, mind: Mind, most: int) -> None:
    """The party follows the path of retreat, as far as it may and its player likes."""
    field, party, path, side = state.field, state.party, state.path, mind.side
    if party.count == 0 or party.follows or state.attack.surprise:
        return
    best, hexes = _liking(state, mind, party.hex), 0
    for i in range(most):
        if field.stacks[path[i]].first != NOBODY or not _may_enter(state, side, path[i]):
            break
        if i and not _may_press_on(state, path[i - 1], path[i]):
            break
        if _liking(state, mind, path[i]) > best:
            best, hexes = _liking(state, mind, path[i]), i + 1
    for i in range(hexes - 1, -1, -1):
        if finds_static(state, side, path[i]):
            hexes = i + 1
    if hexes == 0:
        return
    lift_party(state)
    for i in range(hexes):
        for member in range(party.count):
            note(state.log, Event.ADVANCE, side, party.units[member], path[i], 0, 0)
        take_control(state.field.stacks, state.log, side, path[i])
        extend_route(state, path[i])
    set_party_down(state, path[hexes - 1])
    reveal_statics(state, side, path[hexes - 1])


@rule
def _may_press_on(state: State, here: int, there: int) -> bool:
    if not follows_doctrine(state, state.field.units[state.party.units[0]]):
        return True
    for way in range(SIDES):
        if state.field.neighbours[here, way] == there:
            return is_westward(way) or is_road(state, here, way)
    return False


@rule
def _liking(state: State, mind: Mind, here: int) -> float:
    view = mind.outlook[here]
    if mind.plan.random:
        return float(pick(mind.rng, 4))
    if mind.plan.aim == NO_AIM:
        return float(view.keep + view.need * (here == state.party.hex))
    return float(view.keep - mind.plan.advance * view.way)
