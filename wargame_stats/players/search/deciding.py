"""Seats a searching player at a game, for one side or both."""

import math

from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.decisions import (
    EVERY_UNIT,
    NONE,
    Kind,
    Stage,
    State,
    copy_game,
    give,
    go_on,
    offer,
    withdraw_attacks,
)
from wargame_stats.engine.position import has_bit
from wargame_stats.jit.rules import rule
from wargame_stats.players.learning.lessons import Lessons, note_position, note_result
from wargame_stats.players.orders import take
from wargame_stats.players.search.battles import declare_battles, search_battles, upset_aims
from wargame_stats.players.search.further import choose_otherwise, explores, spends_a_store, worth_of_phase
from wargame_stats.players.search.horizon import FOR_A_WIN, lead_in_reserve
from wargame_stats.players.search.judging import begin_phase, judge
from wargame_stats.players.search.lookahead import EVERY_OPTION, look, look_ahead, options_in_battle
from wargame_stats.players.search.model import Moment, show
from wargame_stats.players.search.moves import plan_around_strays, scatter, search_moves
from wargame_stats.players.search.network import FOR_POINTS
from wargame_stats.players.search.outlook import foresee_endings, lead_of, result_of
from wargame_stats.players.search.overruns import overruns
from wargame_stats.players.search.plan import INERTIA, choose, give_first_moves, give_moves, list_ends, stand_still
from wargame_stats.players.search.searcher import Searcher
from wargame_stats.players.search.urges import measure_marches

RESTART = 0.7
"""The share of the units that each further plan starts from a random end."""


@rule
def play(state: State, searcher: Searcher, lessons: Lessons, seats: int, last_turn: int, once: bool) -> None:
    """Decide for the sides that have a bit in `seats`, up to the last turn, until another must; or only `once`.

    A game that pauses is watched: its luck is counted and its positions are noted, for `notes.halves` of a turn.
    """
    notes, decision, halves = searcher.notes, state.decision, searcher.notes.halves
    notes.is_current, notes.forced = False, NONE
    searcher.effort.in_sequence &= searcher.model.facts.terms.is_plain
    while True:
        while decision.stage == Stage.ROLL.value and decision.pauses:
            _count_luck(state, searcher)
        go_on(state, last_turn)
        if decision.stage == Stage.AFTER_PHASE.value:
            _note(state, searcher, lessons, Moment.FOUGHT.value)
            notes.halves -= not (searcher.model.scene.moves_again or searcher.model.scene.fights_again)
            if notes.halves == 0 and halves > 0:
                return
        if decision.stage == Stage.AFTER_PHASE.value or decision.stage == Stage.AFTER_BATTLE.value:
            _say_done(state)
        elif decision.side == NONE or not has_bit(seats, decision.side):
            break
        else:
            _decide(state, searcher, lessons)
            if once:
                return
    if decision.stage == Stage.OVER.value and decision.pauses:
        _note_result(state, searcher, lessons)


@rule
def _say_done(state: State) -> None:
    give(state, Kind.DONE.value, NONE + 0, NONE + 0, 0)


@rule
def _decide(state: State, searcher: Searcher, lessons: Lessons) -> None:
    stage, side = state.decision.stage, state.decision.side
    searcher.rng.key, searcher.rng.position = searcher.notes.keys[side], (16 * state.position.clock.turn + stage) << 32
    if stage == Stage.PLACE.value:
        _place(state, searcher, lessons)
    elif stage == Stage.REPLACE.value and searcher.effort.rehearsals:
        _rehearse_replacements(state, searcher, lessons)
    elif stage == Stage.REPLACE.value:
        _replace(state, searcher)
    elif stage == Stage.MOVE.value:
        _move(state, searcher, lessons)
    elif stage == Stage.DECLARE.value:
        if state.decision.pauses:
            _note(state, searcher, lessons, Moment.MOVED.value)
        _declare(state, searcher)
    elif stage >= Stage.LOSE.value:
        _choose_in_battle(state, searcher)
    else:
        choose_otherwise(state, searcher, lessons)


@rule
def _declare(state: State, searcher: Searcher) -> None:
    look(state, searcher, Moment.FOUGHT.value)
    if not spends_a_store(state, searcher):
        copy_game(searcher.draft, state)
        withdraw_attacks(searcher.draft)
        search_battles(searcher)
        if searcher.notes.targets and explores(state, searcher):
            searcher.notes.luck += upset_aims(searcher) * (1 - 2 * state.decision.side)
        declare_battles(state, searcher)


@rule
def _place(state: State, searcher: Searcher, lessons: Lessons) -> None:
    """It plans the rest of its set-up, and places each unit as the rules call for it."""
    count, listed = offer(state, EVERY_UNIT + 0, 0), state.options.listed
    if count == 1:
        take(state, 0)
        return
    searcher.notes.is_current = False
    look(state, searcher, Moment.SET_UP.value)
    list_ends(state, searcher)
    search_moves(searcher, lessons)
    _explore(searcher, lessons)
    if state.decision.pauses:
        judge(searcher.model)
        note_position(lessons, searcher.model, searcher.notes)
    for _ in range(searcher.notes.movers):
        count, chosen = offer(state, EVERY_UNIT + 0, 0), 0
        u = listed[0].unit
        for i in range(count if searcher.movers[u].chosen != NONE else 0):
            chosen = i if listed[i].hex == searcher.ends[searcher.movers[u].chosen].hex else chosen
        take(state, chosen)


@rule
def _weigh_replacements(state: State, searcher: Searcher) -> int:
    """List them as ends, each with its worth in `values`, and count them. Of like units to rebuild, only the first."""
    model, units, ends, count = searcher.model, state.position.units, searcher.ends, 0
    for option in state.options.listed[: offer(state, EVERY_UNIT + 0, 0) - 1]:
        unit, last = units[option.unit], ends[max(count - 1, 0)]
        is_like = count > 0 and option.hex != NONE and last.hex != NONE and last.unit != option.unit
        if not (is_like and (unit.attack, unit.defense) == (units[last.unit].attack, units[last.unit].defense)):
            copy_game(searcher.trial, state)
            give(searcher.trial, Kind.REPLACE.value, option.unit, option.hex, 0)
            show(searcher.trial, model)
            ends[count].unit, ends[count].hex, searcher.values[count], count = (
                option.unit,
                option.hex,
                judge(model),
                count + 1,
            )
    return count


@rule
def _replace(state: State, searcher: Searcher) -> None:
    """It weighs each once, and takes those that gain most. Under the further mechanisms it weighs again after each."""
    model, values, ends = searcher.model, searcher.values, searcher.ends
    look(state, searcher, Moment.MOVED.value)
    before = judge(model)
    count = _weigh_replacements(state, searcher)
    for taken in range(count if model.facts.terms.is_plain else 1):
        best = 0
        for i in range(count):
            best = i if values[i] > values[best] else best
        u = ends[best].unit + 0
        if state.decision.stage != Stage.REPLACE.value or (taken and values[best] < before):
            return
        if values[best] < before and model.units[u].bounty > 0 and state.position.units[u].hex == NONE:
            _say_done(state)
            return
        give(state, Kind.REPLACE.value, u, ends[best].hex + 0, 0)
        values[best] = -math.inf


@rule
def _rehearse_replacements(state: State, searcher: Searcher, lessons: Lessons) -> None:
    """Take the one after which the best moves can be found, if moves come next."""
    draft, best, chosen = searcher.draft, -math.inf, 0
    for i in range(offer(state, EVERY_UNIT + 0, 0)):
        option = state.options.listed[i]
        copy_game(draft, state)
        give(draft, option.kind, option.unit, option.hex, option.detail)
        if draft.decision.stage == Stage.REPLACE.value:
            _say_done(draft)
        value = worth_of_phase(draft, searcher, lessons, state.decision.side)
        if value > best + INERTIA:
            best, chosen = value, i
    searcher.notes.is_current = False
    take(state, chosen)


@rule
def _explore(searcher: Searcher, lessons: Lessons) -> None:
    """What that costs is counted as bad luck, so that it is not blamed on the positions before."""
    if searcher.effort.exploration > 0:
        before = judge(searcher.model)
        if scatter(searcher, searcher.effort.exploration) and searcher.effort.following:
            plan_around_strays(searcher, lessons)
        searcher.notes.luck += (judge(searcher.model) - before) * (1 - 2 * searcher.model.scene.side)


@rule
def _move(state: State, searcher: Searcher, lessons: Lessons) -> None:
    searcher.notes.is_current = False
    look(state, searcher, Moment.MOVED.value)
    if overruns(state, searcher, True):
        return
    if searcher.model.facts.terms.has_overruns:
        stand_still(searcher)
    else:
        list_ends(state, searcher)
    is_whole = searcher.notes.is_whole
    measure_marches(searcher)
    search_moves(searcher, lessons)
    if searcher.effort.plans > 1 and searcher.notes.movers:
        _gather_plans(searcher, lessons)
        _adopt_plan(searcher, _best_plan(state, searcher, is_whole))
    _explore(searcher, lessons)
    searcher.model.scene.urged = 0.0
    if not searcher.model.facts.terms.is_plain and give_first_moves(state, searcher):
        return
    if give_moves(state, searcher) and is_whole and _may_end_moves(state) and not overruns(state, searcher, False):
        _say_done(state)


@rule
def _may_end_moves(state: State) -> bool:
    count = offer(state, EVERY_UNIT + 0, 0) if state.decision.stage == Stage.MOVE.value else 0
    return bool(count and state.options.listed[count - 1].kind == Kind.DONE.value)


@rule
def _gather_plans(searcher: Searcher, lessons: Lessons) -> None:
    """Keep the plan in hand, and each different one that a search from another start leads to."""
    notes, plans = searcher.notes, searcher.plans
    notes.plans = 0
    for number in range(searcher.effort.plans):
        if number:
            scatter(searcher, RESTART)
            search_moves(searcher, lessons)
        is_new = True
        for value in searcher.plan_values[: notes.plans]:
            is_new &= abs(value - notes.value) > 1e-6
        for u in searcher.order[: notes.movers]:
            plans[notes.plans, u] = searcher.movers[u].chosen
        searcher.plan_values[notes.plans] = notes.value
        notes.plans += is_new


@rule
def _adopt_plan(searcher: Searcher, number: int) -> None:
    for u in searcher.order[: searcher.notes.movers]:
        choose(searcher, u, searcher.plans[number, u])


@rule
def _best_plan(state: State, searcher: Searcher, may_rehearse: bool) -> int:
    """Of the best few, by the exact worth of the battles that each leads to."""
    values, best, chosen = searcher.plan_values[: searcher.notes.plans], -math.inf, 0
    rehearsals = min(searcher.effort.rehearsals * may_rehearse, len(values))
    for _ in range(max(rehearsals, 1)):
        number = 0
        for i in range(len(values)):
            number = i if values[i] > values[number] else number
        if rehearsals < 2:
            return number
        for u in searcher.order[: searcher.notes.movers]:
            searcher.movers[u].chosen = searcher.plans[number, u]
        copy_game(searcher.draft, state)
        give_moves(searcher.draft, searcher)
        value = values[number]
        if _may_end_moves(searcher.draft):
            _say_done(searcher.draft)
        if searcher.draft.decision.stage == Stage.DECLARE.value:
            value = search_battles(searcher)
        if value > best:
            best, chosen = value, number
        values[number] = -math.inf
    look(state, searcher, Moment.MOVED.value)
    for u in searcher.order[: searcher.notes.movers]:
        searcher.movers[u].chosen = NONE
    return chosen


@rule
def _weigh_options(state: State, searcher: Searcher) -> float:
    look(state, searcher, Moment.FOUGHT.value)
    copy_game(searcher.trial, state)
    searcher.notes.staged = NONE
    return look_ahead(state, searcher, EVERY_OPTION + 0)


@rule
def _choose_in_battle(state: State, searcher: Searcher) -> None:
    count, best, values = options_in_battle(state), 0, searcher.values
    if count > 1:
        _weigh_options(state, searcher)
    sign = 1 if state.decision.side == state.decision.phasing else -1
    for i in range(count):
        best = i if sign * values[i] > sign * values[best] else best
    if count > 1 and searcher.effort.battle_exploration > 0:
        best = _explore_in_battle(state, searcher, count, best)
    take(state, best)


@rule
def _explore_in_battle(state: State, searcher: Searcher, count: int, best: int) -> int:
    """As `_explore`. Its dice follow from the best option's worth, so that each choice of a turn has its own."""
    searcher.rng.position += 2 * int(2**30 * abs(searcher.values[best]) % 2**30)
    chosen = pick(searcher.rng, count) if uniform(searcher.rng) < searcher.effort.battle_exploration else best
    searcher.notes.luck += (searcher.values[chosen] - searcher.values[best]) * (1 - 2 * state.decision.phasing)
    return chosen


@rule
def _count_luck(state: State, searcher: Searcher) -> None:
    """Roll, and count how much better than its mean the result was. That is 0 on average, whatever the evaluator."""
    mean, sign, results = _weigh_options(state, searcher), 1 - 2 * state.decision.phasing, searcher.results
    count = offer(state, EVERY_UNIT + 0, 0)
    for i in range(count):
        results[i, 0] = state.options.listed[i].hex
    go_on(state, NONE + 0)
    for i in range(count):
        searcher.notes.luck += sign * (searcher.values[i] - mean) * (results[i, 0] == state.decision.result)


@rule
def _note(state: State, searcher: Searcher, lessons: Lessons, moment: int) -> None:
    look(state, searcher, moment)
    searcher.notes.value = judge(searcher.model)
    note_position(lessons, searcher.model, searcher.notes)


@rule
def _note_result(state: State, searcher: Searcher, lessons: Lessons) -> None:
    model, winner = searcher.model, state.position.clock.winner
    begin_phase(state, model, Moment.FOUGHT.value)
    scene = model.scene
    foresee_endings(model)
    scene.chance = result_of(model) if winner == NONE else 1.0 * (winner == scene.side)
    scene.outlook = lead_of(model) / model.facts.terms.stakes
    searcher.notes.value = scene.chance + FOR_POINTS * scene.outlook
    if scene.is_far:
        scene.outlook += lead_in_reserve(model) + FOR_A_WIN * (2.0 * scene.chance - 1.0)
    note_result(lessons, scene, searcher.notes)
