"""A player phase: each unit that may act moves and fights in its turn (4.0, 5.1, 12.2, 18.1)."""

import math

from wargame_stats.board.grid import OFF_MAP, SIDES, hexes_apart, opposite
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import MP, has_bit, is_due, is_on_map
from wargame_stats.games.central_front.mechanics.rolls import bridge_falls
from wargame_stats.games.central_front.rules.arrivals import assign_columns, make_drops
from wargame_stats.games.central_front.rules.battle import fight
from wargame_stats.games.central_front.rules.choices import choose_attack
from wargame_stats.games.central_front.rules.costs import ALLOWANCE, is_road, lay_hexsides
from wargame_stats.games.central_front.rules.judgement import price_of_acting
from wargame_stats.games.central_front.rules.looking import look_around, note_post
from wargame_stats.games.central_front.rules.movement import try_to_move
from wargame_stats.games.central_front.rules.party import finish_party, form_party, spend
from wargame_stats.games.central_front.rules.pieces import can_act, just_dropped, mark_hex, mark_map
from wargame_stats.games.central_front.rules.state import NATO, NO_COLUMN, PACT, Roll, State, Stream, die
from wargame_stats.games.central_front.terms import SPENT
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.faults import overlooks
from wargame_stats.players.regular.field import NO_AIM, Mind
from wargame_stats.players.regular.survey import find_posts

MOVES_A_LOOK = 8
"""The player looks again for open posts after so many moves."""


@rule
def ready_units(state: State) -> bool:
    """Mark as `done` all but those that may act in the phase now due. False if that leaves nothing to do."""
    field, initial = state.field, state.game.initial
    able = initial
    for unit in field.units:
        present = is_on_map(unit) or (initial and is_due(unit, field.clock.turn))
        unit.done = not (unit.side == state.game.phasing and present and can_act(state, unit))
        able |= not unit.done
    return bool(able)


@rule
def player_phase(state: State, mind: Mind, enemy: Mind) -> bool:
    """False if the player passes."""
    field, side, initial = state.field, mind.side, state.game.initial
    state.game.route_column = NO_COLUMN
    mark_map(state)
    look_around(state, mind)
    if initial and side == PACT:
        make_drops(state, mind)
        assign_columns(state, mind)
    elif initial and state.rules.settings.full_rules:
        _demolish_bridges(state, mind)
    moves, acted = 0, False
    while True:
        u = _next_to_act(state, mind)
        if u == NOBODY:
            return acted
        if _act(state, mind, enemy, u):
            moves, acted = moves + 1, True
            if moves % MOVES_A_LOOK == 0:
                find_posts(field, mind)


@rule
def _next_to_act(state: State, mind: Mind) -> int:
    """Airborne units that have just dropped; the line, front first; the guns; then reinforcements in march order."""
    best, first = math.inf, NOBODY
    for u in range(len(state.field.units)):
        unit = state.field.units[u]
        if unit.done or unit.friction == SPENT:  # it may have reached 5 in this phase, as a gun or in a new stack
            continue
        if not is_on_map(unit):
            place = 1e5 + 1e4 * unit.column + u
        elif mind.plan.random:
            place = uniform(mind.rng)
        else:
            view = mind.outlook[unit.hex]
            place = (view.near if mind.plan.aim == NO_AIM else view.way) + 1e4 * (unit.range > 0)
        place -= 1e5 * just_dropped(state, unit)
        if place < best:
            best, first = place, u
    return first


@rule
def _act(state: State, mind: Mind, enemy: Mind, u: int) -> bool:
    unit, party, game = state.field.units[u], state.party, state.game
    form_party(state, u)
    if party.hex == OFF_MAP and unit.column != NO_COLUMN:
        party.follows = game.route_column == unit.column and game.route > 0
        party.leads = not party.follows
        if party.leads:
            game.route_column, game.route = unit.column, 0
    if just_dropped(state, unit):
        spend(state, 0)  # 17.4
    if is_on_map(unit) and (pick(mind.rng, 3) == 0 if mind.plan.random else overlooks(mind)):
        party.stopped = True
    while not party.stopped:
        if choose_attack(state, mind):
            fight(state, mind, enemy)
        elif not try_to_move(state, mind):
            break
    if state.game.initial and not (party.begun or party.stopped) and is_on_map(unit) and _gets_ready(state, mind):
        spend(state, 0)  # 9.42
    finish_party(state)
    unit.done = True
    for i in range(party.count):
        if is_on_map(state.field.units[party.units[i]]):
            note_post(state, mind, party.units[i])
    return bool(party.begun)


@rule
def _gets_ready(state: State, mind: Mind) -> bool:
    """Whether a party that stays where it is pays its point now, so that it may act in a later phase."""
    if mind.plan.random:
        return pick(mind.rng, 4) == 0
    near = mind.outlook[state.party.hex].near * MP / ALLOWANCE
    return bool(mind.plan.readiness * state.party.count / (1.0 + near * near) > price_of_acting(state, mind))


@rule
def _demolish_bridges(state: State, mind: Mind) -> None:
    field = state.field
    for here in range(len(field.ground)):
        if field.ground[here].rivers == 0 or field.ground[here].east_germany:
            continue
        for way in range(SIDES // 2):
            there = field.neighbours[here, way]
            is_bridge = has_bit(field.ground[here].rivers, way) and is_road(state, here, way)
            if is_bridge and not field.ground[there].east_germany and _wants_to_demolish(state, mind, here, there):
                rolled = die(state, Stream.BRIDGES)
                note(state.log, Event.ROLL, NATO + 0, NA, here, Roll.BRIDGE.value, way).roll = rolled
                if bridge_falls(rolled):
                    field.stacks[here].blown |= 1 << way
                    field.stacks[there].blown |= 1 << opposite(way)
                    lay_hexsides(state, here)
                    mark_hex(state, here)
                    mark_hex(state, there)


@rule
def _wants_to_demolish(state: State, mind: Mind, here: int, there: int) -> bool:
    """If the enemy is near it, and no friend close by has yet to come back over it."""
    field = state.field
    if mind.plan.random:
        return pick(mind.rng, 40) == 0
    if mind.outlook[here].near > mind.plan.demolition:
        return False
    if holds_enemy(field.stacks[here], NATO + 0) or holds_enemy(field.stacks[there], NATO + 0):
        return True
    far_bank = max(field.distances[0, here], field.distances[0, there])
    for unit in field.units:
        beyond = unit.side == NATO and is_on_map(unit) and not unit.static and field.distances[0, unit.hex] >= far_bank
        if beyond and hexes_apart(field.ground[unit.hex], field.ground[here]) <= 3:
            return False
    return True
