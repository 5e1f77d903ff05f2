"""The beginning of a turn: its pools, and its random events."""

from wargame_stats.engine.conditions import Judged
from wargame_stats.engine.log import NA, Event, note
from wargame_stats.games.classic.rules.state import NONE, Part, State, Stream, roll_face
from wargame_stats.games.classic.rules.tables import TWELFTHS
from wargame_stats.games.classic.rules.tallies import fill_pools, judge_tests, weighed
from wargame_stats.jit.rules import Records, rule


@rule
def roll_events(state: State) -> None:
    """Tests are judged before them and after."""
    rules, game, clock = state.rules, state.game, state.position.clock
    for event in range(len(rules.event_turns)):
        game.outcomes[event] = NONE
    judge_tests(state, Judged.ALWAYS.value)
    fill_pools(state, NONE + 0)
    for event in range(len(rules.event_turns)):
        if rules.event_turns[event, clock.turn] and not clock.over:
            faces = rules.event_faces[event]
            roll = faces[roll_face(state.streams[Stream.EVENTS.value + event], faces)].roll
            game.outcomes[event] = _outcome_of(faces, roll + _added(state, event))
            outcome = rules.outcomes[game.outcomes[event]]
            note(state.log, Event.ROLL, outcome.side, NA, NA, 1 + game.outcomes[event], 0).roll = roll
            if outcome.side != NONE:
                game.score[outcome.side, Part.EVENTS.value] += outcome.points
    judge_tests(state, Judged.ALWAYS.value)


@rule
def _added(state: State, event: int) -> int:
    total = weighed(state, state.rules.settings.adds[event]) if state.rules.settings.has_tests else 0
    return abs(total) // (2 * TWELFTHS) * (1 if total > 0 else -1)


@rule
def _outcome_of(faces: Records, roll: int) -> int:
    outcome = faces[0].outcome
    for face in faces:
        outcome = face.outcome if face.roll <= roll else outcome
    return int(outcome)
