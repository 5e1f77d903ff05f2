"""Interdiction, the pre-emptive strike and nuclear attacks (14.3, 19.3 to 19.5, 20.51, 21.41, 21.55)."""

from wargame_stats.board.grid import OFF_MAP, hexes_apart
from wargame_stats.board.stacks import NOBODY, holds_enemy
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import is_on_map
from wargame_stats.games.central_front.mechanics.rolls import MOST_NUCLEAR, PRE_EMPTIVE_POINTS, strike_friction
from wargame_stats.games.central_front.rules.judgement import cost_to_stack
from wargame_stats.games.central_front.rules.pieces import is_unready, wear
from wargame_stats.games.central_front.rules.state import NATO, PACT, Declare, Roll, State, Stream, die
from wargame_stats.jit.rules import rule
from wargame_stats.players.regular.field import Mind
from wargame_stats.players.regular.routes import due_entries

MOST_A_TURN, LAST_SHELTERED_COLUMN = 20, 26
TYPICAL_STRIKE = 3
"""Friction points."""


@rule
def interdict(state: State, mind: Mind) -> None:
    """The veteran picks NATO's entry hexes nearest the objectives, autobahns first."""
    field, entries = state.field, due_entries(state.field, NATO + 0, state.field.clock.turns)
    for _ in range(state.rules.settings.interdiction):
        best, chosen = 0.0, OFF_MAP
        for here in range(len(field.ground)):
            ground = field.ground[here]
            worth = (ground.entries & entries != 0) * (1.0 + ground.on_autobahn) / (1.0 + field.distances[0, here])
            worth = uniform(mind.rng) if mind.plan.random else worth + 1e-9
            if worth > best and not field.stacks[here].interdicted:
                best, chosen = worth, here
        field.stacks[chosen].interdicted = True
        note(state.log, Event.MARKER, PACT + 0, NA, chosen, 0, 1)


@rule
def pre_empt(state: State, mind: Mind) -> None:
    """A unit that is chosen is marked as `done`, so that none is struck twice (21.43)."""
    field, settings, count = state.field, state.rules.settings, 0
    if settings.strike_targets == 0 or (mind.plan.random and pick(mind.rng, 2)):
        return
    state.game.air[PACT], radius = 0, int(settings.strike_area)
    for unit in field.units:
        unit.done = False
    for _ in range(settings.strike_targets):
        best, chosen = 0.0, OFF_MAP
        for unit in field.units:
            if is_on_map(unit):
                worth = _strike_worth(state, unit.hex, radius) * (1.0 + 9.0 * mind.plan.random * uniform(mind.rng))
                if worth > best:
                    best, chosen = worth, unit.hex
        if chosen != OFF_MAP:
            state.path[count], count = chosen, count + 1
            for unit in field.units:
                unit.done |= is_on_map(unit) and hexes_apart(field.ground[unit.hex], field.ground[chosen]) <= radius
    for i in range(count):
        here, rolled = state.path[i], die(state, Stream.STRIKES)
        note(state.log, Event.ROLL, PACT + 0, NA, here, Roll.STRIKE.value, 0).roll = rolled
        _hit(state, here, radius, strike_friction(state.rules.chart, PRE_EMPTIVE_POINTS + 0, False, rolled))


@rule
def _strike_worth(state: State, here: int, radius: int) -> float:
    """Guns and helicopters count double, since friction is their ammunition."""
    field, worth = state.field, 0.0
    for unit in field.units:
        if is_on_map(unit) and hexes_apart(field.ground[unit.hex], field.ground[here]) <= radius:
            if unit.done:
                return 0.0
            worth += unit.value * (2.0 if unit.range else 1.0)
    return worth


@rule
def _hit(state: State, here: int, radius: int, points: int) -> None:
    field = state.field
    for u in range(len(field.units)):
        if is_on_map(field.units[u]) and hexes_apart(field.ground[field.units[u].hex], field.ground[here]) <= radius:
            wear(state, u, points)


@rule
def _is_clear_of(state: State, side: int, here: int) -> bool:
    """Of a side's units, in it and next to it."""
    clear = state.field.stacks[here].side != side
    for there in state.field.neighbours[here]:
        clear &= there == OFF_MAP or (
            state.field.stacks[there].side != side and (side == PACT or state.stations[there] == NOBODY)
        )
    return bool(clear)


@rule
def _is_sheltered(state: State, here: int, turn: int) -> bool:
    field = state.field
    top = field.stacks[here].first
    while top != NOBODY and not field.units[top].us:
        top = field.units[top].next
    early = turn <= state.rules.settings.us_sheltered_until
    return bool(early and top != NOBODY and field.ground[here].column <= LAST_SHELTERED_COLUMN)


@rule
def resolve_plots(state: State) -> None:
    """All are checked before any falls, since they fall together."""
    field, turn = state.field, state.field.clock.turn
    for i in range(len(state.plots)):
        plot = state.plots[i]
        state.path[i] = (
            plot.points > 0
            and holds_enemy(field.stacks[plot.hex], plot.side)
            and _is_clear_of(state, plot.side, plot.hex)
        )
    for i in range(len(state.plots)):
        plot = state.plots[i]
        if plot.points:
            rolled = die(state, Stream.STRIKES) if state.path[i] else 0
            note(state.log, Event.ROLL, plot.side, NA, plot.hex, Roll.NUCLEAR.value, plot.points).roll = rolled
            if rolled:
                halved = _is_sheltered(state, plot.hex, turn)
                _hit(state, plot.hex, 0, strike_friction(state.rules.chart, plot.points, halved, rolled))
            if plot.side == PACT and state.game.first_nuclear == 0:
                state.game.first_nuclear = turn
            plot.points = 0


@rule
def plot_strikes(state: State, mind: Mind) -> None:
    """On the stacks that are worth most and least likely to have moved by the next turn."""
    field, side, turn = state.field, mind.side, state.field.clock.turn
    if turn == field.clock.turns or (side == NATO and not 0 < state.game.first_nuclear < turn):
        return
    last = OFF_MAP
    for slot in range(MOST_A_TURN // MOST_NUCLEAR):
        best, chosen = 0.9 if mind.plan.random else mind.plan.nuclear_bar, OFF_MAP
        for unit in field.units:
            if unit.side != side and is_on_map(unit) and unit.hex != last and _may_plot(state, side, unit.hex):
                is_held = is_unready(state, unit) or turn <= unit.halted
                stays = 1.0 if is_held else 0.6 if unit.range else 0.1 * unit.friction
                points = TYPICAL_STRIKE // (1 + _is_sheltered(state, unit.hex, turn + 1))
                worth = uniform(mind.rng) if mind.plan.random else stays * cost_to_stack(state, unit.hex, points)
                if worth > best:
                    best, chosen = worth, unit.hex
        plot = state.plots[2 * slot + side]
        if chosen != OFF_MAP and state.game.nuclear[side]:
            plot.hex, plot.side, plot.points, last = chosen, side, min(state.game.nuclear[side], MOST_NUCLEAR), chosen
            state.game.nuclear[side] -= plot.points
            note(state.log, Event.DECLARE, side, NA, chosen, Declare.NUCLEAR_PLOT.value, plot.points)


@rule
def _may_plot(state: State, side: int, here: int) -> bool:
    ground = state.field.ground[here]
    spared = ground.city or (side == NATO and ground.town and not ground.east_germany)
    return not spared and _is_clear_of(state, side, here)
