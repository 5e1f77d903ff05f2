"""The search for which battles to declare. Each unit has an aim, and one change to the aims is tried after another."""

import math

import numpy as np

from wargame_stats.chance.streams import bits, pick
from wargame_stats.engine.decisions import (
    EVERY_UNIT,
    NONE,
    State,
    Target,
    copy_game,
    harms_attackers,
    may_fight,
    may_target,
    next_battle,
    offer,
)
from wargame_stats.jit.rules import Array, Record, rule, view_rule
from wargame_stats.players.orders import declare_battle, finish_declaring
from wargame_stats.players.search.judging import judge, set_moment
from wargame_stats.players.search.lookahead import EVERY_OPTION, look_ahead, restart
from wargame_stats.players.search.model import Moment, show
from wargame_stats.players.search.plan import INERTIA
from wargame_stats.players.search.searcher import MEMO, Searcher

FORBIDDEN, LEFT_OUT, ROUNDS = -math.inf, 100.0, 3
"""The worth of a battle that the table forbids, and the cost of leaving out a hex that must be attacked."""
_UNIT, _HEX, _RESULT, _WHOLE = range(1, 5)


@rule
def _hashed(kind: int, number: int) -> int:
    return int(np.int64(bits(np.uint64(kind), number)))


@rule
def memo_of(searcher: Searcher, key: int) -> Record:
    """Its `value` is NaN unless it has been set since the search began."""
    entry = searcher.memo[key & MEMO - 1]
    if entry.key != key or entry.stamp != searcher.notes.stamp:
        entry.key, entry.stamp, entry.value = key, searcher.notes.stamp, math.nan
    return entry


@rule
def _list_targets(searcher: Searcher) -> None:
    draft, notes, count = searcher.draft, searcher.notes, 0
    position, notes.targets = draft.position, 0
    for mover in searcher.movers:
        mover.aim, mover.must_attack = NONE, False
    for unit in position.units:
        if unit.side == draft.decision.phasing or unit.hex == NONE or unit.next != NONE:
            continue
        target = searcher.targets[notes.targets]
        target.hex, target.first, target.must = unit.hex, count, False
        for there in position.neighbours[unit.hex]:
            u = NONE if there == NONE else position.stacks[there].first
            while u != NONE:
                kind = may_target(draft, u, unit.hex)
                searcher.candidates[count], count = u, count + (kind >= Target.ADJACENT.value)
                if kind == Target.COMPULSORY.value:
                    searcher.movers[u].aim, searcher.movers[u].must_attack, target.must = notes.targets, True, True
                u = position.units[u].next
        target.guns = count
        for u in searcher.model.facts.guns:
            searcher.candidates[count], count = u, count + (may_target(draft, u, unit.hex) == Target.DISTANT.value)
        target.last = count
        notes.targets += count > target.first


@rule
def _could_attack(searcher: Searcher, u: int, number: int) -> bool:
    target, found = searcher.targets[number], False
    for other in searcher.candidates[target.first : target.guns]:
        found |= other == u
    return found


@rule
def _muster(searcher: Searcher, number: int) -> int:
    """List the units that aim at a target, and give their hash."""
    target, notes, key = searcher.targets[number], searcher.notes, 0
    notes.attackers = 0
    for u in searcher.candidates[target.first : target.last]:
        if searcher.movers[u].aim == number:
            searcher.attackers[0, notes.attackers], notes.attackers = u, notes.attackers + 1
            key += _hashed(_UNIT + 0, u)
    return key


@rule
def _draft(searcher: Searcher) -> int:
    """Fill each target's battle. If it must be attacked and nobody aims at it, it joins another, or is counted."""
    targets, left_out = searcher.targets[: searcher.notes.targets], 0
    for number in range(len(targets)):
        target = targets[number]
        target.hexes[0], target.count = target.hex, 0
        for u in searcher.candidates[target.first : target.last]:
            target.count |= searcher.movers[u].aim == number
    for number in range(len(targets)):
        left_out += targets[number].must and targets[number].count == 0 and not _join_a_battle(searcher, number)
    return left_out


@rule
def _join_a_battle(searcher: Searcher, number: int) -> bool:
    target = searcher.targets[number]
    for u in searcher.candidates[target.first : target.guns]:
        aim = searcher.movers[u].aim
        host, all_could = searcher.targets[aim], aim != NONE and _could_attack(searcher, u, aim)
        for other in searcher.candidates[host.first : host.guns * all_could]:
            all_could &= searcher.movers[other].aim != searcher.movers[u].aim or _could_attack(searcher, other, number)
        if all_could:
            host.hexes[host.count], host.count = target.hex, host.count + 1
            return True
    return False


@view_rule
def _hexes_of(searcher: Searcher, number: int) -> Array:
    hexes = searcher.picks[0, : searcher.targets[number].count]
    for i in range(len(hexes)):
        hexes[i] = searcher.targets[number].hexes[i]
    return hexes


@rule
def _battle_worth(searcher: Searcher, number: int, attackers: int, hexes: int) -> float:
    """What one battle would gain by itself, at the best odds to which it could be lowered."""
    notes, best = searcher.notes, FORBIDDEN
    if len(searcher.model.facts.guns) and not may_fight(
        searcher.draft, searcher.attackers[0, : notes.attackers], _hexes_of(searcher, number)
    ):
        return -LEFT_OUT
    notes.staged, notes.lowered, notes.could_lower = number, -1, True
    while notes.could_lower:
        notes.lowered += 1
        best = max(best, _worth_of_results(searcher, attackers, hexes))
    return best


@rule
def _worth_of_results(searcher: Searcher, attackers: int, hexes: int) -> float:
    """Of the battle that is staged. A result that spares the attackers counts the same whoever they are."""
    notes, trial, results, total, all_ways = searcher.notes, searcher.trial, searcher.results, 0.0, 0
    restart(searcher.draft, searcher)
    count = offer(trial, EVERY_UNIT + 0, 0)
    for i in range(count):
        results[i, 0], results[i, 1] = trial.options.listed[i].hex, trial.options.listed[i].ways
    for i in range(count):
        is_own = searcher.effort.in_sequence or harms_attackers(trial, results[i, 0])
        entry = memo_of(searcher, hexes + attackers * is_own + _hashed(_RESULT + 0, results[i, 0]))
        if math.isnan(entry.value):
            entry.value = look_ahead(searcher.draft, searcher, i) - notes.unfought
        total, all_ways = total + results[i, 1] * entry.value, all_ways + results[i, 1]
    return total / all_ways if count else FORBIDDEN


@rule
def _worth_of_aims(searcher: Searcher) -> float:
    """The gain from all the battles. One that the table forbids is not fought."""
    left_out, total, whole, battles = _draft(searcher), 0.0, 0, 0
    for number in range(0 if left_out else searcher.notes.targets):
        target, hexes = searcher.targets[number], 0
        for i in range(target.count):
            hexes += _hashed(_HEX + 0, target.hexes[i])
        if target.count:
            attackers = _muster(searcher, number)
            target.worth = memo_of(searcher, hexes + attackers).value
            if math.isnan(target.worth):
                target.worth = _battle_worth(searcher, number, attackers, hexes)
                memo_of(searcher, hexes + attackers).value = target.worth
            if target.worth == FORBIDDEN:
                target.count = 0
            else:
                total, whole, battles = (
                    total + target.worth,
                    whole + _hashed(_WHOLE + 0, hexes + attackers),
                    battles + 1,
                )
    if battles > 1 and searcher.effort.in_sequence:
        entry = memo_of(searcher, whole)
        if math.isnan(entry.value):
            entry.value = max(_worth_in_sequence(searcher, True), _worth_in_sequence(searcher, False))
        total = entry.value
    return float(total - LEFT_OUT * left_out)


@rule
def _worth_in_sequence(searcher: Searcher, best_first: bool) -> float:
    copy_game(searcher.declared, searcher.draft)
    _declare(searcher.declared, searcher, best_first, True)
    searcher.notes.staged = NONE
    return float(look_ahead(searcher.declared, searcher, EVERY_OPTION + 0) - searcher.notes.unfought)


@rule
def _declare(state: State, searcher: Searcher, best_first: bool, is_sound: bool) -> None:
    """Give the orders for the drafted battles, in order of their worth."""
    targets, order, count, is_fresh = searcher.targets, searcher.attackers[1], 0, is_sound and next_battle(state) == 0
    for number in range(searcher.notes.targets):
        if targets[number].count:
            place, count = count, count + 1
            while place and (targets[order[place - 1]].worth < targets[number].worth) == best_first:
                order[place], place = order[place - 1], place - 1
            order[place] = number
    for number in order[:count]:
        hexes = _hexes_of(searcher, number)
        _muster(searcher, number)
        declare_battle(state, searcher.attackers[0, : searcher.notes.attackers], hexes, next_battle(state), is_fresh)
    finish_declaring(state, is_fresh)


@rule
def _try_aims(searcher: Searcher, number: int, aim: int, only_free: bool, best: float) -> float:
    """Turn a target's units to it, or its attackers to none, and keep that if it is better."""
    target, movers, were, has_changed = searcher.targets[number], searcher.movers, searcher.sequence, False
    units, guns = searcher.candidates[target.first : target.last], 0
    for i in range(len(units)):
        mover, is_far = movers[units[i]], target.first + i >= target.guns
        were[i], is_free = mover.aim, mover.aim == NONE or not (only_free or (is_far and mover.must_attack))
        has_room = not is_far or guns < searcher.model.facts.terms.most_guns
        if (were[i] == number and not mover.must_attack) if aim == NONE else (is_free and has_room):
            mover.aim, has_changed = aim, has_changed or were[i] != aim
        guns += mover.aim == number and searcher.model.facts.pieces[units[i]].range > 0
    worth = _worth_of_aims(searcher) if has_changed else best
    for i in range(0 if worth > best + INERTIA else len(units)):
        movers[units[i]].aim = were[i]
    return worth if worth > best + INERTIA else best


@rule
def _try_aim(searcher: Searcher, u: int, aim: int, best: float) -> float:
    was, searcher.movers[u].aim = searcher.movers[u].aim, aim
    worth = _worth_of_aims(searcher)
    searcher.movers[u].aim = aim if worth > best + INERTIA else was
    return worth if worth > best + INERTIA else best


@rule
def _improve_aims(searcher: Searcher, best: float) -> float:
    for number in range(searcher.notes.targets):
        target = searcher.targets[number]
        best = _try_aims(searcher, number, number, False, best)
        best = _try_aims(searcher, number, number, True, best)
        best = _try_aims(searcher, number, NONE + 0, False, best)
        for u in searcher.candidates[target.first : target.last]:
            mover, is_wide = searcher.movers[u], searcher.effort.breadth > 1 or searcher.model.facts.pieces[u].range > 0
            if mover.aim != number and (mover.aim != NONE or is_wide):
                best = _try_aim(searcher, u, number, best)
            elif mover.aim == number and not mover.must_attack and is_wide:
                best = _try_aim(searcher, u, NONE + 0, best)
    return best


@rule
def search_battles(searcher: Searcher) -> float:
    """Draft the battles of `draft`, which is at its declarations, and give what the position is then worth."""
    notes, model = searcher.notes, searcher.model
    copy_game(searcher.trial, searcher.draft)
    show(searcher.draft, model)
    set_moment(model, Moment.FOUGHT.value)
    _list_targets(searcher)
    notes.unfought, notes.stamp = judge(model), notes.stamp + 1
    best, before, rounds = _worth_of_aims(searcher), -math.inf, 0
    while best > before and (rounds < ROUNDS or best < -LEFT_OUT / 2):
        before, best, rounds = best, _improve_aims(searcher, best), rounds + 1
    return float(notes.unfought + best)


@rule
def upset_aims(searcher: Searcher) -> float:
    """For practice: call off the battle for any one target, or send all its units at it. It gives what that gains."""
    before, number = _worth_of_aims(searcher), pick(searcher.rng, searcher.notes.targets)
    after = _try_aims(searcher, number, NONE if searcher.targets[number].count else number, False, -LEFT_OUT / 2)
    return after - before if min(after, before) > -LEFT_OUT / 2 else 0.0


@rule
def declare_battles(state: State, searcher: Searcher) -> None:
    """Give the orders for what `search_battles` found."""
    is_sound, battles = _worth_of_aims(searcher) > -LEFT_OUT / 2, 0
    for target in searcher.targets[: searcher.notes.targets]:
        battles += target.count > 0
    may_turn = battles > 1 and searcher.effort.in_sequence
    best_first = not may_turn or _worth_in_sequence(searcher, True) >= _worth_in_sequence(searcher, False)
    _declare(state, searcher, best_first, is_sound)
