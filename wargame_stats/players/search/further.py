"""The choices of the further mechanisms. Each option is tried in a copy of the game, and judged like any other."""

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
    offer,
    offer_results,
    withdraw_attacks,
)
from wargame_stats.jit.rules import Record, rule
from wargame_stats.players.learning.lessons import Lessons
from wargame_stats.players.orders import take
from wargame_stats.players.search.battles import memo_of, search_battles
from wargame_stats.players.search.judging import begin_phase, judge
from wargame_stats.players.search.lookahead import EVERY_OPTION, look, look_ahead
from wargame_stats.players.search.model import Moment, show
from wargame_stats.players.search.moves import search_moves
from wargame_stats.players.search.plan import INERTIA, list_ends
from wargame_stats.players.search.searcher import Searcher

UNSEEN_DELAY = 0.01
"""What a fallen bridge is taken to cost the enemy beyond its next move, which is as far as the model looks."""
MOST_IN_A_ROW = 12
"""Of the guns or points that are weighed together."""


@rule
def _give(state: State, option: Record) -> None:
    give(state, option.kind, option.unit, option.hex, option.detail)


@rule
def explores(state: State, searcher: Searcher) -> bool:
    """Whether, in practice, the choice in hand is to be made by lot."""
    if searcher.effort.further_exploration == 0 or searcher.model.facts.terms.is_plain:
        return False
    searcher.rng.position += 2**24 + 64 * state.decision.phase
    return bool(uniform(searcher.rng) < searcher.effort.further_exploration)


@rule
def choose_otherwise(state: State, searcher: Searcher, lessons: Lessons) -> None:
    """Battles are fought in the order in which it declared them, which is that of their worth."""
    stage = state.decision.stage
    if explores(state, searcher):
        searcher.notes.is_current = False
        take(state, pick(searcher.rng, offer(state, EVERY_UNIT + 0, 0)))
    elif stage == Stage.ACTIVATE.value:
        _activate(state, searcher, lessons)
    elif stage == Stage.DEMOLISH.value:
        _demolish(state, searcher)
    elif stage == Stage.ORDER.value:
        offer(state, EVERY_UNIT + 0, 0)
        take(state, 0)
    else:
        _choose_before_the_roll(state, searcher)


@rule
def worth_of_phase(draft: State, searcher: Searcher, lessons: Lessons, side: int) -> float:
    """To a side, of the draft once it has made the best of the moves or the battles that are in hand there."""
    begin_phase(draft, searcher.model, Moment.MOVED.value)
    value = judge(searcher.model)
    if draft.decision.phasing != side:
        value = 1.0 - value
    elif draft.decision.stage == Stage.MOVE.value:
        list_ends(draft, searcher)
        search_moves(searcher, lessons)
        value = searcher.notes.value
    elif draft.decision.stage == Stage.DECLARE.value:
        value = search_battles(searcher)
    return float(value)


@rule
def _activate(state: State, searcher: Searcher, lessons: Lessons) -> None:
    """The formation whose moves or battles lead to the best position."""
    draft, count, best, chosen = searcher.draft, offer(state, EVERY_UNIT + 0, 0), -math.inf, 0
    for i in range(count * (count > 1)):
        copy_game(draft, state)
        _give(draft, state.options.listed[i])
        value = worth_of_phase(draft, searcher, lessons, state.decision.side)
        if value > best:
            best, chosen = value, i
    searcher.notes.is_current = False
    take(state, chosen)


@rule
def _demolish(state: State, searcher: Searcher) -> None:
    sign, gain = 1 if state.decision.side == state.decision.phasing else -1, UNSEEN_DELAY
    for i in range(offer(state, EVERY_UNIT + 0, 0)):
        copy_game(searcher.draft, state)
        _give(searcher.draft, state.options.listed[i])
        begin_phase(searcher.draft, searcher.model, Moment.MOVED.value)
        gain += sign * (1 - 2 * i) * judge(searcher.model)
    searcher.notes.is_current = False
    take(state, int(gain < 0))


@rule
def _worth_of_battles(state: State, searcher: Searcher, store: int) -> float:
    copy_game(searcher.draft, state)
    withdraw_attacks(searcher.draft)
    if store != NONE:
        give(searcher.draft, Kind.SPEND.value, store, NONE + 0, 0)
    return search_battles(searcher)


@rule
def spends_a_store(state: State, searcher: Searcher) -> bool:
    """The one that makes the battles worth most, if that is more than they are without. True if it has."""
    best, chosen = -math.inf, NONE
    for u in searcher.model.facts.leaders:
        count = offer(state, u, 0)
        if count and state.options.listed[count - 1].kind == Kind.SPEND.value:
            best = _worth_of_battles(state, searcher, NONE + 0) + INERTIA if best == -math.inf else best
            worth = _worth_of_battles(state, searcher, u)
            if searcher.notes.targets == 0:
                return False
            best, chosen = (worth, u) if worth > best else (best, chosen)
    if chosen != NONE:
        give(state, Kind.SPEND.value, chosen, NONE + 0, 0)
    return chosen != NONE


@rule
def _worth_of_the_roll(state: State, searcher: Searcher, unfought: float) -> float:
    """Of the battle as `draft` has it, with what that has spent. Each result is worked out once, in the real game."""
    draft, total, ways = searcher.draft, 0.0, 0
    for option in draft.options.listed[: offer_results(draft)]:
        entry, searcher.notes.forced = memo_of(searcher, option.hex), option.hex
        if math.isnan(entry.value):
            entry.value = look_ahead(state, searcher, EVERY_OPTION + 0) - unfought
        total, ways = total + option.ways * entry.value, ways + option.ways
    searcher.notes.forced = NONE
    show(draft, searcher.model)
    return total / max(ways, 1) + judge(searcher.model)


@rule
def _choose_before_the_roll(state: State, searcher: Searcher) -> None:
    """It tries each option, and after it more of the same or the next, since one alone may not change the column."""
    draft, notes, stage, side = searcher.draft, searcher.notes, state.decision.stage, state.decision.side
    look(state, searcher, Moment.FOUGHT.value)
    notes.staged, notes.stamp, unfought = NONE, notes.stamp + 1, judge(searcher.model)
    copy_game(draft, state)
    sign, count = 1 if side == state.decision.phasing else -1, offer(state, EVERY_UNIT + 0, 0)
    best, chosen, times = sign * _worth_of_the_roll(state, searcher, unfought), count - 1, 1
    for first in range(count - 1):
        copy_game(draft, state)
        for given in range(1, MOST_IN_A_ROW + 1):
            if not _repeats(draft, stage, side, first):
                break
            worth = sign * _worth_of_the_roll(state, searcher, unfought)
            if worth > best + INERTIA:
                best, chosen, times = worth, first, given
    for _ in range(times * (chosen < count - 1)):
        _repeats(state, stage, side, chosen)
    if chosen == count - 1:
        give(state, Kind.DONE.value, NONE + 0, NONE + 0, 0)


@rule
def _repeats(state: State, stage: int, side: int, at: int) -> bool:
    """Take the option at a place in the list, if the same choice is still open and has one there."""
    is_open = state.decision.stage == stage and state.decision.side == side and at < offer(state, EVERY_UNIT + 0, 0) - 1
    if is_open:
        take(state, at)
    return bool(is_open)
