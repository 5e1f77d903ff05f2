"""The end of a turn: its points, and sudden death."""

from wargame_stats.engine.decisions import NONE
from wargame_stats.engine.position import has_bit, is_on_map
from wargame_stats.games.classic.rules.state import Part, State, Tally
from wargame_stats.jit.rules import rule


@rule
def count_points(state: State) -> None:
    """Objectives count as if the game ended here."""
    position, score, clock = state.position, state.game.score, state.position.clock
    tallies, held = state.tallies[clock.turn], (0, 0)
    score[0, Part.OBJECTIVES.value] = score[1, Part.OBJECTIVES.value] = 0.0
    for here in state.rules.counting:
        ground, side = position.ground[here], position.stacks[here].control + 0
        if side != NONE:
            score[side, Part.OBJECTIVES.value] += ground.at_the_end[side]
            score[side, Part.EACH_TURN.value] += ground.each_turn[side] * (clock.turn > 0)
            counts = int(has_bit(ground.sudden, side))
            held = (held[0] + counts * (side == 0), held[1] + counts * (side == 1))
    for side in range(2):
        tallies[Tally.STEPS.value, side] = state.game.steps[side]
        tallies[Tally.POINTS.value, side] = tallies[Tally.UNSUPPLIED.value, side] = 0.0
        for points in score[side]:
            tallies[Tally.POINTS.value, side] += points
    for unit in position.units:
        tallies[Tally.UNSUPPLIED.value, unit.side] += is_on_map(unit) and not unit.supplied
    lead = tallies[Tally.POINTS.value, 0] - tallies[Tally.POINTS.value, 1]
    first, second = _wins_at_once(state, 0, held[0], lead), _wins_at_once(state, 1, held[1], -lead)
    clock.winner = NONE if first == second else int(second)
    clock.over = first != second or clock.turn == clock.turns


@rule
def _wins_at_once(state: State, side: int, held: int, lead: float) -> bool:
    death, game = state.rules.sides[side], state.game
    met = 0 < death.holds <= held or 0 < death.kills <= game.kills[side] or 0 < death.exits <= game.exits[side]
    return bool((met or 0 < death.lead <= lead) and state.position.clock.turn >= max(death.from_turn, 1))
