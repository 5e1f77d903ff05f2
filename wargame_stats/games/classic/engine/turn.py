"""The sequence of play, and the score."""

from wargame_stats.chance.streams import pick, wind_to_turn
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import NOT_PAUSED, has_bit, is_on_map
from wargame_stats.games.classic.engine.combat import combat_phase
from wargame_stats.games.classic.engine.looking import look_afresh, look_around
from wargame_stats.games.classic.engine.movement import movement_phase, set_up_unit
from wargame_stats.games.classic.engine.supply import replace_steps, trace_supply, wither
from wargame_stats.games.classic.state import (
    BY_LOT,
    BY_LOT_EACH_TURN,
    NONE,
    Part,
    Phase,
    State,
    Stream,
    Tally,
    roll_face,
)
from wargame_stats.jit.rules import Records, by_reference, rule
from wargame_stats.players.regular.field import Mind, pauses_for
from wargame_stats.players.regular.moves import take_post
from wargame_stats.players.regular.routes import measure_goals
from wargame_stats.players.regular.stretches import adopt, goes_on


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
    clock, game = state.field.clock, state.game
    for side in range(2):
        mind = state.minds[side]
        game.usual[side, 0], game.usual[side, 1] = mind.plan.advance, mind.plan.block
        if mind.plan.look_first and clock.turn >= 0:
            look_afresh(state, mind)
    if clock.paused_for == NOT_PAUSED:
        clock.turn += 1
        wind_to_turn(state.streams, clock.turn)
        if clock.turn == 0:
            _set_up(state)
        else:
            _roll_events(state)
    for place in range(int(clock.paused_for == 1 - game.first), 2 if clock.turn else 0):
        side = game.first ^ place
        if pauses_for(state.field, state.minds[side]):
            return
        _player_turn(state, state.minds[side], state.minds[1 - side])
    _end_turn(state)


@rule
def _draw_lots(state: State) -> None:
    state.game.first = pick(state.streams[Stream.FIRST_MOVE.value], 2)
    note(state.log, Event.ROLL, state.game.first, NA, NA, 0, 0)


@rule
def _set_up(state: State) -> None:
    """Units with one hex come first. Then the side that moves second places the rest of its own, and then the other."""
    field, first = state.field, state.rules.settings.first
    note(state.log, Event.PHASE, NA, NA, NA, Phase.SET_UP.value, 0)
    state.game.first = first if first < BY_LOT else 0
    if first >= BY_LOT:
        _draw_lots(state)
    measure_goals(field)
    for side in (NONE + 0, 1 - state.game.first, state.game.first):
        if side != NONE:
            _look_before_the_game(state, state.minds[side])
        for u in state.rules.set_up_order:
            unit = field.units[u]
            if (NONE if unit.last_place - unit.first_place == 1 else unit.side) == side:
                set_up_unit(state, state.minds[unit.side], u)
    for side in range(2):
        _look_before_the_game(state, state.minds[side])


@rule
def _look_before_the_game(state: State, mind: Mind) -> None:
    look_afresh(state, mind)
    for unit in state.field.units:
        if unit.side == mind.side and is_on_map(unit):
            take_post(state.field, mind, unit)


@rule
def _roll_events(state: State) -> None:
    rules, game, turn = state.rules, state.game, state.field.clock.turn
    note(state.log, Event.PHASE, NA, NA, NA, Phase.EVENTS.value, 0)
    if rules.settings.first == BY_LOT_EACH_TURN and turn > 1:
        _draw_lots(state)
    for event in range(len(rules.event_faces)):
        game.outcomes[event] = NONE
        if rules.event_turns[event, turn]:
            faces = rules.event_faces[event]
            face = faces[roll_face(state.streams[Stream.EVENTS.value + event], faces)]
            game.outcomes[event], outcome = face.outcome, rules.outcomes[face.outcome]
            note(state.log, Event.ROLL, outcome.side, NA, NA, 1 + face.outcome, 0).roll = face.roll
            if outcome.side != NONE:
                game.score[outcome.side, Part.EVENTS.value] += outcome.points


@rule
def _player_turn(state: State, mind: Mind, enemy: Mind) -> None:
    note(state.log, Event.PHASE, mind.side, NA, NA, Phase.MOVEMENT.value, 0)
    trace_supply(state, mind.side)
    replace_steps(state, mind)
    look_around(state, mind)
    movement_phase(state, mind)
    note(state.log, Event.PHASE, mind.side, NA, NA, Phase.COMBAT.value, 0)
    trace_supply(state, mind.side)
    trace_supply(state, enemy.side)
    combat_phase(state, mind, enemy)
    if state.rules.settings.attrition:
        wither(state, mind.side)


@rule
def _end_turn(state: State) -> None:
    """Objectives count as if the game ended here."""
    field, score, clock = state.field, state.game.score, state.field.clock
    tallies, held = state.tallies[clock.turn], (0, 0)
    score[0, Part.OBJECTIVES.value] = score[1, Part.OBJECTIVES.value] = 0.0
    for here in range(len(field.ground)):
        ground, side = field.ground[here], field.stacks[here].control
        if side != NONE:
            score[side, Part.OBJECTIVES.value] += ground.at_the_end[side]
            score[side, Part.EACH_TURN.value] += ground.each_turn[side] * (clock.turn > 0)
            counts = int(has_bit(ground.sudden, side))
            held = (held[0] + counts * (side == 0), held[1] + counts * (side == 1))
    for side in range(2):
        tallies[Tally.STEPS.value, side] = state.game.steps[side]
        for points in score[side]:
            tallies[Tally.POINTS.value, side] += points
    for unit in field.units:
        tallies[Tally.UNSUPPLIED.value, unit.side] += is_on_map(unit) and not unit.supplied
    lead = tallies[Tally.POINTS.value, 0] - tallies[Tally.POINTS.value, 1]
    first, second = _wins_at_once(state, 0, held[0], lead), _wins_at_once(state, 1, held[1], -lead)
    clock.winner = NONE if first == second else int(second)
    clock.over = first != second or clock.turn == clock.turns


@rule
def _wins_at_once(state: State, side: int, held: int, lead: float) -> bool:
    death, game = state.rules.sides[side], state.game
    met = 0 < death.holds <= held or 0 < death.kills <= game.kills[side] or 0 < death.exits <= game.exits[side]
    return bool((met or 0 < death.lead <= lead) and state.field.clock.turn >= max(death.from_turn, 1))
