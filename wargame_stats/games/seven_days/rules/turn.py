"""The sequence of play (4.2) and victory (12.6)."""

from wargame_stats.chance.streams import wind_to_turn
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import NOT_PAUSED, Status
from wargame_stats.games.seven_days.rules.arrivals import deploy, raise_home_guard
from wargame_stats.games.seven_days.rules.battle import combat_phase, show_modifiers
from wargame_stats.games.seven_days.rules.markers import (
    air_phase,
    clear_markers,
    electronic_warfare_phase,
    scatter_refugees,
)
from wargame_stats.games.seven_days.rules.movement import movement_phase
from wargame_stats.games.seven_days.rules.state import ARTILLERY, Phase, State, Tally
from wargame_stats.games.seven_days.rules.support import is_on_hand, refit_markers, wear_artillery
from wargame_stats.games.seven_days.terms import Side
from wargame_stats.jit.rules import Records, by_reference, rule
from wargame_stats.players.regular.attacks import prefers_to_fight_first
from wargame_stats.players.regular.field import Mind, count_held, pauses_for
from wargame_stats.players.regular.routes import measure_goals
from wargame_stats.players.regular.stretches import adopt, goes_on
from wargame_stats.players.regular.survey import survey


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
    pact, nato = state.minds[0], state.minds[1]
    for mind in (pact, nato):
        if mind.plan.look_first and state.field.clock.turn >= 0:
            survey(state.field, mind)
    if state.field.clock.paused_for == NOT_PAUSED:
        _begin_turn(state, pact, nato)
    if state.field.clock.turn > 0:
        for side in range(max(state.field.clock.paused_for, 0), 2):
            if pauses_for(state.field, state.minds[side]):
                return
            _player_turn(state, state.minds[side], state.minds[1 - side])
        _administer(state, pact, nato)
    _tally(state)


@rule
def _begin_turn(state: State, pact: Mind, nato: Mind) -> None:
    state.field.clock.turn += 1
    wind_to_turn(state.streams, state.field.clock.turn)
    if state.field.clock.turn == 0:
        measure_goals(state.field)
        for mind in (nato, pact):
            _begin(state, Phase.SET_UP, mind.side)
            deploy(state, mind)
    else:
        _begin(state, Phase.AIR_AND_ELECTRONIC_WARFARE, NA)
        _declare(state, pact)
        _declare(state, nato)
        air_phase(state)
        electronic_warfare_phase(state)


@rule
def _declare(state: State, mind: Mind) -> None:
    """A side that will fight before it moves is prepared (4.1, 4.5)."""
    prepared = int(prefers_to_fight_first(state.field, mind))
    state.game.prepared[mind.side] = prepared
    note(state.log, Event.DECLARE, mind.side, NA, NA, prepared, 0)


@rule
def _player_turn(state: State, mind: Mind, enemy: Mind) -> None:
    state.game.phasing = mind.side
    prepared = state.game.prepared[mind.side] == 1
    for fights in (prepared, not prepared):
        _begin(state, Phase.COMBAT if fights else Phase.MOVEMENT, mind.side)
        show_modifiers(state, mind)
        if fights:
            combat_phase(state, mind, enemy)
        else:
            movement_phase(state, mind)


@rule
def _administer(state: State, pact: Mind, nato: Mind) -> None:
    _begin(state, Phase.ADMINISTRATION, NA)
    clear_markers(state)
    wear_artillery(state)
    refit_markers(state)
    raise_home_guard(state, nato)
    scatter_refugees(state, pact)
    judge(state)


@rule
def _begin(state: State, phase: Phase, side: int) -> None:
    note(state.log, Event.PHASE, side, NA, NA, phase.value, 0)


@rule
def _tally(state: State) -> None:
    tallies = state.tallies[state.field.clock.turn]
    for unit in state.field.units:
        tallies[Tally.LOSSES.value, unit.side] += unit.status == Status.ELIMINATED
    for marker in state.support:
        tallies[Tally.ARTILLERY.value, marker.side] += marker.kind == ARTILLERY and is_on_hand(state, marker)


@rule
def judge(state: State) -> None:
    clock, order = state.field.clock, state.field.goals[state.game.order]
    count_held(state.field)
    last = clock.turn == clock.turns
    if order.count >= order.needed and (last or not order.last_turn_only):
        clock.over, clock.winner = True, Side.PACT
    elif last:
        clock.over, clock.winner = True, Side.NATO
