"""The next attack on a stack: ours on theirs by the units beside it, or theirs on ours by all that could come."""

from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import SIDES
from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.lanes import count_bits, lowest_bit
from wargame_stats.jit.rules import Record, inlined_rule, rule
from wargame_stats.players.search.facts import MOST_SIZE
from wargame_stats.players.search.model import Model

_ALL_SIDES = 2**SIDES - 1
LIKELY_TRAP = 0.6
"""How much it counts that they could close every way out, beside its being closed now."""


class Force(NamedTuple):
    """What could attack a cell."""

    attack: float
    shared: float
    """Of ours, with each unit shared among the stacks beside it. Of theirs, the number of units."""
    fronts: int
    """A bit for each side."""


class Threat(NamedTuple):
    """What a force would do to a stack."""

    odds: float
    share: float
    dies: float
    driven: float
    cost: float
    ways_out: int
    could_be_trapped: bool
    loss: float
    """The share that would be lost, with any that cannot retreat."""
    cleared: float


@rule
def their_force(model: Model, here: int) -> Force:
    """The strongest that could reach the cells beside one, as far as those have room."""
    facts, reachers, place = model.facts, model.reachers, model.facts.places[np.uint64(here)]
    multipliers, fronts, count, total, best, least = facts.terrain[place.terrain].attack, 0, 0, 0.0, 0.0, 1e30
    for word in range(len(model.stale)):
        units = 0
        for way in range(SIDES):
            there = reachers[np.uint64(here + facts.around[way + 1]), word] * (place.touching >> way & 1)
            units, fronts = units | there, fronts | (there != 0) << way
        while units:
            unit, units = model.units[np.uint64(64 * word + lowest_bit(units))], units & units - 1
            strength = unit.strength * multipliers[unit.mobility]
            count, total, best, least = count + 1, total + strength, max(best, strength), min(least, strength)
    room = count_bits(fronts) * facts.terms.in_a_hex[1 - model.scene.side]
    if count > room:
        total = total - least if count == room + 1 else total / count * (room - 1) + best
    if fronts and not fronts & ~place.rivers:
        total *= facts.terms.river_attack
    return Force(total, float(count), fronts)


@inlined_rule
def strength_against(model: Model, unit: Record, here: int, way: int) -> float:
    """Of a unit in a cell, against the one across a side."""
    facts, place = model.facts, model.facts.places[np.uint64(here)]
    ground = facts.terrain[facts.places[np.uint64(here + facts.around[way + 1])].terrain]
    strength = unit.strength * ground.attack[unit.mobility] * (place.steps[unit.mobility] >> way & 1)
    return float(strength * (facts.terms.river_attack if place.rivers >> way & 1 else 1.0))


@rule
def our_force(model: Model, here: int) -> Force:
    """All that stand beside a cell."""
    ours, total, shared, fronts = model.scene.side, 0.0, 0.0, 0
    for way in range(SIDES if model.cells[here].beside[ours] else 0):
        there = here + model.facts.around[way + 1]
        cell, strength = model.cells[np.uint64(there)], 0.0
        u = cell.first + 0 if cell.side == ours else NONE
        while u != NONE:
            strength, u = (
                strength + strength_against(model, model.units[u], there, (way + 3) % SIDES),
                model.units[u].next,
            )
        total, shared = total + strength, shared + strength / max(cell.beside[1 - ours], 1)
        fronts |= (strength > 0) << way
    return Force(total, shared, fronts)


@rule
def ways_out(model: Model, here: int, side: int) -> int:
    """A bit for each side across which a unit could retreat; and above those, for each that no zone could close."""
    terms, ways = model.facts.terms, 0
    for way in range(SIDES):
        cell = model.cells[np.uint64(here + model.facts.around[way + 1])]
        is_kept = (not terms.zones_block_retreat) | (terms.friends_negate & (cell.side == side))
        is_open = (cell.side != 1 - side) & (cell.size < terms.limits[side]) & (is_kept | (cell.zones[1 - side] == 0))
        ways |= (is_open | (is_open & is_kept) << SIDES) << way
    return int(ways & model.facts.places[here].touching * (1 + 2**SIDES))


@inlined_rule
def with_neighbours(sides: int) -> int:
    """Some sides of a hex, and those next to them."""
    return int((sides | sides << 1 | sides >> 1 | sides << SIDES - 1 | sides >> SIDES - 1) & _ALL_SIDES)


@rule
def threat_of(model: Model, here: int, force: Force, defense: float, steps: int, ways: int, may_close: bool) -> Threat:
    """To a stack that has some `ways_out`. With `may_close`, the force has yet to move, and may close them."""
    facts, terms, place, count = model.facts, model.facts.terms, model.facts.places[here], count_bits(ways & _ALL_SIDES)
    if force.attack <= 0:
        return Threat(0.0, 0.0, 0.0, 0.0, 0.0, count, False, 0.0, 0.0)
    across, rungs, reached = not force.fronts & ~place.rivers, facts.rungs[place.terrain], 0
    defense *= facts.terrain[place.terrain].defense * (terms.river_defense if across else 1.0)
    top, bottom = terms.measure[0], terms.measure[1]
    odds = (top[0] * force.attack + top[1] * defense + top[2]) / (bottom[1] * defense + bottom[2] + 1e-12)
    for rung in rungs:
        reached += odds >= rung
    row = facts.prospects[place.terrain, int(across), int(count == 0), reached, min(steps, MOST_SIZE) - 1]
    closed = force.fronts | with_neighbours(force.fronts) & ~(ways >> SIDES)
    could_be_trapped = may_close and not ways & _ALL_SIDES & ~closed and 3 * force.shared >= count
    trap = 1.0 if count == 0 else LIKELY_TRAP * could_be_trapped
    hurt = 1.0 - row.share if terms.trap_kills else terms.trap_wounds * min(1.0 / steps + 0.25, 1.0 - row.share)
    stays = trap * (not terms.trap_kills and not (terms.trap_wounds and steps == 1))
    loss, cleared = (
        row.share + trap * hurt * row.driven / max(1.0 - row.dies, 1e-6),
        row.dies + row.driven * (1.0 - stays),
    )
    ratio = force.attack / (force.attack + 2.0 * defense)
    return Threat(
        ratio, row.share + 0.0, row.dies + 0.0, row.driven + 0.0, row.cost + 0.0, count, could_be_trapped, loss, cleared
    )
