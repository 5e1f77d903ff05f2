"""Airpower, EW and refugee markers: rolling for them and placing them (5, 6, 10.10, 12.3)."""

from wargame_stats.board.grid import OFF_MAP, SIDES
from wargame_stats.board.stacks import holds_enemy
from wargame_stats.chance.streams import pick, roll
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.games.seven_days.mechanics.attrition import REFUGEE_DICE, refugee_markers
from wargame_stats.games.seven_days.mechanics.superiority import (
    EW_DICE,
    Superiority,
    air_contest,
    air_dice,
    ew_contest,
    opening_superiority,
)
from wargame_stats.games.seven_days.rules.pieces import jam, jamming
from wargame_stats.games.seven_days.rules.state import Marker, Roll, State, Stream, Tally, dice
from wargame_stats.games.seven_days.terms import Side, is_night
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import Field, Mind
from wargame_stats.players.regular.markers import (
    FADE,
    best_enemy_stack,
    best_patch,
    fade_around,
    interest_around,
    rate_stacks,
)


@rule
def air_phase(state: State) -> None:
    stream, turn = dice(state, Stream.AIR), state.field.clock.turn
    sky, night = Superiority(Side.NONE.value, 0), is_night(turn)
    if turn == 1:
        sky = opening_superiority(roll(stream, 1, 6))
    while sky.side == Side.NONE:
        pact, nato = roll(stream, air_dice(night), 6), roll(stream, air_dice(night), 6)
        sky = air_contest(state.game.air_side, night, pact, nato, roll(stream, 1, 6))
    state.game.air_side = sky.side
    state.tallies[turn, Tally.AIR.value, sky.side] = sky.markers
    note(state.log, Event.ROLL, sky.side, NA, NA, Roll.AIR.value, sky.markers)
    mind = state.minds[sky.side]
    rate_stacks(state.field, mind, mind.plan.air_cover)
    for _ in range(sky.markers):
        here = best_patch(state.field, mind)
        if here != OFF_MAP:
            _set_air_marker(state, sky.side, here, 1)
            fade_around(state.field, mind, here)
            mind.outlook[here].marked = True


@rule
def _set_air_marker(state: State, side: int, here: int, change: int) -> None:
    field = state.field
    if field.stacks[here].air_marker == (change > 0):
        raise AssertionError("a player proposed a second airpower marker in a hex, or the removal of none")
    field.stacks[here].air_marker = change > 0
    field.stacks[here].air += change
    for way in range(SIDES):
        if field.neighbours[here, way] != OFF_MAP:
            field.stacks[field.neighbours[here, way]].air += change
    note(state.log, Event.MARKER, side, NA, here, Marker.AIR.value, change)


@rule
def electronic_warfare_phase(state: State) -> None:
    stream = dice(state, Stream.EW)
    if state.field.clock.turn == 1:
        ether = opening_superiority(roll(stream, 1, 6))
    else:
        pact, nato = roll(stream, EW_DICE, 6), roll(stream, EW_DICE, 6)
        ether = ew_contest(state.game.ew_side, pact, nato, roll(stream, 1, 6))
    state.game.ew_side = ether.side
    note(state.log, Event.ROLL, ether.side, NA, NA, Roll.EW.value, ether.markers)
    if ether.side != Side.NONE:
        mind = state.minds[ether.side]
        rate_stacks(state.field, mind, 1.0)
        for _ in range(ether.markers):
            _spend_ew_marker(state, mind)


@rule
def _spend_ew_marker(state: State, mind: Mind) -> None:
    """Jam an enemy stack, or take away an enemy airpower marker that matters more (6.5)."""
    field = state.field
    target, cover, best = best_enemy_stack(field, mind), OFF_MAP, 0.0
    if state.game.air_side != mind.side:
        for here in range(len(field.stacks)):
            interest = 0.4 * interest_around(field, mind, here) if field.stacks[here].air_marker else 0.0
            if interest > best:
                cover, best = here, interest
    if cover != OFF_MAP and (target == OFF_MAP or best > mind.outlook[target].interest):
        _set_air_marker(state, state.game.air_side, cover, -1)
    elif target != OFF_MAP:
        markers = jamming(field, target) + 1
        jam(field, target, markers)
        mind.outlook[target].interest *= 1.0 if markers == 1 else FADE / 2  # the second marker halts it
        note(state.log, Event.MARKER, mind.side, NA, target, Marker.EW.value, 1)


@rule
def clear_markers(state: State) -> None:
    for stack in state.field.stacks:
        stack.air, stack.air_marker, stack.refugees = 0, False, False
    for unit in state.field.units:
        unit.jammed = 0
    for marker in (Marker.AIR, Marker.EW, Marker.REFUGEES):
        note(state.log, Event.CLEAR, NA, NA, NA, marker.value, 0)


@rule
def scatter_refugees(state: State, mind: Mind) -> None:
    field = state.field
    markers = refugee_markers(field.clock.turn, roll(dice(state, Stream.REFUGEES), REFUGEE_DICE, 6))
    if markers:
        note(state.log, Event.ROLL, mind.side, NA, NA, Roll.REFUGEES.value, markers)
        rate_stacks(field, mind, 3.0)
    for _ in range(min(markers, len(field.stacks))):
        here = _refugee_hex(field, mind)
        field.stacks[here].refugees = True
        note(state.log, Event.MARKER, mind.side, NA, here, Marker.REFUGEES.value, 1)


@rule
def _refugee_hex(field: Field, mind: Mind) -> int:
    """Where NATO would attack into or out of, or else any hex."""
    best, chosen = 0.0, OFF_MAP
    for unit in field.units:
        if unit.hex != OFF_MAP and not field.stacks[unit.hex].refugees:
            pinned = holds_enemy(field.stacks[unit.hex], mind.side) and field.stacks[unit.hex].zones[mind.side] > 0
            interest = mind.outlook[unit.hex].interest * (2.0 if pinned else 1.0)
            if interest > best:
                best, chosen = interest, unit.hex
    while chosen == OFF_MAP or field.stacks[chosen].refugees:
        chosen = pick(mind.rng, len(field.stacks))
    return chosen
