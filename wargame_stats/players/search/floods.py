"""Where each of their units could move next, found 64 cells at a time."""

import numpy as np

from wargame_stats.jit.lanes import count_bits, funnel, lowest_bit
from wargame_stats.jit.rules import Array, Record, inlined_rule, rule
from wargame_stats.players.search.changes import mark, set_within_two, toggle_reach
from wargame_stats.players.search.model import Model, Where

_REACHED, _FREE, _HELD = range(3)


@inlined_rule
def _window(bits: Array, first: int) -> int:
    word = np.uint64(first >> 6)
    return funnel(bits[word + np.uint64(1)], bits[word], first)


@inlined_rule
def arrivals(bits: Array, word: int, row: int) -> tuple[int, int, int, int, int, int]:
    """The cells of one word that are a step from some, in each direction."""
    at = 64 * word
    return (
        _window(bits, at - 1),
        _window(bits, at - row),
        _window(bits, at - row + 1),
        _window(bits, at + 1),
        _window(bits, at + row),
        _window(bits, at + row - 1),
    )


@inlined_rule
def entered_by(by: tuple[int, int, int, int, int, int], edges: Array) -> int:
    """Those of some `arrivals` that come over some edges."""
    near = by[0] & edges[0] | by[1] & edges[1] | by[2] & edges[2]
    return int(near | by[3] & edges[3] | by[4] & edges[4] | by[5] & edges[5])


@rule
def _spread(
    model: Model, unit: Record, front: Array, low: int, high: int, spent: int, budget: int, in_zone: bool, always: bool
) -> None:
    """Offer each step from a front, which lies within some words, to the tick at which it ends.

    With `always`, a step past the budget ends on that.
    """
    terms, costs, edges = model.facts.terms, model.facts.costs[unit.way], model.facts.edges[unit.way]
    zoned, occupied, pending = model.zoned[1 - unit.side], model.occupied[1 - unit.side], model.pending
    row, toll, into_zones, span = terms.row, terms.enter, terms.direct or not in_zone, (terms.row + 63) // 64
    for word in range(max(low - span, unit.low), min(high + span, unit.high)):
        at, kind = np.uint64(word), np.uint64(0)
        by, zone, is_open = arrivals(front, word, row), zoned[at], ~occupied[at]
        while costs[kind] and (always or spent + costs[kind] <= budget):
            entered, tick = entered_by(by, edges[at, kind]) & is_open, spent + costs[kind]
            pending[np.uint64(min(tick, budget)), at] |= entered & ~zone
            if into_zones and (always or tick + toll <= budget):
                pending[np.uint64(min(tick + toll, budget)), at] |= entered & zone
            kind += np.uint64(1)


@rule
def _seed(model: Model, unit: Record, budget: int, bonus: int) -> None:
    """Set the words that its move could span, and its starting cells."""
    facts, low, high, on_map = model.facts, unit.cell, unit.cell, unit.where == Where.ON_MAP.value
    gates = facts.gates[
        0 if on_map else facts.gate_spans[unit.entry] : 0 if on_map else facts.gate_spans[unit.entry + 1]
    ]
    for gate in gates:
        low, high = min(low, gate[0]), max(high, gate[0])
    span = (max(budget // max(facts.costs[unit.way, 0], 1), 1) + bonus) * facts.terms.row
    unit.low, unit.high = max(low - span >> 6, facts.terms.first_word), min(high + span >> 6, facts.terms.last_word) + 1
    for tick in range(budget + 1):
        for word in range(unit.low, unit.high):
            model.pending[np.uint64(tick), np.uint64(word)] = 0
    if on_map:
        model.pending[0, unit.cell >> 6] = 1 << (unit.cell & 63)
    for gate in gates:
        cell, cost = model.cells[gate[0]], gate[1 + unit.mobility]
        if cost and cell.side != 1 - unit.side:
            tick = min(cost + facts.terms.enter * (cell.zones[1 - unit.side] > 0), budget)
            model.pending[tick, gate[0] >> 6] |= 1 << (gate[0] & 63)


@rule
def _ride(model: Model, unit: Record, tick: int, budget: int, steps: int) -> bool:
    """Add to the cells of a tick those that free steps along the bonus route lead to. False if none is on it."""
    terms, route, cells = model.facts.terms, model.facts.edges[-1], model.pending[tick]
    zoned, occupied = model.zoned[1 - unit.side], model.occupied[1 - unit.side]
    front, entered, span = model.fronts[_FREE], model.fronts[_HELD], (terms.row + 63) // 64
    for word in range(unit.low, unit.high):
        is_held = zoned[word] * (tick > 0 or terms.lock) | model.facts.halts[word] * (tick > 0)
        entered[word] = cells[word] & ~is_held
    first, last, has_ridden = unit.low + 0, unit.high + 0, False
    for _ in range(steps):
        low, high = unit.high + 0, 0
        for word in range(first, last):
            front[word] = entered[word]
            low, high = (min(low, word), word + 1) if entered[word] else (low, high)
        first, last = max(low - span, unit.low), min(high + span, unit.high)
        for word in range(first, last):
            fresh = entered_by(arrivals(front, word, terms.row), route[word, 0]) & ~occupied[word] & ~cells[word]
            entered[word], has_ridden = fresh & ~zoned[word], has_ridden or fresh != 0
            cells[word] |= entered[word]
            model.pending[budget, word] |= fresh & zoned[word]
    return has_ridden


@rule
def _flood(model: Model, unit: Record) -> None:
    """Leave a unit's reach in the first of `Model.fronts`. It takes any bonus where it first meets that route."""
    terms, pending, zoned = model.facts.terms, model.pending, model.zoned[1 - unit.side]
    reached, free, held = model.fronts[_REACHED], model.fronts[_FREE], model.fronts[_HELD]
    one_hex = unit.one_hex and unit.pace > 0 and unit.where == Where.ON_MAP.value
    budget, halts = max(unit.ticks[int(unit.supplied)], int(one_hex)), model.facts.halts
    bonus = terms.bonus * (terms.bonus_rows >> unit.way & 1) * (budget > 0)
    _seed(model, unit, budget, bonus)
    for tick in range(budget + 1):
        if bonus and _ride(model, unit, tick, budget, bonus):
            bonus = 0
        any_free, any_held, low, high = 0, 0, unit.high, 0
        for word in range(unit.low, unit.high):
            at = np.uint64(word)
            fresh = pending[np.uint64(tick), at] & ~reached[at]
            reached[at], fresh = reached[at] | fresh, fresh & ~(halts[at] * (tick > 0))
            free[at], held[at] = fresh & ~zoned[at], fresh & zoned[at]
            any_free, any_held = any_free | free[at], any_held | held[at]
            low, high = (min(low, word), word + 1) if fresh else (low, high)
        if any_free and tick < budget:
            _spread(model, unit, free, low, high, tick, budget, False, one_hex and tick == 0)
        if any_held and tick < budget and not terms.lock and (tick == 0 or not terms.stop):
            _spread(model, unit, held, low, high, tick + terms.leave, budget, True, one_hex and tick == 0)
    for word in range(unit.low, unit.high):
        free[np.uint64(word)] = held[np.uint64(word)] = 0


@rule
def refresh_reach(model: Model) -> None:
    """Of each of their units for which it is stale."""
    for group in range(len(model.stale)):
        while model.stale[group]:
            u = 64 * group + lowest_bit(model.stale[group])
            model.stale[group] &= model.stale[group] - 1
            _flood(model, model.units[u])
            _adopt_reach(model, u)


@rule
def _adopt_reach(model: Model, u: int) -> None:
    unit, reached, room, has_changed = model.units[u], model.fronts[_REACHED], 0, False
    for word in range(unit.low, unit.high):
        changed, room = reached[word] ^ model.reach[u, word], room + count_bits(reached[word])
        reached[word] = 0
        if changed:
            toggle_reach(model, u, word, changed)
            has_changed = True
    if not has_changed:
        return
    ways, bits, unit.room = model.facts.nearest[unit.mobility, unit.cell], 0, room
    for i in range(len(ways)):
        in_a_move, overlap = model.facts.in_a_move[unit.mobility, ways[i].objective], 0
        for word in range(unit.low, unit.high):
            overlap |= in_a_move[np.uint64(word)] & model.reach[u, np.uint64(word)]
        bits |= (overlap != 0) << i
    set_within_two(model, unit, bits)
    mark(model, unit.cell)
