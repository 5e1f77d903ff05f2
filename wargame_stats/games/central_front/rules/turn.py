"""The sequence of play (4.0) and the score."""

from wargame_stats.chance.streams import pick, wind_to_turn
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import NOT_PAUSED, Status, is_on_map
from wargame_stats.games.central_front.mechanics.rolls import first_player, sky_on
from wargame_stats.games.central_front.rules.arrivals import deploy
from wargame_stats.games.central_front.rules.costs import lay_map
from wargame_stats.games.central_front.rules.looking import look_around, rank_goal_hexes
from wargame_stats.games.central_front.rules.phases import player_phase, ready_units
from wargame_stats.games.central_front.rules.state import (
    NATO,
    PACT,
    Arrival,
    Declare,
    Phase,
    Roll,
    Score,
    State,
    Stream,
    Tally,
    die,
)
from wargame_stats.games.central_front.rules.strikes import interdict, plot_strikes, pre_empt, resolve_plots
from wargame_stats.games.central_front.rules.supply import recover
from wargame_stats.games.central_front.terms import Side
from wargame_stats.jit.rules import Records, by_reference, rule
from wargame_stats.players.regular.field import Mind, pauses_for
from wargame_stats.players.regular.routes import measure_goals
from wargame_stats.players.regular.stretches import adopt, goes_on

ENGAGED_FOR_CHEMICALS = 6
"""NATO spends its one turn of chemicals when so many of its units are in contact."""


def play_turns(state: State, first: Records, second: Records) -> None:
    """The compiled entry point, with each side's plans. Turn 0 is the set-up."""
    _play_stretch(by_reference(state), first, second)


@rule
def _play_stretch(state: State, first: Records, second: Records) -> None:
    for i in range(min(len(first), len(second))):
        adopt(state, first, second, i)
        _next_turn(state)
        if not goes_on(state):
            return


@rule
def _next_turn(state: State) -> None:
    clock, pact, nato = state.field.clock, state.minds[0], state.minds[1]
    for mind in (pact, nato):
        if mind.plan.look_first and clock.turn >= 0:
            look_around(state, mind)
    if clock.paused_for == NOT_PAUSED:
        clock.turn += 1
        wind_to_turn(state.streams, clock.turn)
        if clock.turn == 0:
            _set_up(state, nato)
        else:
            state.game.phasing, state.game.phases, state.game.passes = _prepare(state, pact, nato), 0, 0
    if clock.turn == 0 or _play_phases(state):
        _tally(state)


@rule
def _set_up(state: State, nato: Mind) -> None:
    note(state.log, Event.PHASE, NATO + 0, NA, NA, Phase.SET_UP.value, 0)
    lay_map(state)
    rank_goal_hexes(state)
    measure_goals(state.field)
    state.game.phasing = NATO
    deploy(state, nato)


@rule
def _play_phases(state: State) -> bool:
    """The sides take turns until both pass. False if the turn has paused."""
    game = state.game
    while game.passes < 2:
        mind, enemy, game.initial = state.minds[game.phasing], state.minds[1 - game.phasing], game.phases < 2
        able = ready_units(state)
        if able and pauses_for(state.field, mind):
            return False
        phase = Phase.INITIAL_PHASE.value if game.initial else Phase.LATER_PHASE.value
        note(state.log, Event.PHASE, mind.side, NA, NA, phase, 0)
        game.passes = 0 if able and player_phase(state, mind, enemy) else game.passes + 1
        game.phasing, game.phases = enemy.side, game.phases + 1
    return True


@rule
def _prepare(state: State, pact: Mind, nato: Mind) -> int:
    """The preparation phase. Gives the first player."""
    turn = state.field.clock.turn
    note(state.log, Event.PHASE, NA, NA, NA, Phase.PREPARATION.value, 0)
    if turn > 1:
        recover(state, PACT + 0)
        recover(state, NATO + 0)
    for formation in range(len(state.ew)):
        state.ew[formation] = state.rules.electronic_warfare[turn, formation]
    _contest_the_air(state)
    if turn == 1:
        interdict(state, pact)
        pre_empt(state, pact)
    resolve_plots(state)
    plot_strikes(state, pact)
    plot_strikes(state, nato)
    _consider_chemicals(state, nato)
    _make_ready(state)
    return _initiative(state)


@rule
def _contest_the_air(state: State) -> None:
    game, points = state.game, state.rules.settings.air_points
    game.air[PACT] = game.air[NATO] = 0
    game.air_side = Side.NONE
    if points[PACT] or points[NATO]:
        rolled = die(state, Stream.AIR)
        sky = sky_on(state.field.clock.turn, points[PACT], points[NATO], rolled)
        game.air_side, game.fog = sky.side, sky.fog
        if sky.side != Side.NONE:
            game.air[sky.side] = sky.points
        game.turns_of_air += sky.side == PACT
        event = note(state.log, Event.ROLL, sky.side, NA, NA, Roll.AIR.value, sky.points)
        event.roll, event.drm = rolled, sky.fog


@rule
def _consider_chemicals(state: State, mind: Mind) -> None:
    """21.52."""
    field, engaged = state.field, 0
    if (
        not state.rules.settings.nato_chemicals_once
        or state.game.nato_chemicals
        or not state.rules.chemicals[field.clock.turn, NATO]
    ):
        return
    for unit in field.units:
        engaged += unit.side == NATO and is_on_map(unit) and field.stacks[unit.hex].zones[PACT] > 0
    is_time = engaged >= ENGAGED_FOR_CHEMICALS or field.clock.turn == field.clock.turns
    if pick(mind.rng, 3) == 0 if mind.plan.random else is_time:
        state.game.nato_chemicals = field.clock.turn
        note(state.log, Event.DECLARE, NATO + 0, NA, NA, Declare.CHEMICALS.value, 0)


@rule
def _make_ready(state: State) -> None:
    """This turn's reinforcements: their friction is told, and the Pact's helicopters stay off the map (20.32)."""
    for u in range(len(state.field.units)):
        unit = state.field.units[u]
        if unit.arrives == state.field.clock.turn and unit.status == Status.WAITING:
            if unit.friction:
                note(state.log, Event.WEAR, unit.side + 0, u, NA, NA, unit.friction)
            if unit.arrival == Arrival.OFF_MAP:
                unit.status = Status.OFF_MAP
                note(state.log, Event.DECLARE, unit.side + 0, u, NA, Declare.OFF_MAP.value, 0)


@rule
def _initiative(state: State) -> int:
    side, pact, nato = PACT + 0, 0, 0
    if state.field.clock.turn > 1 and not state.rules.settings.pact_initiative:
        pact, nato = die(state, Stream.INITIATIVE), die(state, Stream.INITIATIVE)
        side = first_player(pact, nato)
    event = note(state.log, Event.ROLL, side, NA, NA, Roll.INITIATIVE.value, 0)
    event.attack, event.defense = pact, nato
    state.game.turns_first += side == PACT
    return side


@rule
def _tally(state: State) -> None:
    """Objectives count as if the game ended here."""
    field, score = state.field, state.game.score
    tallies = state.tallies[field.clock.turn]
    score[Score.OBJECTIVES.value] = 0.0
    for here in range(len(field.ground)):
        if field.stacks[here].side == PACT:
            score[Score.OBJECTIVES.value] += field.ground[here].points
    for points in score:
        tallies[Tally.POINTS.value, PACT] += points
    for unit in field.units:
        tallies[Tally.LOSSES.value, unit.side] += unit.status == Status.ELIMINATED
        tallies[Tally.FRICTION.value, unit.side] += unit.friction * is_on_map(unit)
    field.clock.over = field.clock.turn == field.clock.turns
