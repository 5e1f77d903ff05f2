"""A quick guess at how good each end of a move is, so that only the most promising are judged in full."""

from wargame_stats.board.grid import SIDES
from wargame_stats.jit.lanes import dot, load
from wargame_stats.jit.rules import Array, Record, rule
from wargame_stats.players.search.features import describe_danger, describe_unit, squashed, stake_in
from wargame_stats.players.search.model import Model
from wargame_stats.players.search.network import PROMISE, PROPOSAL_FEATURES, PROPOSER, tower
from wargame_stats.players.search.threats import (
    Defense,
    Force,
    defense_in,
    our_force,
    strength_against,
    their_force,
    threat_of,
    ways_out,
    with_neighbours,
)


@rule
def describe_proposal(model: Model, u: int, here: int, taken: float, stays: bool, exits: bool, row: Array) -> None:
    """Of a unit that has been lifted, as if it ended in a cell, by a path that takes objectives of some stake."""
    unit, cell, force = model.units[u], model.cells[here], their_force(model, here)
    defense, steps = cell.defense + unit.defense, (1 if model.facts.terms.in_units else unit.steps) * (unit.defense > 0)
    stack = Defense(defense, cell.steps + steps, cell.traits | unit.traits)
    threat = threat_of(model, here, force, stack, ways_out(model, here, unit.side), True)
    describe_unit(model, u, here, row)
    describe_danger(model, unit, here, defense, cell.size + unit.size, force, threat, row)
    row[48], row[49], row[50], row[51] = taken, stays, exits, cell.count > 0
    for i in range(52, PROPOSAL_FEATURES):
        row[i] = 0.0
    for way in range(SIDES if cell.beside[0] + cell.beside[1] or model.facts.places[here].by_objective else 0):
        there = here + model.facts.around[way + 1]
        other = model.cells[there]
        if other.side == 1 - unit.side:
            _describe_attack(model, unit, here, way, row)
        else:
            row[52] += other.loss
            row[53] += stake_in(model, there) * (other.cleared if other.count else 1.0)


@rule
def _describe_attack(model: Model, unit: Record, here: int, way: int, row: Array) -> None:
    """The best that the unit would add to an attack on a neighbour."""
    there, back = here + model.facts.around[way + 1], (way + 3) % SIDES
    cell, others, ways = model.cells[there], our_force(model, there), ways_out(model, there, 1 - unit.side)
    joined = Force(
        others.attack + strength_against(model, unit, here, way),
        0.0,
        others.fronts | 1 << back,
        others.traits | unit.traits,
    )
    closed = 1 << back | with_neighbours(1 << back) * unit.zone & ~(ways >> SIDES)
    before = threat_of(model, there, others, defense_in(cell), ways, False)
    after = threat_of(model, there, joined, defense_in(cell), ways & ~closed, False)
    if 2.0 * after.odds + after.loss > row[54] + row[55]:
        row[54], row[55], row[56], row[57] = 2.0 * after.odds, after.loss, after.loss - before.loss, after.cost
        row[58] = (after.cleared - before.cleared) * (0.3 + stake_in(model, there))
        row[59] = squashed(float(before.ways_out - after.ways_out))


@rule
def promise_of(model: Model, row: Array) -> float:
    """Of a proposal, on a scale of its own."""
    top = tower(model.weights, PROPOSER, row, PROPOSAL_FEATURES, model.hidden, 0, not model.facts.terms.is_plain)
    return dot(top, load(model.weights, PROMISE))
