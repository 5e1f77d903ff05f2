"""The end of a turn: its points, its endings, and sudden death."""

from wargame_stats.engine.conditions import Judged
from wargame_stats.engine.decisions import NONE
from wargame_stats.engine.position import has_bit, is_on_map
from wargame_stats.games.classic.rules.state import Part, Series, State
from wargame_stats.games.classic.rules.supply import trace_supply
from wargame_stats.games.classic.rules.tallies import count_tallies, judge_tests, objective_points
from wargame_stats.jit.rules import rule


@rule
def count_points(state: State) -> None:
    """Objectives count as if the game ended here. One that has ended within the turn scores nothing for the turn."""
    clock, score = state.position.clock, state.game.score
    is_whole = clock.turn > 0 and not clock.over
    for side in range(2 * (is_whole and state.rules.settings.scores_supply)):
        trace_supply(state, side)
    if state.rules.settings.has_tests:
        count_tallies(state)
    for side in range(2):
        score[side, Part.OBJECTIVES.value] = objective_points(state, side, False)
        score[side, Part.EACH_TURN.value] += objective_points(state, side, True) * is_whole
    _note_series(state)
    if is_whole:
        judge_tests(state, Judged.END.value if clock.turn == clock.turns else Judged.TURN.value)
    if not clock.over:
        first, second = _wins_at_once(state, 0), _wins_at_once(state, 1)
        clock.winner = NONE if first == second else int(second)
        clock.over = first != second or clock.turn == clock.turns


@rule
def _note_series(state: State) -> None:
    series = state.tallies[state.position.clock.turn]
    for side in range(2):
        series[Series.STEPS.value, side] = state.game.steps[side]
        series[Series.POINTS.value, side] = series[Series.UNSUPPLIED.value, side] = 0.0
        for points in state.game.score[side]:
            series[Series.POINTS.value, side] += points
    for unit in state.position.units:
        series[Series.UNSUPPLIED.value, unit.side] += is_on_map(unit) and not unit.supplied


@rule
def _wins_at_once(state: State, side: int) -> bool:
    death, game, position, held = state.rules.sides[side], state.game, state.position, 0
    for here in state.rules.counting[: len(state.rules.counting) * (death.holds > 0)]:
        held += has_bit(position.ground[here].sudden, side) and position.stacks[here].control == side
    points = state.tallies[position.clock.turn, Series.POINTS.value]
    met = 0 < death.holds <= held or 0 < death.kills <= game.kills[side] or 0 < death.exits <= game.exits[side]
    met |= 0 < death.lead <= points[side] - points[1 - side]
    return bool(met and position.clock.turn >= max(death.from_turn, 1))
