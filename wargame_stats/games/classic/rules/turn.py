"""The sequence of play. Each function runs on from one point in it, as far as the next stage."""

from wargame_stats.chance.streams import pick, wind_to_turn
from wargame_stats.engine.decisions import NONE, Stage, wait_for
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.engine.position import note_course
from wargame_stats.games.classic.rules.combat import awaits_a_choice, begin_battle
from wargame_stats.games.classic.rules.declarations import begin_declarations
from wargame_stats.games.classic.rules.movement import begin_moves
from wargame_stats.games.classic.rules.set_up import next_to_place
from wargame_stats.games.classic.rules.state import BY_LOT, BY_LOT_EACH_TURN, Part, Phase, State, Stream, roll_face
from wargame_stats.games.classic.rules.supply import may_replace, trace_supply, wither
from wargame_stats.games.classic.rules.victory import count_points
from wargame_stats.jit.rules import rule


@rule
def begin_turn(state: State) -> None:
    """Turn 0 is the set-up."""
    clock, first = state.position.clock, state.rules.settings.first
    clock.turn += 1
    wind_to_turn(state.streams, clock.turn)
    note(state.log, Event.PHASE, NA, NA, NA, Phase.EVENTS.value if clock.turn else Phase.SET_UP.value, 0)
    if clock.turn == 0:
        state.game.first = first if first < BY_LOT else 0
    if (first >= BY_LOT and clock.turn == 0) or (first == BY_LOT_EACH_TURN and clock.turn > 1):
        state.game.first = pick(state.streams[Stream.FIRST_MOVE.value], 2)
        note(state.log, Event.ROLL, state.game.first, NA, NA, 0, 0)
    if clock.turn == 0:
        go_on_placing(state)
    else:
        _roll_events(state)
        _begin_player_turn(state, state.game.first)


@rule
def go_on_placing(state: State) -> None:
    """To the next unit of the set-up."""
    u = next_to_place(state)
    if u == NONE:
        _end_turn(state)
    else:
        state.decision.phasing = state.position.units[u].side
        wait_for(state.decision, Stage.PLACE.value, state.decision.phasing)


@rule
def _roll_events(state: State) -> None:
    rules, game, turn = state.rules, state.game, state.position.clock.turn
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
def _begin_player_turn(state: State, side: int) -> None:
    note(state.log, Event.PHASE, side, NA, NA, Phase.MOVEMENT.value, 0)
    state.decision.phasing, state.scratch.laid_out = side, NONE
    state.game.replacements = state.rules.replacements[state.position.clock.turn, side]
    trace_supply(state, side)
    go_on_replacing(state)


@rule
def go_on_replacing(state: State) -> None:
    """To the next replacement, or else to the moves."""
    for u in range(len(state.position.units) if state.game.replacements else 0):
        if may_replace(state, u):
            wait_for(state.decision, Stage.REPLACE.value, state.decision.phasing)
            return
    state.game.replacements = 0
    begin_moves(state)
    wait_for(state.decision, Stage.MOVE.value, state.decision.phasing)


@rule
def begin_combat(state: State) -> None:
    """To the declarations, if any unit could attack."""
    side = state.decision.phasing
    note(state.log, Event.PHASE, side, NA, NA, Phase.COMBAT.value, 0)
    trace_supply(state, side)
    trace_supply(state, 1 - side)
    state.game.battle = NONE
    if begin_declarations(state) or state.decision.pauses:
        wait_for(state.decision, Stage.DECLARE.value, side)
    else:
        next_to_fight(state)


@rule
def go_on_fighting(state: State) -> None:
    """To the next choice in the battle in hand, or else beyond it."""
    if awaits_a_choice(state):
        return
    if state.decision.pauses:
        wait_for(state.decision, Stage.AFTER_BATTLE.value, NONE + 0)
    else:
        next_to_fight(state)


@rule
def next_to_fight(state: State) -> None:
    """To the roll of the next battle, or else beyond the side's half of the turn."""
    for number in range(state.game.battle + 1, state.game.battles):
        if state.battles[number].count:
            begin_battle(state, number)
            return
    if state.decision.pauses:
        wait_for(state.decision, Stage.AFTER_COMBAT.value, NONE + 0)
    else:
        end_player_turn(state)


@rule
def end_player_turn(state: State) -> None:
    """To the other side's half of the turn, or to the turn's end."""
    side = state.decision.phasing
    if state.rules.settings.attrition:
        wither(state, side)
    if side == state.game.first:
        _begin_player_turn(state, 1 - side)
    else:
        _end_turn(state)


@rule
def _end_turn(state: State) -> None:
    position = state.position
    count_points(state)
    note_course(position.course, position.units, position.clock.turn, state.log.head.count)
    wait_for(state.decision, Stage.OVER.value if position.clock.over else Stage.BETWEEN_TURNS.value, NONE + 0)
