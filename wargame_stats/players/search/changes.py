"""Changes to the model. Each marks only what it touches, and `judging` brings that up to date when it is next asked."""

import numpy as np

from wargame_stats.board.grid import SIDES, hexes_apart
from wargame_stats.engine.decisions import NONE
from wargame_stats.jit.lanes import load, lowest_bit, plus, store, times
from wargame_stats.jit.rules import Array, Record, inlined_rule, rule
from wargame_stats.players.search.facts import AROUND
from wargame_stats.players.search.horizon import reserve_of
from wargame_stats.players.search.model import GRAIN, FloodRow, Model, Where
from wargame_stats.players.search.network import POOLS


@rule
def clear(model: Model) -> None:
    """Take everything off."""
    scene = model.scene
    for u in range(len(model.units)):
        if model.units[u].where != Where.NOWHERE.value and model.units[u].side != scene.side:
            withdraw_reach(model, u)
        model.units[u].where, model.units[u].version = Where.NOWHERE.value, NONE
    for cell in model.cells:
        cell.near[0] = cell.near[1] = cell.zones[0] = cell.zones[1] = cell.beside[0] = cell.beside[1] = 0
        cell.side, cell.first, cell.count, cell.size, cell.steps, cell.is_marked = NONE, NONE, 0, 0, 0, 0
        cell.defense, cell.loss, cell.cleared, cell.traits = 0.0, 0.0, 0.0, 0
    for side in range(2):
        for word in range(model.occupied.shape[1]):
            model.occupied[side, word] = model.zoned[side, word] = model.cut_off[side, word] = 0
        for objective in model.objectives:
            objective.near[side] = objective.nearness[side] = objective.soon[side] = objective.in_time[side] = 0.0
            objective.arrivals[side], objective.control, objective.is_marked = 0, NONE, 0
            objective.within_two = objective.later = 0.0
        scene.attack[side] = scene.defense[side] = scene.steps[side] = scene.count[side] = scene.bounty[side] = 0.0
        scene.to_come[side] = scene.exit_points[side] = scene.held[side] = scene.standing[side] = 0.0
        scene.holds[side], scene.reserve[side] = 0, 0.0
    for row in range(len(model.embeddings)):
        store(model.embeddings, row, times(load(model.weights, 0), 0.0))
    for row in range(POOLS):
        store(model.pools, row, times(load(model.weights, 0), 0.0))
    scene.marked_cells, scene.marked_objectives, scene.supply_stale, scene.urged = 0, 0, True, 0.0
    scene.urge = 0.0
    _clear_floods(model)


@rule
def _clear_floods(model: Model) -> None:
    for number in range(len(model.floods)):
        for stage in range(2):
            model.depths[number, stage] = 0
            for row in range(FloodRow.STEPS.value):
                for word in range(model.floods.shape[3]):
                    model.floods[number, stage, row, word] = 0


@inlined_rule
def mark(model: Model, here: int) -> None:
    """The units or the objective in a cell must be described again."""
    cell = model.cells[np.uint64(here)]
    if not cell.is_marked and (cell.count or model.facts.places[np.uint64(here)].objective != NONE):
        cell.is_marked, model.marked_cells[model.scene.marked_cells] = True, here
        model.scene.marked_cells += 1


@inlined_rule
def mark_objective(model: Model, number: int) -> None:
    """It must be described again."""
    if not model.objectives[number].is_marked:
        model.objectives[number].is_marked, model.marked_objectives[model.scene.marked_objectives] = True, number
        model.scene.marked_objectives += 1


@inlined_rule
def turns_to(unit: Record, distance: float) -> float:
    """The moves that a unit needs to go so far."""
    return float(unit.wait + distance / max(unit.pace, 1e-3))


@rule
def _count_toward_objectives(model: Model, unit: Record, sign: int) -> None:
    side, strength = unit.side, sign * (unit.attack + unit.defense) / (2.0 * model.facts.terms.strength)
    for way in model.facts.nearest[unit.mobility, unit.cell]:
        objective, turns = model.objectives[way.objective], turns_to(unit, way.distance)
        nearness, in_time = 1.0 / ((1.0 + turns) * (1.0 + turns)), turns <= model.scene.ahead[side]
        objective.near[side] += strength * nearness
        objective.nearness[side] += sign * nearness
        objective.soon[side] += strength * (turns <= 1.0)
        objective.in_time[side] += strength * in_time
        objective.arrivals[side] += sign * in_time
        objective.later += strength * (unit.wait == 0 and 0 < unit.later >= way.distance)
        mark_objective(model, way.objective + 0)


@rule
def _count_in_totals(model: Model, unit: Record, sign: int) -> None:
    scene, side = model.scene, unit.side
    scene.bounty[side] += sign * unit.bounty
    scene.exit_points[side] += sign * unit.exit_worth
    if unit.where == Where.WAITING.value:
        scene.to_come[side] += sign * (unit.attack + unit.defense) / (2.0 + 0.5 * unit.wait)
        return
    scene.attack[side] += sign * unit.attack
    scene.defense[side] += sign * unit.defense
    scene.steps[side] += sign * unit.steps
    scene.count[side] += sign
    scene.reserve[side] += sign * reserve_of(model, unit)


@inlined_rule
def _set_bit(words: Array, side: int, here: int, on: bool) -> None:
    word, bit = np.uint64(here >> 6), 1 << (here & 63)
    words[side, word] = words[side, word] & ~bit | bit * on


@rule
def _cast_around(model: Model, unit: Record, piece: Record, sign: int, is_stack: bool) -> None:
    """Its strength, its zone, and its stack if that comes or goes with it."""
    terms, around, cells, side, here = model.facts.terms, model.facts.around, model.cells, unit.side, unit.cell
    strength = sign * int(GRAIN * min((unit.attack + unit.defense) / (2.0 * terms.strength), 100.0))
    for i in range(AROUND):
        cells[np.uint64(here + around[i])].near[side] += strength
        mark(model, here + around[i])
    touching = model.facts.places[here].zoning * unit.zone
    for way in range(SIDES):
        there = here + around[way + 1]
        cell = cells[np.uint64(there)]
        cell.beside[side] += sign * is_stack
        cell.zones[side] += sign * (touching >> way & 1)
        _set_bit(model.zoned, side, there, cell.zones[side] > 0)
    _set_bit(model.occupied, side, here, cells[here].count > 0)
    _set_bit(model.cut_off, side, here, cells[here].unsupplied > 0)
    model.scene.supply_stale = model.scene.command_stale = True
    for other in model.units[: len(model.units) * (piece.range > 0)]:
        if other.where == Where.ON_MAP.value and (
            side != model.scene.side or apart(model, here, other.cell) <= piece.range
        ):
            mark(model, other.cell)


@inlined_rule
def apart(model: Model, here: int, there: int) -> int:
    """Two cells, in hexes."""
    return int(hexes_apart(model.facts.places[here], model.facts.places[there]))


@rule
def _disturb_reach(model: Model, here: int, is_lifted: bool) -> None:
    """Of those of theirs whose ways pass one of our units. To lift one may also open a way that stopped short of it."""
    terms, around, reachers = model.facts.terms, model.facts.around, model.reachers
    for word in range(len(model.stale) if is_lifted and model.facts.places[here].is_gate else 0):
        entering = model.entering[word]
        while entering:
            bit, entering = lowest_bit(entering), entering & entering - 1
            unit = model.units[64 * word + bit]
            model.stale[word] |= (unit.low <= here >> 6 < unit.high) << bit
    for i in range(AROUND if is_lifted else SIDES + 1):
        there = np.uint64(here + around[i])
        if i <= SIDES or terms.enter or not terms.stop or model.cells[there].side == 1 - model.scene.side:
            for word in range(len(model.stale)):
                model.stale[word] |= reachers[there, word]


@rule
def _recount(model: Model, cell: Record) -> None:
    terms, u = model.facts.terms, cell.first
    cell.side, cell.count, cell.size, cell.steps, cell.defense, cell.loss, cell.cleared = NONE, 0, 0, 0, 0.0, 0.0, 0.0
    cell.movers = cell.unsupplied = cell.traits = 0
    while u != NONE:
        unit = model.units[u]
        cell.movers, cell.unsupplied = cell.movers + (unit.pace > 0), cell.unsupplied + (not unit.supplied)
        cell.side, cell.count, cell.size = unit.side, cell.count + 1, cell.size + unit.size
        cell.steps += (1 if terms.in_units else unit.steps) * (unit.defense > 0)
        cell.defense, cell.traits = cell.defense + unit.guard, cell.traits | unit.traits
        u = unit.next


@inlined_rule
def standing_of(unit: Record, role: int) -> float:
    """What supply and command multiply its attack by, or its defense."""
    return float((1.0 if unit.supplied else unit.if_cut[role]) * (1.0 if unit.led else unit.if_unled[role]))


@inlined_rule
def _give_standing(model: Model, unit: Record, piece: Record) -> None:
    """Its `traits` have a bit for each effect that holds for it, and above those, for each that holds against it."""
    unit.strength = unit.attack * standing_of(unit, 0) * (1.0 if unit.fed else piece.if_unfed)
    unit.guard = unit.defense * standing_of(unit, 1)
    unit.traits = unit.effects & model.facts.terms.by_standing[int(unit.supplied), int(unit.led)] | unit.opposes << 32


@rule
def put(model: Model, u: int, where: int, here: int) -> None:
    """Put a unit that is nowhere into a cell, or have it wait to enter there."""
    unit, is_ours = model.units[u], model.units[u].side == model.scene.side
    unit.where, unit.cell, unit.is_new, unit.low, unit.high, unit.within_two, unit.room = where, here, True, 0, 0, 0, 0
    _give_standing(model, unit, model.facts.pieces[u])
    if where == Where.ON_MAP.value:
        cell = model.cells[here]
        unit.wait, unit.next, cell.first = 0, cell.first, u
        _recount(model, cell)
        _cast_around(model, unit, model.facts.pieces[u], 1, cell.count == 1)
        if is_ours:
            _disturb_reach(model, here, False)
    if not is_ours and (where == Where.ON_MAP.value or unit.enters):
        model.stale[u >> 6] |= 1 << (u & 63)
        model.entering[u >> 6] |= (where == Where.WAITING.value) << (u & 63)
    _count_in_totals(model, unit, 1)
    _count_toward_objectives(model, unit, 1)


@rule
def lift(model: Model, u: int) -> None:
    """Take a unit off, wherever it is."""
    unit, pool = model.units[u], int(model.units[u].side != model.scene.side)
    if unit.where == Where.NOWHERE.value:
        return
    if pool:
        withdraw_reach(model, u)
    if unit.where == Where.ON_MAP.value:
        cell = model.cells[unit.cell]
        _unlink(model, cell, u)
        _recount(model, cell)
        _cast_around(model, unit, model.facts.pieces[u], -1, cell.count == 0)
        if not pool:
            _disturb_reach(model, unit.cell, True)
        store(model.pools, pool, plus(load(model.pools, pool), times(load(model.embeddings, u), -1.0)))
        store(model.embeddings, u, times(load(model.weights, 0), 0.0))
    _count_in_totals(model, unit, -1)
    _count_toward_objectives(model, unit, -1)
    unit.where = Where.NOWHERE.value


@rule
def _unlink(model: Model, cell: Record, u: int) -> None:
    units, above = model.units, cell.first + 0
    if above == u:
        cell.first = units[u].next
        return
    while units[above].next != u:
        above = units[above].next
    units[above].next = units[u].next


@rule
def toggle_reach(model: Model, u: int, word: int, changed: int) -> None:
    """Add some cells of one word to a unit's reach, or take them out."""
    around, bit, ours = model.facts.around, 1 << (u & 63), model.scene.side
    model.reach[u, word] ^= changed
    while changed:
        here, changed = 64 * word + lowest_bit(changed), changed & changed - 1
        model.reachers[np.uint64(here), np.uint64(u >> 6)] ^= bit
        if model.cells[np.uint64(here)].beside[ours] or model.facts.places[np.uint64(here)].by_objective:
            for i in range(SIDES + 1):
                there = np.uint64(here + around[i])
                if model.cells[there].side != 1 - ours or model.facts.places[there].objective != NONE:
                    mark(model, here + around[i])


@rule
def set_within_two(model: Model, unit: Record, bits: int) -> None:
    """Which of its nearest objectives one of their units could reach in two moves."""
    ways, strength = model.facts.nearest[unit.mobility, unit.cell], unit.attack / model.facts.terms.strength
    for i in range(len(ways) if bits != unit.within_two else 0):
        model.objectives[ways[i].objective].within_two += strength * ((bits >> i & 1) - (unit.within_two >> i & 1))
        mark_objective(model, ways[i].objective + 0)
    unit.within_two = bits


@rule
def withdraw_reach(model: Model, u: int) -> None:
    """Of one of their units."""
    unit = model.units[u]
    for word in range(unit.low, unit.high):
        toggle_reach(model, u, word, model.reach[u, word])
    set_within_two(model, unit, 0)
    model.stale[u >> 6] &= ~(1 << (u & 63))
    model.entering[u >> 6] &= ~(1 << (u & 63))


@rule
def settle_control(model: Model, number: int) -> None:
    """An objective is ours if a planned path takes it, and otherwise whoever's it really is."""
    scene, objective, goal = model.scene, model.objectives[number], model.facts.goals[number]
    control = scene.side if objective.passes else objective.real_control
    if control == objective.control:
        return
    for side, sign in ((objective.control, -1), (control, 1)):
        if side != NONE:
            scene.held[side] += sign * objective.worth[side]
            scene.standing[side] += sign * (goal.at_the_end[side] + goal.each_turn[side])
            scene.holds[side] += sign * goal.sudden[side]
    objective.control = control
    mark_objective(model, number)
    for unit in model.units:
        for way in model.facts.nearest[unit.mobility, unit.cell, : 0 if unit.where != Where.ON_MAP.value else AROUND]:
            if way.objective == number:
                unit.is_new = True
                mark(model, unit.cell)
