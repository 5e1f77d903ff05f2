"""The search for a plan: each unit in turn tries its most promising ends, and friends try trading them."""

import math

from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.rules import Array, rule
from wargame_stats.players.learning.lessons import Lessons, begin_choice, end_choice
from wargame_stats.players.search.assaults import try_assaults
from wargame_stats.players.search.changes import apart
from wargame_stats.players.search.floods import refresh_reach
from wargame_stats.players.search.judging import judge
from wargame_stats.players.search.plan import (
    INERTIA,
    choose,
    has_room,
    is_off,
    may_be_ordered,
    put_in_sequence,
    stake_taken,
    take_back,
)
from wargame_stats.players.search.proposals import describe_proposal, promise_of
from wargame_stats.players.search.searcher import MOST_TRIES, Searcher

TRADING, MARCHING = 1.0, 1.0
"""The promise that an end gains by being the one that a friend has just left, and for each move of an urged march."""
MANY_ENDS, SAMPLE, NO_PROMISE = 200, 40, -1e6
"""Of more ends than the first, a unit weighs about the second. The third is the promise of those that it has not."""


@rule
def _describe(searcher: Searcher, u: int, at: int, row: Array) -> None:
    end, mover = searcher.ends[at], searcher.movers[u]
    stays, exits = at == mover.first and mover.wait == NONE, is_off(end)
    describe_proposal(searcher.model, u, end.cell + 0, stake_taken(searcher, at), stays, exits, row)


@rule
def _is_left_out(searcher: Searcher, at: int, was: int, place: int) -> bool:
    """Of many quiet ends it weighs a sample, with all that are off the map, by an objective or near its present one."""
    model, end = searcher.model, searcher.ends[at]
    if place == 0 or is_off(end) or model.facts.places[end.cell].by_objective:
        return False
    return was == NONE or apart(model, end.cell + 0, searcher.ends[was].cell + 0) > 2


@rule
def _pick_ends(searcher: Searcher, u: int, was: int, again: bool) -> int:
    """For a unit that has been lifted: list the ends that it is to try, and count them.

    When it looks `again`, it passes over the quiet ends that had little promise before.
    """
    tries = searcher.effort.later_tries if again else searcher.effort.tries
    mover, ends, picks, row, count = searcher.movers[u], searcher.ends, searcher.picks[0], searcher.model.rows[-1], 0
    least = -math.inf if was == NONE or not again else ends[was].promise - searcher.effort.recall
    stride = 1 if mover.last - mover.first <= MANY_ENDS else (mover.last - mover.first) // SAMPLE
    offset = pick(searcher.rng, stride) if stride > 1 else 0
    for at in range(mover.first, mover.last):
        is_quiet = not searcher.model.cells[ends[at].cell].beside[1 - searcher.model.scene.side]
        if is_quiet and stride > 1 and _is_left_out(searcher, at, was, (at + offset) % stride):
            ends[at].promise = ends[at].promise if again else NO_PROMISE
            continue
        if is_quiet and stride == 1 and ends[at].promise < least:
            continue
        _describe(searcher, u, at, row)
        ends[at].promise = promise_of(searcher.model, row) + MARCHING * ends[at].march
        if (
            at != was
            and has_room(searcher, at)
            and (count < tries or ends[at].promise > ends[picks[count - 1]].promise)
        ):
            count = min(count + 1, tries)
            place = count - 1
            while place and ends[picks[place - 1]].promise < ends[at].promise:
                picks[place], place = picks[place - 1], place - 1
            picks[place] = at
    for _ in range(int(searcher.effort.strays + uniform(searcher.rng)) if count == tries else 0):
        at = mover.first + pick(searcher.rng, mover.last - mover.first)
        is_new = at != was and has_room(searcher, at) and ends[at].promise < ends[picks[tries - 1]].promise
        picks[count], count = at, min(count + is_new, MOST_TRIES)
    return count


@rule
def improve(searcher: Searcher, lessons: Lessons, u: int, again: bool) -> bool:
    """Give one unit the best end that it finds, with the others as planned. True if that is a change."""
    notes, was, picks = searcher.notes, searcher.movers[u].chosen, searcher.picks[0]
    take_back(searcher, u)
    refresh_reach(searcher.model)
    count = _pick_ends(searcher, u, was, again)
    picks[count], best, best_value = was, count, -math.inf if was == NONE else notes.value + INERTIA
    first_row = begin_choice(lessons, count + (was != NONE))
    for i in range(0 if first_row == NONE else count + (was != NONE)):
        _describe(searcher, u, picks[i], lessons.rows[first_row + i])
    for i in range(count):
        choose(searcher, u, picks[i])
        value = judge(searcher.model)
        if value > best_value and may_be_ordered(searcher, u):
            best, best_value = i, value
    choose(searcher, u, picks[best])
    if first_row != NONE and picks[best] != NONE:
        end_choice(lessons, searcher.model, count + (was != NONE), best)
    notes.value = notes.value if best == count else best_value
    return best != count


@rule
def _most_promising(searcher: Searcher, u: int, with_room: bool, cell: int, bonus: float) -> int:
    """Of a unit's other ends that have room, or of those that lack it. Those in one cell have a bonus."""
    mover, ends, best, chosen = searcher.movers[u], searcher.ends, -math.inf, NONE
    for at in range(mover.first, mover.last):
        promise = ends[at].promise + bonus * (ends[at].cell == cell)
        if promise > best and at != mover.chosen and has_room(searcher, at) == with_room:
            best, chosen = promise, at
    return chosen


@rule
def _try_trade(searcher: Searcher, u: int) -> bool:
    """Of a unit's most promising end among those that friends fill, if that is nearly as good as its own."""
    ends, was = searcher.ends, searcher.movers[u].chosen
    at = _most_promising(searcher, u, False, NONE + 0, 0.0)
    if was == NONE or at == NONE or ends[at].promise < ends[was].promise - searcher.effort.trades:
        return False
    return _trade(searcher, at, ends[was].cell + 0, TRADING + 0.0)


@rule
def _try_relief(searcher: Searcher, here: int) -> bool:
    """Of a full cell's garrison, by the strongest unit that can come. The two could not simply change places."""
    model, ends, at, chosen = searcher.model, searcher.ends, searcher.first_end[here], NONE
    if model.cells[here].side != model.scene.side:
        return False
    best = model.units[model.cells[here].first].defense
    while at != NONE:
        u = ends[at].unit + 0
        if model.units[u].defense > best and searcher.movers[u].chosen != NONE and not has_room(searcher, at):
            best, chosen = model.units[u].defense, at
        at = ends[at].other + 0
    return chosen != NONE and _trade(searcher, chosen, searcher.movers[ends[chosen].unit].origin, NO_PROMISE + 0.0)


@rule
def _try_posting(searcher: Searcher, here: int) -> bool:
    """Of each unit that could come to an objective where none of ours is, and a side must stand to have it."""
    at = searcher.first_end[here] if searcher.model.cells[here].defense == 0 else NONE
    best, posted = searcher.notes.value + INERTIA, NONE + 0
    while at != NONE:
        u = searcher.ends[at].unit + 0
        was = searcher.movers[u].chosen
        if at != was and has_room(searcher, at):
            choose(searcher, u, at)
            value = judge(searcher.model)
            if value > best and may_be_ordered(searcher, u):
                best, posted = value, at
            choose(searcher, u, was)
        at = searcher.ends[at].other + 0
    if posted != NONE:
        choose(searcher, searcher.ends[posted].unit + 0, posted)
        searcher.notes.value = best
    return posted != NONE


@rule
def _trade(searcher: Searcher, at: int, cell: int, bonus: float) -> bool:
    """Let a unit take an end that a friend fills, and the friend its `_most_promising`, if that gains."""
    model, ends, movers, u = searcher.model, searcher.ends, searcher.movers, searcher.ends[at].unit + 0
    was = movers[u].chosen
    friend = model.cells[ends[at].cell].first + 0
    if not movers[friend].is_planned:
        return False
    friends_end = movers[friend].chosen
    take_back(searcher, friend)
    instead = NONE
    if has_room(searcher, at):
        choose(searcher, u, at)
        instead = _most_promising(searcher, friend, True, cell, bonus)
    if instead != NONE:
        choose(searcher, friend, instead)
        value = judge(model)
        if value > searcher.notes.value + INERTIA and put_in_sequence(searcher) == searcher.notes.movers:
            searcher.notes.value = value
            return True
    choose(searcher, u, was)
    choose(searcher, friend, friends_end)
    return False


@rule
def _shuffle(searcher: Searcher) -> None:
    """Those that are off the map go first, and of those the ones with least choice, so that each finds room."""
    order, movers = searcher.order[: searcher.notes.movers], searcher.movers
    for i in range(len(order)):
        other = pick(searcher.rng, i + 1)
        order[i], order[other] = order[other], order[i]
    count = 0
    for i in range(len(order)):
        u = order[i]
        if movers[u].chosen == NONE:
            order[i], place, count = order[count], count, count + 1
            while place and _urgency(searcher, order[place - 1]) < _urgency(searcher, u):
                order[place], place = order[place - 1], place - 1
            order[place] = u


@rule
def _urgency(searcher: Searcher, u: int) -> int:
    return int(searcher.model.units[u].size - 1000 * (searcher.movers[u].last - searcher.movers[u].first))


@rule
def search_moves(searcher: Searcher, lessons: Lessons) -> None:
    """Improve the plan in hand, for as long as the effort allows and anything changes."""
    effort, goals = searcher.effort, searcher.model.facts.goals
    searcher.notes.value = judge(searcher.model)
    for done in range(effort.passes):
        has_changed = False
        _shuffle(searcher)
        for u in searcher.order[: searcher.notes.movers]:
            has_changed |= improve(searcher, lessons, u, done > 0)
        if done < max(effort.passes - 1, 1):
            has_changed |= try_assaults(searcher)
            for u in searcher.order[: searcher.notes.movers if effort.trades else 0]:
                has_changed |= _try_trade(searcher, u)
        for goal in goals[: 0 if searcher.model.facts.terms.is_plain else len(goals)]:
            has_changed |= goal.is_post and _try_posting(searcher, goal.cell + 0)
            has_changed |= _try_relief(searcher, goal.cell + 0)
        if not has_changed:
            return


@rule
def scatter(searcher: Searcher, chance: float) -> bool:
    """Give each unit any other end, with some chance. True if any has strayed."""
    has_any = False
    for u in searcher.order[: searcher.notes.movers]:
        mover, was = searcher.movers[u], searcher.movers[u].chosen
        if uniform(searcher.rng) < chance and was != NONE:
            at = mover.first + pick(searcher.rng, mover.last - mover.first)
            if has_room(searcher, at):
                choose(searcher, u, at)
                if not may_be_ordered(searcher, u):
                    choose(searcher, u, was)
        mover.has_strayed, has_any = mover.chosen != was, has_any or mover.chosen != was
    return has_any


@rule
def plan_around_strays(searcher: Searcher, lessons: Lessons) -> None:
    """Perhaps let the others make the best of a `scatter`, so that practice meets plans that need two changes."""
    searcher.notes.value = judge(searcher.model)
    for u in searcher.order[: searcher.notes.movers * (uniform(searcher.rng) < searcher.effort.following)]:
        if not searcher.movers[u].has_strayed:
            improve(searcher, lessons, u, False)
