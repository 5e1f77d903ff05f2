"""Seats `regular` at a game of these rules, for one side or both."""

from wargame_stats.chance.streams import wind_to_turn
from wargame_stats.engine.decisions import NONE, Stage
from wargame_stats.engine.position import has_bit
from wargame_stats.games.classic.advice.after_combat import advance_all, lose_one, retreat_one
from wargame_stats.games.classic.advice.aide import Aide
from wargame_stats.games.classic.advice.declaring import declare_battles
from wargame_stats.games.classic.advice.further import choose_otherwise
from wargame_stats.games.classic.advice.looking import look_from_its_posts
from wargame_stats.games.classic.advice.moving import make_moves, place_next, replace_one
from wargame_stats.games.classic.rules.door import go_on
from wargame_stats.games.classic.rules.state import State
from wargame_stats.jit.rules import Records, by_reference, overwrite, rule
from wargame_stats.players.regular.field import Mind


def play_by_weights(
    state: State, aide: Aide, first: Records, second: Records, seats: int, turn: int, once: bool
) -> None:
    """The compiled entry point. Each side has plans from a `turn` on, and `seats` has a bit for each that it plays.

    It plays until the plans run out or another player must decide; or only `once`.
    """
    _play(by_reference(state), by_reference(aide), first, second, seats, turn, once)


@rule
def _play(state: State, aide: Aide, first: Records, second: Records, seats: int, turn: int, once: bool) -> None:
    clock, decision = state.position.clock, state.decision
    while True:
        if turn == 0:
            go_on(state, 0)
        if decision.stage == Stage.BETWEEN_TURNS.value and clock.turn == aide.notes.turn == 0:
            for side in range(2):
                if has_bit(seats, side):
                    look_from_its_posts(state, aide, aide.minds[side])
        go_on(state, turn + min(len(first), len(second)) - 1)
        if decision.side == NONE or not has_bit(seats, decision.side):
            return
        if aide.notes.turn != clock.turn:
            _adopt(state, aide, first, second, clock.turn - turn)
        _decide(state, aide, aide.minds[decision.side])
        if once:
            return


@rule
def _adopt(state: State, aide: Aide, first: Records, second: Records, i: int) -> None:
    """Give each side its own plan for the turn, and no sight of the other's."""
    overwrite(aide.minds[0].plan, first[i])
    overwrite(aide.minds[1].plan, second[i])
    aide.notes.turn = state.position.clock.turn
    wind_to_turn(aide.streams, aide.notes.turn)
    for side in range(2):
        plan = aide.minds[side].plan
        aide.notes.usual[side, 0], aide.notes.usual[side, 1] = plan.advance, plan.block


@rule
def _decide(state: State, aide: Aide, mind: Mind) -> None:
    stage = state.decision.stage
    if stage >= Stage.DECLARE.value and not aide.notes.has_looked[mind.side]:
        look_from_its_posts(state, aide, mind)
    if stage == Stage.PLACE.value:
        place_next(state, aide, mind)
    elif stage == Stage.REPLACE.value:
        replace_one(state, aide, mind)
    elif stage == Stage.MOVE.value:
        make_moves(state, aide, mind)
    elif stage == Stage.DECLARE.value:
        declare_battles(state, aide, mind)
    elif stage == Stage.LOSE.value:
        lose_one(state, mind)
    elif stage == Stage.RETREAT.value:
        retreat_one(state, aide, mind)
    elif stage == Stage.ADVANCE.value:
        advance_all(state, aide, mind)
    else:
        choose_otherwise(state, mind)
