"""The next attack on a stack: ours on theirs by the units beside it, or theirs on ours by all that could come."""

from typing import NamedTuple

import numpy as np

from wargame_stats.board.grid import SIDES
from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.lanes import count_bits, lowest_bit
from wargame_stats.jit.rules import Record, inlined_rule, rule
from wargame_stats.players.search.changes import apart, standing_of
from wargame_stats.players.search.facts import MOST_SIZE
from wargame_stats.players.search.model import Model, Where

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
    traits: int
    """Of all its units."""


class Defense(NamedTuple):
    """Of a stack, without its terrain."""

    defense: float
    steps: int
    traits: int


@inlined_rule
def defense_in(cell: Record) -> Defense:
    """Of the stack that is there."""
    return Defense(cell.defense + 0.0, cell.steps + 0, cell.traits)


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
    traits = 0
    for word in range(len(model.stale)):
        units = 0
        for way in range(SIDES):
            there = reachers[np.uint64(here + facts.around[way + 1]), word] * (place.touching >> way & 1)
            units, fronts = units | there, fronts | (there != 0) << way
        while units:
            unit, units = model.units[np.uint64(64 * word + lowest_bit(units))], units & units - 1
            strength, traits = unit.strength * multipliers[unit.mobility] * (unit.barrage == 0), traits | unit.traits
            count, total, best, least = count + 1, total + strength, max(best, strength), min(least, strength)
    room = count_bits(fronts) * facts.terms.in_a_hex[1 - model.scene.side]
    if count > room:
        total = total - least if count == room + 1 else total / count * (room - 1) + best
    total *= facts.crossings[_crossing(place, fronts)].attack
    if len(facts.guns):
        total += fire_on(model, here, 1 - model.scene.side, False)
    return Force(total, float(count), fronts, traits)


@inlined_rule
def _crossing(place: Record, fronts: int) -> int:
    """That of an attack from some sides."""
    crossing = 0
    if fronts and not fronts & ~place.rivers:
        crossing = 99
        for way in range(SIDES):
            crossing = min(crossing, place.crossings[way] + 0) if fronts >> way & 1 else crossing
    return crossing


@rule
def is_in_range(model: Model, u: int, here: int, there: int) -> bool:
    """Whether a gun in one cell would have another in range and in sight, and not beside it."""
    facts, far = model.facts, model.facts.terms.sight
    own, other = facts.places[here], facts.places[there]
    if not 1 < apart(model, here, there) <= facts.pieces[u].range:
        return False
    return far == 0 or bool(facts.sight[own.hex, other.row - own.row + far, other.axial - own.axial + far])


@rule
def fire_on(model: Model, here: int, side: int, protects: bool) -> float:
    """What a side's guns could add to an attack on a cell, theirs after their move; or to its defense."""
    terms, total, count = model.facts.terms, 0.0, 0
    for u in model.facts.guns:
        gun = model.units[u]
        if gun.side == side and gun.where == Where.ON_MAP.value and count < terms.most_guns:
            is_free, hexes = model.cells[gun.cell].zones[1 - side] == 0, apart(model, gun.cell, here)
            if protects:
                fires = is_free and 0 < hexes <= model.facts.pieces[u].range
            elif side == model.scene.side:
                fires = gun.fights and (is_free or terms.fire_in_zone) and is_in_range(model, u, gun.cell, here)
            else:
                march = gun.ticks[int(gun.supplied)] / terms.usual_cost * (is_free or not terms.lock)
                fires = hexes <= model.facts.pieces[u].range + march
            strength = gun.protection if protects else gun.barrage * standing_of(gun, 0)
            total, count = total + strength * fires, count + (fires and strength > 0)
    return total


@inlined_rule
def strength_against(model: Model, unit: Record, here: int, way: int) -> float:
    """Of a unit in a cell, against the one across a side."""
    facts, place = model.facts, model.facts.places[np.uint64(here)]
    ground = facts.terrain[facts.places[np.uint64(here + facts.around[way + 1])].terrain]
    strength = unit.strength * ground.attack[unit.mobility] * (place.steps[unit.mobility] >> way & 1)
    return float(strength * unit.fights * facts.crossings[place.crossings[way]].attack)


@rule
def our_force(model: Model, here: int) -> Force:
    """All that stand beside a cell, and the guns in range."""
    ours, total, shared, fronts, traits = model.scene.side, 0.0, 0.0, 0, 0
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
        fronts, traits = fronts | (strength > 0) << way, traits | cell.traits * (strength > 0)
    fire = fire_on(model, here, ours, False) if len(model.facts.guns) else 0.0
    return Force(total + fire, shared + 0.5 * fire, fronts, traits)


@rule
def ways_out(model: Model, here: int, side: int) -> int:
    """A bit for each side across which a unit could retreat; and above those, for each that no zone could close."""
    terms, ways = model.facts.terms, 0
    for way in range(SIDES):
        cell = model.cells[np.uint64(here + model.facts.around[way + 1])]
        is_kept = (not terms.zones_block_retreat) | (terms.friends_cover & (cell.side == side))
        is_open = (cell.side != 1 - side) & (cell.size < terms.limits[side]) & (is_kept | (cell.zones[1 - side] == 0))
        ways |= (is_open | (is_open & is_kept) << SIDES) << way
    return int(ways & model.facts.places[here].touching * (1 + 2**SIDES))


@inlined_rule
def with_neighbours(sides: int) -> int:
    """Some sides of a hex, and those next to them."""
    return int((sides | sides << 1 | sides >> 1 | sides << SIDES - 1 | sides >> SIDES - 1) & _ALL_SIDES)


@rule
def _shifted(model: Model, place: Record, crossing: int, attackers: int, defenders: int, side: int) -> int:
    """The columns that effects give an attack by a side, from the `traits` of both."""
    unopposed, shifts, shift = model.facts.terms.unopposed, model.facts.shifts, 0.0
    allowed = model.scene.effects[side] & place.effects & model.facts.crossings[crossing].effects
    ours, theirs = attackers & (unopposed | defenders >> 32), defenders & (unopposed | attackers >> 32)
    for number in range(len(shifts)):
        shift += (allowed >> number & 1) * (
            (ours >> number & 1) * shifts[number, 0] + (theirs >> number & 1) * shifts[number, 1]
        )
    return int(shift + 0.5) if shift > 0 else -int(0.5 - shift)


@rule
def threat_of(model: Model, here: int, force: Force, stack: Defense, ways: int, may_close: bool) -> Threat:
    """To a stack that has some `ways_out`. With `may_close`, the force has yet to move, and may close them."""
    facts, terms, place, count = model.facts, model.facts.terms, model.facts.places[here], count_bits(ways & _ALL_SIDES)
    if force.attack <= 0 or (stack.steps == 0 and not force.fronts):
        return Threat(0.0, 0.0, 0.0, 0.0, 0.0, count, False, 0.0, 0.0)
    if stack.steps == 0:
        return Threat(1.0, 1.0, 1.0, 0.0, 0.0, count, False, 1.0, 1.0)
    crossing, steps, attack, side = (
        _crossing(place, force.fronts),
        stack.steps,
        force.attack,
        model.scene.side ^ may_close,
    )
    defense = stack.defense * (facts.terrain[place.terrain].defense * facts.crossings[crossing].defense)
    if not terms.is_plain:
        attack += model.scene.support[side, 0]
        defense += model.scene.support[1 - side, 1] + fire_on(model, here, 1 - side, True)
    top, bottom, rungs, reached = terms.measure[0], terms.measure[1], facts.rungs[place.terrain, crossing], 0
    odds = (top[0] * attack + top[1] * defense + top[2]) / (bottom[1] * defense + bottom[2] + 1e-12)
    for rung in rungs:
        reached += odds >= rung
    if reached and model.scene.effects[side]:
        reached = min(max(reached + _shifted(model, place, crossing, force.traits, stack.traits, side), 0), len(rungs))
    row = facts.prospects[place.terrain, crossing, int(count == 0), reached, min(steps, MOST_SIZE) - 1]
    closed = force.fronts | with_neighbours(force.fronts) & ~(ways >> SIDES)
    could_be_trapped = may_close and not ways & _ALL_SIDES & ~closed and 3 * force.shared >= count
    trap = 1.0 if count == 0 else LIKELY_TRAP * could_be_trapped
    hurt = 1.0 - row.share if terms.trap_kills else terms.trap_wounds * min(1.0 / steps + 0.25, 1.0 - row.share)
    stays = trap * (not terms.trap_kills and not (terms.trap_wounds and steps == 1))
    loss, cleared = (
        row.share + trap * hurt * row.driven / max(1.0 - row.dies, 1e-6),
        row.dies + row.driven * (1.0 - stays),
    )
    ratio = attack / (attack + 2.0 * defense)
    cost = row.cost * (force.fronts != 0)
    return Threat(
        ratio, row.share + 0.0, row.dies + 0.0, row.driven + 0.0, cost + 0.0, count, could_be_trapped, loss, cleared
    )
