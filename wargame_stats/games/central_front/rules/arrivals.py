"""The set-up, hidden territorials, the Pact's columns and its airdrops (12.2, 16.1, 17, 20.1)."""

import math

from wargame_stats.board.grid import OFF_MAP, hexes_apart
from wargame_stats.board.reach import begin, include
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.control import take_control
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import Status, is_due
from wargame_stats.games.central_front.mechanics.rolls import drop_friction
from wargame_stats.games.central_front.rules.looking import look_around, note_post
from wargame_stats.games.central_front.rules.pieces import in_zone, reveal_statics, set_down, wear
from wargame_stats.games.central_front.rules.state import (
    NATO,
    NATO_GROUND,
    NO_COLUMN,
    PACT,
    Arrival,
    Declare,
    Roll,
    State,
    Stream,
    die,
)
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.guns import choose_gun_hex
from wargame_stats.players.regular.moves import choose_hex

COLUMNS_APART, DIVISIONS_APART = 7, 4
"""In hexes: at most, and at least (12.21)."""


@rule
def deploy(state: State, mind: Mind) -> None:
    """Those with the least choice go first, so that each finds a hex."""
    field = state.field
    look_around(state, mind)
    for within in range(100):
        for u in range(len(field.units)):
            if field.units[u].arrival == Arrival.SET_UP and field.units[u].within == within:
                _set_up(state, mind, u)
    for u in range(len(field.units)):
        if field.units[u].arrival == Arrival.HIDDEN:
            _hide(state, mind, u)


@rule
def _set_up(state: State, mind: Mind, u: int) -> None:
    field, unit = state.field, state.field.units[u]
    begin(field.reach)
    for here in range(len(field.ground)):
        ground = field.ground[here]
        if unit.place == OFF_MAP:
            allowed = ground.town or ground.city
        else:
            allowed = hexes_apart(ground, field.ground[unit.place]) <= unit.within
        if allowed and field.stacks[here].first == NOBODY:
            include(field.reach, here, 0, OFF_MAP + 0)
    if unit.range:
        here = choose_gun_hex(field, mind, unit, OFF_MAP + 0, 0.0)
    else:
        here, _ = choose_hex(field, mind, unit, OFF_MAP + 0, 0.0)
    if here == OFF_MAP:
        raise AssertionError("a unit has no hex to set up in")
    note(state.log, Event.PLACE, NATO + 0, u, here, NA, 0)
    if unit.friction:
        note(state.log, Event.WEAR, NATO + 0, u, NA, NA, unit.friction)
    set_down(state, u, here)
    note_post(state, mind, u)


@rule
def _hide(state: State, mind: Mind, u: int) -> None:
    """The veteran picks cities in the enemy's way, with enough chance that they cannot be guessed."""
    field, best, chosen = state.field, -1.0, OFF_MAP
    for here in range(len(field.ground)):
        if field.ground[here].city and field.ground[here].areas & NATO_GROUND and state.stations[here] == NOBODY:
            worth = uniform(mind.rng) * (1.0 if mind.plan.random else mind.outlook[here].need + mind.outlook[here].keep)
            if worth > best:
                best, chosen = worth, here
    if chosen != OFF_MAP:
        state.stations[chosen] = u
        note(state.log, Event.DECLARE, NATO + 0, u, chosen, Declare.HIDDEN.value, 0)


@rule
def assign_columns(state: State, mind: Mind) -> None:
    """Give each column that is due its entry hex. Those on time come before those that have had to wait."""
    field, turn = state.field, state.field.clock.turn
    for unit in field.units:
        unit.gate = OFF_MAP
    least_row = state.rules.settings.north_of_row + 1 if turn == 1 else 0
    for arrives in range(turn, 0, -1):
        for unit in field.units:
            if unit.column != NO_COLUMN and unit.arrives == arrives and is_due(unit, turn) and unit.gate == OFF_MAP:
                _assign_division(state, mind, unit, least_row)
                least_row = 0
    for u in range(len(field.units)):
        unit = field.units[u]
        if unit.gate != OFF_MAP:
            note(state.log, Event.DECLARE, PACT + 0, u, unit.gate, Declare.COLUMN.value, unit.column)


@rule
def _assign_division(state: State, mind: Mind, first: Record, least_row: int) -> None:
    """Columns are numbered in pairs, a pair to a division."""
    field, best, gates = state.field, math.inf, (OFF_MAP + 0, OFF_MAP + 0)
    for one in field.gates:
        for other in field.gates:
            if one == other or hexes_apart(field.ground[one], field.ground[other]) > COLUMNS_APART:
                continue
            if _is_open(state, first, one, least_row) and _is_open(state, first, other, least_row):
                distance = uniform(mind.rng) + (
                    0.0 if mind.plan.random else mind.outlook[one].way + mind.outlook[other].way
                )
                if distance < best:
                    best, gates = distance, (one, other)
    for unit in field.units:
        if unit.column != NO_COLUMN and unit.column // 2 == first.column // 2 and is_due(unit, field.clock.turn):
            unit.gate = gates[unit.column % 2]


@rule
def _is_open(state: State, first: Record, gate: int, least_row: int) -> bool:
    field, ground = state.field, state.field.ground[gate]
    if ground.entries & first.entry == 0 or ground.row < least_row or holds_enemy(field.stacks[gate], PACT + 0):
        return False
    for unit in field.units:
        if unit.gate != OFF_MAP and hexes_apart(field.ground[unit.gate], ground) < DIVISIONS_APART:
            return False
    return True


@rule
def make_drops(state: State, mind: Mind) -> None:
    """A regiment comes down around one hex. Its number is its units' `within`."""
    field, turn = state.field, state.field.clock.turn
    if state.game.air_side == NATO or state.game.fog:
        return
    for unit in field.units:
        if unit.arrival == Arrival.DROP and unit.status == Status.WAITING and unit.arrives <= turn and not unit.range:
            centre = _choose_drop_zone(state, mind, unit.within + 0)
            if centre != OFF_MAP:
                _drop(state, mind, unit.within + 0, centre)
    for u in range(len(field.units)):
        unit = field.units[u]
        if unit.arrival == Arrival.DROP and unit.slow == turn:
            ground, rolled = field.ground[unit.hex], die(state, Stream.DROPS)
            note(state.log, Event.ROLL, PACT + 0, u, unit.hex, Roll.AIRDROP.value, 0).roll = rolled
            wear(
                state,
                u,
                drop_friction(ground.terrain, ground.town, ground.rivers != 0, state.game.air_side != PACT, rolled),
            )
    for unit in field.units:
        if unit.arrival == Arrival.DROP and unit.slow == turn and unit.hex != OFF_MAP:
            reveal_statics(state, PACT + 0, unit.hex)


@rule
def _may_land(state: State, here: int) -> bool:
    if here == OFF_MAP or state.field.ground[here].areas == 0 or state.field.ground[here].city:
        return False
    return bool(state.field.stacks[here].first == NOBODY and not in_zone(state, PACT + 0, here))


@rule
def _choose_drop_zone(state: State, mind: Mind, regiment: int) -> int:
    """The veteran drops from a turn that its weights set, and only beside an objective that no friend is near."""
    field, size = state.field, 0
    for unit in field.units:
        size += unit.arrival == Arrival.DROP and unit.within == regiment
    if pick(mind.rng, 8) if mind.plan.random else field.clock.turns - field.clock.turn >= mind.plan.drop_turns:
        return OFF_MAP
    best, chosen = 0.0, OFF_MAP
    for here in range(len(field.ground)):
        view, room, points = mind.outlook[here], 0, field.ground[here].points
        if not (points or mind.plan.random) or field.stacks[here].side == PACT or field.stacks[here].zones[PACT]:
            continue
        for there in field.neighbours[here]:
            room += _may_land(state, there)
        worth = uniform(mind.rng) if mind.plan.random else points / (1.0 + 0.1 * (view.threat + view.friends))
        if room >= size and worth > best:
            best, chosen = worth, here
    return chosen


@rule
def _drop(state: State, mind: Mind, regiment: int, centre: int) -> None:
    field = state.field
    for u in range(len(field.units)):
        unit = field.units[u]
        if unit.arrival == Arrival.DROP and unit.within == regiment:
            best, chosen = math.inf, OFF_MAP
            for there in field.neighbours[centre]:
                if _may_land(state, there):
                    ground = field.ground[there]
                    harm = drop_friction(ground.terrain, ground.town, ground.rivers != 0, False, 3)
                    if harm < best:
                        best, chosen = harm, there
            note(state.log, Event.PLACE, PACT + 0, u, chosen, NA, 0)
            set_down(state, u, chosen)
            take_control(state.field.stacks, state.log, PACT + 0, chosen)
            unit.slow, unit.done = field.clock.turn, False
