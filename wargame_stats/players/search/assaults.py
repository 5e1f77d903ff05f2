"""Several units at once try an assault on a stack, with any leader or store that they need."""

import math

from wargame_stats.board.grid import SIDES
from wargame_stats.chance.streams import pick, uniform
from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.rules import rule
from wargame_stats.players.search.changes import apart
from wargame_stats.players.search.judging import judge
from wargame_stats.players.search.model import Moment, Where
from wargame_stats.players.search.plan import INERTIA, choose, has_room, is_off, put_in_sequence
from wargame_stats.players.search.searcher import Searcher
from wargame_stats.players.search.supply import refresh_command
from wargame_stats.players.search.threats import strength_against

MOST_ASSAULTING = 5
ESCORT = 1e7
"""The promise that a follower's end gains by having a friend that fights in it."""


@rule
def _is_beside(searcher: Searcher, u: int, target: int) -> bool:
    unit, beside = searcher.model.units[u], False
    for way in range(SIDES):
        beside |= unit.cell == target + searcher.model.facts.around[way + 1]
    return bool(beside and unit.where == Where.ON_MAP.value)


@rule
def _next_to_assault(searcher: Searcher, target: int) -> int:
    """An end beside a stack, for a unit that is not there yet: a strong one, that gives up little, on a new side."""
    model, ends, best, chosen = searcher.model, searcher.ends, -math.inf, NONE
    for way in range(SIDES):
        there = target + model.facts.around[way + 1]
        at, cell = searcher.first_end[there], model.cells[there]
        while at != NONE:
            u = ends[at].unit + 0
            strength, was = strength_against(model, model.units[u], there, (way + 3) % SIDES), searcher.movers[u].chosen
            if strength > 0 and was != NONE and has_room(searcher, at) and not _is_beside(searcher, u, target):
                liking = strength / model.facts.terms.strength + 0.25 * (ends[at].promise - ends[was].promise)
                liking += 0.5 * (cell.count == 0 and cell.zones[model.scene.side] == 0) + uniform(searcher.rng)
                if liking > best:
                    best, chosen = liking, at
            at = ends[at].other + 0
    return chosen


@rule
def _next_to_follow(searcher: Searcher, u: int) -> int:
    """For a unit that is unfed or out of command: the best end from which a store or a leader would serve it."""
    model, ends, best, chosen = searcher.model, searcher.ends, -math.inf, NONE
    refresh_command(model)
    unit, formation = model.units[u], model.facts.pieces[u].formation
    for other in model.facts.leaders[: len(model.facts.leaders) * (not (unit.fed and unit.led))]:
        mover, piece = searcher.movers[other], model.facts.pieces[other]
        hexes = piece.feeds if not unit.fed else piece.command if piece.formation in (0, formation) else NONE
        for at in range(mover.first, mover.last * (mover.is_planned and other != u and hexes != NONE)):
            if not is_off(ends[at]) and apart(model, ends[at].cell + 0, unit.cell) <= hexes and has_room(searcher, at):
                liking = ends[at].promise + ESCORT * (model.cells[ends[at].cell].defense > 0)
                best, chosen = (liking, at) if liking > best else (best, chosen)
    return chosen


@rule
def _send(searcher: Searcher, at: int, count: int) -> int:
    """Give an end to its unit, as one more of so many that can be sent back."""
    u = searcher.ends[at].unit + 0
    searcher.picks[0, count], searcher.picks[1, count] = u, searcher.movers[u].chosen
    choose(searcher, u, at)
    return count + 1


@rule
def _try_assault(searcher: Searcher, target: int) -> bool:
    """Send units at a stack one after another, and keep as many as did best."""
    notes, units, were, count, kept = searcher.notes, searcher.picks[0], searcher.picks[1], 0, 0
    for _ in range(MOST_ASSAULTING):
        at = _next_to_assault(searcher, target)
        if at == NONE:
            break
        count = _send(searcher, at, count)
        at = _next_to_follow(searcher, searcher.ends[at].unit + 0) if len(searcher.model.facts.leaders) else NONE
        count = count if at == NONE else _send(searcher, at, count)
        if count > 1:
            value = judge(searcher.model)
            if value > notes.value + INERTIA and put_in_sequence(searcher) == notes.movers:
                notes.value, kept = value, count
            if searcher.model.cells[target].cleared > 0.95:
                break
    for i in range(count - 1, kept - 1, -1):
        choose(searcher, units[i], were[i])
    return kept > 0


@rule
def try_assaults(searcher: Searcher) -> bool:
    """On each of their stacks. True if the plan has changed."""
    model, has_changed = searcher.model, False
    start = pick(searcher.rng, len(model.units))
    for i in range(len(model.units) if model.scene.moment != Moment.SET_UP.value else 0):
        unit = model.units[(start + i) % len(model.units)]
        if unit.side != model.scene.side and unit.where == Where.ON_MAP.value and unit.next == NONE:
            for _ in range(int(searcher.effort.assaults + uniform(searcher.rng))):
                has_changed |= _try_assault(searcher, unit.cell)
    return has_changed
