"""Which units are in supply, in command and fed, as the model now stands. Lines are flooded 64 cells at a time."""

import numpy as np

from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.rules import Array, Record, rule
from wargame_stats.players.search.floods import arrivals, entered_by
from wargame_stats.players.search.model import Model, Where, apart, lift, put

_LINES, _FRONT, _PASSABLE, _ONWARD = range(4)
_SOURCES, _NETWORK, _NEEDLESS = range(3)
_ANY_LENGTH = 9999


@rule
def _spread(model: Model, side: int, lines: Array, edges: Array, hexes: int, may_stop: bool) -> None:
    """From the onward cells. With `may_stop`, only until all the side's units are reached."""
    terms, own, enemy = model.facts.terms, model.occupied[side], model.occupied[1 - side]
    front, onward, passable = model.fronts[_FRONT], model.fronts[_ONWARD], model.fronts[_PASSABLE]
    low, high, row = terms.first_word, terms.last_word + 1, terms.row
    for _ in range(hexes + 1):
        any_fresh = missing = 0
        for word in range(low, high):
            at = np.uint64(word)
            fresh = onward[at] & ~enemy[at] & ~lines[at]
            lines[at], front[at] = lines[at] | fresh, fresh & passable[at]
            any_fresh, missing = any_fresh | front[at], missing | own[at] & ~lines[at]
        if not any_fresh or (may_stop and not missing):
            break
        for word in range(low, high):
            onward[np.uint64(word)] = entered_by(arrivals(front, word, row), edges[np.uint64(word), 0])


@rule
def _trace(model: Model, number: int, lines: Array, with_friends: bool) -> None:
    """`with_friends`, the side's units may cancel zones."""
    facts, terms, line = model.facts, model.facts.terms, model.facts.lines[number]
    onward, passable, sources = model.fronts[_ONWARD], model.fronts[_PASSABLE], facts.sources[number]
    words = range(terms.first_word, terms.last_word + 1)
    for word in words:
        cancelled = model.occupied[line.side, word] * (with_friends and terms.friends_negate)
        passable[word] = ~(model.zoned[1 - line.side, word] * terms.zones_block_supply & ~cancelled)
        lines[word], onward[word] = 0, sources[_SOURCES, word]
    for u in range(0 if terms.is_plain else len(model.units)):
        if facts.pieces[u].source_of >> number & 1 and model.units[u].where == Where.ON_MAP.value:
            here = model.units[u].cell
            onward[here >> 6] |= 1 << (here & 63)
            passable[here >> 6] |= 1 << (here & 63)
    if line.routes != NONE:
        _spread(model, line.side, lines, facts.edges[line.routes], _ANY_LENGTH + 0, False)
        for word in words:
            passable[word] &= ~(sources[_NETWORK, word] * line.keeps & ~lines[word])
            onward[word], lines[word] = lines[word], 0
    _spread(model, line.side, lines, facts.edges[line.edges], line.length, with_friends)
    for word in words:
        model.fronts[_FRONT, word], passable[word], lines[word] = 0, 0, lines[word] | sources[_NEEDLESS, word]


@rule
def _any_beyond(model: Model, number: int, lines: Array) -> bool:
    """Whether a unit that traces a line stands outside some cells."""
    own, beyond = model.occupied[model.facts.lines[number].side], 0
    for word in range(len(own)):
        beyond |= own[word] & ~lines[word]
    if beyond == 0 or model.facts.terms.is_plain:
        return beyond != 0
    for u in range(len(model.units)):
        unit = model.units[u]
        if model.facts.pieces[u].line == number and unit.where == Where.ON_MAP.value and not _is_among(unit, lines):
            return True
    return False


@rule
def _is_among(unit: Record, cells: Array) -> bool:
    return bool(cells[unit.cell >> 6] >> (unit.cell & 63) & 1)


@rule
def _judge_line(model: Model, number: int) -> None:
    scene, lines, is_ours = model.scene, model.fronts[_LINES], model.facts.lines[number].side == model.scene.side
    if is_ours and scene.safe_stale >> number & 1:
        _trace(model, number, model.safe[number], False)
    is_cut = not is_ours or _any_beyond(model, number, model.safe[number])
    if is_cut:
        _trace(model, number, lines, True)
        is_cut = _any_beyond(model, number, lines)
    for u in range(len(model.units) if is_cut or scene.unsupplied else 0):
        unit = model.units[u]
        if model.facts.pieces[u].line == number and unit.where == Where.ON_MAP.value:
            supplied = not is_cut or _is_among(unit, lines)
            if supplied != unit.supplied:
                lift(model, u)
                unit.supplied = supplied
                put(model, u, Where.ON_MAP.value, unit.cell)
    for word in range(len(lines)):
        lines[word] = 0


@rule
def refresh_supply(model: Model) -> None:
    """Of each line that may have changed."""
    scene = model.scene
    for number in range(len(model.facts.lines)):
        if scene.supply_stale[model.facts.lines[number].side]:
            _judge_line(model, number)
    scene.supply_stale[0], scene.supply_stale[1], scene.safe_stale = False, False, 0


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
            standing, safe_stale = _standing(model, u), model.scene.safe_stale
            lift(model, u)
            unit.led, unit.fed = standing
            put(model, u, Where.ON_MAP.value, unit.cell)
            model.scene.supply_stale[0], model.scene.supply_stale[1], model.scene.safe_stale = False, False, safe_stale
    model.scene.command_stale = False
