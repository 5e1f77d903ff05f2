"""Which units are in supply, in command and fed, as the model now stands.

A line of supply is flooded 64 cells at a time. Each step of the flood is kept, so that a change is followed only as far
as it makes a difference.
"""

import numpy as np

from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.lanes import lowest_bit
from wargame_stats.jit.rules import Array, inlined_rule, overwrite_all, rule
from wargame_stats.players.search.changes import apart, lift, put
from wargame_stats.players.search.floods import arrivals, entered_by
from wargame_stats.players.search.model import FloodRow, Model, Where

_SEEDS, _PASSABLE, _OPEN, _REACHED, _STEPS = (row.value for row in FloodRow)
_BY_ROUTE, _OVERLAND = range(2)
_SOURCES, _NETWORK, _NEEDLESS = range(3)
_DEPOTS = 3
"""The row of `Model.fronts` for the cells of units that are sources."""


@inlined_rule
def _one_further(flood: Array, edges: Array, steps: int, word: int, row: int) -> int:
    """The cells of one word that the flood enters from where it had come in so many steps."""
    at = np.uint64(word)
    entered = entered_by(arrivals(flood[np.uint64(_STEPS + steps)], word, row), edges[at, 0])
    return int((flood[_SEEDS, at] | entered) & flood[_OPEN, at])


@rule
def _follow_change(model: Model, number: int, stage: int, first: int, last: int) -> None:
    """Flood again around some words whose seeds or obstacles have changed."""
    terms, line, flood = model.facts.terms, model.facts.lines[number], model.floods[number, stage]
    edges = model.facts.edges[line.routes if stage == _BY_ROUTE else line.edges]
    longest, depth, row = len(flood) - _STEPS - 1, model.depths[number, stage], terms.row
    low, high, span = first, last, (row + 63) // 64
    for steps in range(1, 1 + (longest if stage == _BY_ROUTE else min(line.length, longest))):
        before, layer = flood[np.uint64(_STEPS + steps - 1)], flood[np.uint64(_STEPS + steps)]
        if steps > depth:
            overwrite_all(layer, before)
            depth = steps
        growth, next_low, next_high = 0, first, last
        for word in range(low, high):
            at = np.uint64(word)
            now = _one_further(flood, edges, steps - 1, word, row) & flood[_PASSABLE, at]
            if now != layer[at] or steps == depth:
                next_low, next_high = min(next_low, word - span), max(next_high, word + span + 1)
            layer[at], growth = now, growth | now ^ before[at]
        low, high = max(next_low, terms.first_word), min(next_high, terms.last_word + 1)
        if steps == depth and not growth:
            break
    model.depths[number, stage] = depth
    for word in range(low, high):
        flood[_REACHED, np.uint64(word)] = _one_further(flood, edges, depth, word, row)


@inlined_rule
def _seeds_and_passable(model: Model, number: int, stage: int, at: np.uint64) -> tuple[int, int]:
    """Of one word. Where a line has routes, the flood overland begins from all that those reach."""
    terms, line, sources = model.facts.terms, model.facts.lines[number], model.facts.sources[number]
    depots, cancelled = model.fronts[_DEPOTS, at], model.occupied[line.side, at] * terms.friends_negate
    passable = ~(model.zoned[1 - line.side, at] * terms.zones_block_supply & ~cancelled) | depots
    if stage == _BY_ROUTE or line.routes == NONE:
        return sources[_SOURCES, at] | depots, passable
    reached = model.floods[number, _BY_ROUTE, _REACHED, at]
    return reached, passable & ~(sources[_NETWORK, at] * line.keeps & ~reached)


@rule
def _update_flood(model: Model, number: int, stage: int) -> None:
    """Follow each run of words that has changed."""
    terms, flood, first = model.facts.terms, model.floods[number, stage], NONE + 0
    enemy = model.occupied[1 - model.facts.lines[number].side]
    for word in range(terms.first_word, terms.last_word + 2):
        at = np.uint64(word)
        seeds, passable = _seeds_and_passable(model, number, stage, at)
        changes = seeds ^ flood[_SEEDS, at] | passable ^ flood[_PASSABLE, at] | ~enemy[at] ^ flood[_OPEN, at]
        if changes and word <= terms.last_word:
            flood[_SEEDS, at], flood[_PASSABLE, at], flood[_OPEN, at] = seeds, passable, ~enemy[at]
            first = word if first == NONE else first
        elif first != NONE:
            _follow_change(model, number, stage, first, word)
            first = NONE + 0


@rule
def _trace(model: Model, number: int) -> None:
    depots, is_plain = model.fronts[_DEPOTS], model.facts.terms.is_plain
    for u in range(0 if is_plain else len(model.units)):
        if model.facts.pieces[u].source_of >> number & 1 and model.units[u].where == Where.ON_MAP.value:
            depots[model.units[u].cell >> 6] |= 1 << (model.units[u].cell & 63)
    for stage in range(_OVERLAND if model.facts.lines[number].routes == NONE else _BY_ROUTE, _OVERLAND + 1):
        _update_flood(model, number, stage)
    for word in range(0 if is_plain else len(depots)):
        depots[word] = 0


@inlined_rule
def _supplied_cells(model: Model, number: int, word: int) -> int:
    at = np.uint64(word)
    return int(model.floods[number, _OVERLAND, _REACHED, at] | model.facts.sources[number, _NEEDLESS, at])


@inlined_rule
def _has_changed(model: Model, number: int, u: int) -> bool:
    """Whether a unit on the map traces a line, and is no longer as that had it."""
    unit = model.units[u]
    supplied = _supplied_cells(model, number, unit.cell >> 6) >> (unit.cell & 63) & 1 == 1
    return bool(model.facts.pieces[u].line == number and supplied != unit.supplied)


@rule
def _any_has_changed(model: Model, number: int) -> bool:
    """It looks only at the stacks that are cut off, or were."""
    side = model.facts.lines[number].side
    for word in range(model.facts.terms.first_word, model.facts.terms.last_word + 1):
        at = np.uint64(word)
        doubtful = model.occupied[side, at] & ~_supplied_cells(model, number, word) | model.cut_off[side, at]
        while doubtful:
            u, doubtful = model.cells[64 * word + lowest_bit(doubtful)].first + 0, doubtful & doubtful - 1
            while u != NONE:
                if _has_changed(model, number, u):
                    return True
                u = model.units[u].next
    return False


@rule
def _judge_line(model: Model, number: int) -> None:
    _trace(model, number)
    for u in range(len(model.units) * _any_has_changed(model, number)):
        unit = model.units[u]
        if unit.where == Where.ON_MAP.value and _has_changed(model, number, u):
            lift(model, u)
            unit.supplied = not unit.supplied
            put(model, u, Where.ON_MAP.value, unit.cell)


@rule
def refresh_supply(model: Model) -> None:
    """Of every line, if a unit has come or gone."""
    for number in range(len(model.facts.lines) * model.scene.supply_stale):
        _judge_line(model, number)
    model.scene.supply_stale = False


@rule
def _standing(model: Model, u: int) -> tuple[bool, bool]:
    """Whether a unit is in command, and could be fed. Their stores could move before they are needed."""
    facts, unit, piece = model.facts, model.units[u], model.facts.pieces[u]
    led, fed = not piece.needs_command, piece.if_unfed == 1.0
    for other in facts.leaders:
        leader, own = model.units[other], facts.pieces[other]
        if leader.side == unit.side and leader.where == Where.ON_MAP.value:
            hexes, march = apart(model, leader.cell, unit.cell), leader.pace / facts.terms.usual_cost
            led |= hexes <= own.command and own.formation in (0, piece.formation)
            fed |= own.feeds >= 0 and hexes <= own.feeds + march * (unit.side != model.scene.side)
    return led, fed


@rule
def refresh_command(model: Model) -> None:
    """And which units could be fed."""
    for u in range(len(model.units) if len(model.facts.leaders) and model.scene.command_stale else 0):
        unit = model.units[u]
        if unit.where == Where.ON_MAP.value and _standing(model, u) != (unit.led, unit.fed):
            standing = _standing(model, u)
            lift(model, u)
            unit.led, unit.fed = standing
            put(model, u, Where.ON_MAP.value, unit.cell)
            model.scene.supply_stale = False
    model.scene.command_stale = False
