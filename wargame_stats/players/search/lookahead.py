"""The exact worth of battles: every result by its chance, and each side's best choices after it.

The trial game is wound back and played forward again for each line, so that no position on the way need be kept.
"""

import math

from wargame_stats.engine.decisions import (
    EVERY_UNIT,
    NONE,
    Kind,
    Stage,
    State,
    copy_game,
    give,
    is_in_battle,
    offer,
    rehearse,
    rewind,
)
from wargame_stats.jit.rules import rule
from wargame_stats.players.orders import take
from wargame_stats.players.search.judging import begin_phase, judge, set_moment
from wargame_stats.players.search.model import show
from wargame_stats.players.search.plan import PRIZES
from wargame_stats.players.search.searcher import DEEPEST, Searcher

EVERY_OPTION = -1
MOST_LINES = 400
"""After so many, only the first option of each further choice is weighed."""


@rule
def look(state: State, searcher: Searcher, moment: int) -> None:
    """Bring the model up to date. Within a phase it need only be shown what has changed."""
    scene, decision = searcher.model.scene, state.decision
    is_current = (
        searcher.notes.is_current and scene.turn == state.position.clock.turn and scene.side == decision.phasing
    )
    if is_current and (searcher.model.facts.terms.is_plain or scene.phase == decision.phase):
        show(state, searcher.model)
        set_moment(searcher.model, moment)
    else:
        begin_phase(state, searcher.model, moment)
    searcher.notes.is_current = True


@rule
def options_in_battle(state: State) -> int:
    """List them, and count them. Units retreat in the order in which the rules name them."""
    return offer(state, state.decision.unit if state.decision.stage == Stage.RETREAT.value else EVERY_UNIT, PRIZES + 0)


@rule
def restart(base: State, searcher: Searcher) -> None:
    """Wind the trial back to `base`, and then to the roll of the battle that is staged, or on to a forced result."""
    notes = searcher.notes
    if searcher.effort.in_sequence:
        copy_game(searcher.trial, base)
    else:
        rewind(searcher.trial, base)
    if notes.staged != NONE:
        target = searcher.targets[notes.staged]
        hexes = searcher.picks[0, : target.count]
        for i in range(target.count):
            hexes[i] = target.hexes[i]
        attackers = searcher.attackers[0, : notes.attackers]
        notes.could_lower = rehearse(searcher.trial, attackers, hexes, notes.targets, notes.lowered)
    if notes.forced != NONE:
        give(searcher.trial, Kind.RESULT.value, NONE + 0, notes.forced, NONE + 0)


@rule
def _follow(searcher: Searcher, depth: int, listed: int) -> None:
    """Take a level's choice. Where it weighs only some of the options, its last is their last, which may be `done`."""
    trial, level = searcher.trial, searcher.levels[depth]
    index = listed - 1 if level.choice == level.count - 1 and level.choice else level.choice
    level.weight = trial.options.listed[index].ways
    take(trial, index)
    while (
        searcher.effort.in_sequence
        and searcher.notes.staged == NONE
        and trial.decision.stage == Stage.AFTER_BATTLE.value
    ):
        give(trial, Kind.DONE.value, NONE + 0, NONE + 0, 0)


@rule
def _open_level(searcher: Searcher, depth: int, breadth: int, only: int) -> int:
    """At the trial's next choice. It gives the number of options."""
    trial, level = searcher.trial, searcher.levels[depth]
    listed, side = options_in_battle(trial), trial.decision.side
    level.sign = 0 if side == NONE else 1 if side == searcher.model.scene.side else -1
    may_end = trial.options.listed[listed - 1].kind in (Kind.DONE.value, Kind.STAND.value)
    level.count = listed if depth == 0 or side == NONE else min(listed, breadth + may_end)
    level.choice, level.value = max(only, 0) * (depth == 0), -math.inf if level.sign else 0.0
    level.ways = 0.0
    return listed


@rule
def look_ahead(base: State, searcher: Searcher, only: int) -> float:
    """The worth to us of where `restart` leaves the trial. It fills `values`, for `EVERY_OPTION` or `only` one."""
    trial, levels, depth, lines = searcher.trial, searcher.levels, 0, 0
    while True:
        restart(base, searcher)
        for step in range(depth):
            _follow(searcher, step, options_in_battle(trial))
        while is_in_battle(trial.decision.stage) and depth < DEEPEST:
            listed = _open_level(searcher, depth, searcher.effort.breadth if lines < MOST_LINES else 1, only)
            _follow(searcher, depth, listed)
            depth += 1
        show(trial, searcher.model)
        value, lines = judge(searcher.model), lines + 1
        while True:
            if depth == 0:
                return value
            level = levels[depth - 1]
            if depth == 1:
                searcher.values[level.choice] = value
                if only != EVERY_OPTION:
                    return value
            level.value = max(level.value, level.sign * value) if level.sign else level.value + level.weight * value
            level.choice, level.ways = level.choice + 1, level.ways + level.weight
            if level.choice < level.count:
                break
            value, depth = level.sign * level.value if level.sign else level.value / level.ways, depth - 1
